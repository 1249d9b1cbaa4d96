package fracture

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestNeighboursAreFoundAmongFewSitesAndMany(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{2, fewSites, fewSites + 1, 4 * fewSites} {
		sites := make([]geom.Vec, count)
		for i := range sites {
			sites[i] = geom.V(r.Float64(), r.Float64(), r.Float64())
		}
		const inner, outer = 0.1, 0.9
		var got, want []int
		for i, site := range sites {
			if distance := site.Sub(sites[0]).Len(); distance > inner && distance <= outer {
				want = append(want, i)
			}
		}
		for _, n := range newDiagram(sites).between(make([]neighbour, 0, fewSites), sites[0], inner, outer) {
			got = append(got, int(uint32(n)))
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("of %d sites, %v are near the first, want %v", count, got, want)
		}
	}
}
