package soft

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// MaxNodes is the most nodes in one outline.
const MaxNodes = 2048

const (
	none     = -1
	arcEdges = 4
	damping  = 3.5 // per second, of the wobble alone
	// The skin's springs ring this many times faster than those to the rest shape.
	skinRatio = 9
	bendRatio = 4 // likewise for those that smooth out creases
	handHertz = 14
)

// BodyID names a body in one world. The zero ID names none, and the ID of a removed body is harmless.
type BodyID int64

// Node names a node by its place in its body's outline.
type Node struct {
	Body  BodyID
	Index int
}

// BodyDef describes a body to add. Only Outline is required.
type BodyDef struct {
	Outline  []mgl32.Vec2 // the shape at rest, either way round; it is turned counter-clockwise
	Velocity mgl32.Vec2
	Density  float32 // kg/m²; zero means 100
	Wobble   float32 // how often it wobbles, in Hz; zero means 6
	Friction float32 // zero means 0.4. A pair uses the geometric mean.
}

type node struct {
	at, before, velocity vec
	rest                 vec     // from the centre, at rest
	spacing              float64 // to the next node, at rest
}

type body struct {
	id    BodyID
	nodes []node
	box   box
	arcs  []box   // around each run of arcEdges edges
	reach box     `state:"scratch"` // the box that near was found for
	near  []*body `state:"scratch"`

	mass, lightness  float64 // lightness is one over a node's mass
	restArea, size   float64
	wobble, friction float64
	swell            float64 // area that the pressure aims for on top, to make up for what the load squeezes out

	held int // the node that is pulled, or none
	hand vec
}

func newBody(def BodyDef) (*body, error) {
	n := len(def.Outline)
	if n < 3 || n > MaxNodes {
		return nil, fmt.Errorf("soft: the outline has %d nodes; it needs from 3 to %d", n, MaxNodes)
	}
	if !geom.Finite(def.Velocity[0], def.Velocity[1], def.Density, def.Wobble, def.Friction) || min(def.Density, def.Wobble, def.Friction) < 0 {
		return nil, errors.New("soft: the velocity, density, wobble or friction is negative or not finite")
	}
	outline := make([]vec, n)
	for i, p := range def.Outline {
		if outline[i] = from(p); !geom.Finite(p[:]...) || p == def.Outline[(i+1)%n] {
			return nil, fmt.Errorf("soft: node %d, at %v, is not finite or is where the next is", i, p)
		}
	}
	if first, second, found := crossing(outline); found {
		return nil, fmt.Errorf("soft: the outline crosses itself, at the edges from nodes %d and %d", first, second)
	}
	if areaOf(outline) < 0 {
		slices.Reverse(outline)
	}
	area := areaOf(outline)
	if !(area > 0) {
		return nil, errors.New("soft: the outline has no area")
	}
	nodes := make([]node, n)
	for i, p := range outline {
		nodes[i] = node{at: p, rest: p, velocity: from(def.Velocity)}
	}
	b := &body{wobble: float64(cmp.Or(def.Wobble, 6)), friction: float64(cmp.Or(def.Friction, 0.4))}
	b.settle(nodes, area*float64(cmp.Or(def.Density, 100)), area)
	return b, nil
}

// settle takes over nodes whose rest shape may be anywhere and of any size.
func (b *body) settle(nodes []node, mass, restArea float64) {
	var centre vec
	shape := make([]vec, len(nodes))
	for i := range nodes {
		shape[i], centre = nodes[i].rest, centre.addScaled(nodes[i].rest, 1/float64(len(nodes)))
	}
	scale := math.Sqrt(restArea / areaOf(shape))
	for i := range nodes {
		nodes[i].before, nodes[i].rest = nodes[i].at, shape[i].sub(centre).scale(scale)
		nodes[i].spacing = shape[(i+1)%len(shape)].sub(shape[i]).length() * scale
	}
	b.nodes, b.mass, b.lightness, b.restArea, b.size, b.held = nodes, mass, float64(len(nodes))/mass, restArea, math.Sqrt(restArea), none
	b.bound()
}

