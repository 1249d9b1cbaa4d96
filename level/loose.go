package level

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	largestProp  = 2.5  // m at life size
	tallestProp  = 0.65 // of the height of all that is built
	tippiestProp = 4    // its height over its narrowest side
	restingGap   = 0.03 // m at life size, by which a prop may hover or sink
	largestStack = 16   // small things that touch each other; any more are masonry
)

// yard finds out what touches what, with a world of its own in which each thing is its very triangles.
type yard struct {
	*physics.World
	things []thing
	gap    float32
}

// findLoose reports which of the things that may be loose are so: those that are small, only
// rest on what is under them, and hold up nothing but their like. What is at the height of the floor rests on that.
func findLoose(things []thing, may []bool, built box, floor, scale float32) []bool {
	loose := make([]bool, len(things))
	for i, t := range things {
		small := t.box.longest() < largestProp*scale && t.box.height() < tallestProp*built.height()
		loose[i] = may[i] && small && t.box.height() < tippiestProp*t.box.narrowest()
	}
	if !slices.Contains(loose, true) {
		return loose
	}
	y := newYard(things, float32(restingGap*scale))
	small := slices.Clone(loose)
	neighbours, under := make([][]int, len(things)), make([][]int, len(things))
	for i, t := range things {
		if !small[i] {
			continue
		}
		above, below, beside := y.touching(i)
		sunk := slices.ContainsFunc(above, func(j int) bool { return slices.Contains(below, j) })
		loose[i] = !sunk && (mgl32.Abs(t.box.Low[1]-floor) < y.gap || y.isSupported(t))
		neighbours[i] = slices.DeleteFunc(beside, func(j int) bool { return !small[j] })
		for _, j := range above {
			under[j] = append(under[j], i)
		}
	}
	fixMasonry(loose, neighbours)
	fixSupports(loose, under)
	return loose
}

func newYard(things []thing, gap float32) yard {
	y, shapes := yard{physics.NewWorld(physics.WorldOptions{}), things, gap}, map[*mesh.Mesh]*physics.Shape{}
	for i, t := range things {
		if shapes[t.mesh] == nil {
			d := t.mesh.Triangles()
			shapes[t.mesh], _ = physics.Surface(d.Positions, d.Indices)
		}
		// What the physics refuses here touches nothing, and is refused with its name when it is added.
		_, _ = y.Add(physics.BodyDef{Kind: physics.Static, Shape: shapes[t.mesh], State: t.at, UserData: uint64(i)})
	}
	return y
}

// touching returns the other things that one would meet if it were a little higher, a little lower, or a little larger.
func (y yard) touching(i int) (above, below, beside []int) {
	t := y.things[i]
	points, centre := t.mesh.Triangles().Positions, t.box.centre()
	for k, p := range points {
		points[k] = place(t.at, p).Sub(centre)
	}
	hull, err := physics.Hull(points)
	if err != nil {
		return nil, nil, nil
	}
	meets := func(shape *physics.Shape, rise float32) (others []int) {
		for _, body := range y.Overlap(shape, centre.Add(mgl32.Vec3{0, rise, 0}), mgl32.QuatIdent()) {
			if j := int(y.UserData(body)); j != i {
				others = append(others, j)
			}
		}
		return others
	}
	// It is made narrower, so that what only stands flush beside it is not met.
	narrow := resized(hull, t.box, mgl32.Vec3{-y.gap, 0, -y.gap})
	return meets(narrow, y.gap), meets(narrow, -y.gap), meets(resized(hull, t.box, mgl32.Vec3{y.gap, y.gap, y.gap}), 0)
}

// resized stretches a hull that is centred on zero, so that each side of its bounds moves out by a margin.
func resized(hull *physics.Shape, bounds box, margin mgl32.Vec3) *physics.Shape {
	points := slices.Clone(hull.Hulls()[0].Positions)
	for axis, side := range bounds.size() {
		stretch := mgl32.Clamp(1+2*margin[axis]/max(side, 0x1p-126), 0.5, 2)
		for k := range points {
			points[k][axis] *= stretch
		}
	}
	stretched, _ := physics.Hull(points) // nil meets nothing
	return stretched
}

// isSupported reports whether there is something level just under the middle of a thing.
func (y yard) isSupported(t thing) bool {
	from := t.box.centre()
	from[1] = t.box.Low[1] + y.gap
	hit, met := y.Raycast(from, mgl32.Vec3{0, -1, 0}, 2*y.gap)
	return met && fmath.Dot(hit.Normal, mgl32.Vec3{0, 1, 0}) > steepestGround
}

// fixMasonry fixes the things in each large group that touch each other.
func fixMasonry(loose []bool, neighbours [][]int) {
	seen := make([]bool, len(loose))
	for first := range loose {
		if seen[first] {
			continue
		}
		group := []int{first}
		seen[first] = true
		for next := 0; next < len(group); next++ {
			for _, j := range neighbours[group[next]] {
				if !seen[j] {
					seen[j], group = true, append(group, j)
				}
			}
		}
		for _, i := range group {
			loose[i] = loose[i] && len(group) <= largestStack
		}
	}
}

// fixSupports fixes all that is under something fixed.
func fixSupports(loose []bool, under [][]int) {
	var fixed []int
	for i := range loose {
		if !loose[i] {
			fixed = append(fixed, i)
		}
	}
	for next := 0; next < len(fixed); next++ {
		for _, i := range under[fixed[next]] {
			if loose[i] {
				loose[i], fixed = false, append(fixed, i)
			}
		}
	}
}
