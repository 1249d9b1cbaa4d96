package scene

import (
	"cmp"
	"slices"
	"time"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// cutCharacter starts a job if the blade may reach. The character keeps its pose until that lands, so nothing pops.
func (w *World) cutCharacter(c *character, s *blade, outcome *swing) {
	plane, limits, near := s.in(c.frame, c.box())
	if !near {
		return
	}
	for _, b := range c.bodies {
		b.busy, b.held = true, true
		w.physics.Remove(b.id)
	}
	whole, pose, l, options := c.build, c.skin, c.life, slicer.Options{Tier: w.tier, Limits: limits}
	w.startJob(whole.rig.Mesh.TriangleCount(), func() func() {
		start := time.Now()
		result, err := slicer.CutRig(whole.rig, pose, plane, &options)
		took := time.Since(start)
		if err != nil || !result.Severed {
			return func() {
				w.simulateLimbs(c)
				w.refuse(whole.name, err, outcome)
			}
		}
		remnants := whole.remnants(result.Pieces, pose, l)
		return func() {
			w.partCharacter(c, remnants, plane, s)
			w.report(outcome, result, took)
		}
	})
}

// remnants says what becomes of each piece. They share the build's mass, since its volume changes with its pose.
func (b *build) remnants(pieces []slicer.Piece, pose mesh.Pose, l *life) []remnant {
	volumes, total := map[*mesh.Mesh]float32{}, float32(1e-20)
	for _, piece := range pieces {
		volumes[piece.Mesh] = piece.Mesh.Mass(1).Total
		total += volumes[piece.Mesh]
	}
	standing := l != nil && !slices.ContainsFunc(pieces, func(p slicer.Piece) bool { return p.Rig == nil || !p.Root && l.standsOn(p.Rig) })
	return inParallel(pieces, func(piece slicer.Piece) remnant {
		mass := b.mass * volumes[piece.Mesh] / total
		if standing && piece.Root && mass >= vitalShare*l.wholeMass {
			if stump, err := newBuild(b.kind, piece.Rig, pose, piece.Mesh, mass, true); err == nil {
				return remnant{build: stump, side: piece.Side, alive: true}
			}
		}
		r := lifeless(b.kind, piece.Rig, pose, piece.Mesh, mass)
		r.side = piece.Side
		return r
	})
}

// partCharacter replaces a character with its remnants, and pushes each away from the one that lives or else the heaviest.
func (w *World) partCharacter(c *character, remnants []remnant, local slicer.Plane, s *blade) {
	type group struct {
		bodies            []*body
		side, inverseMass float64
	}
	w.removeCharacter(c)
	var groups []*group
	for _, r := range remnants {
		g, mass := &group{bodies: w.addRemnant(r, c), side: float64(r.side)}, 0.0
		for _, b := range g.bodies {
			b.cut, b.heat, mass = local.Normal.Vec4(local.Offset), 1, mass+float64(b.mass.Total)
		}
		if !r.alive {
			g.inverseMass = 1 / mass
		}
		if len(g.bodies) > 0 {
			groups = append(groups, g)
		}
	}
	if len(groups) == 0 {
		return
	}
	plane, along := geom.PlaneThrough(s.eye, s.normal), s.to.Sub(s.from).Unit()
	main := slices.MinFunc(groups, func(a, b *group) int { return cmp.Compare(a.inverseMass, b.inverseMass) })
	for _, g := range groups {
		if g == main {
			continue
		}
		impulse := s.normal.Scale(g.side*partingSpeed).AddScaled(along, dragSpeed).Scale(1 / (g.inverseMass + main.inverseMass))
		w.shove(g.bodies, impulse.Scale(g.inverseMass))
		w.shove(main.bodies, impulse.Scale(-main.inverseMass))
		b := g.bodies[0]
		w.specks.spray(b, b.centre().AddScaled(s.normal, -plane.Distance(b.centre())), along)
	}
}

// addRemnant adds a part of a character where it is now, moving as it did, and returns its bodies.
func (w *World) addRemnant(r remnant, whole *character) []*body {
	if r.build == nil {
		m := whole.motionOf(r.form)
		b := w.add(r.form, physics.State{
			Position: whole.frame.Position.Vec3(), Rotation: whole.frame.Rotation.Quat32(), Velocity: m.velocity.Vec3(), Spin: m.spin.Vec3(),
		})
		if b == nil {
			return nil
		}
		b.debris = true
		return []*body{b}
	}
	var l *life
	if r.alive {
		l = whole.life
	}
	c := w.addCharacter(r.build, whole.frame, l)
	if c == nil {
		return nil
	}
	for i, b := range c.bodies {
		source := whole.bodies[whole.limbOf[c.limbs[i].lead]]
		w.setMotion(b, motion{source.velocityAt(b.centre()), geom.From(source.state.Spin)})
	}
	return c.bodies
}

// motionOf returns the mean motion of a rigid piece's skin.
func (c *character) motionOf(f *form) motion {
	var sum motion
	var middle geom.Vec
	total := 0.0
	for _, patch := range (*poly.Mesh[mesh.Material])(f.mesh).Solid().Patches {
		for i := range patch.Skin {
			source, point := c.bodies[c.limbOf[patch.Skin[i].Joints[0]]], c.frame.Apply(patch.Points[i].Vec())
			sum = motion{sum.velocity.Add(source.velocityAt(point)), sum.spin.Add(geom.From(source.state.Spin))}
			middle, total = middle.Add(point), total+1
		}
	}
	share := 1 / max(total, 1)
	spin, offset := sum.spin.Scale(share), c.frame.Apply(geom.From(f.mass.Centre)).Sub(middle.Scale(share))
	return motion{sum.velocity.Scale(share).Add(spin.Cross(offset)), spin}
}
