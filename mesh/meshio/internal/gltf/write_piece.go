package gltf

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// pieceExtras is what a game needs to make a body of a piece.
type pieceExtras struct {
	Mass           float64    `json:"mass"`              // kg
	Volume         float64    `json:"volume"`            // m³; for an open piece, that which its mass assumes
	Centre         [3]float64 `json:"centre"`            // of mass, in the scene
	Inertia        []float64  `json:"inertia,omitempty"` // kg·m², 3 by 3, about the centre; absent if it overflows
	Neighbours     []int      `json:"neighbours"`        // the nodes of those in this file
	NeighbourNames []string   `json:"neighbour_names"`   // of all, even those in other files
	BondAreas      []float64  `json:"bond_areas"`        // m², in the order of the names
}

// piece writes a member of the assembly as the node of the same place in the file. Its parent has been written.
func (w *writer) piece(index int) (err error) {
	m := &w.whole.members[index]
	node := nodeJSON{Name: m.name}
	if node.Extras, err = w.extras(m); err != nil {
		return err
	}
	pivot := m.pivot()
	var above geom.Vec
	if m.parent >= 0 {
		above = geom.From(w.whole.members[m.parent].pivot())
		enlist(&w.doc.Nodes[m.parent-w.first].Children, index-w.first)
	} else {
		enlist(&w.doc.Scenes[0].Nodes, index-w.first)
	}
	if shift := geom.From(pivot).Sub(above); m.Rig == nil || shift != (geom.Vec{}) {
		node.Translation = arrayOf(shift)
	}
	if m.leaf() {
		if err := w.leaf(&node, m, pivot); err != nil {
			return err
		}
		w.motion(index-w.first, m, geom.From(pivot), above)
	}
	if m.Body != nil || w.to.Options.Physics && m.leaf() && m.Rig == nil {
		err = w.rigidBody(&node, m, pivot)
	} else if m.leaf() {
		err = w.hulls(&node, m, pivot)
	}
	w.doc.Nodes[index-w.first] = node
	return err
}

func (m *member) pivot() mgl32.Vec3 {
	switch {
	case !m.leaf():
		return m.body.centre.Vec3()
	case m.Rig != nil: // glTF ignores the transform of a skinned node
		return mgl32.Vec3{}
	}
	return roundedPivot(m.Mesh, m.body.centre.Vec3())
}

func (w *writer) leaf(node *nodeJSON, m *member, pivot mgl32.Vec3) (err error) {
	var d mesh.Data
	if m.Rig != nil {
		d = m.Rig.Mesh.Triangles()
		node.Skin = new(w.skin(m.Rig))
	} else {
		d = m.Mesh.Triangles()
		d.Joints, d.Weights = nil, nil
	}
	node.Mesh, err = w.mesh(node.Name, d, pivot)
	return err
}

func (w *writer) hulls(node *nodeJSON, m *member, pivot mgl32.Vec3) (err error) {
	for i, hull := range m.Colliders {
		// Godot makes a convex collision shape of a node with this suffix.
		child := nodeJSON{Name: fmt.Sprintf("%s_hull%d-convcolonly", node.Name, i+1), Extras: json.RawMessage(`{"collider":true}`)}
		if child.Mesh, err = w.hull(child.Name, hull, pivot); err != nil {
			return fmt.Errorf("collider %d: %w", i+1, err)
		}
		node.Children = append(node.Children, enlist(&w.doc.Nodes, child))
	}
	return nil
}

func (w *writer) extras(m *member) (json.RawMessage, error) {
	centre := m.body.centre.Add(vecOf(w.to.Options.Origin))
	extras := pieceExtras{
		Mass: m.body.mass, Volume: m.body.volume, Centre: *arrayOf(centre),
		Neighbours: []int{}, NeighbourNames: []string{}, BondAreas: []float64{},
	}
	if inertia := m.body.inertia; inertia.X.Finite() && inertia.Y.Finite() && inertia.Z.Finite() {
		for _, column := range [3]geom.Vec{inertia.X, inertia.Y, inertia.Z} {
			extras.Inertia = append(extras.Inertia, arrayOf(column)[:]...)
		}
	}
	// Those in this file come first, so that one list of areas is in step with both the nodes and the names.
	for _, inFile := range [2]bool{true, false} {
		for _, other := range m.neighbours() {
			if inFile != (w.first <= other && other < w.end) {
				continue
			}
			if inFile {
				enlist(&extras.Neighbours, other-w.first)
			}
			enlist(&extras.NeighbourNames, w.whole.members[other].name)
			enlist(&extras.BondAreas, m.bonds[other])
		}
	}
	own, err := json.Marshal(extras)
	if err != nil || len(m.Extras) == 0 {
		return own, err
	}
	return mergedExtras(m.Extras, own)
}

