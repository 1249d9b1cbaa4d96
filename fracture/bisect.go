package fracture

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// draws is how many planes a fragment tries before it stays as it is.
const draws = 6

// fragment is a piece that may break further.
type fragment struct {
	solid   poly.Solid
	mass    float64
	centre  geom.Vec
	axes    geom.Mat // its principal axes, shortest first
	extents geom.Vec // its half length along each, as if it were a box
	impact  geom.Vec // where the blow reaches it
	remote  float64  // how far that is from where the blow landed

	energy float64
	random *rand.Rand
	course course
	spared bool // it has had its turn at energy that others couldn't spend
	loose  bool // it is known to share no crack with another
}

// course lays out the cracks of a pattern.
type course interface {
	// next returns a plane to try and how to go on in front of it and behind, or false if the fragment is finished.
	next(f *fragment, faultDistance float64) (plane geom.Plane, ahead, behind course, ok bool)
}

func (b *breaking) newFragment(solid poly.Solid, impact geom.Vec) *fragment {
	moments := poly.SolidMoments(solid.Patches, solid.Box.Centre())
	volume := moments.Zeroth
	if solid.Open || volume <= 0 {
		volume = float64((*mesh.Mesh)(poly.NewMesh(solid, b.materials)).Mass(1).Total)
		moments = poly.SurfaceMoments(solid.Patches, solid.Box.Centre())
	}
	spread, axes := moments.Spread().Eigen()
	extents := geom.V(math.Sqrt(3*max(spread.X, 0)), math.Sqrt(3*max(spread.Y, 0)), math.Sqrt(3*max(spread.Z, 0)))
	return &fragment{solid: solid, mass: volume * b.material.Density, centre: moments.Centre(), axes: axes, extents: extents, impact: impact, course: faults{}}
}

// fragments measures the parts of a fragment and shares energy among them, by size and by nearness to the blow.
func (b *breaking) fragments(parent *fragment, parts []cut.Piece, energy float64) []*fragment {
	children := make([]*fragment, len(parts))
	for i, part := range parts {
		impact, _ := poly.Nearest(part.Solid.Patches, parent.impact)
		child := b.newFragment(part.Solid, impact)
		child.remote, child.random = parent.remote+impact.Sub(parent.impact).Len(), newRandom(parent.random.Uint64())
		children[i] = child
	}
	b.distribute(children, energy)
	return children
}

func (b *breaking) distribute(among []*fragment, energy float64) {
	claim := func(f *fragment) float64 {
		distance := f.remote + b.material.FaultDistance
		return fmath.Cbrt(f.mass*f.mass)/(distance*distance) + math.SmallestNonzeroFloat32
	}
	total := 0.0
	for _, f := range among {
		total += claim(f)
	}
	for _, f := range among {
		f.energy += energy * claim(f) / total
	}
}

// split is the outcome of one fragment's turn.
type split struct {
	children []*fragment
	area     float64
	tooDear  bool // it would have split with more energy
}

// bisect splits fragments until their energy or the room for pieces runs out.
// It works in rounds, each fragment with its own random source, so that the
// number of workers changes nothing. What one can't spend passes to the others.
func (b *breaking) bisect(active []*fragment, room int) (pieces []poly.Solid, area float64) {
	var waiting []*fragment // finished, unless there is energy to spare
	spare, count := 0.0, len(active)
	for len(active) > 0 && count < room {
		slices.SortStableFunc(active, func(a, b *fragment) int { return cmp.Compare(b.energy, a.energy) })
		turns := active[:min(len(active), room-count)]
		splits := make([]split, len(turns))
		task.For(len(turns), func(i int) { splits[i] = b.split(turns[i]) })

		next := slices.Clone(active[len(turns):])
		for i, s := range splits {
			f := turns[i]
			if s.children != nil && count+len(s.children)-1 <= room {
				next, area, count = append(next, s.children...), area+s.area, count+len(s.children)-1
				b.advance(float64(len(s.children)-1) / float64(room))
				continue
			}
			spare += f.energy
			f.energy = 0
			if s.tooDear && !f.spared {
				waiting = append(waiting, f)
			} else {
				pieces = append(pieces, f.solid)
			}
		}
		if len(next) == 0 && len(waiting) > 0 {
			// Few at a time, or each would get too little again.
			slices.SortStableFunc(waiting, func(a, b *fragment) int { return cmp.Compare(a.remote, b.remote) })
			few := len(waiting)/8 + 1
			next, waiting = slices.Clone(waiting[:few]), waiting[few:]
			for _, f := range next {
				f.spared = true
			}
		}
		b.distribute(next, spare)
		active, spare = next, 0
	}
	for _, f := range slices.Concat(active, waiting) {
		pieces = append(pieces, f.solid)
	}
	return pieces, area
}

func (b *breaking) split(f *fragment) (s split) {
	// The size floor ends the recursion even if the material sets no limits.
	if f.mass < b.material.MinMass || f.extents.Z < 500*poly.Tolerance(b.whole.Box) {
		return s
	}
	knife := cut.Borrow()
	defer knife.Return()
	for range draws {
		plane, ahead, behind, ok := f.course.next(f, b.material.FaultDistance)
		if !ok {
			break
		}
		if !plane.Normal.Finite() || plane.Normal.Len2() == 0 {
			continue
		}
		section := knife.Trace(&f.solid, plane, nil)
		if !section.Severs || section.Area == 0 && !f.solid.Open {
			f.course = behind
			if plane.Distance(f.centre) > 0 {
				f.course = ahead
			}
			continue
		}
		area := section.Area
		if area == 0 { // a sheet tears as if it had the thickness that gives it its mass
			area = f.mass / b.material.Density / (2 * f.extents.Z)
		}
		if b.material.FractureEnergy*area > f.energy {
			s.tooDear = true
			continue
		}
		parts := knife.Sever(b.interior, true, nil)
		if len(parts) < 2 {
			continue
		}
		children := b.fragments(f, parts, f.energy-b.cost(area))
		for i, child := range children {
			child.course = behind
			if parts[i].Side > 0 {
				child.course = ahead
			}
		}
		return split{children: children, area: area}
	}
	return s
}
