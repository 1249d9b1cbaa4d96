package destruct_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// slabDef is a wall 4 m wide and 3 m high, about the plane z = 0, and held by its foot.
func slabDef(material fracture.Material, thickness float32) destruct.PropDef {
	return destruct.PropDef{
		Mesh: specimen.Box(point{-2, 0, -thickness / 2}, point{2, 3, thickness / 2}).Mesh(), Material: material,
		Anchors: []destruct.Box{{Low: point{-2, 0, -1}, High: point{2, 0.1, 1}}},
	}
}

func walled(t testing.TB, material fracture.Material, thickness float32) *trial {
	w := onFloor(t)
	w.put(slabDef(material, thickness))
	return w
}

func (w *trial) carveBox(low, high point) {
	w.Helper()
	w.must(w.Carve(specimen.Box(low, high).Mesh(), physics.State{}))
}

// depthAt returns the z at which a ray from in front meets anything, or −∞.
func (w *trial) depthAt(x, y float32) float32 {
	if hit, met := w.Raycast(point{x, y, 2}, point{0, 0, -1}, 4, physics.Filter{}); met {
		return hit.Point[2]
	}
	return float32(math.Inf(-1))
}

func (w *trial) isOpenAt(x, y float32) bool { return w.depthAt(x, y) < -2 }

// admits reports whether a ball can pass through the plane z = 0 at some place.
func (w *trial) admits(radius, x, y float32) bool {
	ball, err := physics.Sphere(radius)
	w.must(err)
	_, met := w.Cast(ball, point{x, y, 2}, mgl32.QuatIdent(), point{0, 0, -1}, 4, physics.Filter{})
	return !met
}

func (w *trial) heaviest() destruct.Piece {
	props := slices.DeleteFunc(slices.Collect(w.Pieces()), func(p destruct.Piece) bool { return p.Scenery })
	return slices.MaxFunc(props, func(a, b destruct.Piece) int { return int(math.Copysign(1, float64(a.Mass.Total-b.Mass.Total))) })
}

func (w *trial) expectSound() {
	w.Helper()
	for p := range w.Pieces() {
		if !p.Scenery && (!p.Mesh.Closed() || p.Mesh.Volume() <= 0) {
			w.Fatalf("a piece of %g kg has %d open edges, and a volume of %g", p.Mass.Total, p.Mesh.OpenEdges(), p.Mesh.Volume())
		}
	}
	if failed := w.logged(destruct.Failed); len(failed) > 0 {
		w.Fatal(failed[0].Err)
	}
}

func TestCarvingKeepsMassAndMomentumAndLeavesSolids(t *testing.T) {
	for seed := range uint64(12) {
		random, w := rand.New(rand.NewPCG(seed, 1)), weightless(t)
		solid := [...]specimen.Faces{specimen.U(), specimen.Torus(0.6, 0.25, 12), specimen.Blob(0.8, 0.2, 12)}[seed%3]
		tool := [...]specimen.Faces{specimen.Box(point{-2, -0.1, -2}, point{2, 0.1, 2}), specimen.Torus(0.5, 0.15, 8)}[seed%2].Mesh()
		w.put(destruct.PropDef{Mesh: solid.Mesh(), State: physics.State{
			Rotation: mgl32.QuatRotate(1, specimen.Direction(random)), Velocity: specimen.Direction(random),
		}})
		before, whole := w.heaviest(), w.accounted()
		for range 3 {
			w.must(w.Carve(tool, physics.State{Position: specimen.Direction(random).Mul(0.3), Rotation: mgl32.QuatRotate(2, specimen.Direction(random))}))
		}
		w.land()
		w.expectSound()
		taken := 0.0
		for _, e := range slices.Concat(w.logged(destruct.Carved), w.logged(destruct.Crumbled)) {
			taken += float64(e.Mass)
		}
		if got := w.accounted(); taken == 0 || math.Abs(got-whole) > 1e-5*whole || math.Abs(taken-w.Stats().MassRemoved) > 1e-5*whole {
			t.Errorf("seed %d: %g kg became %g; the events tell of %g taken, and the ledger of %g", seed, whole, got, taken, w.Stats().MassRemoved)
		}
		for _, p := range w.loose() {
			if byVolume := p.Mesh.Volume() * p.Material.Density; p.Velocity.Sub(before.Velocity).Len() > 1e-5 || math.Abs(byVolume/float64(p.Mass.Total)-1) > 1e-4 {
				t.Errorf("seed %d: a piece of %g kg, and %g by its volume, has the velocity %v and not %v", seed, p.Mass.Total, byVolume, p.Velocity, before.Velocity)
			}
		}
	}
}

