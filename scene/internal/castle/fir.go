package castle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
)

// Fir returns a tree a metre high, which gives the buildings their scale.
func Fir() assets.Prop {
	const sides, trunkRings = 7, 2
	// The radius and the height of each ring, from the foot up.
	profile := []mgl32.Vec2{{0, 0}, {0.035, 0}, {0.03, 0.17}, {0.27, 0.14}, {0.11, 0.43}, {0.2, 0.41}, {0.065, 0.69}, {0.13, 0.67}, {0, 1}}
	inside := stage.Paint("heartwood", 0.6, 0.42, 0.2, 0.9)
	inside.Interior = true
	d := mesh.Data{Materials: []mesh.Material{stage.Paint("bark", 0.12, 0.07, 0.035, 0.95), stage.Paint("needles", 0.035, 0.12, 0.045, 0.9), inside}}
	at := func(ring, side int) mgl32.Vec3 {
		sin, cos := fmath.Sincos(2 * math.Pi * float64(side%sides) / sides)
		return mgl32.Vec3{profile[ring][0] * float32(sin), profile[ring][1], profile[ring][0] * float32(cos)}
	}
	for ring := range len(profile) - 1 {
		for side := range sides {
			face := []mgl32.Vec3{at(ring, side), at(ring, side+1), at(ring+1, side+1), at(ring+1, side)}
			if ring == 0 {
				face = face[1:]
			} else if ring == len(profile)-2 {
				face = face[:3]
			}
			for _, p := range face {
				d.Indices = append(d.Indices, uint32(len(d.Positions)))
				d.Positions = append(d.Positions, p)
			}
			d.Sizes = append(d.Sizes, uint32(len(face)))
			d.FaceMaterials = append(d.FaceMaterials, uint16(min(ring/trunkRings, 1)))
		}
	}
	return assets.Prop{Name: "fir", Mesh: stage.Must(mesh.New(d))}
}
