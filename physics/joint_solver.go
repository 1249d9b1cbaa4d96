package physics

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

const (
	jointHertz   = 60
	jointDamping = 2
	maxJointPull = 8  // m/s at which parted anchors are brought together
	maxJointTurn = 10 // rad/s, likewise
)

// jointSpring makes a constraint a damped spring, as in Erin Catto's "Solver2D".
type jointSpring struct{ biasRate, massScale, impulseScale float64 }

var rigid = jointSpring{massScale: 1}

// member is a jointed body as it stands in the present substep.
type member struct {
	body       *body
	motion     *motion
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
		m.motion.velocity = narrow(m.motion.velocity.wide().Add(impulse.Mul(m.mobility)))
		m.motion.spin = narrow(m.motion.spin.wide().Add(m.invInertia.Apply(torque)))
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
	m.rotation = turned(b.rotation, m.motion.turn.wide())
	if m.moves() {
		axes, extra := m.rotation.Mat(), 2*h*m.tautness
		m.invInertia = b.lockedInverse(axes.Mul(b.localInertia.Add(geom.Diagonal(extra, extra, extra))).Mul(axes.Transposed()))
	}
}

// jointSolver is what the joints need during a step.
type jointSolver struct {
	awake    []int32
	members  []member
	memberOf []int32 // per awake body: its index in members, or none
	chained  []chainLink
	h        float64
	soft     jointSpring

	connected sets.Forest // of awake bodies, by joints
	linkages  []linkage   // per root of connected
	linked    []*body     // the ends of the joints between dynamic bodies
}

// hasAwakeJoints is valid once the step's joints are listed.
func (w *World) hasAwakeJoints() bool { return len(w.joints.awake) > 0 }

func (w *World) listAwakeJoints() {
	s := &w.joints.jointSolver
	s.awake, s.members, s.chained = s.awake[:0], s.members[:0], s.chained[:0]
	w.joints.broken = w.joints.broken[:0]
	for _, index := range w.awake {
		for _, id := range w.joints.of(index) {
			if w.acts(w.joints.all.at(id)) {
				s.awake = append(s.awake, id)
			}
		}
	}
	slices.Sort(s.awake)
	s.awake = slices.Compact(s.awake)
}

func (w *World) prepareJoints() {
	s := &w.joints.jointSolver
	if !w.hasAwakeJoints() {
		return
	}
	s.h = float64(w.solver.h)
	omega := 2 * math.Pi * min(jointHertz, 0.25/s.h)
	damped := 2*jointDamping + s.h*omega
	stiff := s.h * omega * damped
	s.soft = jointSpring{omega / damped, stiff / (1 + stiff), 1 / (1 + stiff)}

	// The joints point into members, so it must not grow.
	s.members, s.memberOf = sets.Resize(s.members, 2*len(s.awake))[:0], sets.Filled(s.memberOf, len(w.awake), none)
	for _, id := range s.awake {
		j := w.joints.all.at(id)
		j.ends = [2]*member{w.enrol(w.jointEnd(j, 0)), w.enrol(w.jointEnd(j, 1))}
		j.begin(s.h)
	}
	w.findChains()
	w.locateJoints()
}

// acts reports whether a joint has anything to do in this step.
func (w *World) acts(j *joint) bool {
	a, b := w.jointEnd(j, 0), w.jointEnd(j, 1)
	return (a.awake() || b.awake()) && !a.disabled && !b.disabled && (a.kind == Dynamic || b.kind == Dynamic)
}

func (w *World) enrol(b *body) *member {
	s := &w.joints.jointSolver
	made := member{body: b, motion: &w.solver.motions[b.slot+1]}
	if b.awake() {
		if index := s.memberOf[b.slot]; index != none {
			return &s.members[index]
		}
		s.memberOf[b.slot], made.mobility = int32(len(s.members)), b.mobility()
		made.contactInertia = b.invInertia.Inverse()
	}
	s.members = append(s.members, made)
	return &s.members[len(s.members)-1]
}

// locateJoints works out the arms, errors and masses for where the bodies have got to.
func (w *World) locateJoints() {
	s := &w.joints.jointSolver
	for _, link := range s.chained {
		for side, m := range link.joint.ends {
			m.tautness += link.joint.impulse.Len() * link.joint.frames[side].Position.Len()
		}
	}
	for i := range s.members {
		s.members[i].follow(s.h)
		s.members[i].tautness = 0
	}
	for _, link := range s.chained {
		link.joint.locate()
	}
	factorChains(s.chained)
}

func (w *World) warmStartJoints() {
	for _, link := range w.joints.chained {
		link.joint.apply(link.joint.impulse, link.joint.torque())
	}
	for i := range w.joints.members {
		m := &w.joints.members[i]
		m.warmSpin = m.motion.spin.wide()
	}
}

// matchContactWarmStart makes the contacts' warm start meet the inertia that the joints' did. Otherwise
// a contact and a joint that balance on a light body would spin it, more in each substep.
func (s *jointSolver) matchContactWarmStart() {
	for i := range s.members {
		if m := &s.members[i]; m.moves() {
			torque := m.contactInertia.Apply(m.motion.spin.wide().Sub(m.warmSpin))
			m.motion.spin = narrow(m.warmSpin.Add(m.invInertia.Apply(torque)))
		}
	}
}

// solveJoints runs with bias before the bodies advance, and without it after.
func (w *World) solveJoints(withBias bool) {
	if !w.hasAwakeJoints() {
		return
	}
	s := &w.joints.jointSolver
	soft := s.soft
	if withBias {
		s.matchContactWarmStart()
	} else {
		soft = rigid
		w.locateJoints()
	}
	for _, link := range s.chained {
		link.joint.solveTurning(soft, s.h)
	}
	solveChains(s.chained, soft)
	if !withBias {
		for _, link := range s.chained {
			j := link.joint
			j.load, j.twistLoad = j.load.Add(j.impulse), j.twistLoad.Add(j.torque())
		}
	}
}

func (j *joint) locate() {
	a, b := j.ends[0], j.ends[1]
	j.arms = [2]geom.Vec{a.rotation.Rotate(j.frames[0].Position), b.rotation.Rotate(j.frames[1].Position)}
	j.gap = b.body.centre.Sub(a.body.centre).Add(b.motion.shift.wide().Sub(a.motion.shift.wide())).Add(j.arms[1].Sub(j.arms[0]))
	var travel float64
	if j.def.Kind == Slider {
		travel = j.openAxis()
	}
	j.yield = a.response(j.arms[0], j.arms[0]).Add(b.response(j.arms[1], j.arms[1]))
	if j.resistsTurning() {
		j.locateTurning()
	}
	if j.def.Kind == Slider {
		j.locateSliding(travel)
	}
}

// slip returns how fast the anchors part, plus the speed at which a spring would close their gap.
func (j *joint) slip(soft jointSpring) geom.Vec {
	a, b := j.ends[0].motion, j.ends[1].motion
	atA, atB := a.velocity.wide().Add(a.spin.wide().Cross(j.arms[0])), b.velocity.wide().Add(b.spin.wide().Cross(j.arms[1]))
	return atB.Sub(atA).Add(capped(j.gap.Scale(soft.biasRate), maxJointPull))
}

// apply gives B an impulse at its anchor and an angular one, and A the opposite.
func (j *joint) apply(impulse, torque geom.Vec) {
	j.ends[0].push(impulse.Neg(), j.arms[0].Cross(impulse).Add(torque).Neg())
	j.ends[1].push(impulse, j.arms[1].Cross(impulse).Add(torque))
}
