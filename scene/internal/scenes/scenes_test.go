package scenes

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/player"
	"github.com/sunder/sunder/scene/internal/stage"
)

type v3 = mgl32.Vec3

// openWith opens a registered scene, with no tools, and returns the system that its build makes.
func openWith[S stage.System](name string, build func(*stage.Stage) S) (s *stage.Stage, system S) {
	scene := stage.Scenes()[slices.IndexFunc(stage.Scenes(), func(s stage.Scene) bool { return s.Name == name })]
	scene.Build = func(s *stage.Stage) {
		system = build(s)
		s.Add(system)
	}
	s = stage.Build(scene, stage.Config{})
	s.Open(nil, nil)
	return s, system
}

// onFloor opens one exhibit at the origin of a bare floor.
func onFloor(build func(*stage.Stage, v3)) *stage.Stage {
	s := stage.Build(stage.Scene{Build: func(s *stage.Stage) {
		floor := assets.Block("floor", v3{400, 4, 400}, stage.Paint("floor", 1, 1, 1, 1), assets.Plain)
		s.Place(floor, stone, stage.Placing{At: v3{0, -4, 0}, Hold: stage.Always})
		build(s, v3{})
	}}, stage.Config{})
	s.Open(player.Tools(s, &player.Settings{}), nil)
	return s
}

func run(s *stage.Stage, steps int) {
	for range steps {
		s.Step(1.0 / stage.Rate)
	}
}

func stroke(from, to v3) play.Command {
	return play.Command{Action: play.Cut, Eye: from.Add(to).Mul(0.5).Add(v3{0, 0, 10}), From: from, To: to}
}

