package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// inputsJob writes the meshes, planes, sites and heap that Sunder and its peers are timed on.
func inputsJob(args []string) (any, error) {
	if len(args) < 1 || len(args) > 2 {
		return nil, errors.New("usage: bench inputs FOLDER [MODEL]")
	}
	model, cube := assets.Statue().Mesh, specimen.Cube(0.5).Mesh()
	if len(args) == 2 {
		loaded, err := meshio.LoadFile(args[1])
		if err != nil {
			return nil, err
		}
		model = loaded.Mesh
	}
	files := map[string][]byte{"cube.obj": plainOBJ(trianglesOf(cube)), "planes.txt": planesThrough(model), "heap-10000.txt": heapWorkload()}
	for level, triangles := 0, trianglesOf(model); level <= 3; level, triangles = level+1, subdivided(triangles) {
		files[fmt.Sprintf("model%d.obj", level)] = plainOBJ(triangles)
	}
	for name, m := range map[string]*mesh.Mesh{"model-sites.txt": model, "cube-sites.txt": cube} {
		sites, err := fracture.Sites(m, 100, nil, 2)
		if err != nil {
			return nil, err
		}
		for _, site := range sites {
			files[name] = fmt.Appendln(files[name], site[0], site[1], site[2])
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(args[0], name), content, 0o666); err != nil {
			return nil, err
		}
	}
	return map[string]int{"files": len(files)}, nil
}

type triangle = [3]mgl32.Vec3

func trianglesOf(m *mesh.Mesh) (triangles []triangle) {
	d := m.Triangles()
	for c := range slices.Chunk(d.Indices, 3) {
		triangles = append(triangles, triangle{d.Positions[c[0]], d.Positions[c[1]], d.Positions[c[2]]})
	}
	return triangles
}

func subdivided(triangles []triangle) (finer []triangle) {
	for _, t := range triangles {
		ab, bc, ca := t[0].Add(t[1]).Mul(0.5), t[1].Add(t[2]).Mul(0.5), t[2].Add(t[0]).Mul(0.5)
		finer = append(finer, triangle{t[0], ab, ca}, triangle{t[1], bc, ab}, triangle{t[2], ca, bc}, triangle{ab, bc, ca})
	}
	return finer
}

// plainOBJ has only welded positions and triangles, which is all that the peers' drivers read.
func plainOBJ(triangles []triangle) []byte {
	var points, faces []byte
	numbers := map[mgl32.Vec3]int{}
	for _, t := range triangles {
		for _, p := range t {
			if numbers[p] == 0 {
				numbers[p], points = len(numbers)+1, fmt.Appendln(points, "v", p[0], p[1], p[2])
			}
		}
		faces = fmt.Appendln(faces, "f", numbers[t[0]], numbers[t[1]], numbers[t[2]])
	}
	return append(points, faces...)
}

// planesThrough returns 20 planes through the middle half of a mesh's box.
func planesThrough(m *mesh.Mesh) (text []byte) {
	random := rand.New(rand.NewPCG(1, 1))
	low, high := m.Bounds()
	for range 20 {
		normal, through := specimen.Direction(random), low
		for axis := range through {
			through[axis] += (high[axis] - low[axis]) * (0.25 + random.Float32()/2)
		}
		text = fmt.Appendln(text, normal[0], normal[1], normal[2], normal.Dot(through))
	}
	return text
}
