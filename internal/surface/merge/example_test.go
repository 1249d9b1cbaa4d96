package merge_test

import (
	"fmt"

	"github.com/sunder/sunder/internal/surface/merge"
	"github.com/sunder/sunder/internal/surface/poly"
)

func ExampleUnion() {
	// A small tetrahedron, buried in a large one.
	points := []poly.Point{{}, {X: 9}, {Y: 9}, {Z: 9}, {X: 1, Y: 1, Z: 1}, {X: 2, Y: 1, Z: 1}, {X: 1, Y: 2, Z: 1}, {X: 1, Y: 1, Z: 2}}
	corners := []int32{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3, 4, 6, 5, 4, 5, 7, 5, 6, 7, 6, 4, 7}
	result, err := merge.Union(points, corners, func(float64) {})
	fmt.Println(len(result.Kept), err)
	// Output: 4 <nil>
}
