// Package poly stores polygon meshes so that a cut costs what it crosses.
//
// A [Solid] is a list of small immutable patches. A cut unpacks the patches
// that the plane meets into a flat [Soup], works there, and packs the result
// into new patches. The pieces share all other patches with their parent.
package poly

import (
	"errors"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/geom"
)

// Point is a stored position or normal.
type Point struct{ X, Y, Z float32 }

// Round stores a vector.
func Round(v geom.Vec) Point { return Point{float32(v.X), float32(v.Y), float32(v.Z)} }

// Vec widens p.
func (p Point) Vec() geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)} }

// Vertex is what a surface looks like at a corner.
type Vertex struct {
	Normal Point
	U, V   float32
	Color  [4]uint16
}

// Full is a colour channel at its brightest.
const Full = 0xffff

// White returns the colour of a vertex that was given none.
func White() [4]uint16 { return [4]uint16{Full, Full, Full, Full} }

// Lerp returns the look a share t of the way from a to b.
func (a *Vertex) Lerp(b *Vertex, t float64) Vertex {
	s := float32(t)
	v := Vertex{Normal: a.Normal, U: a.U + (b.U-a.U)*s, V: a.V + (b.V-a.V)*s, Color: a.Color}
	if a.Normal != b.Normal {
		if normal := a.Normal.Vec().Lerp(b.Normal.Vec(), t); normal.Len2() > 1e-12 {
			v.Normal = Round(normal.Unit())
		}
	}
	if a.Color != b.Color {
		for i, from := range a.Color {
			v.Color[i] = uint16(float32(from) + (float32(b.Color[i])-float32(from))*s + 0.5)
		}
	}
	return v
}

// Corner joins a position to a look. Topology follows positions alone, so a UV seam is no hole.
type Corner struct{ Point, Vertex int32 }

// Face is a convex polygon in a patch. Its corners start where the last face's end.
type Face struct {
	End      int32
	Material uint16
}

// Seam names a patch's point that other patches may have too.
type Seam struct{ Point, ID int32 }

// Patch is a connected run of faces.
type Patch struct {
	Box      geom.Box
	Points   []Point
	Skin     []Influence // per point, or nil
	Seams    []Seam
	Vertices []Vertex
	Corners  []Corner
	Faces    []Face
}

// Traits are what the pieces of a solid inherit from it.
type Traits struct {
	Mapped  bool // the outer faces have UVs
	Colored bool // the vertices have colours
	Open    bool // the surface may have open edges
	Joints  int  // every joint of the skin is below this; zero if there is no skin
}

// Solid is an immutable polygon mesh.
type Solid struct {
	Traits
	Patches   []*Patch
	Box       geom.Box
	SeamCount int  // every seam ID is below this
	Connected bool // known to be one shell
}

// Counts returns the number of faces, and of triangles once they are fanned.
func (s *Solid) Counts() (faces, triangles int) {
	for _, p := range s.Patches {
		faces += len(p.Faces)
		triangles += len(p.Corners) - 2*len(p.Faces)
	}
	return faces, triangles
}

// Tolerance returns the distance below which two things in this box count as
// touching: well above float32 rounding, wherever the box is, and far below any feature.
func Tolerance(box geom.Box) float64 {
	return max(0x1p-20*box.Size().Largest(), 0x1p-22*box.Min.Abs().Max(box.Max.Abs()).Largest())
}

// Fan visits the triangles that fan out from each face's first corner.
func Fan(patches []*Patch, visit func(geom.Triangle)) {
	for _, p := range patches {
		start := int32(0)
		for _, face := range p.Faces {
			apex, last := p.Points[p.Corners[start].Point].Vec(), p.Points[p.Corners[start+1].Point].Vec()
			for _, corner := range p.Corners[start+2 : face.End] {
				next := p.Points[corner.Point].Vec()
				visit(geom.Triangle{A: apex, B: last, C: next})
				last = next
			}
			start = face.End
		}
	}
}

// Bounds returns the box around the patches.
func Bounds(patches []*Patch) geom.Box {
	box := geom.EmptyBox()
	low, high := box.Min, box.Max
	for _, p := range patches {
		// Few patches widen the box, so testing first is quicker than min and max.
		if b := &p.Box; b.Min.X < low.X || b.Min.Y < low.Y || b.Min.Z < low.Z || b.Max.X > high.X || b.Max.Y > high.Y || b.Max.Z > high.Z {
			low, high = low.Min(b.Min), high.Max(b.Max)
		}
	}
	return geom.Box{Min: low, Max: high}
}

// Mesh pairs a solid with its materials. Package mesh defines its Mesh as this
// type, which hides the fields from users, while the packages above convert back.
type Mesh[M any] struct {
	solid     Solid
	materials []M
}

// NewMesh takes ownership of the materials.
func NewMesh[M any](solid Solid, materials []M) *Mesh[M] { return &Mesh[M]{solid, materials} }

// Solid returns the geometry, which must not be changed.
func (m *Mesh[M]) Solid() *Solid { return &m.solid }

// Materials returns the materials, which must not be changed.
func (m *Mesh[M]) Materials() []M { return m.materials }

// Including returns the materials and the index of the first that serves. It
// adds the wanted one only if none does, so that repeated cuts share it.
func (m *Mesh[M]) Including(wanted M, serves func(M) bool) ([]M, uint16, error) {
	if at := slices.IndexFunc(m.materials, serves); at >= 0 {
		return m.materials, uint16(at), nil
	}
	if len(m.materials) >= math.MaxUint16 {
		return nil, 0, errors.New("the mesh has no room for another material")
	}
	return append(slices.Clip(m.materials), wanted), uint16(len(m.materials)), nil
}
