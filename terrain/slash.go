package terrain

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// section is the samples nearest a plane: one for each line along the axis that the
// plane faces most. That is the thinnest layer that no path across faces can slip through.
type section struct {
	*probe
	plane      geom.Plane // in cells
	limits     []geom.Plane
	axis, u, v int
	low, high  [2]int  // the lines that may be cut
	state      []uint8 // for those, and one more on each side
	severed    [][2]int
}

// The states of a line.
const (
	unreached = iota
	inAir
	inRock
	visited
	severed
)

func (v *Volume) section(plane mgl32.Vec4, limits []mgl32.Vec4) (*section, error) {
	s := &section{probe: v.probe()}
	for _, p := range append([]mgl32.Vec4{plane}, limits...) {
		if !geom.Finite(p[:]...) || p.Vec3() == (mgl32.Vec3{}) {
			return nil, fmt.Errorf("the plane %v needs finite numbers and a normal that is not zero", p)
		}
		unit := geom.Plane{Normal: geom.From(p.Vec3()), Offset: float64(p[3])}.Unit()
		s.limits = append(s.limits, geom.Plane{Normal: unit.Normal, Offset: -unit.Distance(geom.From(v.sampler.Origin)) / float64(v.sampler.CellSize)})
	}
	s.plane, s.limits = s.limits[0], s.limits[1:]
	s.axis = s.plane.Normal.Abs().LargestAxis()
	s.u, s.v = (s.axis+1)%3, (s.axis+2)%3
	if !s.findLines() {
		return s, nil
	}
	s.state = make([]uint8, (s.high[0]-s.low[0]+3)*(s.high[1]-s.low[1]+3))
	for line := range s.lines() {
		if !s.reached(line) {
			continue
		}
		*s.stateOf(line) = inAir
		if s.solid(s.sample(line)) {
			*s.stateOf(line) = inRock
		}
	}
	for line := range s.lines() {
		if *s.stateOf(line) == inRock {
			s.flood(line)
		}
	}
	return s, s.err
}

// findLines bounds the lines within the limits, and reports whether there are any. In endless ground they are those around the hilt.
func (s *section) findLines() bool {
	low, high := vecOf(s.sampler.low), vecOf(s.sampler.high)
	reach := s.clipped(low, high)
	if len(reach) > 0 && s.Endless() {
		around := geom.BoxOf(s.hilt(reach)).Padded(MaxEditCells)
		reach = s.clipped(low.Max(around.Min), high.Min(around.Max))
	}
	if len(reach) == 0 {
		return false
	}
	box := geom.BoxOf(reach...)
	for i, axis := range [2]int{s.u, s.v} {
		s.low[i], s.high[i] = int(math.Floor(box.Min.Axis(axis))), int(math.Ceil(box.Max.Axis(axis)))
	}
	return true
}

// clipped returns the polygon of the plane that is within the limits, and on the lines that pass through a box.
func (s *section) clipped(low, high geom.Vec) []geom.Vec {
	polygon := []geom.Vec{
		s.point(low.Axis(s.u), low.Axis(s.v)), s.point(high.Axis(s.u), low.Axis(s.v)),
		s.point(high.Axis(s.u), high.Axis(s.v)), s.point(low.Axis(s.u), high.Axis(s.v)),
	}
	for _, limit := range s.limits {
		var kept []geom.Vec
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			from, to := limit.Distance(a), limit.Distance(b)
			if from >= 0 {
				kept = append(kept, a)
			}
			if from >= 0 != (to >= 0) {
				kept = append(kept, a.Lerp(b, from/(from-to)))
			}
		}
		polygon = kept
	}
	return polygon
}

// hilt returns the middle of the corners at which limits meet. If none do, it is the point of the polygon that is nearest the origin.
func (s *section) hilt(polygon []geom.Vec) geom.Vec {
	corners := slices.DeleteFunc(slices.Clone(polygon), func(p geom.Vec) bool {
		return max(math.Abs(p.Axis(s.u)), math.Abs(p.Axis(s.v))) > float64(s.sampler.high[0]-1)
	})
	if len(corners) > 0 {
		return geom.BoxOf(corners...).Centre()
	}
	foot := s.plane.Normal.Scale(s.plane.Offset)
	if s.inReach(foot) {
		return foot
	}
	nearest := polygon[0]
	for i, a := range polygon {
		if p := geom.NearestOnSegment(a, polygon[(i+1)%len(polygon)], foot); p.Len2() < nearest.Len2() {
			nearest = p
		}
	}
	return nearest
}

func (s *section) lines() iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for b := s.low[1]; b <= s.high[1]; b++ {
			for a := s.low[0]; a <= s.high[0]; a++ {
				if !yield([2]int{a, b}) {
					return
				}
			}
		}
	}
}

