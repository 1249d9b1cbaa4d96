package hull

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// clearShare of a hull's radius is kept between a clipping plane and every point, so that no edge is left without length.
const clearShare = 1e-4

// unset marks a point or a face that a clip has not numbered.
const unset = math.MaxUint8

// clipper is the state of one clip. Its arrays can be indexed by any byte, which spares bounds checks.
// Which points are kept is unpredictable, so its loops write each element and then decide whether to count it.
type clipper struct {
	from, draft *Hull
	heights     [256]float64 // per old point
	behind      [256]uint8   // per old point: 1 if it is kept, or 0
	pointAt     [256]uint8   // per old point that is kept: its new index
	faceAt      [256]uint8   // per old face: its new index, or unset
	exit, entry [256]uint8   // per old face: the new points at which its ring leaves and returns
	following   [256]uint8   // per new point: the next one round the cap
	crossed     [256]crossedEdge
	kept        int // how many of the new points are old ones
}

// crossedEdge numbers an edge that the plane crosses, in the old hull and in the new.
type crossedEdge struct{ whole, part uint8 }

// clip returns what lies behind a plane with a unit normal: h itself if that is all of it, and nil if it is next to nothing.
// It edits the faces that the plane crosses, which is several times quicker than wrapping the points again.
func (b *builder) clip(h *Hull, plane geom.Plane) *Hull {
	if height := plane.Distance(h.Centre); height < -h.Outer {
		return h
	} else if height > h.Outer {
		return nil
	}
	low, high := h.span(plane)
	gap := float64(clearShare * h.Outer)
	switch {
	case high <= 2*gap:
		return h
	case low > -max(thickness/2, 8*gap):
		return nil
	}
	c := &b.clipper
	c.from, c.draft = h, &b.draft
	plane = c.measure(plane, gap)
	c.draft.clear()
	c.keepPoints()
	if c.kept == 0 {
		return nil
	}
	regular := c.splitEdges()
	if regular && len(c.draft.Points) <= MaxPoints && c.trimFaces() && c.addCap(plane) {
		c.renumberEdges()
		if clipped := c.draft.sealed(); clipped.Inner > gap {
			return clipped
		}
	}
	// Merged faces are flat only to within a tolerance, so a plane can cross one twice.
	b.wrap(c.draft.Points, MaxPoints)
	return b.finish()
}

// span returns the distances of the lowest and the highest point from a plane.
func (h *Hull) span(plane geom.Plane) (low, high float64) {
	_, low = Lowest(h.Points, plane.Normal)
	_, high = Lowest(h.Points, plane.Normal.Neg())
	return low - plane.Offset, -high - plane.Offset
}

// measure finds each point's height, and returns the plane moved back until none is nearer than gap.
func (c *clipper) measure(plane geom.Plane, gap float64) geom.Plane {
	for {
		isClear := true
		for i, p := range c.from.Points {
			c.heights[i] = plane.Distance(p)
			isClear = isClear && math.Abs(c.heights[i]) >= gap
		}
		if isClear {
			return plane
		}
		plane.Offset -= float64(1.5 * gap)
	}
}

func (c *clipper) keepPoints() {
	points, kept := slices.Grow(c.draft.Points, len(c.from.Points))[:len(c.from.Points)], uint8(0)
	for i, p := range c.from.Points {
		c.behind[uint8(i)] = uint8(math.Float64bits(c.heights[uint8(i)]) >> 63)
		c.pointAt[uint8(i)], points[kept] = kept, p
		kept += c.behind[uint8(i)]
	}
	c.draft.Points, c.kept = points[:kept], int(kept)
}

