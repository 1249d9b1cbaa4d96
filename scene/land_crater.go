package scene

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	craterSpeed    = 6.5 // m/s into the ground; a slower landing leaves no mark, however heavy
	craterEnergy   = 600 // J for the smallest crater
	smallestCrater = 0.4 // m in radius
	largestCrater  = 1.5
	mostWaiting    = 4 // edits, so that a hail of impacts can't make one long job
)

// digCraters queues an edit for each hard blow that the terrain took in the last step.
func (w *World) digCraters() {
	for _, impact := range w.physics.Impacts() {
		a, b := w.byID[impact.A], w.byID[impact.B]
		if a == nil || b == nil || !a.ground && !b.ground || impact.Speed < craterSpeed || len(w.land.pending) >= mostWaiting {
			continue
		}
		energy := fracture.ImpactEnergy(float64(impact.Mass), float64(impact.Speed), float64(impact.Restitution))
		if energy < craterEnergy {
			continue
		}
		point, out := geom.From(impact.Point), geom.From(impact.Normal)
		if b.ground {
			out = out.Neg()
		}
		// The volume that is thrown out goes with the energy.
		radius := min(smallestCrater*math.Cbrt(energy/craterEnergy), largestCrater)
		crater := w.land.scoop(impact.Point, float32(radius), float32(0.55*radius))
		crater.landed = func([]*body) { w.throwRubble(point, out, radius) }
		w.land.pending = append(w.land.pending, crater)
	}
}

func (w *World) throwRubble(point, out geom.Vec, radius float64) {
	u, v := out.Basis()
	n := int(4 + 10*radius)
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5*w.random.Float64()) / float64(n))
		aside := u.Scale(cos).AddScaled(v, sin)
		state := physics.State{
			Position: point.AddScaled(aside, 0.65*radius).AddScaled(out, 0.15).Vec3(),
			Velocity: out.Scale(1.8+2*w.random.Float64()).AddScaled(aside, 0.7+1.3*w.random.Float64()).Vec3(),
			Spin:     geom.RandomDirection(w.random).Scale(8).Vec3(),
		}
		if w.land.volume.Solid(state.Position) {
			continue
		}
		if b := w.add(clods()[w.random.IntN(len(clods()))], state); b != nil {
			b.debris, b.breaks = true, mostBreaks
		}
	}
	grit := speck{position: point, velocity: out.Scale(3), color: soilColor, radius: 0.015, life: 0.8}
	w.specks.burst(80, grit, radius/2, 3)
	haze := speck{position: point, velocity: out.Scale(2), color: heapColor, radius: float32(radius / 3), life: 1.1, floats: true}
	w.specks.burst(12, haze, radius/2, 2.5)
}

// clods are uneven lumps of soil and rock.
var clods = sync.OnceValue(func() []*form {
	const sides = 5
	var forms []*form
	for i, color := range []mgl32.Vec3{soilColor, heapColor, strata[0], soilColor, strata[3]} {
		size := 0.06 + 0.013*float32(i)
		d := mesh.Data{
			Positions: []mgl32.Vec3{{0.2 * size, 0.7 * size, 0}, {0, -0.6 * size, 0.2 * size}},
			Materials: []mesh.Material{paint("clod", color[0], color[1], color[2], 0.95), sandstone},
		}
		for side := range uint32(sides) {
			angle, reach := 2*math.Pi*float32(side)/sides, size*(1+0.2*sine(float32(3*i)+2.4*float32(side)))
			d.Positions = append(d.Positions, mgl32.Vec3{reach * sine(angle), 0, reach * sine(angle+math.Pi/2)})
			here, next := 2+side, 2+(side+1)%sides
			d.Indices = append(d.Indices, 0, here, next, 1, next, here)
		}
		m, _ := mesh.New(d) // the corners are finite and apart
		forms = append(forms, fittedForm(&kind{name: "rubble", grain: boulder.grain, material: stone}, m, 0))
	}
	return forms
})
