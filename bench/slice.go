package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// sliceJob cuts the untouched mesh into whole, capped, separated pieces, once per plane.
func sliceJob(args []string) (any, error) {
	if len(args) != 2 {
		return nil, errors.New("usage: bench slice MESH.obj PLANES.txt")
	}
	whole, rows, err := readInputs(args[0], args[1], 4)
	if err != nil {
		return nil, err
	}
	cut := func(i int) (slicer.Result, error) {
		return slicer.Cut(whole, slicer.Plane{Normal: mgl32.Vec3(rows[i][:3]), Offset: rows[i][3]}, nil)
	}
	worst := 0.0
	for i := range rows {
		result, err := cut(i)
		if err != nil {
			return nil, err
		}
		var pieces []*mesh.Mesh
		for _, piece := range result.Pieces {
			pieces = append(pieces, piece.Mesh)
		}
		off, err := volumeError(whole, pieces)
		if err != nil {
			return nil, err
		}
		worst = max(worst, off)
	}
	times, err := measure(len(rows), func(i int) error { _, err := cut(i); return err })
	return struct {
		timing
		Triangles   int     `json:"triangles"`
		Cuts        int     `json:"cuts"`
		VolumeError float64 `json:"volume_error"`
	}{times, whole.TriangleCount(), len(rows), worst}, err
}
