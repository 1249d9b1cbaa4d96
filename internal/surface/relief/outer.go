package relief

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// This file joins up again the outer faces that the shears split, so that only cracks add triangles.

// region is a connected part of one source face. Its first loop is the outline, and any others are holes.
type region struct {
	tag   int32
	loops [][]int32
}

func (r *restorer) addOuterFaces() {
	outer := slices.DeleteFunc(r.faces, func(f face) bool { return f.tag < 0 })
	outer = r.sortedByTag(outer)
	t := &r.tracer
	t.surface, t.first = &r.surface, sets.Filled(t.first, len(r.points), poly.None)
	var regions []region
	for len(outer) > 0 {
		count := 1
		for count < len(outer) && outer[count].tag == outer[0].tag {
			count++
		}
		regions = r.appendRegions(regions, t, outer[:count])
		outer = outer[count:]
	}
	// Only now is it settled which points every face on an edge may drop.
	r.paver.restorer = r
	for _, region := range regions {
		r.paver.pave(region)
	}
}

// sortedByTag sorts plain integers, which is several times quicker than comparing faces.
func (r *restorer) sortedByTag(faces []face) []face {
	order := make([]uint64, len(faces))
	for i, f := range faces {
		order[i] = uint64(f.tag)<<32 | uint64(i)
	}
	slices.Sort(order)
	r.oldFaces = r.oldFaces[:0]
	for _, place := range order {
		r.oldFaces = append(r.oldFaces, faces[uint32(place)])
	}
	return r.oldFaces
}

// appendRegions leaves the fragments as they are if their outlines are in doubt.
func (r *restorer) appendRegions(regions []region, t *tracer, fragments []face) []region {
	tag := fragments[0].tag
	if len(fragments) == 1 {
		return append(regions, region{tag, [][]int32{r.ringOf(fragments[0])}})
	}
	normal := r.source.AreaVector(r.source.Faces[tag]).Unit()
	if traced, ok := t.trace(fragments, normal); ok {
		return append(regions, traced...)
	}
	for _, f := range fragments {
		regions = append(regions, region{tag, [][]int32{r.ringOf(f)}})
		for _, point := range r.ringOf(f) {
			r.needed[point] = true
		}
	}
	return regions
}

// tracer finds the outlines of one source face's fragments.
type tracer struct {
	*surface
	first []int32 // per point: an edge that leaves it, or None
	edges []edge
	parts sets.Forest // of fragments
}

type edge struct {
	from, to, fragment int32
	next               int32 // another edge that leaves the same point
	gone               bool
}

func (t *tracer) trace(fragments []face, normal geom.Vec) (regions []region, ok bool) {
	t.link(fragments)
	defer func() {
		for _, e := range t.edges {
			t.first[e.from] = poly.None
		}
	}()
	regions = make([]region, t.parts.Number())
	for i := range t.edges {
		if t.edges[i].gone {
			continue
		}
		loop := t.walk(int32(i))
		if loop == nil {
			return nil, false
		}
		part := &regions[t.parts[t.edges[i].fragment]]
		part.tag = fragments[0].tag
		part.loops = append(part.loops, loop)
	}
	for _, part := range regions {
		if !t.putOutlineFirst(part.loops, normal) {
			return nil, false
		}
	}
	return regions, true
}

// link lists the fragments' edges, and strikes out those that two of them share.
func (t *tracer) link(fragments []face) {
	t.edges = t.edges[:0]
	t.parts.Reset(len(fragments))
	for i, f := range fragments {
		from := t.corners[f.end-1]
		for _, to := range t.ringOf(f) {
			opposite := t.first[to]
			for opposite != poly.None && (t.edges[opposite].to != from || t.edges[opposite].gone) {
				opposite = t.edges[opposite].next
			}
			if opposite == poly.None {
				t.edges = append(t.edges, edge{from: from, to: to, fragment: int32(i), next: t.first[from]})
				t.first[from] = int32(len(t.edges) - 1)
			} else {
				t.edges[opposite].gone = true
				t.parts.Join(int32(i), t.edges[opposite].fragment)
			}
			from = to
		}
	}
}

// walk uses up the loop of an edge. It returns nil if the loop touches itself or another.
func (t *tracer) walk(start int32) (loop []int32) {
	for point := t.edges[start].from; len(loop) == 0 || point != loop[0]; {
		ways, way := 0, int32(poly.None)
		for e := t.first[point]; e != poly.None; e = t.edges[e].next {
			if !t.edges[e].gone {
				ways++
				way = e
			}
		}
		if ways != 1 {
			return nil
		}
		t.edges[way].gone = true
		loop = append(loop, point)
		point = t.edges[way].to
	}
	return loop
}

// putOutlineFirst reports whether just one of the loops runs counter-clockwise.
func (t *tracer) putOutlineFirst(loops [][]int32, normal geom.Vec) bool {
	outlines := 0
	for i, loop := range loops {
		if t.loopArea(loop).Dot(normal) > 0 {
			loops[0], loops[i] = loop, loops[0]
			outlines++
		}
	}
	return outlines == 1
}
