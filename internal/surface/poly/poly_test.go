package poly_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/poly"
)

// addSimplex is the textbook sum, over a triangle or, with four corners, its cone from the origin.
func addSimplex(m *poly.Moments, t geom.Triangle, corners float64) {
	a, b, c := t.A.Sub(m.Origin), t.B.Sub(m.Origin), t.C.Sub(m.Origin)
	measure := t.AreaVector().Len()
	if corners == 4 {
		measure = a.Dot(b.Cross(c)) / 6
	}
	sum := a.Add(b).Add(c)
	m.Zeroth += measure
	m.First = m.First.AddScaled(sum, measure/corners)
	for _, v := range []geom.Vec{a, b, c, sum} {
		m.Second = m.Second.Add(geom.Outer(v, v).Scale(measure / (corners * (corners + 1))))
	}
}

func TestKeptMomentsAgreeWithASumOverTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, faces := range []specimen.Faces{specimen.Blob(1, 0.3, 20), specimen.Torus(1, 0.3, 24), specimen.U().Inverted()} {
		for _, far := range []float32{0, 3000} {
			place := mgl32.Translate3D(far, -far, 1).Mul4(mgl32.HomogRotate3D(1, specimen.Direction(random))).Mul4(mgl32.Scale3D(1, 2, 0.5))
			solid := poly.SolidOf(faces.Moved(place).Mesh())
			for range 2 { // the second time from what the patches kept, about another origin
				origin := solid.Box.Centre().Add(geom.RandomDirection(random))
				for corners, got := range map[float64]poly.Moments{3: poly.SurfaceMoments(solid.Patches, origin), 4: poly.SolidMoments(solid.Patches, origin)} {
					want := poly.Moments{Origin: origin}
					poly.Fan(solid.Patches, func(t geom.Triangle) { addSimplex(&want, t, corners) })
					second := got.Second.Add(want.Second.Scale(-1))
					off := math.Abs(got.Zeroth-want.Zeroth) + got.First.Sub(want.First).Len() + second.X.Len() + second.Y.Len() + second.Z.Len()
					if !(off < 1e-9) {
						t.Errorf("with %g corners, got %v, want %v", corners, got, want)
					}
				}
			}
		}
	}
}

func TestWatertightAgreesWithCountingEdges(t *testing.T) {
	closed := 0
	for seed := range uint64(200) {
		m := specimen.Mess(rand.New(rand.NewPCG(seed, 1))).Mesh()
		got := poly.Watertight(poly.SolidOf(m).Patches)
		if got != (m.OpenEdges() == 0) {
			t.Errorf("seed %d: with %d open edges, got %v", seed, m.OpenEdges(), got)
		}
		if got {
			closed++
		}
	}
	if closed == 0 || closed == 200 {
		t.Errorf("%d meshes were closed, which tests one answer only", closed)
	}
}

func TestTrianglesPartAVertexThatSeveralPointsShare(t *testing.T) {
	points := []poly.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1}}
	p := &poly.Patch{
		Points: points, Box: poly.BoundPoints(points), Vertices: make([]poly.Vertex, 1),
		Corners: []poly.Corner{{Point: 0}, {Point: 1}, {Point: 2}, {Point: 3}, {Point: 0}, {Point: 3}, {Point: 4}},
		Faces:   []poly.Face{{End: 4, Material: 5}, {End: 7, Material: 2}},
	}
	triangles := p.Triangles()
	var got []int32
	for _, i := range triangles.Indices {
		got = append(got, triangles.Vertices[i].Point)
	}
	runs := []poly.Run{{Material: 2, Count: 1}, {Material: 5, First: 1, Count: 2}}
	if !slices.Equal(got, []int32{0, 3, 4, 0, 1, 2, 0, 2, 3}) || !slices.Equal(triangles.Runs, runs) {
		t.Errorf("the points are %v, and the runs %v", got, triangles.Runs)
	}
}

// The mesh is large enough for several slabs, and for its edges to be sorted in several passes.
func TestALargeMeshKeepsEveryEdgeAndNormal(t *testing.T) {
	faces := specimen.Blob(1, 0, 170)
	m := slices.Delete(faces, len(faces)/2, len(faces)/2+1).Mesh()
	soup := poly.Unpack(poly.SolidOf(m))
	halves, lone := 0, 0
	soup.Edges(func(along []poly.HalfEdge) {
		halves += len(along)
		if len(along) != 2 {
			lone++
		}
	})
	if halves != len(soup.Corners) || halves < 1<<18 || lone < 3 || lone > 4 {
		t.Errorf("%d corners gave %d half-edges, %d of them alone", len(soup.Corners), halves, lone)
	}
	for _, c := range soup.Corners {
		if normal := soup.Vertices[c.Vertex].Normal; normal.Vec().Dot(soup.At(c.Point)) < 0.999 {
			t.Fatalf("the normal at %v is %v", soup.Points[c.Point], normal)
		}
	}
}
