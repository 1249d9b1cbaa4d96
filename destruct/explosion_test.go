package destruct_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
)

func TestBlastPushesByTheShareThatAPieceBlocks(t *testing.T) {
	const energy = 1e6
	w := newWorks(t, destruct.Options{Physics: physics.WorldOptions{Gravity: &mgl32.Vec3{}}})
	near, far, beyond := w.put(w.cube(1.25, 30, 0)), w.put(w.cube(-2.25, 30, 0)), w.put(w.cube(0, 30, 13))
	hidden := w.put(w.cube(0, 30, -3))
	w.put(w.footing(0, 30, -2, mgl32.Vec3{1, 1, 0.1}))
	w.check(w.Explode(mgl32.Vec3{0, 30, 0}, energy))
	for id, distance := range map[destruct.ID]float64{near: 1, far: 2} {
		p := w.piece(id)
		share := math.Asin(0.0625/(0.0625+distance*distance)) / math.Pi                        // the solid angle of a square, over 4π
		w.expect("the kinetic energy", 150*float64(p.Velocity.LenSqr()), share*energy/2, 0.35) // it blocks only a few rays
		if p.Velocity.Normalize().Dot(p.Centre().Sub(mgl32.Vec3{0, 30, 0}).Normalize()) < 0.99 {
			t.Errorf("a cube at %v flies along %v", p.Centre(), p.Velocity)
		}
	}
	if w.piece(hidden).Velocity.Len() > 0 || w.piece(beyond).Velocity.Len() > 0 {
		t.Errorf("the shielded cube moves at %v, and the one out of reach at %v", w.piece(hidden).Velocity, w.piece(beyond).Velocity)
	}
}

func TestBlastBreaksWhatItSeesAndNotWhatIsShielded(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	pot := func(x float32) destruct.ID {
		def := w.cube(x, 0.25, 0)
		def.Material, def.Unbreakable = fracture.Ceramic(), false
		return w.put(def)
	}
	exposed, shielded := pot(1.5), pot(-1.5)
	w.put(w.footing(-0.8, 1, 0, mgl32.Vec3{0.1, 2, 3}))
	w.check(w.Explode(mgl32.Vec3{0, 0.4, 0}, 2e5))
	w.run(4)
	_, whole := w.Piece(exposed)
	if whole || w.piece(shielded).Velocity.Len() > 0.01 || w.count(destruct.Exploded) != 1 || w.count(destruct.Shattered) != 1 {
		t.Errorf("the exposed pot is whole: %v, and %d broke", whole, w.count(destruct.Shattered))
	}
}

func TestBlastCratersTerrainOnlyNearIt(t *testing.T) {
	for height, craters := range map[float32]bool{0.2: true, 6: false} {
		w := newEarthworks(t, destruct.Options{})
		w.check(w.Explode(mgl32.Vec3{0, height, 0}, 3e5))
		w.run(6)
		if w.Terrain().Solid(mgl32.Vec3{0, -0.5, 0}) == craters || (w.count(destruct.Cratered) == 1) != craters {
			t.Errorf("from %g m up, it left %d craters", height, w.count(destruct.Cratered))
		}
	}
}

func TestBlastBreachesTheNearWallOfATower(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.build(w.founded(w.tower(6, 12)), lime)
	w.run(5)
	w.check(w.Explode(mgl32.Vec3{0, 2, 3.8}, 1e6))
	var thrown int
	for _, id := range ids {
		if w.piece(id).Velocity[2] < -1 {
			thrown++
		}
	}
	w.run(120)
	standing, loose := w.weigh()
	if thrown < 4 || loose > standing/2 {
		t.Errorf("%d blocks were thrown in, and %g kg of %g came loose", thrown, loose, standing+loose)
	}
}

func TestBlastHolesAWall(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	whole := w.wall()
	w.check(w.Explode(mgl32.Vec3{0, 2, 0.4}, 3e5))
	w.run(90)
	standing, _ := w.weigh()
	_, blocked := w.Raycast(mgl32.Vec3{0, 2, 1}, mgl32.Vec3{0, 0, -1}, 2, physics.Filter{})
	if blocked || standing < 0.7*whole {
		t.Errorf("%g of it stands, and the hole is blocked: %v", standing/whole, blocked)
	}
}

func TestNonsenseBlastsAreRefused(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	for _, energy := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if w.Explode(mgl32.Vec3{}, energy) == nil {
			t.Errorf("%g J was accepted", energy)
		}
	}
	if w.Explode(mgl32.Vec3{float32(math.NaN())}, 1) == nil {
		t.Error("a point that is no number was accepted")
	}
}
