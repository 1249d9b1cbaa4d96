package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
)

// heapWorkload returns a workload in which 10,000 stones fall into a walled yard, and make one heap.
func heapWorkload() []byte {
	const side, layers, pitch, wall = 20, 25, 0.7, 7.6
	text := []byte("steps 300\n")
	for _, centre := range []mgl32.Vec3{{0, -0.5, 0}, {-wall, 0, 0}, {wall, 0, 0}, {0, 0, -wall}, {0, 0, wall}} {
		half := mgl32.Vec3{wall + 1, 20, wall + 1}
		for axis, offset := range centre {
			if offset != 0 {
				half[axis] = 0.5
			}
		}
		var corners []mgl32.Vec3
		for i := range 8 {
			corners = append(corners, mgl32.Vec3{half[0] * float32(i&1*2-1), half[1] * float32(i&2-1), half[2] * float32(i&4/2-1)})
		}
		text = appendBody(text, "static", centre, corners)
	}
	random := rand.New(rand.NewPCG(1, 1))
	across := func(column int) float32 { return pitch*(float32(column)-(side-1)/2.0) + 0.08*(random.Float32()-0.5) }
	for i := range side * side * layers {
		text = appendBody(text, "dynamic", mgl32.Vec3{across(i % side), 0.5 + pitch*float32(i/(side*side)), across(i / side % side)}, stone(random))
	}
	return text
}

// stone returns 10 to 20 points on an ellipsoid that is 0.2 to 0.6 m across, and lies any way up.
func stone(random *rand.Rand) []mgl32.Vec3 {
	radius := func() float32 { return 0.1 + 0.2*random.Float32() }
	turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, specimen.Direction(random))
	stretch := mgl32.Diag3(mgl32.Vec3{radius(), radius(), radius()})
	points := make([]mgl32.Vec3, 10+random.IntN(11))
	for i := range points {
		points[i] = turn.Rotate(stretch.Mul3x1(specimen.Direction(random)))
	}
	return points
}

func appendBody(text []byte, kind string, at mgl32.Vec3, points []mgl32.Vec3) []byte {
	text = fmt.Appendf(text, "%s %.5f %.5f %.5f 0 0 0 1 %d", kind, at[0], at[1], at[2], len(points))
	for _, p := range points {
		text = fmt.Appendf(text, " %.5f %.5f %.5f", p[0], p[1], p[2])
	}
	return append(text, '\n')
}