func TestMassFollowsManySmallHoles(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), weightless(t)
	w.put(destruct.PropDef{Mesh: specimen.Blob(0.8, 0.1, 24).Mesh()})
	for range 60 {
		way := specimen.Direction(random).Add(point{1, 0.5, 0}).Normalize()
		w.must(w.Carve(specimen.Cube(0.08).Mesh(), physics.State{Position: way.Mul(0.8)}))
	}
	got := w.heaviest().Mass
	want := w.heaviest().Mesh.Mass(2600)
	for i := range want.Inertia {
		if math.Abs(float64(got.Total/want.Total-1)) > 1e-5 || got.Centre.Sub(want.Centre).Len() > 1e-6 || math.Abs(float64(got.Inertia[i]-want.Inertia[i])) > 1e-5*float64(want.Inertia[0]) {
			t.Fatalf("it has %+v, and its mesh %+v", got, want)
		}
	}
}

func TestAWallOfAnyDetailTakesAHole(t *testing.T) {
	w, def := onFloor(t), slabDef(fracture.Stone(), 0.2)
	def.Mesh, def.AsDrawn = specimen.Blob(1, 0, 100).Moved(mgl32.Translate3D(0, 1.5, 0).Mul4(mgl32.Scale3D(2, 1.5, 0.1))).Mesh(), true
	w.put(def)
	whole := w.accounted()
	w.must(w.Explode(point{0, 1.5, 0.3}, 1e5))
	w.run(1)
	standing := 0.0
	for p := range w.Pieces() {
		if p.Fixed && !p.Scenery {
			standing += float64(p.Mass.Total)
		}
	}
	if def.Mesh.TriangleCount() < 35_000 || !w.isOpenAt(0, 1.5) || standing < 0.8*whole {
		t.Errorf("of %d triangles and %g kg, %g kg stand", def.Mesh.TriangleCount(), whole, standing)
	}
}

func TestBodiesFollowLargeHolesAndIgnoreSmallOnes(t *testing.T) {
	for _, thickness := range []float32{0.02, 0.2, 0.9} {
		w := walled(t, fracture.Stone(), thickness)
		shape := w.Colliders(w.heaviest().ID)[0].Shape
		w.carveBox(point{-1.01, 0.99, -1}, point{-0.99, 1.01, 1})
		if !w.isOpenAt(-1, 1) || w.isOpenAt(-1.02, 1) || w.Colliders(w.heaviest().ID)[0].Shape != shape {
			t.Errorf("%g m: rays don't follow a small hole, or the hulls do", thickness)
		}
		w.carveBox(point{0.5, 0, -thickness / 2}, point{1.4, 2.1, thickness / 2})
		w.must(w.Carve(specimen.Tube(-1, 1, 0.4, 48, 1).Mesh(), physics.State{Position: point{-1, 2, 0}, Rotation: mgl32.QuatRotate(math.Pi/2, point{0, 1, 0})}))
		if !w.admits(0.44, 0.95, 1) || w.admits(0.47, 0.95, 1) || !w.admits(0.38, -1, 2) || w.admits(0.45, -1, 2) || w.admits(0.05, 0, 2.5) {
			t.Errorf("%g m: the hulls don't follow the door and the porthole", thickness)
		}
		if wall := w.heaviest(); !wall.Fixed || wall.Debris || w.Colliders(wall.ID)[0].Shape.PartCount() > 24 {
			t.Errorf("%g m: the wall is fixed: %t, and debris: %t, with %d hulls", thickness, wall.Fixed, wall.Debris, w.Colliders(wall.ID)[0].Shape.PartCount())
		}
	}
}