// roundedPivot moves the centre to a multiple of the coarsest float32 step among the mesh's
// coordinates. Then vertex − pivot is exact wherever it is no larger than the vertex, and at
// round numbers. No pivot but zero suits a vertex near zero, whose steps are finer than its offset's.
func roundedPivot(m *mesh.Mesh, centre mgl32.Vec3) (pivot mgl32.Vec3) {
	low, high := m.Bounds()
	for axis := range pivot {
		_, exponent := math.Frexp(float64(max(-low[axis], high[axis], high[axis]-low[axis])))
		step := math.Ldexp(1, exponent-24)
		pivot[axis] = float32(math.Round(float64(centre[axis])/step) * step)
	}
	return pivot
}

func (w *writer) hull(name string, hull mesh.Data, pivot mgl32.Vec3) (*int, error) {
	// The material is all cut out, so that viewers that know nothing of colliders don't draw them.
	hidden := mesh.Material{Name: "collider", Roughness: 1, AlphaCutoff: 0.5}
	m, err := mesh.New(mesh.Data{Positions: hull.Positions, Indices: hull.Indices, Sizes: hull.Sizes, Materials: []mesh.Material{hidden}})
	if err != nil {
		return nil, err
	}
	d := m.Triangles()
	d.Normals = nil
	return w.mesh(name, d, pivot)
}

// rigidBody makes a node into a body. An engine makes one thing of each node, so the mesh and each collider get a child.
func (w *writer) rigidBody(node *nodeJSON, m *member, pivot mgl32.Vec3) error {
	if m.Body == nil && len(m.Colliders) == 0 {
		return errors.New("a rigid body needs colliders, and it has none")
	}
	body := orDefault(m.Body, mesh.Body{})
	if m.Fixed {
		body.Kind = mesh.Static
	}
	node.Extensions.Body = &physicsBodyJSON{Motion: &motionJSON{
		Type: bodyKinds[body.Kind], Mass: m.body.mass, LinearVelocity: *widened(body.Velocity), AngularVelocity: *widened(body.Spin),
	}}
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_body")
	if node.Mesh != nil {
		node.Children = append(node.Children, enlist(&w.doc.Nodes, nodeJSON{Mesh: node.Mesh}))
		node.Mesh = nil
	}
	colliders := slices.Clone(body.Colliders)
	for i := range m.Colliders {
		colliders = append(colliders, mesh.Collider{Shape: mesh.ConvexCollider, Size: mgl32.Vec3{1, 1, 1}, Rotation: mgl32.QuatIdent(), Mesh: &m.Colliders[i]})
	}
	for i, collider := range colliders {
		child, err := w.collider(fmt.Sprintf("%s_hull%d", node.Name, i+1), collider, pivot)
		if err != nil {
			return fmt.Errorf("collider %d: %w", i+1, err)
		}
		node.Children = append(node.Children, enlist(&w.doc.Nodes, child))
	}
	return nil
}

// collider writes a shape, and returns its node. A mesh is moved into place, as engines dislike a collider that is scaled.
func (w *writer) collider(name string, c mesh.Collider, pivot mgl32.Vec3) (node nodeJSON, err error) {
	var measures measuresJSON
	node.Name = name
	turn := rotationToWrite(c.Rotation.V.Vec4(c.Rotation.W))
	switch radius := float64(max(c.Size[0], c.Size[2])) / 2; c.Shape {
	case mesh.BoxCollider:
		measures.Size = widened(c.Size)
	case mesh.SphereCollider:
		measures.Radius = new(max(radius, float64(c.Size[1])/2))
	case mesh.CapsuleCollider, mesh.CylinderCollider:
		measures.Radius, measures.Height = &radius, new(float64(c.Size[1]))
	default:
		placed, pose := *c.Mesh, geom.FromPose(c.Position, quatOf(turn))
		placed.Positions = make([]mgl32.Vec3, len(c.Mesh.Positions))
		for i, p := range c.Mesh.Positions {
			placed.Positions[i] = pose.Apply(geom.From(p).Mul(geom.From(c.Size))).Vec3()
		}
		if measures.Mesh, err = w.hull(name, placed, pivot); err != nil {
			return node, err
		}
	}
	if measures.Mesh == nil {
		node.Translation = widened(c.Position.Sub(pivot))
		node.Rotation = &[4]float64{float64(turn[0]), float64(turn[1]), float64(turn[2]), float64(turn[3])}
	}
	shape := physicsShapeJSON{Type: shapeKinds[c.Shape]}
	*shape.measures(c.Shape) = &measures
	use := &colliderJSON{Shape: new(enlist(&w.doc.Extensions.Physics.Shapes, shape))}
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_shape")
	node.Extensions.Body = &physicsBodyJSON{Collider: use}
	if c.Trigger {
		node.Extensions.Body = &physicsBodyJSON{Trigger: use}
	}
	return node, nil
}
