package statics

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
)

const (
	density = 2400
	g       = 9.81
	strong  = 1e12
)

var weight = Loading{Gravity: geom.V(0, -g, 0)}

// building is boxes that are bonded where they touch. One with no key is a foundation.
type building struct {
	boxes  []geom.Box
	keys   []uint64
	mortar Mortar
}

func (b *building) add(key uint64, low, size geom.Vec) {
	b.boxes, b.keys = append(b.boxes, geom.Box{Min: low, Max: low.Add(size)}), append(b.keys, key)
}

func rectangle(centre, normal, size geom.Vec) *Section {
	u, v := normal.Basis()
	u, v = u.Scale(u.Abs().Dot(size)/2), v.Scale(v.Abs().Dot(size)/2)
	return NewSection([]geom.Vec{centre.Add(u).Add(v), centre.Sub(u).Add(v), centre.Sub(u).Sub(v), centre.Add(u).Sub(v)})
}

func (b *building) islands() []*Island {
	var parts []Part
	var bonds []Bond
	for i, box := range b.boxes {
		size := box.Size()
		mass, square := density*size.X*size.Y*size.Z, size.Mul(size)
		inertia := geom.Diagonal(square.Y+square.Z, square.X+square.Z, square.X+square.Y).Scale(mass / 12)
		parts = append(parts, Part{Key: b.keys[i], Mass: mass, Centre: box.Centre(), Inertia: inertia, Gone: b.keys[i] == 0})
		for j, other := range b.boxes {
			if b.keys[i] == 0 || b.keys[j] != 0 && j >= i || !box.Padded(1e-9).Overlaps(other) {
				continue
			}
			shared := geom.Box{Min: box.Min.Max(other.Min), Max: box.Max.Min(other.Max)}
			normal := []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}[shared.Size().Neg().LargestAxis()]
			normal = normal.Scale(math.Copysign(1, normal.Dot(other.Centre().Sub(box.Centre()))))
			bond := Bond{A: int32(i), B: int32(j), Section: rectangle(shared.Centre(), normal, shared.Size()), Mortar: &b.mortar}
			if b.keys[j] == 0 {
				bond.B = Ground
			}
			if b.mortar.Tension == 0 {
				bond.Condition = Cracked
			}
			if bond.Section != nil && bond.Section.Area > 1e-6 {
				bonds = append(bonds, bond)
			}
		}
	}
	return Split(parts, bonds)
}

// fate settles every grounded island, and returns those that fell.
func fate(t *testing.T, islands []*Island) (fallen []*Island, failures []Failure, rounds int) {
	t.Helper()
	for len(islands) > 0 {
		island := islands[0]
		islands = islands[1:]
		if !island.Grounded {
			fallen = append(fallen, island)
			continue
		}
		result := island.Settle(weight, 0)
		failures = append(failures, result.Failures...)
		if !result.Resting {
			islands = append(islands, result.Islands...)
		}
		rounds++
		if rounds > 500 {
			t.Fatal("it neither rests nor falls")
		}
	}
	return fallen, failures, rounds
}

func expect(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4*math.Abs(want)) {
		t.Errorf("%s is %g, expected %g", what, got, want)
	}
}

var cube = geom.V(.5, .5, .5)

func beam(blocks int, mortar Mortar) *building {
	b := &building{mortar: mortar}
	for i := range blocks + 1 {
		b.add(uint64(i), geom.V(.5*float64(i), 0, 0), cube)
	}
	return b
}

func TestSectionOfATiltedRectangle(t *testing.T) {
	pose := geom.Pose{Position: geom.V(3, 4, 5), Rotation: geom.Turn(geom.V(1, 2, 3).Unit(), 1)}
	at := func(x, y float64) geom.Vec { return pose.Apply(geom.V(x, y, 0)) }
	s := NewSection([]geom.Vec{at(0, 0), at(1, 0), at(1, 2), at(0, 2)}, []geom.Vec{at(1, 0), at(3, 0), at(3, 2), at(1, 2)})
	expect(t, "the area", s.Area, 6)
	expect(t, "the greater second moment", s.uu, 2*27.0/12)
	expect(t, "the lesser second moment", s.vv, 3*8.0/12)
	if s.count != 4 || s.Centre.Sub(at(1.5, 1)).Len() > 1e-9 {
		t.Errorf("it has %d corners about %v", s.count, s.Centre)
	}
}

func TestCantileverBearsThreeRhoGLSquaredOverH(t *testing.T) {
	for _, blocks := range []int{1, 5, 40, 300} {
		island := beam(blocks, Mortar{Tension: strong, Shear: strong, Compression: strong, Friction: 0}).islands()[0]
		island.Solve(weight, 1e-7)
		root, length := island.Reactions()[0], .5*float64(blocks)
		expect(t, "the tension", root.Tension, 3*density*g*length*length/.5)
		expect(t, "the shear", root.Shear, density*g*length)
		expect(t, "the moment", root.Moment.Z, density*g*.25*length*length/2)
	}
}

