package destruct_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// point is short for the many vectors in these tests.
type point = mgl32.Vec3

const stepsPerSecond = 60

// trial is a world under test. It keeps every event, and fails the test on any error.
type trial struct {
	testing.TB
	*destruct.World
	log []destruct.Event
}

func newTrial(t testing.TB, options destruct.Options) *trial {
	return &trial{TB: t, World: destruct.NewWorld(options)}
}

// onFloor returns a world with a floor whose top is at zero.
func onFloor(t testing.TB) *trial {
	w := newTrial(t, destruct.Options{})
	w.put(destruct.PropDef{Mesh: specimen.Box(point{-100, -4, -100}, point{100, 0, 100}).Mesh(), Scenery: true})
	return w
}

func weightless(t testing.TB) *trial {
	return newTrial(t, destruct.Options{Physics: physics.WorldOptions{Gravity: &point{}}})
}

func (w *trial) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *trial) put(def destruct.PropDef) destruct.ID {
	w.Helper()
	id, err := w.Add(def)
	w.must(err)
	return id
}

func cubeDef(material fracture.Material, side float32, state physics.State) destruct.PropDef {
	return destruct.PropDef{Mesh: specimen.Cube(side / 2).Mesh(), Material: material, State: state}
}

func (w *trial) cube(material fracture.Material, side float32, state physics.State) destruct.ID {
	w.Helper()
	return w.put(cubeDef(material, side, state))
}

func (w *trial) step(dt float32) {
	w.Step(dt)
	w.log = append(w.log, w.Events()...)
}

func (w *trial) run(seconds float32) {
	for range int(seconds*stepsPerSecond + 0.5) {
		w.step(1.0 / stepsPerSecond)
	}
}

// land finishes the background work with no time passing.
func (w *trial) land() {
	for w.step(0); w.Busy(); {
		w.step(0)
	}
}

// swipe makes a stroke between two points, as seen from along +z.
func (w *trial) swipe(tier slicer.Tier, from, to point) {
	w.Helper()
	plane, limits := slicer.Stroke(from.Add(to).Mul(0.5).Add(point{0, 0, 10}), from, to)
	w.must(w.CutWith(destruct.Blade{Plane: plane, Limits: limits, Tier: tier}))
}

func (w *trial) piece(id destruct.ID) destruct.Piece {
	w.Helper()
	p, ok := w.Piece(id)
	if !ok {
		w.Fatal("the piece has gone")
	}
	return p
}

func (w *trial) has(id destruct.ID) bool {
	_, ok := w.Piece(id)
	return ok
}

func (w *trial) loose() []destruct.Piece {
	return slices.DeleteFunc(slices.Collect(w.Pieces()), func(p destruct.Piece) bool { return p.Fixed })
}

func (w *trial) logged(kind destruct.EventKind) []destruct.Event {
	return slices.DeleteFunc(slices.Clone(w.log), func(e destruct.Event) bool { return e.Kind != kind })
}

// accounted returns the mass that is in the world or on its ledger.
func (w *trial) accounted() float64 {
	mass := w.Stats().MassRemoved
	for p := range w.Pieces() {
		if !p.Scenery {
			mass += float64(p.Mass.Total)
		}
	}
	return mass
}

// motion returns the loose pieces' linear momentum, angular momentum about the origin, and kinetic energy.
func (w *trial) motion() (linear, angular geom.Vec, energy float64) {
	for _, p := range w.loose() {
		velocity, spin, turn := geom.From(p.Velocity), geom.From(p.Spin), geom.FromQuat(p.Rotation).Mat()
		momentum := velocity.Scale(float64(p.Mass.Total))
		inertia := geom.FromMat(p.Mass.Inertia)
		own := turn.Apply(inertia.Apply(turn.ApplyTransposed(spin)))
		linear = linear.Add(momentum)
		angular = angular.Add(geom.From(p.Centre()).Cross(momentum)).Add(own)
		energy += (momentum.Dot(velocity) + own.Dot(spin)) / 2
	}
	return linear, angular, energy
}
