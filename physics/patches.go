package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// surfaceScratch is the memory for one part against one surface.
type surfaceScratch struct {
	travel   geom.Vec        // B's, over the step; zero for a slow pair
	planes   [256]geom.Plane // B's, in A's coordinates
	marks    []mark
	patches  []patch
	measures [3][256]float64 // per edge of a facet, for each of B's points or faces
	previous [maxManifolds]manifold

	shortlist [256]uint8 // of B's edges
}

// mark is a point of B where the step finds it, and its gap at the moment that its patch touches.
type mark struct {
	onB geom.Vec
	gap float64
}

// patch is the marks that one triangle gives.
type patch struct {
	source   int32 // the triangle, or none
	onFace   bool  // the normal is the triangle's own
	normal   geom.Vec
	share    float64 // of the step, until it touches
	urgency  float64 // the lowest comes first
	from, to int     // in marks
}

// meetSurface makes the manifolds of a contact with a surface anew.
func (c *contact) meetSurface(k *collider, travel geom.Vec, swing, dt float64) {
	k.travel, k.marks, k.patches = travel, k.marks[:0], k.patches[:0]
	reach, placed := k.margin+swing, false
	around := stretched(geom.Box{Min: k.centre, Max: k.centre}, travel).Padded(k.b.outer + reach)
	k.a.surface.tree.Overlapping(around, func(item int) bool {
		t := &k.a.surface.triangles[item]
		box := t.wide().Box()
		if placed && !around.Overlaps(box) {
			return true
		}
		var f facet
		f.load(t)
		// A triangle that faces away may be the far side of a thin wall, and would pull B through.
		if height := f.height(k.centre); height < 0 || height+min(0, f.normal.Dot(travel)) > k.b.outer+reach {
			return true
		}
		if !placed {
			around, placed = stretched(k.placeB(), travel).Padded(reach), true
		}
		if around.Overlaps(box) {
			if f.findSides(); k.b.hull == nil || !k.passes(&f, reach) {
				k.meetFacet(&f, int32(item), swing)
			}
		}
		return true
	})
	if c.exit.Normal != (geom.Vec{}) {
		k.placeB()
		k.meetExit(c.exit, reach)
	}
	c.cluster(k, dt)
}

// placeB brings B's points and planes into A's coordinates, and returns its bounds there.
func (k *collider) placeB() geom.Box {
	if k.b.hull == nil {
		return k.b.roundBox(k.centre, &k.axes)
	}
	inA := placement{axes: k.axes, origin: k.fromB(geom.Vec{})}
	inA.apply(k.points[:], k.b.hull.Points)
	for i, plane := range k.b.hull.Planes {
		normal := k.axes.Apply(plane.Normal)
		k.planes[i] = geom.Plane{Normal: normal, Offset: plane.Offset + normal.Dot(inA.origin)}
	}
	return inA.bound(k.b.hull.Points)
}

// meetFacet adds a patch if B touches the facet in this step. It sweeps as
// [collider.sweep] does, but moves the facet back, which has fewer points.
func (k *collider) meetFacet(f *facet, source int32, swing float64) {
	near, reach := arrivalShare*k.margin+swing, k.margin+swing
	var axis geom.Vec
	var gap, closing, share float64
	advance := func(distance float64) float64 {
		by := min(distance/closing, 1-share)
		f.shift(k.travel.Scale(-by))
		share += by
		return by * closing
	}
	for step := 1; ; step++ {
		axis, gap = k.separateFacet(f, reach)
		closing = max(0, -axis.Dot(k.travel))
		if gap <= near || gap-closing*(1-share) > near || step == sweepSteps {
			break
		}
		advance(gap - 0.9*near)
	}
	if gap > reach {
		return
	}
	normal, from := f.normal, len(k.marks)
	if axis.Dot(normal) < faceCosine && f.allows(axis) {
		normal = axis
	}
	reach += max(0, -normal.Dot(k.travel)) * (1 - share)
	switch {
	case k.b.hull != nil:
		if k.overlapFacet(f, normal, reach); len(k.marks) == from && closing > 0 && share < 1 {
			// B has come up to the rim, and must go a little farther to lie over the triangle.
			gap -= advance(max(gap, 0) + k.margin/2)
			k.overlapFacet(f, normal, reach)
		}
	case k.b.isCapsule():
		k.markCapsule(f, normal, gap, reach)
	default:
		k.mark(k.centre.AddScaled(normal, -k.b.outer), gap, reach)
	}
	// Along the face's normal, a hull that only grazes the rim can seem deep.
	for i := from; i < len(k.marks); i++ {
		k.marks[i].gap = max(k.marks[i].gap, gap)
	}
	k.addPatch(patch{source: source, onFace: normal == f.normal, normal: normal, share: share, from: from})
}

