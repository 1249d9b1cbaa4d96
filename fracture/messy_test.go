package fracture_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func TestMessyMeshesLoseNoSurface(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		m, material := specimen.Mess(random).Mesh(), fracture.Materials()[seed%6]
		_, cells := voronoi(t, m, 12, nil, seed)
		struck := shatter(t, m, specimen.Direction(random), material.FractureEnergy*math.Pow(10, 2.5*random.Float64()-1), material, seed)
		for _, pieces := range [][]*mesh.Mesh{cells, struck.Pieces} {
			area, volume, open := 0.0, 0.0, 0
			for _, piece := range pieces {
				area, volume, open = area+specimen.OuterArea(piece), volume+piece.Volume(), open+piece.OpenEdges()
			}
			if math.Abs(area/m.Area()-1) > 1e-4 || m.Closed() && (open > 0 || math.Abs(volume-m.Volume()) > 1e-4*m.Area()) {
				t.Errorf("seed %d: area %g became %g, and volume %g became %g, with %d open edges", seed, m.Area(), area, m.Volume(), volume, open)
			}
		}
	}
}
