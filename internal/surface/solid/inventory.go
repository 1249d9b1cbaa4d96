package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
)

const (
	leastContents = 1e-3 // the area of a thing that is no speck, over that of the body around it
	mostContents  = 32   // how many things in one body are looked at
)

// inventory finds the shells that lie in a body.
type inventory struct {
	*maker
	shells []*shell
	things []thing // per shell; made when first needed
	tree   bvh.Tree

	last   *body // the last that was asked about
	inside *view // of it, filled
}

// thing is a shell that may lie in another.
type thing struct {
	*shell
	measure // from the centre of its box
	box     geom.Box
	closed  bool
}

// within returns the largest of the other shells that fit in a body's box.
func (n *inventory) within(b *body) (found []*thing) {
	if len(n.shells) == len(b.shells) {
		return nil
	}
	if n.things == nil {
		boxes := make([]geom.Box, len(n.shells))
		for i, s := range n.shells {
			boxes[i] = n.boxOf(s.faces)
			n.things = append(n.things, thing{s, n.measureFrom(boxes[i].Centre(), s.faces), boxes[i], len(s.rim) == 0})
		}
		n.tree.Build(boxes)
	}
	around, tried := b.box.Padded(n.Thickness), 0
	n.tree.Overlapping(around, func(i int) bool {
		t := &n.things[i]
		if around.Holds(t.box) && t.area > leastContents*b.area && !slices.Contains(b.shells, t.shell) {
			found = append(found, t)
		}
		tried++
		return tried < 32*mostContents
	})
	slices.SortStableFunc(found, func(a, b *thing) int { return cmp.Compare(b.area, a.area) })
	return found[:min(len(found), mostContents)]
}

// filled returns a view of a body with its fillings.
func (n *inventory) filled(b *body) *view {
	if n.last != b {
		n.last, n.inside = b, &view{maker: n.maker, faces: b.appendFilled(nil)}
	}
	return n.inside
}

// share returns about how much of a thing's surface lies in a body, once that is filled.
// The surface is first shrunk (−1) or swollen (1) a little, since it may lie on the body's.
func (n *inventory) share(t *thing, b *body, swelling float64) float64 {
	const count = 32
	held := 0
	for i, s := range n.samples(t.faces, count) {
		at := s.at.AddScaled(s.normal, swelling*0.1*math.Abs(t.volume)/t.area)
		if math.Abs(n.filled(b).winding(at, i)) > 0.5 {
			held++
		}
	}
	return float64(held) / count
}

// furnish reports whether anything stands in a body that faces in.
func (n *inventory) furnish(b *body) bool {
	return slices.ContainsFunc(n.within(b), func(t *thing) bool { return t.volume > 0 && n.share(t, b, -1) > 0.5 })
}
