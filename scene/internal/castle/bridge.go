package castle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
)

const (
	arches     = 3
	voussoirs  = 11
	intrados   = 1.65 // m, in radius
	extrados   = 2.15
	pierCourse = 0.45
	springing  = 4 * pierCourse
	halfWidth  = 1.1
	deckDepth  = 0.25

	// BridgeLength is from the middle of one end pier to the middle of the other.
	BridgeLength = arches * 2 * extrados
)

// Bridge returns a bridge of round arches, which runs along x from a point under the middle of its first pier.
func Bridge(foot mgl32.Vec3) []destruct.PropDef {
	m := newMason(foot)
	for pier := range arches + 1 {
		m.pier(float32(2*extrados*float32(pier)), pier > 0, pier < arches)
	}
	for arch := range arches {
		m.arch(float32(extrados * float32(2*arch+1)))
	}
	m.roadway(springing + onArch(voussoirs/2, extrados)[1])
	return m.parts
}

// onArch returns where a joint of an arch meets a circle, from its centre. The joints count from the side of +x.
func onArch(joint int, radius float32) mgl32.Vec2 {
	sin, cos := fmath.Sincos(math.Pi * float64(joint) / voussoirs)
	return mgl32.Vec2{float32(radius * float32(cos)), float32(radius * float32(sin))}
}

// across lays an outline of x and y through the bridge's width. Odd courses have three blocks and even ones two, which breaks the joints.
func (m *mason) across(of *stuff, course int, lowLeft, lowRight, highRight, highLeft mgl32.Vec2) {
	blocks := 2 + course%2
	for i := range blocks {
		back := float32(halfWidth * (2*float32(i)/float32(blocks) - 1))
		front := back + 2*halfWidth/float32(blocks)
		m.lay(of, [8]mgl32.Vec3{
			lowLeft.Vec3(front), lowRight.Vec3(front), lowRight.Vec3(back), lowLeft.Vec3(back),
			highLeft.Vec3(front), highRight.Vec3(front), highRight.Vec3(back), highLeft.Vec3(back),
		})
	}
}

func (m *mason) arch(x float32) {
	centre := mgl32.Vec2{x, springing}
	for i := range voussoirs {
		at := func(joint int, radius float32) mgl32.Vec2 { return centre.Add(onArch(joint, radius)) }
		m.across(stuffs().trim, i, at(i+1, intrados), at(i, intrados), at(i, extrados), at(i+1, extrados))
	}
}

// pier lays a pier and the spandrel over it, whose courses meet the joints of the arches on either side.
// Where there is no arch, it is a thick abutment.
func (m *mason) pier(x float32, left, right bool) {
	const abutment = 1.2 // m from the pier's middle
	side := func(arched bool, reach float32) float32 {
		if arched {
			return reach
		}
		return abutment
	}
	row := func(course int, bottom, top, below, above float32) {
		lowLeft, lowRight := mgl32.Vec2{x - side(left, below), bottom}, mgl32.Vec2{x + side(right, below), bottom}
		highLeft, highRight := mgl32.Vec2{x - side(left, above), top}, mgl32.Vec2{x + side(right, above), top}
		blocks := 1 + int((lowRight[0]-lowLeft[0])/0.9)
		for i := range blocks {
			from, to := float32(i)/float32(blocks), float32(i+1)/float32(blocks)
			m.across(stuffs().ashlar, course, between(lowLeft, lowRight, from), between(lowLeft, lowRight, to), between(highLeft, highRight, to), between(highLeft, highRight, from))
		}
	}
	for course := range int(springing / pierCourse) {
		row(course, float32(pierCourse*float32(course)), float32(pierCourse*float32(course+1)), extrados-intrados, extrados-intrados)
	}
	for joint := range voussoirs / 2 {
		if joint == 0 && left && right {
			continue // two arches leave only a sliver between them there
		}
		below, above := onArch(joint, extrados), onArch(joint+1, extrados)
		row(joint, springing+below[1], springing+above[1], extrados-below[0], extrados-above[0])
	}
}

func between(a, b mgl32.Vec2, share float32) mgl32.Vec2 { return fmath.AddScaled(a, b.Sub(a), share) }

// roadway lays flags, and a parapet along each side.
func (m *mason) roadway(height float32) {
	const flags, start, length, eave = 18, -1.2, BridgeLength + 2.4, halfWidth + 0.1
	y, top := stuffs(), height+deckDepth
	at := func(flag float32) float32 { return start + length*mgl32.Clamp(flag, 0, flags)/flags }
	for i := range flags + 1 {
		flag := float32(i)
		for _, z := range [2][2]float32{{-eave, -eave + 0.3}, {eave - 0.3, eave}} {
			m.box(y.ashlar, mgl32.Vec3{at(flag - 0.5), top, z[0]}, mgl32.Vec3{at(flag + 0.5), top + 0.5, z[1]})
		}
		if i < flags {
			m.box(y.trim, mgl32.Vec3{at(flag), height, -eave}, mgl32.Vec3{at(flag + 1), top, 0})
			m.box(y.trim, mgl32.Vec3{at(flag), height, 0}, mgl32.Vec3{at(flag + 1), top, eave})
		}
	}
}
