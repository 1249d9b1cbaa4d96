package shape_test

import (
	"math"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestARayEntersEachKindOfPartAtItsTop(t *testing.T) {
	for name, c := range map[string]struct {
		part shape.Part
		top  float64
	}{
		"box":     {testworld.Box(1, 2, 1).Parts[0], 2},
		"ball":    {testworld.Ball(3).Parts[0], 3},
		"capsule": {shape.Part{Half: geom.V(1, 0, 0), Inner: 0.5, Outer: 1.5}, 0.5},
		"surface": {testworld.Sheet().Parts[0], 0},
	} {
		at, normal, ok := c.part.Hit(geom.V(0, 5, 0), geom.V(0, -1, 0), 9)
		if !ok || math.Abs(5-at-c.top) > 1e-9 || normal.Y < 0.999 {
			t.Errorf("the %s is met after %g, facing %v", name, at, normal)
		}
	}
}

func TestAPointIsBuriedOnlyBehindASurface(t *testing.T) {
	for point, want := range map[geom.Vec]bool{{Y: -0.5}: true, {Y: 0.5}: false, {X: 10.9, Y: -0.1}: false} {
		search := shape.ExitSearch{Distance: 1}
		if !search.Try(testworld.Sheet().Parts[0].Surface, point) || search.Buried() != want {
			t.Errorf("%v gives %+v", point, search)
		}
	}
}
