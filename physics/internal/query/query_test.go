package query_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestTiesDoNotDependOnTheShapeOfATree(t *testing.T) {
	w, r := testworld.New(), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		w.Add(rigid.Static, testworld.Box(1, 1, 1), float32(r.IntN(8))/8, -1, float32(r.IntN(8))/8)
	}
	space := query.Space{Bodies: &w.Bodies, Broad: &w.Broad}
	var probe rigid.Body
	probe.SetPose(mgl32.Vec3{0.25, 2, 0.25}, mgl32.Quat{})
	var found [][2]query.Hit
	for range 10 {
		ray, _ := space.Raycast(probe.Centre.Vec3(), mgl32.Vec3{0, -1, 0}, 9, nil)
		cast, _ := space.Cast(testworld.Ball(0.125), &probe, geom.V(0, -1, 0), 9, rigid.Filter{})
		found = append(found, [2]query.Hit{ray, cast})
		for _, index := range r.Perm(20) {
			b := w.Bodies.At(int32(index))
			w.Broad.Remove(b)
			w.Broad.Add(b)
		}
	}
	if found = slices.Compact(found); len(found) != 1 || found[0][0].Distance != 2 || math.Abs(float64(found[0][1].Distance)-1.875) > 1e-4 {
		t.Errorf("it finds %+v", found)
	}
}
