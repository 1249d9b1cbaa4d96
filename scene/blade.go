package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/slicer"
)

// The speeds, in m/s, at which a cut parts its pieces.
const (
	partingSpeed = 1.2 // across the plane
	dragSpeed    = 1.1 // along the stroke
)

// blade is a stroke: the wedge between two rays from the eye.
type blade struct {
	eye, from, to geom.Vec // from and to are unit directions
	normal        geom.Vec
}

// newBlade returns nil for a stroke that is too short to have a plane.
func newBlade(c Command) *blade {
	eye := geom.From(c.Eye)
	from, to := geom.From(c.From).Sub(eye).Unit(), geom.From(c.To).Sub(eye).Unit()
	normal := from.Cross(to)
	if !normal.Finite() || normal.Len() < 1e-3 {
		return nil
	}
	return &blade{eye, from, to, normal.Unit()}
}

// in returns the stroke in a body's own coordinates, or false if it can't reach that body's box.
func (s *blade) in(frame geom.Pose, box geom.Box) (plane slicer.Plane, limits []slicer.Plane, near bool) {
	local := func(normal geom.Vec) (slicer.Plane, float64, float64) {
		p := geom.PlaneThrough(frame.Local(s.eye), frame.Rotation.Inverse().Rotate(normal))
		low, high := p.Span(box)
		return slicer.Plane{Normal: p.Normal.Vec3(), Offset: float32(p.Offset)}, low, high
	}
	plane, low, high := local(s.normal)
	first, _, pastFirst := local(s.normal.Cross(s.from))
	last, _, beforeLast := local(s.to.Cross(s.normal))
	return plane, []slicer.Plane{first, last}, low < 0 && high > 0 && pastFirst > 0 && beforeLast > 0
}

// swing is the outcome of one stroke so far.
type swing struct {
	targets, pieces int
	took            time.Duration
	tier            slicer.Tier
	refused         bool
}

// cut starts a job for each body that the blade may reach.
func (w *World) cut(s *blade) {
	if s == nil {
		return
	}
	w.landJobs(math.MaxInt) // so that the stroke meets the pieces of the last one
	w.trails = append(w.trails, trail{s, w.steps})
	outcome := &swing{}
	for _, b := range w.bodies {
		plane, limits, near := s.in(b.frame(), b.box)
		if b.scenery || b.owner != nil || !near {
			continue
		}
		whole, options := b.form, slicer.Options{Tier: w.rigidTier(), Limits: limits}
		b.busy = true
		w.startJob(b.mesh.TriangleCount(), func() func() {
			start := time.Now()
			result, err := slicer.Cut(whole.mesh, plane, &options)
			took := time.Since(start)
			if err != nil || !result.Severed {
				return func() {
					b.busy = false
					w.refuse(whole.name, err, outcome)
				}
			}
			forms := inParallel(result.Pieces, func(piece slicer.Piece) *form { return newForm(whole.kind, piece.Mesh) })
			return func() {
				if w.holds(b) {
					w.part(b, forms, result.Pieces, plane, s)
					w.report(outcome, result, took)
				}
			}
		})
	}
	for _, c := range w.characters {
		w.cutCharacter(c, s, outcome)
	}
	w.cutLand(s)
}

// rigidTier is the tier for things with no skeleton.
func (w *World) rigidTier() slicer.Tier {
	if w.tier > slicer.Holes {
		return slicer.Auto
	}
	return w.tier
}

func (w *World) refuse(name string, err error, outcome *swing) {
	if refusal, ok := errors.AsType[*slicer.TierError](err); ok {
		outcome.refused = true
		w.Warn(needsTier(name, refusal.Chosen, refusal.Needed))
	} else if err != nil {
		w.Warn(fmt.Sprintf("%s: %v", name, err))
	}
}

func needsTier(name string, chosen, needed slicer.Tier) string {
	return fmt.Sprintf("Tier %d can't cap the %s here. Press %d for %s, or 0 for auto.", chosen, name, needed, needed)
}

func (w *World) report(outcome *swing, result slicer.Result, took time.Duration) {
	outcome.targets, outcome.pieces = outcome.targets+1, outcome.pieces+len(result.Pieces)
	outcome.took, outcome.tier = outcome.took+took, max(outcome.tier, result.Tier)
	w.lastCut = outcome.took
	w.tally.Slices++
	if !outcome.refused {
		w.tell("%s into %s, with tier %d (%s)", count(outcome.targets, "object"), count(outcome.pieces, "piece"), outcome.tier, outcome.tier)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// part replaces a body with its pieces and pushes each away from the heaviest.
func (w *World) part(whole *body, forms []*form, pieces []slicer.Piece, local slicer.Plane, s *blade) {
	w.remove(whole)
	frame, sides := whole.frame(), map[*body]float64{}
	var parts []*body
	for i, b := range w.addParts(forms, whole, make([]motion, len(forms))) {
		if b != nil {
			b.cut, b.heat, b.breaks = local.Normal.Vec4(local.Offset), 1, 0
			parts, sides[b] = append(parts, b), float64(pieces[i].Side)
		}
	}
	if len(parts) == 0 {
		return
	}
	normal := frame.Rotation.Rotate(geom.From(local.Normal))
	plane := geom.PlaneThrough(frame.Apply(geom.From(local.Normal.Mul(local.Offset))), normal)
	along := s.to.Sub(s.from)
	along = along.AddScaled(normal, -along.Dot(normal)).Unit()
	main := slices.MinFunc(parts, func(a, b *body) int { return cmp.Compare(a.inverseMass(), b.inverseMass()) })
	for _, b := range parts {
		if b == main || b.anchored {
			continue
		}
		// Both feel the push at one point, which keeps angular momentum too. Setting it
		// nearer the eye than the piece's centre opens the cut like a book, to show its faces.
		height := plane.Distance(b.centre())
		toEye := s.eye.Sub(b.centre()).Unit()
		point := b.centre().AddScaled(normal, -0.15*height).AddScaled(toEye, min(0.6*b.gyration(), 6*b.gyration()*b.gyration()))
		impulse := normal.Scale(sides[b]*partingSpeed).AddScaled(along, dragSpeed).Scale(1 / (b.inverseMass() + main.inverseMass()))
		w.strike(b, impulse, point)
		w.strike(main, impulse.Neg(), point)
		w.specks.spray(b, b.centre().AddScaled(normal, -height), along)
	}
}
