package solid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

// model is faces by their material: drawn from the front, drawn from both sides, of glass, and of a second paint.
type model struct{ plain, twoSided, glass, ink faces }

// mended loads the model as a file would be, with each face quartered this many times.
func (m model) mended(t *testing.T, matrix mgl32.Mat4, quarterings int) *mesh.Mesh {
	t.Helper()
	var all faces
	var materials []uint16
	for material, part := range []faces{m.plain, m.twoSided, m.glass, m.ink} {
		for range quarterings {
			part = quartered(part)
		}
		all, materials = all.With(part), append(materials, slices.Repeat([]uint16{uint16(material)}, len(part))...)
	}
	all = all.Moved(matrix)
	if matrix.Det() < 0 {
		all = all.Inverted()
	}
	d, white := all.Data(), mgl32.Vec4{1, 1, 1, 1}
	d.FaceMaterials = materials
	d.Materials = []mesh.Material{{Color: white}, {Color: white, DoubleSided: true}, {Color: white, Transmission: 1}, {Name: "ink", Color: white}}
	made, _, err := mesh.Mend(d)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

// quartered divides each convex face into a quad at each corner.
func quartered(all faces) (quads faces) {
	for _, f := range all {
		var sum geom.Vec // exact, so that a face and its reverse get the same centre
		for _, p := range f {
			sum = sum.Add(geom.From(p))
		}
		centre := sum.Scale(1 / float64(len(f))).Vec3()
		for i, p := range f {
			next, last := f[(i+1)%len(f)], f[(i+len(f)-1)%len(f)]
			quads = append(quads, []mgl32.Vec3{p, p.Add(next).Mul(0.5), centre, p.Add(last).Mul(0.5)})
		}
	}
	return quads
}

// lathe turns a profile of radii and heights around the y axis. It faces out where it rises.
func lathe(profile ...mgl32.Vec2) (all faces) {
	const sides = 16
	at := func(p mgl32.Vec2, i int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%sides) / sides)
		return mgl32.Vec3{p[0] * float32(cos), p[1], -p[0] * float32(sin)}
	}
	for n, high := range profile[1:] {
		for i := range sides {
			all = append(all, slices.Compact([]mgl32.Vec3{at(profile[n], i), at(profile[n], i+1), at(high, i+1), at(high, i)}))
		}
	}
	return all
}

// upright are the placings that keep a model's underside down.
func upright() map[string]mgl32.Mat4 {
	all := placings()
	all["turned"] = mgl32.HomogRotate3DY(0.7)
	all["far"] = mgl32.Translate3D(60, 7, -40).Mul4(all["turned"])
	return all
}

// eachVariant visits the solid of a model in each placing, coarse and fine, moved back to where the model was drawn.
func (m model) eachVariant(t *testing.T, placings map[string]mgl32.Mat4, visit func(variant string, made *mesh.Mesh)) {
	t.Helper()
	for placing, matrix := range placings {
		for quarterings, fineness := range map[int]string{0: ", coarse", 2: ", fine"} {
			made, report := solidify(t, m.mended(t, matrix, quarterings), nil)
			visit(placing+fineness+": "+report.String(), made.Transformed(matrix.Inv()))
		}
	}
}

func TestWhatCanBeSeenFromOutsideStaysOpen(t *testing.T) {
	type v2 = mgl32.Vec2
	shade, bulb := lathe(v2{2.5, 0}, v2{1.2, 3}), box(-0.4, 1.2, -0.4, 0.4, 2, 0.4)
	bucket := lathe(v2{0, 0}, v2{1.2, 0}, v2{1.6, 3})
	walls, crate := box(-2, 0, -2, 2, 2.5, 2), box(-0.4, 0, -0.4, 0.4, 0.8, 0.4)
	windscreen, doorway := panel(-2, 0, 2, 2.5, 2), quartered(quartered(walls))
	doorway = slices.Delete(doorway, 16, 19)
	for name, c := range map[string]struct {
		model
		holds bool // there is something at (0, 0.4, 0) or at (0, 1.6, 0)
	}{
		"a bucket":                            {model{twoSided: bucket}, false},
		"a bucket that faces in":              {model{twoSided: bucket.Inverted()}, false},
		"a bucket with each face drawn twice": {model{plain: bucket.With(bucket.Inverted())}, false},
		"a lampshade":                         {model{twoSided: shade, plain: bulb}, true},
		"a lampshade drawn from one side":     {model{plain: shade.With(bulb)}, true},
		"a shed":                              {model{twoSided: without(walls, down, ahead)}, false},
		"a shed drawn from one side":          {model{plain: without(walls, down, ahead).With(crate)}, true},
		"a hut with a doorway":                {model{twoSided: doorway}, false},
		"a cab whose glass is part of it":     {model{plain: without(walls, ahead).With(crate), glass: windscreen}, true},
		"a cab whose glass is set in":         {model{twoSided: without(walls, ahead), glass: panel(-2, 0, 2, 2.5, 1.9)}, false},
		"a room":                              {model{plain: walls.Inverted().With(crate)}, true},
		"a room with a bottomless crate":      {model{plain: walls.Inverted().With(without(crate, down))}, true},
		"a room with a doorway":               {model{plain: doorway.Inverted().With(crate)}, true},
		"a room with no ceiling":              {model{plain: without(walls, up).Inverted()}, false},
		"a room with a lamp in the middle":    {model{plain: box(-2, 0, -2, 2, 3.2, 2).Inverted(), ink: bulb}, true},
	} {
		c.eachVariant(t, placings(), func(variant string, made *mesh.Mesh) {
			s := surfaceOf(made)
			air, contents := s.winding(geom.V(0.8, 1, 0.1)), s.winding(geom.V(0, 0.4, 0))+s.winding(geom.V(0, 1.6, 0))
			if !made.Closed() || made.Volume() <= 0 || math.Abs(air) > 0.01 || c.holds != near(contents, 1, 0.01) {
				t.Errorf("%s: closed %v, volume %g, winding %.2f in the air and %.2f in its contents; %s", name, made.Closed(), made.Volume(), air, contents, variant)
			}
		})
	}
}

