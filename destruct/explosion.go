package destruct

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

const (
	blastRays      = 768
	blastReach     = 0.12 // m for each cube root of a joule: blasts of all sizes look alike at that scale (Hopkinson–Cranz)
	blastPushShare = 0.5  // of the energy that a loose piece takes; the rest may crack it
	blastJarShare  = 0.15 // of the impulse that it would give a loose piece, which one in a structure passes on
	blastSpeed     = 25   // m/s at most that it gives a piece
	blastBreaks    = 24   // pieces at most that one explosion breaks
	largestBlast   = 1e13 // J
)

// exposure is the part of a blast that one body takes.
type exposure struct {
	body      *body
	part      *body // that it meets first: the body, or a part that it carries
	energy    float64
	direction geom.Vec // the sum of the rays that reach it
	nearest   geom.Vec // the first point that it is met at
	normal    geom.Vec // of the surface there
	distance  float64
}

// Explode releases energy in joules at a point. It spreads evenly, so each piece takes the share that it
// blocks, and shields what is behind it. That share pushes the piece and may break it, fell a character, or
// crater the terrain. It reaches 0.12 m for each cube root of a joule: 12 m for a megajoule.
func (w *World) Explode(point mgl32.Vec3, energy float64) error {
	w.start()
	if !finite(point) || !(energy > 0 && energy <= largestBlast) {
		return fmt.Errorf("an explosion of %g J at %v: the point must be finite, and the energy above zero and at most %g", energy, point, float64(largestBlast))
	}
	centre, reach := geom.From(point), blastReach*math.Cbrt(energy)
	w.events.add(Event{Kind: Exploded, Point: point, Energy: energy, Size: float32(reach)})
	w.regroup()
	exposures := w.expose(centre, reach, energy)
	for w.await(endangered(exposures)) {
		exposures = w.expose(centre, reach, energy)
	}
	if w.blastStructures(exposures) {
		exposures = w.expose(centre, reach, energy)
	}
	slices.SortStableFunc(exposures, func(a, b *exposure) int { return cmp.Compare(b.energy, a.energy) })
	ground, breaks := exposure{distance: math.Inf(1)}, 0
	for _, e := range exposures {
		switch b := e.body; {
		case w.bodies.find(b.id) == nil: // a limb of a character that has been felled
		case b.role == chunk:
			ground.absorb(e)
		case b.role == limb && b.fixed:
			c := w.characters.find(b.owner)
			w.knock(c, e.direction.Unit().Scale(math.Sqrt(2*e.energy/float64(c.Mass))), e.nearest)
		default:
			cracking := w.pushExposed(e)
			if breaks < blastBreaks && w.breakable(b) && cracking > b.material.Threshold() {
				w.shatterInMotion(b, e.nearest, e.direction.Unit(), cracking, blastSpeed/3.0)
				breaks++
			}
		}
	}
	largest := 3 * w.options.Craters.MaxRadius
	if ground.distance < float64(w.options.Craters.craterRadius(ground.energy, largest)) {
		w.crater(ground.nearest, ground.normal, ground.energy, largest)
		w.startEdits()
	}
	return nil
}

// endangered returns the bodies that a blast could break or fell.
func endangered(exposures []*exposure) (bodies []*body) {
	for _, e := range exposures {
		if b := e.part; b != nil && (b.role == limb || !b.unbreakable && e.energy > b.material.Threshold()) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

func (e *exposure) absorb(part *exposure) {
	e.energy += part.energy
	e.direction = e.direction.Add(part.direction)
	if part.distance < e.distance {
		e.part, e.nearest, e.normal, e.distance = part.part, part.nearest, part.normal, part.distance
	}
}

// expose shares a blast among the bodies that rays from its centre meet first.
func (w *World) expose(centre geom.Vec, reach, energy float64) []*exposure {
	var exposures []*exposure
	byBody := map[*body]*exposure{}
	cast := func(direction geom.Vec) (*exposure, bool) {
		hit, met := w.bodies.physics.Raycast(centre.Vec3(), direction.Vec3(), float32(reach))
		b := w.bodies.of(hit.Body)
		return &exposure{b, w.bodies.partOf(hit.Body, hit.Part), energy / blastRays, direction, geom.From(hit.Point), geom.From(hit.Normal), float64(hit.Distance)}, met && b != nil
	}
	record := func(ray *exposure) {
		if known := byBody[ray.body]; known != nil {
			known.absorb(ray)
			return
		}
		byBody[ray.body] = ray
		exposures = append(exposures, ray)
	}
	for i := range blastRays {
		if ray, met := cast(spiralDirection(i, blastRays)); met {
			record(ray)
		}
	}
	// What is small enough to slip between the rays gets one of its own, as weak as it is small.
	ball, err := physics.Sphere(float32(reach))
	if err != nil {
		return exposures
	}
	for _, handle := range w.bodies.physics.Overlap(ball, centre.Vec3(), mgl32.QuatIdent()) {
		b := w.bodies.of(handle)
		if b == nil || b.fixed || byBody[b] != nil {
			continue
		}
		offset, size := b.rigid().Centre().Sub(centre), b.bounds.Size()
		if ray, met := cast(offset.Unit()); met && ray.body == b {
			shadow := (size.X*size.Y + size.Y*size.Z + size.Z*size.X) / 4 // a sphere's, on average
			ray.energy = min(ray.energy, energy*shadow/(4*math.Pi*offset.Len2()))
			record(ray)
		}
	}
	return exposures
}

// spiralDirection returns one of n directions that are spread evenly, along a Fibonacci spiral.
func spiralDirection(i, n int) geom.Vec {
	y := 1 - (2*float64(i)+1)/float64(n)
	sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
	across := math.Sqrt(1 - y*y)
	return geom.V(across*cos, y, across*sin)
}

// pushExposed throws a loose body away from a blast, and returns the energy that is left to crack it.
func (w *World) pushExposed(e *exposure) float64 {
	b := e.body
	if a := w.structures.of(b); a != nil && b.fixed {
		impulse := blastJarShare * math.Sqrt(2*float64(b.mass.Total)*blastPushShare*e.energy)
		w.jar(a, b, e.nearest, e.direction.Unit().Scale(impulse))
	}
	if b.fixed {
		return e.energy
	}
	// The push acts between the nearest point and the centre, so that the body tumbles without whirling.
	rigid := b.rigid()
	push := rigid.Response(e.direction.Unit(), rigid.Centre().Lerp(e.nearest, 0.3))
	scale := min(math.Sqrt(blastPushShare*e.energy/rigid.Energy(push)), blastSpeed/push.Velocity.Len())
	w.accelerate(b, push.Scale(scale))
	return (1 - blastPushShare) * e.energy
}
