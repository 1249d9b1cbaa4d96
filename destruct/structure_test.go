package destruct_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

var megapascal = destruct.Mortar{Tension: 1e6, Shear: 1e9, Compression: 1e9}

func TestBondsHaveTheirTrueAreas(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.build([]destruct.PropDef{w.footing(0, 1, 0, mgl32.Vec3{1, 1, 1}), w.cube(0.4, 1.75, 0), w.cube(0.6, 2.25, 0.3)}, unyielding)
	bonds := w.bonds()
	if len(bonds) != 2 || bonds[0].A != ids[1] || bonds[0].B != ids[0] || bonds[0].Normal[1] > -0.999 {
		t.Fatalf("the bonds are %+v", bonds)
	}
	w.expect("the area on the footing", float64(bonds[0].Area), 0.35*0.5, 1e-5)
	w.expect("the area between the cubes", float64(bonds[1].Area), 0.3*0.2, 1e-5)
}

func TestCantileverSnapsWhenThreeRhoGLSquaredOverHPassesItsStrength(t *testing.T) {
	for cubes := 4; cubes <= 7; cubes++ {
		w := newWorks(t, destruct.Options{})
		w.build(w.beam(cubes), megapascal)
		w.run(60)
		length := 0.5 * float64(cubes)
		load := 3 * ashlarDensity * 9.81 * length * length / 0.5 / megapascal.Tension
		if w.stands() != (load < 1) {
			t.Errorf("%d cubes bear %g of their strength, and stand: %v", cubes, load, w.stands())
		}
		if load < 1 {
			w.expect("the root's load", float64(w.bonds()[0].Load), load, 0.01)
		} else if w.count(destruct.Loosened) != cubes || w.count(destruct.Cracked) == 0 {
			t.Errorf("of %d cubes, %d were reported loose", cubes, w.count(destruct.Loosened))
		}
	}
}

func TestBeamFallsHoweverItsSupportGoes(t *testing.T) {
	for name, takeAway := range map[string]func(*works, destruct.ID){
		"removed":  func(w *works, id destruct.ID) { w.Remove(id) },
		"disabled": func(w *works, id destruct.ID) { w.SetEnabled(id, false) },
		"faded":    func(w *works, id destruct.ID) { w.Fade(id) },
		"moved":    func(w *works, id destruct.ID) { w.check(w.SetState(id, physics.State{Position: mgl32.Vec3{9, 5, 0}})) },
		"let fall": func(w *works, id destruct.ID) { w.check(w.SetKind(id, physics.Dynamic)) },
	} {
		w := newWorks(t, destruct.Options{})
		ids := w.build(append(w.beam(10), w.footing(5.51, 5, 0, mgl32.Vec3{0.51, 0.5, 0.5})), megapascal)
		w.run(30)
		if !w.stands() {
			t.Fatal("it fell while it was held at both ends")
		}
		takeAway(w, ids[11])
		w.run(180)
		if w.top() > 3 {
			t.Errorf("with its support %s, it still reaches %g m", name, w.top())
		}
	}
}

func TestColumnCrushesUnderItsRatedLoad(t *testing.T) {
	const rated = 20_000 // kg
	for share, stands := range map[float64]bool{0.9: true, 1.1: false} {
		w := newWorks(t, destruct.Options{})
		column := w.founded([]destruct.PropDef{w.cube(0, 0.25, 0), w.cube(0, 0.75, 0)})
		w.build(column, destruct.Mortar{Tension: 1e6, Shear: 1e6, Compression: (rated + 600) * 9.81 / 0.25})
		weight := w.cube(0, 1.255, 0)
		weight.Tag, weight.Material.Density = missileTag, share*rated/0.125
		w.put(weight)
		w.run(90)
		if w.stands() != stands {
			t.Errorf("under %g of its rated load, it stands: %v", share, w.stands())
		}
	}
}

func TestASleepingWeightCountsUntilItIsTakenOff(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.build(w.beam(3), megapascal)
	weight := w.put(w.cube(1.5, 5.505, 0))
	w.run(120)
	const modulus, own = 0.5 * 0.5 * 0.5 / 6, 3 * ashlarDensity * 9.81 * 1.5 * 1.5 / 0.5
	if !w.piece(weight).Asleep {
		t.Fatal("the weight is awake")
	}
	w.expect("the load with the weight", float64(w.bonds()[0].Load), (own+300*9.81*1.25/modulus)/1e6, 0.05)
	w.Remove(weight)
	w.run(20)
	w.expect("the load without it", float64(w.bonds()[0].Load), own/1e6, 0.01)
}

