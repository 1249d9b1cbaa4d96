package carve

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// mostZips bounds the rounds. One is the rule; more are needed only where several strips lie along one line.
const mostZips = 8

// zipper closes up the parts of an outline that had a width only while the solid was shrunk. It joins points,
// puts a point on all the links along an edge, and drops a face's links that cancel, none of which opens the surface.
type zipper struct {
	outline *outline
	region  *region
	reach   float64

	firstNew, endNew int32 // the points that no face outside the outline has
	welded           sets.Forest
	splits           []edgeSplit
	disturbed        []int32 // other points, whose faces must now be outlined too

	regions sets.Forest // of one face's links, once they are asked for
	areas   []float64
	spans   []span
	spare   []link
	held    []bool // per point or per face, in [zipper.adopt]
}

// edgeSplit is a point that lies on an edge.
type edgeSplit struct {
	low, high, point int32
	along            float64 // from low to high
}

// span is the rectangle around a link.
type span struct {
	low, high   float64
	bottom, top float64
	link        int
}

// zip starts by joining the pairs of points that are one.
func (z *zipper) zip(o *outline, r *region, firstNew int32, same [][2]int32, reach float64) {
	z.outline, z.region, z.reach = o, r, reach
	z.firstNew, z.endNew = firstNew, int32(len(r.soup.Points))
	z.welded.Reset(len(r.soup.Points))
	z.splits, z.disturbed = z.splits[:0], z.disturbed[:0]
	for _, pair := range same {
		z.weld(pair[0], pair[1])
	}
	for round := range mostZips {
		z.weldShortLinks()
		z.rewrite()
		if round == mostZips-1 || !z.findContacts() {
			return
		}
	}
}

func (z *zipper) isOld(point int32) bool { return point < z.firstNew || point >= z.endNew }

func (z *zipper) isNear(a, b geom.Vec) bool { return a.Sub(b).Len2() < z.reach*z.reach }

func (z *zipper) weldShortLinks() {
	for _, l := range z.outline.links {
		if a, b := z.welded.Root(l.from.Point), z.welded.Root(l.to.Point); z.isNear(z.region.soup.At(a), z.region.soup.At(b)) {
			z.weld(a, b)
		}
	}
}

func (z *zipper) weld(a, b int32) {
	a, b = z.welded.Root(a), z.welded.Root(b)
	if gone := max(a, b); a != b && z.isOld(gone) {
		z.disturbed = append(z.disturbed, gone)
	}
	z.welded.Join(a, b)
}

// findContacts looks in each face for links that touch where they shouldn't, and reports whether there are any.
func (z *zipper) findContacts() (found bool) {
	soup := &z.region.soup
	for _, face := range z.outline.faces {
		links := z.outline.links[face.start:face.end]
		u, v := face.normal.Basis()
		u, v = u.AddScaled(v, 0.618).Unit(), v.AddScaled(u, -0.618).Unit() // few links are square to these
		z.spans = z.spans[:0]
		for i, l := range links {
			from, to := soup.At(l.from.Point), soup.At(l.to.Point)
			made := span{link: i}
			made.low, made.high = z.interval(from.Dot(u), to.Dot(u))
			made.bottom, made.top = z.interval(from.Dot(v), to.Dot(v))
			z.spans = append(z.spans, made)
		}
		slices.SortFunc(z.spans, func(a, b span) int { return cmp.Or(cmp.Compare(a.low, b.low), a.link-b.link) })
		z.regions = z.regions[:0]
		for i, first := range z.spans {
			for j := i + 1; j < len(z.spans) && z.spans[j].low <= first.high; j++ {
				if second := &z.spans[j]; second.bottom <= first.top && first.bottom <= second.top {
					found = z.zipPair(links, first.link, second.link, face.normal) || found
				}
			}
		}
	}
	return found
}

func (z *zipper) interval(a, b float64) (low, high float64) {
	if a > b {
		a, b = b, a
	}
	return a, b + z.reach
}

// zipPair cancels two links if they have the same ends. Otherwise it gives each the other's ends that lie on it.
func (z *zipper) zipPair(links []link, i, j int, normal geom.Vec) (found bool) {
	soup, first, second := &z.region.soup, &links[i], &links[j]
	ends := [4]int32{first.from.Point, first.to.Point, second.from.Point, second.to.Point}
	switch {
	case ends[0] == ends[1] || ends[2] == ends[3]:
		return false
	case ends[0] == ends[3] && ends[1] == ends[2]:
		first.to, second.to = first.from, second.from
		return true
	}
	for end, point := range ends {
		from, to := ends[^end&2], ends[^end&2+1] // of the other link
		p := soup.At(point)
		if point == from || point == to || !z.isNear(p, geom.NearestOnSegment(soup.At(from), soup.At(to), p)) || z.areApart(links, i, j, normal) {
			continue
		}
		switch found = true; {
		case z.isNear(p, soup.At(from)):
			z.weld(point, from)
		case z.isNear(p, soup.At(to)):
			z.weld(point, to)
		default:
			z.split(min(from, to), max(from, to), point)
		}
	}
	return found
}

