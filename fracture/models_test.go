package fracture_test

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

var modelRounds = flag.Uint64("models.rounds", 3, "how many ways to place and break each real model")

// placed returns a mesh as it is, 0.05 across, or 30 across and 10,000 from the origin.
func placed(m *mesh.Mesh, way uint64) *mesh.Mesh {
	low, high := m.Bounds()
	scale, shift := []float32{0, 0.05, 30}[way%3]/high.Sub(low).Len(), []float32{0, 0, 1e4}[way%3]
	if scale == 0 {
		return m
	}
	return m.Transformed(mgl32.Translate3D(shift, 0, 0).Mul4(mgl32.Scale3D(scale, scale, scale)).Mul4(mgl32.Translate3D(-low[0], -low[1], -low[2])))
}

// throughAVertex cuts along an axis or any way at all.
func throughAVertex(t *testing.T, m *mesh.Mesh, random *rand.Rand) (pieces []*mesh.Mesh) {
	points, normal := m.Triangles().Positions, specimen.Direction(random)
	if random.IntN(2) == 0 {
		normal = v3{}
		normal[random.IntN(3)] = 1
	}
	result, err := slicer.Cut(m, slicer.Plane{Normal: normal, Offset: normal.Dot(points[random.IntN(len(points))])}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, piece := range result.Pieces {
		pieces = append(pieces, piece.Mesh)
	}
	return pieces
}

func TestRealModelsBreakSoundlyAnywhere(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS is not set")
	}
	var entries []struct{ File, Kind, Needs string }
	if text, err := os.ReadFile(folder + "/manifest.json"); err != nil || json.Unmarshal(text, &entries) != nil {
		t.Fatal("can't read the manifest: ", err)
	}
	for _, entry := range entries {
		if entry.Needs != "" {
			continue
		}
		t.Run(entry.File, func(t *testing.T) {
			model, err := meshio.Load(os.DirFS(folder), entry.File)
			if err != nil {
				t.Fatal(err)
			}
			for round := range *modelRounds {
				m, random := placed(model.Mesh, round), rand.New(rand.NewPCG(round, 1))
				low, high := m.Bounds()
				size := float64(high.Sub(low).Len())
				material := fracture.Material{Density: 1, FractureEnergy: 1, FaultDistance: size / 20, Pattern: fracture.Pattern(random.IntN(5))}
				_, cells := voronoi(t, m, 20, nil, round)
				for way, pieces := range map[string][]*mesh.Mesh{
					"sliced": throughAVertex(t, m, random), "in cells": cells,
					"struck": shatter(t, m, high, size*size*math.Pow(10, -3*random.Float64()), material, round).Pieces,
				} {
					area, volume := 0.0, 0.0
					for _, piece := range pieces {
						area, volume = area+specimen.OuterArea(piece), volume+piece.Volume()
						if m.Closed() && piece.OpenEdges() > 0 || entry.Kind == "closed" && piece.Volume() <= 0 {
							t.Errorf("round %d, %s: a piece has %d open edges and a volume of %g", round, way, piece.OpenEdges(), piece.Volume())
						}
					}
					if math.Abs(area/m.Area()-1) > 1e-3 || m.Closed() && math.Abs(volume/m.Volume()-1) > 1e-3 {
						t.Errorf("round %d, %s: area %g became %g, and volume %g became %g", round, way, m.Area(), area, m.Volume(), volume)
					}
				}
			}
		})
	}
}
