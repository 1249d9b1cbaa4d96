package fracture

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// arrangements place site i of n in a box from −1 to 1. In all but the first, many are equally far from one point.
var arrangements = map[string]func(i, n float64, r *rand.Rand) geom.Vec{
	"scattered": func(_, _ float64, r *rand.Rand) geom.Vec {
		return geom.V(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(2)
	},
	"ring": func(i, n float64, _ *rand.Rand) geom.Vec {
		return geom.V(0.8*math.Cos(2*math.Pi*i/n), 0, 0.8*math.Sin(2*math.Pi*i/n))
	},
	"tilted ring": func(i, n float64, _ *rand.Rand) geom.Vec {
		u, v := geom.V(1, 2, 3).Unit().Basis()
		return u.Scale(0.8*math.Cos(2*math.Pi*i/n)).AddScaled(v, 0.8*math.Sin(2*math.Pi*i/n))
	},
	"line":   func(i, n float64, _ *rand.Rand) geom.Vec { return geom.V(1, 0.7, 0.4).Scale(2*i/n - 1) },
	"sphere": func(_, _ float64, r *rand.Rand) geom.Vec { return geom.RandomDirection(r).Scale(0.8) },
	"plane": func(_, _ float64, r *rand.Rand) geom.Vec {
		return geom.V(1, 0, 0.5).Scale(2*r.Float64()-1).AddScaled(geom.V(0, 1, 0.25), 2*r.Float64()-1)
	},
	"grid": func(i, n float64, _ *rand.Rand) geom.Vec {
		side := math.Ceil(math.Cbrt(n))
		return geom.V(math.Mod(i, side), math.Mod(math.Floor(i/side), side), math.Floor(i/side/side)).Scale(1 / side)
	},
	"clusters": func(i, _ float64, r *rand.Rand) geom.Vec {
		return geom.V(math.Mod(i, 3)/3, math.Mod(i, 2)/2, 0).AddScaled(geom.RandomDirection(r), 0.001*r.Float64())
	},
}

func arranged(name string, count int) []geom.Vec {
	r, sites := rand.New(rand.NewPCG(1, 2)), make([]geom.Vec, count)
	for i := range sites {
		sites[i] = poly.Round(arrangements[name](float64(i), float64(count), r)).Vec()
	}
	return sites
}

func unitCell() *cell { return boxCell(geom.BoxOf(geom.Vec{}).Padded(1)) }

func TestNoSiteIsLeftThatWouldClipACell(t *testing.T) {
	for name := range arrangements {
		for _, count := range []int{2, fewSites, fewSites + 1, 4 * fewSites} {
			d := newDiagram(arranged(name, count))
			for site := 0; site < count; site += 7 {
				c := unitCell()
				own := d.shape(c, site)
				c.slack *= 2
				if len(c.live) == 0 || slices.ContainsFunc(d.sites, func(other geom.Vec) bool { return other != own && c.clip(bisector(own, other)) }) {
					t.Fatalf("%s of %d: cell %d is wrong", name, count, site)
				}
			}
		}
	}
}

func TestACellIsExposedToFewOfManySites(t *testing.T) {
	const count, samples, most = 20_000, 100, 250
	for name := range arrangements {
		d, exposed := newDiagram(arranged(name, count)), 0
		for sample := range samples {
			c := unitCell()
			own := d.shape(c, sample*count/samples)
			for open := []*cluster{d.tree}; len(open) > 0; open = open[1:] {
				exposed++
				if open[0].halves != nil && c.exposedTo(open[0], own) {
					open = append(open, &open[0].halves[0], &open[0].halves[1])
				}
			}
		}
		if exposed > most*samples {
			t.Errorf("%s: a cell looks at %d clusters", name, exposed/samples)
		}
	}
}

func BenchmarkDiagram(b *testing.B) {
	for name := range arrangements {
		for _, count := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				sites, start := arranged(name, count), unitCell()
				var c cell
				for b.Loop() {
					d := newDiagram(sites)
					for site := range sites {
						c.copyFrom(start)
						d.shape(&c, site)
					}
				}
			})
		}
	}
}
