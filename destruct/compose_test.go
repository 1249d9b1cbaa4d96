package destruct_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// fallenBeam returns bonded cubes that were built 5 m up, and lie on the floor along x from zero.
func fallenBeam(t *testing.T, cubes int) *works {
	w := newWorks(t, destruct.Options{})
	w.build(w.beam(cubes)[1:], unyielding)
	w.run(150)
	w.expect("the height at rest", float64(w.top()), 0.25, 0.05)
	return w
}

// expectLying checks that the centre of each piece of masonry is between the floor and a height.
func (w *works) expectLying(height float32) {
	w.t.Helper()
	for p := range w.Pieces() {
		if y := p.Centre().Y(); p.Tag == ashlarTag && (y < -0.02 || y > height) {
			w.t.Errorf("a piece is at a height of %g", y)
		}
	}
}

func TestTwoCutsInAFrameLeaveFallenBricksWhereTheyLie(t *testing.T) {
	w := fallenBeam(t, 2)
	w.check(w.Cut(slicer.Plane{Normal: point{0, 1, 0}, Offset: 0.25}))
	w.check(w.Cut(slicer.Plane{Normal: point{0, 0, 1}}))
	w.run(2)
	w.expect("the number of bodies", float64(w.Stats().Bodies), 9, 0)
	w.expectLying(0.5)
}

func TestAnyCallsInOneFrameCompose(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 1))
		w := fallenBeam(t, 4)
		_, mass := w.weigh()
		for range 6 {
			var pieces []destruct.Piece
			for p := range w.Pieces() {
				if p.Tag == ashlarTag {
					pieces = append(pieces, p)
				}
			}
			p, way := pieces[random.IntN(len(pieces))], specimen.Direction(random)
			switch random.IntN(9) {
			case 0:
				w.check(w.Explode(point{1, 1, 0}, 500))
			case 1:
				w.ApplyImpulse(p.ID, way.Mul(p.Mass.Total), p.Centre())
			case 2:
				w.check(w.SetState(p.ID, p.State))
			case 3:
				w.SetEnabled(p.ID, false)
				w.SetEnabled(p.ID, true)
			case 4:
				if len(pieces) > 2 {
					w.Remove(p.ID)
				}
			default:
				w.check(w.Cut(slicer.Plane{Normal: way, Offset: way.Dot(p.Centre())}))
			}
		}
		w.run(3)
		_, left := w.weigh()
		w.expect("the mass", left+w.Stats().MassRemoved, mass, 1e-4)
		w.expectLying(0.8)
	}
}

func TestABlastBreaksWhatWasCutInTheSameFrame(t *testing.T) {
	w := weightless(t)
	w.cube(fracture.Ceramic(), 0.5, physics.State{})
	w.must(w.Cut(slicer.Plane{Normal: point{0, 1, 0}}))
	w.must(w.Explode(point{0.5, 0, 0}, 1e5))
	w.land()
	if cuts, breaks := len(w.logged(destruct.Severed)), len(w.logged(destruct.Shattered)); cuts != 1 || breaks != 2 {
		t.Errorf("there were %d cuts and %d breaks", cuts, breaks)
	}
}

func TestTwoBlastsInAFrameEachHoleAWall(t *testing.T) {
	w := onFloor(t)
	foot := destruct.Box{Low: point{-8, 0, -1}, High: point{8, 0.1, 1}}
	w.put(destruct.PropDef{Mesh: specimen.Box(point{-8, 0, -0.1}, point{8, 4, 0.1}).Mesh(), Anchors: []destruct.Box{foot}})
	w.must(w.Explode(point{-5, 2, 0.3}, 2e4))
	w.must(w.Explode(point{5, 2, 0.3}, 2e4))
	w.land()
	var left, right bool
	for _, e := range w.logged(destruct.Shattered) {
		left, right = left || e.Point.X() < -4, right || e.Point.X() > 4
	}
	if !left || !right {
		t.Errorf("it was holed on the left: %v, and on the right: %v", left, right)
	}
}

func TestAnImpulseOnWhatIsAboutToShatterIsKept(t *testing.T) {
	w := weightless(t)
	vase := w.cube(fracture.Ceramic(), 0.4, physics.State{})
	w.cube(fracture.Steel(), 0.2, physics.State{Position: point{-1, 0, 0}, Velocity: point{20, 0, 0}})
	for !w.Busy() {
		w.step(1.0 / stepsPerSecond)
	}
	w.ApplyImpulse(vase, point{0, 100, 0}, w.piece(vase).Centre())
	w.land()
	if linear, _, _ := w.motion(); w.has(vase) || linear.Y < 97 || linear.Y > 103 {
		t.Errorf("the shards have %g N·s of the 100", linear.Y)
	}
}

func TestAnImpulseMovesWhatHasJustLostItsSupport(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.build(w.beam(2), unyielding)
	w.Remove(ids[0])
	w.ApplyImpulse(ids[1], point{0, 0, 600}, point{0.75, 5, 0})
	w.run(1)
	w.expect("the speed", float64(w.piece(ids[2]).Velocity.Z()), 1, 0.01)
}
