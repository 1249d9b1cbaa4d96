package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
)

// view looks at faces along lines. Its answers are samples, which guide choices but never decide whether a surface closes.
type view struct {
	*maker
	faces []face
	tree  *bvh.Tree // made when first needed
	total float64   // the faces' area, likewise
}

func (v *view) area() float64 {
	if v.total == 0 {
		v.total = v.measure(v.faces).area
	}
	return v.total
}

func (v *view) index() *bvh.Tree {
	if v.tree == nil {
		boxes := make([]geom.Box, len(v.faces))
		for i := range v.faces {
			boxes[i] = v.shape(&v.faces[i]).Box()
		}
		v.tree = new(bvh.Tree)
		v.tree.Build(boxes)
	}
	return v.tree
}

// sight is what a ray meets.
type sight struct {
	first   int // 1 for the back of a face, −1 for its front, and 0 for nothing
	winding int // the sum of that over all the faces
}

// look ignores faces that the ray starts on.
func (v *view) look(from, way geom.Vec) (s sight) {
	nearest := math.Inf(1)
	v.index().Along(from, way, math.MaxFloat64, func(i int) float64 {
		shape := v.shape(&v.faces[i])
		at, hit := shape.Hit(from, way)
		if !hit || at < 4*v.slack {
			return math.MaxFloat64
		}
		side := int(math.Copysign(1, shape.AreaVector().Dot(way)))
		s.winding += side
		at += float64(float64(side) * v.slack) // of two faces back to back, the front is seen
		if at < nearest {
			nearest, s.first = at, side
		}
		return math.MaxFloat64
	})
	return s
}

// seen returns the first face along a ray that isn't clear, or nil.
func (v *view) seen(from, way geom.Vec) (first *face) {
	reach := math.MaxFloat64
	v.index().Along(from, way, reach, func(i int) float64 {
		f := &v.faces[i]
		at, hit := v.shape(f).Hit(from, way)
		if hit && 4*v.slack <= at && at < reach && !v.finish(f).Clear {
			first, reach = f, at
		}
		return reach
	})
	return first
}

// winding estimates the generalised winding number (Jacobson, Kavan and Sorkine-Hornung, 2013),
// which is the mean of a ray's over all directions. For closed faces one line is enough.
func (v *view) winding(at geom.Vec, line int) float64 {
	way := direction(line)
	return float64(float64(v.look(at, way).winding+v.look(at, way.Neg()).winding) / 2)
}

// holds reports whether a point is within closed faces. Two lines must agree, or a third decides, since one may graze an edge.
func (v *view) holds(at geom.Vec) bool {
	first, second := v.look(at, direction(0)).winding > 0, v.look(at, direction(1)).winding > 0
	return first && second || first != second && v.look(at, direction(2)).winding > 0
}

// depth returns the nearest face and how far it is. If none is within reach, it returns none and the reach.
func (v *view) depth(at geom.Vec, reach float64) (nearest int, distance float64) {
	nearest, distance2 := v.index().Nearest(at, reach*reach, func(i int) float64 {
		return v.shape(&v.faces[i]).Nearest(at).Sub(at).Len2()
	})
	return nearest, math.Sqrt(distance2)
}

// spread returns the ith of a sequence that covers the range from 0 to 1 evenly. Each strand is independent.
func spread(i, strand int) float64 {
	step := [...]float64{math.Phi, math.Sqrt2, 1.7320508075688772, 2.6457513110645907, 3.3166247903554}[strand]
	_, share := math.Modf(0.37 + float64(float64(i+1)*step))
	return share
}

// direction returns the ith of a sequence that covers the sphere evenly.
func direction(i int) geom.Vec {
	y := 2*spread(i, 3) - 1
	sin, cos := fmath.Sincos(float64(2 * math.Pi * spread(i, 4)))
	across := math.Sqrt(1 - float64(y*y))
	return geom.V(float64(across*cos), y, float64(across*sin))
}

// probes returns the middle of a face, and points near its corners, which find a tip that just shows.
func probes(t geom.Triangle) [4]geom.Vec {
	centre := t.Centre()
	return [4]geom.Vec{centre, centre.Lerp(t.A, 0.95), centre.Lerp(t.B, 0.95), centre.Lerp(t.C, 0.95)}
}

// sample is a point on a face.
type sample struct {
	at, normal geom.Vec
	material   uint16
}

// way returns the ith of a sequence of directions out of the face.
// A unit normal plus a random direction is distributed as the lines that cross a surface are.
func (s sample) way(i int) geom.Vec { return s.normal.Scale(1.01).Add(direction(i)).Unit() }

// samples returns points spread over faces by area.
func (m *maker) samples(faces []face, count int) []sample {
	share := m.measure(faces).area / float64(count)
	samples := make([]sample, 0, count)
	passed := 0.0
	for i := range faces {
		shape := m.shape(&faces[i])
		passed += shape.AreaVector().Len()
		for n := len(samples); n < count && (float64(n)+0.5)*share < passed; n++ {
			onEdge := shape.B.Lerp(shape.C, spread(n, 0))
			samples = append(samples, sample{shape.A.Lerp(onEdge, math.Sqrt(spread(n, 1))), shape.AreaVector().Unit(), faces[i].material})
		}
	}
	return samples
}

// hiding returns the share of some new faces through which the front of a drawn face could be seen from outside.
// A front that is seen inside a solid, through one of its holes, doesn't count.
func (v *view) hiding(faces []face) float64 {
	// A large filling deserves a longer look.
	glance := 10 + int(600*min(v.measure(faces).area/v.area(), 0.2))
	study := 4 * glance
	for _, count := range [2]int{glance, study} {
		hidden := 0
		for i, s := range v.samples(faces, count) {
			way := s.way(i)
			behind := v.look(s.at, way.Neg())
			if behind.first == 1 {
				continue
			}
			ahead := v.look(s.at, way)
			if ahead.first+behind.first == -1 && ahead.winding+behind.winding <= 0 {
				hidden++
			}
		}
		if hidden == 0 || count == study {
			return float64(hidden) / float64(study)
		}
	}
	return 0
}

// enclosed reports whether a shell that faces in has a solid around it, which makes it a cavity.
func (v *view) enclosed(faces []face) bool {
	const count = 16
	sum := 0.0
	for i, s := range v.samples(faces, count) {
		sum += v.winding(s.at.AddScaled(s.normal, 16*v.slack), i)
	}
	return sum/count > -0.2
}

// surround reports whether closed faces hold all of some others.
func (v *view) surround(faces []face) bool {
	return !slices.ContainsFunc(v.samples(faces, 16), func(s sample) bool { return !v.holds(s.at) })
}
