package flat

import (
	"cmp"
	"errors"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// Plane is the points whose dot product with the normal is the offset. The normal points to its front.
type Plane struct {
	Normal Vec3 `wire:"required"`
	Offset float32
}

// Blade is a plane to cut along.
type Blade struct {
	Plane
	Limits []Plane // it severs only the regions of a section that lie wholly in front of them all
}

func (b Blade) limits() []slicer.Plane {
	return each(b.Limits, func(p Plane) slicer.Plane { return slicer.Plane(p) })
}

// Stroke returns the blade that is held at an eye, and sweeps from pointing at one point to pointing at another, as a drag of the pointer does.
func (*Sunder) Stroke(eye, from, to Vec3) Blade {
	plane, limits := slicer.Stroke(eye, from, to)
	return Blade{Plane(plane), each(limits, func(p slicer.Plane) Plane { return Plane(p) })}
}

// CutOptions adjust a cut.
type CutOptions struct {
	AsDrawn   bool   // take the mesh as it is; otherwise its holes are filled and its overlapping shells merged
	MaxPieces uint32 // past it, small pieces stay together; zero means no limit
}

func (o CutOptions) native() *slicer.Options { return &slicer.Options{MaxPieces: int(o.MaxPieces)} }

func (m *Mesh) solid(asDrawn bool) (*mesh.Mesh, error) {
	if asDrawn {
		return m.native, nil
	}
	solid, _, err := m.native.Solidify(nil)
	return solid, err
}

func (m *Mesh) piecesOf(result slicer.Result, err error) ([]*Mesh, error) {
	if !result.Severed {
		return []*Mesh{m.derive(m.native)}, err
	}
	return each(result.Pieces, func(p slicer.Piece) *Mesh { return m.derive(p.Mesh) }), err
}

// Slice cuts a mesh, and returns each connected piece, capped and in the same coordinates. Those in front come first. A blade that misses gives the same mesh, under a new handle.
func (*Sunder) Slice(mesh *Mesh, blade Blade, options CutOptions) ([]*Mesh, error) {
	solid, err := mesh.solid(options.AsDrawn)
	if err != nil {
		return nil, err
	}
	o := options.native()
	o.Limits = blade.limits()
	return mesh.piecesOf(slicer.Cut(solid, slicer.Plane(blade.Plane), o))
}

// Subtract takes a tool's volume out of a mesh, and returns each connected piece that is left. The tool is in the mesh's coordinates.
func (*Sunder) Subtract(mesh, tool *Mesh, options CutOptions) ([]*Mesh, error) {
	solid, err := mesh.solid(options.AsDrawn)
	closed, toolErr := tool.solid(false)
	if err := cmp.Or(err, toolErr); err != nil {
		return nil, err
	}
	return mesh.piecesOf(slicer.Subtract(solid, closed, options.native()))
}

// ShatterOptions say what a break makes. Give one of [Pieces], [Sites] and [Energy]; with none, it makes about twenty pieces.
type ShatterOptions struct {
	Pieces    uint32  // about how many to make
	Sites     []Vec3  // the centres of Voronoi cells
	Energy    float64 // J of a blow at the point, which cracks as much as it pays for
	Point     *Vec3   // where the pieces are smallest
	Exact     bool    // make just as many as [Pieces] says
	Material  string
	Pattern   Pattern // in place of the material's
	Roughness float64 // m that a crack strays from its plane, in place of the material's
	Seed      uint32
	AsDrawn   bool // as in [CutOptions]
}

// Shatter breaks a mesh, and returns the pieces, closed and in the same coordinates.
func (s *Sunder) Shatter(mesh *Mesh, options ShatterOptions) ([]*Mesh, error) {
	material, err := s.material(options.Material)
	if err != nil {
		return nil, err
	}
	material.Pattern = options.Pattern.or(material.Pattern)
	material.Roughness = cmp.Or(options.Roughness, material.Roughness)
	solid, err := mesh.solid(options.AsDrawn)
	if err != nil {
		return nil, err
	}
	pieces, err := options.apply(solid, material)
	return each(pieces, mesh.derive), err
}

func (o ShatterOptions) apply(solid *mesh.Mesh, material fracture.Material) ([]*mesh.Mesh, error) {
	seeded := &fracture.Options{Seed: uint64(o.Seed)}
	if o.Energy != 0 {
		if o.Point == nil || o.Pieces != 0 || o.Sites != nil {
			return nil, errors.New("a blow of some energy needs a point, and no count of pieces or sites")
		}
		result, err := fracture.Shatter(solid, fracture.Impact{Point: *o.Point, Energy: o.Energy}, material, seeded)
		return result.Pieces, err
	}
	plan := fracture.Plan{Pieces: int(o.Pieces), Sites: o.Sites, Exact: o.Exact, Focus: o.Point}
	if plan.Sites == nil {
		plan.Pieces = cmp.Or(plan.Pieces, 20)
	}
	chunks, err := fracture.Divide(solid, plan, material, seeded)
	return each(chunks, func(c fracture.Chunk) *mesh.Mesh { return c.Mesh }), err
}
