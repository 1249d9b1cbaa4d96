// Package weapon follows a bullet through the world, and brings a hammer down on a piece.
//
// Package ballistics says what either takes out of a material, and package carving takes it.
// Package damage says when one does more than that: it may shatter a piece, fell a character or crater the ground.
package weapon

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/destruct/internal/budget"
	"github.com/sunder/sunder/destruct/internal/carving"
	"github.com/sunder/sunder/destruct/internal/damage"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/sight"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	fastestPush = 25 // m/s at most that a blow gives the point of a piece that it meets

	mostChips  = 200  // past this the oldest fade, so that steady fire fills no memory
	deepestPit = 0.15 // m under a piece's hulls, from which chips still get out

	// In m/s. Each chip starts ahead of the last and is faster, so that they don't knock each other.
	chipSpeed, chipLead    = 2, 0.8
	chipSpread, chipTumble = 2, 0.4 // sideways, and at its tips
)

// Targets are the systems that weapons act through.
type Targets struct {
	Bodies *store.Store
	Sight  *sight.Index
	Carver *carving.Carver
	Damage *damage.System
	Budget *budget.System
}

// System keeps the chips that weapons have thrown.
type System struct {
	Targets `state:"scratch"`

	chips []store.ID // the oldest first; some may have gone
}

// Await lands the jobs that some bodies wait for, and reports whether there were any.
type Await func([]*store.Body) bool

// Valid reports whether chips that have been read from a save are props.
func (s *System) Valid() bool {
	return !slices.ContainsFunc(s.chips, func(id store.ID) bool { return !s.Bodies.IsProp(id) })
}

func (s *System) random() *rand.Rand { return rand.New(&s.Damage.Source) }

// report tells the game of a blow at some speed.
func (s *System) report(blow damage.Blow, speed float64) {
	e := s.Bodies.Describe(store.Struck, blow.Body)
	e.Point, e.Normal, e.Speed, e.Energy = blow.Point.Vec3(), blow.Normal.Vec3(), float32(speed), blow.Energy
	s.Bodies.Events.Add(e)
}

// push gives a loose body the momentum that a striker loses with some speed, but no more than would carry
// them off together. A character may be felled first. It returns the bodies that the piece has then.
func (s *System) push(blow damage.Blow, speed, lost float64) []*store.Body {
	bodies := s.Damage.Stagger(blow)
	if len(bodies) == 0 {
		return nil
	}
	if b := s.Bodies.Carrier(store.Nearest(bodies, blow.Point)); !b.Fixed {
		response := b.Rigid().Mobility(blow.Point)
		mobility := response.Apply(blow.Way).Dot(blow.Way)
		impulse := min(blow.Mass*lost, speed/(mobility+1/blow.Mass), fastestPush/mobility)
		s.Bodies.ApplyImpulse(b, blow.Way.Scale(impulse), blow.Point)
	}
	return bodies
}

// marks reports whether a weapon can take anything out of a body.
func marks(b *store.Body) bool { return b.Role == store.Prop && carving.Yields(b) && !b.Unbreakable }

func siteOf(blow damage.Blow, thickness float64) ballistics.Site {
	b, frame := blow.Body, blow.Body.Frame()
	back, grain := frame.Rotation.Inverse(), geom.From(b.Material.Grain).Unit()
	if grain == (geom.Vec{}) {
		grain = [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}[b.Bounds.Size().LargestAxis()]
	}
	return ballistics.Site{
		Material: &b.Material, Point: frame.Local(blow.Point), Normal: back.Rotate(blow.Normal), Way: back.Rotate(blow.Way), Thickness: thickness, Grain: grain,
	}
}

// debris is the chips of one mark, which have yet to be thrown.
type debris struct {
	from  *store.Body // which has left the world
	spray ballistics.Spray
	mass  float64 // kg that they may have in all
}

// mark takes a mark out of a prop. It returns what [carving.Carver.Drill] does, and the chips.
func (s *System) mark(b *store.Body, mark ballistics.Mark) (*store.Body, debris) {
	tool, err := mark.Tool.Mesh()
	if err != nil {
		return b, debris{}
	}
	before := s.Bodies.MassRemoved
	heir := s.Carver.Drill(b, tool)
	return heir, debris{b, mark.Spray, s.Bodies.MassRemoved - before}
}

// throw makes bodies of some of the dust that a mark made. They start outside the hulls, which don't follow the mark.
func (s *System) throw(d debris) {
	if d.spray.Count == 0 || 2*d.spray.Long.Len() < float64(d.from.DustSize) || s.Damage.Room <= 0 {
		return
	}
	b, spray, random := d.from, d.spray, s.random()
	edge, outside := b.Shape.Raycast(spray.Point.AddScaled(spray.Way, deepestPit).Vec3(), spray.Way.Neg().Vec3(), math.MaxFloat32)
	if !outside {
		return
	}
	centre := spray.Point.AddScaled(spray.Way, max(deepestPit-float64(edge.Distance), 0)+spray.Long.Len())
	way := b.Frame().Rotation.Rotate(spray.Way)
	for i := range spray.Count {
		points, m, err := spray.Chip(centre, lookOf(b), random)
		if err != nil {
			return
		}
		g := b.Measure(m)
		if g.Shape, _ = physics.Hull(points); g.Shape == nil || float64(g.Mass.Total) > d.mass {
			return
		}
		d.mass -= float64(g.Mass.Total)
		s.Bodies.MassRemoved -= float64(g.Mass.Total)
		flight := dynamics.Motion{
			Velocity: way.Cross(geom.RandomDirection(random)).Scale(chipSpread).AddScaled(way, chipSpeed+float64(chipLead*float64(i))),
			Spin:     geom.RandomDirection(random).Scale(chipTumble / spray.Long.Len()),
		}
		s.keep(s.Bodies.AddDebris(b.Traits, g, b.Rigid().Part(g.Mass, false).Plus(flight), false))
		centre = centre.AddScaled(spray.Way, 2*spray.Wide.Len())
	}
}

// lookOf returns the material of the inside of a prop.
func lookOf(b *store.Body) mesh.Material {
	if look, found := interior.Of(b.Mesh); found {
		return look
	}
	if look := b.InteriorFor(b.Mesh); look != nil {
		return *look
	}
	return mesh.DefaultInterior()
}

// keep counts a chip, which may be nil, and fades the oldest if there are too many.
func (s *System) keep(chip *store.Body) {
	if chip == nil {
		return
	}
	chip.Breaks = math.MaxInt32 // it breaks no further
	s.chips = append(s.chips, chip.ID)
	if len(s.chips) <= mostChips {
		return
	}
	if oldest := s.Bodies.Find(s.chips[0]); oldest != nil {
		s.Budget.Fade(oldest)
	}
	s.chips = slices.Delete(s.chips, 0, 1)
}
