package destruct_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func addCube(t *testing.T, w *destruct.World, size float32, at mgl32.Vec3, scenery bool) destruct.ID {
	t.Helper()
	cube := assets.Block("cube", mgl32.Vec3{size, size, size}, mesh.Material{}, assets.Plain).Mesh
	id, err := w.Add(destruct.PropDef{Mesh: cube, Scenery: scenery, Unbreakable: true, State: physics.State{Position: at}})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestASmallPropJoinedToALargeOneLandsQuietly(t *testing.T) {
	for kind := range physics.Slider {
		for _, offset := range []mgl32.Vec3{{0.3, 0, 0}, {0.6, 0, 0}, {0.6, -0.2, 0}, {0, -0.3, 0}, {0.5, -0.5, 0.1}} {
			for _, share := range []float32{0, 0.5, 1} {
				w, place := destruct.NewWorld(destruct.Options{}), mgl32.Vec3{0, 1.25, 0}
				addCube(t, w, 20, mgl32.Vec3{0, -10, 0}, true)
				large, small := addCube(t, w, 0.5, place, false), addCube(t, w, 0.1, place.Add(offset), false)
				if _, err := w.Join(small, large, place.Add(offset.Mul(share)), mgl32.Vec3{0, 0, 1}, physics.JointDef{Kind: kind}); err != nil {
					t.Fatal(err)
				}
				var fastest float32
				for range 90 {
					w.Step(1.0 / 60)
					for p := range w.Pieces() {
						fastest = max(fastest, p.Velocity.Len())
					}
				}
				if !(fastest < 10) {
					t.Errorf("kind %d, offset %v, anchor at %g of it: a prop reached %g m/s", kind, offset, share, fastest)
				}
			}
		}
	}
}

func TestACutHingeKeepsCountOfItsTurns(t *testing.T) {
	r := newRotor(t, physics.JointDef{Kind: physics.Hinge, Twist: physics.Range{High: 2 * math.Pi}})
	r.drive(10)
	r.after()
	if err := r.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 0.9}); err != nil {
		t.Fatal(err)
	}
	r.drive(1)
	if beam, joined := r.after(); !joined || beam.Rotation.V.Len() > 0.01 {
		t.Errorf("it went on from its limit to %v", beam.Rotation)
	}
}
