package destruct_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// enter adds a character at the origin, facing +z, and lets it idle or walk for a moment.
func (w *trial) enter(who assets.Character, speed float32) destruct.Piece {
	w.Helper()
	animation, err := who.Rig.Animation(map[bool]string{false: "idle", true: "walk"}[speed > 0])
	w.must(err)
	id, err := w.AddCharacter(destruct.CharacterDef{Rig: who.Rig, Animation: animation, State: physics.State{Velocity: point{0, 0, speed}}})
	w.must(err)
	w.run(0.33)
	return w.piece(id)
}

func eachCharacter(t *testing.T, test func(*testing.T, assets.Character)) {
	for _, who := range []assets.Character{assets.Figure(), assets.Robot()} {
		t.Run(who.Name, func(t *testing.T) { test(t, who) })
	}
}

// drawn returns the corners of the loose pieces, in the world.
func (w *trial) drawn() (corners []point) {
	for _, p := range w.loose() {
		m := p.Mesh
		if p.Skin != nil {
			var err error
			m, err = m.Posed(p.Skin)
			w.must(err)
		}
		for _, corner := range m.Triangles().Positions {
			corners = append(corners, p.Position.Add(p.Rotation.Rotate(corner)))
		}
	}
	return corners
}

// cutWithNoPop makes a stroke, and checks that it severs something and moves nothing.
func (w *trial) cutWithNoPop(tier slicer.Tier, from, to point) {
	w.Helper()
	before, cuts := w.drawn(), len(w.logged(destruct.Severed))
	w.swipe(tier, from, to)
	w.land()
	if len(w.logged(destruct.Severed)) == cuts {
		w.Fatal("nothing was cut")
	}
	after := w.drawn()
	for i := 0; i < len(before); i += 97 {
		if !slices.ContainsFunc(after, func(p point) bool { return p.Sub(before[i]).LenSqr() < 1e-7 }) {
			w.Fatalf("the corner at %v moved in the cut", before[i])
		}
	}
}

func (w *trial) living() []destruct.Piece {
	return slices.DeleteFunc(w.loose(), func(p destruct.Piece) bool { return !p.Alive })
}

func TestCuttingACharacterMovesNothingAndKeepsItsMass(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		for _, tier := range []slicer.Tier{slicer.Auto, slicer.Holes, slicer.SkinnedToRigid, slicer.SkinnedToSkinned, slicer.BonesFirst} {
			w := onFloor(t)
			whole := w.enter(who, 1.1)
			w.cutWithNoPop(tier, point{-1, 1.1, 0}, point{1, 1.2, 0})
			// A pose changes the volume, and so a rigid part needs a density of its own for a second cut.
			w.cutWithNoPop(tier, point{-1, 0.6, 0}, point{1, 0.6, 0})
			if got := w.accounted(); math.Abs(got-float64(whole.Mass.Total)) > 2e-2 {
				t.Errorf("tier %d: %g kg became %g", tier, whole.Mass.Total, got)
			}
		}
	})
}

func TestOneArmFallsAndTheRestGoesOn(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w := onFloor(t)
		whole := w.enter(who, 0)
		w.swipe(slicer.Auto, point{0.19, 1.2, 0}, point{0.8, 1.3, 0})
		w.run(2)
		if len(w.living()) != 1 {
			t.Fatal("it fell for the loss of an arm")
		}
		stump := w.living()[0]
		if lost := 1 - stump.Mass.Total/whole.Mass.Total; lost < 0.01 || lost > 0.15 || slices.Equal(stump.Skin, stump.PreviousSkin) {
			t.Errorf("it lost %.2f of its mass, or stopped moving", lost)
		}
		for _, p := range w.loose() {
			if at := p.Centre(); !p.Alive && (at.Y() > 0.4 || at.X() < 0) {
				t.Errorf("a piece is at %v, and not on the floor on the side of the cut", at)
			}
		}
	})
}

