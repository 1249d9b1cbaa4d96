package mesh

import "github.com/go-gl/mathgl/mgl32"

// Body is what a model's author says of a rigid body, in the terms of glTF's OMI_physics_body.
// The objects that make up one body share one Body, so don't change one that is in use.
type Body struct {
	Name      string
	Kind      BodyKind
	Mass      float64    // kg, of all its objects together; zero if the author doesn't say
	Velocity  mgl32.Vec3 // m/s, at the start
	Spin      mgl32.Vec3 // rad/s, at the start
	Colliders []Collider
}

// BodyKind says what moves a [Body].
type BodyKind uint8

// The kinds of body.
const (
	Dynamic   BodyKind = iota // forces move it
	Static                    // nothing does
	Kinematic                 // the game does
)

// Collider is one of a [Body]'s shapes, in world space. It is scaled by Size, turned by Rotation, and then moved by Position.
type Collider struct {
	Shape    ColliderShape
	Size     mgl32.Vec3 // a box, sphere, capsule or cylinder just fits a box of this size, centred on zero
	Rotation mgl32.Quat
	Position mgl32.Vec3
	Mesh     *Data // the Positions and Indices of a convex or triangle collider; colliders may share one
	Trigger  bool  // it notices what enters it, and stops nothing
}

// ColliderShape is the form of a [Collider].
type ColliderShape uint8

// The forms of collider. A capsule or a cylinder stands along y.
const (
	BoxCollider ColliderShape = iota
	SphereCollider
	CapsuleCollider
	CylinderCollider
	ConvexCollider
	TriangleCollider
)
