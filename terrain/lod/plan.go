package lod

import (
	"container/heap"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// A chunk's error is taken to lie between these, in its own cells.
const (
	leastError = 1.0 / 16 // even smooth ground needs vertices for its shading, and to find what stands on it
	mostError  = 1.0 / 4  // or a crease would draw in all the detail that there is
	editError  = 1.0 / 2  // for a chunk with edits, which its samples may miss
	editSize   = 4        // of the ground's cells: about the most that a missed edit is worth
)

// plan chooses the chunks of a view, from the families that the octree has.
type plan struct {
	*octree
	Options
	eye geom.Vec // in the ground's cells, as all its lengths are
	top int      // the level of the roots

	split     map[node]*family
	order     []node // of the splits
	queue     candidates
	triangles int
	used      int
	missing   []node // the families that it lacked, the most needed first
	stale     []node // those that it found out of date
}

// rootLevel returns the lowest whose nodes are so wide that the roots have few triangles within the reach.
func rootLevel(reach, cellSize float32) int {
	level := 1
	for float32(int(cells)<<level)*cellSize < 4*reach && level < 20 {
		level++
	}
	return level
}

func newPlan(t *octree, o Options, eye mgl32.Vec3, top int) *plan {
	grid := t.ground.Grid()
	t.plans++
	p := &plan{octree: t, Options: o, top: top, split: map[node]*family{}}
	p.eye = geom.From(eye).Sub(geom.From(grid.Origin)).Scale(1 / float64(grid.CellSize))
	p.Reach /= grid.CellSize

	var low, high index
	for axis := range low {
		low[axis], high[axis] = int(p.eye.Axis(axis)-float64(p.Reach))-1, int(p.eye.Axis(axis)+float64(p.Reach))+1
	}
	for _, root := range nodesBetween(top, low, high) {
		if p.distance(root) <= float64(p.Reach) {
			p.divide(root)
		}
	}
	for afforded := true; afforded && len(p.queue) > 0; {
		afforded = p.divide(heap.Pop(&p.queue).(candidate).node)
	}
	return p
}

// distance is from the eye to the part of a node in which there may be a surface.
func (p *plan) distance(n node) float64 {
	grid, first := p.ground.Grid(), n.firstSample()
	low, high := vecOf(first), vecOf(shifted(first, cells<<n.level))
	lowest, highest := p.ground.Heights()
	inCells := func(height float32) float64 { return float64((height - grid.Origin[1]) / grid.CellSize) }
	low.Y, high.Y = geom.Clamp(inCells(lowest), low.Y, high.Y), geom.Clamp(inCells(highest), low.Y, high.Y)
	return p.eye.Sub(p.eye.Max(low).Min(high)).Len()
}

// divide splits a node with all that must be split for it, if their families are there. It reports false if that takes too many triangles.
func (p *plan) divide(n node) bool {
	var needed []node
	if !p.gather(n, &needed) {
		return true
	}
	total := p.triangles
	for _, each := range needed {
		total += p.cost(each)
	}
	if total > p.Triangles && n.level < p.top {
		return false
	}
	p.triangles = total
	for _, each := range needed {
		f := p.families[each]
		p.split[each], p.order = f, append(p.order, each)
		for i, roughness := range f.roughness {
			p.consider(each.child(i), roughness)
		}
	}
	return true
}

// gather lists what must be split for a node to be, and reports whether all their families are there. A seam joins only
// levels that are next to each other, so wherever the surface leaves the node, the node beside it must be in the tree.
func (p *plan) gather(n node, needed *[]node) (ready bool) {
	if n.level > p.top || p.split[n] != nil || slices.Contains(*needed, n) {
		return true
	}
	*needed = append(*needed, n)
	ready = p.gather(n.parent(), needed)
	f := p.families[n]
	if f == nil {
		p.missing = append(p.missing, n)
		return false
	}
	if f.usedIn != p.plans {
		f.usedIn = p.plans
		p.used++
		if f.stale {
			p.stale = append(p.stale, n)
		}
	}
	for side := range sides {
		if f.crossed>>side&1 == 1 {
			ready = p.gather(n.beside(side).parent(), needed) && ready
		}
	}
	return ready
}

// cost returns the triangles that a split adds.
func (p *plan) cost(n node) (added int) {
	for _, c := range p.families[n].chunks {
		added += c.triangles()
	}
	if n.level < p.top {
		added -= p.families[n.parent()].chunks[n.at[0]&1|n.at[1]&1<<1|n.at[2]&1<<2].triangles()
	}
	return added
}

// consider queues a node if it would look too wrong as it is.
func (p *plan) consider(n node, roughness float32) {
	edited := p.edited[n]
	if n.level == 0 || roughness < 0 && !edited {
		return
	}
	cell := float64(int(1) << n.level)
	wrong := cell * geom.Clamp(float64(roughness), leastError, mostError)
	if edited {
		wrong = max(wrong, min(cell*editError, editSize))
	}
	distance := p.distance(n)
	if angle := wrong / math.Max(distance, 1); angle > float64(p.Tolerance) && distance <= float64(p.Reach) {
		heap.Push(&p.queue, candidate{n, angle})
	}
}

// parts returns the leaves that have a surface.
func (p *plan) parts() (parts []Part, triangles int) {
	for _, parent := range p.order {
		for i, c := range p.split[parent].chunks {
			n := parent.child(i)
			if c == nil || p.split[n] != nil || p.distance(n) > float64(p.Reach) {
				continue
			}
			part := Part{c, c.seamSides()}
			for side := range sides {
				if part.seams>>side&1 == 1 && p.split[parent.beside(side)] != nil {
					part.seams &^= 1 << side
				}
			}
			for from, to := range part.Ranges() {
				triangles += (to - from) / 3
			}
			parts = append(parts, part)
		}
	}
	return parts, triangles
}

type candidate struct {
	node
	angle float64 // by which it would look wrong
}

// candidates are a heap, with the worst on top.
type candidates []candidate

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return c[i].angle > c[j].angle }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(item any)     { *c = append(*c, item.(candidate)) }

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
