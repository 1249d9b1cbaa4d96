package collide

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// MaxPoints is enough to hold one face steady on another.
const MaxPoints = 4

// Manifold is the points of a contact that share a normal. What the solver
// leaves in it are forces, not impulses, so they carry over to a step of any length.
type Manifold struct {
	Count       int
	OnFace      bool     // the normal is that of a face
	Exact       bool     // the points lie on both parts
	Round       bool     // B is a ball or a capsule
	Foreseen    bool     // it is located where the pair will meet later in the step; see sweepSpin
	SmallAngle  float32  // the most that it may turn about this contact; zero unless the pair turns too far in this step for a plain sweep
	localNormal geom.Vec // from A to B, in A's coordinates
	Normal      geom.Vec // the same in the world
	Margin      float64
	Arrival     float64  // seconds until a fast pair meets; zero for others
	Friction    geom.Vec // on B
	Torque      geom.Vec // on B, from twisting and rolling
	Sources     sources  // if A is a surface
	Points      [MaxPoints]Point
}

// Point is one place at which two parts touch, or soon may.
type Point struct {
	OnA, onB  geom.Vec // in each shape's coordinates
	Force     float32  // in the last substep
	MeanForce float32  // over the step

	// Each step finds these before it uses them.
	FromA      geom.Vec `state:"scratch"` // from A's centre of mass, in the world
	FromB      geom.Vec `state:"scratch"`
	Separation float64  `state:"scratch"`
}

// renew takes the collider's points. Each old force goes to the nearest new
// point, so the load is kept even when the points are not.
func (m *Manifold) renew(k *Collider, arrival float64) {
	var forces [MaxPoints]float32
	if m.Count == 0 || m.localNormal.Dot(k.normal) < tuning.WarmCosine {
		m.Friction, m.Torque = geom.Vec{}, geom.Vec{}
	} else {
		for i := range m.Count {
			if old := &m.Points[i]; old.Force != 0 {
				forces[nearestSpot(k.found, old.OnA)] += old.Force
			}
		}
	}
	clear(m.Points[min(len(k.found), m.Count):m.Count])
	m.Count, m.localNormal, m.Margin, m.Arrival = len(k.found), k.normal, k.margin, arrival
	m.OnFace, m.Round, m.SmallAngle, m.Foreseen = k.onFace, k.b.Hull == nil, 0, false
	m.Exact = k.exact
	for i := range k.found {
		f, p := &k.found[i], &m.Points[i]
		p.OnA, p.onB = f.at, k.toB(f.at.AddScaled(k.normal, f.gap))
		p.Force, p.MeanForce = forces[i], 0
	}
}

func nearestSpot(spots []spot, to geom.Vec) (nearest int) {
	least := math.MaxFloat64
	for i := range spots {
		if squared := spots[i].at.Sub(to).Len2(); squared < least {
			nearest, least = i, squared
		}
	}
	return nearest
}

// Locate brings the points into the world. Both bodies are pushed at one place, which keeps angular momentum.
func (m *Manifold) Locate(a, b *rigid.Body) {
	m.Normal = a.Axes.Apply(m.localNormal)
	lead := b.Velocity.Sub(a.Velocity).Scale(m.Arrival)
	for i := range m.Count {
		p := &m.Points[i]
		onA, onB := a.ToWorld(p.OnA), b.ToWorld(p.onB)
		middle := onA.Lerp(onB.Add(lead), 0.5)
		p.FromA, p.FromB = middle.Sub(a.Centre), middle.Sub(lead).Sub(b.Centre)
		p.Separation = onB.Sub(onA).Dot(m.Normal)
	}
}

// Touches reports whether a point bore a load in the last step, or has ended it within a share of the margin.
func (m *Manifold) Touches(a, b *rigid.Body, share float64) bool {
	normal := a.Axes.Apply(m.localNormal)
	for i := range m.Count {
		if p := &m.Points[i]; p.MeanForce > 0 || b.ToWorld(p.onB).Sub(a.ToWorld(p.OnA)).Dot(normal) < share*m.Margin {
			return true
		}
	}
	return false
}

// ScaleForces changes the forces that the next step starts from.
func (m *Manifold) ScaleForces(share float32) {
	m.Friction, m.Torque = m.Friction.Scale(float64(share)), m.Torque.Scale(float64(share))
	for i := range m.Points {
		m.Points[i].Force *= share
		m.Points[i].MeanForce *= share
	}
}

// Approach returns the speed at which a point was closing before the solver ran.
func (p *Point) Approach(m *Manifold, a, b *rigid.Body) float64 {
	return a.VelocityAt(p.FromA).Sub(b.VelocityAt(p.FromB)).Dot(m.Normal)
}

// SurfacePoint returns one of a manifold's points on the body at one side, in the world.
func (m *Manifold) SurfacePoint(i int, side int32, b *rigid.Body) geom.Vec {
	if side == 0 {
		return b.ToWorld(m.Points[i].OnA)
	}
	return b.ToWorld(m.Points[i].onB)
}

// FrictionCentre returns the middle of the points that touch, from each centre of mass.
func (m *Manifold) FrictionCentre() (fromA, fromB geom.Vec) {
	deepest, sum := tuning.Unlimited, 0.0
	for i := range m.Count {
		deepest = min(deepest, m.Points[i].Separation)
	}
	for i := range m.Count {
		p := &m.Points[i]
		weight := geom.Clamp(1-(p.Separation-max(deepest, 0))/(tuning.ReuseShare*m.Margin), 1e-3, 1)
		fromA, fromB, sum = fromA.AddScaled(p.FromA, weight), fromB.AddScaled(p.FromB, weight), sum+weight
	}
	return fromA.Scale(1 / sum), fromB.Scale(1 / sum)
}

// sources are the triangles that gave a manifold its points.
type sources struct {
	triangles [5]int32
	count     int16
	lifting   bool        // it brings out something that is buried
	rest      [2]simd.Vec // the bounds of those that are not listed
}

func (s *sources) add(of *shape.Surface, triangle int32) {
	switch listed := int16(len(s.triangles)); {
	case triangle == pool.None:
		s.lifting = true
	case s.count < listed:
		s.triangles[s.count] = triangle
		s.count++
	default:
		box := of.Triangles[triangle].Wide().Box()
		if s.count > listed {
			box = box.With(s.rest[0].Wide()).With(s.rest[1].Wide())
		}
		s.rest, s.count = [2]simd.Vec{simd.Narrow(box.Min), simd.Narrow(box.Max)}, listed+1
	}
}

// Top returns how high the triangles may reach along a unit direction in the world.
func (s *sources) Top(of *shape.Surface, owner *rigid.Body, up geom.Vec) float64 {
	if s.lifting {
		return tuning.Unlimited
	}
	local, top := owner.Axes.ApplyTransposed(up), -tuning.Unlimited
	listed := min(int(s.count), len(s.triangles))
	for _, index := range s.triangles[:listed] {
		for _, corner := range of.Triangles[index].Corners {
			top = max(top, corner.Wide().Dot(local))
		}
	}
	if int(s.count) > listed {
		highest := s.rest[0].Wide().Mul(local).Max(s.rest[1].Wide().Mul(local))
		top = max(top, highest.X+highest.Y+highest.Z)
	}
	return owner.ToWorld(geom.Vec{}).Dot(up) + top
}
