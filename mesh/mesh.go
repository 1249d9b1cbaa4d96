// Package mesh holds immutable polygon meshes and measures them.
//
// Lengths are metres, y is up, and front faces run counter-clockwise.
package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Mesh is a surface of convex polygons with normals, tangents, UVs, colours and
// materials. It never changes, so any number of goroutines may share it.
// Make one with [New].
type Mesh poly.Mesh[Material]

func wrap(solid poly.Solid, materials []Material) *Mesh {
	return (*Mesh)(poly.NewMesh(solid, materials))
}

func (m *Mesh) solid() *poly.Solid { return (*poly.Mesh[Material])(m).Solid() }

// Materials returns a copy of the mesh's materials. There is at least one.
func (m *Mesh) Materials() []Material { return slices.Clone((*poly.Mesh[Material])(m).Materials()) }

// Bounds returns the lowest and highest corner of the box around the mesh.
func (m *Mesh) Bounds() (low, high mgl32.Vec3) {
	box := m.solid().Box
	return box.Min.Vec3(), box.Max.Vec3()
}

// TriangleCount returns how many triangles [Mesh.Triangles] gives.
func (m *Mesh) TriangleCount() int {
	_, triangles := m.solid().Counts()
	return triangles
}

// OpenEdges counts the edges that faces don't run along equally often in both
// directions. It inspects the whole mesh.
func (m *Mesh) OpenEdges() int { return poly.Unpack(m.solid()).OpenEdges() }

// Closed reports whether the mesh has no open edges, and so bounds a solid.
func (m *Mesh) Closed() bool {
	return !m.solid().Open || poly.Watertight(m.solid().Patches) && m.OpenEdges() == 0
}

// Area returns the surface area.
func (m *Mesh) Area() float64 { return poly.Area(m.solid().Patches) }

// Volume returns the volume that a closed mesh bounds; it is negative if the
// mesh is inside out. For an open mesh use [Mesh.Mass].
func (m *Mesh) Volume() float64 { return poly.Volume(m.solid().Patches, m.solid().Box.Centre()) }

// Transformed returns the mesh moved by an affine matrix. Faces stay outward under a mirroring one.
func (m *Mesh) Transformed(matrix mgl32.Mat4) *Mesh {
	return wrap(transformed(m.solid(), matrix), m.Materials())
}

func transformed(solid *poly.Solid, matrix mgl32.Mat4) poly.Solid {
	linear, shift := geom.FromMat(matrix.Mat3()), geom.From(matrix.Col(3).Vec3())
	soup, normals := poly.Unpack(solid), linear.Cofactors()
	if linear.Det() < 0 {
		normals = normals.Scale(-1)
		for _, face := range soup.Faces {
			slices.Reverse(soup.Ring(face))
		}
	}
	for i, p := range soup.Points {
		soup.Points[i] = poly.Round(linear.Apply(p.Vec()).Add(shift))
	}
	for i := range soup.Vertices {
		v := &soup.Vertices[i]
		v.Normal = poly.Round(normals.Apply(v.Normal.Vec()).Unit())
		if soup.Layout.Tangents {
			poly.TurnTangent(soup.Layout.Of(soup.Extras, int32(i)), linear, v.Normal)
		}
	}
	made := soup.Solid(solid.Traits)
	if solid.Parted != nil {
		made.Parted = new(transformed(solid.Parted, matrix))
	}
	return made
}
