package solid_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// surface measures a mesh by brute force, and so shares nothing with the code under test.
type surface struct {
	mesh.Data
	triangles []geom.Triangle
	box       geom.Box
}

func surfaceOf(m *mesh.Mesh) *surface {
	s := &surface{Data: m.Triangles(), box: geom.EmptyBox()}
	for corners := range slices.Chunk(s.Indices, 3) {
		at := func(i int) geom.Vec { return geom.From(s.Positions[corners[i]]) }
		t := geom.Triangle{A: at(0), B: at(1), C: at(2)}
		s.triangles, s.box = append(s.triangles, t), s.box.Union(t.Box())
	}
	return s
}

func (s *surface) size() float64 { return s.box.Size().Len() }

func (s *surface) randomPoint(random *rand.Rand) geom.Vec {
	return s.box.Min.Add(s.box.Size().Mul(geom.V(random.Float64(), random.Float64(), random.Float64())))
}

// winding is the generalised winding number, as a sum of solid angles (Van Oosterom and Strackee, 1983).
func (s *surface) winding(p geom.Vec) float64 {
	sum := 0.0
	for _, t := range s.triangles {
		a, b, c := t.A.Sub(p).Unit(), t.B.Sub(p).Unit(), t.C.Sub(p).Unit()
		sum += math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
	}
	return sum / (2 * math.Pi)
}

// depth is the distance to the nearest face.
func (s *surface) depth(p geom.Vec) float64 {
	least := math.Inf(1)
	for _, t := range s.triangles {
		least = min(least, t.Nearest(p).Sub(p).Len())
	}
	return least
}

type ray struct{ from, way geom.Vec }

type crossing struct {
	far      float64
	facing   float64 // the cosine between the ray and the face's normal
	triangle int
}

// crossings come nearest first.
func (s *surface) crossings(r ray) (found []crossing) {
	for i, t := range s.triangles {
		far, hit := t.Hit(r.from, r.way)
		if hit {
			found = append(found, crossing{far, t.AreaVector().Unit().Dot(r.way), i})
		}
	}
	slices.SortFunc(found, func(a, b crossing) int { return cmp.Compare(a.far, b.far) })
	return found
}

// sightLines returns up to count rays from outside whose first face is a front, met squarely.
func (s *surface) sightLines(random *rand.Rand, count int) (rays []ray) {
	for tries := 0; tries < 20*count && len(rays) < count; tries++ {
		way := geom.RandomDirection(random)
		r := ray{s.randomPoint(random).AddScaled(way, -s.size()), way}
		if found := s.crossings(r); len(found) > 0 && found[0].facing < -0.3 {
			rays = append(rays, r)
		}
	}
	return rays
}

// compare returns the shares of the lines of sight to a model along which
// its solid is met at another place, and along which that overlaps itself.
func compare(model, solid *surface, random *rand.Rand, count int) (moved, doubled float64) {
	rays := model.sightLines(random, count)
	share := 1 / float64(max(len(rays), 1))
	for _, r := range rays {
		found := solid.crossings(r)
		if len(found) == 0 || math.Abs(found[0].far-model.crossings(r)[0].far) > 0.005*model.size() {
			moved += share
		}
		inside, wrong := 0.0, 0.0
		for i := 1; i < len(found); i++ {
			inside -= math.Copysign(1, found[i-1].facing)
			if inside != 0 && inside != 1 {
				wrong += found[i].far - found[i-1].far
			}
		}
		if wrong > 1e-4*model.size() {
			doubled += share
		}
	}
	return moved, doubled
}

// volumeRange returns what any sensible solid of an open model lies between, with room for the error of sampling.
func (s *surface) volumeRange(random *rand.Rand, area float64, samples int) (least, most float64) {
	for range samples {
		winding := s.winding(s.randomPoint(random))
		if winding > 0.8 {
			least++
		}
		if winding > 0.2 {
			most++
		}
	}
	size := s.box.Size()
	each := size.X * size.Y * size.Z / float64(samples)
	return each * (least - 4*math.Sqrt(least)), each*(most+4*math.Sqrt(most+1)) + 0.005*s.size()*area
}
