package terrain

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// section is the samples nearest a plane: one for each line along the axis that the
// plane faces most. That is the thinnest layer that no path across faces can slip through.
type section struct {
	*Volume
	plane      geom.Plane // in cells
	limits     []geom.Plane
	axis, u, v int
	state      []uint8 // per line
	severed    [][2]int
}

const (
	unvisited = iota
	visited
	severed
)

func (v *Volume) section(plane mgl32.Vec4, limits []mgl32.Vec4) (*section, error) {
	s := &section{Volume: v}
	for _, p := range append([]mgl32.Vec4{plane}, limits...) {
		if !geom.Finite(p[:]...) || p.Vec3() == (mgl32.Vec3{}) {
			return nil, fmt.Errorf("the plane %v needs finite numbers and a normal that is not zero", p)
		}
		unit := geom.Plane{Normal: geom.From(p.Vec3()), Offset: float64(p[3])}.Unit()
		s.limits = append(s.limits, geom.Plane{Normal: unit.Normal, Offset: -unit.Distance(geom.From(v.grid.Origin)) / float64(v.grid.CellSize)})
	}
	s.plane, s.limits = s.limits[0], s.limits[1:]
	s.axis = s.plane.Normal.Abs().LargestAxis()
	s.u, s.v = (s.axis+1)%3, (s.axis+2)%3
	s.state = make([]uint8, (v.grid.Cells[s.u]+1)*(v.grid.Cells[s.v]+1))
	for b := 1; b < v.grid.Cells[s.v]; b++ {
		for a := 1; a < v.grid.Cells[s.u]; a++ {
			if line := [2]int{a, b}; *s.stateOf(line) == unvisited && s.solid(s.sample(line)) && s.reached(line) {
				s.flood(line)
			}
		}
	}
	return s, nil
}

func (s *section) stateOf(line [2]int) *uint8 { return &s.state[line[1]*(s.grid.Cells[s.u]+1)+line[0]] }

// point returns where the plane meets a line, in cells.
func (s *section) point(a, b float64) geom.Vec {
	var p [3]float64
	n := s.plane.Normal
	p[s.u], p[s.v], p[s.axis] = a, b, (s.plane.Offset-float64(n.Axis(s.u)*a)-float64(n.Axis(s.v)*b))/n.Axis(s.axis)
	return geom.V(p[0], p[1], p[2])
}

func (s *section) sample(line [2]int) (at index) {
	depth := s.point(float64(line[0]), float64(line[1])).Axis(s.axis)
	at[s.u], at[s.v], at[s.axis] = line[0], line[1], int(math.Floor(geom.Clamp(depth+0.5, -1, MaxCells+1)))
	return at
}

func (s *section) reached(line [2]int) bool {
	p := s.point(float64(line[0]), float64(line[1]))
	return !slices.ContainsFunc(s.limits, func(limit geom.Plane) bool { return limit.Distance(p) < 0 })
}

// flood walks one region of the section. It is severed unless it goes on past the limits, or to the volume's walls or floor.
func (s *section) flood(start [2]int) {
	region, spared := [][2]int{start}, false
	*s.stateOf(start) = visited
	for i := 0; i < len(region); i++ {
		at := s.sample(region[i])
		spared = spared || !s.grid.inside(shifted(at, -1)) || !s.grid.inside(shifted(at, 1))
		for step := range 9 {
			next := [2]int{region[i][0] + step%3 - 1, region[i][1] + step/3 - 1}
			switch {
			case *s.stateOf(next) != unvisited || !s.solid(s.sample(next)):
			case s.reached(next):
				*s.stateOf(next), region = visited, append(region, next)
			default:
				spared = true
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
func (v *Volume) Slash(plane mgl32.Vec4, limits []mgl32.Vec4) (Change, error) {
	s, err := v.section(plane, limits)
	if err != nil {
		return Change{}, err
	}
	e, half := v.edit(), float64(s.plane.Normal.Abs().Largest()/2)
	for _, line := range s.severed {
		for offset := -1; offset <= 1; offset++ { // the samples on each side make the faces flat
			at := s.sample(line)
			at[s.axis] += offset
			kerf := float32(half-math.Abs(s.plane.Distance(geom.V(float64(at[0]), float64(at[1]), float64(at[2]))))) * v.grid.CellSize
			if offset == 0 {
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
		for first, offset := range around {
			corner := func(i int) [2]int {
				return [2]int{line[0] - offset[0] + around[i%4][0], line[1] - offset[1] + around[i%4][1]}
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
func (s *section) rim(rock, air [2]int) mgl32.Vec3 {
	place := func(line [2]int) geom.Vec {
		return geom.From(s.grid.Origin).AddScaled(s.point(float64(line[0]), float64(line[1])), float64(s.grid.CellSize))
	}
	inside, outside := place(rock), place(air)
	for range 3 {
		if middle := inside.Lerp(outside, 0.5); s.Solid(middle.Vec3()) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside.Lerp(outside, 0.5).Vec3()
}
