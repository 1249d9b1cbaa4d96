package hull

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Which dents are worth a hull. Size is the longest side of the mesh's box, girth the middle
// one, and thickness the diameter of a ball about the centre of its hull that fits inside.
const (
	leastDent = 0.006 // m; nothing shallower counts

	// Relief, such as a crate's battens, is covered over: dents up to the greater of these depths.
	// What is mostly air, such as a chair, has parts far thinner than its hull, and gets the lesser share.
	reliefOfSize           = 0.02
	leastReliefOfThickness = 0.07
	mostReliefOfThickness  = 0.16
	mostRelief             = 0.27 // m; the most that thickness allows

	// Deeper dents are covered too if they are a small part of the whole.
	wasteOfWhole  = 0.008 // of the volume of the whole mesh's hull
	wasteOfRegion = 0.06  // of the region's own hull

	// A hole is a ball that fits deep inside the mesh's hull. It is kept open however little it holds.
	holeOfGirth     = 0.03 // its least radius; anything narrower is a slit
	mostSlit        = 0.08 // m; the most that girth allows
	coreOfThickness = 0.2  // how deep its centre must lie, if that is less than relief
	holeBlocked     = 0.3  // the share of its radius that a hull may take
)

// effort is how closely a mesh is studied. Shards come by the hundred, and ask for few hulls.
type effort struct {
	samples      int // triangles that stand for the surface
	surplus      int // how many times as many are first taken, to choose those from
	outerPoints  int
	witnesses    int // places in a region at which a ball is tried
	trialSamples int // triangles that compare ways to split a region
	trialPoints  int // the size of the hulls in those trials
	trialPlanes  int
	lenience     float64 // how many times as large a dent must be to count
	thorough     bool    // hulls get more points, and are joined again where they can be
}

func quickEffort() effort {
	return effort{samples: 96, surplus: 1, outerPoints: 160, witnesses: 4, trialSamples: 24, trialPoints: 10, trialPlanes: 3, lenience: 2}
}

func effortFor(hulls int) effort {
	if hulls <= 3 {
		return quickEffort()
	}
	return effort{samples: 1000, surplus: 6, outerPoints: 1500, witnesses: 16, trialSamples: 56, trialPoints: 16, trialPlanes: 6, lenience: 1, thorough: true}
}

// pointLimit returns how many points a lone hull of this size gets. Small shards are many, and their outline is hard to see.
func pointLimit(size float64) int { return geom.Clamp(int(size*80), 24, MaxPoints) }

// Each of several hulls has this many points, or more if it would miss a corner by this share of the mesh's size.
const (
	sharedPoints = 32
	shortfall    = 0.025
)

// region is a part of the surface that one hull covers.
type region struct {
	samples []sample
	points  []geom.Vec   // that the hull must hold, beside the samples' corners
	walls   []geom.Plane // that parted it from the others, facing out
	hull    *Hull
	depths  []float64 // per sample: how far it lies below the hull, along its normal; negative if that is behind it
	waste   float64   // the integral of the depth over the surface
	settled bool      // it will not be split
}

type decomposer struct {
	*builder
	*surface
	effort effort
	solid  *poly.Solid
	whole  *Hull
	limit  int // points per hull

	size, relief, slit, core float64 // m

	dents []void // that the splits so far were to open

	// Memory that is reused.
	outer, corners []geom.Vec
	planes         []geom.Plane
	weights        []float64
	heights        []float64
	trial          []sample
	halves         [2][]sample
}

// Decompose covers a mesh with at most count hulls, by splitting its most concave region again and again.
// The mesh must have a face.
func Decompose(solid *poly.Solid, count int) []*Hull {
	w := borrow()
	defer workspaces.Put(w)
	return w.decompose(solid, count, effortFor(count))
}

