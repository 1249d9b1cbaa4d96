package assets

import (
	"bytes"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

type expectation struct {
	make   func() Prop
	height float64
	euler  int // vertices − edges + faces: 2 for each shell, less 2 for each handle
}

var props = map[string]expectation{
	"melon": {Melon, 0.62, 2}, "crate": {Crate, 0.8, 2}, "log": {Log, 1.3, 2}, "bamboo": {Bamboo, 2.2, 12},
	"vase": {Vase, 0.9, 2}, "pipe": {Pipe, 1.2, 0}, "ring": {Ring, 0.8, 0}, "statue": {Statue, 1.7, 0},
	"gem": {Gem, 0.62, 2}, "arch": {Arch, 0.9, 2}, "star": {Star, 1, 2},
	"gallows": {Gallows, 2.6, 2}, "sign": {Sign, 0.44, 2}, "rope": {Rope, 0.16, 2}, "link": {Link, 0.15, 0}, "lantern": {Lantern, 0.4, 2},
	"ball":  {func() Prop { return Ball("ball", 0.2, mesh.DefaultMaterial()) }, 0.4, 2},
	"plank": {func() Prop { return Block("plank", mgl32.Vec3{2, 0.04, 0.3}, mesh.DefaultMaterial(), Rings) }, 0.04, 2},
}

func forEachProp(t *testing.T, test func(t *testing.T, p Prop, want expectation)) {
	for name, want := range props {
		t.Run(name, func(t *testing.T) {
			p := want.make()
			if p.Name != name {
				t.Errorf("it is named %q", p.Name)
			}
			test(t, p, want)
		})
	}
}

func triangles(m *mesh.Mesh) []geom.Triangle {
	var all []geom.Triangle
	d := m.Triangles()
	for c := range slices.Chunk(d.Indices, 3) {
		all = append(all, geom.Triangle{A: geom.From(d.Positions[c[0]]), B: geom.From(d.Positions[c[1]]), C: geom.From(d.Positions[c[2]])})
	}
	return all
}

func edges(t geom.Triangle) [3][2]geom.Vec { return [3][2]geom.Vec{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}} }

func TestPropsAreCentredSolidsOfTheStatedSize(t *testing.T) {
	forEachProp(t, func(t *testing.T, p Prop, want expectation) {
		if !p.Mesh.Closed() || p.Mesh.Volume() <= 0 {
			t.Errorf("%d open edges, volume %g", p.Mesh.OpenEdges(), p.Mesh.Volume())
		}
		low, high := p.Mesh.Bounds()
		if low.Add(high).Len() > 1e-6 || math.Abs(float64(high[1]-low[1])/want.height-1) > 0.02 {
			t.Errorf("bounds are %v to %v, want a height of %g about the origin", low, high, want.height)
		}
		if count := p.Mesh.TriangleCount(); count > 7000 {
			t.Errorf("%d triangles", count)
		}
	})
}

func TestPropsAreManifold(t *testing.T) {
	forEachProp(t, func(t *testing.T, p Prop, want expectation) {
		all, seen, points := triangles(p.Mesh), map[[2]geom.Vec]bool{}, map[geom.Vec]bool{}
		for _, triangle := range all {
			for _, edge := range edges(triangle) {
				if seen[edge] {
					t.Fatalf("more than two faces meet at %v", edge)
				}
				seen[edge], points[edge[0]] = true, true
			}
		}
		if euler := len(points) - len(seen)/2 + len(all); euler != want.euler {
			t.Errorf("the Euler characteristic is %d, want %d", euler, want.euler)
		}
	})
}

func TestPropsDoNotCrossThemselves(t *testing.T) {
	forEachProp(t, func(t *testing.T, p Prop, _ expectation) {
		all := triangles(p.Mesh)
		var boxes []geom.Box
		for _, triangle := range all {
			boxes = append(boxes, triangle.Box())
		}
		for i, a := range all {
			for j, b := range all {
				if boxes[i].Overlaps(boxes[j]) && pierces(a, b) {
					t.Fatalf("%v passes through %v", a, b)
				}
			}
		}
	})
}

func pierces(a, b geom.Triangle) bool {
	const slack = 1e-6
	plane := geom.PlaneThrough(b.A, b.AreaVector().Unit())
	for _, edge := range edges(a) {
		from, to := plane.Distance(edge[0]), plane.Distance(edge[1])
		if min(from, to) < -slack && max(from, to) > slack {
			if _, hit := b.Hit(edge[0], edge[1].Sub(edge[0])); hit {
				return true
			}
		}
	}
	return false
}

func TestNormalsFollowTheFaces(t *testing.T) {
	forEachProp(t, func(t *testing.T, p Prop, _ expectation) {
		d := p.Mesh.Triangles()
		for i, triangle := range triangles(p.Mesh) {
			for _, corner := range d.Indices[3*i:][:3] {
				if normal := geom.From(d.Normals[corner]); normal.Dot(triangle.AreaVector()) <= 0 {
					t.Fatalf("%v has the normal %v", triangle, normal)
				}
			}
		}
	})
}

func TestPropsHaveAnInteriorAndReadableTextures(t *testing.T) {
	forEachProp(t, func(t *testing.T, p Prop, _ expectation) {
		if !slices.ContainsFunc(p.Mesh.Materials(), func(m mesh.Material) bool { return m.Interior }) {
			t.Error("there is no interior material")
		}
		for _, m := range p.Mesh.Materials() {
			if m.Texture == nil {
				continue
			}
			if _, err := png.Decode(bytes.NewReader(m.Texture.Data)); err != nil {
				t.Errorf("%s: %v", m.Texture.Name, err)
			}
		}
	})
}

func TestGemIsConvex(t *testing.T) {
	all := triangles(Gem().Mesh)
	for _, face := range all {
		plane := geom.PlaneThrough(face.A, face.AreaVector().Unit())
		for _, other := range all {
			if plane.Distance(other.A) > 1e-6 {
				t.Fatalf("%v lies outside %v", other.A, face)
			}
		}
	}
}

func TestSizesMustBePositive(t *testing.T) {
	for name, build := range map[string]func(){
		"block": func() { Block("flat", mgl32.Vec3{1, 0, 1}, mesh.DefaultMaterial(), Plain) },
		"ball":  func() { Ball("point", -1, mesh.DefaultMaterial()) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			build()
		})
	}
}
