// Package soft simulates 2D soft bodies: rings of nodes with springs and pressure, which can be sliced.
//
// Units are metres, kilograms and seconds, and y is up. It works best for bodies
// from 10 cm to 10 m across. The dynamics are position based, in small steps (Macklin
// and others, "Small Steps in Physics Simulation", 2019). The same calls give the same results on any processor.
package soft

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/system/state"
)

const (
	substeps = 5
	maxStep  = 1.0 / 30 // s
	maxSpeed = 12       // m/s; a faster node could pass the middle of a body in one substep, and be pushed out of its far side
)

// WorldOptions configure a world. The zero value is endless, with ordinary gravity.
type WorldOptions struct {
	Gravity   *mgl32.Vec2 // m/s²; nil, or one that is not finite, means 9.81 down
	Low, High mgl32.Vec2  // corners of a tank that holds the bodies, if High is above and right of Low
}

// World holds soft bodies and steps them. Make one with [NewWorld]. It is not safe for concurrent use.
type World struct {
	gravity vec
	tank    *box
	bodies  []*body // in order of ID
	lastID  BodyID

	contacts  []Contact  `state:"scratch"`
	suspects  []suspect  `state:"scratch"`
	tree      bvh.Tree   `state:"scratch"`
	boxes     []geom.Box `state:"scratch"`
	unsettled bool       `state:"scratch"` // the neighbour lists are out of date
	allPairs  bool       `state:"scratch"` // test every node against every outline, to compare with
}

// NewWorld returns an empty world.
func NewWorld(o WorldOptions) *World {
	w := &World{gravity: vec{0, -9.81}}
	if o.Gravity != nil && geom.Finite(o.Gravity[:]...) {
		w.gravity = from(*o.Gravity)
	}
	if o.High[0] > o.Low[0] && o.High[1] > o.Low[1] {
		w.tank = &box{from(o.Low), from(o.High)}
	}
	return w
}

// Clone returns a world that goes on just as this one would, with the same IDs.
func (w *World) Clone() *World {
	c := state.Clone(w)
	c.unsettled = true
	return c
}

// Add makes a body, or reports what is wrong with the definition.
func (w *World) Add(def BodyDef) (BodyID, error) {
	b, err := newBody(def)
	if err != nil {
		return 0, err
	}
	return w.admit(b), nil
}

func (w *World) admit(b *body) BodyID {
	w.lastID++
	b.id, w.bodies, w.unsettled = w.lastID, append(w.bodies, b), true
	return b.id
}

// Remove deletes a body.
func (w *World) Remove(id BodyID) {
	w.bodies, w.unsettled = slices.DeleteFunc(w.bodies, func(b *body) bool { return b.id == id }), true
}

func (w *World) find(id BodyID) *body {
	if at, found := slices.BinarySearchFunc(w.bodies, id, func(b *body, id BodyID) int { return int(b.id - id) }); found {
		return w.bodies[at]
	}
	return nil
}

func (w *World) findNode(n Node) (*body, *node) {
	if b := w.find(n.Body); b != nil && n.Index >= 0 && n.Index < len(b.nodes) {
		return b, &b.nodes[n.Index]
	}
	return nil, nil
}

// Bodies lists the bodies, oldest first.
func (w *World) Bodies() []BodyID {
	ids := make([]BodyID, len(w.bodies))
	for i, b := range w.bodies {
		ids[i] = b.id
	}
	return ids
}

// State is a body as it is now.
type State struct {
	Outline  []mgl32.Vec2 // its nodes, counter-clockwise; the caller owns them
	Area     float32
	Mass     float32
	Velocity mgl32.Vec2 // of its centre of mass
}

// State returns a body's state, or false if it is gone.
func (w *World) State(id BodyID) (State, bool) {
	b := w.find(id)
	if b == nil {
		return State{}, false
	}
	state, momentum := State{Outline: make([]mgl32.Vec2, len(b.nodes)), Area: float32(b.area()), Mass: float32(b.mass)}, vec{}
	for i := range b.nodes {
		state.Outline[i], momentum = b.nodes[i].at.public(), momentum.add(b.nodes[i].velocity)
	}
	state.Velocity = momentum.scale(1 / float64(len(b.nodes))).public()
	return state, true
}

// Push adds to the velocity of a body's nodes.
func (w *World) Push(id BodyID, velocity mgl32.Vec2) {
	if b := w.find(id); b != nil && geom.Finite(velocity[:]...) {
		for i := range b.nodes {
			b.nodes[i].velocity = b.nodes[i].velocity.add(from(velocity))
		}
	}
}

// Pull draws a node, and less so its neighbours, towards a point during the next step, as a hand would.
func (w *World) Pull(n Node, to mgl32.Vec2) {
	if b, _ := w.findNode(n); b != nil && geom.Finite(to[:]...) {
		b.held, b.hand = n.Index, from(to)
	}
}

// Step advances the world by dt seconds, which is cut to a thirtieth. No time passes if dt is not positive.
func (w *World) Step(dt float32) {
	if !(dt > 1e-6) {
		return
	}
	h := min(float64(dt), maxStep) / substeps
	for substep := range substeps {
		for _, b := range w.bodies {
			b.advance(w.gravity, h)
			b.keepShape(h)
			b.stayIn(w.tank)
			b.bound()
			w.unsettled = w.unsettled || !b.reach.holds(b.box)
		}
		w.resolve(substep == substeps-1)
		for _, b := range w.bodies {
			b.stayIn(w.tank)
			b.takeVelocities(h)
		}
	}
	for _, b := range w.bodies {
		b.held = none
		b.adapt(h * substeps)
		b.bound()
	}
}

// findNeighbours lists for each body those that it may touch before one leaves its padded box.
func (w *World) findNeighbours() {
	const padding = 0.15 // of a body's size
	w.boxes, w.unsettled = w.boxes[:0], false
	for _, b := range w.bodies {
		b.reach = b.box.padded(float64(padding * b.size))
		w.boxes = append(w.boxes, geom.Box{Min: geom.V(b.reach.low.x, b.reach.low.y, 0), Max: geom.V(b.reach.high.x, b.reach.high.y, 0)})
	}
	w.tree.Build(w.boxes)
	for i, b := range w.bodies {
		b.near = b.near[:0]
		w.tree.Overlapping(w.boxes[i], func(other int) bool {
			if other != i {
				b.near = append(b.near, w.bodies[other])
			}
			return true
		})
		// By age, so that the result doesn't depend on when the lists were made.
		slices.SortFunc(b.near, func(x, y *body) int { return int(x.id - y.id) })
	}
}