func (s *section) stateOf(line [2]int) *uint8 {
	return &s.state[(line[1]-s.low[1]+1)*(s.high[0]-s.low[0]+3)+line[0]-s.low[0]+1]
}

// point returns where the plane meets a line, in cells.
func (s *section) point(a, b float64) geom.Vec {
	var p [3]float64
	n := s.plane.Normal
	p[s.u], p[s.v], p[s.axis] = a, b, (s.plane.Offset-float64(n.Axis(s.u)*a)-float64(n.Axis(s.v)*b))/n.Axis(s.axis)
	return geom.V(p[0], p[1], p[2])
}

func (s *section) sample(line [2]int) (at index) {
	depth := s.point(float64(line[0]), float64(line[1])).Axis(s.axis)
	at[s.u], at[s.v], at[s.axis] = line[0], line[1], int(math.Floor(geom.Clamp(depth+0.5, float64(s.sampler.low[s.axis]-1), float64(s.sampler.high[s.axis]+1))))
	return at
}

func (s *section) reached(line [2]int) bool {
	return s.inReach(s.point(float64(line[0]), float64(line[1])))
}

func (s *section) inReach(p geom.Vec) bool {
	return !slices.ContainsFunc(s.limits, func(limit geom.Plane) bool { return limit.Distance(p) < 0 })
}

// flood walks one region of the section. It is severed unless it goes on past the limits, or to the volume's walls or floor.
func (s *section) flood(start [2]int) {
	region, spared := [][2]int{start}, false
	*s.stateOf(start) = visited
	for i := 0; i < len(region); i++ {
		if !spared {
			at := s.sample(region[i])
			spared = !s.sampler.inside(shifted(at, -1)) || !s.sampler.inside(shifted(at, 1))
		}
		for step := range 9 {
			switch next := [2]int{region[i][0] + step%3 - 1, region[i][1] + step/3 - 1}; *s.stateOf(next) {
			case inRock:
				*s.stateOf(next), region = visited, append(region, next)
			case unreached:
				spared = spared || s.solid(s.sample(next))
			}
		}
	}
	if !spared {
		s.severed = append(s.severed, region...)
		for _, line := range region {
			*s.stateOf(line) = severed
		}
	}
}

// Slash cuts a kerf one cell thick along a plane, given as a normal and an offset. Like a
// finite blade, it cuts only the regions of the section that lie wholly in front of all the limits.
// In endless ground it reaches 256 cells from where the limits meet, or else from the origin.
func (v *Volume) Slash(plane mgl32.Vec4, limits []mgl32.Vec4) (Change, error) {
	s, err := v.section(plane, limits)
	if err != nil {
		return Change{}, err
	}
	e, half := v.edit(), float64(s.plane.Normal.Abs().Largest()/2)
	for _, line := range s.severed {
		for side := -1; side <= 1; side++ { // the samples on each side make the faces flat
			at := s.sample(line)
			at[s.axis] += side
			kerf := float32(half-math.Abs(s.plane.Distance(vecOf(at)))) * v.sampler.CellSize
			if side == 0 {
				kerf = max(kerf, 0)
			}
			e.change(at, func(old float32) float32 { return max(old, kerf) })
		}
	}
	return e.finish()
}

// Outline returns line segments around the regions that [Volume.Slash] would cut, or none for a bad plane.
func (v *Volume) Outline(plane mgl32.Vec4, limits []mgl32.Vec4) (segments [][2]mgl32.Vec3) {
	s, err := v.section(plane, limits)
	if err != nil {
		return nil
	}
	around := [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for _, line := range s.severed {
		// In each square around it, a run of severed corners that begins here gets one segment.
		for first, back := range around {
			corner := func(i int) [2]int {
				return [2]int{line[0] - back[0] + around[i%4][0], line[1] - back[1] + around[i%4][1]}
			}
			if *s.stateOf(corner(first + 3)) == severed {
				continue
			}
			last := first
			for *s.stateOf(corner(last + 1)) == severed {
				last++
			}
			segments = append(segments, [2]mgl32.Vec3{s.rim(line, corner(first+3)), s.rim(corner(last), corner(last+1))})
		}
	}
	return segments
}

// rim returns where the surface passes between a line in the rock and its neighbour.
func (s *section) rim(in, out [2]int) mgl32.Vec3 {
	place := func(line [2]int) geom.Vec {
		return geom.From(s.sampler.Origin).AddScaled(s.point(float64(line[0]), float64(line[1])), float64(s.sampler.CellSize))
	}
	inside, outside := place(in), place(out)
	for range 3 {
		if middle := inside.Lerp(outside, 0.5); s.Solid(middle.Vec3()) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside.Lerp(outside, 0.5).Vec3()
}
