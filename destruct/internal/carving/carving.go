// Package carving takes a tool's volume out of pieces, and replaces them with what is left.
//
// It works at once, with no job: a hole costs what it touches, and the next bullet must find it there.
package carving

import (
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/cut"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// Carver carves the bodies of a world. It keeps nothing from one call to the next.
type Carver struct {
	Bodies     *store.Store
	Structures *structure.System
	Characters *character.System
	Cuts       *cut.System
}

// Yields reports whether a tool can take anything out of a piece.
func Yields(b *store.Body) bool {
	return b.IsPiece() && !b.Scenery && b.Phase != store.Disabled && b.Phase != store.Fading
}

// Carve takes a closed tool, which is in a frame, out of some pieces on all cores. None may be waiting for a job.
func (c *Carver) Carve(tool *mesh.Mesh, frame geom.Pose, targets []*store.Body) {
	hulls := hullsOf(tool)
	remains := task.Map(targets, func(b *store.Body) remains {
		within := c.frameOf(b).Inverse().Mul(frame)
		place := mesh.Transform{Translation: within.Position.Vec3(), Rotation: within.Rotation.Quat32(), Scale: geom.V(1, 1, 1).Vec3()}
		return c.subtract(b, tool.Transformed(place.Mat4()), hulls.at(within))
	})
	for i, b := range targets {
		c.replace(b, remains[i])
	}
}

// Drill takes a small tool, which is in a piece's own coordinates, out of it, and leaves its hulls alone unless it comes apart.
// It returns the heaviest piece that is left, which is nil if there is none, and the same body if nothing has changed.
func (c *Carver) Drill(b *store.Body, tool *mesh.Mesh) *store.Body {
	return c.replace(b, c.subtract(b, tool, noHulls))
}

// frameOf takes the coordinates of a piece's mesh to the world's.
func (c *Carver) frameOf(b *store.Body) geom.Pose {
	if figure := c.Characters.Of(b); figure != nil {
		return figure.Frame
	}
	return b.Frame()
}

// replace swaps a piece for its remains, and returns the heaviest.
func (c *Carver) replace(whole *store.Body, r remains) *store.Body {
	if !r.changed {
		c.Bodies.Fail(whole, r.err)
		return whole
	}
	e := c.Bodies.Describe(store.Carved, whole)
	e.Point, e.Size, e.Mass = c.frameOf(whole).Apply(r.hole.Centre()).Vec3(), float32(r.hole.Size().Largest()), float32(r.taken)
	c.Bodies.MassRemoved += r.taken
	var children []*store.Body
	if figure := c.Characters.Of(whole); figure != nil {
		for _, remnant := range r.remnants {
			children = append(children, c.Characters.AddRemnant(remnant, figure)...)
		}
		c.Characters.Replace(figure, children, e)
	} else {
		children = c.replaceProp(whole, r, e)
	}
	if len(children) == 0 {
		return nil
	}
	return children[0]
}

func (c *Carver) replaceProp(whole *store.Body, r remains, why store.Event) []*store.Body {
	bonded := c.Structures.Bonded(whole)
	if bonded && len(r.pieces) > 0 {
		lodge(whole, r)
	}
	children := c.Bodies.Replace(whole, r.pieces, still(len(r.pieces)), why)
	for _, b := range children {
		b.Breaks = whole.Breaks
	}
	if len(children) > 0 && 2*children[0].Mass.Total > whole.Mass.Total {
		c.succeed(whole, children[0], bonded)
	}
	c.Cuts.Refit(children)
	return children
}

// lodge marks the pieces of a part as still in its place, and says which of its bonds must be measured
// again. Measuring is slow for art, so slight holes are passed over until they add up, and then all are.
func lodge(whole *store.Body, r remains) {
	const mostNicks = 0.01 // of its volume
	heir, changed := r.pieces[0], r.hole
	for i, g := range r.pieces {
		if g.Lodged = kerf; i > 0 {
			changed = changed.Union(g.Bounds)
		}
	}
	lost := float64(whole.Mass.Total-heir.Mass.Total) / whole.Material.Density
	switch slight := mostNicks * float64(heir.Mass.Total) / whole.Material.Density; {
	case whole.Nicks+lost < slight:
		heir.Hole, heir.Nick, heir.Nicks = &changed, lost, whole.Nicks+lost
	case lost >= slight:
		heir.Hole, heir.Nicks = &changed, whole.Nicks
	}
}

// succeed makes what is most of a prop the same thing to the world as that was. A door with a hole in it is no debris.
func (c *Carver) succeed(whole, heir *store.Body, bonded bool) {
	heir.Debris, heir.Original = whole.Debris, whole.Original
	c.Bodies.Physics.SetFilter(heir.Handle, c.Bodies.FilterOf(heir))
	if whole.Fixed && !whole.Anchored && !bonded {
		c.Bodies.SetFixed(heir, true) // as the game set it
	}
	if heir.Shape == whole.Shape {
		c.Cuts.PassOnRefit(whole, heir)
	}
}