func TestVesselsThatMustStandUpright(t *testing.T) {
	type v2 = mgl32.Vec2
	for name, m := range map[string]model{
		"a bottle":                     {twoSided: lathe(v2{0, 0}, v2{1, 0}, v2{1, 3}, v2{0.3, 4}, v2{0.3, 5})},
		"a bucket drawn from one side": {plain: lathe(v2{0, 0}, v2{1.2, 0}, v2{1.6, 3})},
		"a pendant lamp":               {twoSided: lathe(v2{2, 0}, v2{1.5, 2}, v2{0, 3}), plain: box(-0.3, 1.5, -0.3, 0.3, 2, 0.3)},
	} {
		m.eachVariant(t, upright(), func(variant string, made *mesh.Mesh) {
			if air := surfaceOf(made).winding(geom.V(0.5, 1, 0)); !made.Closed() || math.Abs(air) > 0.01 {
				t.Errorf("%s: closed %v, winding %.2f in the air; %s", name, made.Closed(), air, variant)
			}
		})
	}
}

func TestASealedEmptyRoomIsKnownByItsSize(t *testing.T) {
	for _, turn := range []float32{0, 0.7} {
		room := model{plain: box(-3, 0, -2, 3, 3, 2).Inverted()}.mended(t, mgl32.HomogRotate3DY(turn), 0)
		made, _ := solidify(t, room, nil)
		if air := surfaceOf(made).winding(geom.V(0, 1, 0)); room.Volume() > 0 || !made.Closed() || math.Abs(air) > 0.01 || made.Volume() <= 0 {
			t.Errorf("closed %v, volume %g, winding %.2f in the air", made.Closed(), made.Volume(), air)
		}
	}
}

func TestWhatIsMeantAsASolidIsOne(t *testing.T) {
	type v2 = mgl32.Vec2
	const round = 3.0614675 // the area of a lathed circle of radius one
	unit, safe := box(0, 0, 0, 1, 1, 1), specimen.Cube(1.5)
	cavity := specimen.Cube(1).Inverted()
	for name, c := range map[string]struct {
		model
		volume float64
	}{
		"a two-sided box with no bottom":    {model{twoSided: without(unit, down)}, 1},
		"a two-sided box with a small hole": {model{twoSided: slices.Delete(quartered(quartered(unit)), 34, 35)}, 1},
		"a two-sided table":                 {model{twoSided: without(box(-2, 1, -2, 2, 2, 2), down).With(without(box(0, 0, 0, 1, 1.5, 1), up, down))}, 17},
		"a two-sided pipe with no ends":     {model{twoSided: sleeve(1, 0, 3).With(sleeve(0.5, 0, 3).Inverted())}, 6.75},
		"a cavity, with no bottom":          {model{plain: without(safe, down).With(cavity)}, 19},
		"a cavity, with no lid":             {model{twoSided: without(safe, up).With(cavity)}, 19},
		"a cavity with a hole of its own":   {model{plain: without(safe, down).With(without(cavity, ahead))}, 19},
		"a cavity off centre":               {model{plain: without(safe, ahead).With(unit.Inverted())}, 26},
		"a hollow that is inside out":       {model{plain: safe.With(cavity).Inverted()}, 19},
		"inside out, with no bottom":        {model{plain: without(unit, down).Inverted()}, 1},
		"a block with no lid":               {model{plain: without(unit, up)}, 1},
		"a column with no ends":             {model{plain: lathe(v2{1, 0}, v2{1, 3})}, 3 * round},
		"a column under a slab":             {model{plain: lathe(v2{0, 0}, v2{1, 0}, v2{1, 3}).With(box(-2, 2.5, -2, 2, 3.5, 2))}, 2.5*round + 16},
		"a block of glass":                  {model{glass: unit}, 1},
		"a crate with an outline":           {model{plain: specimen.Cube(1), ink: specimen.Cube(1.02).Inverted()}, 8},
		"an open crate with an outline":     {model{plain: without(specimen.Cube(1), down), ink: without(specimen.Cube(1.02), down).Inverted()}, 8},
		"a tile with an outline":            {model{plain: without(box(0, 0, 0, 4, 0.2, 4), down), ink: without(box(-0.02, 0, -0.02, 4.02, 0.22, 4.02), down).Inverted()}, 3.2},
		"two parts with outlines": {model{
			plain: unit.With(box(0.5, 0.2, 0.2, 2, 0.7, 0.7)),
			ink:   box(-0.02, -0.02, -0.02, 1.02, 1.02, 1.02).With(box(0.48, 0.18, 0.18, 2.02, 0.72, 0.72)).Inverted(),
		}, 1.25},
	} {
		c.eachVariant(t, upright(), func(variant string, made *mesh.Mesh) {
			if !made.Closed() || !near(made.Volume(), c.volume, 1e-3) {
				t.Errorf("%s: closed %v, volume %g, want %g; %s", name, made.Closed(), made.Volume(), c.volume, variant)
			}
		})
	}
}

