package cut

import (
	"time"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/slicer"
)

// Work is the job of one stroke.
type Work struct {
	stroke    *blade.Stroke `state:"required"`
	maxPieces int           // from each target
	slashes   []structure.Slash
	targets   []target
}

func init() { state.Name[*Work]("cut") }

// target is a piece as the stroke found it.
type target struct {
	id        store.ID
	traits    *prop.Traits   `state:"required"`
	whole     *prop.Geometry `state:"required"`
	character *character.Character
	frame     geom.Pose
}

// severed is what the slicer made of one target. It has no sides if that is still whole.
type severed struct {
	plane    slicer.Plane // in the target's coordinates
	sides    []slicer.Side
	pieces   []*prop.Geometry    // of a prop
	remnants []character.Remnant // of a character
	tier     slicer.Tier
	took     time.Duration
	err      error
}

// Do cuts the targets on all cores.
func (w *Work) Do() any { return task.Map(w.targets, w.cut) }

func (w *Work) cut(t target) severed {
	plane, options := w.stroke.Within(t.frame).ForSlicer()
	options.MaxPieces, options.Interior = w.maxPieces, t.traits.InteriorFor(t.whole.Mesh)
	started := time.Now()
	result, err := t.slice(plane, options)
	if err != nil || !result.Severed {
		return severed{err: err}
	}
	made := severed{plane: plane, tier: result.Tier, took: time.Since(started)}
	for _, piece := range result.Pieces {
		made.sides = append(made.sides, piece.Side)
	}
	if t.character != nil {
		made.remnants = t.character.Remnants(t.traits, result.Pieces, t.character.Mass)
		return made
	}
	made.pieces = task.Map(result.Pieces, func(piece slicer.Piece) *prop.Geometry { return t.traits.Clip(t.whole, piece, plane) })
	prop.ShareMass(t.whole.Mass.Total, made.pieces)
	return made
}

func (t target) slice(plane slicer.Plane, options slicer.Options) (slicer.Result, error) {
	if t.character != nil {
		return slicer.CutRig(t.character.Rig, t.character.Skin, plane, &options)
	}
	if options.Tier > slicer.Holes {
		options.Tier = slicer.Auto
	}
	return slicer.Cut(t.whole.Mesh, plane, &options)
}

// Land takes the result of a [Work].
func (s *System) Land(done job.Done) {
	work := done.Work.(*Work)
	s.structures.Sever(work.slashes)
	for i, t := range work.targets {
		result := severed{err: done.Err}
		if done.Err == nil {
			result = done.Result.([]severed)[i]
		}
		b := s.collect(t.id, done.Ticket)
		switch {
		case b == nil:
		case result.sides == nil:
			s.bodies.Fail(b, result.err)
		case b.Role == store.Limb:
			s.severCharacter(b, work.stroke, result)
		default:
			s.severProp(b, work.stroke, result)
		}
	}
}

// collect releases a piece, and returns it unless the game has taken any of it back.
func (s *System) collect(id store.ID, ticket job.Ticket) *store.Body {
	b := s.bodies.Find(id)
	if b == nil {
		return nil
	}
	for _, limb := range s.bodies.Limbs(b) {
		if s.bodies.Collect(limb.ID, ticket) == nil {
			b = nil
		}
	}
	return b
}

// severProp replaces a prop with its pieces, and pushes them apart.
func (s *System) severProp(whole *store.Body, stroke *blade.Stroke, result severed) {
	pieces := s.structures.Lodge(whole, result.pieces)
	parts := whole.Divided(pieces)
	push := stroke.Push(blade.WorldPlane(whole.Frame(), result.plane))
	motions := dynamics.Parting(parts, result.sides, push)
	children := s.bodies.Replace(whole, pieces, motions, s.describe(whole, result, push, parts, motions))
	for _, b := range children {
		b.Cut = result.plane
	}
	s.Refit(children)
}

// severCharacter replaces a character with its remnants, and pushes them apart.
func (s *System) severCharacter(first *store.Body, stroke *blade.Stroke, result severed) {
	c := s.characters.Of(first)
	var children []*store.Body
	var parts []dynamics.Body
	var sides []slicer.Side
	for i, remnant := range result.remnants {
		for _, b := range s.characters.AddRemnant(remnant, c) {
			b.Cut = result.plane
			children = append(children, b)
			parts = append(parts, b.Rigid())
			sides = append(sides, result.sides[i])
		}
	}
	push := stroke.Push(blade.WorldPlane(c.Frame, result.plane))
	push.Hilt = geom.Vec{} // limbs that each got a spin of their own would fight their joints
	var motions []dynamics.Motion
	if len(children) > 0 {
		motions = dynamics.Parting(parts, sides, push)
	}
	for i, b := range children {
		s.bodies.Accelerate(b, motions[i])
	}
	s.characters.Replace(c, children, s.describe(first, result, push, parts, motions))
}

// describe places the event on the plane, beside the piece that takes the most of the push.
func (s *System) describe(whole *store.Body, result severed, push dynamics.Push, parts []dynamics.Body, motions []dynamics.Motion) store.Event {
	e := s.bodies.Describe(store.Severed, whole)
	e.Normal, e.Tier, e.Took = push.Plane.Normal.Vec3(), result.tier, result.took
	most := 0.0
	for i, part := range parts {
		energy := part.Energy(motions[i])
		e.Energy += energy
		if centre := part.Centre(); energy > most {
			most = energy
			e.Point = centre.AddScaled(push.Plane.Normal, -push.Plane.Distance(centre)).Vec3()
		}
	}
	return e
}
