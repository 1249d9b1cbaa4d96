package destruct

import (
	"slices"
	"time"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/slicer"
)

// A stroke lands in the very next step if it is less work than cutting quickStroke triangles, and otherwise in the one after.
const (
	quickStroke   = 150_000
	costPerTarget = 5_000 // triangles' worth, for the hulls and the bodies
	costOfPosing  = 10    // for each triangle of a character
)

// piecesPerCut is the most that a stroke makes of each of its targets, which share the
// budget. The slicer keeps any more together, in groups of neighbours.
func (o Options) piecesPerCut(targets int) int {
	const fewest, most = 4, 256 // four part the arms of a U
	return geom.Clamp(o.MaxBodies/max(targets, 4), fewest, most)
}

// Cut severs all that a plane crosses, within its limits if it has any. It takes what
// [slicer.Stroke] gives, in the world's coordinates. The pieces appear within two steps.
func (w *World) Cut(plane slicer.Plane, limits ...slicer.Plane) error {
	return w.CutWith(Blade{Plane: plane, Limits: limits})
}

// CutWith is [World.Cut] with a choice of tier and layers.
func (w *World) CutWith(blade Blade) error {
	w.start()
	s, err := blade.stroke()
	if err != nil {
		return err
	}
	targets := w.freeTargets(s)
	s.maxPieces = w.options.piecesPerCut(len(targets))
	job := w.jobs.newTicket()
	var cuts []func() landing
	cost := 0
	if slash := w.slashStructures(s); slash != nil {
		cuts = append(cuts, func() landing { return slash })
	}
	for _, b := range targets {
		if b.role == limb {
			cuts = append(cuts, w.cutCharacter(w.characters.find(b.owner), s, job))
			cost += costPerTarget + costOfPosing*b.mesh.TriangleCount()
		} else {
			cuts = append(cuts, w.cutProp(b, s, job))
			cost += costPerTarget + b.mesh.TriangleCount()
		}
	}
	if len(cuts) > 0 {
		w.jobs.start(job, min(1+cost/quickStroke, 2), func() landing { return together(cuts) })
	}
	w.slashTerrain(s)
	return nil
}

// freeTargets first lands the jobs that a stroke's targets wait for, so that it meets their pieces. It waits for no others.
func (w *World) freeTargets(s *stroke) []*body {
	for {
		if targets := w.targets(s); !w.await(targets) {
			return targets
		}
	}
}

// await lands the jobs that some bodies wait for, and reports whether there were any.
func (w *World) await(bodies []*body) bool {
	var awaited []ticket
	for _, b := range bodies {
		for _, part := range w.partsOf(b) {
			if part.waiting() && !slices.Contains(awaited, part.job) {
				awaited = append(awaited, part.job)
			}
		}
	}
	for _, job := range awaited {
		w.jobs.finish(w, job)
	}
	if len(awaited) > 0 {
		w.regroup() // the new pieces have no place in their structures until then
	}
	return len(awaited) > 0
}

// together does the cuts of one stroke on all cores, and lands them in order.
func together(cuts []func() landing) landing {
	landings := inParallel(cuts, func(cut func() landing) landing { return cut() })
	return func(w *World) {
		for _, land := range landings {
			land(w)
		}
	}
}

// severance is what the slicer made of one piece.
type severance struct {
	stroke *stroke
	plane  slicer.Plane // in the piece's coordinates
	sides  []slicer.Side
	tier   slicer.Tier
	took   time.Duration
}

func newSeverance(s *stroke, plane slicer.Plane, result slicer.Result, started time.Time) severance {
	cut := severance{stroke: s, plane: plane, tier: result.Tier, took: time.Since(started)}
	for _, piece := range result.Pieces {
		cut.sides = append(cut.sides, piece.Side)
	}
	return cut
}

// cutProp claims a body, and returns the work of cutting it.
func (w *World) cutProp(b *body, s *stroke, job ticket) func() landing {
	b.claim(job)
	id, t, whole := b.id, b.traits, b.geometry
	plane, options := s.in(b.frame())
	options.Interior = t.interiorFor(whole.mesh)
	if options.Tier > slicer.Holes {
		options.Tier = slicer.Auto
	}
	return func() landing {
		started := time.Now()
		result, err := slicer.Cut(whole.mesh, plane, &options)
		if err != nil || !result.Severed {
			return func(w *World) {
				if b := w.collect(id, job); b != nil {
					w.fail(b, err)
				}
			}
		}
		cut := newSeverance(s, plane, result, started)
		pieces := inParallel(result.Pieces, func(piece slicer.Piece) *geometry { return t.clip(whole, piece, plane) })
		shareMass(whole.mass.Total, pieces)
		return func(w *World) {
			if b := w.collect(id, job); b != nil {
				w.sever(b, pieces, cut)
			}
		}
	}
}

// sever replaces a body with its pieces, and pushes them apart.
func (w *World) sever(whole *body, pieces []*geometry, cut severance) {
	pieces = lodgedIn(whole, pieces)
	parts := whole.partsMoving(pieces)
	push := cut.stroke.push(worldPlane(whole.frame(), cut.plane), w.options.Cuts)
	motions := dynamics.Parting(parts, cut.sides, push)
	heirs := w.replace(whole, pieces, motions, w.severedEvent(whole, cut, push, parts, motions))
	for _, b := range heirs {
		b.cut = cut.plane
	}
	w.refit(heirs)
}

// severedEvent is placed on the plane, beside the piece that takes the most of the push.
func (w *World) severedEvent(whole *body, cut severance, push dynamics.Push, parts []dynamics.Body, motions []dynamics.Motion) Event {
	e := w.eventOf(Severed, whole)
	e.Normal, e.Tier, e.Took = push.Plane.Normal.Vec3(), cut.tier, cut.took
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