func TestSmallHolesAddUpToOneThatBodiesPass(t *testing.T) {
	w := walled(t, fracture.Stone(), 0.2)
	for i := range 100 {
		low := point{0.08 * float32(i%10), 1 + 0.08*float32(i/10), -1}
		w.carveBox(low, low.Add(point{0.09, 0.09, 2}))
		w.run(0.02)
	}
	if w.run(0.5); !w.admits(0.3, 0.4, 1.4) || w.admits(0.05, -1, 1.4) {
		t.Error("the hulls don't follow the opening")
	}
}

func TestADoorStaysOpenWhenFireWearsItsWall(t *testing.T) {
	random, w, def := rand.New(rand.NewPCG(1, 1)), onFloor(t), slabDef(fracture.Brick(), 0.25)
	faces := specimen.Box(point{-2, 0, -0.125}, point{2, 3, 0.125})
	for i := range 6 { // shelves, which want more hulls than it may have
		faces = faces.With(specimen.Box(point{-1.9, 0.2 + 0.5*float32(i), -3}, point{-0.2, 0.3 + 0.5*float32(i), 0}))
	}
	def.Mesh, def.MaxHulls = faces.Mesh(), 2
	w.put(def)
	w.carveBox(point{0.5, 0, -4}, point{1.4, 2.1, 1})
	shape := w.Colliders(w.heaviest().ID)[0].Shape
	for range 150 {
		w.fire(3.8*random.Float32()-1.9, 0.3+2.6*random.Float32())
		w.step(0)
	}
	walker, err := w.AddMover(destruct.MoverDef{Position: point{0.95, 0, 2}})
	w.must(err)
	w.Walk(walker, point{0, 0, -2})
	w.run(2)
	at, _ := w.Mover(walker)
	if w.Remove(walker); at.Position[2] > -1.5 || !w.admits(0.44, 0.95, 1.2) || w.Colliders(w.heaviest().ID)[0].Shape == shape {
		t.Errorf("the mover got to %v, and the door admits a ball: %t", at.Position, w.admits(0.44, 0.95, 1.2))
	}
}

func TestWhatATorchRingsComesOut(t *testing.T) {
	w := walled(t, fracture.Steel(), 0.03)
	corners := []point{{-0.5, 1, 0}, {0.5, 1, 0}, {0.5, 2, 0}, {-0.5, 2, 0}, {-0.5, 1, 0}}
	for i := range 40 {
		from, to := corners[i/10], corners[i/10+1]
		middle, half := from.Add(to.Sub(from).Mul(0.05+0.1*float32(i%10))), point{0.005, 0.005, 0.2}
		half[i/10%2] += 0.05
		if len(w.loose()) > 0 {
			t.Fatalf("it is free after %d strokes", i)
		}
		w.carveBox(middle.Sub(half), middle.Add(half))
	}
	loose := w.loose()
	if len(loose) != 1 || math.Abs(float64(loose[0].Mass.Total)-7850*0.03*0.99*0.99) > 0.1 {
		t.Fatalf("%d pieces are loose", len(loose))
	}
	w.ApplyImpulse(loose[0].ID, point{0, 0, -400}, point{0, 1.7, 0})
	if w.run(2); w.piece(loose[0].ID).Centre()[1] > 0.6 || !w.admits(0.45, 0, 1.5) || w.admits(0.05, 0.7, 1.5) {
		t.Errorf("the plate is at %v, or the hulls don't follow its hole", w.piece(loose[0].ID).Centre())
	}
}

