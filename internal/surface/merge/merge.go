// Package merge finds the boundary of the space that a closed surface winds around.
//
// Triangles are split where they cross, and a facet is kept if the winding number is above zero
// on just one side of it (Zhou, Grinspun, Zorin and Jacobson, 2016). All decisions are exact, on a
// grid as fine as float32, so the kept facets close. Rounding only joins points, which can't open them.
package merge

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sunder/sunder/internal/numeric/exact"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

const none = -1

// The work allowed is a fixed amount and an amount for each triangle. Real models need a small
// part of it; a heap in which everything crosses everything would need the cube of its size.
const (
	freePairs, pairsEach   = 40_000_000, 400 // boxes that overlap
	freePoints, pointsEach = 400_000, 4      // points where faces cross
)

// ErrTangled says that so many faces cross or crowd each other that merging was given up.
var ErrTangled = errors.New("too many faces cross")

// Facet is a triangle that lies in one of those that were given.
type Facet struct {
	Corners [3]int32
	Source  int32
	Part    int32 // that it bounds; zero in a union
	Flipped bool  // it faces the other way from its source, as in the pocket that another part fills
	Hidden  bool  // another part lies against it
}

// Layers sort triangles into closed surfaces. A place belongs to the first layer that winds around it.
type Layers struct {
	Of    []int32 // per triangle: its layer; nil if all are in the first
	Parts []int32 // per layer: the part that gets what it holds, or [Void]
}

// Void is the part of a layer that leaves empty what it holds.
const Void = none

func (l Layers) of(triangle int32) int32 {
	if l.Of == nil {
		return 0
	}
	return l.Of[triangle]
}

// owner returns the part that has a place with these winding numbers.
func (l Layers) owner(windings []int32) int32 {
	for layer, winding := range windings {
		if winding > 0 {
			return l.Parts[layer]
		}
	}
	return Void
}

// Result is a merged surface.
type Result struct {
	Points   []poly.Point // those that were given, and then new ones
	Kept     []Facet      // the boundary, part by part
	Stranded []Facet      // facets with no solid on either side
	Lost     []float64    // per given triangle: the area that was not kept
	Tangle   int32        // with [ErrTangled], and nothing else: the triangle at which the work ran out
}

// triangle is a face on the grid.
type triangle struct {
	points [3]int32
	plane  exact.Plane
	axis   int // along which it looks largest
	facing int // 1 if it faces up that axis, and −1 if down
	source int32
}

// arrangement is the state of one merge.
type arrangement struct {
	layers    Layers
	front     []int32 // per layer: the winding number ahead of the facet that is being judged
	back      []int32 // and behind it
	grid      grid
	points    *exact.Points
	original  []int32 // per grid point: the first given point that fell on it
	triangles []triangle
	slivered  []int32 // the points of triangles with no area
	index     *index
	segments  []segment
	pairsLeft int
	current   int32 // the triangle that is being worked on
	maxPoints int
	progress  func(done float64)
}

// Union merges a closed surface, given as three points for each triangle. Of faces that
// cover each other in one plane, the earliest is kept. Progress gets shares from 0 to 1.
func Union(points []poly.Point, corners []int32, progress func(done float64)) (Result, error) {
	return Partition(points, corners, Layers{Parts: []int32{0}}, progress)
}

// Partition is [Union] for several parts, which don't overlap. Where two meet, each has a facet, and the two are back to back.
func Partition(points []poly.Point, corners []int32, layers Layers, progress func(done float64)) (Result, error) {
	a := &arrangement{layers: layers, progress: progress, pairsLeft: freePairs + pairsEach*len(corners)/3}
	a.front, a.back = make([]int32, len(layers.Parts)), make([]int32, len(layers.Parts))
	snapped := a.grid.snap(points, corners)
	a.place(snapped, corners)
	contacts, err := a.findSegments(false)
	if err == nil && len(contacts) > 0 {
		a.press(contacts, snapped, corners)
		a.place(snapped, corners)
		_, err = a.findSegments(true)
	}
	if err != nil {
		return a.tangle(), err
	}
	facets, err := a.split()
	if err != nil {
		return a.tangle(), err
	}
	fates, err := a.classify(facets)
	if err != nil {
		return a.tangle(), err
	}
	result := a.round(points, len(corners)/3, facets, fates)
	result.Kept = eachPart(result.Kept, func(part []Facet) []Facet {
		if len(a.segments) > 0 {
			part = cancelOpposites(part)
		}
		if len(contacts) > 0 {
			part = zip(result.Points, part, weldReach*a.grid.slack*a.grid.step)
		}
		return part
	})
	return result, nil
}

// eachPart sorts facets by part, and replaces those of each with the same number or fewer.
func eachPart(facets []Facet, replace func([]Facet) []Facet) []Facet {
	byPart := func(a, b Facet) int { return cmp.Compare(a.Part, b.Part) }
	if !slices.IsSortedFunc(facets, byPart) {
		slices.SortStableFunc(facets, byPart)
	}
	done := facets[:0]
	for rest := facets; len(rest) > 0; {
		end, _ := slices.BinarySearchFunc(rest, Facet{Part: rest[0].Part + 1}, byPart)
		done, rest = append(done, replace(rest[:end])...), rest[end:]
	}
	return done
}

// place makes the triangles, less those with no area. Those leave no gap, since
// the point in the middle of one then touches the edge across it, which gets split.
func (a *arrangement) place(snapped []geom.Vec, corners []int32) {
	a.points = exact.NewPoints(len(corners) / 5)
	a.original, a.slivered = nil, nil
	a.triangles = make([]triangle, 0, len(corners)/3)
	numbers := make([]int32, len(snapped)) // one more than each point's number, once it has one
	for source := range len(corners) / 3 {
		t := triangle{source: int32(source)}
		for i, given := range corners[3*source : 3*source+3] {
			if numbers[given] == 0 {
				numbers[given] = a.points.Add(snapped[given]) + 1
			}
			t.points[i] = numbers[given] - 1
			if int(t.points[i]) == len(a.original) {
				a.original = append(a.original, given)
			}
		}
		shape := a.shape(t.points)
		t.plane = exact.PlaneOf(shape.A, shape.B, shape.C)
		t.axis = t.plane.Normal.Abs().LargestAxis()
		t.facing = exact.Sign(t.plane.Normal.Axis(t.axis))
		if t.facing == 0 {
			a.slivered = append(a.slivered, t.points[:]...)
			continue
		}
		a.triangles = append(a.triangles, t)
	}
	a.maxPoints = len(a.original) + freePoints + pointsEach*len(a.triangles)
}

func (a *arrangement) shape(points [3]int32) geom.Triangle {
	return geom.Triangle{A: a.points.At[points[0]], B: a.points.At[points[1]], C: a.points.At[points[2]]}
}

func (a *arrangement) tangle() Result { return Result{Tangle: a.triangles[a.current].source} }

func (a *arrangement) overspent() bool { return a.pairsLeft < 0 || len(a.points.At) > a.maxPoints }

// report passes on the progress of a stage that spans the shares from and to, now and then.
func (a *arrangement) report(from, to float64, done, total int) {
	if done%4096 == 0 {
		a.progress(from + (to-from)*float64(done)/float64(total))
	}
}
