package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/sunder/sunder/terrain"
)

// isosurfaceJob makes indexed triangles and normals from a sampled gyroid of period 32.
func isosurfaceJob(args []string) (any, error) {
	if len(args) != 1 {
		return nil, errors.New("usage: bench isosurface N")
	}
	n, err := strconv.Atoi(args[0])
	if err != nil || n < 2 || n > terrain.MaxCells+1 {
		return nil, fmt.Errorf("%q is not a number of samples from 2 to %d", args[0], terrain.MaxCells+1)
	}
	sin, cos, values := make([]float64, n), make([]float64, n), make([]float32, n*n*n)
	for i := range n {
		sin[i], cos[i] = math.Sincos(2 * math.Pi * (float64(i) + 0.37) / 32)
	}
	for i := range values {
		x, y, z := i%n, i/n%n, i/n/n
		values[i] = float32(sin[x]*cos[y] + sin[y]*cos[z] + sin[z]*cos[x])
	}
	triangles := 0
	times, err := measure(1, func(int) error {
		surface, err := terrain.Extract(values, terrain.Grid{Cells: [3]int{n - 1, n - 1, n - 1}})
		triangles = len(surface.Indices) / 3
		return err
	})
	return struct {
		timing
		N         int `json:"n"`
		Triangles int `json:"triangles"`
	}{times, n, triangles}, err
}
