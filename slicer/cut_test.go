package slicer_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

type v3 = mgl32.Vec3

func plane(x, y, z, offset float32) slicer.Plane {
	return slicer.Plane{Normal: v3{x, y, z}, Offset: offset}
}

func mustCut(t testing.TB, m *mesh.Mesh, p slicer.Plane, o *slicer.Options) slicer.Result {
	t.Helper()
	result, err := slicer.Cut(m, p, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantVolumes(t *testing.T, result slicer.Result, want ...float64) {
	t.Helper()
	var got []float64
	for _, piece := range result.Pieces {
		if open := piece.Mesh.OpenEdges(); open > 0 {
			t.Errorf("a piece has %d open edges", open)
		}
		got = append(got, piece.Mesh.Volume())
	}
	slices.Sort(got)
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4*b }) {
		t.Errorf("volumes are %v, want %v", got, want)
	}
}

var (
	safe  = specimen.Cube(2).With(specimen.Cube(1).Inverted())
	notch = specimen.Prism(0, 1, []mgl32.Vec2{{0, 0}, {4, 0}, {4, 3}, {2, 1}, {0, 3}}...)
)

func TestKnownCuts(t *testing.T) {
	for name, c := range map[string]struct {
		solid         specimen.Faces
		plane         slicer.Plane
		tier, reports slicer.Tier
		area          float64
		volumes       []float64
	}{
		"cube":              {specimen.Cube(1), plane(-2, 0, 0, 1), 1, 1, 4, []float64{2, 6}},
		"arms together":     {specimen.U(), plane(0, 1, 0, 2), 2, 2, 2, []float64{2, 5}},
		"arms apart":        {specimen.U(), plane(0, 1, 0, 2), 0, 3, 2, []float64{1, 1, 5}},
		"concave section":   {specimen.U(), plane(0, 0, 1, 0.5), 4, 4, 7, []float64{3.5, 3.5}},
		"hole":              {safe, plane(0, 0, 1, 0), 0, 5, 12, []float64{28, 28}},
		"sealed cavity":     {safe, plane(0, 0, 1, 1.5), 3, 1, 16, []float64{8, 48}},
		"cavity's ceiling":  {safe, plane(0, 0, 1, 1), 0, 5, 12, []float64{16, 40}},
		"solid in a cavity": {safe.With(specimen.Cube(0.5)), plane(0, 0, 1, 0), 0, 5, 13, []float64{0.5, 0.5, 28, 28}},
		"loose in a cavity": {safe.With(specimen.Cube(0.5)), plane(0, 0, 1, 1.5), 0, 3, 16, []float64{1, 8, 48}},
		"outer face":        {specimen.Cube(1), plane(0, 1, 0, 1), 0, 1, 0, []float64{8}},
		"inner face":        {specimen.U(), plane(0, 1, 0, 1), 0, 3, 2, []float64{2, 2, 3}},
		"reflex edge":       {notch, plane(0, 1, 0, 1), 0, 3, 4, []float64{2, 2, 4}},
		"overlapping shells": {
			specimen.Cube(1).With(specimen.Box(v3{0.5, 0.5, -0.5}, v3{1.5, 1.5, 0.5})), plane(0, 1, 0, 0), 0, 1, 4, []float64{4, 5},
		},
		"embedded shell": {specimen.Cube(2).With(specimen.Cube(1)), plane(0, 1, 0, 0), 0, 2, 20, []float64{36, 36}},
		"between solids": {specimen.Cube(1).With(specimen.Box(v3{3, 0, 0}, v3{4, 1, 1})), plane(1, 0, 0, 2), 0, 1, 0, []float64{1, 8}},
	} {
		t.Run(name, func(t *testing.T) {
			result := mustCut(t, c.solid.Mesh(), c.plane, &slicer.Options{Tier: c.tier})
			wantVolumes(t, result, c.volumes...)
			if result.Tier != c.reports || math.Abs(result.Area-c.area) > 1e-5 {
				t.Errorf("tier %d and area %g, want %d and %g", result.Tier, result.Area, c.reports, c.area)
			}
		})
	}
}

