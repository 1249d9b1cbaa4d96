package destruct

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// Blade is a cut, in the world's coordinates.
type Blade struct {
	Plane slicer.Plane
	// Limits make it finite: it severs only the regions of a section that lie wholly in front of them all.
	// The first two are taken as a stroke's start and end, as [slicer.Stroke] gives them; a third can give a sword its reach.
	Limits []slicer.Plane
	// Tier bounds what it can cap. The tiers for characters count as Auto for all else, and terrain ignores it.
	Tier slicer.Tier
	// Ignores are collision layers that it passes through, such as that of whoever holds it.
	Ignores uint32
}

// stroke is a blade that has been checked, with planes of unit normal.
type stroke struct {
	plane   geom.Plane
	limits  []geom.Plane
	tier    slicer.Tier
	ignores uint32

	maxPieces int // from each target
}

func (b Blade) stroke() (*stroke, error) {
	if b.Tier < slicer.Auto || b.Tier > slicer.BonesFirst {
		return nil, fmt.Errorf("there is no tier %d", b.Tier)
	}
	planes := make([]geom.Plane, 0, 1+len(b.Limits))
	for _, p := range slices.Concat([]slicer.Plane{b.Plane}, b.Limits) {
		if p.Normal == (mgl32.Vec3{}) || !finite(p.Normal) || !geom.Finite(p.Offset) {
			return nil, errors.New("the blade's plane and limits must be finite, and have normals")
		}
		planes = append(planes, geom.Plane{Normal: geom.From(p.Normal), Offset: float64(p.Offset)}.Unit())
	}
	return &stroke{plane: planes[0], limits: planes[1:], tier: b.Tier, ignores: b.Ignores}, nil
}

func localPlane(frame geom.Pose, p geom.Plane) geom.Plane {
	return geom.Plane{Normal: frame.Rotation.Inverse().Rotate(p.Normal), Offset: -p.Distance(frame.Position)}
}

func worldPlane(frame geom.Pose, p slicer.Plane) geom.Plane {
	return geom.PlaneThrough(frame.Apply(geom.From(p.Normal.Mul(p.Offset))), frame.Rotation.Rotate(geom.From(p.Normal)))
}

// reaches reports whether the stroke could sever anything in a box.
func (s *stroke) reaches(frame geom.Pose, bounds geom.Box) bool {
	if low, high := localPlane(frame, s.plane).Span(bounds); low >= 0 || high <= 0 {
		return false
	}
	return !slices.ContainsFunc(s.limits, func(limit geom.Plane) bool {
		_, high := localPlane(frame, limit).Span(bounds)
		return high <= 0
	})
}

// in returns the stroke as the slicer takes it, in a frame's coordinates.
func (s *stroke) in(frame geom.Pose) (slicer.Plane, slicer.Options) {
	local := func(p geom.Plane) slicer.Plane {
		p = localPlane(frame, p)
		return slicer.Plane{Normal: p.Normal.Vec3(), Offset: float32(p.Offset)}
	}
	options := slicer.Options{Tier: s.tier, MaxPieces: s.maxPieces}
	for _, limit := range s.limits {
		options.Limits = append(options.Limits, local(limit))
	}
	return local(s.plane), options
}

// directions returns the way that the stroke sweeps, and the way to its hilt. Both are zero for an endless blade.
func (s *stroke) directions() (along, hilt geom.Vec) {
	if len(s.limits) < 2 {
		return along, hilt
	}
	inPlane := func(v geom.Vec) geom.Vec {
		v = v.AddScaled(s.plane.Normal, -v.Dot(s.plane.Normal))
		if v.Len() < 1e-6 {
			return geom.Vec{}
		}
		return v.Unit()
	}
	start, end := s.limits[0].Normal, s.limits[1].Normal
	return inPlane(start.Sub(end)), inPlane(start.Add(end)).Neg()
}

// push returns what the stroke does to pieces that part along a plane, which has moved with them since.
func (s *stroke) push(plane geom.Plane, options CutOptions) dynamics.Push {
	along, hilt := s.directions()
	along = along.AddScaled(plane.Normal, -along.Dot(plane.Normal))
	return dynamics.Push{Plane: plane, Across: float64(options.PartingSpeed), Along: along.Scale(float64(options.DragSpeed)), Hilt: hilt}
}

func (s *stroke) passesThrough(layers uint32) bool { return s.ignores&max(layers, 1) != 0 }

// targets returns the pieces that a stroke may sever.
func (w *World) targets(s *stroke) []*body {
	var targets []*body
	for b := range w.bodies.all() {
		if !b.isPiece() || b.scenery || b.phase == disabled || b.phase == fading || s.passesThrough(w.filterOf(b).Layers) {
			continue
		}
		if s.reaches(w.extent(b)) {
			targets = append(targets, b)
		}
	}
	return targets
}

// extent returns a piece's frame, and a box in that frame that holds it.
func (w *World) extent(b *body) (geom.Pose, geom.Box) {
	if b.role == limb {
		c := w.characters.find(b.owner)
		return c.frame, w.boundsOf(c)
	}
	return b.frame(), b.bounds
}

// Section is what a blade would do to one piece.
type Section struct {
	Piece    ID
	Outlines []slicer.Outline // in the world's coordinates
	Tier     slicer.Tier      // the lowest that can cap it
	Refused  bool             // the blade's tier is lower than that
}

// Preview is what a blade would do.
type Preview struct {
	Sections []Section
	Terrain  [][2]mgl32.Vec3 // segments around the ground that it would cut
}

// Preview returns where a blade would cut, for aiming, and changes nothing.
func (w *World) Preview(blade Blade) (Preview, error) {
	s, err := blade.stroke()
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Terrain: w.terrain.outline(s)}
	for _, b := range w.targets(s) {
		frame, _ := w.extent(b)
		plane, options := s.in(frame)
		section, err := slicer.Preview(w.posedMesh(b), plane, &options)
		if err != nil || len(section.Outlines) == 0 {
			continue // the cut itself would report the fault
		}
		for _, outline := range section.Outlines {
			for i, p := range outline.Points {
				outline.Points[i] = frame.Apply(geom.From(p)).Vec3()
			}
		}
		refused := s.tier != slicer.Auto && s.tier < section.Tier
		preview.Sections = append(preview.Sections, Section{b.id, section.Outlines, section.Tier, refused})
	}
	return preview, nil
}

// posedMesh returns a piece as it looks in its frame, or nil for a character whose pose has gone wrong.
func (w *World) posedMesh(b *body) *mesh.Mesh {
	if b.role != limb {
		return b.mesh
	}
	posed, _ := b.mesh.Posed(w.characters.find(b.owner).skin)
	return posed
}
