package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Shape is what a body collides with: convex parts, or a [Surface]. It never
// changes, so any goroutine may build one, and bodies and worlds may share it.
type Shape struct {
	geometry *shape.Shape `state:"shared"` // nil in the zero Shape
}

func shapeOf(parts ...shape.Part) *Shape { return &Shape{shape.New(parts)} }

// inner returns nil for a nil or a zero shape.
func (s *Shape) inner() *shape.Shape {
	if s == nil {
		return nil
	}
	return s.geometry
}

// Part places a shape in a [Compound].
type Part struct {
	Shape    *Shape
	Position mgl32.Vec3
	Rotation mgl32.Quat // zero means none
	Traits   *Traits    // nil leaves it those of its body, or any that its shape's own parts have
}

// Traits are what a [Part] has in place of its body's, for contacts, sensors and queries. The fields are as in [BodyDef].
type Traits struct {
	Friction, Restitution float32
	Filter                Filter
}

// inner returns nil for nil.
func (t *Traits) inner() *shape.Traits {
	if t == nil {
		return nil
	}
	return &shape.Traits{Friction: frictionOf(t.Friction), Restitution: float64(t.Restitution), Filter: shape.Filter(t.Filter)}
}

func (t *Traits) check() error {
	if t == nil {
		return nil
	}
	return (&BodyDef{Friction: t.Friction, Restitution: t.Restitution}).check()
}

// Sphere returns a ball around the origin.
func Sphere(radius float32) (*Shape, error) {
	if !(radius >= tuning.MinRadius && radius <= tuning.MaxCoordinate) {
		return nil, fmt.Errorf("physics: a sphere can't have radius %v", radius)
	}
	return shapeOf(shape.Part{Inner: float64(radius), Outer: float64(radius)}), nil
}

// Capsule returns all that is within radius of the segment from -halfLength
// to halfLength along y. With no length it is a [Sphere].
func Capsule(radius, halfLength float32) (*Shape, error) {
	if !(radius >= tuning.MinRadius && halfLength >= 0 && radius+halfLength <= tuning.MaxCoordinate) {
		return nil, fmt.Errorf("physics: a capsule can't have radius %v and half-length %v", radius, halfLength)
	}
	r, h := float64(radius), float64(halfLength)
	return shapeOf(shape.Part{Half: geom.V(0, h, 0), Inner: r, Outer: r + h}), nil
}

// Box returns a box that reaches half from the origin along each axis.
// A flake is thickened to about a millimetre.
func Box(half mgl32.Vec3) (*Shape, error) {
	if !tuning.InRange(half) || min(half[0], half[1], half[2]) <= 0 {
		return nil, fmt.Errorf("physics: a box can't have half-extents %v", half)
	}
	return shapeOf(shape.PartOf(hull.Box(geom.From(half)))), nil
}

// Hull returns the convex hull of the points, or of the 64 that stick out most.
// Flat input is thickened to about a millimetre; points on one line are an error.
func Hull(points []mgl32.Vec3) (*Shape, error) {
	wide := make([]geom.Vec, len(points))
	for i, p := range points {
		if !tuning.InRange(p) {
			return nil, fmt.Errorf("physics: hull point %d is out of range: %v", i, p)
		}
		wide[i] = geom.From(p)
	}
	h := hull.New(wide, hull.MaxPoints)
	if h == nil {
		return nil, errors.New("physics: a hull needs three points that are not on one line")
	}
	return shapeOf(shape.PartOf(h)), nil
}

// Compound joins shapes into one. Where they overlap, the mass counts twice.
func Compound(parts ...Part) (*Shape, error) {
	if len(parts) == 0 {
		return nil, errors.New("physics: a compound needs a part")
	}
	all := make([]shape.Part, 0, len(parts))
	for i, part := range parts {
		if part.Shape.inner() == nil {
			return nil, fmt.Errorf("physics: part %d has no shape", i)
		}
		if part.Shape.geometry.IsSurface() {
			return nil, fmt.Errorf("physics: part %d is a surface, which needs a body of its own", i)
		}
		if err := cmp.Or(State{Position: part.Position, Rotation: part.Rotation}.check(), part.Traits.check()); err != nil {
			return nil, fmt.Errorf("%w in part %d", err, i)
		}
		pose, traits := geom.FromPose(part.Position, part.Rotation), part.Traits.inner()
		for _, c := range part.Shape.geometry.Parts {
			c.Source, c.Traits = int32(i), cmp.Or(traits, c.Traits)
			all = append(all, c.Moved(pose))
		}
	}
	return shapeOf(all...), nil
}

// Surface returns triangles for a [Static] body, such as one chunk of terrain.
// Each three indices name one, counter-clockwise from its front. The slices are not kept.
//
// Bodies and rays meet only the front. A body that is found up to 30 cm behind
// is pushed out. So is one at any depth, if the ground that it lay on is replaced, or if it has
// nothing below it and was either added at rest or covered by the surface. An edge
// that no two triangles share by index counts as flat, so that bodies slide
// from one surface to the next without catching. Triangles with no area are left out.
func Surface(positions []mgl32.Vec3, indices []uint32) (*Shape, error) {
	if len(indices)%3 != 0 {
		return nil, fmt.Errorf("physics: a surface needs three indices a triangle, not %d in all", len(indices))
	}
	for i, p := range positions {
		if !tuning.InRange(p) {
			return nil, fmt.Errorf("physics: surface position %d is out of range: %v", i, p)
		}
	}
	for i, index := range indices {
		if uint64(index) >= uint64(len(positions)) {
			return nil, fmt.Errorf("physics: surface index %d is %d, with only %d positions", i, index, len(positions))
		}
	}
	geometry := shape.NewSurface(positions, indices)
	if geometry == nil {
		return nil, errors.New("physics: a surface needs a triangle with some area")
	}
	return &Shape{geometry}, nil
}

// Hulls returns the triangles of each convex part, for drawing or export.
// A sphere or a capsule is given as a polyhedron, and a surface as it is. The caller owns the result.
func (s *Shape) Hulls() []mesh.Data {
	if s.inner() == nil {
		return nil
	}
	if s.geometry.IsSurface() {
		return []mesh.Data{s.geometry.Parts[0].Surface.Data()}
	}
	all := make([]mesh.Data, len(s.geometry.Parts))
	for i, h := range s.geometry.Hulls() {
		data := &all[i]
		for _, p := range h.Points {
			data.Positions = append(data.Positions, p.Vec3())
		}
		h.Fan(func(a, b, c uint8) { data.Indices = append(data.Indices, uint32(a), uint32(b), uint32(c)) })
	}
	return all
}
