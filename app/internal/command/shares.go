package command

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
)

// shareCount returns how many of a count of pieces each part gets: one for each of its solids if there are enough, or else one, and the rest by its area.
func shareCount(count int, parts []matter.Part) ([]int, error) {
	const scrapShare = 0.02 // of the mean mass of a piece
	if len(parts) == 1 {
		return []int{count}, nil
	}
	shares, areas, given := make([]int, len(parts)), make([]float64, len(parts)), 0
	for i, part := range parts {
		solids, err := part.Solids()
		if err != nil {
			return nil, err
		}
		scrap := scrapShare * part.Mass() / float64(count)
		shares[i] = max(len(slices.DeleteFunc(solids, func(solid matter.Part) bool { return solid.Mass() < scrap })), 1)
		areas[i] = part.Mesh.Area()
		given += shares[i]
	}
	if given > count {
		shares, given = slices.Repeat([]int{1}, len(parts)), len(parts)
	}
	for ; given < count; given++ {
		coarsest := 0
		for i := range shares {
			if areas[i]*float64(shares[coarsest]) > areas[coarsest]*float64(shares[i]) {
				coarsest = i
			}
		}
		shares[coarsest]++
	}
	return shares, nil
}

// asOne makes the parts into one of the main material and the same mass, for a count of pieces that is less than theirs.
func asOne(parts []matter.Part) ([]matter.Part, error) {
	var meshes []*mesh.Mesh
	mass := 0.0
	for _, part := range parts {
		meshes = append(meshes, part.Mesh)
		mass += part.Mass()
	}
	one := parts[0]
	joined, err := mesh.Join(meshes...)
	if err == nil {
		one.Mesh, _, err = joined.Solidify(nil)
	}
	if err != nil {
		return nil, err
	}
	one.Material.Density *= mass / one.Mass()
	return []matter.Part{one}, nil
}

// struckParts lists the part that is nearest a blow, and then in order those that are within a reach more.
func struckParts(parts []matter.Part, point geom.Vec, reach float64) (order []int) {
	distances := make([]float64, len(parts))
	for i, part := range parts {
		order = append(order, i)
		if patches := poly.SolidOf(part.Mesh).Patches; len(parts) > 1 && !poly.Encloses(patches, point) {
			nearest, _ := poly.Nearest(patches, point)
			distances[i] = nearest.Sub(point).Len()
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	farthest := distances[order[0]] + reach
	return slices.DeleteFunc(order, func(i int) bool { return distances[i] > farthest })
}
