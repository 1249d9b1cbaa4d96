package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

// scaleJob loads, mends and cuts a flawed mesh of about this many triangles, to show how time and memory grow.
func scaleJob(args []string) (any, error) {
	if len(args) != 1 {
		return nil, errors.New("usage: bench scale TRIANGLES")
	}
	triangles, err := strconv.Atoi(args[0])
	if err != nil || triangles < 100 {
		return nil, fmt.Errorf("%q is not a number of triangles from 100 up", args[0])
	}
	folder, err := os.MkdirTemp("", "sunder")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // the figures stand even if the file stays
	path := filepath.Join(folder, "ring.obj")
	if err := writeFlawedRing(path, int(math.Sqrt(float64(triangles)/2))); err != nil {
		return nil, err
	}
	start := time.Now()
	model, err := meshio.LoadFile(path)
	if err != nil {
		return nil, err
	}
	loaded := time.Now()
	result, err := slicer.Cut(model.Mesh, slicer.Plane{Normal: mgl32.Vec3{1, 2, 0.5}, Offset: 0.1}, nil)
	took := time.Since(loaded)
	return map[string]any{
		"triangles": model.Mesh.TriangleCount(), "mended": fmt.Sprint(model.Report.Mended), "closed": model.Mesh.Closed(), "pieces": len(result.Pieces),
		"load_and_mend_ms": inMS(loaded.Sub(start)), "cut_ms": inMS(took), "peak_mb": peakMemory() >> 20,
	}, err
}

// writeFlawedRing streams out a torus with a crack along both its seams, and every ninth face flipped.
func writeFlawedRing(path string, steps int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, side := bufio.NewWriter(file), steps+1
	for i := range side * side {
		turn := (2*math.Pi - 1e-5) / float64(steps)
		u, v := turn*float64(i/side), turn*float64(i%side)
		fmt.Fprintf(out, "v %.7f %.7f %.7f\n", (1+0.4*math.Cos(v))*math.Cos(u), 0.4*math.Sin(v), (1+0.4*math.Cos(v))*math.Sin(u))
	}
	for i := range steps * steps {
		a := i/steps*side + i%steps + 1
		b, c, d := a+1, a+side+1, a+side
		if i%9 == 0 {
			b, d = d, b
		}
		fmt.Fprintf(out, "f %d %d %d\nf %d %d %d\n", a, b, c, a, c, d)
	}
	return errors.Join(out.Flush(), file.Close())
}