func TestRefusalNamesTheLowestTier(t *testing.T) {
	for _, c := range []struct {
		solid  specimen.Faces
		plane  slicer.Plane
		needed slicer.Tier
	}{
		{specimen.U(), plane(0, 1, 0, 2), slicer.ConcaveMesh},
		{specimen.U(), plane(0, 0, 1, 0.5), slicer.ConcaveSections},
		{safe, plane(0, 0, 1, 0), slicer.Holes},
	} {
		m := c.solid.Mesh()
		for tier := slicer.Convex; tier <= slicer.Holes; tier++ {
			_, err := slicer.Cut(m, c.plane, &slicer.Options{Tier: tier})
			refusal, refused := errors.AsType[*slicer.TierError](err)
			if refused != (tier < c.needed) || refused && refusal.Needed != c.needed {
				t.Errorf("tier %d on a section for tier %d: %v", tier, c.needed, err)
			}
		}
		if section, _ := slicer.Preview(m, c.plane, nil); section.Tier != c.needed {
			t.Errorf("the preview asks for tier %d, want %d", section.Tier, c.needed)
		}
	}
}

func TestFiniteBlade(t *testing.T) {
	stroke := func(m *mesh.Mesh, tier slicer.Tier, eye, from, to v3) slicer.Result {
		p, limits := slicer.Stroke(eye, from, to)
		return mustCut(t, m, p, &slicer.Options{Tier: tier, Limits: limits})
	}
	u, eye := specimen.U().Mesh(), v3{0.5, 2, 30}
	for tier := slicer.Auto; tier <= slicer.Holes; tier++ {
		result := stroke(u, tier, eye, v3{-0.5, 2, 0}, v3{1.5, 2, 0})
		wantVolumes(t, result, 1, 6)
		if total := result.Pieces[0].Mesh.TriangleCount() + result.Pieces[1].Mesh.TriangleCount(); total > 12+30 {
			t.Errorf("%d triangles: the spared arm was split", total)
		}
	}
	if result := stroke(u, 0, eye, v3{-0.5, 2, 0}, v3{0.5, 2, 0}); result.Severed || result.Pieces[0].Mesh != u {
		t.Error("a stroke that ends inside the arm severed it")
	}
	wantVolumes(t, stroke(u, 0, eye, v3{-0.5, 2, 0}, v3{2.5, 2, 0}), 1, 6)
	wantVolumes(t, stroke(u, 0, eye, v3{3.5, 2, 0}, v3{-0.5, 2, 0}), 1, 1, 5)

	ring := specimen.Torus(1, 0.2, 12).Mesh()
	once := stroke(ring, 0, v3{1, 30, 0.01}, v3{0, 0, 0.01}, v3{2, 0, 0.01})
	wantVolumes(t, once, ring.Volume())
	if once.Pieces[0].Side != slicer.Both {
		t.Errorf("the ring's side is %v", once.Pieces[0].Side)
	}
	if twice := stroke(once.Pieces[0].Mesh, 0, v3{-1, 30, 0.3}, v3{0, 0, 0.3}, v3{-2, 0, 0.3}); len(twice.Pieces) != 2 {
		t.Errorf("a ring crossed twice is in %d pieces", len(twice.Pieces))
	}
	// A stroke across one wall of a pipe hasn't crossed its section.
	if stroke(safe.Mesh(), 0, v3{0, 0, 30}, v3{-3, 0, 0}, v3{0, 0, 0}).Severed {
		t.Error("half a stroke severed a hollow box")
	}
}

