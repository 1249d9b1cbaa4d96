package soft

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// MaxPasses is how many times the collider goes over the nodes that collided.
const MaxPasses = 5

// clearance is how far past an edge a node is put, against its body's size, so that the next pass finds it outside.
const clearance = 5e-4

// Collision is a node that is inside another body.
type Collision struct {
	Node   Node
	Inside BodyID
}

// Contact is a node that the collider moved.
type Contact struct {
	Node     Node
	From, To mgl32.Vec2
	Pass     int // the last that moved it, from 1 to MaxPasses
	// Unresolved is true if it was still inside a body after the last pass.
	Unresolved bool
}

type suspect struct {
	body       *body
	index      int
	from       vec
	pass       int
	unresolved bool
}

// contains casts a ray along +x and counts the edges that it crosses. An edge has its
// lower end and not its upper, so a ray through a node or along an edge counts rightly.
func (b *body) contains(p vec) (inside bool) {
	for arc := range b.arcs {
		if box := &b.arcs[arc]; signs(p.y-box.low.y, box.high.y-p.y)|signs(box.high.x-p.x, 0) < 0 {
			continue
		}
		crossings := int64(0) // in the sign bit
		for edge := arc * arcEdges; edge < min((arc+1)*arcEdges, len(b.nodes)); edge++ {
			first, second := b.edge(edge)
			from, to := first.at.sub(p), second.at.sub(p)
			fromAbove, toAbove := signs(p.y-first.at.y, 0), signs(p.y-second.at.y, 0)
			crossings ^= (fromAbove ^ toAbove) & (signs(from.cross(to), 0) ^ toAbove)
		}
		inside = inside != (crossings < 0)
	}
	return inside
}

// nearest returns the edge, by its first node, with the point closest to p, and how far along it that is.
func (b *body) nearest(p vec) (edge int, share float64) {
	// The nearest arc usually rules out the others.
	start, least := 0, math.Inf(1)
	for arc := range b.arcs {
		if squared := b.arcs[arc].distance2(p); squared < least {
			start, least = arc, squared
		}
	}
	least = math.Inf(1)
	for turn := range b.arcs {
		arc := start + turn
		if arc >= len(b.arcs) {
			arc -= len(b.arcs)
		}
		if turn > 0 && b.arcs[arc].distance2(p) >= least {
			continue
		}
		for i := arc * arcEdges; i < min((arc+1)*arcEdges, len(b.nodes)); i++ {
			first, second := b.edge(i)
			offset, along, t := p.sub(first.at), second.at.sub(first.at), 0.0
			if reach, length := offset.dot(along), along.dot(along); reach >= length {
				t = 1
			} else if reach > 0 {
				t = reach / length
			}
			if gap := offset.addScaled(along, -t); gap.dot(gap) < least {
				edge, share, least = i, t, gap.dot(gap)
			}
		}
	}
	return edge, share
}

func (b *body) edge(start int) (first, second *node) {
	if start+1 == len(b.nodes) {
		return &b.nodes[start], &b.nodes[0]
	}
	return &b.nodes[start], &b.nodes[start+1]
}

// expel moves a node to the closest point of a body's outline. That edge gives way
// too, by mass, and friction acts on both alike, so momentum is kept.
func (b *body) expel(owner *body, index int) {
	n := &owner.nodes[index]
	edge, t := b.nearest(n.at)
	first, second := b.edge(edge)
	push := first.at.lerp(second.at, t).sub(n.at)
	slip := n.at.sub(n.before).sub(first.at.sub(first.before).lerp(second.at.sub(second.before), t))
	out := push
	if out == (vec{}) {
		out = second.at.sub(first.at).right()
	}
	if length := out.length(); length > 0 {
		push = push.addScaled(out, clearance*min(b.size, owner.size)/length)
	}
	push = push.add(drag(slip, push, math.Sqrt(b.friction*owner.friction)))
	push = push.scale(1 / (owner.lightness + float64(b.lightness*(float64((1-t)*(1-t))+float64(t*t)))))
	n.at = n.at.addScaled(push, owner.lightness)
	first.at, second.at = first.at.addScaled(push, -b.lightness*(1-t)), second.at.addScaled(push, -b.lightness*t)
	owner.moved(index)
	b.moved(edge)
	b.moved((edge + 1) % len(b.nodes))
}

// around returns a body, other than its own, that a node is inside.
func (w *World) around(owner *body, p vec) *body {
	for _, other := range w.candidates(owner) {
		if other != owner && (w.allPairs || other.box.has(p)) && other.contains(p) {
			return other
		}
	}
	return nil
}

