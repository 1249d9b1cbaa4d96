package cut

import (
	"math"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
)

// This file decides which shells make one body: those that cross or touch, a
// cavity and the solid around it, and crumbs too thin to stand alone.

// apart reports whether the cut lies between two shells.
func apart(a, b *shell) bool {
	return a.sides&b.sides&(front|back) == 0 || sign(a.sides>>capShift)*sign(b.sides>>capShift) < 0 || a.group != b.group
}

// joinTouching joins shells whose surfaces meet anywhere but in the plane of the cut.
func (k *Knife) joinTouching(shells []shell) {
	var (
		patches []*poly.Patch
		owners  []int32
		boxes   []geom.Box
		tree    bvh.Tree
	)
	for i, s := range shells {
		for _, p := range s.patches {
			patches, owners, boxes = append(patches, p), append(owners, int32(i)), append(boxes, p.Box)
		}
	}
	tree.Build(boxes)
	for i, p := range patches {
		tree.Overlapping(p.Box.Padded(k.slack), func(j int) bool {
			a, b := owners[i], owners[j]
			if a < b && !apart(&shells[a], &shells[b]) && k.bodies.Root(a) != k.bodies.Root(b) && k.meet(p, patches[j]) {
				k.bodies.Join(a, b)
			}
			return true
		})
	}
}

type boxedTriangle struct {
	geom.Triangle
	box geom.Box
}

func (k *Knife) meet(a, b *poly.Patch) bool {
	near := k.near[:0]
	within := func(p *poly.Patch, box geom.Box) {
		poly.Fan([]*poly.Patch{p}, func(t geom.Triangle) {
			if around := t.Box().Padded(k.slack); around.Overlaps(box) {
				near = append(near, boxedTriangle{t, around})
			}
		})
	}
	within(a, b.Box)
	count := len(near)
	if count > 0 {
		within(b, a.Box)
	}
	k.near = near
	for i := range near[:count] {
		for j := count; j < len(near); j++ {
			if s, t := &near[i], &near[j]; s.box.Overlaps(t.box) && (k.pierces(&s.Triangle, &t.Triangle) || k.pierces(&t.Triangle, &s.Triangle)) {
				return true
			}
		}
	}
	return false
}

// pierces reports whether an edge of s reaches t, away from the plane.
func (k *Knife) pierces(s, t *geom.Triangle) bool {
	normal := t.AreaVector().Unit()
	for _, e := range [3][2]geom.Vec{{s.A, s.B}, {s.B, s.C}, {s.C, s.A}} {
		along := e[1].Sub(e[0])
		if math.Abs(along.Dot(normal)) <= k.slack {
			continue // it runs along t, where the meeting point is all rounding
		}
		at, hit := t.Hit(e[0], along)
		if hit && math.Abs(at-0.5) <= 0.5+k.slack/along.Len() && math.Abs(k.plane.Distance(e[0].AddScaled(along, at))) > 2*k.slack {
			return true
		}
	}
	return false
}

// joinNested joins each shell to the smallest one around it, unless that is a cavity in which it lies loose.
func (k *Knife) joinNested(shells []shell) {
	boxes, volumes := make([]geom.Box, len(shells)), make([]float64, len(shells))
	for i, s := range shells {
		boxes[i], volumes[i] = s.box, math.NaN()
	}
	volume := func(i int) float64 {
		if math.IsNaN(volumes[i]) {
			volumes[i] = poly.Volume(shells[i].patches, boxes[i].Centre())
		}
		return volumes[i]
	}
	var tree bvh.Tree
	tree.Build(boxes)
	for i := range shells {
		s, around, beside := &shells[i], none, none
		sample := k.offPlane(s.patches[0])
		tree.Overlapping(s.box, func(j int) bool {
			if j == i || apart(s, &shells[j]) {
				return true
			}
			if beside == none && boxes[j].Size().Len2() > s.box.Size().Len2() {
				beside = j
			}
			if boxes[j].Padded(k.slack).Holds(s.box) && poly.Encloses(shells[j].patches, sample) &&
				(around == none || math.Abs(volume(j)) < math.Abs(volume(around))) {
				around = j
			}
			return true
		})
		switch {
		case around != none && (volume(around) > 0 || volume(i) < 0):
			k.bodies.Join(int32(i), int32(around))
		case beside != none && k.solid.Open && s.sides>>capShift == 0 && k.bodies.Root(int32(i)) == int32(i) && sheet(s):
			k.bodies.Join(int32(i), int32(beside)) // a decal or an eyebrow floats just off its model
		}
	}
}

// sheet reports whether a shell mostly faces one way, as no closed one does.
func sheet(s *shell) bool {
	var facing geom.Vec
	area := 0.0
	poly.Fan(s.patches, func(t geom.Triangle) { facing, area = facing.Add(t.AreaVector()), area+t.AreaVector().Len() })
	return facing.Len() > 0.1*area
}

// offPlane returns the patch's point farthest from the plane, since one on it may lie in another shell's cap.
func (k *Knife) offPlane(p *poly.Patch) geom.Vec {
	best := p.Points[0].Vec()
	for _, point := range p.Points {
		if math.Abs(k.plane.Distance(point.Vec())) > math.Abs(k.plane.Distance(best)) {
			best = point.Vec()
		}
	}
	return best
}

// joinCrumbs gives each lone shell that rounding left with no volume to the largest sound one, on its own side if it can.
func (k *Knife) joinCrumbs(shells []shell) {
	const fewFaces = 32
	if k.solid.Open {
		return
	}
	var crumbs []int
	for i := range shells {
		s := &shells[i]
		if faces, _ := (&poly.Solid{Patches: s.patches[:min(len(s.patches), fewFaces+1)]}).Counts(); faces > fewFaces && !k.doubtful {
			continue
		}
		volume, area := 0.0, 0.0
		poly.Fan(s.patches, func(t geom.Triangle) {
			volume, area = volume+t.A.Sub(s.box.Min).Dot(t.AreaVector())/3, area+t.AreaVector().Len()
		})
		// A true sliver rises at least slack off the plane, which makes its volume over slack·area/6.
		// A cavity is far more negative than rounding can make a shell.
		if -2*k.slack*area <= volume && volume <= 0.1*k.slack*area {
			crumbs, s.crumb = append(crumbs, i), true
		}
	}
	for _, i := range crumbs {
		host, best := none, 0.0
		for j := range shells {
			size := shells[j].box.Size().Len2()
			if apart(&shells[i], &shells[j]) {
				size *= 1e-30
			}
			if !shells[j].crumb && size > best {
				host, best = j, size
			}
		}
		if host != none && (!apart(&shells[i], &shells[host]) || poly.Volume(shells[i].patches, shells[i].box.Min) <= 0) {
			shells[i].sides = shells[host].sides
			k.bodies.Join(int32(i), int32(host))
		}
	}
}