func TestDryArchStandsUntilItsKeystoneIsTaken(t *testing.T) {
	const wedges = 11
	w := newWorks(t, destruct.Options{})
	at := func(joint int, radius float64) mgl32.Vec2 {
		sin, cos := math.Sincos(math.Pi * float64(joint) / wedges)
		return mgl32.Vec2{float32(radius * cos), float32(-radius * sin)}
	}
	var parts []destruct.PropDef
	for i := range wedges {
		wedge := w.cube(0, 0, 0)
		wedge.Mesh = specimen.Prism(-0.4, 0.4, at(i, 2), at(i+1, 2), at(i+1, 2.5), at(i, 2.5)).Mesh()
		wedge.Rotation = mgl32.QuatRotate(math.Pi, mgl32.Vec3{1, 0, 0})
		parts = append(parts, wedge)
	}
	ids := w.build(w.founded(parts), dryJoints)
	w.run(120)
	if !w.stands() || w.top() < 2.2 || w.Busy() {
		t.Fatalf("with its keystone it reaches %g m, and stands: %v", w.top(), w.stands())
	}
	w.Remove(ids[wedges/2])
	w.run(240)
	if w.top() > 1.5 {
		t.Errorf("without its keystone it reaches %g m", w.top())
	}
}

func TestThinBondDrawsItsShareAndNoMore(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	thin := mgl32.Vec3{0.02, 1, 1}
	w.build([]destruct.PropDef{
		w.ashlar(0, 3, 0, mgl32.Vec3{3, 1, 1}), w.footing(0, 4, 0, mgl32.Vec3{1, 1, 1}), w.footing(-1.2, 4, 0, thin), w.footing(1.2, 4, 0, thin),
	}, megapascal)
	w.run(10)
	if len(w.bonds()) != 3 {
		t.Fatalf("there are %d bonds", len(w.bonds()))
	}
	for _, bond := range w.bonds() {
		w.expect("a bond's load", float64(bond.Load), 3*ashlarDensity*9.81/1.04/1e6, 0.01)
	}
}

func TestStructureAtRestDoesNothing(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.build(w.founded(w.tower(4, 12)), lime)
	w.run(10)
	hash := w.Hash()
	for range 30 {
		w.run(1)
		if w.Busy() || len(w.Events()) > 0 || w.Stats().Awake > 0 || w.Hash() != hash {
			t.Fatalf("it is busy: %v, with %d events and %+v", w.Busy(), len(w.Events()), w.Stats())
		}
	}
}

func TestPartsWithNoFoundationMoveAsOneAndStayPieces(t *testing.T) {
	w := newWorks(t, destruct.Options{Physics: physics.WorldOptions{Gravity: &mgl32.Vec3{}}})
	parts := w.beam(4)[1:]
	parts = append(parts, w.cube(9, 5, 0))
	parts[0].Velocity = mgl32.Vec3{0, 0, 4}
	ids := w.build(parts, unyielding)
	w.ApplyImpulse(ids[3], mgl32.Vec3{0, 0, 1200}, mgl32.Vec3{2, 5, 0})
	w.run(60)
	for i, id := range ids[:4] {
		p, want := w.piece(id), mgl32.Vec3{0.5 * float32(i+1), 5, 2}
		if p.Fixed || p.Asleep || p.Centre().Sub(want).Len() > 1e-3 || p.Velocity.Sub(mgl32.Vec3{0, 0, 2}).Len() > 1e-3 {
			t.Errorf("part %d is at %v, with velocity %v", i, p.Centre(), p.Velocity)
		}
		hit, _ := w.Raycast(want.Add(mgl32.Vec3{0, 3, 0}), mgl32.Vec3{0, -1, 0}, 9, physics.Filter{})
		probe, _ := physics.Sphere(0.1)
		if hit.Piece != id || !slices.Equal(w.Overlap(probe, want, mgl32.QuatIdent(), physics.Filter{}), []destruct.ID{id}) {
			t.Errorf("queries don't find part %d", i)
		}
	}
	if alone := w.piece(ids[4]); alone.Fixed || alone.Centre() != (mgl32.Vec3{9, 5, 0}) {
		t.Errorf("the part that touches nothing is at %v", alone.Centre())
	}
	w.Remove(ids[1])
	w.run(1)
	w.ApplyImpulse(ids[0], mgl32.Vec3{0, 300, 0}, w.piece(ids[0]).Centre())
	if len(w.bonds()) != 1 || w.piece(ids[0]).Velocity[1] < 0.99 || w.piece(ids[2]).Velocity[1] > 1e-3 {
		t.Errorf("with the second part gone, %d bonds are left and the first has velocity %v", len(w.bonds()), w.piece(ids[0]).Velocity)
	}
}

