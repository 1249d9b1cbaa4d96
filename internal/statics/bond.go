package statics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics/multigrid"
)

// Ground stands in a bond for a foundation.
const Ground = multigrid.Ground

// Mortar is what a bond bears. A strength may be infinite.
type Mortar struct {
	Tension, Shear, Compression float64 // Pa
	Friction                    float64
	Brittleness                 float64 // a blow tears it with the usual energy over one plus this
	Reach                       float64 // m across which it ties parts that share no face; zero for not at all
}

// Condition is what is left of a bond.
type Condition uint8

// The conditions, in the order that a bond passes through them.
const (
	Intact  Condition = iota
	Cracked           // it bears only compression and friction
	Lost
)

// Bond joins part A to part B, or to the ground. Its section's normal points out of A.
type Bond struct {
	A, B       int32
	Section    *Section
	Mortar     *Mortar
	Foundation uint64 // the caller's name for what a bond to the ground is on
	Condition  Condition

	gaping       uint8   // a bit for each corner of a cracked joint that has parted
	strikes      uint8   // rounds in which a cracked joint carried what it can't, and got no relief
	opened, slid float32 // how much softer its gaping corners, and its shear, have been made: zero for not at all
	excess       float32 // N that it carried and could not have

	// Ratio is its stress over its strength in the last round: it fails past one.
	Ratio float32
}

// effort is a motion or a load at a section's centre, along its axes.
type effort struct {
	normal         float64 // parting, or tension
	slopeU, slopeV float64 // how the parting grows along each axis, or the first moments of the tension
	shearU, shearV float64
	twist          float64
}

// at returns how far a motion parts a corner.
func (e *effort) at(c corner) float64 {
	return e.normal + float64(e.slopeU*float64(c.u)) + float64(e.slopeV*float64(c.v))
}

// tangential returns the shear force, with the twist as the force that would resist it around the section.
func (e *effort) tangential(s *Section) float64 {
	return math.Sqrt(float64(e.shearU*e.shearU) + float64(e.shearV*e.shearV) + e.twist*e.twist*s.Area/(s.uu+s.vv))
}

// line returns the load, at the origin, of a force through a point.
func line(force, point geom.Vec) multigrid.Vector { return join(force, point.Cross(force)) }

func join(a, b geom.Vec) multigrid.Vector { return multigrid.Vector{a.X, a.Y, a.Z, b.X, b.Y, b.Z} }

func halves(v *multigrid.Vector) (linear, angular geom.Vec) {
	return geom.V(v[0], v[1], v[2]), geom.V(v[3], v[4], v[5])
}

func addSpring(m *multigrid.Matrix, force, moment geom.Vec, stiffness float64) {
	var w multigrid.Vector
	w[0], w[1], w[2] = force.X, force.Y, force.Z
	w[3], w[4], w[5] = moment.X, moment.Y, moment.Z
	m.AddSpring(&w, stiffness)
}

// grip and hold return the share of their stiffness that is left to a joint's shear, and to its gaping corners.
func (b *Bond) grip() float64 { return 1 / (1 + float64(b.slid)) }
func (b *Bond) hold() float64 { return 1 / (1 + float64(b.opened)) }

// bearing returns the area on which a corner of a cracked joint bears.
func (b *Bond) bearing(corner int) float64 {
	area := b.Section.Area / float64(b.Section.count)
	if b.gaping>>corner&1 == 1 {
		return b.hold() * area
	}
	return area
}

