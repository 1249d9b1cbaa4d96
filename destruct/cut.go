package destruct

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/internal/numeric/geom"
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

func (w *World) strokeOf(b Blade) (*blade.Stroke, error) {
	w.start()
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
	return &blade.Stroke{
		Plane: planes[0], Limits: planes[1:], Tier: b.Tier, Ignores: b.Ignores, PartingSpeed: w.cuts.PartingSpeed, DragSpeed: w.cuts.DragSpeed,
	}, nil
}

// Cut severs all that a plane crosses, within its limits if it has any. It takes what
// [slicer.Stroke] gives, in the world's coordinates. The pieces appear within two steps.
func (w *World) Cut(plane slicer.Plane, limits ...slicer.Plane) error {
	return w.CutWith(Blade{Plane: plane, Limits: limits})
}

// CutWith is [World.Cut] with a choice of tier and layers.
func (w *World) CutWith(b Blade) error {
	stroke, err := w.strokeOf(b)
	if err != nil {
		return err
	}
	targets := w.cuts.Targets(stroke)
	for w.await(targets) {
		targets = w.cuts.Targets(stroke)
	}
	w.cuts.Start(stroke, targets)
	w.ground.Slash(stroke)
	return nil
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
func (w *World) Preview(b Blade) (Preview, error) {
	stroke, err := w.strokeOf(b)
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Terrain: w.ground.Outline(stroke)}
	for _, target := range w.cuts.Targets(stroke) {
		if section := w.cuts.Preview(stroke, target); len(section.Outlines) > 0 {
			refused := b.Tier != slicer.Auto && b.Tier < section.Tier
			preview.Sections = append(preview.Sections, Section{ID{target.ID}, section.Outlines, section.Tier, refused})
		}
	}
	return preview, nil
}
