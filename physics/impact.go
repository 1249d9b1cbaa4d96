package physics

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Impact is a collision in the last step. It took ½·Mass·Speed²·(1−Restitution²) of energy.
type Impact struct {
	A, B         BodyID
	PartA, PartB int        // of a [Compound]: the index among the parts that it was given; otherwise 0
	Point        mgl32.Vec3 // in the world, where they met; a fast body was up to a step away before
	Normal       mgl32.Vec3 // from A to B
	Speed        float32    // of the approach along Normal, before the solver ran, m/s
	Mass         float32    // the pair's effective mass at Point along Normal, kg
	Restitution  float32
	Delay        float32 // from the start of the step until they met, s

	BeforeA, BeforeB State // as the step found them
}

// Impacts returns the last step's collisions above 1 m/s: the hardest for each
// pair of bodies. The slice is the world's, and holds until the next step.
func (w *World) Impacts() []Impact { return w.impacts }

// strikes is the memory for finding a step's impacts.
type strikes struct {
	links   []int32  // the solver's, that were struck
	impacts []Impact // per link
	ranks   []rank   // likewise
}

// rank is what an impact is sorted by. It is much less to move.
type rank struct {
	bodies [2]int32
	energy float32
	place  int32 // among the strikes, or -1 if the link bore no force
}

// recordImpacts must run while the bodies still have their old states.
func (w *World) recordImpacts() {
	s := &w.strikes
	s.links = w.solver.AppendStruck(s.links[:0])
	s.impacts, s.ranks = sets.Resize(s.impacts, len(s.links)), sets.Resize(s.ranks, len(s.links))
	task.Share(&w.workers, w, (*World).describeImpacts, tuning.Grain, 0, len(s.links))
	ranks := slices.DeleteFunc(s.ranks, func(r rank) bool { return r.place < 0 })
	slices.SortFunc(ranks, func(x, y rank) int {
		return cmp.Or(int(x.bodies[0]-y.bodies[0]), int(x.bodies[1]-y.bodies[1]), cmp.Compare(y.energy, x.energy))
	})
	for _, hardest := range slices.CompactFunc(ranks, func(x, y rank) bool { return x.bodies == y.bodies }) {
		w.impacts = append(w.impacts, s.impacts[hardest.place])
	}
}

func (w *World) describeImpacts(_, from, to int) {
	s := &w.strikes
	for i := from; i < to; i++ {
		s.ranks[i].place = -1
		if found, ok := w.impactOf(w.solver.Manifold(s.links[i])); ok {
			s.impacts[i] = found
			s.ranks[i] = rank{[2]int32{found.A.id.Index, found.B.id.Index}, found.Mass * found.Speed * found.Speed, int32(i)}
		}
	}
}

// impactOf describes a contact's manifold, or returns false if none of its fast points bore a force.
func (w *World) impactOf(id int32, m *collide.Manifold) (Impact, bool) {
	c := w.contacts.At(id)
	a, b := w.bodies.At(c.Bodies[0]), w.bodies.At(c.Bodies[1])
	var mean collide.Point
	force := 0.0
	for j := range m.Count {
		if p := &m.Points[j]; p.MeanForce > 0 && p.Approach(m, a, b) > tuning.ImpactSpeed {
			share := float64(p.MeanForce)
			mean.FromA, mean.FromB = mean.FromA.AddScaled(p.FromA, share), mean.FromB.AddScaled(p.FromB, share)
			force += share
		}
	}
	if force == 0 {
		return Impact{}, false
	}
	mean.FromA, mean.FromB = mean.FromA.Scale(1/force), mean.FromB.Scale(1/force)
	_, restitution := w.contacts.Coefficients(id, a, b)
	impact := Impact{
		A: BodyID{a.ID}, B: BodyID{b.ID}, BeforeA: stateOf(a), BeforeB: stateOf(b),
		Point:  a.Centre.Add(mean.FromA).AddScaled(a.Velocity, m.Arrival).Vec3(),
		Normal: m.Normal.Vec3(), Speed: float32(mean.Approach(m, a, b)),
		Mass:        float32(1 / (a.Yield(mean.FromA, m.Normal) + b.Yield(mean.FromB, m.Normal))),
		Restitution: float32(restitution), Delay: float32(m.Arrival),
	}
	impact.PartA, impact.PartB = w.partsOf(c)
	if impact.A.id.Index > impact.B.id.Index {
		impact.A, impact.B, impact.BeforeA, impact.BeforeB = impact.B, impact.A, impact.BeforeB, impact.BeforeA
		impact.PartA, impact.PartB = impact.PartB, impact.PartA
		impact.Normal = fmath.Scale(impact.Normal, -1)
	}
	return impact, true
}
