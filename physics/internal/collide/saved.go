package collide

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Restore completes the cache of two parts that has been read from a save, and reports whether it suits them.
func (c *Cache) Restore(a, b *shape.Part) bool {
	c.OnSurface = a.Surface != nil
	for i := range c.Manifolds {
		if m := &c.Manifolds[i]; !m.valid() || !m.Sources.valid(a.Surface) {
			return false
		}
	}
	exits := c.Exit.Normal != geom.Vec{}
	return !Leads(b, a) && len(c.Manifolds) <= tuning.MaxManifolds && c.feature.valid(a.Hull, b.Hull) &&
		tuning.Within(2, c.Axis, c.rotation.V) && tuning.Within(tuning.Farthest, c.centre, geom.V(c.rotation.W, c.Slack, c.Exit.Offset)) &&
		(!exits || tuning.IsUnit(c.Exit.Normal.Len2()))
}

func (f feature) valid(a, b *hull.Hull) bool {
	onA, onB := int(f.onA), int(f.onB)
	switch {
	case f.kind == noFeature || a == nil || b == nil:
		return f == feature{}
	case f.kind == faceOfA:
		return onA < len(a.Planes) && onB < len(b.Points)
	case f.kind == faceOfB:
		return onA < len(a.Points) && onB < len(b.Planes)
	}
	return f.kind == edgeCross && onA < len(a.Edges) && onB < len(b.Edges)
}

func (m *Manifold) valid() bool {
	for i := range m.Points {
		if p := &m.Points[i]; !tuning.Within(tuning.Farthest, p.OnA, p.onB) || !geom.Finite(p.Force, p.MeanForce) {
			return false
		}
	}
	return m.Count >= 1 && m.Count <= MaxPoints && tuning.Within(tuning.Strongest, m.Friction, m.Torque) &&
		tuning.Within(2, m.localNormal, m.Normal, geom.V(m.Margin, m.Arrival, float64(m.SmallAngle)))
}

func (s *sources) valid(of *shape.Surface) bool {
	if of == nil {
		return *s == sources{}
	}
	stray := func(triangle int32) bool { return triangle < 0 || int(triangle) >= len(of.Triangles) }
	return s.count >= 0 && !slices.ContainsFunc(s.triangles[:], stray) && tuning.Within(tuning.MaxCoordinate, s.rest[0].Wide(), s.rest[1].Wide())
}
