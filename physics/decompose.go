package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Decompose returns at most maxHulls hulls that follow a mesh, which may be concave, hollow, open or
// flat. Zero means 16. Holes and hollows stay open, while shallow relief and slits are covered over,
// so a nearly convex mesh gets one hull. Asking for three or fewer is much quicker, and suits shards.
func Decompose(m *mesh.Mesh, maxHulls int) (*Shape, error) {
	if maxHulls < 0 {
		return nil, fmt.Errorf("physics: can't decompose into %d hulls", maxHulls)
	}
	solid, err := checkedSolid(m)
	if err != nil {
		return nil, err
	}
	return shapeOfHulls(hull.Decompose(solid, cmp.Or(maxHulls, tuning.DefaultHulls))), nil
}

// Fit returns a shape for a piece of the mesh that s follows, by trimming s's hulls, in a small part of
// the time that [Decompose] takes. The planes are those that cut the piece out, if any are known: each
// is a normal n and an offset, with the piece where n·x ≤ offset. A piece may reach past one, as it does
// where a short blade spared it, and may be one of several on that side.
//
// The shape has at most maxHulls hulls; zero or less means 16. A piece that s's hulls don't suit gets a few of its own.
// Good reports whether they follow it closely; if not, they still serve until Decompose has run.
// The shape is nil only if Decompose would fail.
func (s *Shape) Fit(piece *mesh.Mesh, maxHulls int, planes ...mgl32.Vec4) (shape *Shape, good bool) {
	solid, err := checkedSolid(piece)
	if err != nil {
		return nil, false
	}
	cuts := make([]geom.Plane, 0, 4)
	for _, p := range planes {
		if geom.Finite(p[:]...) && p.Vec3() != (mgl32.Vec3{}) {
			cuts = append(cuts, geom.Plane{Normal: geom.From(p.Vec3()), Offset: float64(p[3])}.Unit())
		}
	}
	hulls, good := hull.Fit(s.inheritable(), solid, cmp.Or(max(maxHulls, 0), tuning.DefaultHulls), cuts)
	return shapeOfHulls(hulls), good
}

// inheritable returns the hulls that a piece can take over. A lone ball has none: wrapping the piece is quicker than faceting it.
func (s *Shape) inheritable() []*hull.Hull {
	if s.inner() == nil || len(s.geometry.Parts) == 1 && s.geometry.Parts[0].Hull == nil {
		return nil
	}
	return s.geometry.Hulls()
}

func checkedSolid(m *mesh.Mesh) (*poly.Solid, error) {
	if m == nil || len(poly.SolidOf(m).Patches) == 0 {
		return nil, errors.New("physics: can't decompose a mesh with no faces")
	}
	if low, high := m.Bounds(); !tuning.InRange(low) || !tuning.InRange(high) {
		return nil, fmt.Errorf("physics: the mesh is out of range: %v to %v", low, high)
	}
	return poly.SolidOf(m), nil
}

func shapeOfHulls(hulls []*hull.Hull) *Shape {
	parts := make([]shape.Part, len(hulls))
	for i, h := range hulls {
		parts[i] = shape.PartOf(h)
	}
	return shapeOf(parts...)
}
