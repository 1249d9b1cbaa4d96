package hull

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

const (
	surfaceSamples = 2000 // triangles that stand for a larger surface
	probeSamples   = 192  // triangles that measure a region's concavity
	trialSamples   = 64   // triangles that compare ways to split it
	trialPoints    = 16   // the size of the hulls in those trials

	solidShare = 0.88 // a solid that fills this much of its hull has only relief, such as a crate's battens

	// A region is convex enough if any of these holds.
	wasteOfWhole  = 0.008 // its waste is below this share of the whole surface's hull
	wasteOfRegion = 0.06  // or below this share of its own hull
	shallowShare  = 0.02  // or no dent is deeper than this share of the whole surface's size
	shallowDent   = 0.006 // or than this many metres
)

// Surface visits triangles. It may be called several times.
type Surface func(visit func(geom.Triangle))

// patch is a sampled triangle, with the area that it stands for.
type patch struct {
	geom.Triangle
	normal geom.Vec
	area   float64
}

// region is a part of the surface that one hull covers.
type region struct {
	patches []patch
	hull    *Hull
	concavity
}

// concavity measures how far a surface lies below its hull, along its own normals.
// Unlike lost volume, that needs no closed solid and falls when a ring or a pipe is halved.
type concavity struct {
	waste   float64 // the integral of the depth over the surface
	depth   float64
	deepest patch
}

type decomposer struct {
	*builder
	limit    int // points per hull
	points   []geom.Vec
	planes   []geom.Plane
	probes   []patch
	trial    []patch
	halves   [2][]patch
	twoSided bool
	enclosed float64 // the volume inside the surface
}

// Decompose covers a surface with at most count hulls, by splitting its most
// concave region again and again. It returns none only if there are no triangles.
func Decompose(surface Surface, count int) []*Hull {
	d := decomposer{builder: borrowBuilder()}
	defer builders.Put(d.builder)
	patches, size := d.sample(surface)
	if len(patches) == 0 {
		return nil
	}
	// Small shards come in great numbers, and their outline is hard to see.
	d.limit = geom.Clamp(int(size*160), 24, MaxPoints)
	regions := []region{d.cover(patches)}
	d.limit = min(d.limit, 32)
	if !d.twoSided && d.enclosed > solidShare*regions[0].hull.Volume {
		count = 1
	}
	leastWaste, leastDepth := wasteOfWhole*regions[0].hull.Volume, max(shallowShare*size, shallowDent)
	for len(regions) < count {
		var worst *region
		for i := range regions {
			r := &regions[i]
			if r.depth > leastDepth && r.waste > max(leastWaste, wasteOfRegion*r.hull.Volume) &&
				(worst == nil || r.waste > worst.waste) {
				worst = r
			}
		}
		if worst == nil {
			break
		}
		plane, ok := d.bestPlane(worst)
		halves := split(worst.patches, plane, 1e-5*size, [2][]patch{})
		if !ok || len(halves[0]) == 0 || len(halves[1]) == 0 {
			worst.waste = 0
			continue
		}
		*worst = d.cover(halves[0])
		regions = append(regions, d.cover(halves[1]))
	}
	hulls := make([]*Hull, len(regions))
	for i := range regions {
		hulls[i] = regions[i].hull
	}
	return hulls
}

// sample picks triangles evenly by area, facing outward, and measures the surface's size.
func (d *decomposer) sample(surface Surface) (patches []patch, size float64) {
	var (
		area, volume float64
		opening      geom.Vec
		first        geom.Triangle
		count        int
	)
	surface(func(t geom.Triangle) {
		if count++; count == 1 {
			first = t
		}
		normal := t.AreaVector()
		area, volume, opening = area+normal.Len(), volume+t.A.Sub(first.A).Dot(normal), opening.Add(normal)
	})
	// A surface that is wide open is a sheet, such as a bowl, and things rest on both its sides.
	d.twoSided = opening.Len() > 0.15*area
	d.enclosed = math.Abs(volume) / 3
	pace := pacer{}
	if count > surfaceSamples {
		pace.stride = area / surfaceSamples
	}
	patches = make([]patch, 0, min(count, surfaceSamples+1))
	box := geom.EmptyBox()
	surface(func(t geom.Triangle) {
		normal := t.AreaVector()
		own := normal.Len()
		if own < 1e-9*area/float64(count) {
			return // with no normal it could join the wrong side of a split, and stretch that hull
		}
		if share, ok := pace.take(own); ok {
			patches = append(patches, patch{t, normal.Unit().Scale(math.Copysign(1, volume)), share})
			box = box.Union(t.Box())
		}
	})
	return patches, box.Size().Largest()
}

// pacer picks one item for each stride of area, and every item if the stride is zero.
type pacer struct {
	stride, owed float64
	taken        int
}

// take returns the area that the next item stands for, if it is picked.
func (p *pacer) take(area float64) (share float64, ok bool) {
	if p.owed += area; p.owed < 0 {
		return 0, false
	}
	// An uneven pace can't fall into step with the rings of a turned shape.
	p.taken++
	_, jitter := math.Modf(float64(p.taken) * math.Phi)
	p.owed = min(p.owed, p.stride/2) - p.stride*(0.5+jitter)
	return max(area, p.stride), true
}

// thin returns about count of the patches, in into's memory.
func thin(into, patches []patch, count int) []patch {
	into = into[:0]
	if len(patches) <= count {
		return append(into, patches...)
	}
	var pace pacer
	for i := range patches {
		pace.stride += patches[i].area / float64(count)
	}
	for i := range patches {
		if share, ok := pace.take(patches[i].area); ok {
			into = append(into, patch{patches[i].Triangle, patches[i].normal, share})
		}
	}
	return into
}

