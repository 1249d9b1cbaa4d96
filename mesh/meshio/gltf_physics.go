package meshio

import "github.com/sunder/sunder/mesh"

// The JSON of OMI_physics_body and OMI_physics_shape: https://github.com/omigroup/gltf-extensions
// Their first drafts, which Godot wrote until 4.2, are read too.

var (
	gltfBodyKinds  = []string{mesh.Dynamic: "dynamic", mesh.Static: "static", mesh.Kinematic: "kinematic"}
	gltfShapeKinds = []string{
		mesh.BoxCollider: "box", mesh.SphereCollider: "sphere", mesh.CapsuleCollider: "capsule",
		mesh.CylinderCollider: "cylinder", mesh.ConvexCollider: "convex", mesh.TriangleCollider: "trimesh",
	}
)

type gltfPhysicsBody struct {
	gltfMotion // in the first draft

	Motion   *gltfMotion   `json:"motion,omitempty"`
	Collider *gltfCollider `json:"collider,omitempty"`
	Trigger  *gltfCollider `json:"trigger,omitempty"`
}

// gltfMotion leaves the inertia to the engine, as Godot has no use for principal axes that are not the node's own.
type gltfMotion struct {
	Type            string     `json:"type,omitempty"`
	Mass            float64    `json:"mass,omitempty"`
	LinearVelocity  [3]float64 `json:"linearVelocity,omitzero"`
	AngularVelocity [3]float64 `json:"angularVelocity,omitzero"`
}

// gltfCollider has no shape, or the shape −1, if it only gathers those of its descendants.
type gltfCollider struct {
	Shape *int `json:"shape,omitempty"`
}

type gltfPhysicsShapes struct {
	Shapes []gltfPhysicsShape `json:"shapes"`
}

type gltfPhysicsShape struct {
	gltfMeasures // in the first draft

	Type     string        `json:"type"`
	Box      *gltfMeasures `json:"box,omitempty"`
	Sphere   *gltfMeasures `json:"sphere,omitempty"`
	Capsule  *gltfMeasures `json:"capsule,omitempty"`
	Cylinder *gltfMeasures `json:"cylinder,omitempty"`
	Convex   *gltfMeasures `json:"convex,omitempty"`
	Trimesh  *gltfMeasures `json:"trimesh,omitempty"`
}

// measures returns the field that holds those of a kind of shape.
func (s *gltfPhysicsShape) measures(kind mesh.ColliderShape) **gltfMeasures {
	return [...]**gltfMeasures{&s.Box, &s.Sphere, &s.Capsule, &s.Cylinder, &s.Convex, &s.Trimesh}[kind]
}

type gltfMeasures struct {
	Size         *[3]float64 `json:"size,omitempty"`
	Radius       *float64    `json:"radius,omitempty"`
	RadiusBottom *float64    `json:"radiusBottom,omitempty"`
	RadiusTop    *float64    `json:"radiusTop,omitempty"`
	Height       *float64    `json:"height,omitempty"`
	Mesh         *int        `json:"mesh,omitempty"`
}
