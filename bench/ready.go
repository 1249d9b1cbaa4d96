package main

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// readyJob times all that a player waits for, once per plane: from the blade until the pieces
// are bodies with mass and hulls, no background work is left, and each has given its triangles.
// Putting the whole prop back is not timed, and never waits, so the collector's turns fall on the clock.
func readyJob(args []string) (any, error) {
	if len(args) != 2 {
		return nil, errors.New("usage: bench ready MESH.obj PLANES.txt")
	}
	whole, rows, err := readInputs(args[0], args[1], 4)
	if err != nil {
		return nil, err
	}

	began := time.Now()
	world := destruct.NewWorld(destruct.Options{DustSize: -1}) // so every piece must become a body
	putBack := func() error {
		for piece := range world.Pieces() {
			world.Remove(piece.ID)
		}
		_, err := world.Add(destruct.PropDef{Mesh: whole})
		return err
	}
	err = putBack()
	if err != nil {
		return nil, err
	}
	whole.Triangles() // a game has drawn the prop before it is cut
	setup := time.Since(began)

	cut := func(i int) ([]*mesh.Mesh, error) {
		return cutUntilReady(world, slicer.Plane{Normal: mgl32.Vec3(rows[i][:3]), Offset: rows[i][3]})
	}
	worst, count := 0.0, 0
	for i := range rows {
		err := putBack()
		if err != nil {
			return nil, err
		}
		pieces, err := cut(i)
		if err != nil {
			return nil, err
		}
		off, err := volumeError(whole, pieces)
		if err != nil {
			return nil, err
		}
		worst = max(worst, off)
		count += len(pieces)
	}
	times, err := measureAfter(putBack, len(rows), func(i int) error {
		_, err := cut(i)
		return err
	})
	return struct {
		timing
		SetupMS     float64 `json:"setup_ms"`
		Triangles   int     `json:"triangles"`
		Cuts        int     `json:"cuts"`
		Pieces      int     `json:"pieces"` // from all the cuts
		VolumeError float64 `json:"volume_error"`
	}{times, inMS(setup), whole.TriangleCount(), len(rows), count, worst}, err
}

func cutUntilReady(world *destruct.World, plane slicer.Plane) ([]*mesh.Mesh, error) {
	err := world.Cut(plane)
	if err != nil {
		return nil, err
	}
	for world.Busy() {
		world.Step(0)
	}
	var pieces []*mesh.Mesh
	for piece := range world.Pieces() {
		if piece.Mass.Total <= 0 || len(piece.Mesh.Triangles().Indices) == 0 {
			return nil, errors.New("a piece has no mass or no triangles")
		}
		pieces = append(pieces, piece.Mesh)
	}
	return pieces, nil
}
