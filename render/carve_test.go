//go:build cgo

package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

func TestABulletHoleUploadsOnlyThePatchesThatItChanges(t *testing.T) {
	r, world, random := newRenderer(t, render.High), destruct.NewWorld(destruct.Options{}), rand.New(rand.NewPCG(1, 2))
	wall := assets.Block("wall", mgl32.Vec3{4, 3, 0.3}, red, assets.Plain).Mesh
	id, err := world.Add(destruct.PropDef{Mesh: wall})
	if err != nil || world.SetKind(id, physics.Static) != nil {
		t.Fatal(err)
	}
	fire := func(shots int) scene.Piece {
		for range shots {
			from := mgl32.Vec3{3.6*random.Float32() - 1.8, 2.6*random.Float32() - 1.3, 5}
			if err := world.Shoot(destruct.Shot{Origin: from, Direction: mgl32.Vec3{0, 0, -1}, Energy: 3500}); err != nil {
				t.Fatal(err)
			}
		}
		for p := range world.Pieces() {
			if p.Fixed {
				wall = p.Mesh
			}
		}
		return placed(wall, centre)
	}
	draw(t, r, fire(300))
	all := r.Uploaded()
	for range 3 {
		if draw(t, r, fire(1)); r.Uploaded() == 0 || r.Uploaded() > all/20 {
			t.Errorf("a hole uploads %d of %d vertices", r.Uploaded(), all)
		}
	}
}
