package destruct

import (
	"slices"
	"time"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/figure"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

const (
	vitalShare      = 0.5  // of its mass, that a character can't stand with less of
	smallestRagdoll = 0.15 // m
	remnantDetail   = 12   // hulls for each metre of a rigid part
)

// remnant is what a part of a character becomes: a figure, or else a rigid piece.
type remnant struct {
	traits *traits
	figure *figure.Figure
	rigid  *geometry
	alive  bool
}

// cutCharacter holds a character in its pose, so that nothing pops, and returns the work of cutting it.
func (w *World) cutCharacter(c *character, s *stroke, job ticket) func() landing {
	limbs := w.limbsOf(c)
	for _, b := range limbs {
		w.suspend(b, job)
	}
	whole, t := *c, limbs[0].traits
	plane, options := s.in(c.frame)
	options.Interior = t.interiorFor(c.Rig.Mesh)
	return func() landing {
		started := time.Now()
		result, err := slicer.CutRig(whole.Rig, whole.skin, plane, &options)
		cut := newSeverance(s, plane, result, started)
		var remnants []remnant
		if err == nil && result.Severed {
			remnants = whole.remnants(t, result.Pieces)
		}
		return func(w *World) {
			limbs := make([]*body, len(whole.limbs))
			for i, id := range whole.limbs {
				limbs[i] = w.collect(id, job)
			}
			if slices.Contains(limbs, nil) {
				return
			}
			w.fail(limbs[0], err)
			if remnants != nil {
				w.severCharacter(w.characters.find(whole.id()), remnants, cut)
			}
		}
	}
}

// remnants says what becomes of each piece. They share the character's mass, since its volume changes with its pose.
func (c *character) remnants(t *traits, pieces []slicer.Piece) []remnant {
	volume := float32(1e-20)
	for _, piece := range pieces {
		volume += piece.Mesh.Mass(1).Total
	}
	lame := slices.ContainsFunc(pieces, func(p slicer.Piece) bool { return p.Rig == nil || !p.Root && c.gait.standsOn(p.Rig) })
	return inParallel(pieces, func(piece slicer.Piece) remnant {
		mass := c.Mass * piece.Mesh.Mass(1).Total / volume
		if c.alive && !lame && piece.Root && mass >= vitalShare*c.gait.wholeMass {
			if stump, err := figure.New(piece.Rig, c.skin, piece.Mesh, mass); err == nil {
				return remnant{traits: t, figure: stump, alive: true}
			}
		}
		return lifeless(t, piece.Rig, c.skin, piece.Mesh, mass)
	})
}

// standsOn reports whether a piece of the character reaches the ground in the rest pose.
func (g *gait) standsOn(piece *mesh.Rig) bool {
	rest, err := piece.Mesh.Posed(piece.Pose(nil, 0))
	if err != nil {
		return false
	}
	low, _ := rest.Bounds()
	return low[1] < g.sole
}

// lifeless makes a ragdoll of a piece that has several limbs, and a rigid body of any other.
func lifeless(t *traits, rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, mass float32) remnant {
	if rig != nil && poly.SolidOf(posed).Box.Size().Len() > smallestRagdoll {
		if f, err := figure.New(rig, pose, posed, mass); err == nil && len(f.Limbs) > 1 {
			return remnant{traits: t, figure: f}
		}
	}
	// A pose changes the volume, so the piece needs a density of its own for later cuts to keep its mass.
	own := *t
	if volume := posed.Mass(1).Total; volume > 0 && mass > 0 {
		own.material.Density = float64(mass / volume)
	}
	return remnant{traits: &own, rigid: own.decompose(posed, posed, remnantDetail)}
}

// severCharacter replaces a character with its remnants, and pushes them apart.
func (w *World) severCharacter(c *character, remnants []remnant, cut severance) {
	var heirs []*body
	var parts []dynamics.Body
	var sides []slicer.Side
	for i, r := range remnants {
		for _, b := range w.addRemnant(r, c) {
			b.cut = cut.plane
			heirs = append(heirs, b)
			parts = append(parts, b.rigid())
			sides = append(sides, cut.sides[i])
		}
	}
	push := cut.stroke.push(worldPlane(c.frame, cut.plane), w.options.Cuts)
	push.Hilt = geom.Vec{} // limbs that each got a spin of their own would fight their joints
	var motions []dynamics.Motion
	if len(heirs) > 0 {
		motions = dynamics.Parting(parts, sides, push)
	}
	for i, b := range heirs {
		w.accelerate(b, motions[i])
	}
	w.replaceCharacter(c, heirs, w.severedEvent(w.bodies.find(c.id()), cut, push, parts, motions))
}

func (w *World) replaceCharacter(c *character, heirs []*body, why Event) {
	why.Children = idsOf(heirs)
	w.events.add(why)
	w.joints.handOverLimbs(w, c, heirs)
	w.extract(w.bodies.find(c.id()))
}

// addRemnant adds a part of a character where it is now, moving as it did, and returns its bodies.
func (w *World) addRemnant(r remnant, whole *character) []*body {
	sources := w.limbsOf(whole)
	if r.figure == nil {
		state := dynamics.Body{State: stateAt(whole.frame)}.Plus(whole.motionOf(r.rigid, sources))
		if b := w.addDebris(r.traits, r.rigid, state, false); b != nil {
			return []*body{b}
		}
		return nil
	}
	c := &character{Figure: r.figure, alive: r.alive, gait: whole.gait, frame: whole.frame}
	if w.insertCharacter(c, r.traits) != nil {
		w.budget.massRemoved += float64(c.Mass)
		return nil
	}
	limbs := w.limbsOf(c)
	for i, b := range limbs {
		source := sources[whole.LimbOf[c.Limbs[i].Joint]].rigid()
		w.accelerate(b, source.Motion().At(geom.From(b.state.Position).Sub(source.Centre())))
	}
	return limbs
}

// motionOf returns the mean motion of the skin of a rigid part.
func (c *character) motionOf(g *geometry, limbs []*body) dynamics.Motion {
	var sum dynamics.Motion
	var middle geom.Vec
	points := 0.0
	for _, patch := range poly.SolidOf(g.mesh).Patches {
		for i, influence := range patch.Skin {
			source := limbs[c.LimbOf[influence.Joints[0]]].rigid()
			point := c.frame.Apply(patch.Points[i].Vec())
			sum.Velocity = sum.Velocity.Add(source.VelocityAt(point))
			sum.Spin = sum.Spin.Add(geom.From(source.Spin))
			middle = middle.Add(point)
			points++
		}
	}
	share := 1 / max(points, 1)
	return sum.Scale(share).At(c.frame.Apply(geom.From(g.mass.Centre)).Sub(middle.Scale(share)))
}