func (b *body) bound() {
	n := len(b.nodes)
	b.arcs = sets.Resize(b.arcs, (n+arcEdges-1)/arcEdges)
	b.box = box{b.nodes[0].at, b.nodes[0].at}
	for arc := range b.arcs {
		end := min((arc+1)*arcEdges, n)
		_, last := b.edge(end - 1)
		around := box{last.at, last.at}
		for i := arc * arcEdges; i < end; i++ {
			around.include(b.nodes[i].at)
		}
		b.arcs[arc] = around
		b.box.include(around.low)
		b.box.include(around.high)
	}
}

// moved widens the boxes that hold a node.
func (b *body) moved(index int) {
	at, arc := b.nodes[index].at, index/arcEdges
	if index%arcEdges == 0 { // it also ends the arc before
		if index == 0 {
			b.arcs[len(b.arcs)-1].include(at)
		} else {
			b.arcs[arc-1].include(at)
		}
	}
	if !b.arcs[arc].has(at) {
		b.arcs[arc].include(at)
		b.box.include(at)
	}
}

func (b *body) area() (area float64) {
	origin := b.nodes[0].at
	last := vec{}
	for i := range b.nodes {
		next := b.nodes[i].at.sub(origin)
		area, last = area+last.cross(next), next
	}
	return float64(area / 2)
}

func (b *body) advance(gravity vec, h float64) {
	for i := range b.nodes {
		n := &b.nodes[i]
		n.velocity = n.velocity.addScaled(gravity, h)
		if squared := n.velocity.dot(n.velocity); squared > maxSpeed*maxSpeed {
			n.velocity = n.velocity.scale(maxSpeed / math.Sqrt(squared))
		}
		n.before, n.at = n.at, n.at.addScaled(n.velocity, h)
	}
	if b.held != none {
		b.followHand(h)
	}
}

// give returns how much of its stretch a spring of this frequency undoes in a substep.
func give(hertz, h float64) float64 {
	stiffness := 2 * math.Pi * hertz * h
	return stiffness * stiffness / (1 + float64(stiffness*stiffness))
}

func (b *body) followHand(h float64) {
	n, spread := len(b.nodes), len(b.nodes)/8+1
	pull := b.hand.sub(b.nodes[b.held].at)
	if length := pull.length(); length > b.size/2 { // a hand has only so much strength
		pull = pull.scale(b.size / 2 / length)
	}
	for offset := 1 - spread; offset < spread; offset++ {
		held, grip := &b.nodes[(b.held+offset+n)%n], 1-math.Abs(float64(offset))/float64(spread)
		held.at = held.at.addScaled(pull, grip*give(handHertz, h)).addScaled(held.velocity, -0.15*grip*h)
	}
}

// keepShape applies the springs and the pressure. None of them moves the centre of mass.
func (b *body) keepShape(h float64) {
	nodes, last := b.nodes, &b.nodes[len(b.nodes)-1]

	// Springs tie each node to its place in the rest shape, turned to fit (Müller and others, 2005).
	var centre, turn vec
	for i := range nodes {
		p, rest := nodes[i].at, nodes[i].rest
		centre, turn = centre.add(p), turn.add(vec{rest.dot(p), rest.cross(p)})
	}
	if length := turn.length(); length > 0 {
		centre, turn = centre.scale(1/float64(len(nodes))), turn.scale(1/length)
		share := give(b.wobble, h)
		for i := range nodes {
			nodes[i].at = nodes[i].at.lerp(centre.add(nodes[i].rest.turned(turn)), share)
		}
		b.smooth(turn, give(bendRatio*b.wobble, h)/2)
	}

	// The skin only pulls, since pushing would wrinkle it. Every other spring goes
	// first, so that no error travels round the ring and spins it.
	share := give(skinRatio*b.wobble, h) / 2
	for start := range 2 {
		for i := start; i < len(nodes); i += 2 {
			first, second := last, &nodes[i]
			if i > 0 {
				first = &nodes[i-1]
			}
			along := second.at.sub(first.at)
			if squared := along.dot(along); squared > first.spacing*first.spacing {
				along = along.scale(share * (1 - first.spacing/math.Sqrt(squared)))
				first.at, second.at = first.at.add(along), second.at.sub(along)
			}
		}
	}
	b.inflate()
}

