package meshio

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// The extensions OMI_physics_body and OMI_physics_shape: https://github.com/omigroup/gltf-extensions

type gltfPhysicsBody struct {
	Motion   *gltfMotion   `json:"motion,omitempty"`
	Collider *gltfCollider `json:"collider,omitempty"`
}

// gltfMotion leaves the inertia to the engine, as Godot has no use for principal axes that are not the node's own.
type gltfMotion struct {
	Type string  `json:"type"`
	Mass float64 `json:"mass,omitempty"`
}

type gltfCollider struct {
	Shape int `json:"shape"`
}

type gltfPhysicsShapes struct {
	Shapes []gltfPhysicsShape `json:"shapes"`
}

type gltfPhysicsShape struct {
	Type   string `json:"type"`
	Convex struct {
		Mesh int `json:"mesh"`
	} `json:"convex"`
}

// rigidBody makes a node into a body. An engine makes one thing of each node, so the mesh and each hull get a child.
func (w *gltfWriter) rigidBody(node *gltfNode, m *member, pivot mgl32.Vec3) error {
	if len(m.Colliders) == 0 {
		return errors.New("a rigid body needs colliders, and it has none")
	}
	motion := gltfMotion{Type: "dynamic", Mass: m.body.mass}
	if m.Fixed {
		motion.Type = "static"
	}
	node.Extensions.Body = &gltfPhysicsBody{Motion: &motion}
	node.Children = append(node.Children, enlist(&w.doc.Nodes, gltfNode{Mesh: node.Mesh}))
	node.Mesh = nil
	for i, hull := range m.Colliders {
		name := fmt.Sprintf("%s_hull%d", node.Name, i+1)
		index, err := w.hull(name, hull, pivot)
		if err != nil {
			return fmt.Errorf("collider %d: %w", i+1, err)
		}
		shape := gltfPhysicsShape{Type: "convex"}
		shape.Convex.Mesh = *index
		collider := gltfCollider{Shape: enlist(&w.doc.Extensions.Physics.Shapes, shape)}
		child := gltfNode{Name: name, Extensions: gltfNodeExtensions{Body: &gltfPhysicsBody{Collider: &collider}}}
		node.Children = append(node.Children, enlist(&w.doc.Nodes, child))
	}
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_body")
	enlistOnce(&w.doc.ExtensionsUsed, "OMI_physics_shape")
	return nil
}
