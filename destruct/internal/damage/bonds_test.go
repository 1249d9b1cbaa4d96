package damage

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// chain returns cubes of a tonne in a row along x, each bonded to the last over a square metre.
func chain(count int) *statics.Island {
	island, mortar := new(statics.Island), &statics.Mortar{Tension: lime, Shear: lime, Compression: 10 * lime}
	for i := range count {
		x := float64(i)
		island.Parts = append(island.Parts, statics.Part{Mass: 1000, Centre: geom.V(x, 0, 0), Inertia: geom.Diagonal(167, 167, 167)})
		face := []geom.Vec{geom.V(x-0.5, -0.5, -0.5), geom.V(x-0.5, 0.5, -0.5), geom.V(x-0.5, 0.5, 0.5), geom.V(x-0.5, -0.5, 0.5)}
		if i > 0 {
			island.Bonds = append(island.Bonds, statics.Bond{A: int32(i - 1), B: int32(i), Section: statics.NewSection(face), Mortar: mortar})
		}
	}
	return island
}

func TestABlowKnocksOutTheNearestPartsThatItPaysFor(t *testing.T) {
	const each = longestSlip*lime + 1000*leastSpeed*leastSpeed/2 // J, for a bond and a part's speed
	for parts := range 4 {
		energy := (float64(parts) + 0.5) * each / blowShare
		if freed := knockedOut(chain(8), 0, blow{energy: energy, mass: math.Inf(1)}); !slices.Equal(freed, []int32{0, 1, 2}[:parts]) {
			t.Errorf("%g J free %v", energy, freed)
		}
	}
}

func TestAHarderLandingTearsMoreBonds(t *testing.T) {
	var counts []int
	for _, energy := range []float64{1e3, 5e5, 1e7} {
		counts = append(counts, len(torn(chain(40), 0, blow{energy: energy, mass: math.Inf(1)}, false)))
	}
	if counts[0] != 0 || counts[1] == 0 || counts[2] <= counts[1] || counts[2] == 39 {
		t.Errorf("they tear %v of 39", counts)
	}
}

func TestACratersVolumeGoesWithItsEnergy(t *testing.T) {
	s := System{Config: Config{Craters: CraterLimits{MinEnergy: 100, MinRadius: 0.5}}}
	for energy, want := range map[float64]float32{99: 0, 100: 0.5, 800: 1, 1e9: 3} {
		if radius := s.craterRadius(energy, 3); mgl32.Abs(radius-want) > 1e-6 {
			t.Errorf("%g J make a radius of %g", energy, radius)
		}
	}
}
