package joint

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
)

const (
	jointHertz   = 60
	jointDamping = 2
	maxJointPull = 8  // m/s at which parted anchors are brought together
	maxJointTurn = 10 // rad/s, likewise
)

// jointSpring makes a constraint a damped spring, as in Erin Catto's "Solver2D".
type jointSpring struct{ biasRate, massScale, impulseScale float64 }

var noSpring = jointSpring{massScale: 1}

// member is a jointed body as it stands in the present substep.
type member struct {
	body       *rigid.Body
	motion     *rigid.Motion
	rotation   geom.Quat
	mobility   geom.Vec // zero unless it is dynamic and awake
	invInertia geom.Mat
	tautness   float64 // the sum over its joints of impulse times arm
	chain      int32   // the last that passed through it, counted from 1

	contactInertia geom.Mat // the inertia that contacts meet, which has no extra
	warmSpin       geom.Vec // after the joints' warm start and before the contacts'
}

func (m *member) moves() bool { return m.mobility.X > 0 }

func (m *member) push(impulse, torque geom.Vec) {
	if m.moves() {
		m.motion.Velocity = simd.Narrow(m.motion.Velocity.Wide().Add(impulse.Mul(m.mobility)))
		m.motion.Spin = simd.Narrow(m.motion.Spin.Wide().Add(m.invInertia.Apply(torque)))
	}
}

// response returns the velocity at one arm for each unit of impulse at another.
func (m *member) response(at, from geom.Vec) geom.Mat {
	return geom.Diagonal(m.mobility.X, m.mobility.Y, m.mobility.Z).Add(geom.Skew(at.Neg()).Mul(m.invInertia).Mul(geom.Skew(from)))
}

// follow catches up with the solver's motion. Tension swings a light link back into line faster
// than substeps can follow, so it gets just enough extra inertia to be stable: see Andrews,
// Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics".
func (m *member) follow(h float64) {
	b := m.body
	m.rotation = b.Rotation.Turned(m.motion.Turn.Wide())
	if m.moves() {
		axes, extra := m.rotation.Mat(), float64(2*h*m.tautness)
		m.invInertia = b.LockedInverse(axes.Mul(b.LocalInertia.Add(geom.Diagonal(extra, extra, extra))).Mul(axes.Transposed()))
	}
}

// Solver is what the joints need during a step. A step calls List, Prepare, then WarmStart and Solve in each substep, and Finish.
type Solver struct {
	Awake      []int32    // the joints that act in this step
	Slots      [][2]int32 // of the bodies of those that have both awake
	Overloaded []pool.ID  // those that bore too much, and must be removed

	joints   *Set
	motions  []rigid.Motion
	workers  *task.Pool
	h        float64
	soft     jointSpring
	withBias bool // in the pass in progress

	gangs     []gang
	connected sets.Forest // of the awake bodies' slots
	roots     []int32     // per joint in Awake
	byRoot    sets.Buckets
	members   []member    // room for the gangs'
	chained   []chainLink // likewise
	memberOf  []int32     // per awake body: its index among its gang's members, or none
}

// List finds the joints that act in this step.
func (s *Solver) List(joints *Set) {
	s.joints, s.Awake, s.Slots, s.Overloaded = joints, s.Awake[:0], s.Slots[:0], s.Overloaded[:0]
	for _, index := range s.joints.bodies.Awake {
		for _, id := range s.joints.Of(index) {
			if s.acts(s.joints.At(id)) {
				s.Awake = append(s.Awake, id)
			}
		}
	}
	slices.Sort(s.Awake)
	s.Awake = slices.Compact(s.Awake)
	for _, id := range s.Awake {
		j := joints.At(id)
		if a, b := joints.End(j, 0), joints.End(j, 1); a.Awake() && b.Awake() {
			s.Slots = append(s.Slots, [2]int32{a.Slot, b.Slot})
		}
	}
}

// Prepare readies the joints for substeps of h seconds, in which they act on the bodies' motions.
func (s *Solver) Prepare(workers *task.Pool, motions []rigid.Motion, h float64) {
	if len(s.Awake) == 0 {
		return
	}
	s.workers, s.motions, s.h = workers, motions, h
	omega := 2 * math.Pi * min(jointHertz, 0.25/s.h)
	damped := 2*jointDamping + float64(s.h*omega)
	stiff := float64(s.h * omega * damped)
	s.soft = jointSpring{omega / damped, stiff / (1 + stiff), 1 / (1 + stiff)}

	s.formGangs()
	task.Share(workers, s, (*Solver).prepareGangs, 1, 0, len(s.gangs))
}

// acts reports whether a joint has anything to do in this step.
func (s *Solver) acts(j *Joint) bool {
	a, b := s.joints.End(j, 0), s.joints.End(j, 1)
	return (a.Awake() || b.Awake()) && !a.Disabled && !b.Disabled && (a.Kind == rigid.Dynamic || b.Kind == rigid.Dynamic)
}

// WarmStart applies the last substep's impulses again. It comes before the contacts' warm start.
func (s *Solver) WarmStart() {
	if len(s.Awake) > 0 {
		task.Share(s.workers, s, (*Solver).warmStartGangs, 4, 0, len(s.gangs))
	}
}

func (s *Solver) warmStartGangs(_, from, to int) {
	for i := from; i < to; i++ {
		s.gangs[i].warmStart()
	}
}

// Solve runs with bias before the bodies advance, and without it after.
func (s *Solver) Solve(withBias bool) {
	if len(s.Awake) > 0 {
		s.withBias = withBias
		task.Share(s.workers, s, (*Solver).solveGangs, 1, 0, len(s.gangs))
	}
}

func (s *Solver) solveGangs(_, from, to int) {
	for i := from; i < to; i++ {
		s.gangs[i].solve(s.soft, s.h, s.withBias)
	}
}

func (j *Joint) locate() {
	a, b := j.ends[0], j.ends[1]
	j.arms = [2]geom.Vec{a.rotation.Rotate(j.frames[0].Position), b.rotation.Rotate(j.frames[1].Position)}
	j.gap = b.body.Centre.Sub(a.body.Centre).Add(b.motion.Shift.Wide().Sub(a.motion.Shift.Wide())).Add(j.arms[1].Sub(j.arms[0]))
	var travel float64
	if j.Def.Kind == Slider {
		travel = j.openAxis()
	}
	j.yield = a.response(j.arms[0], j.arms[0]).Add(b.response(j.arms[1], j.arms[1]))
	if j.resistsTurning() {
		j.locateTurning()
	}
	switch j.Def.Kind {
	case Slider:
		j.locateSliding(travel)
	case Distance:
		j.locateDistance()
	default:
	}
}

// slip returns how fast the anchors part, plus the speed at which a spring would close their gap.
func (j *Joint) slip(soft jointSpring) geom.Vec {
	a, b := j.ends[0].motion, j.ends[1].motion
	atA, atB := a.Velocity.Wide().Add(a.Spin.Wide().Cross(j.arms[0])), b.Velocity.Wide().Add(b.Spin.Wide().Cross(j.arms[1]))
	return atB.Sub(atA).Add(j.gap.Scale(soft.biasRate).Capped(maxJointPull))
}

// apply gives B an impulse at its anchor and an angular one, and A the opposite.
func (j *Joint) apply(impulse, torque geom.Vec) {
	j.ends[0].push(impulse.Neg(), j.arms[0].Cross(impulse).Add(torque).Neg())
	j.ends[1].push(impulse, j.arms[1].Cross(impulse).Add(torque))
}