func (w *workspace) decompose(solid *poly.Solid, count int, effort effort) []*Hull {
	d := &w.decomposer
	d.builder, d.surface, d.effort = &w.builder, &w.surface, effort
	d.solid = solid
	defer func() { d.solid = nil }()

	d.size = solid.Box.Size().Largest()
	d.limit = pointLimit(d.size)
	if effort.thorough {
		d.limit = pointLimit(2 * d.size)
	}
	d.outer = outerPoints(d.outer, solid, max(d.effort.outerPoints, 6*d.limit))
	d.wrap(d.outer, d.limit)
	d.whole = d.finish()
	if count == 1 {
		return []*Hull{d.whole}
	}

	d.take(solid, d.effort.samples*d.effort.surplus)
	d.setTolerances()
	d.dents = d.dents[:0]
	regions := []region{{samples: d.samples, hull: d.whole}}
	d.sound(&regions[0])
	d.narrow(&regions[0])
	if d.spacing > 0 {
		regions[0].points = d.outer
	}
	for len(regions) < count {
		worst := mostWasteful(regions)
		if worst == nil {
			break
		}
		halves, ok := d.split(worst, len(regions)+1 == count)
		if !ok {
			worst.settled = true
			continue
		}
		*worst = halves[0]
		regions = append(regions, halves[1])
	}
	if effort.thorough {
		regions = d.rejoin(regions)
	}
	hulls := make([]*Hull, len(regions))
	for i := range regions {
		hulls[i] = regions[i].hull
	}
	return hulls
}

// narrow drops the surplus of samples from the whole surface, and keeps most where it lies deep. Spread evenly, they would miss a small hole.
func (d *decomposer) narrow(r *region) {
	if d.effort.surplus == 1 || len(r.samples) <= 2*d.effort.samples {
		return
	}
	d.trial = thin(d.trial, r, d.effort.samples)
	d.samples = append(d.samples[:0], d.trial...)
	d.spacing = math.Sqrt(areaOf(d.samples) / float64(len(d.samples)))
	*r = region{samples: d.samples, hull: r.hull}
	d.sound(r)
}

func (d *decomposer) setTolerances() {
	box := d.solid.Box.Size()
	girth := box.X + box.Y + box.Z - d.size - min(box.X, box.Y, box.Z)
	thick := 2 * d.whole.Inner
	d.limit = min(d.limit, sharedPoints)
	share := geom.Clamp(d.volume/d.whole.Volume/4, leastReliefOfThickness, mostReliefOfThickness)
	d.relief = max(leastDent, d.effort.lenience*reliefOfSize*d.size, min(share*thick, mostRelief))
	d.core = min(d.relief, coreOfThickness*thick)
	d.slit = geom.Clamp(d.effort.lenience*holeOfGirth*girth, leastDent, mostSlit)
}

func mostWasteful(regions []region) (worst *region) {
	for i := range regions {
		if r := &regions[i]; !r.settled && (worst == nil || r.waste > worst.waste) {
			worst = r
		}
	}
	return worst
}

// sound measures how far a region's surface lies below its hull, along its own normals.
// Unlike lost volume, that needs no closed solid and falls when a ring or a pipe is halved.
func (d *decomposer) sound(r *region) {
	r.depths = make([]float64, len(r.samples))
	for i := range r.samples {
		r.depths[i] = d.depthOf(&r.samples[i], r.hull.Planes, r.hull.Centre)
		r.waste += float64(math.Abs(r.depths[i]) * r.samples[i].area)
	}
}

// depthOf returns how far a sample lies below a hull. It is negative if the sample's back lies deeper, and counts.
func (d *decomposer) depthOf(s *sample, planes []geom.Plane, middle geom.Vec) float64 {
	// A slanted band's normals soon leave its hull, but they still face the hole in the middle.
	facing := middle.Sub(s.centre).Dot(s.normal)
	depth := max(depthBelow(planes, s.centre, s.normal), facing)
	if d.twoSided {
		if back := max(depthBelow(planes, s.centre, s.normal.Neg()), -facing); back > depth {
			return -back
		}
	}
	return depth
}

// depthBelow returns how far a ray runs before it leaves the planes, or zero if it starts outside.
func depthBelow(planes []geom.Plane, from, direction geom.Vec) float64 {
	const unbounded = 1e30
	depth := unbounded
	for i := range planes {
		// A plane that the ray runs away from fails this test too, so there is only one branch, and a rare one.
		rate, room := planes[i].Normal.Dot(direction), -planes[i].Distance(from)
		if room < depth*rate && rate > 1e-3 {
			if room <= 0 {
				return 0
			}
			depth = room / rate
		}
	}
	if depth == unbounded {
		return 0
	}
	return depth
}

