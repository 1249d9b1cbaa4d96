package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// surfaceScratch is the memory for one part against one surface.
type surfaceScratch struct {
	travel   geom.Vec        // B's, over the step; zero for a slow pair
	planes   [256]geom.Plane // B's, in A's coordinates
	marks    []mark
	patches  []patch
	measures [3][256]float64 // per edge of a facet, for each of B's points or faces
	previous [tuning.MaxManifolds]Manifold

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
func (c *Cache) meetSurface(k *Collider, travel geom.Vec, swing, dt float64) {
	k.travel, k.marks, k.patches = travel, k.marks[:0], k.patches[:0]
	reach, placed := k.margin+swing, false
	around := geom.Box{Min: k.centre, Max: k.centre}.Swept(travel).Padded(k.b.Outer + reach)
	k.a.Surface.Tree.Overlapping(around, func(item int) bool {
		t := &k.a.Surface.Triangles[item]
		box := t.Wide().Box()
		if placed && !around.Overlaps(box) {
			return true
		}
		var f shape.Facet
		f.Load(t)
		// A triangle that faces away may be the far side of a thin wall, and would pull B through.
		if height := f.Height(k.centre); height < 0 || height+min(0, f.Normal.Dot(travel)) > k.b.Outer+reach {
			return true
		}
		if !placed {
			around, placed = k.placeB().Swept(travel).Padded(reach), true
		}
		if around.Overlaps(box) {
			if f.FindSides(); k.b.Hull == nil || !k.passes(&f, reach) {
				k.meetFacet(&f, int32(item), swing)
			}
		}
		return true
	})
	if c.Exit.Normal != (geom.Vec{}) {
		k.placeB()
		k.meetExit(c.Exit, reach)
	}
	c.cluster(k, dt)
}

// placeB brings B's points and planes into A's coordinates, and returns its bounds there.
func (k *Collider) placeB() geom.Box {
	if k.b.Hull == nil {
		return k.b.RoundBox(k.centre, &k.axes)
	}
	inA := simd.Placement{Axes: k.axes, Origin: k.fromB(geom.Vec{})}
	inA.Apply(k.points[:], k.b.Hull.Points)
	for i, plane := range k.b.Hull.Planes {
		normal := k.axes.Apply(plane.Normal)
		k.planes[i] = geom.Plane{Normal: normal, Offset: plane.Offset + normal.Dot(inA.Origin)}
	}
	return inA.Bound(k.b.Hull.Points)
}

// meetFacet adds a patch if B touches the facet in this step. It sweeps as
// Collider.sweep does, but moves the facet back, which has fewer points.
func (k *Collider) meetFacet(f *shape.Facet, source int32, swing float64) {
	near, reach := float64(tuning.ArrivalShare*k.margin)+swing, k.margin+swing
	var axis geom.Vec
	var gap, closing, share float64
	advance := func(distance float64) float64 {
		by := min(distance/closing, 1-share)
		f.Shift(k.travel.Scale(-by))
		share += by
		return float64(by * closing)
	}
	for step := 1; ; step++ {
		axis, gap = k.separateFacet(f, reach)
		closing = max(0, -axis.Dot(k.travel))
		if gap <= near || gap-float64(closing*(1-share)) > near || step == tuning.SweepSteps {
			break
		}
		advance(gap - float64(0.9*near))
	}
	if gap > reach {
		return
	}
	normal, from := f.Normal, len(k.marks)
	if axis.Dot(normal) < tuning.FaceCosine && f.Allows(axis) {
		normal = axis
	}
	reach += float64(max(0, -normal.Dot(k.travel)) * (1 - share))
	switch {
	case k.b.Hull != nil:
		if k.overlapFacet(f, normal, reach); len(k.marks) == from && closing > 0 && share < 1 {
			// B has come up to the rim, and must go a little farther to lie over the triangle.
			gap -= advance(max(gap, 0) + float64(k.margin/2))
			k.overlapFacet(f, normal, reach)
		}
	case k.b.IsCapsule():
		k.markCapsule(f, normal, gap, reach)
	default:
		k.mark(k.centre.AddScaled(normal, -k.b.Outer), gap, reach)
	}
	// Along the face's normal, a hull that only grazes the rim can seem deep.
	for i := from; i < len(k.marks); i++ {
		k.marks[i].gap = max(k.marks[i].gap, gap)
	}
	k.addPatch(patch{source: source, onFace: normal == f.Normal, normal: normal, share: share, from: from})
}

// meetExit adds the patch that lifts a buried B.
func (k *Collider) meetExit(exit geom.Plane, reach float64) {
	from := len(k.marks)
	if k.b.Hull == nil {
		core := k.coreOfB()
		for _, p := range [...]geom.Vec{core.From, core.To} {
			k.mark(p.AddScaled(exit.Normal, -k.b.Inner), exit.Distance(p)-k.b.Inner, reach)
		}
	} else {
		for _, p := range k.points[:len(k.b.Hull.Points)] {
			k.mark(p, exit.Distance(p), reach)
		}
	}
	k.addPatch(patch{source: pool.None, normal: exit.Normal, from: from})
}

// addPatch completes a patch with the marks that have been made since it began.
func (k *Collider) addPatch(p patch) {
	p.to = len(k.marks)
	if p.from == p.to {
		return
	}
	deepest, closing := tuning.Unlimited, -p.normal.Dot(k.travel)
	for _, m := range k.marks[p.from:] {
		deepest = min(deepest, m.gap)
	}
	// What overlaps goes by depth, and the rest by how soon it will.
	p.urgency = deepest + float64(closing*p.share)
	if p.urgency > 0 {
		p.urgency /= max(0, closing) + k.margin
	}
	k.patches = append(k.patches, p)
}

// cluster joins patches of like normals into manifolds. If there are too many, the least urgent are left out.
func (c *Cache) cluster(k *Collider, dt float64) {
	slices.SortFunc(k.patches, func(x, y patch) int { return cmp.Or(cmp.Compare(x.urgency, y.urgency), x.from-y.from) })
	previous := k.previous[:copy(k.previous[:], c.Manifolds)]
	start, left := k.centre, k.patches
	c.Manifolds = c.Manifolds[:0]
	for len(c.Manifolds) < tuning.MaxManifolds && len(left) > 0 {
		lead, rest := left[0], left[:0]
		ahead := k.travel.Scale(lead.share)
		k.normal, k.centre, k.found = lead.normal, start.Add(ahead), k.found[:0]
		k.onFace = false
		var from sources
		for _, p := range left {
			// At speed, even a slight bend in the ground ahead needs a normal of its own.
			if p.normal.Dot(lead.normal) < tuning.ClusterCosine || math.Abs(p.normal.Sub(lead.normal).Dot(k.travel)) > k.margin {
				rest = append(rest, p)
				continue
			}
			from.add(k.a.Surface, p.source)
			k.onFace = k.onFace || p.onFace && p.normal.Dot(lead.normal) >= tuning.FaceCosine
			for _, m := range k.marks[p.from:p.to] {
				gap := m.gap + float64(p.normal.Dot(k.travel)*(lead.share-p.share))
				k.found = append(k.found, spot{m.onB.Add(ahead).AddScaled(lead.normal, -gap), gap})
			}
		}
		left = rest
		k.reduce()
		k.exact = k.b.Hull != nil && len(k.found) > 1
		m := c.addManifold(k)
		m.inherit(previous, lead.normal)
		m.renew(k, lead.share*dt)
		m.Sources = from
	}
}

// inherit takes over the old manifold whose normal is most alike, so that no force is handed on twice.
func (m *Manifold) inherit(previous []Manifold, normal geom.Vec) {
	best, most := pool.None, tuning.WarmCosine
	for i := range previous {
		if alike := previous[i].localNormal.Dot(normal); previous[i].Count > 0 && alike > most {
			best, most = i, alike
		}
	}
	if best != pool.None {
		*m = previous[best]
		previous[best].Count = 0
	}
}
