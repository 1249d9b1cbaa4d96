package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/slicer"
)

// carveJob drills a wall, one hole after another. Moving the drill is timed too, as is garbage collection.
func carveJob(args []string) (any, error) {
	const radius, sides = 0.015, 8
	holes := 0
	if len(args) == 1 {
		holes, _ = strconv.Atoi(args[0]) // a word that is no number gives zero
	}
	if holes < 10 {
		return nil, errors.New("usage: bench carve HOLES, with 10 holes or more")
	}
	outline := make([]mgl32.Vec2, sides)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		outline[i] = mgl32.Vec2{float32(radius * cos), float32(radius * sin)}
	}
	drill := specimen.Prism(-0.5, 0.5, outline...).Mesh()
	wall := specimen.Box(mgl32.Vec3{-2, -1.5, -0.1}, mgl32.Vec3{2, 1.5, 0.1}).Mesh()

	times, used := make([]float64, holes), cpuTime()
	for i := range times {
		start := time.Now()
		x, y := 3.8*math.Mod(float64(i+1)*0.7548776662, 1)-1.9, 2.8*math.Mod(float64(i+1)*0.569840291, 1)-1.4
		result, err := slicer.Subtract(wall, drill.Transformed(mgl32.Translate3D(float32(x), float32(y), 0)), nil)
		if err != nil {
			return nil, err
		}
		if len(result.Pieces) != 1 {
			return nil, fmt.Errorf("hole %d leaves %d pieces", i+1, len(result.Pieces))
		}
		wall = result.Pieces[0].Mesh
		times[i] = inMS(time.Since(start))
	}
	used = cpuTime() - used
	if open := wall.OpenEdges(); open > 0 {
		return nil, fmt.Errorf("the wall has %d open edges", open)
	}
	mean := func(times []float64) (sum float64) {
		for _, took := range times {
			sum += took
		}
		return sum / float64(len(times))
	}
	first, last := mean(times[:holes/10]), mean(times[holes-holes/10:])
	return struct {
		timing
		Triangles   int     `json:"triangles"`
		FirstMS     float64 `json:"first_ms"`
		LastMS      float64 `json:"last_ms"`
		VolumeError float64 `json:"volume_error"`
	}{
		timing{"sunder", runtime.Version(), runtime.GOMAXPROCS(0), median(times), inMS(used) / float64(holes), mean(times)},
		wall.TriangleCount(), first, last, math.Abs(wall.Volume()/(2.4-float64(holes)*0.2*2*math.Sqrt2*radius*radius) - 1),
	}, nil
}