func TestAPlugSlidesOutOfAFrameThatIsLighter(t *testing.T) {
	w := walled(t, fracture.Brick(), 0.24)
	for _, slot := range [][2]point{{{-1.9, 0.15}, {-1.88, 2.9}}, {{1.88, 0.15}, {1.9, 2.9}}, {{-1.9, 0.15}, {1.9, 0.17}}, {{-1.9, 2.88}, {1.9, 2.9}}} {
		w.carveBox(slot[0].Sub(point{0, 0, 1}), slot[1].Add(point{0, 0, 1}))
	}
	w.run(1)
	plug := w.heaviest()
	w.ApplyImpulse(plug.ID, point{0, 0, -3 * plug.Mass.Total}, plug.Centre())
	if w.run(0.25); plug.Fixed || math.Abs(float64(plug.Position[1]+0.02)) > 0.005 || w.piece(plug.ID).Centre()[2] > -0.5 {
		t.Errorf("it lay at %v, and got to %v", plug.Position, w.piece(plug.ID).Centre())
	}
}

func TestWhatIsCarvedFreeDropsByTheKerf(t *testing.T) {
	w := walled(t, fracture.Stone(), 0.6)
	w.carveBox(point{-3, 2, -1}, point{3, 2.05, 1})
	if w.run(1); len(w.loose()) != 1 || math.Abs(float64(w.loose()[0].Position[1]+0.05)) > 0.01 {
		t.Errorf("the top is %+v", w.loose())
	}
}

func TestACarvedPropIsWhatItWasToTheGame(t *testing.T) {
	w := weightless(t)
	held, door := w.cube(fracture.Wood(), 1, physics.State{}), w.cube(fracture.Wood(), 1, physics.State{Position: point{0, 0, 2}})
	w.must(w.SetKind(held, physics.Static))
	_, err := w.Join(door, destruct.ID{}, point{0.5, 0, 2}, point{0, 1, 0}, physics.JointDef{Kind: physics.Hinge})
	w.must(err)
	apart := specimen.Cube(0.3).With(specimen.Box(point{0.4, 0, 0}, point{0.6, 0.2, 0.2})).Mesh()
	w.put(destruct.PropDef{Mesh: apart, State: physics.State{Position: point{0, 0, 4}}})
	w.carveBox(point{-0.1, -0.1, -1}, point{0.1, 0.1, 5})
	w.run(0.1)
	carved := w.logged(destruct.Carved)
	if len(carved) != 3 || w.Stats().Bodies != 3 || w.Stats().Debris != 0 || w.has(held) || !w.piece(carved[0].Children[0]).Fixed {
		t.Fatalf("%d were carved, and the world has %+v", len(carved), w.Stats())
	}
	if joints := slices.Collect(w.Joints()); len(joints) != 1 || joints[0].A != carved[1].Children[0] {
		t.Errorf("the joints are %+v", joints)
	}
}

func TestBondsShrinkWithWhatIsCarved(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.build(w.beam(3), unyielding)
	areas := func() (all []float32) {
		for _, bond := range w.bonds() {
			all = append(all, float32(math.Round(1e4*float64(bond.Area))/1e4))
		}
		return slices.Sorted(slices.Values(all))
	}
	carve := func(low, high point) {
		w.check(w.Carve(specimen.Box(low, high).Mesh(), physics.State{}))
		w.run(10)
	}
	if carve(point{0.95, 4.95, -1}, point{1.05, 5.05, 1}); !slices.Equal(areas(), []float32{0.25, 0.25, 0.25}) || !w.stands() {
		t.Errorf("a hole through a block leaves bonds of %v m²", areas())
	}
	if carve(point{1.15, 5, -1}, point{1.35, 6, 1}); !slices.Equal(areas(), []float32{0.125, 0.25, 0.25}) || !w.stands() {
		t.Errorf("a notch at a joint leaves bonds of %v m²", areas())
	}
	carve(point{0.495, 4, -1}, point{0.505, 6, 1})
	if standing, loose := w.weigh(); math.Abs(standing-0.245*0.25*ashlarDensity) > 0.1 || loose < 600 || len(areas()) != 3 {
		t.Errorf("after a slot, %g kg stand and %g fall, with bonds of %v m²", standing, loose, areas())
	}
	carve(point{1.45, 0, -0.05}, point{1.55, 6, 0.05})
	if len(areas()) != 3 || w.count(destruct.Carved) != 5 {
		t.Errorf("%d were carved, and what falls is left with bonds of %v m²", w.count(destruct.Carved), areas())
	}
}

