package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// touches returns a test of whether a ball meets the shape.
func touches(shape *physics.Shape) func(centre vec, radius float32) bool {
	w := physics.NewWorld(physics.WorldOptions{})
	must(w.Add(def{Kind: physics.Static, Shape: shape}))
	return func(centre vec, radius float32) bool { return len(w.Overlap(ball(radius), centre, mgl32.Quat{})) > 0 }
}

func hullVolume(shape *physics.Shape) (volume float64) {
	for _, data := range shape.Hulls() {
		volume += must(mesh.New(data)).Volume()
	}
	return volume
}

func sizeOf(m *mesh.Mesh) float32 {
	low, high := m.Bounds()
	return max(high[0]-low[0], high[1]-low[1], high[2]-low[2])
}

// keeping returns the plane that Fit takes for a piece.
func keeping(plane slicer.Plane, piece slicer.Piece) mgl32.Vec4 {
	if piece.Side == slicer.Front {
		return plane.Normal.Vec4(plane.Offset).Mul(-1)
	}
	return plane.Normal.Vec4(plane.Offset)
}

func TestFitGivesEachIslandItsOwnHulls(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 40 {
		turn := randomRotation(r)
		whole := specimen.U().Moved(turn.Mat4()).Mesh()
		parent := must(physics.Decompose(whole, []int{1, 16}[round%2]))
		low, high := specimen.U().Mesh().Bounds()
		plane := slicer.Plane{Normal: turn.Rotate(vec{0, 1, 0}), Offset: high.Y() - 0.3 - r.Float32()}
		var options slicer.Options
		want := 3
		if round%4 >= 2 { // a blade that reaches only one prong
			options.Limits = []slicer.Plane{{Normal: turn.Rotate(vec{1, 0, 0}), Offset: (low.X() + high.X()) / 2}}
			want = 2
		}
		pieces := must(slicer.Cut(whole, plane, &options)).Pieces
		if len(pieces) != want {
			t.Fatalf("round %d: %d pieces", round, len(pieces))
		}
		for _, piece := range pieces {
			shape, good := parent.Fit(piece.Mesh, 0, keeping(plane, piece))
			isTip := piece.Mesh.Volume() < 2
			if ratio := hullVolume(shape) / piece.Mesh.Volume(); (isTip || round%2 == 1) && (!good || math.Abs(ratio-1) > 0.01) {
				t.Errorf("round %d: a piece of %g m³ has %g times that in hulls; good is %v", round, piece.Mesh.Volume(), ratio, good)
			} else if good && ratio > 1.2 {
				t.Errorf("round %d: hulls of %g times the volume are called good", round, ratio)
			}
		}
	}
}

func TestFitFollowsRepeatedCuts(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, prop := range []assets.Prop{assets.Statue(), assets.Vase(), assets.Ring(), assets.Melon(), assets.Crate()} {
		whole := must(physics.Decompose(prop.Mesh, 0))
		fits, goodFits := 0, 0
		for range 8 {
			m, shape := prop.Mesh, whole
			for range 3 {
				normal := randomDirection(r)
				plane, parent := slicer.Plane{Normal: normal, Offset: normal.Dot(m.Mass(1).Centre)}, shape
				for _, piece := range must(slicer.Cut(m, plane, nil)).Pieces {
					var good bool
					m = piece.Mesh
					shape, good = parent.Fit(m, 12, keeping(plane, piece))
					checkFit(t, prop.Name, m, shape, good, keeping(plane, piece))
					fits++
					if good {
						goodFits++
					}
				}
			}
		}
		if goodFits < fits*2/3 {
			t.Errorf("%s: only %d of %d fits are good", prop.Name, goodFits, fits)
		}
	}
}

func checkFit(t *testing.T, name string, m *mesh.Mesh, shape *physics.Shape, good bool, plane mgl32.Vec4) {
	t.Helper()
	hulls := shape.Hulls()
	if len(hulls) == 0 || len(hulls) > 12 {
		t.Fatalf("%s: %d hulls", name, len(hulls))
	}
	for _, data := range hulls {
		for _, p := range data.Positions {
			if beyond := p.Dot(plane.Vec3()) - plane[3]; beyond > 1e-3 {
				t.Fatalf("%s: a hull reaches %g past the cut", name, beyond)
			}
		}
	}
	meets, points := touches(shape), m.Triangles().Positions
	for i := 0; good && i < len(points); i += 1 + len(points)/50 {
		if !meets(points[i], max(0.1*sizeOf(m), 0.01)) {
			t.Fatalf("%s: a good fit of %d hulls is nowhere near the point %v of a piece of %g m", name, len(hulls), points[i], sizeOf(m))
		}
	}
}

func TestFitWorksFromAnyParent(t *testing.T) {
	globe := specimen.Blob(0.5, 0, 16).Mesh()
	data := globe.Triangles()
	for name, parent := range map[string]*physics.Shape{
		"sphere":   ball(0.5),
		"capsule":  must(physics.Capsule(0.49, 0.01)),
		"compound": must(physics.Compound(physics.Part{Shape: ball(0.5)}, physics.Part{Shape: ball(0.1), Position: vec{0, -2, 0}})),
		"surface":  must(physics.Surface(data.Positions, data.Indices)),
		"hull":     must(physics.Decompose(globe, 0)),
		"far away": must(physics.Compound(physics.Part{Shape: box(1, 1, 1), Position: vec{9, 0, 0}})),
		"nil":      nil,
	} {
		// The last cuts take slivers that lie outside the parent's hull.
		for _, offset := range []float32{0, 0.3, 0.49, 0.4999} {
			plane := slicer.Plane{Normal: vec{0, 2, 0}, Offset: 2 * offset}
			for _, piece := range must(slicer.Cut(globe, plane, nil)).Pieces {
				shape, good := parent.Fit(piece.Mesh, 0, keeping(plane, piece), mgl32.Vec4{}, mgl32.Vec4{float32(math.NaN())})
				volume := piece.Mesh.Volume()
				if got := hullVolume(shape); !good || got < 0.8*volume || got > 1.1*volume+1e-6 {
					t.Errorf("%s cut at %g: hulls of %g m³ for %g; good is %v", name, offset, got, volume, good)
				}
			}
		}
	}
	if shape, good := ball(1).Fit(nil, 0); shape != nil || good {
		t.Error("no mesh has a shape")
	}
}

func TestFitSeesTheHollowThatACutOpens(t *testing.T) {
	shell := specimen.Blob(0.5, 0, 12).With(specimen.Blob(0.47, 0, 12).Inverted()).Mesh()
	plane := slicer.Plane{Normal: vec{0.1, 1, 0}}
	for _, piece := range must(slicer.Cut(shell, plane, nil)).Pieces {
		shape, good := must(physics.Decompose(shell, 1)).Fit(piece.Mesh, 0, keeping(plane, piece))
		if good && touches(shape)(vec{}, 0.25) {
			t.Error("a filled bowl is called a good fit")
		}
	}
}