// smooth makes neighbours share their departures from the rest shape, as the inside of a solid would.
func (b *body) smooth(turn vec, share float64) {
	last := &b.nodes[len(b.nodes)-1]
	previous, departure := last, last.at.sub(last.rest.turned(turn))
	lastDeparture := departure
	for i := range b.nodes {
		n, next := &b.nodes[i], lastDeparture
		if n != last {
			next = n.at.sub(n.rest.turned(turn))
		}
		pull := next.sub(departure).scale(share)
		previous.at, n.at, previous, departure = previous.at.add(pull), n.at.sub(pull), n, next
	}
}

// inflate moves each node along the area's gradient, by as much as restores the area.
func (b *body) inflate() {
	nodes, n := b.nodes, len(b.nodes)
	area, steepness := 0.0, 0.0
	before, first := nodes[n-1].at, nodes[0].at
	for i := range nodes {
		after := first
		if i+1 < n {
			after = nodes[i+1].at
		}
		out := after.sub(before).right()
		area, steepness, before = area+float64(nodes[i].at.sub(first).dot(out)/4), steepness+out.dot(out), nodes[i].at
	}
	if steepness == 0 {
		return
	}
	pressure := 2 * (b.restArea + b.swell - area) / steepness
	for i := range nodes {
		after, here := first, nodes[i].at
		if i+1 < n {
			after = nodes[i+1].at
		}
		nodes[i].at, before = here.addScaled(after.sub(before).right(), pressure), here
	}
}

// adapt lets the pressure rise under a lasting load. It must be slow, or it would pump a pile up and down.
func (b *body) adapt(dt float64) {
	const gain, seconds = 2, 3
	b.swell = geom.Clamp(b.swell+(gain*(b.restArea-b.area())-b.swell)*dt/seconds, 0, b.restArea/4)
}

func (b *body) stayIn(tank *box) {
	for i := 0; tank != nil && i < len(b.nodes); i++ {
		n := &b.nodes[i]
		if tank.has(n.at) {
			continue
		}
		inside := vec{geom.Clamp(n.at.x, tank.low.x, tank.high.x), geom.Clamp(n.at.y, tank.low.y, tank.high.y)}
		push := inside.sub(n.at)
		n.at = inside.add(drag(inside.sub(n.before), push, b.friction))
		n.at = vec{geom.Clamp(n.at.x, tank.low.x, tank.high.x), geom.Clamp(n.at.y, tank.low.y, tank.high.y)}
	}
}

// drag returns the move that friction makes against a slip, at a contact that was pushed apart by push.
func drag(slip, push vec, friction float64) vec {
	if push == (vec{}) {
		return vec{}
	}
	tangent := push.right()
	return tangent.scale(-geom.Clamp(slip.dot(tangent)/push.dot(push), -friction, friction))
}

// takeVelocities reads them off the moves, and damps all but the motion of the body as a whole.
func (b *body) takeVelocities(h float64) {
	var centre, mean vec
	moment, inertia, origin, count := 0.0, 0.0, b.nodes[0].at, float64(len(b.nodes))
	for i := range b.nodes {
		n := &b.nodes[i]
		arm := n.at.sub(origin)
		n.velocity = n.at.sub(n.before).scale(1 / h)
		centre, mean, moment, inertia = centre.add(arm), mean.add(n.velocity), moment+arm.cross(n.velocity), inertia+arm.dot(arm)
	}
	centre, mean = centre.scale(1/count), mean.scale(1/count)
	spin := (moment - float64(count*centre.cross(mean))) / max(inertia-float64(count*centre.dot(centre)), math.SmallestNonzeroFloat32)
	centre = centre.add(origin)
	for i := range b.nodes {
		n := &b.nodes[i]
		n.velocity = n.velocity.lerp(mean.addScaled(n.at.sub(centre).right(), -spin), damping*h)
	}
}