func TestCantileverSnapsOnceAtItsRoot(t *testing.T) {
	for blocks, falls := range map[int]int{5: 0, 6: 6, 12: 12} {
		fallen, _, _ := fate(t, beam(blocks, Mortar{Tension: 1e6, Shear: strong, Compression: strong, Friction: .7}).islands())
		if len(fallen) != min(falls, 1) || falls > 0 && len(fallen[0].Parts) != falls {
			t.Errorf("%d blocks fell as %d islands", blocks, len(fallen))
		}
	}
}

func TestBeamFallsWhenASupportGoes(t *testing.T) {
	b := beam(10, Mortar{Tension: 1e6, Shear: strong, Compression: strong, Friction: .7})
	b.add(0, geom.V(5.5, 0, 0), cube)
	island := b.islands()[0]
	island.Solve(weight, 1e-7)
	expect(t, "the stress at an end", island.Reactions()[0].Tension, density*g*25/(2*.5)*(1-.01)) // less 1/n², since it bends only at joints
	if fallen, failures, _ := fate(t, []*Island{island}); len(fallen)+len(failures) > 0 {
		t.Fatal("it failed while held at both ends")
	}
	island.Bonds[len(island.Bonds)-1].Condition = Lost
	if fallen, _, _ := fate(t, Split(island.Parts, island.Bonds)); len(fallen) != 1 {
		t.Errorf("%d islands fell", len(fallen))
	}
}

func TestColumnCrushesAtItsRatedLoad(t *testing.T) {
	for share, crushes := range map[float64]bool{0.99: true, 1.01: false} {
		b := &building{mortar: Mortar{Tension: 1e5, Shear: 1e5, Compression: share * density * g * 10, Friction: .7}}
		for i := range 21 {
			b.add(uint64(i), geom.V(0, .5*float64(i), 0), cube)
		}
		_, failures, _ := fate(t, b.islands())
		if crushes != (len(failures) == 1 && failures[0].Crushed && failures[0].B == Ground) || !crushes && len(failures) > 0 {
			t.Errorf("at %g of the load, the failures are %v", share, failures)
		}
	}
}

func TestThinBondDrawsItsShare(t *testing.T) {
	b := &building{mortar: Mortar{Tension: strong, Shear: strong, Compression: strong, Friction: 0}}
	b.add(1, geom.V(0, 0, 0), geom.V(3, 1, 1))
	b.add(0, geom.V(1, -1, 0), geom.V(1, 1, 1))
	b.add(0, geom.V(0, -1, 0), geom.V(.01, 1, 1))
	b.add(0, geom.V(2.99, -1, 0), geom.V(.01, 1, 1))
	island := b.islands()[0]
	island.Solve(weight, 1e-7)
	for i, reaction := range island.Reactions() {
		expect(t, "a support's force", reaction.Force.Y, 3*density*g*island.Bonds[i].Section.Area/1.02)
	}
}

// arch is a semicircle of radius one in dry wedges, with its thickness as a share of that.
func arch(wedges int, thickness, friction float64) ([]Part, []Bond) {
	mortar, step := &Mortar{Compression: strong, Friction: friction}, math.Pi/float64(wedges)
	radial := func(i float64) geom.Vec { return geom.V(math.Cos(i*step), math.Sin(i*step), 0) }
	var parts []Part
	var bonds []Bond
	for i := range wedges + 1 {
		out, depth := radial(float64(i)), geom.V(0, 0, .5)
		inner, outer := out.Scale(1-thickness/2), out.Scale(1+thickness/2)
		corners := []geom.Vec{inner.Sub(depth), outer.Sub(depth), outer.Add(depth), inner.Add(depth)}
		bond := Bond{A: int32(i), B: int32(i - 1), Mortar: mortar, Condition: Cracked}
		if i == wedges {
			slices.Reverse(corners)
			bond.A, bond.B = int32(i-1), Ground
		} else {
			mass := density * thickness * step
			parts = append(parts, Part{Key: uint64(i), Mass: mass, Centre: radial(float64(i) + .5), Inertia: geom.Diagonal(mass, mass, mass).Scale(.01)})
		}
		bond.Section = NewSection(corners)
		bonds = append(bonds, bond)
	}
	return parts, bonds
}

// Heyman's least thickness for a semicircle is 0.107 of its radius, and it needs a friction of about 0.39 there.
func TestDryArchStandsIfItsThrustFits(t *testing.T) {
	for _, c := range []struct {
		wedges              int
		thickness, friction float64
		stands              bool
	}{{9, .3, .7, true}, {15, .12, .7, true}, {41, .115, .7, true}, {15, .2, .4, true}, {15, .09, .7, false}, {41, .095, .7, false}, {15, .3, .2, false}} {
		fallen, _, _ := fate(t, Split(arch(c.wedges, c.thickness, c.friction)))
		if (len(fallen) == 0) != c.stands {
			t.Errorf("%+v: %d islands fell", c, len(fallen))
		}
	}
}

func TestDryArchFallsWithoutItsKeystone(t *testing.T) {
	parts, bonds := arch(15, .2, .7)
	parts[7].Gone = true
	if fallen, _, _ := fate(t, Split(parts, bonds)); len(fallen) < 6 {
		t.Errorf("only %d wedges fell", len(fallen))
	}
}