// meetExit adds the patch that lifts a buried B.
func (k *collider) meetExit(exit geom.Plane, reach float64) {
	from := len(k.marks)
	if k.b.hull == nil {
		core := k.coreOfB()
		for _, p := range [...]geom.Vec{core.from, core.to} {
			k.mark(p.AddScaled(exit.Normal, -k.b.inner), exit.Distance(p)-k.b.inner, reach)
		}
	} else {
		for _, p := range k.points[:len(k.b.hull.Points)] {
			k.mark(p, exit.Distance(p), reach)
		}
	}
	k.addPatch(patch{source: none, normal: exit.Normal, from: from})
}

// addPatch completes a patch with the marks that have been made since it began.
func (k *collider) addPatch(p patch) {
	p.to = len(k.marks)
	if p.from == p.to {
		return
	}
	deepest, closing := unlimited, -p.normal.Dot(k.travel)
	for _, m := range k.marks[p.from:] {
		deepest = min(deepest, m.gap)
	}
	// What overlaps goes by depth, and the rest by how soon it will.
	p.urgency = deepest + closing*p.share
	if p.urgency > 0 {
		p.urgency /= max(0, closing) + k.margin
	}
	k.patches = append(k.patches, p)
}

// cluster joins patches of like normals into manifolds. If there are too many, the least urgent are left out.
func (c *contact) cluster(k *collider, dt float64) {
	slices.SortFunc(k.patches, func(x, y patch) int { return cmp.Or(cmp.Compare(x.urgency, y.urgency), x.from-y.from) })
	previous := k.previous[:copy(k.previous[:], c.manifolds)]
	start, left := k.centre, k.patches
	c.manifolds = c.manifolds[:0]
	for len(c.manifolds) < maxManifolds && len(left) > 0 {
		lead, rest := left[0], left[:0]
		ahead := k.travel.Scale(lead.share)
		k.normal, k.centre, k.found = lead.normal, start.Add(ahead), k.found[:0]
		k.onFace = false
		var from sources
		for _, p := range left {
			// At speed, even a slight bend in the ground ahead needs a normal of its own.
			if p.normal.Dot(lead.normal) < clusterCosine || math.Abs(p.normal.Sub(lead.normal).Dot(k.travel)) > k.margin {
				rest = append(rest, p)
				continue
			}
			from.add(k.a.surface, p.source)
			k.onFace = k.onFace || p.onFace && p.normal.Dot(lead.normal) >= faceCosine
			for _, m := range k.marks[p.from:p.to] {
				gap := m.gap + p.normal.Dot(k.travel)*(lead.share-p.share)
				k.found = append(k.found, spot{m.onB.Add(ahead).AddScaled(lead.normal, -gap), gap})
			}
		}
		left = rest
		k.reduce()
		k.exact = k.b.hull != nil && len(k.found) > 1
		m := c.addManifold(k)
		m.inherit(previous, lead.normal)
		m.renew(k, lead.share*dt)
		m.sources = from
	}
}

// inherit takes over the old manifold whose normal is most alike, so that no force is handed on twice.
func (m *manifold) inherit(previous []manifold, normal geom.Vec) {
	best, most := none, warmCosine
	for i := range previous {
		if alike := previous[i].localNormal.Dot(normal); previous[i].count > 0 && alike > most {
			best, most = i, alike
		}
	}
	if best != none {
		*m = previous[best]
		previous[best].count = 0
	}
}
