package mesh_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

type v3 = mgl32.Vec3

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-5*math.Abs(want) }

func TestMassOfABoxAnywhere(t *testing.T) {
	for _, low := range []v3{{}, {10000, -10000, 512}} {
		mass := specimen.Box(low, low.Add(v3{1, 2, 3})).Mesh().Mass(2)
		want := mesh.Mass{Total: 12, Centre: low.Add(v3{0.5, 1, 1.5}), Inertia: mgl32.Diag3(v3{13, 10, 5})}
		if mass.Total != want.Total || mass.Centre != want.Centre || !mass.Inertia.ApproxFuncEqual(want.Inertia, func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-5 }) {
			t.Errorf("got %v, want %v", mass, want)
		}
	}
}

func TestInertiaTurnsWithTheMesh(t *testing.T) {
	u, turn := specimen.U().Mesh(), mgl32.HomogRotate3D(1, v3{1, 2, 3}.Normalize())
	want := turn.Mat3().Mul3(u.Mass(1).Inertia).Mul3(turn.Mat3().Transpose())
	if got := u.Transformed(turn).Mass(1).Inertia; !got.ApproxEqualThreshold(want, 1e-4) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMirroringKeepsFacesOutward(t *testing.T) {
	m := specimen.Cube(1).Mesh().Transformed(mgl32.Scale3D(-1, 2, 1))
	if !near(m.Volume(), 16) || !m.Closed() {
		t.Errorf("volume %g, closed %v", m.Volume(), m.Closed())
	}
	d := m.Triangles()
	for i, p := range d.Positions {
		if d.Normals[i].Dot(p) <= 0 {
			t.Errorf("the normal at %v is %v", p, d.Normals[i])
		}
	}
}

func TestOpenMeshesWeighSomething(t *testing.T) {
	lidless, sheet := slices.Delete(specimen.Cube(0.5), 2, 3).Mesh(), specimen.Cube(0.5)[:1].Mesh()
	if lidless.Closed() || lidless.OpenEdges() != 4 {
		t.Errorf("a box with no lid has %d open edges", lidless.OpenEdges())
	}
	if total := lidless.Mass(1).Total; total < 0.7 || total > 1 {
		t.Errorf("a unit box with no lid weighs %g", total)
	}
	if mass := sheet.Mass(1); !near(float64(mass.Total), 0.01) || geom.FromMat(mass.Inertia).Det() <= 0 {
		t.Errorf("a sheet has %v", mass)
	}
}

func TestTrianglesCoverConcaveFacesAndHaveArea(t *testing.T) {
	// The comb's back and one side have corners in a line.
	comb := []mgl32.Vec2{{0, 0}, {1, 0}, {2, 0}, {5, 0}, {5, 1}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}
	for shift := range comb {
		d := specimen.Prism(0, 1, slices.Concat(comb[shift:], comb[:shift])...).Mesh().Triangles()
		area := 0.0
		for c := range slices.Chunk(d.Indices, 3) {
			triangle := geom.Triangle{A: geom.From(d.Positions[c[0]]), B: geom.From(d.Positions[c[1]]), C: geom.From(d.Positions[c[2]])}
			if area += triangle.AreaVector().Len(); triangle.AreaVector().Dot(geom.From(d.Normals[c[0]])) < 0.1 {
				t.Errorf("%v is flat or flipped", triangle)
			}
		}
		if !near(area, 2*11+24) {
			t.Errorf("the area is %g, want 46", area)
		}
	}
}

func TestMissingNormalsAreSmoothOnCurves(t *testing.T) {
	d := specimen.Blob(1, 0, 16).Mesh().Triangles()
	for i, p := range d.Positions {
		if d.Normals[i].Dot(p) < 0.998 {
			t.Fatalf("the normal at %v is %v", p, d.Normals[i])
		}
	}
}

func TestBadDataIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*mesh.Data){
		"no faces":        func(d *mesh.Data) { d.Indices, d.Sizes = nil, nil },
		"uses vertex 99":  func(d *mesh.Data) { d.Indices[3] = 99 },
		"must be finite":  func(d *mesh.Data) { d.Positions[2][1] = float32(math.NaN()) },
		"but 1 UVs":       func(d *mesh.Data) { d.UVs = make([]mgl32.Vec2, 1) },
		"but 2 tangents":  func(d *mesh.Data) { d.Tangents = make([]mgl32.Vec4, 2) },
		"in extra set 0":  func(d *mesh.Data) { d.ExtraUVs = make([][]mgl32.Vec2, 1) },
		"9 sets of UVs":   func(d *mesh.Data) { d.ExtraUVs = make([][]mgl32.Vec2, 8) },
		"need 25 indices": func(d *mesh.Data) { d.Sizes[0] = 5 },
		"uses material 3": func(d *mesh.Data) { d.FaceMaterials = []uint16{0, 0, 3, 0, 0, 0} },
		"has any area":    func(d *mesh.Data) { clear(d.Positions) },
	} {
		d := specimen.Cube(1).Data()
		spoil(&d)
		if _, err := mesh.New(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRangesFollowTheMaterials(t *testing.T) {
	run := func(material, first, count int) mesh.Range {
		return mesh.Range{Material: material, First: first, Count: count}
	}
	d := specimen.Cube(1).Data()
	if got, want := d.Ranges(), []mesh.Range{{Count: 24}}; !slices.Equal(got, want) {
		t.Errorf("with one material, got %v, want %v", got, want)
	}
	d.Materials, d.FaceMaterials = make([]mesh.Material, 4), []uint16{3, 1, 1, 3, 0, 3}
	if got, want := d.Ranges(), []mesh.Range{run(3, 0, 4), run(1, 4, 8), run(3, 12, 4), run(0, 16, 4), run(3, 20, 4)}; !slices.Equal(got, want) {
		t.Errorf("for quads, got %v, want %v", got, want)
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	triangles := m.Triangles()
	if got, want := triangles.Ranges(), []mesh.Range{run(0, 0, 6), run(1, 6, 12), run(3, 18, 18)}; !slices.Equal(got, want) {
		t.Errorf("for triangles, got %v, want %v", got, want)
	}
}

func TestANilRigIsAnErrorAndNoPanic(t *testing.T) {
	var rig *mesh.Rig
	animation, err := rig.Animation("walk")
	if !errors.Is(err, mesh.ErrNoSkeleton) || !errors.Is(rig.Check(), mesh.ErrNoSkeleton) {
		t.Errorf("got %v and %v", err, rig.Check())
	}
	if pose := rig.Pose(animation, animation.Duration()); pose != nil {
		t.Errorf("the pose is %v", pose)
	}
}
