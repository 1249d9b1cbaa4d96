package carve

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// loop is a closed run of three or more corners.
type loop struct {
	start, end int32
	atEdge     bool // it follows the face's own edge somewhere, and so is no hole
}

// chainer joins the links of one face into loops.
type chainer struct {
	corners []poly.Corner
	loops   []loop

	latest   []int32 // per point: the last link from it, or none; all none between faces
	siblings []int32 // per link: an earlier one from the same point, or none
	used     []bool
}

func (w *chainer) chain(soup *poly.Soup, links []link, normal geom.Vec) {
	for len(w.latest) < len(soup.Points) {
		w.latest = append(w.latest, none)
	}
	w.corners, w.loops, w.siblings = w.corners[:0], w.loops[:0], w.siblings[:0]
	w.used = sets.Filled(w.used, len(links), false)
	for i, l := range links {
		w.siblings = append(w.siblings, w.latest[l.from.Point])
		w.latest[l.from.Point] = int32(i)
	}
	for first := range links {
		if !w.used[first] {
			w.follow(soup, links, int32(first), normal)
		}
	}
	for _, l := range links {
		w.latest[l.from.Point] = none
	}
}

func (w *chainer) follow(soup *poly.Soup, links []link, first int32, normal geom.Vec) {
	made := loop{start: int32(len(w.corners))}
	for at := first; at != none && !w.used[at]; {
		w.used[at] = true
		w.corners = append(w.corners, links[at].from)
		made.atEdge = made.atEdge || links[at].atEdge
		// Where an outline touches itself, the sharpest turn to the left keeps to one region.
		next := int32(none)
		for i := w.latest[links[at].to.Point]; i != none; i = w.siblings[i] {
			if (!w.used[i] || i == first) && (next == none || leftness(soup, links[at], links[i], normal) > leftness(soup, links[at], links[next], normal)) {
				next = i
			}
		}
		at = next
	}
	if made.end = int32(len(w.corners)); made.end-made.start >= 3 {
		w.loops = append(w.loops, made)
	} else {
		w.corners = w.corners[:made.start]
	}
}

// leftness rises from −2 to 2 with the angle by which a path turns left.
func leftness(soup *poly.Soup, in, out link, normal geom.Vec) float64 {
	a, b := soup.At(in.to.Point).Sub(soup.At(in.from.Point)).Unit(), soup.At(out.to.Point).Sub(soup.At(out.from.Point)).Unit()
	return math.Copysign(1-a.Dot(b), a.Cross(b).Dot(normal))
}
