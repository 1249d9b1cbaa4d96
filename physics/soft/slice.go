package soft

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// link is a node in an outline that is being cut up.
type link struct {
	node
	next int
	done bool
}

// Slice cuts a body wherever the stroke from start to end crosses it from side to side,
// and returns the bodies that replace it, or nil if it stays whole. Their areas, masses and momenta add up to its own.
func (w *World) Slice(id BodyID, start, end mgl32.Vec2) []BodyID {
	whole := w.find(id)
	if whole == nil || start == end || !geom.Finite(start[0], start[1], end[0], end[1]) {
		return nil
	}
	links := whole.severed(from(start), from(end))
	var (
		pieces   []*body
		momentum vec
		total    float64
	)
	rings := rings(links, whole.size)
	for _, ring := range rings {
		total += areaOf(shapeOf(ring, false))
	}
	if len(rings) < 2 {
		return nil
	}
	for _, ring := range rings {
		// A deformed body's cut may not be straight at rest. If it would tangle there, the piece rests as it is now.
		if _, _, tangled := crossing(shapeOf(ring, true)); tangled || areaOf(shapeOf(ring, true)) <= 0 {
			for i := range ring {
				ring[i].rest = ring[i].at
			}
		}
		piece, share := &body{wobble: whole.wobble, friction: whole.friction}, areaOf(shapeOf(ring, false))/total
		piece.settle(ring, share*whole.mass, share*whole.restArea)
		pieces, momentum = append(pieces, piece), momentum.add(piece.momentum())
	}
	w.Remove(id)
	ids, lost := make([]BodyID, len(pieces)), whole.momentum().sub(momentum).scale(1/whole.mass)
	for i, piece := range pieces {
		for j := range piece.nodes {
			piece.nodes[j].velocity = piece.nodes[j].velocity.add(lost)
		}
		ids[i] = w.admit(piece)
	}
	return ids
}

func (b *body) momentum() (sum vec) {
	for i := range b.nodes {
		sum = sum.addScaled(b.nodes[i].velocity, 1/b.lightness)
	}
	return sum
}

func shapeOf(ring []node, atRest bool) []vec {
	shape := make([]vec, len(ring))
	for i := range ring {
		if shape[i] = ring[i].at; atRest {
			shape[i] = ring[i].rest
		}
	}
	return shape
}

func between(a, b *node, t float64) node {
	return node{at: a.at.lerp(b.at, t), velocity: a.velocity.lerp(b.velocity, t), rest: a.rest.lerp(b.rest, t)}
}

// severed returns the outline with each chord that the stroke covers linked in both ways.
func (b *body) severed(start, end vec) []link {
	type gate struct {
		edge  int
		at    node
		along float64 // 0 at the stroke's start and 1 at its end
	}
	var gates []gate
	stroke, links, spacing := end.sub(start), make([]link, len(b.nodes)), 0.0
	// The line is set a hair to one side, so that it passes through no node and along no edge.
	height := func(n *node) float64 { return stroke.cross(n.at.sub(start))/stroke.length() - float64(1e-7*b.size) }
	for i := range b.nodes {
		first, second := b.edge(i)
		links[i], spacing = link{node: *first, next: (i + 1) % len(b.nodes)}, max(spacing, first.spacing)
		if here, there := height(first), height(second); here > 0 != (there > 0) {
			at := between(first, second, here/(here-there))
			gates = append(gates, gate{i, at, at.at.sub(start).dot(stroke) / stroke.dot(stroke)})
		}
	}
	slices.SortFunc(gates, func(a, b gate) int { return cmp.Compare(a.along, b.along) })
	for pair := range slices.Chunk(gates, 2) {
		if pair[0].along < 0 || pair[1].along > 1 {
			continue
		}
		steps := int(math.Ceil(min(pair[1].at.at.sub(pair[0].at.at).length()/spacing+1e-9, MaxNodes)))
		for side, enter := range pair {
			leave := &pair[1-side]
			links[enter.edge].next = len(links)
			for step := range steps + 1 {
				links = append(links, link{node: between(&enter.at, &leave.at, float64(step)/float64(steps)), next: len(links) + 1})
			}
			links[len(links)-1].next = (leave.edge + 1) % len(b.nodes)
		}
	}
	return links
}

// rings follows the links. It drops the nodes and the shavings that are left where the stroke grazes the outline.
func rings(links []link, size float64) (all [][]node) {
	for first := range links {
		var ring []node
		for at := first; !links[at].done; at = links[at].next {
			if links[at].done = true; links[links[at].next].at.sub(links[at].at).length() > 1e-5*size {
				ring = append(ring, links[at].node)
			}
		}
		if areaOf(shapeOf(ring, false)) > 1e-5*size*size {
			all = append(all, ring)
		}
	}
	return all
}