func TestDryBlockTipsAndSlidesWhenItShould(t *testing.T) {
	for _, c := range []struct {
		overhang, slope float64
		stands          bool
	}{{.47, 0, true}, {.53, 0, false}, {0, .46, true}, {0, .56, false}} {
		b := &building{mortar: Mortar{Compression: strong, Friction: .5}}
		b.add(0, geom.V(0, -1, 0), geom.V(1, 1, 1))
		b.add(1, geom.V(c.overhang, 0, 0), geom.V(1, .2, 1))
		result := b.islands()[0].Settle(Loading{Gravity: geom.V(c.slope, -1, 0)}, 1000)
		if result.Resting != c.stands || result.Islands[0].Grounded != c.stands {
			t.Errorf("%+v: resting %v", c, result.Resting)
		}
	}
}

// A free rod that spins about its middle pulls there with ρ·ω²·L²/8, and one pushed at an end passes half the force on.
func TestFreeIslandIsLoadedByItsInertia(t *testing.T) {
	b := beam(20, Mortar{Tension: strong, Shear: strong, Compression: strong, Friction: 0})
	b.boxes, b.keys = b.boxes[1:], b.keys[1:]
	island := b.islands()[0]
	island.Solve(Loading{Gravity: weight.Gravity, Spin: geom.V(0, 0, 3)}, 1e-7)
	expect(t, "the tension", island.Reactions()[9].Tension, density*9*100/8)
	island.Solve(Loading{Loads: []Load{{0, geom.V(.5, .25, .25), geom.V(1000, 0, 0)}}}, 1e-7)
	expect(t, "the compression", island.Reactions()[9].Compression, 500/.25)
}

// tower is square, in running bond, on a foundation that reaches a share of the way across it.
func tower(side, courses int, founded float64, mortar Mortar) *building {
	b, width := &building{mortar: mortar}, float64(side)+.5
	b.add(0, geom.V(0, -1, 0), geom.V(founded*width, 1, width))
	for y := range courses {
		shift := .5 * float64(y%2)
		for i := range side {
			along, height := float64(i), .5*float64(y)
			b.add(1, geom.V(along+shift, height, 0), geom.V(1, .5, .5))
			b.add(1, geom.V(width-.5, height, along+shift), geom.V(.5, .5, 1))
			b.add(1, geom.V(along+.5-shift, height, width-.5), geom.V(1, .5, .5))
			b.add(1, geom.V(0, height, along+.5-shift), geom.V(.5, .5, 1))
		}
	}
	return b
}

func TestUnderminedTowerComesDownInFewRounds(t *testing.T) {
	for _, c := range []struct {
		founded float64
		mortar  Mortar
		stands  bool
	}{{1, Mortar{Tension: 0, Shear: 0, Compression: 2e7, Friction: .7}, true}, {.97, Mortar{Tension: 0, Shear: 0, Compression: 2e7, Friction: .7}, true}, {.4, Mortar{Tension: 2e5, Shear: 3e5, Compression: 2e7, Friction: .7}, false}} {
		fallen, _, rounds := fate(t, tower(10, 50, c.founded, c.mortar).islands())
		down := 0
		for _, island := range fallen {
			down += len(island.Parts)
		}
		if c.stands && down > 50 || !c.stands && down < 1000 || rounds > 60 {
			t.Errorf("%+v: %d parts fell in %d rounds", c, down, rounds)
		}
	}
}

func TestSettleLeavesTheIslandAloneAndRepeats(t *testing.T) {
	island := tower(4, 10, .4, Mortar{Tension: 2e4, Shear: 3e4, Compression: 2e7, Friction: .7}).islands()[0]
	hash := func(island *Island) uint64 { return new(state.Digests).Hash(island) }
	before := hash(island)
	first := hash(island.Settle(weight, 1e5).Islands[0])
	beam(30, Mortar{Tension: 1, Shear: 1, Compression: 1, Friction: 1}).islands()[0].Settle(weight, 1) // leaves other numbers in the pooled memory
	if hash(island) != before || first == before || hash(island.Settle(weight, 1e5).Islands[0]) != first {
		t.Error("settling changed its input, or depends on what ran before")
	}
}

// Running bond corbels over a gap, so no more than the triangle above it can fall.
func TestDryWallBridgesAGap(t *testing.T) {
	for _, gap := range []float64{1, 3, 5} {
		b := &building{mortar: Mortar{Compression: strong, Friction: .7}}
		b.add(0, geom.V(0, -1, 0), geom.V(8, 1, .5))
		b.add(0, geom.V(8+gap, -1, 0), geom.V(9, 1, .5))
		for i := range 20 * (16 + int(gap)) {
			b.add(1, geom.V(float64(i/20)+.5*float64(i%2), .5*float64(i%20), 0), geom.V(1, .5, .5))
		}
		fallen, _, _ := fate(t, b.islands())
		if n := float64(len(fallen)); n < 1 || n > (gap+1)*(gap+2)/2 {
			t.Errorf("%g blocks fell into a gap of %g", n, gap)
		}
	}
}