func TestMendingLeavesAnOutlineFacingIn(t *testing.T) {
	for placing, matrix := range placings() {
		m := model{plain: specimen.Cube(1), ink: specimen.Cube(1.02).Inverted()}.mended(t, matrix, 0)
		if volume := m.Transformed(matrix.Inv()).Volume(); !near(volume, 8-2.04*2.04*2.04, 1e-3) {
			t.Errorf("%s: the signed volume is %g", placing, volume)
		}
	}
}

// tiles is a pitched roof of single faces that lap, each with a gap under it.
func tiles() (all faces) {
	for row := range 6 {
		for column := range 8 {
			at := mgl32.Translate3D(float32(column)*0.62-2.5, 2.2+0.3*float32(row), 2.4-0.42*float32(row))
			all = all.With(panel(0, 0, 0.6, 0.6, 0).Moved(at.Mul4(mgl32.HomogRotate3DX(-1))))
		}
	}
	return all.With(all.Moved(mgl32.HomogRotate3DY(math.Pi)))
}

func TestBuildingsBreakIntoClosedPiecesThatAddUp(t *testing.T) {
	walls := box(-2, 0, -2, 2, 2.5, 2)
	var loose faces
	for _, wall := range without(walls, up, down) {
		outward := wall[0].Add(wall[2]).Mul(0.001)
		loose = loose.With(faces{wall}.Moved(mgl32.Translate3D(outward[0], 0, outward[2])))
	}
	ground := faces{{{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}}}
	for name, all := range map[string]faces{
		"a house with tiles and a sign": slices.Concat(without(walls, down), tiles(), panel(2, 1.5, 3, 2, 0)),
		"walls that are single faces":   loose.With(tiles()),
		"a roof on a post":              slices.Concat(box(-0.1, 0, -0.1, 0.1, 3, 0.1), faces{{{-3, 2, -3}, {-3, 2, 3}, {0, 3, 3}, {0, 3, -3}}, {{0, 3, -3}, {0, 3, 3}, {3, 2, 3}, {3, 2, -3}}}),
		"a house on a wide ground":      slices.Concat(without(walls, down), tiles(), ground),
	} {
		model{plain: all}.eachVariant(t, map[string]mgl32.Mat4{"far": upright()["far"]}, func(variant string, made *mesh.Mesh) {
			checkSolid(t, name+", "+variant, made)
			checkPieces(t, name+", "+variant, made)
		})
	}
}

func TestTrimThatHoversStaysOnItsWall(t *testing.T) {
	wall := without(box(0, 0, 0, 4, 3, 1), down)
	for i := range 12 {
		x, y := 0.3+float32(i%4), 0.4+float32(i/4)*0.8
		wall = wall.With(box(x, y, 1.002+0.001*float32(i), x+0.2, y+0.1, 1.1))
	}
	model{plain: wall}.eachVariant(t, upright(), func(variant string, made *mesh.Mesh) {
		checkSolid(t, variant, made)
		halves, err := fracture.Voronoi(made, []mgl32.Vec3{{1, 1.5, 0.5}, {3, 1.5, 0.5}}, nil, nil)
		if err != nil || len(halves) != 2 || !near(made.Volume(), 12+0.02*(12*0.098-0.066), 1e-5) {
			t.Errorf("%d halves, volume %g, %v; %s", len(halves), made.Volume(), err, variant)
		}
	})
}