func TestAttributesAreInterpolatedAndCapsAreFlat(t *testing.T) {
	d := specimen.Cube(1).Data()
	for _, p := range d.Positions {
		d.UVs, d.Colors = append(d.UVs, mgl32.Vec2{p[0], p[1] + p[2]}), append(d.Colors, mgl32.Vec4{(p[0] + 1) / 2, 0, 0, 1})
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	normal := v3{1, 0.3, 0.2}.Normalize()
	for _, piece := range mustCut(t, m, slicer.Plane{Normal: normal, Offset: 0.1}, nil).Pieces {
		got, caps := piece.Mesh.Triangles(), 0
		for corner, i := range got.Indices {
			p := got.Positions[i]
			if !got.Materials[got.FaceMaterials[corner/3]].Interior {
				if got.UVs[i].Sub(mgl32.Vec2{p[0], p[1] + p[2]}).Len() > 1e-5 || math.Abs(float64(got.Colors[i][0]-(p[0]+1)/2)) > 1e-4 {
					t.Errorf("at %v: UV %v, colour %v", p, got.UVs[i], got.Colors[i])
				}
				continue
			}
			caps++
			apex := got.Indices[corner/3*3]
			if stretch := got.UVs[i].Sub(got.UVs[apex]).Len() - p.Sub(got.Positions[apex]).Len(); math.Abs(float64(stretch)) > 1e-5 {
				t.Errorf("the cap's UVs are off scale by %g", stretch)
			}
			if got.Normals[i].Add(normal.Mul(float32(piece.Side))).Len() > 1e-6 {
				t.Errorf("the %v cap's normal is %v", piece.Side, got.Normals[i])
			}
		}
		if caps != 6 {
			t.Errorf("the cap has %d corners, want 6", caps)
		}
	}
}

func TestRepeatedCutsAddNothing(t *testing.T) {
	rest := specimen.Cube(1).Mesh()
	for i := range 200 {
		pieces := mustCut(t, rest, plane(1, 0, 0, float32(i)/101-0.99), nil).Pieces
		rest = pieces[0].Mesh
		if slab := pieces[1].Mesh; slab.TriangleCount() != 12 || len(slab.Materials()) != 2 {
			t.Fatalf("slab %d has %d triangles and %d materials", i, slab.TriangleCount(), len(slab.Materials()))
		}
	}
}

func TestOpenMeshes(t *testing.T) {
	lidless := slices.Delete(specimen.Cube(0.5), 2, 3).Mesh()
	if level := mustCut(t, lidless, plane(0, 1, 0, 0), nil); math.Abs(level.Area-1) > 1e-6 ||
		level.Pieces[0].Mesh.OpenEdges() != 4 || !level.Pieces[1].Mesh.Closed() {
		t.Errorf("a level cut capped %g m²", level.Area)
	}
	if upright := mustCut(t, lidless, plane(1, 0, 0, 0), nil); upright.Area != 0 || upright.Uncapped != 1 || len(upright.Pieces) != 2 {
		t.Errorf("an upright cut gave %+v", upright)
	}
	holed := slices.DeleteFunc(specimen.Blob(1, 0, 20), func(face []v3) bool { return math.Abs(float64(face[0][1])) > 0.97 })
	if result := mustCut(t, holed.Mesh(), plane(1, 0, 0.1, 0), nil); result.Bridged != 2 || math.Abs(result.Area-math.Pi) > 0.1 {
		t.Errorf("a ball with two small holes gave %+v", result)
	}
}

func TestBadArguments(t *testing.T) {
	cube, nan := specimen.Cube(1).Mesh(), float32(math.NaN())
	for _, p := range []slicer.Plane{{}, plane(nan, 1, 0, 0), plane(0, 1, 0, nan)} {
		if _, err := slicer.Cut(cube, p, nil); err == nil {
			t.Errorf("plane %v was accepted", p)
		}
		if _, err := slicer.Cut(cube, plane(0, 1, 0, 0), &slicer.Options{Limits: []slicer.Plane{p}}); err == nil {
			t.Errorf("limit %v was accepted", p)
		}
	}
	if _, err := slicer.Cut(cube, plane(0, 1, 0, 0), &slicer.Options{Tier: 99}); err == nil {
		t.Error("tier 99 was accepted")
	}
	if _, err := slicer.Cut(nil, plane(0, 1, 0, 0), nil); err == nil {
		t.Error("a nil mesh was accepted")
	}
}
