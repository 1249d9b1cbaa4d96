package character

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/figure"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

const (
	vitalShare      = 0.5  // of its mass, that a character can't stand with less of
	vitalFooting    = 0.8  // likewise of its soles, at one stroke
	smallestRagdoll = 0.15 // m
)

// Remnant is what a part of a character becomes: a figure, or else a rigid piece.
type Remnant struct {
	traits *prop.Traits
	figure *figure.Figure
	rigid  *prop.Geometry
	alive  bool
}

// Remnants says what becomes of each piece of a cut, and may run on any goroutine.
// They share some kg of the character's mass, since its volume changes with its pose.
func (c *Character) Remnants(t *prop.Traits, pieces []slicer.Piece, total float32) []Remnant {
	volume := float32(1e-20)
	for _, piece := range pieces {
		volume += piece.Mesh.Mass(1).Total
	}
	lame := c.Alive && slices.ContainsFunc(pieces, c.lames)
	return task.Map(pieces, func(piece slicer.Piece) Remnant {
		mass := total * piece.Mesh.Mass(1).Total / volume
		if c.Alive && !lame && piece.Root && mass >= vitalShare*c.Gait.wholeMass {
			if stump, err := figure.New(piece.Rig, c.Skin, piece.Mesh, mass); err == nil {
				return Remnant{traits: t, figure: stump, alive: true}
			}
		}
		return lifeless(t, piece.Rig, c.Skin, piece.Mesh, mass)
	})
}

// footing returns the m² of soles that a rig, or a piece of it, has in the rest pose.
func (g *Gait) footing(piece *mesh.Rig) (area float64) {
	rest, err := piece.Mesh.Posed(piece.Pose(nil, 0))
	if err != nil {
		return 0
	}
	poly.Fan(poly.SolidOf(rest).Patches, func(t geom.Triangle) {
		if t.Box().Min.Y < float64(g.sole) {
			area += max(-t.AreaVector().Y, 0)
		}
	})
	return area
}

// lames reports whether a piece shows that the character has lost a foot: it is one, or it is the body and lacks one.
func (c *Character) lames(piece slicer.Piece) bool {
	switch {
	case piece.Rig == nil:
		return true
	case piece.Root:
		return c.Gait.footing(piece.Rig) < vitalFooting*c.Gait.footing(c.Rig)
	}
	return c.Gait.footing(piece.Rig) > 0
}

// lifeless makes a ragdoll of a piece that has several limbs, and a rigid body of any other.
func lifeless(t *prop.Traits, rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, mass float32) Remnant {
	if rig != nil && poly.SolidOf(posed).Box.Size().Len() > smallestRagdoll {
		if f, err := figure.New(rig, pose, posed, mass); err == nil && len(f.Limbs) > 1 {
			return Remnant{traits: t, figure: f}
		}
	}
	// A pose changes the volume, so the piece needs a density of its own for later cuts to keep its mass.
	own := *t
	if volume := posed.Mass(1).Total; volume > 0 && mass > 0 {
		own.Material.Density = float64(mass / volume)
	}
	return Remnant{traits: &own, rigid: own.Decompose(posed, posed, prop.LimbDetail)}
}

// AddRemnant adds a part of a character where it is now, moving as it did, and returns its bodies.
func (s *System) AddRemnant(r Remnant, whole *Character) []*store.Body {
	sources := s.Bodies(whole)
	if r.figure == nil {
		if b := s.bodies.AddDebris(r.traits, r.rigid, moving(whole.Frame, whole.motionOf(r.rigid, sources)), false); b != nil {
			return []*store.Body{b}
		}
		return nil
	}
	limbs, err := s.insert(&Character{Figure: r.figure, Alive: r.alive, Gait: whole.Gait, Frame: whole.Frame}, r.traits)
	if err != nil {
		s.bodies.MassRemoved += float64(r.figure.Mass)
		return nil
	}
	for i, b := range limbs {
		source := sources[whole.LimbOf[r.figure.Limbs[i].Joint]].Rigid()
		s.bodies.Accelerate(b, source.Motion().At(geom.From(b.State.Position).Sub(source.Centre())))
	}
	return limbs
}

// motionOf returns the mean motion of the skin of a rigid part.
func (c *Character) motionOf(g *prop.Geometry, limbs []*store.Body) dynamics.Motion {
	var sum dynamics.Motion
	var middle geom.Vec
	points := 0.0
	for _, patch := range poly.SolidOf(g.Mesh).Patches {
		for i, influence := range patch.Skin {
			source := limbs[c.LimbOf[influence.Joints[0]]].Rigid()
			point := c.Frame.Apply(patch.Points[i].Vec())
			sum.Velocity = sum.Velocity.Add(source.VelocityAt(point))
			sum.Spin = sum.Spin.Add(geom.From(source.Spin))
			middle = middle.Add(point)
			points++
		}
	}
	share := 1 / max(points, 1)
	return sum.Scale(share).At(c.Frame.Apply(geom.From(g.Mass.Centre)).Sub(middle.Scale(share)))
}

// Replace removes a character whose remnants have been added, hands them its joints, and reports the event that says why.
func (s *System) Replace(c *Character, children []*store.Body, why store.Event) {
	first := s.bodies.Find(c.ID)
	for _, b := range children {
		s.bodies.NoteOrigin(b, c.ID)
	}
	why.Children = store.PieceIDs(children)
	s.bodies.Events.Add(why)
	s.joints.PassOn(first.Members, children)
	s.bodies.Remove(first)
}
