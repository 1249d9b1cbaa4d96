package level

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// What tells the ground from a floor or a roof. All are ratios, so they hold at any scale.
const (
	steepestGround = 0.7  // the cosine of its slope
	levelShare     = 0.6  // of its area, but for its underside, that is no steeper
	borneShare     = 0.03 // the area of the things that stand under it, over its own, from which it is held up by them
	narrowestTile  = 0.25 // heights of the tallest thing: what is narrower is a plank or a rug
	widestBase     = 2    // the same: what is narrower, all together, is only a building's base
	wideGround     = 3    // the same: what is wider is the ground, however much is built on it
	openShare      = 0.5  // of all that might be the ground, which must have nothing built over it
	planCells      = 64   // along each side of the plan in which that is counted
)

// thing is a mesh in its place.
type thing struct {
	mesh *mesh.Mesh
	at   physics.State
	box  box
}

func newThing(m *mesh.Mesh, at physics.State) thing { return thing{m, at, boxOf(m).placed(at)} }

// isFlat reports whether a thing is broad and low, and mostly faces up.
func (t thing) isFlat() bool {
	if t.box.height() > t.box.narrowest()/2 {
		return false
	}
	up := upIn(t.at)
	var level, steep float32
	for face := range trianglesOf(t.mesh) {
		area, rise := fmath.Len(face.facing()), fmath.Dot(face.facing(), up)
		if rise > steepestGround*area {
			level += area
		} else if rise > -steepestGround*area {
			steep += area
		}
	}
	return level > levelShare*(level+steep)
}

// findGround reports which things are the ground: flat, with nothing under them, and reaching well past what is built.
// So a building's own floor is not, and comes down with it.
func findGround(things []thing) []bool {
	var flats []int
	var built []thing
	var tallest float32
	for i, t := range things {
		if t.isFlat() {
			flats = append(flats, i)
		} else {
			built, tallest = append(built, t), max(tallest, t.box.height())
		}
	}
	if built == nil {
		return make([]bool, len(things))
	}
	slices.SortStableFunc(built, func(a, b thing) int { return cmp.Compare(a.box.Low[1], b.box.Low[1]) })
	var low []int
	for _, i := range flats {
		if things[i].box.narrowest() >= narrowestTile*tallest && !things[i].isBorne(built) {
			low = append(low, i)
		}
	}
	isLow := make([]bool, len(things))
	for _, i := range low {
		isLow[i] = true
	}
	open := len(low) > 0 && liesOpen(things, isLow, tallest)
	ground := make([]bool, len(things))
	for _, i := range low {
		ground[i] = (open || things[i].box.narrowest() > wideGround*tallest) && !things[i].includesBuildings(tallest)
	}
	return ground
}

// includesBuildings reports whether a flat thing has a shell that is not flat, and is tall beside what is built elsewhere.
func (t thing) includesBuildings(tallest float32) bool {
	if t.box.height() < narrowestTile*tallest {
		return false
	}
	shells, _ := fracture.Voronoi(t.mesh, []mgl32.Vec3{{}}, nil, nil) // the cell of one site holds them all
	return slices.ContainsFunc(shells, func(m *mesh.Mesh) bool {
		shell := newThing(m, t.at)
		return shell.box.height() > narrowestTile*tallest && !shell.isFlat()
	})
}

// floorOf returns the height at which most things start, among those under which none lies wholly. A cellar or a root may reach lower.
func floorOf(things []thing, gap float32) float32 {
	lowest, lowestTop := things[0].box.Low[1], things[0].box.High[1]
	for _, t := range things {
		lowest, lowestTop = min(lowest, t.box.Low[1]), min(lowestTop, t.box.High[1])
	}
	var starts []float32
	for _, t := range things {
		if t.box.Low[1] == lowest || t.box.Low[1] < lowestTop-gap {
			starts = append(starts, t.box.Low[1])
		}
	}
	slices.Sort(starts)
	floor, most := lowest, 0
	for first, start := range starts {
		if end, _ := slices.BinarySearch(starts, start+gap); end-first > most {
			floor, most = start, end-first
		}
	}
	return floor
}

// isBorne reports whether enough stands under a flat thing to hold it up. The others are in order, the lowest first.
func (t thing) isBorne(others []thing) bool {
	left := float64(borneShare * t.mesh.Area())
	for _, other := range others {
		if other.box.Low[1] >= t.box.Low[1] || left < 0 {
			break
		}
		// What is only sunk a little into it doesn't count.
		if other.box.Low[1]+other.box.height()/3 < t.box.Low[1] && other.box.overlapsInPlan(t.box) {
			left -= other.mesh.Area()
		}
	}
	return left < 0
}

// liesOpen reports whether the low things are more than a base, and most of what they cover has none of the others over it.
func liesOpen(things []thing, isLow []bool, tallest float32) bool {
	const paved, builtOver = 1, 2
	whole := noBox
	for i, t := range things {
		if isLow[i] {
			whole = whole.union(t.box)
		}
	}
	if whole.longest() < widestBase*tallest {
		return false
	}
	index := func(p mgl32.Vec3, axis int) int {
		return int(mgl32.Clamp(float32((p[axis]-whole.Low[axis])/whole.size()[axis]*planCells)+0.5, 0, planCells))
	}
	var plan [planCells][planCells]uint8
	for i, t := range things {
		mark := uint8(builtOver)
		if isLow[i] {
			mark = paved
		}
		for x := index(t.box.Low, 0); x < index(t.box.High, 0); x++ {
			for z := index(t.box.Low, 2); z < index(t.box.High, 2); z++ {
				plan[x][z] |= mark
			}
		}
	}
	var counts [4]float32
	for x := range plan {
		for _, marks := range plan[x] {
			counts[marks]++
		}
	}
	return counts[paved] > openShare*(counts[paved]+counts[paved|builtOver])
}
