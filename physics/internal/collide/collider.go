// Package collide is the narrow phase: it finds where a part of one body touches a part of another.
//
// A [Collider] is the memory for that work. A [Cache] is what a pair keeps from step to step, above all its manifolds.
// Hulls collide by separating axes, as in Dirk Gregorius's "The Separating Axis Test between Convex Polyhedra" (GDC 2013).
package collide

import (
	"cmp"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Collider finds where two convex parts touch, in A's coordinates. The zero value is ready. Each worker needs its own.
type Collider struct {
	a, b   *shape.Part
	axes   geom.Mat // B's rotation
	centre geom.Vec // where B's centre is
	margin float64

	normal  geom.Vec // from A to B: the direction along which they are farthest apart
	gap     float64  // along normal; negative when they overlap
	feature feature
	found   []spot
	exact   bool // they lie on both parts; a lone one, or one of a round part on a triangle, may not
	onFace  bool // they lie on a face of one of the parts

	stock stock

	hullScratch
	surfaceScratch
	capsuleScratch
	spinScratch
}

// spot is a point on A's surface, and how far along the normal B's surface is from it.
type spot struct {
	at  geom.Vec
	gap float64
}

func (k *Collider) begin(a, b *shape.Part, centre geom.Vec, rotation geom.Quat, margin float64, hint geom.Vec) {
	k.a, k.b, k.centre, k.axes, k.margin = a, b, centre, rotation.Mat(), margin
	k.normal, k.feature, k.found = hint, feature{}, k.found[:0]
}

func (k *Collider) toB(p geom.Vec) geom.Vec {
	return k.axes.ApplyTransposed(p.Sub(k.centre)).Add(k.b.Centre)
}

func (k *Collider) fromB(p geom.Vec) geom.Vec { return k.axes.Apply(p.Sub(k.b.Centre)).Add(k.centre) }

// touch finds the points of a slow pair.
func (k *Collider) touch() {
	if k.separate(k.margin); k.gap <= k.margin {
		k.gather(k.margin, tuning.ReuseShare*k.margin, k.gap < 0)
	}
}

// sweep finds the points of a fast pair, for which B travels in a line while
// turning brings the surfaces at most swing nearer. It advances B to where they
// meet and returns the share of the step that takes. Points made where B starts
// would stop it at things that it only passes.
func (k *Collider) sweep(travel geom.Vec, swing float64) (share float64) {
	near, reach := float64(tuning.ArrivalShare*k.margin)+swing, k.margin+swing
	var closing float64
	for step := 1; ; step++ {
		k.separate(reach)
		closing = max(0, -k.normal.Dot(travel))
		if k.gap <= near || k.gap-float64(closing*(1-share)) > near || step == tuning.SweepSteps {
			break
		}
		advance := min((k.gap-float64(0.9*near))/closing, 1-share)
		share, k.centre = share+advance, k.centre.AddScaled(travel, advance)
	}
	remaining := float64(closing * (1 - share))
	if k.gap > reach {
		if k.gap-remaining > near {
			return share
		}
		k.separate(tuning.Unlimited) // out of steps, and the last search was cut short
	}
	reach = max(reach, k.gap) + remaining
	k.gather(reach, reach, true)
	return share
}

// separate sets the normal and the gap. It may settle for any direction that shows a gap above enough.
func (k *Collider) separate(enough float64) {
	switch {
	case k.b.Hull != nil:
		if k.normal == (geom.Vec{}) {
			k.normal = cmp.Or(k.centre.Sub(k.a.Centre).Unit(), geom.V(0, 1, 0))
		}
		k.gap = k.gapAlong(k.normal)
		if k.gap <= enough {
			k.separateHulls(k.gap, enough)
		}
	case !k.b.IsCapsule():
		k.normal, k.gap = k.a.Outward(k.centre)
		k.gap -= k.b.Inner
	case k.a.Hull != nil:
		k.normal, k.gap = k.separateCore(enough + k.b.Inner)
		k.gap -= k.b.Inner
	default:
		k.separateCapsules()
	}
}

// gapAlong returns the gap between two hulls along a unit direction.
func (k *Collider) gapAlong(normal geom.Vec) float64 {
	inB := k.axes.ApplyTransposed(normal)
	_, belowA := hull.Lowest(k.a.Hull.Points, normal.Neg())
	_, lowB := hull.Lowest(k.b.Hull.Points, inB)
	return lowB - inB.Dot(k.b.Centre) + normal.Dot(k.centre) + belowA
}

// gather finds the points of the facing faces within reach, and other corners within cornerReach.
// If it must insist, it finds one even where no faces lie over each other.
func (k *Collider) gather(reach, cornerReach float64, insist bool) {
	k.exact = !k.b.IsCapsule()
	k.onFace = k.b.Hull == nil && k.a.Hull != nil && k.snapToFace()
	if k.b.IsCapsule() {
		k.gatherCapsule(reach)
		return
	}
	if k.b.Hull == nil {
		k.found = append(k.found, spot{k.centre.AddScaled(k.normal, -k.b.Outer-k.gap), k.gap})
		return
	}
	k.clipFaces(reach, cornerReach)
	deepest := tuning.Unlimited
	for _, s := range k.found {
		deepest = min(deepest, s.gap)
	}
	if missed := deepest > max(k.gap, 0)+float64(tuning.ReuseShare*k.margin); missed {
		if at, onBoth := k.witness(); onBoth || insist && len(k.found) == 0 {
			k.found, k.exact = append(k.found, spot{at, k.gap}), onBoth
		}
	}
	k.reduce()
	k.onFace = k.feature.kind != edgeCross || len(k.found) > 2
}

// snapToFace reports whether the normal from a hull to a round part is nearly that of a
// face, and then makes it so. A ball that runs along a hairline crack is on its faces.
func (k *Collider) snapToFace() bool {
	planes := k.a.Hull.Planes
	face := planes[faceTowards(planes, k.normal)].Normal
	if face.Dot(k.normal) < tuning.FaceCosine {
		return false
	}
	k.normal = face
	return true
}
