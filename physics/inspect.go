package physics

// These ask about a shape that is in no world.

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// IsSurface reports whether the shape is a [Surface].
func (s *Shape) IsSurface() bool { return s.inner() != nil && s.geometry.IsSurface() }

// PartCount returns how many convex parts the shape has. A [Surface] is one.
func (s *Shape) PartCount() int {
	if s.inner() == nil {
		return 0
	}
	return len(s.geometry.Parts)
}

// Raycast is [World.Raycast] for one shape, in its own coordinates. The hit has no Body.
func (s *Shape) Raycast(origin, direction mgl32.Vec3, reach float32) (hit Hit, ok bool) {
	from, along, nearest := geom.From(origin), geom.From(direction).Unit(), float64(reach)
	if s.inner() == nil || !from.Finite() || !along.Finite() || along == (geom.Vec{}) {
		return Hit{}, false
	}
	for i := range s.geometry.Parts {
		part := &s.geometry.Parts[i]
		if at, normal, found := part.Hit(from, along, nearest); found && at <= nearest {
			hit = Hit{Point: from.AddScaled(along, at).Vec3(), Normal: normal.Vec3(), Distance: float32(at), Part: int(part.Source)}
			nearest, ok = at, true
		}
	}
	return hit, ok
}
