package cut

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// farBelow is a blade that has every test's shells in front of it.
var farBelow = Blade{Plane: geom.Plane{Normal: geom.V(0, 0, 1), Offset: -1000}, Slack: 1e-6}

func shellOf(s *poly.Soup) shell {
	solid := s.Solid(poly.Traits{})
	return shell{patches: solid.Patches, box: solid.Box, sides: front}
}

// gem is an octahedron, which a negative radius turns inside out.
func gem(centre geom.Vec, radius float64) shell {
	s := octahedron(0)
	for i, p := range s.Points {
		s.Points[i] = poly.Round(centre.AddScaled(p.Vec(), radius))
	}
	return shellOf(s)
}

func bodiesOf(shells ...shell) *bodies {
	b := &bodies{}
	b.reset(shells)
	return b
}

func (b *bodies) roots() []int32 {
	roots := make([]int32, len(b.shells))
	for i := range roots {
		roots[i] = b.forest.Root(int32(i))
	}
	return roots
}

func TestTouchingAgreesWithTestingEveryPair(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		shells := make([]shell, 300)
		for i := range shells {
			tip, across := geom.RandomDirection(random), geom.RandomDirection(random)
			root := tip.Scale(0.1) // hair
			switch seed % 3 {
			case 1:
				root = geom.RandomDirection(random) // a heap of sticks
				across = across.Scale(0.2)
			case 2:
				shells[i] = gem(tip.Scale(random.Float64()), 0.07)
				continue
			}
			card := []poly.Point{poly.Round(root), poly.Round(tip), poly.Round(tip.AddScaled(across, 0.15))}
			shells[i] = shellOf(soupOf(card, []int32{0, 1, 2}))
		}
		got, want := bodiesOf(shells...), bodiesOf(shells...)
		got.joinTouching(farBelow)
		search := contactSearch{bodies: want, blade: farBelow}
		var all []ownedPatch
		for i, s := range shells {
			all = append(all, ownedPatch{Patch: s.patches[0], shell: int32(i)})
		}
		search.testPairs(all)
		if !slices.Equal(got.roots(), want.roots()) {
			t.Errorf("seed %d: got %v, want %v", seed, got.roots(), want.roots())
		}
		if count := want.forest.Number(); count < 20 || count == len(shells) {
			t.Errorf("seed %d makes %d bodies, which tests nothing", seed, count)
		}
	}
}

func TestShellsOnOppositeSidesNeverJoin(t *testing.T) {
	b := bodiesOf(gem(geom.V(0, 0, 0), 1), gem(geom.V(1, 0.1, 0.2), 1), gem(geom.V(-1, 0.1, 0.2), 1))
	b.shells[2].sides = back
	b.joinTouching(farBelow)
	if got := b.roots(); !slices.Equal(got, []int32{0, 0, 2}) {
		t.Errorf("the bodies are %v", got)
	}
}

func TestACavityJoinsItsSolidButNotWhatLiesLooseInIt(t *testing.T) {
	centre := geom.V(0.1, 0.2, 0.3)
	b := bodiesOf(gem(geom.Vec{}, 8), gem(centre, -4), gem(centre.Neg(), 1), gem(geom.V(0.3, 6, 0.1), 0.5), gem(geom.V(6, 6, 6), 1))
	b.joinNested(farBelow, false)
	if got := b.roots(); !slices.Equal(got, []int32{0, 0, 2, 0, 4}) {
		t.Errorf("the bodies are %v", got)
	}
}

func TestASliverJoinsTheLargestShellOnItsSide(t *testing.T) {
	flat := soupOf([]poly.Point{at(0, 0, 0), at(1, 0, 0), at(0, 1, 0)}, []int32{0, 1, 2}, []int32{2, 1, 0})
	b := bodiesOf(gem(geom.Vec{}, 1), gem(geom.Vec{}, 2), gem(geom.Vec{}, 3), shellOf(flat))
	b.shells[2].sides = back
	b.joinSlivers(1e-6, false)
	if got := b.roots(); !slices.Equal(got, []int32{0, 1, 2, 1}) {
		t.Errorf("the bodies are %v", got)
	}
}

func TestClustersAreNeighboursAndLargeIslandsStayAlone(t *testing.T) {
	shells := []shell{gem(geom.V(5, 30, 0), 20)}
	for _, x := range []float64{0, 10, 0.5, 10.5, 1, 11} {
		shells = append(shells, gem(geom.V(x, 0, 0), 0.2))
	}
	shells = append(shells, gem(geom.V(0, 0, -1), 0.2))
	shells[7].sides = back
	b := bodiesOf(shells...)
	b.joinNeighbours(4)
	if got := b.roots(); !slices.Equal(got, []int32{0, 1, 2, 1, 2, 1, 2, 7}) {
		t.Errorf("the bodies are %v", got)
	}
}