func (w *World) candidates(b *body) []*body {
	if w.allPairs {
		return w.bodies
	}
	if w.unsettled {
		w.findNeighbours()
	}
	return b.near
}

// resolve tests every node once, and then only those that collided.
func (w *World) resolve(report bool) {
	w.suspects = w.suspects[:0]
	for _, b := range w.bodies {
		w.firstPass(b)
	}
	for i := range w.suspects {
		w.suspects[i].unresolved = true
	}
	for pass := 2; pass <= MaxPasses || report && pass == MaxPasses+1; pass++ {
		for i := range w.suspects {
			s := &w.suspects[i]
			if !s.unresolved {
				continue
			}
			other := w.around(s.body, s.body.nodes[s.index].at)
			if s.unresolved = other != nil; s.unresolved && pass <= MaxPasses {
				other.expel(s.body, s.index)
				s.pass = pass
			}
		}
	}
	if report {
		w.contacts = w.contacts[:0]
		for _, s := range w.suspects {
			w.contacts = append(w.contacts, Contact{Node{s.body.id, s.index}, s.from.public(), s.body.nodes[s.index].at.public(), s.pass, s.unresolved})
		}
	}
}

func (w *World) firstPass(b *body) {
	var room [16]*body
	touching := room[:0]
	for _, other := range w.candidates(b) {
		if other != b && (w.allPairs || other.box.meets(&b.box)) {
			touching = append(touching, other)
		}
	}
	for i := 0; len(touching) > 0 && i < len(b.nodes); i++ {
		n := &b.nodes[i]
		start, collided := n.at, false
		for _, other := range touching {
			if (w.allPairs || other.box.has(n.at)) && other.contains(n.at) {
				other.expel(b, i)
				collided = true
			}
		}
		if collided {
			w.suspects = append(w.suspects, suspect{body: b, index: i, from: start, pass: 1})
		}
	}
}

func (w *World) refresh() {
	for _, b := range w.bodies {
		b.bound()
		w.unsettled = w.unsettled || !b.reach.holds(b.box)
	}
}

// Resolve runs the collider once, with no time passing, and returns what it did, as [World.Contacts] does.
func (w *World) Resolve() []Contact {
	for _, b := range w.bodies {
		for i := range b.nodes {
			b.nodes[i].before = b.nodes[i].at
		}
	}
	w.refresh()
	w.resolve(true)
	return w.contacts
}

// Contacts returns the nodes that the collider moved at the end of the last step. The slice is the world's, and holds until the next.
func (w *World) Contacts() []Contact { return w.contacts }

// Colliding returns, for the given nodes or for all if none is given, each other body that they are inside.
func (w *World) Colliding(nodes ...Node) (found []Collision) {
	w.refresh()
	check := func(b *body, index int) {
		for _, other := range w.candidates(b) {
			if p := b.nodes[index].at; other != b && other.box.has(p) && other.contains(p) {
				found = append(found, Collision{Node{b.id, index}, other.id})
			}
		}
	}
	for _, n := range nodes {
		if b, _ := w.findNode(n); b != nil {
			check(b, n.Index)
		}
	}
	for i := 0; len(nodes) == 0 && i < len(w.bodies); i++ {
		for index := range w.bodies[i].nodes {
			check(w.bodies[i], index)
		}
	}
	return found
}

// BodyAt returns the oldest body that a point is inside, or false.
func (w *World) BodyAt(p mgl32.Vec2) (BodyID, bool) {
	for _, b := range w.bodies {
		if b.contains(from(p)) {
			return b.id, true
		}
	}
	return 0, false
}

// ClosestPoint returns the point of a body's outline that is closest to p, or false if the body is gone.
func (w *World) ClosestPoint(id BodyID, p mgl32.Vec2) (mgl32.Vec2, bool) {
	b := w.find(id)
	if b == nil || !geom.Finite(p[:]...) {
		return p, false
	}
	edge, share := b.nearest(from(p))
	first, second := b.edge(edge)
	return first.at.lerp(second.at, share).public(), true
}

// MoveToClosestEdge puts a node on the closest point of a body's outline and returns that point. Nothing else moves.
func (w *World) MoveToClosestEdge(n Node, id BodyID) (mgl32.Vec2, bool) {
	owner, moved := w.findNode(n)
	if moved == nil {
		return mgl32.Vec2{}, false
	}
	to, ok := w.ClosestPoint(id, moved.at.public())
	if ok {
		moved.at = from(to)
		owner.bound()
	}
	return to, ok
}
