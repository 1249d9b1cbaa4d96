package ground

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// Everywhere returns a box that holds any terrain.
func Everywhere() geom.Box { return geom.BoxOf(geom.Vec{}).Padded(math.Inf(1)) }

// Land takes the result of [Edits], and returns boxes that hold all the ground that changed.
// It changes meshes, colliders and fallen ground at once, so that no frame shows half of it.
func (s *System) Land(done job.Done) (regions []geom.Box) {
	if s.editing != done.Ticket {
		return nil // the terrain has been replaced
	}
	s.editing = 0
	result, _ := done.Result.(edited)
	if err := cmp.Or(done.Err, result.err); err != nil {
		s.fail(err)
		return nil
	}
	s.volume, s.weakened = result.volume, append(s.weakened, result.weakened...)
	s.startWeighing()
	for _, c := range result.chunks {
		s.wakeAround(&c)
		s.lay(c)
	}
	for i, e := range done.Work.(*Edits).edits {
		effect := result.effects[i]
		if !effect.changed {
			continue
		}
		region := geom.BoxOf(geom.From(e.event.Point)).Padded(float64(e.event.Size))
		if e.stroke != nil || len(effect.fallen) > 0 {
			region = Everywhere()
		}
		regions = append(regions, region)
		s.loosen(e, effect)
	}
	return regions
}

// loosen adds the ground that an edit has set loose, and reports the edit.
func (s *System) loosen(e edit, effect effect) {
	add := func(d debris) *store.Body {
		e.event.Mass += d.Mass.Total
		b := s.bodies.AddDebris(d.traits, d.Geometry, d.start, false)
		if b != nil {
			e.event.Children = append(e.event.Children, b.ID)
		}
		return b
	}
	for _, d := range effect.fallen {
		if b := add(d); b != nil && e.stroke != nil {
			s.topple(b, e.stroke)
		}
	}
	for _, c := range effect.clods {
		if s.obstructed(c, e.event.Point) {
			continue
		}
		if b := add(c); b != nil {
			b.Breaks = math.MaxInt32 // it breaks no further
		}
	}
	s.bodies.Events.Add(e.event)
}

// obstructed reports whether anything fixed but the terrain lies between a crater's middle and one of its clods.
func (s *System) obstructed(c debris, middle mgl32.Vec3) bool {
	points := []mgl32.Vec3{middle}
	for _, corner := range c.Bounds.Corners() {
		points = append(points, c.start.Position.Add(corner.Vec3()))
	}
	path, err := physics.Hull(points)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(s.bodies.Physics.OverlapWith(path, mgl32.Vec3{}, mgl32.QuatIdent(), s.rock().Filter), func(handle physics.BodyID) bool {
		b := s.bodies.Of(handle)
		return b != nil && b.Fixed && b.Role == store.Prop
	})
}

// topple sends severed ground along the stroke and away from the hilt, or it would just settle on its stump.
func (s *System) topple(b *store.Body, stroke *blade.Stroke) {
	const tippingSpin = 0.6 // rad/s
	along, hilt := stroke.Directions()
	away := hilt.Mul(geom.V(-1, 0, -1)).Unit()
	speed := 0.75 * math.Sqrt(s.bodies.Gravity.Len()*b.Bounds.Size().Y) // a taller rock takes more
	s.bodies.Accelerate(b, dynamics.Motion{
		Velocity: along.Scale(1.5*float64(stroke.DragSpeed)).AddScaled(away, speed),
		Spin:     geom.V(0, tippingSpin, 0).Cross(away),
	})
}
