package destruct_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

func TestShardsOfABlastStayAboveTheFloor(t *testing.T) {
	floor := specimen.Box(mgl32.Vec3{-400, -2, -400}, mgl32.Vec3{400, 0, 400}).Mesh()
	block := specimen.Box(mgl32.Vec3{-0.25, 0, -0.25}, mgl32.Vec3{0.25, 0.5, 0.25}).Mesh()
	const dt = 0.1
	for _, seed := range []uint64{2, 3} { // on triangles, and on a hull
		w := destruct.NewWorld(destruct.Options{Seed: seed})
		defs := []destruct.PropDef{{Mesh: floor, Scenery: true}}
		if seed%2 == 1 {
			defs[0] = destruct.PropDef{Mesh: floor, Unbreakable: true, Anchors: []destruct.Box{{High: mgl32.Vec3{1, 1, 1}}}}
		}
		for _, place := range []mgl32.Vec3{{0.6, 0, 0}, {0, 0, 0}, {0, 2, 0}, {0.6, 2, 0}, {0.3, 4, 0}, {-0.3, 5, 0.2}, {0.3, 6, 0.3}} {
			defs = append(defs, destruct.PropDef{Mesh: block, Material: fracture.Ceramic(), State: physics.State{Position: place}})
		}
		for _, def := range defs {
			if _, err := w.Add(def); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Explode(mgl32.Vec3{0, 8, 0}, 3e7); err != nil {
			t.Fatal(err)
		}
		under := map[destruct.ID]bool{}
		for range 12 {
			w.Step(dt)
			for p := range w.Pieces() {
				if p.Mesh != floor && p.Centre().Y() < -0.3 {
					under[p.ID] = true
				}
			}
		}
		if shards := w.Stats().Bodies; len(under) > 0 || shards < 30 {
			t.Errorf("with seed %d, %d of %d shards went under the floor", seed, len(under), shards)
		}
	}
}