func TestLosingALegMakesARagdollThatRestsAndIsCutAgain(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w := onFloor(t)
		w.enter(who, 0)
		w.swipe(slicer.Auto, point{0, 0.35, 0}, point{0.5, 0.35, 0})
		w.run(10)
		trunk := slices.MaxFunc(w.loose(), func(a, b destruct.Piece) int { return cmp.Compare(a.Mass.Total, b.Mass.Total) })
		at := trunk.Centre()
		if trunk.Alive || trunk.Skin == nil || at.Y() > 0.4 || w.Stats().Awake > 0 {
			t.Fatalf("the trunk is at %v, and %d bodies are awake", at, w.Stats().Awake)
		}
		w.cutWithNoPop(slicer.Auto, at.Add(point{0, 1, 0}), at.Sub(point{0, 1, 0}))
	})
}

func TestRigidPartsMoveAsTheirLimbsDid(t *testing.T) {
	w := onFloor(t)
	walker := w.enter(assets.Figure(), 1.1)
	foot := slices.MinFunc(w.Colliders(walker.ID), func(a, b destruct.Collider) int {
		return cmp.Compare(a.Position.Y()-a.Position.X(), b.Position.Y()-b.Position.X())
	})
	w.swipe(slicer.SkinnedToRigid, point{0, 0.25, 0}, point{0.5, 0.25, 0})
	w.land()
	parts := w.loose()
	if len(parts) != 2 {
		t.Fatalf("there are %d pieces", len(parts))
	}
	// The blade pushes across and along the stroke, which leaves z alone.
	slices.SortFunc(parts, func(a, b destruct.Piece) int { return cmp.Compare(a.Mass.Total, b.Mass.Total) })
	for i, want := range []float32{foot.Velocity.Z(), 1.1} {
		if got := parts[i].Velocity.Z(); parts[i].Skin != nil || mgl32.Abs(got-want) > 0.35 {
			t.Errorf("part %d goes at %.2f m/s, want %.2f", i, got, want)
		}
	}
}

func TestABlowFellsACharacterAndAGripLiftsIt(t *testing.T) {
	w := onFloor(t)
	w.enter(assets.Figure(), 0)
	ball := w.cube(fracture.Wood(), 0.22, physics.State{Position: point{0, 1.25, 1}, Velocity: point{0, 0, -18}})
	w.run(3)
	w.Remove(ball)
	felled := w.logged(destruct.Felled)
	if len(felled) != 1 || len(felled[0].Children) != 1 || len(w.living()) != 0 {
		t.Fatalf("it wasn't knocked down in one piece: %+v", felled)
	}
	ragdoll := w.piece(felled[0].Children[0])
	grip := w.Grab(ragdoll.ID, ragdoll.Centre())
	for range 2 * stepsPerSecond {
		w.Pull(grip, point{0, 2, 0})
		w.step(1.0 / stepsPerSecond)
	}
	if at, _ := w.GripPoint(grip); at.Y() < 1.5 {
		t.Errorf("it was lifted to %v", at)
	}
	mass := w.accounted()
	w.Fade(ragdoll.ID)
	w.run(1)
	if w.Stats().Bodies != 1 || math.Abs(w.accounted()-mass) > 1e-2 {
		t.Error("it didn't fade as a whole, on to the ledger")
	}
}

func TestACharacterFallsWithItsGroundAndOffTheWorld(t *testing.T) {
	w := newTrial(t, destruct.Options{FallLimit: 10})
	floor := cubeDef(fracture.Stone(), 2, physics.State{Position: point{0, -1, 0}})
	floor.Scenery = true
	ground := w.put(floor)
	w.enter(assets.Robot(), 0)
	w.Remove(ground)
	w.run(3)
	if bodies := w.Stats().Bodies; bodies != 0 || len(w.logged(destruct.Felled)) != 1 {
		t.Errorf("%d bodies are left in the air", bodies)
	}
}