// stiffen adds the bond's springs to m. An intact bond is a prism of its section, with modulus over length k.
// A cracked one stands on the corners of its outline, so it hinges just when the thrust leaves that.
func (b *Bond) stiffen(m *multigrid.Matrix, origin geom.Vec, k float64) {
	s := b.Section
	centre, v := s.Centre.Sub(origin), s.Normal.Cross(s.u)
	shear := k * shearModulus * b.grip()
	addSpring(m, s.u, centre.Cross(s.u), shear*s.Area)
	addSpring(m, v, centre.Cross(v), shear*s.Area)
	addSpring(m, geom.Vec{}, s.Normal, shear*(s.uu+s.vv))
	if b.Condition == Intact {
		addSpring(m, s.Normal, centre.Cross(s.Normal), k*s.Area)
		addSpring(m, geom.Vec{}, s.u, k*s.vv)
		addSpring(m, geom.Vec{}, v, k*s.uu)
		return
	}
	for i, c := range s.corners() {
		point := centre.AddScaled(s.u, float64(c.u)).AddScaled(v, float64(c.v))
		addSpring(m, s.Normal, point.Cross(s.Normal), k*b.bearing(i))
	}
}

// weight is the stiffness by which the solver clusters parts. A joint that gapes or slides hardly holds them together.
func (b *Bond) weight(k float64) float32 {
	share := b.grip()
	if b.gaping != 0 {
		share = min(share, b.hold())
	}
	return float32(k * b.Section.Area * share)
}

// strain sets e from the motions of the bond's parts, times k.
func (b *Bond) strain(e *effort, ofA, ofB *multigrid.Vector, origin geom.Vec, k float64) {
	s := b.Section
	turn := geom.V(ofB[3]-ofA[3], ofB[4]-ofA[4], ofB[5]-ofA[5]).Scale(k)
	shift := geom.V(ofB[0]-ofA[0], ofB[1]-ofA[1], ofB[2]-ofA[2]).Scale(k).Add(turn.Cross(s.Centre.Sub(origin)))
	v := s.Normal.Cross(s.u)
	e.normal, e.twist = shift.Dot(s.Normal), turn.Dot(s.Normal)
	e.slopeU, e.slopeV = -turn.Dot(v), turn.Dot(s.u)
	e.shearU, e.shearV = shift.Dot(s.u), shift.Dot(v)
}

// carry sets load to what the bond carries at a strain.
func (b *Bond) carry(load, strain *effort) {
	s := b.Section
	shear := shearModulus * b.grip()
	load.shearU, load.shearV = shear*s.Area*strain.shearU, shear*s.Area*strain.shearV
	load.twist = shear * (s.uu + s.vv) * strain.twist
	if b.Condition == Intact {
		load.normal = s.Area * strain.normal
		load.slopeU, load.slopeV = s.uu*strain.slopeU, s.vv*strain.slopeV
		return
	}
	load.normal, load.slopeU, load.slopeV = 0, 0, 0
	for i, c := range s.corners() {
		force := float64(b.bearing(i) * strain.at(c))
		load.normal += force
		load.slopeU += float64(force * float64(c.u))
		load.slopeV += float64(force * float64(c.v))
	}
}

// Stress is the worst of each kind in a bond, in pascals.
type Stress struct {
	Tension, Compression float64 // at the edge: normal force over area, with moment over section modulus
	Shear                float64 // force over area, with torque over polar modulus
	Pressure             float64 // the mean compression, which gives friction
}

func (b *Bond) stress(strain *effort) Stress {
	var tension, compression float64
	for _, c := range b.Section.corners() {
		switch stress := strain.at(c); {
		case stress > tension:
			tension = stress
		case -stress > compression:
			compression = -stress
		}
	}
	slide := math.Sqrt(float64(strain.shearU*strain.shearU)+float64(strain.shearV*strain.shearV)) + float64(math.Abs(strain.twist)*b.Section.reach)
	return Stress{tension, compression, shearModulus * slide, max(-strain.normal, 0)}
}

// ratios returns how near a stress is to cracking the mortar, and to crushing it.
func (m *Mortar) ratios(s Stress) (crack, crush float64) {
	pull := s.Tension / (m.Tension + leastStress)
	slide := s.Shear / (m.Shear + float64(m.Friction*s.Pressure) + leastStress)
	return max(pull, slide), s.Compression / (m.Compression + leastStress)
}
