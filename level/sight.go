package level

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
)

// sightReach is the side of the cells in which what is built is counted, in heights of it all.
const sightReach = 2

// sightOf returns the bounds of what lies around the place where most is built. Scenery and leaves count only if there is nothing else.
func sightOf(parts []Part) box {
	foliage := fracture.Foliage().Name
	for _, dull := range []func(Part) bool{
		func(p Part) bool { return p.Role == Scenery }, func(p Part) bool { return p.Material.Name == foliage },
	} {
		if others := slices.DeleteFunc(slices.Clone(parts), dull); len(others) > 0 {
			parts = others
		}
	}
	whole := noBox
	for _, part := range parts {
		whole = whole.union(part.bounds())
	}
	side := max(sightReach*whole.height(), whole.longest()/1000)
	home := func(part Part) cell {
		offset := part.bounds().centre().Sub(whole.Low)
		return cellOf(mgl32.Vec3{offset[0], 0, offset[2]}, side)
	}
	areas, best := map[cell]float64{}, home(parts[0])
	for _, part := range parts {
		c := home(part)
		if areas[c] += part.Mesh.Area(); areas[c] > areas[best] {
			best = c
		}
	}
	sight, near := noBox, slices.Collect(best.around())
	for _, part := range parts {
		if slices.Contains(near, home(part)) {
			sight = sight.union(part.bounds())
		}
	}
	return sight
}
