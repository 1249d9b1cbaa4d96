package camera

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

func onGround(home scene.Camera) (c Camera) {
	c.Enter(&scene.Frame{Home: home, Pieces: []scene.Piece{{Ground: true}}})
	return c
}

func TestCameraStaysAboveTheGroundAndInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := onGround(scene.Camera{Target: mgl32.Vec3{0, rapid.Float32Range(0, 3).Draw(t, "height"), 0}, Distance: 4})
		amount := rapid.Float32Range(-20, 20)
		for range 20 {
			c.Orbit(mgl32.Vec2{amount.Draw(t, "yaw"), amount.Draw(t, "pitch")}.Mul(0.05))
			c.Zoom(amount.Draw(t, "zoom"))
			c.Pan(mgl32.Vec2{amount.Draw(t, "right"), amount.Draw(t, "ahead")})
			c.Advance(rapid.Float32Range(0, 0.2).Draw(t, "seconds"))
			view := View(c.Now(), &scene.Frame{}, 16, 9)
			distance := view.Eye.Sub(view.Target).Len()
			if !(view.Eye[1] > 0.99*lowestEye && distance > 0.99*nearestOrbit && distance < 1.01*leastReach && view.Target.Len() < leastReach+4) {
				t.Fatalf("the view is %+v", view)
			}
		}
	})
}

func TestCameraEasesAlikeAtAnyFrameRate(t *testing.T) {
	coarse := onGround(scene.Camera{Pitch: 0.5, Distance: 8})
	coarse.Zoom(5)
	fine := coarse
	coarse.Advance(0.1)
	for range 10 {
		fine.Advance(0.01)
	}
	if now := coarse.now.Distance; mgl32.Abs(now-fine.now.Distance) > 1e-4 || now >= 8 || now <= coarse.goal.Distance {
		t.Errorf("one long frame gives %v and ten short ones %v, on the way to %v", now, fine.now.Distance, coarse.goal.Distance)
	}
}

func TestCameraClimbsOutOfAHill(t *testing.T) {
	hill := terrain.Sphere{Centre: mgl32.Vec3{0, 0, 5}, Radius: 3}
	volume, _, err := terrain.NewVolume(hill, terrain.Grid{Cells: [3]int{32, 16, 32}, CellSize: 0.25, Origin: mgl32.Vec3{-4, -0.5, 1}})
	if err != nil {
		t.Fatal(err)
	}
	c := onGround(scene.Camera{Pitch: 0.1, Distance: 5})
	c.terrain = volume
	c.Advance(0.01)
	if height := terrain.At(hill, View(c.Now(), &scene.Frame{}, 16, 9).Eye); height < 0.05 || height > 0.6 {
		t.Errorf("the eye is %g m from the hill", height)
	}
}

func TestOneSwipeOfATrackpadCrossesOnlyPartOfTheRange(t *testing.T) {
	c := onGround(scene.Camera{Pitch: 0.5, Distance: 8})
	for range 60 { // half a second of it
		c.Zoom(2.5)
		c.Advance(1.0 / 120)
	}
	if got := c.goal.Distance; got < 2 || got > 4 {
		t.Errorf("it went from 8 m to %g", got)
	}
}

func TestCameraFramesALargeLevelAtAnyHeight(t *testing.T) {
	var c Camera
	home := scene.Camera{Target: mgl32.Vec3{0, -200, 0}, Pitch: 0.3, Distance: 300}
	c.Enter(&scene.Frame{Home: home})
	c.Advance(1)
	if c.Now() != home {
		t.Errorf("the camera is %+v", c.Now())
	}
}
