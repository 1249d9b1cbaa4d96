// Package cut takes a stroke to the pieces in its path, and replaces them with what the slicer makes of them.
package cut

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/slicer"
)

// A stroke lands in the very next step if it is less work than cutting quickStroke triangles, and otherwise in the one after.
const (
	quickStroke   = 150_000
	costPerTarget = 5_000 // triangles' worth, for the hulls and the bodies
	costOfPosing  = 10    // for each triangle of a character
)

// Config is as package destruct describes it.
type Config struct {
	MaxBodies               int // that one stroke's pieces share
	PartingSpeed, DragSpeed float32
}

// System starts and lands cuts.
type System struct {
	bodies     *store.Store      `state:"scratch"`
	jobs       *job.Queue        `state:"scratch"`
	structures *structure.System `state:"scratch"`
	characters *character.System `state:"scratch"`

	Config
	refits []store.ID // the bodies that wait for better hulls; a job is at work on the first
}

// Connect builds the system on others.
func (s *System) Connect(bodies *store.Store, jobs *job.Queue, structures *structure.System, characters *character.System) {
	s.bodies, s.jobs, s.structures, s.characters = bodies, jobs, structures, characters
}

// Targets returns the pieces that a stroke may sever.
func (s *System) Targets(stroke *blade.Stroke) (targets []*store.Body) {
	for b := range s.bodies.All() {
		if !b.IsPiece() || b.Scenery || b.Phase == store.Disabled || b.Phase == store.Fading || stroke.PassesThrough(s.bodies.FilterOf(b).Layers) {
			continue
		}
		bounds := b.Bounds
		if c := s.characters.Of(b); c != nil {
			bounds = s.characters.Bounds(c)
		}
		if stroke.Reaches(s.frameOf(b), bounds) {
			targets = append(targets, b)
		}
	}
	return targets
}

// frameOf takes the coordinates of a piece's mesh to the world's.
func (s *System) frameOf(b *store.Body) geom.Pose {
	if c := s.characters.Of(b); c != nil {
		return c.Frame
	}
	return b.Frame()
}

// Preview returns where a stroke would cut one of its targets, in the world. It has no outlines if the cut would fail.
func (s *System) Preview(stroke *blade.Stroke, b *store.Body) slicer.Section {
	frame, m := s.frameOf(b), b.Mesh
	if c := s.characters.Of(b); c != nil {
		m = c.Posed()
	}
	plane, options := stroke.Within(frame).ForSlicer()
	section, err := slicer.Preview(m, plane, &options)
	if err != nil {
		return slicer.Section{}
	}
	for _, outline := range section.Outlines {
		for i, p := range outline.Points {
			outline.Points[i] = frame.Apply(geom.From(p)).Vec3()
		}
	}
	return section
}

// Start begins to cut some targets, none of which may be waiting for another job.
func (s *System) Start(stroke *blade.Stroke, targets []*store.Body) {
	// The slicer keeps any more pieces together, in groups of neighbours. Four part the arms of a U.
	const fewestPieces, mostPieces = 4, 256
	work := &Work{stroke: stroke, maxPieces: geom.Clamp(s.MaxBodies/max(len(targets), 4), fewestPieces, mostPieces), slashes: s.structures.Slashes(stroke)}
	if len(work.slashes)+len(targets) == 0 {
		return
	}
	ticket, cost := s.jobs.Issue(), 0
	for _, b := range targets {
		t := target{id: b.ID, traits: b.Traits, whole: b.Geometry, frame: s.frameOf(b)}
		triangles := b.Mesh.TriangleCount()
		if c := s.characters.Of(b); c != nil {
			t.character = new(*c)
			triangles *= costOfPosing
			for _, limb := range s.bodies.Limbs(b) {
				s.bodies.Suspend(limb, ticket) // in its pose, so that nothing pops
			}
		} else {
			b.Claim(ticket)
		}
		work.targets = append(work.targets, t)
		cost += costPerTarget + triangles
	}
	s.jobs.Start(ticket, min(1+cost/quickStroke, 2), work)
}

// Valid reports whether cuts that have been read from a save are of pieces that they can land on.
func (s *System) Valid() bool {
	mismatched := func(t target) bool {
		if c := s.characters.Of(s.bodies.Find(t.id)); c != nil {
			return c.ID != t.id || t.character == nil || t.character.Figure != c.Figure
		}
		return !s.bodies.IsProp(t.id) || s.bodies.Find(t.id) != nil && t.character != nil
	}
	for _, work := range s.jobs.All() {
		if work, ok := work.(*Work); ok && slices.ContainsFunc(work.targets, mismatched) {
			return false
		}
	}
	return !slices.ContainsFunc(s.refits, func(id store.ID) bool { return !s.bodies.IsProp(id) })
}
