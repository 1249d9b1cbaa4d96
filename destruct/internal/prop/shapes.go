package prop

import (
	"maps"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Fit returns the collider for a whole prop's mesh. Scenery that stays put has its very triangles.
func (t *Traits) Fit(m *mesh.Mesh) (*physics.Shape, error) {
	if t.collidesExactly() {
		return exactShape(m)
	}
	return physics.Decompose(m, t.hullsFor(float32(poly.SolidOf(m).Box.Size().Largest()), WholeDetail))
}

func (t *Traits) collidesExactly() bool { return t.Scenery && !t.Platform }

// Shapes remembers the collider of each mesh, without keeping the mesh alive. It is not safe for concurrent use.
type Shapes struct {
	known   map[shapeKey]*physics.Shape
	sweepAt int // the size at which to drop the meshes that have gone
}

type shapeKey struct {
	mesh     weak.Pointer[mesh.Mesh]
	exact    bool
	maxHulls int
}

// Fit is [Traits.Fit], once for each mesh.
func (s *Shapes) Fit(t *Traits, m *mesh.Mesh) (*physics.Shape, error) {
	key := shapeKey{weak.Make(m), t.collidesExactly(), t.MaxHulls}
	if shape := s.known[key]; shape != nil {
		return shape, nil
	}
	shape, err := t.Fit(m)
	if err != nil {
		return nil, err
	}
	if s.known == nil {
		s.known = map[shapeKey]*physics.Shape{}
	}
	if len(s.known) >= s.sweepAt {
		maps.DeleteFunc(s.known, func(key shapeKey, _ *physics.Shape) bool { return key.mesh.Value() == nil })
		s.sweepAt = 2*len(s.known) + 1
	}
	s.known[key] = shape
	return shape, nil
}

// exactShape returns a collider that has a mesh's very triangles.
func exactShape(m *mesh.Mesh) (*physics.Shape, error) {
	const mostHullPoints = 64
	// Vertices are joined by position, since the physics finds the surface's corners by shared indices.
	var points []mgl32.Vec3
	var indices []uint32
	known := map[mgl32.Vec3]uint32{}
	poly.Fan(poly.SolidOf(m).Patches, func(t geom.Triangle) {
		for _, corner := range [3]mgl32.Vec3{t.A.Vec3(), t.B.Vec3(), t.C.Vec3()} {
			index, seen := known[corner]
			if !seen {
				index = uint32(len(points))
				known[corner] = index
				points = append(points, corner)
			}
			indices = append(indices, index)
		}
	})
	// A hull is quicker than triangles, and has an inside to push things out of.
	if len(points) <= mostHullPoints && m.Closed() && isConvex(poly.SolidOf(m), points) {
		return physics.Hull(points)
	}
	return physics.Surface(points, indices)
}

func isConvex(solid *poly.Solid, points []mgl32.Vec3) bool {
	convex, tolerance := true, 4*poly.Tolerance(solid.Box)
	poly.Fan(solid.Patches, func(t geom.Triangle) {
		face := geom.PlaneThrough(t.A, t.AreaVector().Unit())
		convex = convex && !slices.ContainsFunc(points, func(p mgl32.Vec3) bool { return face.Distance(geom.From(p)) > tolerance })
	})
	return convex
}