// splitEdges copies what is left of each edge, with the old numbers of its faces.
// It reports whether each face is left and entered at most once.
func (c *clipper) splitEdges() (regular bool) {
	for face := range c.from.Planes {
		c.exit[face], c.entry[face] = unset, unset
	}
	edges := slices.Grow(c.draft.Edges, len(c.from.Edges))[:len(c.from.Edges)]
	var kept, crossed uint8
	for i, e := range c.from.Edges {
		from, to := c.behind[e.From], c.behind[e.To]
		part := &edges[kept]
		*part = e
		part.From, part.To = c.pointAt[e.From], c.pointAt[e.To]
		c.crossed[crossed] = crossedEdge{uint8(i), kept}
		kept += from | to
		crossed += from ^ to
	}
	c.draft.Edges = edges[:kept]

	regular = true
	for _, at := range c.crossed[:crossed] {
		e, part := &c.from.Edges[at.whole], &edges[at.part]
		from, to := c.heights[e.From], c.heights[e.To]
		crossing := uint8(len(c.draft.Points))
		c.draft.Points = append(c.draft.Points, c.from.Points[e.From].Lerp(c.from.Points[e.To], from/(from-to)))
		leaves, enters := e.Left, e.Right
		if from > 0 {
			leaves, enters = enters, leaves
			part.From = crossing
		} else {
			part.To = crossing
		}
		regular = regular && c.exit[leaves] == unset && c.entry[enters] == unset
		c.exit[leaves], c.entry[enters] = crossing, crossing
	}
	return regular
}

// trimFaces copies what is left of each face. It reports whether the rings cross the plane where the edges do.
func (c *clipper) trimFaces() bool {
	d := c.draft
	room := 2*len(c.from.corners) + 2
	d.corners = slices.Grow(d.corners, room)
	corners, count := d.corners[:room], 0
	for face := range c.from.Planes {
		ring, start := c.from.Face(face), count
		exit, entry := c.exit[face], c.entry[face]
		last, crossings := c.behind[ring[len(ring)-1]], uint8(0)
		for _, corner := range ring {
			kept := c.behind[corner]
			leaves := last &^ kept
			corners[count], corners[count+1] = exit+(c.pointAt[corner]-exit)*kept, entry
			count += int(kept + 2*leaves)
			crossings += leaves
			last = kept
		}
		crossed := exit != unset
		if crossings > 1 || crossed != (crossings == 1) || crossed != (entry != unset) {
			return false
		}
		c.faceAt[face] = unset
		if count > start {
			c.faceAt[face] = uint8(len(d.Planes))
			d.corners = d.corners[:count]
			d.endFace(c.from.Planes[face])
		}
	}
	return true
}

// addCap adds the face in the plane, with an edge along each trimmed face. It reports whether those make one loop.
func (c *clipper) addCap(plane geom.Plane) bool {
	d := c.draft
	capFace := uint8(len(c.from.Planes))
	c.faceAt[capFace] = uint8(len(d.Planes))
	for face, other := range c.from.Planes {
		if c.exit[face] != unset {
			c.following[c.entry[face]] = c.exit[face]
			d.Edges = append(d.Edges, Edge{
				From: c.exit[face], To: c.entry[face], Left: uint8(face), Right: capFace, Bluntness: bluntness(other, plane),
			})
		}
	}
	first, count := uint8(c.kept), len(d.Points)-c.kept
	corner := first
	for i := range count {
		d.corners = append(d.corners, corner)
		corner = c.following[corner]
		if (corner == first) != (i == count-1) {
			return false
		}
	}
	d.endFace(plane)
	return count >= 3 && len(d.Planes) <= MaxFaces && len(d.Edges) <= MaxEdges && c.edgesHaveFaces()
}

func (c *clipper) edgesHaveFaces() bool {
	for _, e := range c.draft.Edges {
		if c.faceAt[e.Left] == unset || c.faceAt[e.Right] == unset {
			return false
		}
	}
	return true
}

func (c *clipper) renumberEdges() {
	for i := range c.draft.Edges {
		e := &c.draft.Edges[i]
		e.Left, e.Right = c.faceAt[e.Left], c.faceAt[e.Right]
	}
}

func bluntness(left, right geom.Plane) float32 {
	return float32(left.Normal.Add(right.Normal).Len() / 2)
}
