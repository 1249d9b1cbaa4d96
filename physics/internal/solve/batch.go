package solve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// width is how many manifolds a batch holds: the float32s in a 256-bit register.
const width = 8

type lanes [width]float32

type vecLanes struct{ x, y, z lanes }

func (v *vecLanes) at(lane int) simd.Vec { return simd.Vec{X: v.x[lane], Y: v.y[lane], Z: v.z[lane]} }

func (v *vecLanes) set(lane int, to geom.Vec) {
	v.x[lane], v.y[lane], v.z[lane] = float32(to.X), float32(to.Y), float32(to.Z)
}

// row is the angular half of one constraint's Jacobian, and its accumulated impulse.
type row struct {
	armA, armB   vecLanes // the speed along the constraint for each unit of spin
	turnA, turnB vecLanes // the spin that a unit of impulse gives
	mass         lanes
	impulse      lanes
}

// rate returns the speed along the row that two spins make, or the distance that two turns do.
func (r *row) rate(lane int, a, b simd.Vec) float32 {
	return float32(r.armB.x[lane]*b.X) + float32(r.armB.y[lane]*b.Y) + float32(r.armB.z[lane]*b.Z) -
		(float32(r.armA.x[lane]*a.X) + float32(r.armA.y[lane]*a.Y) + float32(r.armA.z[lane]*a.Z))
}

// pointRow keeps one point from sinking in.
type pointRow struct {
	row
	separation lanes // when the step began
	gap        lanes // the separation since the bodies last advanced
	lever      lanes // the distance from the centre of friction
	total      lanes // the impulse over all substeps
}

// kernelMotion is declared here so that the assembler is told where its fields lie.
type kernelMotion rigid.Motion

// batch holds manifolds that share no dynamic body, as a structure of arrays.
// Lanes and points that are not in use have no mass, so a vector kernel may run them all.
type batch struct {
	a, b                    [width]int32 // motions
	outA, outB              [width]int32 // the same, but immobile for a body that isn't dynamic
	counts                  [width]int32 // points
	repeats                 [width]int32 // extra passes over those points
	links                   [width]int32
	size                    int // lanes in use
	mostPoints, mostRepeats int
	twists, rolled          bool    // some lane uses those rows
	_                       [6]byte // keeps the vectors aligned
	invMassA, invMassB      lanes
	invMass                 lanes // of the pair along the normal, which is less than their sum if one is locked
	softness                softness

	normal vecLanes
	points [collide.MaxPoints]pointRow

	friction lanes
	tangents [2]vecLanes
	slides   [2]row // their masses are the diagonal of a 2x2 matrix
	coupling lanes  // the rest of that matrix
	twist    row

	rolling lanes // the lever of the rolling resistance
	rolls   [2]row
}

// softness makes a constraint a damped spring (Catto, "Soft Constraints", GDC 2011).
type softness struct{ biasRate, massScale, impulseScale lanes }

// pass is what the kernels need to know of the pass in progress, spread over the lanes.
type pass struct {
	rigid       softness
	perSecond   lanes // substeps
	fastestPush lanes
	leastLimit  lanes
	ending      [width]int32 // all ones if it is
	relaxing    bool
}

// leastLimit is the least that friction is limited to, so that the limit can be divided by.
const leastLimit = 0x1p-100

var allLanes = [width]int32{-1, -1, -1, -1, -1, -1, -1, -1}

func spread(x float32) lanes { return lanes{x, x, x, x, x, x, x, x} }

func newPass(h float32) pass {
	return pass{rigid: softness{massScale: spread(1)}, perSecond: spread(1 / h), fastestPush: spread(-tuning.MaxPushOut), leastLimit: spread(leastLimit)}
}

// empty readies a batch for its lanes. Most of it is rows that few manifolds use, which are cleared only when one does.
func (t *batch) empty(mostPoints int) {
	t.a, t.b, t.outA, t.outB, t.repeats = [width]int32{}, [width]int32{}, [width]int32{}, [width]int32{}, [width]int32{}
	t.mostPoints, t.mostRepeats, t.twists, t.rolled = mostPoints, 0, false, false
	clear(t.points[:mostPoints])
	if t.size < width {
		t.invMassA, t.invMassB, t.invMass, t.softness, t.normal = lanes{}, lanes{}, lanes{}, softness{}, vecLanes{}
		t.friction, t.tangents, t.slides, t.coupling, t.rolling = lanes{}, [2]vecLanes{}, [2]row{}, lanes{}, lanes{}
	}
}