func named(s *stage.Stage, name string) (pieces []destruct.Piece) {
	for p := range s.World.Pieces() {
		if stage.LookOf(p.Data, p.Material).Name == name {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

func TestABallGoesThroughAPaneAndLeavesItsEdges(t *testing.T) {
	s := onFloor(buildPane)
	s.Do(play.Command{Action: play.Throw, Eye: v3{0.1, 2, 5}, To: v3{0.1, 1.2, 0}})
	run(s, stage.Rate)
	if z := named(s, "ball")[0].Centre().Z(); z > -2 {
		t.Errorf("the ball got to z = %.2f", z)
	}
	shards := named(s, "pane")
	fixed := slices.DeleteFunc(slices.Clone(shards), func(p destruct.Piece) bool { return !p.Fixed })
	if len(fixed) < 4 || len(shards)-len(fixed) < 10 {
		t.Errorf("%d of %d shards are in the frame", len(fixed), len(shards))
	}
	for _, p := range fixed {
		if low, high := p.Mesh.Bounds(); max(-low[0], high[0]) < 0.8 && max(-low[1], high[1]) < 0.75 {
			t.Errorf("a shard hangs in the air at %v", p.Centre())
		}
	}
}

func TestAThinShelfBreaksOnlyUnderAHeavyLoad(t *testing.T) {
	for _, density := range []float64{100, steel.Density} {
		s, weight := onFloor(buildShelf), steel
		weight.Density = density
		s.Place(steelWeight(), weight, stage.Placing{At: v3{0, 0.43, 0}})
		run(s, 2*stage.Rate)
		if pieces := len(named(s, "shelf")); pieces > 1 != (density > 100) {
			t.Errorf("at %g kg/m³, the shelf is in %d pieces", density, pieces)
		}
	}
}

func TestADroppedWeightGoesThroughTheShelf(t *testing.T) {
	s := onFloor(buildShelf)
	s.Place(steelWeight(), steel, stage.Placing{At: v3{0.1, 1.2, 0.1}})
	run(s, 2*stage.Rate)
	if at := named(s, "weight")[0].Centre(); at.Y() > 0.45 || mgl32.Abs(at.Z()) > 0.4 {
		t.Errorf("the weight came to rest at %v", at)
	}
}

func TestThePressCrushesEachThingInTurn(t *testing.T) {
	s := onFloor(buildPress)
	for _, name := range []string{"melon", "vase", "ice"} {
		for step := 0; len(named(s, name)) < 2; step++ {
			if step > 15*stage.Rate {
				t.Fatalf("the %s wasn't crushed", name)
			}
			run(s, 1)
		}
	}
}

func TestSteelStallsThePress(t *testing.T) {
	s := onFloor(buildPress)
	s.World.Remove(named(s, "melon")[0].ID)
	s.Place(steelWeight(), steel, stage.Placing{At: v3{0, 0.4, 0}})
	lowest := float32(2)
	for range 9 * stage.Rate {
		run(s, 1)
		lowest = min(lowest, named(s, "ram")[0].Centre().Y())
	}
	if lowest < 0.82 || lowest > 0.9 || s.Tally.Fractures > 0 {
		t.Errorf("the ram came down to %g, with %d fractures", lowest, s.Tally.Fractures)
	}
}

func TestACutPressDropsItsRam(t *testing.T) {
	s := onFloor(buildPress)
	s.Do(stroke(v3{-0.3, 1.48, 0}, v3{0.3, 1.48, 0}))
	run(s, 2*stage.Rate)
	ram := named(s, "ram")
	if len(ram) != 3 || slices.ContainsFunc(ram, func(p destruct.Piece) bool { return p.Fixed || p.Centre().Y() > 1.75 }) {
		t.Errorf("the ram is in %d pieces, and one still hangs", len(ram))
	}
}

func TestAShelfFallsWithItsLegs(t *testing.T) {
	s := onFloor(buildVases)
	s.Do(stroke(v3{-1.5, 0.45, 0}, v3{1.5, 0.05, 0}))
	run(s, 3*stage.Rate)
	for _, p := range named(s, "shelf") {
		if p.Fixed && p.Centre().Y() > 0.3 {
			t.Errorf("a part is held in the air at %v", p.Centre())
		}
	}
	if s.Tally.Slices != 2 {
		t.Errorf("%d legs were cut", s.Tally.Slices)
	}
}

func joints(s *stage.Stage) int { return len(slices.Collect(s.World.Joints())) }

func TestWhatHangsBelowACutFalls(t *testing.T) {
	s := onFloor(gallows)
	run(s, 2*stage.Rate)
	if !named(s, "sign")[0].Asleep || !named(s, "lantern")[0].Asleep {
		t.Fatal("what hangs is not at rest")
	}
	before := joints(s)
	s.Do(stroke(v3{1.05, 2.21, 0}, v3{1.5, 2.21, 0}))
	s.Do(stroke(v3{-1, 2.08, 0}, v3{-0.7, 2.08, 0}))
	run(s, 3*stage.Rate)
	lantern, sign := named(s, "lantern")[0].Centre(), named(s, "sign")[0].Centre()
	if lantern.Y() > 0.3 || sign.Y() < 1 || sign.Y() > 1.55 || joints(s) != before {
		t.Errorf("the lantern is at %v, the sign at %v, with %d joints of %d", lantern, sign, joints(s), before)
	}
}

func TestEachHalfOfASignKeepsItsRope(t *testing.T) {
	s := onFloor(gallows)
	s.Do(stroke(v3{-0.33, 2, 0}, v3{-0.33, 1.2, 0}))
	run(s, 3*stage.Rate)
	if halves := named(s, "sign"); len(halves) != 2 || min(halves[0].Centre().Y(), halves[1].Centre().Y()) < 1.3 {
		t.Errorf("%d pieces, the first at %v", len(halves), halves[0].Centre())
	}
}

func TestAFelledOrYankedGallowsCalmsDown(t *testing.T) {
	sign, eye := v3{-0.33, 1.65, 0}, v3{-0.33, 1.65, 5}
	for name, abuse := range map[string][]play.Command{
		"felled": {stroke(v3{-2, 1.4, 0}, v3{1, 0.3, 0})},
		"yanked": {{Action: play.Grab, Eye: eye, From: sign, To: sign}, {Action: play.Drag, Eye: eye, To: sign.Add(v3{0.3, -1, 0})}},
	} {
		s := onFloor(gallows)
		for _, c := range abuse {
			s.Do(c)
		}
		run(s, stage.Rate)
		s.Do(play.Command{Action: play.Release})
		for range 12 * stage.Rate {
			run(s, 1)
			for p := range s.World.Moved() {
				if speed := p.Velocity.Len(); speed > 12 { // the beam lands at 8 m/s
					t.Fatalf("%s: a piece of %g kg flies at %g m/s", name, p.Mass.Total, speed)
				}
			}
		}
		for p := range s.World.Pieces() {
			splinter := p.Mass.Total < 0.05 // which may skid for 10 m at that speed
			if energy := p.Mass.Total * p.Velocity.LenSqr() / 2; !(energy < 1) || p.Centre().Len() > 5 && !splinter {
				t.Errorf("%s: a piece at %v has %g J left", name, p.Centre(), energy)
			}
		}
	}
}

func TestAModelSurvivesSlidingOffItsStandButNotAThrow(t *testing.T) {
	for _, prop := range []assets.Prop{assets.Statue(), assets.Vase(), assets.Gem()} {
		s := onFloor(func(s *stage.Stage, at v3) {
			plain := prop.Mesh.Triangles() // with its own materials, the statue would be marble
			plain.Materials, plain.FaceMaterials = nil, nil
			s.Models = []*meshio.Model{{Name: "model", Mesh: stage.Must(mesh.New(plain))}}
			standModel(s, s.Models[0], at, 0)
		})
		s.Do(stroke(v3{-0.7, 1.69, 0}, v3{0.7, 0.81, 0}))
		run(s, 3*stage.Rate)
		if s.Tally.Slices != 1 || s.Tally.Fractures != 0 {
			t.Errorf("a cut %s gave %+v", prop.Name, s.Tally)
		}
		s.Undo()
		s.Do(play.Command{Action: play.Throw, Eye: v3{0, 2, 5}, To: v3{0, 1.1, 0}})
		run(s, stage.Rate/2)
		if s.Tally.Fractures == 0 {
			t.Errorf("a ball didn't break the %s", prop.Name)
		}
	}
}

func TestACutLogVisiblyParts(t *testing.T) {
	s := onFloor(func(s *stage.Stage, at v3) { s.Place(assets.Log(), wood, stage.Placing{At: at, Lying: true}) })
	run(s, stage.Rate)
	s.Do(stroke(v3{0, 0.8, 0}, v3{0, -0.4, 0}))
	run(s, 2*stage.Rate)
	halves := named(s, "log")
	if gap := halves[0].Centre().Sub(halves[1].Centre()).Len() - 0.65; gap < 0.12 {
		t.Errorf("the halves are %.3f m apart", gap)
	}
}

func TestAWalkerKeepsToItsCircle(t *testing.T) {
	s := onFloor(func(s *stage.Stage, _ v3) {
		cast(s, assets.Robot(), fracture.Material{}, mgl32.Ident4(), gaitOf(assets.Robot().Rig, mgl32.Ident4()), route{radius: 1})
		s.Add(walk(s))
	})
	run(s, 10*stage.Rate)
	if at := named(s, "robot")[0].Position; mgl32.Abs(at.Len()-1) > 0.02 || at.Sub(v3{-1, 0, 0}).Len() < 0.5 {
		t.Errorf("it is at %v", at)
	}
}
