package damage

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

const (
	blastRays      = 768
	blastReach     = 0.12 // m for each cube root of a joule: blasts of all sizes look alike at that scale (Hopkinson–Cranz)
	blastPushShare = 0.5  // of the energy that a loose piece takes; the rest may crack it
	blastJoltShare = 0.15 // of the impulse that it would give a loose piece, which one in a structure passes on
	blastSpeed     = 25   // m/s at most that it gives a piece
	blastBreaks    = 24   // pieces at most that one explosion breaks
)

// exposure is the part of a blast that one body takes.
type exposure struct {
	body      *store.Body
	part      *store.Body // that it meets first: the body, or a part that it carries
	energy    float64
	direction geom.Vec // the sum of the rays that reach it
	nearest   geom.Vec // the first point that it is met at
	normal    geom.Vec // of the surface there
	distance  float64
}

func (e *exposure) absorb(part *exposure) {
	e.energy += part.energy
	e.direction = e.direction.Add(part.direction)
	if part.distance < e.distance {
		e.part, e.nearest, e.normal, e.distance = part.part, part.nearest, part.normal, part.distance
	}
}

// Explode releases energy at a point. Await lands the jobs that some bodies wait for, and reports whether there were any.
func (s *System) Explode(centre geom.Vec, energy float64, await func([]*store.Body) bool) {
	reach := blastReach * fmath.Cbrt(energy)
	s.Bodies.Events.Add(store.Event{Kind: store.Exploded, Point: centre.Vec3(), Energy: energy, Size: float32(reach)})
	s.Structures.Regroup()
	s.Ground.Need(geom.BoxOf(centre).Padded(min(reach, 3*float64(s.Craters.MaxRadius))))
	exposures := s.expose(centre, reach, energy)
	for await(endangered(exposures)) {
		exposures = s.expose(centre, reach, energy)
	}
	if s.blastStructures(exposures) {
		exposures = s.expose(centre, reach, energy)
	}
	slices.SortStableFunc(exposures, func(a, b *exposure) int { return cmp.Compare(b.energy, a.energy) })
	land, breaks := exposure{distance: math.Inf(1)}, 0
	for _, e := range exposures {
		switch b := e.body; {
		case s.Bodies.Find(b.ID) == nil: // a limb of a character that has been felled
		case b.Role == store.Chunk:
			land.absorb(e)
		case b.Role == store.Mover:
			s.throw(e)
		case b.Role == store.Limb && b.Fixed:
			c := s.Characters.Of(b)
			s.knockDown(c, e.direction.Unit().Scale(math.Sqrt(2*e.energy/float64(c.Mass))), e.nearest)
		default:
			left := s.push(e)
			if e.part != nil && e.part.Joined {
				b = e.part
			}
			if breaks < blastBreaks && s.breakable(b) && left > b.Material.Threshold() {
				s.shatterInMotion(b, e.nearest, e.direction.Unit(), left, scatter{blastSpeed / 3.0, 1})
				breaks++
			}
		}
	}
	s.throwAround(centre, energy)
	if radius := s.craterRadius(land.energy, 3*s.Craters.MaxRadius); land.distance < float64(radius) {
		s.crater(land.nearest, land.normal, land.energy, radius)
		s.Ground.StartEdits()
	}
}

// endangered returns the bodies that a blast could break or fell.
func endangered(exposures []*exposure) (bodies []*store.Body) {
	for _, e := range exposures {
		if b := e.part; b != nil && (b.Role == store.Limb || !b.Unbreakable && e.energy > b.Material.Threshold()) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// expose shares a blast among the bodies that rays from its centre meet first.
func (s *System) expose(centre geom.Vec, reach, energy float64) []*exposure {
	var exposures []*exposure
	byBody := map[*store.Body]*exposure{}
	cast := func(direction geom.Vec) (*exposure, bool) {
		hit, met := s.Bodies.Physics.Raycast(centre.Vec3(), direction.Vec3(), float32(reach))
		if b := s.Bodies.Of(hit.Body); met && b != nil && b.Role != store.Chunk && s.Ground.NeedAlong(centre, direction, float64(hit.Distance)) {
			hit, met = s.Bodies.Physics.Raycast(centre.Vec3(), direction.Vec3(), float32(reach)) // ground that was not laid shelters it
		}
		b, part := s.Bodies.Of(hit.Body), s.Bodies.PartOf(hit.Body, hit.Part)
		return &exposure{b, part, energy / blastRays, direction, geom.From(hit.Point), geom.From(hit.Normal), float64(hit.Distance)}, met && b != nil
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
	for _, handle := range s.Bodies.Physics.Overlap(ball, centre.Vec3(), mgl32.QuatIdent()) {
		b := s.Bodies.Of(handle)
		if b == nil || b.Fixed || byBody[b] != nil {
			continue
		}
		offset, size := b.Rigid().Centre().Sub(centre), b.Bounds.Size()
		if ray, met := cast(offset.Unit()); met && ray.body == b {
			shadow := (float64(size.X*size.Y) + float64(size.Y*size.Z) + float64(size.Z*size.X)) / 4 // a sphere's, on average
			ray.energy = min(ray.energy, energy*shadow/(4*math.Pi*offset.Len2()))
			record(ray)
		}
	}
	return exposures
}

// spiralDirection returns one of n directions that are spread evenly, along a Fibonacci spiral.
func spiralDirection(i, n int) geom.Vec {
	y := 1 - (2*float64(i)+1)/float64(n)
	sin, cos := fmath.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
	across := math.Sqrt(1 - float64(y*y))
	return geom.V(float64(across*cos), y, float64(across*sin))
}

// blastStructures frees the parts that an explosion pays for, so that it can then throw them. It reports whether there were any.
func (s *System) blastStructures(exposures []*exposure) (freed bool) {
	var sums []*exposure
	byAssembly := map[int]*exposure{}
	for _, e := range exposures {
		assembly := s.Structures.Assembly(e.part)
		if assembly == 0 {
			continue
		}
		if byAssembly[assembly] == nil {
			byAssembly[assembly] = &exposure{distance: math.Inf(1)}
			sums = append(sums, byAssembly[assembly])
		}
		byAssembly[assembly].absorb(e)
	}
	for _, e := range sums {
		b := blow{e.nearest, (1 - blastPushShare) * e.energy, math.Inf(1)}
		if e.part.Carried() {
			freed = s.crumble(e.part, b, false) || freed
		} else {
			freed = len(s.knockOut(e.part, b)) > 0 || freed
		}
	}
	s.Structures.Regroup()
	return freed
}

// push throws a loose body away from a blast, or jolts a structure, and returns the energy that is left to crack the body.
func (s *System) push(e *exposure) float64 {
	b := e.body
	if b.Fixed {
		if s.Structures.Assembly(b) != 0 {
			impulse := blastJoltShare * math.Sqrt(2*float64(b.Mass.Total)*blastPushShare*e.energy)
			s.Structures.Jolt(b, e.nearest, e.direction.Unit().Scale(impulse))
		}
		return e.energy
	}
	// The push acts between the nearest point and the centre, so that the body tumbles and doesn't only spin.
	rigid := b.Rigid()
	push := rigid.Response(e.direction.Unit(), rigid.Centre().Lerp(e.nearest, 0.3))
	scale := min(math.Sqrt(blastPushShare*e.energy/rigid.Energy(push)), blastSpeed/push.Velocity.Len())
	s.Bodies.Accelerate(b, push.Scale(scale))
	return (1 - blastPushShare) * e.energy
}
