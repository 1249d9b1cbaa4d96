package meshio

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Piece is a named mesh to save. Characters that the format can't hold in a name become underscores.
type Piece struct {
	Name string
	Mesh *mesh.Mesh

	// Children are what the piece breaks into. They are written in place of its Mesh, which may then be
	// nil. In glTF the piece is their parent node, and its extras are the sums of theirs.
	Children []Piece

	// Only glTF holds the rest. There a rigid piece is a node with its pivot at its centre of mass, and every
	// piece has the extras mass, volume, centre, inertia, neighbours, neighbour_names and bond_areas.
	// If any piece has colliders or a body, a name that Godot would take for an instruction gains "_piece".

	Density   float32         // kg/m³; zero means 1000
	Colliders []mesh.Data     // convex hulls, in the mesh's coordinates
	Rig       *mesh.Rig       // if set, it is written in place of Mesh, with its skin and animations
	Extras    json.RawMessage // a JSON object whose fields join the node's extras
	Fixed     bool            // with [SaveOptions.Physics], the body is static
	Motion    []Key           // its part in an animation called "break"; keys that add nothing are dropped

	// Body, if set, makes the piece a rigid body as [SaveOptions.Physics] does, with the body's colliders and any
	// Colliders. Its mass, unless zero, stands in for Density. A piece with children is then one body with them all.
	Body *mesh.Body

	// Flat stands in for Mesh in finding neighbours, which are the pieces whose interior faces
	// touch. Give one if Mesh has rough cracks, or cracks that don't use an interior material.
	Flat *mesh.Mesh
}

// Key is where a piece is at one time: its mesh is turned about the origin by Rotation, and then moved by Position.
type Key struct {
	Time     float32 // seconds, from zero, and no earlier than the key before
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

const defaultDensity = 1000

func checkPieces(pieces []Piece, depth int) error {
	if depth >= maxNodeDepth {
		return fmt.Errorf("the pieces are nested too deep; the limit is %d", maxNodeDepth)
	}
	for i := range pieces {
		if err := pieces[i].check(); err != nil {
			return fmt.Errorf("the piece %q %w", pieces[i].Name, err)
		}
		if err := checkPieces(pieces[i].Children, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (p *Piece) check() error {
	parent := len(p.Children) > 0
	switch {
	case p.Mesh == nil && !parent:
		return errors.New("has no mesh")
	case p.Density < 0 || !geom.Finite(p.Density):
		return fmt.Errorf("has the density %g; it must be finite and not negative", p.Density)
	case len(p.Extras) > 0 && !json.Valid(p.Extras):
		return errors.New("has extras that are not JSON")
	case len(p.Motion) > 0 && (parent || p.Rig != nil):
		return errors.New("has a motion, which a piece with children or a rig can't have")
	case p.Body != nil && p.Rig != nil:
		return errors.New("has a body, which a piece with a rig can't have")
	case p.Body != nil && !validBody(p.Body):
		return errors.New("has a body with a negative mass, an unknown kind or shape, or a collider that lacks its mesh")
	case p.Rig != nil:
		if err := p.Rig.Check(); err != nil {
			return fmt.Errorf("has a faulty rig: %w", err)
		}
	}
	earliest := float32(0)
	for i, key := range p.Motion {
		switch {
		case !geom.Finite(key.Time, key.Rotation.Len()) || !geom.Finite(key.Position[:]...):
			return fmt.Errorf("has a motion whose key %d is not finite", i)
		case key.Time < earliest:
			return fmt.Errorf("has a motion whose key %d is at %g s, before %g s", i, key.Time, earliest)
		}
		earliest = key.Time
	}
	return nil
}

func validBody(b *mesh.Body) bool {
	return b.Mass >= 0 && b.Kind <= mesh.Kinematic && !slices.ContainsFunc(b.Colliders, func(c mesh.Collider) bool {
		return c.Shape > mesh.TriangleCollider || c.Shape >= mesh.ConvexCollider && c.Mesh == nil
	})
}

// leavesOf returns the pieces that have no children, which are those whose meshes are written.
func leavesOf(pieces []Piece) (leaves []Piece) {
	for _, piece := range pieces {
		if len(piece.Children) == 0 {
			leaves = append(leaves, piece)
		} else {
			leaves = append(leaves, leavesOf(piece.Children)...)
		}
	}
	return leaves
}

// materialsOf returns each distinct material once, in order.
func materialsOf(leaves []Piece) (distinct []mesh.Material) {
	seen, shared := map[mesh.Material]bool{}, map[*mesh.Material]int{}
	for _, piece := range leaves {
		all := (*poly.Mesh[mesh.Material])(piece.Mesh).Materials()
		done := min(shared[&all[0]], len(all)) // pieces of one model share their list
		shared[&all[0]] = max(len(all), done)
		for _, material := range all[done:] {
			if !seen[material] {
				seen[material] = true
				distinct = append(distinct, material)
			}
		}
	}
	return distinct
}