func TestCharactersAreCarvedInTheirPose(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w := onFloor(t)
		whole := w.enter(who, 1.1)
		chest := whole.Centre().Add(point{0, 0.25, 0})
		through := func() bool {
			_, met := w.Raycast(chest.Add(point{0, 0, 2}), point{0, 0, -1}, 4, physics.Filter{})
			return !met
		}
		if through() {
			t.Fatal("a ray misses its chest")
		}
		w.carveBox(chest.Sub(point{0.03, 0.03, 1}), chest.Add(point{0.03, 0.03, 1}))
		if holed := w.heaviest(); !through() || !holed.Alive || holed.Mass.Total >= whole.Mass.Total || len(w.loose()) != 1 {
			t.Fatalf("it has a hole: %t, is alive: %t, and is in %d pieces", through(), holed.Alive, len(w.loose()))
		}
		w.run(0.2)
		waist := w.heaviest().Centre()
		w.carveBox(waist.Sub(point{1, 0.02, 1}), waist.Add(point{1, 0.02, 1}))
		w.run(1.5)
		w.expectSound()
		if len(w.loose()) < 2 || w.heaviest().Alive || math.Abs(w.accounted()-float64(whole.Mass.Total)) > 2e-2 {
			t.Errorf("it is in %d pieces, and %g kg became %g", len(w.loose()), whole.Mass.Total, w.accounted())
		}
	})
}

func TestACharacterFallsWhenAFootIsCarvedAway(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w := onFloor(t)
		w.enter(who, 0)
		if w.carveBox(point{0, -1, -1}, point{1, 0.25, 1}); w.heaviest().Alive {
			t.Error("it stands on one foot")
		}
	})
}

func TestTheTerrainIsCarved(t *testing.T) {
	w := meadow(t)
	w.carveBox(point{-1, -1, -1}, point{1, 1, 1})
	w.land()
	if hit, _ := w.Raycast(point{0, 2, 0}, point{0, -1, 0}, 9, physics.Filter{}); math.Abs(float64(hit.Point[1]+1)) > 0.05 || len(w.logged(destruct.Dug)) != 1 {
		t.Errorf("the pit's floor is at %v", hit.Point)
	}
}

func TestMistakenToolsAndBlowsAreErrorsThatChangeNothing(t *testing.T) {
	w, nan := walled(t, fracture.Stone(), 0.2), float32(math.NaN())
	wall, cube, ahead, before := w.heaviest().ID, specimen.Cube(1), point{0, 0, -1}, w.Hash()
	for name, err := range map[string]error{
		"no tool": w.Carve(nil, physics.State{}), "an empty tool": w.Carve(&mesh.Mesh{}, physics.State{}),
		"an open tool": w.Carve(cube[1:].Mesh(), physics.State{}), "a flat tool": w.Carve(cube[:1].With(cube[:1].Inverted()).Mesh(), physics.State{}),
		"a tool at NaN": w.Carve(cube.Mesh(), physics.State{Position: point{nan, 0, 0}}),
		"no direction":  w.Shoot(destruct.Shot{Energy: 1}), "no energy": w.Shoot(destruct.Shot{Direction: ahead}),
		"a shot from NaN":    w.Shoot(destruct.Shot{Origin: point{nan, 0, 0}, Direction: ahead, Energy: 1}),
		"a negative calibre": w.Shoot(destruct.Shot{Direction: ahead, Energy: 1, Calibre: -1}), "a reach of NaN": w.Shoot(destruct.Shot{Direction: ahead, Energy: 1, Reach: nan}),
		"no piece": w.Strike(destruct.ID{}, point{}, ahead, 1), "a blow of NaN": w.Strike(wall, point{}, ahead, nan),
	} {
		if err == nil {
			t.Errorf("%s is no error", name)
		}
	}
	if w.carveBox(point{-1, 1, 0.1}, point{1, 2, 1}); w.Hash() != before {
		t.Error("they, or a tool that only touches, changed the world")
	}
}