func TestAJointFollowsAPartThatFalls(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.build(w.beam(4), unyielding)
	pivot := mgl32.Vec3{2, 5, 0}
	w.Remove(ids[0])
	w.Step(0)
	_, err := w.Join(ids[4], destruct.ID{}, pivot, mgl32.Vec3{0, 0, 1}, physics.JointDef{Kind: physics.Hinge})
	w.check(err)
	w.run(10)
	w.Remove(ids[1])
	w.run(25)
	if held, swung := w.piece(ids[4]).Centre(), w.piece(ids[2]).Centre(); held.Sub(pivot).Len() > 0.02 || swung[1] > 4.3 {
		t.Errorf("the joined part is at %v, and the far one at %v", held, swung)
	}
}

func TestRoughPiecesOfAModelMakeAStructure(t *testing.T) {
	statue := assets.Statue().Mesh
	chunks, err := fracture.Divide(statue, fracture.Plan{Pieces: 12}, fracture.Stone().Rough(), &fracture.Options{Detail: 4000})
	w := newWorks(t, destruct.Options{})
	w.check(err)
	low, high := statue.Bounds()
	high[1] = low[1] + 0.01
	var parts []destruct.PropDef
	for _, chunk := range chunks {
		parts = append(parts, destruct.PropDef{Mesh: chunk.Mesh, Anchors: []destruct.Box{{Low: low, High: high}}, Tag: ashlarTag, MaxHulls: 2})
	}
	w.build(parts, megapascal)
	w.run(20)
	if !w.stands() || len(w.bonds()) < len(chunks)-3 {
		t.Errorf("%d pieces have %d bonds, and stand: %v", len(chunks), len(w.bonds()), w.stands())
	}
}

func TestBadStructuresAreRefusedAndLeaveNothing(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.run(1)
	with := func(change func(*destruct.PropDef)) []destruct.PropDef {
		parts := w.beam(2)
		change(&parts[2])
		return parts
	}
	for _, c := range []struct {
		parts  []destruct.PropDef
		mortar destruct.Mortar
		says   string
	}{
		{nil, lime, "no parts"},
		{make([]destruct.PropDef, 100_001), lime, "the most is"},
		{w.beam(2), destruct.Mortar{}, "mortar"},
		{w.beam(2), destruct.Mortar{Tension: -1, Compression: 1}, "mortar"},
		{w.beam(2), destruct.Mortar{Shear: math.NaN(), Compression: 1}, "mortar"},
		{with(func(d *destruct.PropDef) { d.Mesh = nil }), lime, "part 2"},
		{with(func(d *destruct.PropDef) { d.Platform = true }), lime, "part 2"},
		{with(func(d *destruct.PropDef) { d.Position[0] = float32(math.NaN()) }), lime, "part 2"},
	} {
		ids, err := w.AddStructure(c.parts, c.mortar)
		w.run(1)
		if err == nil || !strings.Contains(err.Error(), c.says) || ids != nil || w.Stats().Bodies != 1 || len(w.Events()) > 0 {
			t.Errorf("expected an error about %q, and got %v with %+v", c.says, err, w.Stats())
		}
	}
}

func BenchmarkStructureAtRest(b *testing.B) {
	w := newWorks(b, destruct.Options{})
	w.build(w.founded(w.tower(10, 50)), lime)
	w.run(60)
	for b.Loop() {
		w.Step(1.0 / 60)
	}
}

func BenchmarkAddStructure(b *testing.B) {
	for b.Loop() {
		w := newWorks(b, destruct.Options{})
		w.build(w.founded(w.tower(10, 50)), lime)
	}
}