func (d *decomposer) wrapPatches(patches []patch, limit int) {
	d.points = d.points[:0]
	var last geom.Triangle
	for i := range patches {
		// Neighbours in a fan or a strip share two corners.
		for _, p := range [...]geom.Vec{patches[i].A, patches[i].B, patches[i].C} {
			if i == 0 || p != last.A && p != last.B && p != last.C {
				d.points = append(d.points, p)
			}
		}
		last = patches[i].Triangle
	}
	d.wrap(d.points, limit)
}

func (d *decomposer) cover(patches []patch) region {
	d.wrapPatches(patches, d.limit)
	h := d.finish()
	d.probes = thin(d.probes, patches, probeSamples)
	return region{patches, h, d.probe(d.probes, h.Planes, h.Centre)}
}

func (d *decomposer) probe(patches []patch, planes []geom.Plane, middle geom.Vec) (c concavity) {
	for i := range patches {
		p := &patches[i]
		// A slanted band's normals soon leave its hull, but they still face the hole in the middle.
		from := p.Centre()
		facing := middle.Sub(from).Dot(p.normal)
		depth := max(depthBelow(planes, from, p.normal), facing)
		if d.twoSided {
			depth = max(depth, depthBelow(planes, from, p.normal.Neg()), -facing)
		}
		c.waste += depth * p.area
		if depth > c.depth {
			c.depth, c.deepest = depth, *p
		}
	}
	return c
}

// depthBelow returns how far a ray runs before it leaves the planes, or zero if it starts outside.
func depthBelow(planes []geom.Plane, from, direction geom.Vec) float64 {
	const unbounded = 1e30
	depth := unbounded
	for i := range planes {
		if rate := planes[i].Normal.Dot(direction); rate > 1e-3 {
			if room := -planes[i].Distance(from); room <= 0 {
				return 0
			} else if room < depth*rate {
				depth = room / rate
			}
		}
	}
	if depth == unbounded {
		return 0
	}
	return depth
}

// bestPlane tries a few planes on a sample of the region, and returns the one that leaves the least waste.
func (d *decomposer) bestPlane(r *region) (best geom.Plane, ok bool) {
	var spread geom.Mat
	var first geom.Vec
	area := 0.0
	for i := range r.patches {
		p := &r.patches[i]
		offset := p.Centre().Sub(r.hull.Centre)
		area, first = area+p.area, first.AddScaled(offset, p.area)
		spread = spread.Add(geom.Outer(offset, offset.Scale(p.area)))
	}
	_, axes := spread.Add(geom.Outer(first, first.Scale(-1/area))).Eigen()
	middle, dent := r.hull.Centre, r.deepest.Centre()
	d.trial = thin(d.trial, r.patches, trialSamples)
	least := math.MaxFloat64
	for _, plane := range [...]geom.Plane{
		geom.PlaneThrough(dent, r.deepest.normal),
		geom.PlaneThrough(middle, axes.Z), geom.PlaneThrough(middle, axes.Y), geom.PlaneThrough(middle, axes.X),
		geom.PlaneThrough(dent, axes.Z), geom.PlaneThrough(dent, axes.Y),
	} {
		d.halves = split(d.trial, plane, 1e-5*r.hull.Outer, d.halves)
		if len(d.halves[0]) == 0 || len(d.halves[1]) == 0 {
			continue
		}
		cost := d.cost(d.halves[0])
		if cost < least {
			cost += d.cost(d.halves[1])
		}
		if cost < least {
			best, least, ok = plane, cost, true
		}
	}
	return best, ok
}

func (d *decomposer) cost(patches []patch) float64 {
	d.wrapPatches(patches, trialPoints)
	d.planes = d.planes[:0]
	for _, i := range d.alive {
		d.planes = append(d.planes, d.plane(&d.facets[i]))
	}
	volume, middle := d.measure()
	return volume + d.probe(patches, d.planes, middle).waste
}

// split returns what lies behind the plane and what lies in front, in into's memory.
func split(patches []patch, plane geom.Plane, tolerance float64, into [2][]patch) [2][]patch {
	behind, front := into[0][:0], into[1][:0]
	for i := range patches {
		p := &patches[i]
		heights := [3]float64{plane.Distance(p.A), plane.Distance(p.B), plane.Distance(p.C)}
		dips := heights[0] < -tolerance || heights[1] < -tolerance || heights[2] < -tolerance
		rises := heights[0] > tolerance || heights[1] > tolerance || heights[2] > tolerance
		switch {
		case dips && rises:
			behind = p.appendBelow(behind, heights)
			front = p.appendBelow(front, [3]float64{-heights[0], -heights[1], -heights[2]})
		case dips, !rises && p.normal.Dot(plane.Normal) > 0: // a face in the plane goes with the solid behind it
			behind = append(behind, *p)
		default:
			front = append(front, *p)
		}
	}
	return [2][]patch{behind, front}
}

// appendBelow appends the part of the patch where the heights at its corners are negative.
func (p *patch) appendBelow(patches []patch, heights [3]float64) []patch {
	corners := [3]geom.Vec{p.A, p.B, p.C}
	ring := make([]geom.Vec, 0, 4)
	for i, from := range corners {
		j := (i + 1) % 3
		if heights[i] < 0 {
			ring = append(ring, from)
		}
		if (heights[i] < 0) != (heights[j] < 0) {
			ring = append(ring, from.Lerp(corners[j], heights[i]/(heights[i]-heights[j])))
		}
	}
	perArea := p.area / max(p.AreaVector().Len(), 1e-100)
	for i := 2; i < len(ring); i++ {
		t := geom.Triangle{A: ring[0], B: ring[i-1], C: ring[i]}
		patches = append(patches, patch{t, p.normal, t.AreaVector().Len() * perArea})
	}
	return patches
}
