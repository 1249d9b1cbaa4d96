package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
)

// fractureJob makes every capped, separated Voronoi piece, the cells included.
func fractureJob(args []string) (any, error) {
	if len(args) != 2 {
		return nil, errors.New("usage: bench fracture MESH.obj SITES.txt")
	}
	whole, rows, err := readInputs(args[0], args[1], 3)
	if err != nil {
		return nil, err
	}
	var sites []mgl32.Vec3
	for _, row := range rows {
		sites = append(sites, mgl32.Vec3(row))
	}
	pieces, err := fracture.Voronoi(whole, sites, nil, nil)
	if err != nil {
		return nil, err
	}
	off, err := volumeError(whole, pieces)
	if err != nil {
		return nil, err
	}
	times, err := measure(1, func(int) error { _, err := fracture.Voronoi(whole, sites, nil, nil); return err })
	return struct {
		timing
		Triangles   int     `json:"triangles"`
		Pieces      int     `json:"pieces"`
		VolumeError float64 `json:"volume_error"`
	}{times, whole.TriangleCount(), len(pieces), off}, err
}
