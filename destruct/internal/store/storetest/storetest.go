// Package storetest sets up stores for the tests of the systems that are built on one.
package storetest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// Step is the seconds in one.
const Step = 1.0 / 60

// New returns an empty store with gravity along −y.
func New(gravity float32) *store.Store {
	down := mgl32.Vec3{0, -gravity, 0}
	return new(store.New(store.Config{Gravity: geom.From(down), MostChildren: 100}, physics.WorldOptions{Gravity: &down}, 1))
}

// Cube adds a cube of stone, a metre on a side, with its centre at a point. One that is fixed is scenery.
func Cube(t testing.TB, s *store.Store, centre mgl32.Vec3, fixed bool) *store.Body {
	t.Helper()
	traits := &prop.Traits{Material: fracture.Stone(), MaxHulls: 1, Scenery: fixed}
	m := assets.Block("cube", mgl32.Vec3{1, 1, 1}, mesh.Material{}, assets.Plain).Mesh
	b := &store.Body{Traits: traits, Geometry: traits.Decompose(m, m, prop.WholeDetail), Fixed: fixed}
	b.State.Position = centre.Sub(b.Mass.Centre)
	if err := s.Insert(b, false); err != nil {
		t.Fatal(err)
	}
	return b
}

// Halve replaces a cube with its halves on each side of x = 0 in its own coordinates, and returns them.
func Halve(t testing.TB, s *store.Store, whole *store.Body) []*store.Body {
	t.Helper()
	result, err := slicer.Cut(whole.Mesh, slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	pieces := task.Map(result.Pieces, func(p slicer.Piece) *prop.Geometry { return whole.Decompose(p.Mesh, p.Mesh, prop.WholeDetail) })
	return s.Replace(whole, pieces, make([]dynamics.Motion, len(pieces)), s.Describe(store.Severed, whole))
}

// Advance takes one step.
func Advance(s *store.Store) {
	s.BeginStep()
	s.Advance(Step)
	s.Sync()
}

// Count returns how many events of a kind there have been.
func Count(s *store.Store, kind store.EventKind) (count int) {
	for _, e := range s.Events {
		if e.Kind == kind {
			count++
		}
	}
	return count
}
