// Package blade is the geometry of a stroke: what it can reach, and which way it pushes.
package blade

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/slicer"
)

// Stroke is a cut, with planes of unit normal. It never changes.
type Stroke struct {
	Plane geom.Plane
	// Limits make it finite. The first two are its start and its end.
	Limits  []geom.Plane
	Tier    slicer.Tier
	Ignores uint32 // collision layers

	PartingSpeed, DragSpeed float32
}

// Equal reports whether two strokes sever the same things.
func (s *Stroke) Equal(other *Stroke) bool {
	return s.Plane == other.Plane && slices.Equal(s.Limits, other.Limits)
}

func localPlane(frame geom.Pose, p geom.Plane) geom.Plane {
	return geom.Plane{Normal: frame.Rotation.Inverse().Rotate(p.Normal), Offset: -p.Distance(frame.Position)}
}

// WorldPlane takes a plane out of a frame's coordinates.
func WorldPlane(frame geom.Pose, p slicer.Plane) geom.Plane {
	return geom.PlaneThrough(frame.Apply(geom.From(fmath.Scale(p.Normal, p.Offset))), frame.Rotation.Rotate(geom.From(p.Normal)))
}

// Within returns the stroke in a frame's coordinates.
func (s *Stroke) Within(frame geom.Pose) *Stroke {
	local := *s
	local.Plane, local.Limits = localPlane(frame, s.Plane), nil
	for _, limit := range s.Limits {
		local.Limits = append(local.Limits, localPlane(frame, limit))
	}
	return &local
}

// Reaches reports whether the stroke could sever anything in a box that lies in a frame.
func (s *Stroke) Reaches(frame geom.Pose, bounds geom.Box) bool {
	if low, high := localPlane(frame, s.Plane).Span(bounds); low >= 0 || high <= 0 {
		return false
	}
	return !slices.ContainsFunc(s.Limits, func(limit geom.Plane) bool {
		_, high := localPlane(frame, limit).Span(bounds)
		return high <= 0
	})
}

// PassesThrough reports whether the stroke spares what is in some layers.
func (s *Stroke) PassesThrough(layers uint32) bool { return s.Ignores&max(layers, 1) != 0 }

// ForSlicer returns the stroke as the slicer takes it.
func (s *Stroke) ForSlicer() (slicer.Plane, slicer.Options) {
	narrowed := func(p geom.Plane) slicer.Plane {
		return slicer.Plane{Normal: p.Normal.Vec3(), Offset: float32(p.Offset)}
	}
	options := slicer.Options{Tier: s.Tier}
	for _, limit := range s.Limits {
		options.Limits = append(options.Limits, narrowed(limit))
	}
	return narrowed(s.Plane), options
}

// ForTerrain returns the stroke as the terrain takes it.
func (s *Stroke) ForTerrain() (plane mgl32.Vec4, limits []mgl32.Vec4) {
	packed := func(p geom.Plane) mgl32.Vec4 { return p.Normal.Vec3().Vec4(float32(p.Offset)) }
	for _, limit := range s.Limits {
		limits = append(limits, packed(limit))
	}
	return packed(s.Plane), limits
}

// Directions returns the way that the stroke sweeps, and the way to its hilt. Both are zero for an endless blade.
func (s *Stroke) Directions() (along, hilt geom.Vec) {
	if len(s.Limits) < 2 {
		return along, hilt
	}
	inPlane := func(v geom.Vec) geom.Vec {
		v = v.AddScaled(s.Plane.Normal, -v.Dot(s.Plane.Normal))
		if v.Len() < 1e-6 {
			return geom.Vec{}
		}
		return v.Unit()
	}
	start, end := s.Limits[0].Normal, s.Limits[1].Normal
	return inPlane(start.Sub(end)), inPlane(start.Add(end)).Neg()
}

// Push returns what the stroke does to pieces that part along a plane, which has moved with them since.
func (s *Stroke) Push(plane geom.Plane) dynamics.Push {
	along, hilt := s.Directions()
	along = along.AddScaled(plane.Normal, -along.Dot(plane.Normal))
	return dynamics.Push{Plane: plane, Across: float64(s.PartingSpeed), Along: along.Scale(float64(s.DragSpeed)), Hilt: hilt}
}
