package collide

// Contacts take a step's turning as small, and for a rod that swings about something their error can be more than
// its thickness. So the move that the solver gives it is checked by conservative advancement (Mirtich, 1996).

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// rodSamples is the most that are taken of one move against one obstacle. The rest of the move is given up.
const rodSamples = 200

// RodMove is the move of one part of a rod through a step.
type RodMove struct {
	Rod         *rigid.Body
	Part        *shape.Part
	Shift, Turn geom.Vec
	Sweep       float64 // the farthest that turning takes any point
}

// Shorten keeps a share of the move.
func (r *RodMove) Shorten(share float64) {
	r.Shift, r.Turn, r.Sweep = r.Shift.Scale(share), r.Turn.Scale(share), r.Sweep*share
}

// MeasureSweep sets the sweep from the turn.
func (r *RodMove) MeasureSweep() {
	turn, points := r.Rod.Axes.ApplyTransposed(r.Turn), []geom.Vec{r.Part.Centre.Add(r.Part.Half), r.Part.Centre.Sub(r.Part.Half)}
	if r.Part.Hull != nil {
		points = r.Part.Hull.Points
	}
	for _, p := range points {
		r.Sweep = max(r.Sweep, turn.Cross(p.Sub(r.Rod.LocalCentre)).Len())
	}
}

// begin readies the collider for a pair that holds k.posed[0], and puts that where the rod is after a share of its move.
func (r *RodMove) begin(k *Collider, p *Pair, share float64) {
	posed := &k.posed[0]
	posed.Centre, posed.LocalCentre = r.Rod.Centre.AddScaled(r.Shift, share), r.Rod.LocalCentre
	posed.Rotation = r.Rod.Rotation.Turned(r.Turn.Scale(share))
	posed.Axes = posed.Rotation.Mat()
	centre, rotation := p.pose()
	k.begin(p.PartA, p.PartB, centre, rotation, r.Part.Inner, geom.Vec{})
}

// ClearOfConvex returns the share of the move, up to most, that keeps the rod out of a convex part.
func (r *RodMove) ClearOfConvex(k *Collider, obstacle *rigid.Body, part *shape.Part, most float64) float64 {
	p, towardsRod := Pair{obstacle, &k.posed[0], part, r.Part}, 1.0
	if Leads(r.Part, part) {
		p, towardsRod = Pair{p.B, p.A, p.PartB, p.PartA}, -1
	}
	return r.clearShare(most, func(share float64) (geom.Vec, float64) {
		r.begin(k, &p, share)
		k.separate(r.Sweep + r.Shift.Len())
		return p.A.Axes.Apply(k.normal).Scale(towardsRod), k.gap
	})
}

// ClearOfSurface is [RodMove.ClearOfConvex] for a surface.
func (r *RodMove) ClearOfSurface(k *Collider, ground *rigid.Body, part *shape.Part, most float64) float64 {
	p := Pair{ground, &k.posed[0], part, r.Part}
	r.begin(k, &p, 0)
	centre := k.centre
	path := k.placeB().Swept(ground.Axes.ApplyTransposed(r.Shift)).Padded(min(r.Sweep, 2*r.Rod.Reach))
	part.Surface.Tree.Overlapping(path, func(item int) bool {
		var f shape.Facet
		f.Load(&part.Surface.Triangles[item])
		if f.Height(centre) < 0 {
			return true // no contact would come to turn the rod away
		}
		f.FindSides()
		most = r.clearShare(most, func(share float64) (geom.Vec, float64) {
			r.begin(k, &p, share)
			k.placeB()
			axis, gap := k.separateFacet(&f, r.Sweep+r.Shift.Len())
			return ground.Axes.Apply(axis), gap
		})
		return true
	})
	return most
}

// clearShare returns how much of the move, up to most, leaves the part no deeper in an obstacle than is harmless, or
// than it began. Separate gives their gap after a share of the move, and its direction in the world, towards the part.
func (r *RodMove) clearShare(most float64, separate func(share float64) (geom.Vec, float64)) float64 {
	normal, gap := separate(0)
	least, share := min(gap, -r.Part.Inner/2), 0.0
	if least < -2*r.Part.Inner {
		return most // it was put there, and contacts must bring it out
	}
	for range rodSamples {
		closing := min(r.Sweep, r.Turn.Cross(normal).Len()*r.Rod.Reach) - normal.Dot(r.Shift)
		if closing*(most-share) <= gap-least {
			return most
		}
		next := min(share+max(gap-least, r.Part.Inner/2)/closing, most)
		if normal, gap = separate(next); gap < least-float64(tuning.AxisShare*r.Part.Inner) {
			break
		}
		share = next
	}
	return share
}
