package fracture

import (
	"fmt"
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/relief"
)

// roughest bounds the roughness, as a share of the mesh's size. Past it, pieces would be mostly flakes.
const roughest = 0.05

// roughen returns the whole body as it must be cut for the material's roughness. The
// most pieces and the energy bound the area of the cracks, over which the detail is spread.
// It refuses a break, rough or flat, that won't fit in memory.
func (b *breaking) roughen(f *fragment, pieces int, energy float64) (*fragment, error) {
	skin := surfaceArea(f.solid)
	b.material.Roughness = min(b.material.Roughness, roughest*f.solid.Box.Size().Largest())
	if b.material.Roughness < 100*poly.Tolerance(f.solid.Box) || skin == 0 {
		return f, afford(pieces, b.trianglesIn(pieces)*bytesPerTriangle)
	}
	volume, count := f.mass/b.material.Density, float64(pieces)
	inBlock := 2.9 * fmath.Cbrt(volume*volume*count)
	inShell := 2.8 * volume * math.Sqrt(count/skin)
	cracks := min(inBlock, inShell)
	if b.material.Pattern == Splinters || b.material.Pattern == Radial {
		cracks *= 1.7 // slender pieces have more
	}
	cracks = min(cracks, energy/(b.cost(1)+math.SmallestNonzeroFloat32))
	spec := relief.Spec{
		Style: relief.Style(b.material.Finish), Height: b.material.Roughness, Grain: b.grain(f), Seed: b.Seed,
		// A crack has two sides, and a face two triangles. The skin gains none, but takes time.
		Density: float64(b.Detail) / (float64(4*cracks) + skin),
		Splits:  float64(b.Detail),
	}
	rough := spec.FacesPerArea(f.solid.Box) * (float64(4*cracks) + skin)
	if err := afford(pieces, float64(b.trianglesIn(pieces)*bytesPerCrumpled)+float64(rough*bytesPerRough)); err != nil {
		return nil, fmt.Errorf("%w; ask for less detail or fewer pieces", err)
	}
	b.warp = relief.New(&f.solid, spec)
	crumpled := *f
	crumpled.solid, crumpled.impact = *b.warp.Crumpled(), b.warp.Crumple(f.impact)
	return &crumpled, nil
}
