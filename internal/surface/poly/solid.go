// Package poly stores polygon meshes so that a cut costs what it crosses.
//
// A [Solid] is a list of small immutable patches. A cut unpacks the patches
// that the plane meets into a flat [Soup], works there, and packs the result
// into new patches. The pieces share all other patches with their parent.
package poly

import (
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Point is a stored position or normal.
type Point struct{ X, Y, Z float32 }

// Round stores a vector.
func Round(v geom.Vec) Point { return Point{float32(v.X), float32(v.Y), float32(v.Z)} }

// Vec widens p.
func (p Point) Vec() geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)} }

// Corner joins a position to a look. Topology follows positions alone, so a UV seam is no hole.
type Corner struct{ Point, Vertex int32 }

// Face is a convex polygon in a patch. Its corners start where the last face's end.
type Face struct {
	End      int32
	Material uint16
}

// Seam names a patch's point that other patches may have too.
type Seam struct{ Point, ID int32 }

// Patch is a connected run of faces. It keeps what is measured of it, so it must not change once it is in use.
type Patch struct {
	Box      geom.Box
	Points   []Point
	Skin     []Influence // per point, or nil
	Seams    []Seam
	Vertices []Vertex
	Extras   []float32 // per vertex, in the solid's [Layout]
	Corners  []Corner
	Faces    []Face

	slab *slab `state:"scratch"` // nil if it shares no memory

	// Goroutines that race to fill these in store equal values.
	fluxes    atomic.Pointer[flux]          `state:"scratch"`
	surfaces  atomic.Pointer[surface]       `state:"scratch"`
	triangles atomic.Pointer[Triangulation] `state:"scratch"`
}

// Ring returns the corners of a face.
func (p *Patch) Ring(face int) []Corner {
	start := int32(0)
	if face > 0 {
		start = p.Faces[face-1].End
	}
	return p.Corners[start:p.Faces[face].End]
}

func (p *Patch) triangleCount() int { return len(p.Corners) - 2*len(p.Faces) }

// Traits are what the pieces of a solid inherit from it.
type Traits struct {
	Mapped  bool // the outer faces have UVs
	Colored bool // the vertices have colours
	Open    bool // the surface may have open edges
	Mended  bool // it has been through mending, which need not be tried again
	Joints  int  // every joint of the skin is below this; zero if there is no skin
	Layout  Layout
	Clean   *atomic.Bool `state:"scratch"` // set once the mesh that this was cut from is known to be a clean solid; may be nil
}

// Solid is an immutable polygon mesh.
type Solid struct {
	Traits
	Patches   []*Patch `state:"required"`
	Box       geom.Box
	SeamCount int  // every seam ID is below this
	Connected bool // known to be one shell
	Whole     bool // no cut made it

	// Parted is the same faces, if mending turned some only because separate parts share an edge. It has those as drawn.
	Parted *Solid
}

// Counts returns the number of faces, and of triangles once they are fanned.
func (s *Solid) Counts() (faces, triangles int) {
	for _, p := range s.Patches {
		faces += len(p.Faces)
		triangles += p.triangleCount()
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
		b := &p.Box
		if b.Min.X < low.X || b.Min.Y < low.Y || b.Min.Z < low.Z || b.Max.X > high.X || b.Max.Y > high.Y || b.Max.Z > high.Z {
			low, high = low.Min(b.Min), high.Max(b.Max)
		}
	}
	return geom.Box{Min: low, Max: high}
}