// worstVoid tries a ball at some of the region's deepest samples, and returns the one that its hull blocks most, if any matters.
func (d *decomposer) worstVoid(r *region) (worst void, ok bool) {
	d.weights = d.weights[:0]
	var pace pacer
	for i := range r.samples {
		weight := 0.0
		if depth := math.Abs(r.depths[i]); depth > d.slit {
			// The sides of relief look a long way too, but only just under the hull.
			inset := max(r.hull.inset(r.samples[i].centre), 0) + float64(d.core/8)
			weight = math.Sqrt(r.samples[i].area) * depth * inset
		}
		d.weights = append(d.weights, weight)
		pace.stride += weight / float64(d.effort.witnesses)
	}
	wasteful := r.waste > d.effort.lenience*max(wasteOfWhole*d.whole.Volume, wasteOfRegion*r.hull.Volume)
	most := 0.0
	for i, weight := range d.weights {
		if weight == 0 {
			continue
		}
		if _, picked := pace.take(weight); !picked {
			continue
		}
		s := &r.samples[i]
		v, fits := d.voidAt(s.centre, s.normal.Scale(math.Copysign(1, r.depths[i])), d.slit, d.size)
		if !fits {
			continue
		}
		v.spacing = math.Sqrt(max(s.area-s.own, 0))
		if blocked := d.blockage(v, r.hull, wasteful); blocked > most && !d.buries(d.solid, v.foot.AddScaled(v.normal, d.slit)) {
			worst, most = v, blocked
		}
	}
	if most > 0 {
		return worst, true
	}
	// A region may have only the corners of a hole, where no ball fits, and still reach across it.
	for _, v := range d.dents {
		if d.blockage(v, r.hull, false) > 0 && r.waste > 0 {
			return v, true
		}
	}
	return void{}, false
}

// blockage returns how far a hull reaches into a ball, or zero if that is no more than it may.
func (d *decomposer) blockage(v void, h *Hull, wasteful bool) float64 {
	_, distance := h.Nearest(v.centre)
	blocked := min(v.radius-distance, 2*v.radius)
	// A ball that is smaller than the gaps between samples may have slipped through the surface.
	isHole := d.whole.inset(v.centre) > d.core && v.radius > 0.6*v.spacing
	if wasteful && blocked > d.relief || isHole && blocked > max(leastDent, holeBlocked*v.radius) {
		return blocked
	}
	return 0
}

// split parts a region in two, if it has a dent that is worth it. The last halves need no search for dents.
func (d *decomposer) split(r *region, last bool) (halves [2]region, ok bool) {
	dent, ok := d.worstVoid(r)
	if !ok {
		return halves, false
	}
	plane, ok := d.bestPlane(r, dent)
	if !ok {
		return halves, false
	}
	tolerance := d.planeTolerance()
	room := func() []sample { return make([]sample, 0, len(r.samples)*3/4) }
	samples := splitSamples([2][]sample{room(), room()}, r.samples, plane, tolerance)
	if len(samples[0]) == 0 || len(samples[1]) == 0 {
		return halves, false
	}
	d.dents = append(d.dents, dent)
	points := splitPoints(r.points, plane, tolerance)
	if d.spacing > 0 {
		points = d.appendSection(points, r, plane)
	}
	for side := range halves {
		walls := append(slices.Clip(r.walls), [2]geom.Plane{plane, plane.Flipped()}[side])
		points[side] = d.appendBuriedCorners(points[side], walls)
		d.wrapSamples(samples[side], points[side], d.limit)
		if d.effort.thorough {
			d.grow(MaxPoints-d.limit, shortfall*d.size)
		}
		halves[side] = region{samples: samples[side], points: points[side], walls: walls, hull: d.finish()}
		if !last {
			d.sound(&halves[side])
		}
	}
	return halves, true
}

// planeTolerance is the distance within which a face lies in a plane that was taken from its neighbour.
func (d *decomposer) planeTolerance() float64 { return max(1e-4*d.size, 4*poly.Tolerance(d.solid.Box)) }

func (d *decomposer) wrapSamples(samples []sample, points []geom.Vec, limit int) {
	d.corners = append(d.corners[:0], points...)
	var last geom.Triangle
	for i := range samples {
		// Neighbours in a fan or a strip share two corners.
		for _, p := range [...]geom.Vec{samples[i].A, samples[i].B, samples[i].C} {
			if i == 0 || p != last.A && p != last.B && p != last.C {
				d.corners = append(d.corners, p)
			}
		}
		last = samples[i].Triangle
	}
	d.wrap(d.corners, limit)
}
