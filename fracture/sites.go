package fracture

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Sites returns count different points in the mesh, for [Voronoi]: evenly
// spread, or denser towards near if that isn't nil. Where the mesh has too
// little inside, as a sheet does, they lie on its surface.
func Sites(m *mesh.Mesh, count int, near *mgl32.Vec3, seed uint64) ([]mgl32.Vec3, error) {
	if err := checkMesh(m); err != nil {
		return nil, err
	}
	switch {
	case count < 1 || count > MaxPieces:
		return nil, fmt.Errorf("can't make %d pieces; ask for 1 to %d", count, MaxPieces)
	case near != nil && !geom.From(*near).Finite():
		return nil, errors.New("the point to gather sites near is not finite")
	}
	var sites []mgl32.Vec3
	for _, site := range scatterIn(poly.SolidOf(m), near, newRandom(seed)).sites(poly.SolidOf(m), count) {
		sites = append(sites, site.Vec3())
	}
	if len(sites) < count {
		return nil, errTooSmall(count)
	}
	return sites, nil
}

func errTooSmall(count int) error {
	return fmt.Errorf("the mesh is too small, for its distance from the origin, to hold %d sites", count)
}

func scatterIn(solid *poly.Solid, near *mgl32.Vec3, random *rand.Rand) scatter {
	spread := scatter{random: random, radius: math.Inf(1)}
	if size := solid.Box.Size().Len(); near != nil && size > 0 {
		spread.focus, _ = poly.Nearest(solid.Patches, geom.From(*near))
		spread.radius = size / 8
	}
	return spread
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x5ade)) }

// scatter places sites with a density that falls with the square of the distance, beyond a radius around a focus.
type scatter struct {
	random *rand.Rand
	focus  geom.Vec
	radius float64
}

func (s scatter) accepts(p geom.Vec) bool {
	return s.random.Float64()*(1+p.Sub(s.focus).Len2()/(s.radius*s.radius)) < 1
}

func (s scatter) sites(solid *poly.Solid, count int) []geom.Vec {
	sites, seen := make([]geom.Vec, 0, count), map[poly.Point]bool{}
	gather := func(tries int, draw func() geom.Vec, valid func(geom.Vec) bool) {
		for len(sites) < count && tries > 0 {
			p := poly.Round(draw())
			if !s.accepts(p.Vec()) {
				continue
			}
			if tries--; !seen[p] && valid(p.Vec()) {
				sites, seen[p] = append(sites, p.Vec()), true
			}
		}
	}
	const triesPerSite = 60
	gather(triesPerSite*count, func() geom.Vec {
		return solid.Box.Min.Add(solid.Box.Size().Mul(geom.V(s.random.Float64(), s.random.Float64(), s.random.Float64())))
	}, func(p geom.Vec) bool { return poly.Encloses(solid.Patches, p) })
	if len(sites) < count {
		gather(triesPerSite*count, s.onSurface(solid), func(geom.Vec) bool { return true })
	}
	return sites
}

// onSurface returns a source of points spread evenly over the solid's faces.
func (s scatter) onSurface(solid *poly.Solid) func() geom.Vec {
	var (
		triangles []geom.Triangle
		areas     []float64
		total     float64
	)
	poly.Fan(solid.Patches, func(t geom.Triangle) {
		total += t.AreaVector().Len()
		triangles, areas = append(triangles, t), append(areas, total)
	})
	return func() geom.Vec {
		i, _ := slices.BinarySearch(areas, s.random.Float64()*total)
		t := triangles[i]
		return t.A.Lerp(t.B.Lerp(t.C, s.random.Float64()), math.Sqrt(s.random.Float64()))
	}
}
