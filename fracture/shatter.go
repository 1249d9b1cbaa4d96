package fracture

import (
	"cmp"
	"errors"
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Shatter breaks a mesh with the energy of an impact.
//
// A crack of area A opens only if FractureEnergy·A is at hand, and uses up
// (FractureEnergy − SurfaceEnergy)·A. A is the true area of the section.
func Shatter(m *mesh.Mesh, impact Impact, material Material, o *Options) (Result, error) {
	b, err := prepare(m, material, o)
	if err != nil {
		return Result{}, err
	}
	if err := atLeastZero("energy", impact.Energy); err != nil {
		return Result{}, err
	}
	if !geom.From(impact.Point).Finite() {
		return Result{}, errors.New("the point of impact is not finite")
	}
	if impact.Energy == 0 || impact.Energy < material.Threshold() {
		return b.result(nil, 0, impact.Energy), nil
	}
	point, normal := poly.Nearest(b.whole.Patches, geom.From(impact.Point))
	if poly.Encloses(b.whole.Patches, geom.From(impact.Point)) {
		point = geom.From(impact.Point)
	}
	first := b.newFragment(*b.whole, point)
	first.energy, first.random = impact.Energy, newRandom(b.Seed)
	first, err = b.roughen(first, b.MaxPieces, impact.Energy)
	if err != nil {
		return Result{}, err
	}
	pieces, area := b.crack(first)
	if area == 0 {
		pieces, area = b.chip(first, normal, impact.Energy)
	}
	return b.result(pieces, area, impact.Energy), nil
}

func prepare(m *mesh.Mesh, material Material, o *Options) (*breaking, error) {
	if err := material.Check(); err != nil {
		return nil, err
	}
	b, err := newBreaking(m, &material.Interior, o)
	if err == nil {
		b.material = material
	}
	return b, err
}

func (b *breaking) cost(area float64) float64 {
	return float64((b.material.FractureEnergy - b.material.SurfaceEnergy) * area)
}

func (b *breaking) result(pieces []poly.Solid, area, energy float64) Result {
	b.advance(1)
	if area == 0 {
		pieces = nil
	}
	spent := min(b.cost(area), energy)
	result := Result{Area: area, Spent: spent, Left: energy - spent}
	result.Pieces, result.Flat = b.finish(b.sift(pieces))
	return result
}

// crack breaks a whole body by its material's pattern. The area is zero if it can't afford to.
func (b *breaking) crack(f *fragment) (pieces []poly.Solid, area float64) {
	switch pattern := b.material.Pattern; {
	case pattern == Splinters:
		f.course = splinter{grain: b.grain(f)}
	case pattern == Radial && f.extents.X < paneThinness*f.extents.Y:
		f.course = newWeb(f)
	case pattern != Bisection:
		pieces, area = b.crumble(f)
		if area > 0 {
			return pieces, area
		}
	}
	return b.bisect([]*fragment{f}, b.MaxPieces)
}

// grain returns the direction of a whole body's fibres.
func (b *breaking) grain(f *fragment) geom.Vec {
	return cmp.Or(geom.From(b.material.Grain).Unit(), f.axes.Z)
}

// crumble breaks a body into as many Voronoi cells or bricks as the energy pays for.
func (b *breaking) crumble(f *fragment) (pieces []poly.Solid, area float64) {
	const fewestCells = 4
	section := sectionArea(&f.solid, geom.PlaneThrough(f.centre, f.axes.Z))
	// In a block and in a shell alike, n cells have cracks of about √n central sections.
	affordable, skin := f.energy/b.material.FractureEnergy, surfaceArea(f.solid)
	flaws := skin / (b.material.FaultDistance * b.material.FaultDistance)
	count := min(squared(affordable/(1.3*section)), float64(b.MaxPieces), flaws, f.mass/b.material.MinMass)

	spread := scatter{f.random, f.impact, math.Inf(1)}
	if b.material.Pattern != Even {
		spread.radius = max(2*b.material.FaultDistance, f.solid.Box.Size().Len()/16)
	}
	for count >= fewestCells {
		if b.material.Pattern == Bricks {
			pieces = b.cutCells(&f.solid, newBond(b.whole, geom.From(b.material.Grain), count))
		} else {
			sites := spread.sites(&f.solid, int(count))
			if len(sites) < fewestCells || section == 0 {
				break
			}
			pieces = b.voronoi(&f.solid, sites)
		}
		area = (surfaceArea(pieces...) - skin) / 2
		if area <= affordable && len(pieces) <= b.MaxPieces {
			return pieces, max(area, 0)
		}
		count *= 0.9 * min(squared(affordable/area), float64(b.MaxPieces)/float64(len(pieces)))
	}
	return nil, 0
}

func squared(x float64) float64 { return x * x }

func surfaceArea(solids ...poly.Solid) (area float64) {
	for _, solid := range solids {
		area += poly.Area(solid.Patches)
	}
	return area
}

// chip knocks a shallow cone out of the surface and leaves the rest whole. No single plane could, on a flat face.
func (b *breaking) chip(f *fragment, normal geom.Vec, energy float64) (pieces []poly.Solid, area float64) {
	const facets, slope, tries = 5, 0.55, 3
	if b.MaxPieces < 2 || f.mass < b.material.MinMass || normal == (geom.Vec{}) {
		return nil, 0
	}
	knife := cut.Borrow()
	defer knife.Return()
	affordable := energy / b.material.FractureEnergy
	radius := min(math.Sqrt(0.5*affordable/math.Pi), f.extents.Y/2)
	u, v := normal.Basis()
	for range tries {
		if radius < 1000*poly.Tolerance(f.solid.Box) {
			break
		}
		apex, turn := f.impact.AddScaled(normal, -slope*radius), float64(2*math.Pi*f.random.Float64())
		var cone []geom.Plane
		for i := range facets {
			sin, cos := fmath.Sincos(turn + 2*math.Pi*(float64(i)+float64(0.4*f.random.Float64()))/facets)
			outward := u.Scale(cos).AddScaled(v, sin).Scale(slope * (0.85 + float64(0.4*f.random.Float64())))
			cone = append(cone, geom.PlaneThrough(apex, outward.Sub(normal).Unit()))
		}
		inside, rest, cracked := knife.Carve(&f.solid, cone, b.interior)
		if len(inside) == 0 || len(rest) == 0 || len(inside)+len(rest) > b.MaxPieces || cracked > affordable {
			radius *= 0.6
			continue
		}
		chips := b.fragments(f, inside, energy-b.cost(cracked))
		if chips[0].mass < b.material.MinMass {
			break
		}
		pieces, area = b.bisect(chips, b.MaxPieces-len(rest))
		for _, part := range rest {
			pieces = append(pieces, part.Solid)
		}
		return pieces, area + cracked
	}
	return nil, 0
}
