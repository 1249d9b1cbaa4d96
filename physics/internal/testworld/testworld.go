// Package testworld joins up the systems that come before the solver, for the tests of each.
package testworld

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/island"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
)

// World has usual gravity, and steps of 1/60 s.
type World struct {
	Bodies    rigid.Set
	Joints    joint.Set
	Broad     broad.Phase
	Contacts  contact.Graph
	Islands   island.Set
	Workers   task.Pool
	Colliders [1]collide.Collider
}

// New returns an empty world.
func New() *World {
	w := &World{Bodies: rigid.Set{Gravity: geom.V(0, -9.81, 0), Dt: 1.0 / 60}}
	w.Joints.Connect(&w.Bodies)
	w.Broad.Connect(&w.Bodies, w.Joints.Jointed)
	w.Contacts.Connect(&w.Bodies, &w.Broad)
	w.Islands.Connect(&w.Bodies, &w.Broad, &w.Contacts, &w.Joints)
	return w
}

// Box returns a box with these half-extents.
func Box(x, y, z float64) *shape.Shape {
	return shape.New([]shape.Part{shape.PartOf(hull.Box(geom.V(x, y, z)))})
}

// Ball returns a sphere.
func Ball(radius float64) *shape.Shape {
	return shape.New([]shape.Part{{Inner: radius, Outer: radius}})
}

// Sheet returns a level surface that faces up, and reaches 10 m from the origin.
func Sheet() *shape.Shape {
	return shape.NewSurface([]mgl32.Vec3{{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}}, []uint32{0, 1, 2, 0, 2, 3})
}

// Add makes a body that is awake and as dense as water. The pointer holds until the next is added.
func (w *World) Add(kind rigid.Kind, geometry *shape.Shape, x, y, z float32) *rigid.Body {
	made := rigid.Body{Slot: -1, NextAsleep: -1, Density: 1000, Friction: 0.6}
	if err := made.Become(kind, geometry, mesh.Mass{}); err != nil {
		panic(err)
	}
	made.SetPose(mgl32.Vec3{x, y, z}, mgl32.Quat{})
	b := w.Bodies.Add(&made, 0)
	w.Broad.Add(b)
	w.Islands.Wake(b.ID.Index)
	return b
}

// FindContacts runs the broad phase and the narrow one.
func (w *World) FindContacts() {
	w.Bodies.ExpectMoves(0, 0, len(w.Bodies.Awake))
	for _, pair := range w.Broad.FindPairs(&w.Workers) {
		w.Contacts.Add(pair.Split())
	}
	w.Broad.EndRound()
	w.Contacts.Update(&w.Workers, w.Colliders[:], w.Islands.Touch)
}
