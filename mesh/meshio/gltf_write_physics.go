package meshio

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// rigidBody makes a node into a body. An engine makes one thing of each node, so the mesh and each collider get a child.
func (w *gltfWriter) rigidBody(node *gltfNode, m *member, pivot mgl32.Vec3) error {
	if m.Body == nil && len(m.Colliders) == 0 {
		return errors.New("a rigid body needs colliders, and it has none")
	}
	body := gltfOr(m.Body, mesh.Body{})
	if m.Fixed {
		body.Kind = mesh.Static
	}
	node.Extensions.Body = &gltfPhysicsBody{Motion: &gltfMotion{
		Type: gltfBodyKinds[body.Kind], Mass: m.body.mass, LinearVelocity: *widened(body.Velocity), AngularVelocity: *widened(body.Spin),
	}}
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_body")
	if node.Mesh != nil {
		node.Children = append(node.Children, enlist(&w.doc.Nodes, gltfNode{Mesh: node.Mesh}))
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
func (w *gltfWriter) collider(name string, c mesh.Collider, pivot mgl32.Vec3) (node gltfNode, err error) {
	var measures gltfMeasures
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
	shape := gltfPhysicsShape{Type: gltfShapeKinds[c.Shape]}
	*shape.measures(c.Shape) = &measures
	use := &gltfCollider{Shape: new(enlist(&w.doc.Extensions.Physics.Shapes, shape))}
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_shape")
	node.Extensions.Body = &gltfPhysicsBody{Collider: use}
	if c.Trigger {
		node.Extensions.Body = &gltfPhysicsBody{Trigger: use}
	}
	return node, nil
}