// areApart reports whether two of a face's links bound different regions. Those
// may touch without harm, and joining them would hold two pieces together by an edge.
func (z *zipper) areApart(links []link, i, j int, normal geom.Vec) bool {
	if len(z.regions) == 0 {
		z.findRegions(links, normal)
	}
	a, b := z.regions.Root(int32(i)), z.regions.Root(int32(j))
	return a != b && z.areas[a] > 0 && z.areas[b] > 0
}

// findRegions joins the links that share points, and finds twice the area that each set of them runs around.
func (z *zipper) findRegions(links []link, normal geom.Vec) {
	z.regions.Reset(len(links))
	holders := map[int32]int32{}
	for i, l := range links {
		for _, point := range [2]int32{l.from.Point, l.to.Point} {
			if holder, found := holders[point]; found {
				z.regions.Join(holder, int32(i))
			}
			holders[point] = int32(i)
		}
	}
	soup := &z.region.soup
	z.areas = sets.Filled(z.areas, len(links), 0)
	for i, l := range links {
		root := z.regions.Root(int32(i))
		origin := soup.At(links[root].from.Point)
		z.areas[root] += soup.At(l.from.Point).Sub(origin).Cross(soup.At(l.to.Point).Sub(origin)).Dot(normal)
	}
}

func (z *zipper) split(low, high, point int32) {
	soup := &z.region.soup
	way := soup.At(high).Sub(soup.At(low))
	z.splits = append(z.splits, edgeSplit{low, high, point, share(soup.At(point).Sub(soup.At(low)).Dot(way), way.Len2())})
	if z.isOld(low) && z.isOld(high) {
		z.disturbed = append(z.disturbed, low)
	}
}

func byEdge(a, b edgeSplit) int {
	return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high))
}

// rewrite carries out the splits and the welds, and drops the links that are left with no length.
func (z *zipper) rewrite() {
	z.adopt()
	slices.SortFunc(z.splits, func(a, b edgeSplit) int {
		return cmp.Or(byEdge(a, b), cmp.Compare(a.along, b.along), cmp.Compare(a.point, b.point))
	})
	o := z.outline
	before := o.links
	o.links, z.spare = z.spare[:0], before
	for i := range o.faces {
		face, start := &o.faces[i], len(o.links)
		for _, l := range before[face.start:face.end] {
			z.appendLink(l, face.face != none)
		}
		face.start, face.end = start, len(o.links)
	}
	z.splits = z.splits[:0]
}

func (z *zipper) appendLink(l link, hasVertices bool) {
	low, high := l.from, l.to
	if low.Point > high.Point {
		low, high = high, low
	}
	edge := edgeSplit{low: low.Point, high: high.Point}
	first, _ := slices.BinarySearchFunc(z.splits, edge, byEdge)
	end := first
	for end < len(z.splits) && byEdge(z.splits[end], edge) == 0 {
		end++
	}
	from := l.from
	goTo := func(to poly.Corner) {
		if from.Point, to.Point = z.welded.Root(from.Point), z.welded.Root(to.Point); from.Point != to.Point {
			z.outline.links = append(z.outline.links, link{from, to, l.atEdge})
		}
		from = to
	}
	for i := range end - first {
		if l.from != low {
			i = end - first - 1 - i
		}
		middle := poly.Corner{Point: z.splits[first+i].point}
		if hasVertices {
			middle.Vertex = z.region.soup.LerpVertex(low.Vertex, high.Vertex, z.splits[first+i].along)
		}
		goTo(middle)
	}
	goTo(l.to)
}

// adopt outlines every face that has a disturbed point.
func (z *zipper) adopt() {
	if len(z.disturbed) == 0 {
		return
	}
	o, soup, around := z.outline, &z.region.soup, geom.EmptyBox()
	for _, point := range z.disturbed {
		around = around.With(soup.At(point))
	}
	z.region.gatherBox(around)
	for len(z.welded) < len(soup.Points) {
		z.welded = append(z.welded, int32(len(z.welded)))
	}
	z.held = sets.Filled(z.held, len(soup.Points)+len(soup.Faces), false)
	isDisturbed, isOutlined := z.held[:len(soup.Points)], z.held[len(soup.Points):]
	for _, point := range z.disturbed {
		isDisturbed[point] = true
	}
	for _, face := range o.faces {
		if face.face != none {
			isOutlined[face.face] = true
		}
	}
	for i, face := range soup.Faces {
		if isOutlined[i] || !slices.ContainsFunc(soup.Ring(face), func(c poly.Corner) bool { return isDisturbed[c.Point] }) {
			continue
		}
		start := len(o.links)
		for corner := face.Start; corner < face.End; corner++ {
			o.link(soup.Corners[corner], soup.Corners[after(face, corner)], 1, true)
		}
		o.faces = append(o.faces, outlinedFace{int32(i), soup.AreaVector(face).Unit(), start, len(o.links)})
	}
	z.disturbed = z.disturbed[:0]
}
