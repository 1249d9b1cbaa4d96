package destruct_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// eachRealModel runs a test on the models in some folders beside SUNDER_MODELS.
func eachRealModel(t *testing.T, test func(*testing.T, *meshio.Model), patterns ...string) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	for _, pattern := range patterns {
		files, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, file := range files {
			if model, err := meshio.LoadFile(file); err == nil { // or it is a texture or a licence
				t.Run(filepath.Base(file), func(t *testing.T) { test(t, model) })
			}
		}
	}
}

func TestRealArtIsShotThroughAndCarved(t *testing.T) {
	eachRealModel(t, func(t *testing.T, model *meshio.Model) {
		low, high := model.Mesh.Bounds()
		scale := 2 / high.Sub(low).Len()
		fitted := model.Mesh.Rigid().Transformed(mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(low.Add(high).Mul(-0.5).Elem())))
		random, w := rand.New(rand.NewPCG(1, 2)), weightless(t)
		w.must(w.SetKind(w.put(destruct.PropDef{Mesh: fitted, Material: fracture.Wood()}), physics.Static))
		whole, closed, points := w.accounted(), w.heaviest().Mesh.Closed(), fitted.Triangles().Positions
		for i := range 12 {
			from := specimen.Direction(random).Mul(3)
			way := points[random.IntN(len(points))].Mul(0.9).Sub(from)
			first, met := w.Raycast(from, way, 9, physics.Filter{})
			w.must(w.Shoot(destruct.Shot{Origin: from, Direction: way, Energy: 20_000, Calibre: 0.008}))
			if again, still := w.Raycast(from, way, 9, physics.Filter{}); met && still && w.piece(again.Piece).Fixed {
				t.Errorf("shot %d went in at %v, and a ray still meets %v", i, first.Point, again.Point)
			}
			w.land()
		}
		if left := w.heaviest(); !left.Fixed || float64(left.Mass.Total) < 0.9*whole {
			t.Errorf("%g kg of %g are left together", left.Mass.Total, whole)
		}
		for range 3 {
			at := physics.State{Position: points[random.IntN(len(points))], Rotation: mgl32.QuatRotate(1, specimen.Direction(random))}
			w.must(w.Carve(specimen.Box(point{-0.15, -0.15, -3}, point{0.15, 0.15, 3}).Mesh(), at))
			ball, _ := physics.Sphere(0.1)
			along := at.Rotation.Rotate(point{0, 0, 1})
			if hit, met := w.Cast(ball, at.Position.Sub(along.Mul(2.5)), mgl32.QuatIdent(), along, 5, physics.Filter{}); met && w.piece(hit.Piece).Mesh.TriangleCount() > 8 {
				t.Errorf("a ball meets a piece of %g kg at %v, in the hole", w.piece(hit.Piece).Mass.Total, hit.Point)
			}
		}
		w.land()
		opened := slices.ContainsFunc(slices.Collect(w.Pieces()), func(p destruct.Piece) bool { return closed && !p.Mesh.Closed() })
		if failed := w.logged(destruct.Failed); opened || len(failed) > 0 || math.Abs(w.accounted()-whole) > 1e-4*whole {
			t.Errorf("a piece is open: %t; %g kg became %g; the failures are %+v", opened, whole, w.accounted(), failed)
		}
	}, "../props/*/*", "messy/*")
}

func TestRealCharactersAreMetAndCarvedInTheirPose(t *testing.T) {
	eachRealModel(t, func(t *testing.T, model *meshio.Model) {
		random, w, def := rand.New(rand.NewPCG(1, 2)), weightless(t), destruct.CharacterDef{Rig: model.Rig, Airborne: true}
		def.Animation = &model.Rig.Animations[len(model.Rig.Animations)-1]
		_, err := w.AddCharacter(def)
		w.must(err)
		whole := w.accounted()
		for range 4 {
			w.run(0.1)
			triangles := w.drawnTriangles()
			low, high := w.heaviest().Mesh.Bounds()
			size, target := high.Sub(low).Len(), triangles[random.IntN(len(triangles))]
			way := target.AreaVector().Unit().Neg().Vec3()
			hit, met := w.Raycast(target.Centre().Vec3().Sub(way.Mul(1e-4*size)), way, size, physics.Filter{})
			if !met || hit.Distance > 2e-4*size {
				t.Fatalf("a ray at %v meets %+v", target.Centre(), hit)
			}
			w.must(w.Carve(specimen.Cube(0.01*size).Mesh(), physics.State{Position: hit.Point}))
		}
		w.land()
		if !w.heaviest().Alive || len(w.logged(destruct.Carved)) < 4 || len(w.logged(destruct.Failed)) > 0 || math.Abs(w.accounted()-whole) > 1e-4*whole {
			t.Errorf("it is alive: %t, after %d carvings and %d failures", w.heaviest().Alive, len(w.logged(destruct.Carved)), len(w.logged(destruct.Failed)))
		}
	}, "skinned/*.glb", "skinned/*/*.gltf")
}
