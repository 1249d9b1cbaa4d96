package destruct_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// rotor is a beam 2 m long that is joined to the world by its middle, with no gravity.
type rotor struct {
	*destruct.World
	t     *testing.T
	joint destruct.JointID
}

func newRotor(t *testing.T, def physics.JointDef) rotor {
	t.Helper()
	w := destruct.NewWorld(destruct.Options{Physics: physics.WorldOptions{Gravity: &mgl32.Vec3{}}})
	beam, err := w.Add(destruct.PropDef{Mesh: assets.Block("beam", mgl32.Vec3{2, 0.2, 0.2}, mesh.Material{}, assets.Plain).Mesh, Unbreakable: true})
	if err != nil {
		t.Fatal(err)
	}
	joint, err := w.Join(beam, destruct.ID{}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, def)
	if err != nil {
		t.Fatal(err)
	}
	return rotor{w, t, joint}
}

// after steps for a second, and returns the piece that has the joint, if any does.
func (r rotor) after() (destruct.Piece, bool) {
	for range 60 {
		r.Step(1.0 / 60)
	}
	for j := range r.Joints() {
		return r.Piece(j.A)
	}
	return destruct.Piece{}, false
}

func (r rotor) drive(speed float32) {
	r.t.Helper()
	if err := r.SetMotor(r.joint, physics.Motor{Speed: speed, MaxForce: 5000}); err != nil {
		r.t.Fatal(err)
	}
}

func TestAMotorDrivesThePieceThatKeepsItsJoint(t *testing.T) {
	r := newRotor(t, physics.JointDef{Kind: physics.Hinge})
	if err := r.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 0.9}); err != nil {
		t.Fatal(err)
	}
	r.drive(2)
	// The world is the joint's B, so the beam turns the other way.
	if p, _ := r.after(); mgl32.Abs(p.Spin.Y()+2) > 0.01 || p.Cut == (slicer.Plane{}) {
		t.Errorf("the piece of cut %v spins at %v", p.Cut, p.Spin)
	}
	before := r.Snapshot()
	r.drive(0)
	if p, _ := r.after(); p.Spin.Len() > 0.01 {
		t.Errorf("braked, it spins at %v", p.Spin)
	}
	if err := r.Restore(before); err != nil {
		t.Fatal(err)
	}
	if p, _ := r.after(); mgl32.Abs(p.Spin.Y()+2) > 0.01 {
		t.Errorf("restored, it spins at %v", p.Spin)
	}
	ball := newRotor(t, physics.JointDef{})
	if r.SetMotor(r.joint, physics.Motor{MaxForce: -1}) == nil || r.SetMotor(ball.joint, physics.Motor{}) == nil ||
		ball.SetMotor(ball.joint, physics.Motor{MaxForce: 1}) == nil {
		t.Error("a bad motor was accepted")
	}
}

func TestASliderStopsAtTheEndOfItsTravel(t *testing.T) {
	r := newRotor(t, physics.JointDef{Kind: physics.Slider, Travel: physics.Range{Low: -0.5}})
	r.drive(-1)
	if p, _ := r.after(); p.Position.Sub(mgl32.Vec3{0, 0.5, 0}).Len() > 0.005 {
		t.Errorf("it is at %v", p.Position)
	}
}

func TestAMotorThatStrainsBreaksItsJoint(t *testing.T) {
	for limit, holds := range map[float32]bool{4000: false, 6000: true} {
		r := newRotor(t, physics.JointDef{Kind: physics.Hinge, BreakTorque: limit})
		r.drive(20)
		if _, held := r.after(); held != holds {
			t.Errorf("with a limit of %g N·m, it holds: %v", limit, held)
		}
	}
}

func TestASpringAndAServoFinishTheirTurnsAfterACut(t *testing.T) {
	const target = 8 // more than a turn, of which over half is made before the cut
	for _, def := range []physics.JointDef{
		{Kind: physics.Hinge, Spring: physics.Spring{Frequency: 0.4, Damping: 1, Rest: target}},
		{Kind: physics.Hinge, Motor: physics.Motor{Servo: true, Target: target, Speed: 5, MaxForce: 5000}},
	} {
		r := newRotor(t, def)
		whole, _ := r.after()
		if err := r.Cut(slicer.Plane{Normal: whole.Rotation.Rotate(mgl32.Vec3{1, 0, 0}), Offset: 0.7}); err != nil {
			t.Fatal(err)
		}
		var turned float32
		last := whole
		for range 360 {
			r.Step(1.0 / 60)
			for j := range r.Joints() {
				last, _ = r.Piece(j.A)
				turned -= last.Spin.Y() / 60
			}
		}
		want := mgl32.QuatRotate(-target, mgl32.Vec3{0, 1, 0})
		if last.ID == whole.ID || !last.Asleep || last.Rotation.Mul(want.Inverse()).V.Len() > 0.003 || turned < 0 || turned > 4 {
			t.Errorf("with %+v it turned %g more, to %v; asleep: %t", def, turned, last.Rotation, last.Asleep)
		}
	}
}

func TestARopeKeepsItsLengthWhenItsLoadIsCut(t *testing.T) {
	w := newTrial(t, destruct.Options{})
	load := w.cube(fracture.Steel(), 1, physics.State{})
	_, err := w.Join(load, destruct.ID{}, point{0, 0.5, 0}, point{0, 2, 0}, physics.JointDef{Kind: physics.Distance})
	w.must(err)
	w.must(w.Cut(slicer.Plane{Normal: point{0, 1, 0}}))
	w.run(3)
	joints := slices.Collect(w.Joints())
	if len(joints) != 1 || joints[0].A == load || mgl32.Abs(joints[0].Anchor.Sub(point{0, 2.5, 0}).Len()-2) > 0.005 {
		t.Errorf("the joints are %+v", joints)
	}
}
