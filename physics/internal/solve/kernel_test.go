package solve

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/testworld"
)

// tumble drops boxes and balls of all sorts on a floor and a moving paddle.
func tumble() *testworld.World {
	w, random := testworld.New(), rand.New(rand.NewPCG(1, 1))
	floor := testworld.Box(20, 0.5, 20)
	w.Add(rigid.Static, floor, 0, -0.5, 0)
	w.Add(rigid.Kinematic, floor, -20.5, 0, 0).Velocity.X = 0.2
	for i := range 90 {
		geometry := testworld.Box(0.1+0.1*random.Float64(), 0.15, 0.2)
		if i%5 == 0 {
			geometry = testworld.Ball(0.2)
		}
		b := w.Add(rigid.Dynamic, geometry, 0.45*float32(i%3), 0.6+0.45*float32(i/9), 0.45*float32(i/3%3))
		b.Rolling, b.Restitution = 0.05*float64(i%3), 0.2*float64(i%2)
		b.Spin = geom.V(random.Float64(), 3*random.Float64(), random.Float64())
	}
	return w
}

// step solves a step, and moves the bodies as the solver says.
func (s *Solver) step(w *testworld.World) {
	s.Connect(&w.Bodies, &w.Broad, &w.Contacts, &w.Joints, &w.Workers)
	w.FindContacts()
	s.Solve()
	for slot, index := range w.Bodies.Awake {
		b, m := w.Bodies.At(index), &s.Motions[slot+1]
		b.Centre = b.Centre.Add(m.Shift.Wide())
		b.TurnTo(b.Rotation.Turned(m.Turn.Wide()))
		b.SetVelocity(m.Velocity.Wide(), m.Spin.Wide())
		w.Broad.Follow(b, m.Turn.Wide().Len())
	}
}

// sameBits tells zero from minus zero, as == doesn't.
func sameBits(a, b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

// impulsesOf returns all that a pass leaves in a batch for the next.
func impulsesOf(t *batch) (left []float32) {
	for lane := range t.size {
		for _, r := range t.points[:t.counts[lane]] {
			left = append(left, r.impulse[lane], r.total[lane], r.gap[lane])
		}
		for _, r := range []*row{&t.slides[0], &t.slides[1], &t.twist, &t.rolls[0], &t.rolls[1]}[:t.frictionRows()] {
			left = append(left, r.impulse[lane])
		}
	}
	return left
}

func TestTheVectorKernelMatchesThePortableOne(t *testing.T) {
	if !simd.Available {
		t.Skip("this processor or build has only the portable kernel")
	}
	w, s, random := tumble(), new(Solver), rand.New(rand.NewPCG(2, 1))
	jitter := func() simd.Vec {
		return simd.Vec{X: random.Float32() - 0.5, Y: random.Float32() - 0.5, Z: random.Float32() - 0.5}
	}
	for step := range 120 {
		s.step(w)
		if len(s.batches) == 0 {
			continue
		}
		for i := 1; i < len(s.Motions); i++ {
			switch m := &s.Motions[i]; random.IntN(3) {
			case 0:
				m.Velocity, m.Spin, m.Shift = m.Velocity.Add(jitter()), m.Spin.Add(jitter()), m.Shift.AddScaled(jitter(), 0.01)
			case 1:
				m.Velocity, m.Spin = jitter().Scale(0), jitter().Scale(0) // zeros of both signs
			}
		}
		if s.pass, s.ending = newPass(s.h), step%6 == 5; s.ending {
			s.pass.ending = allLanes
		}
		s.pass.relaxing = step%3 == 2
		stage := s.solveBatches
		if step%3 == 0 {
			stage = s.warmStartBatches
		}
		motions, batches := slices.Clone(s.Motions), slices.Clone(s.batches)
		stage(0, 0, len(batches))
		s.Motions, motions = motions, s.Motions
		s.batches, batches = batches, s.batches
		s.portable = true
		stage(0, 0, len(batches))
		s.portable = false
		for i, wide := range motions {
			if m := s.Motions[i]; !sameBits(m.Velocity, wide.Velocity) || !sameBits(m.Spin, wide.Spin) {
				t.Fatalf("after step %d the portable kernel gives %+v, and the vector one %+v", step, m, wide)
			}
		}
		for i := range batches {
			if !sameBits(impulsesOf(&s.batches[i]), impulsesOf(&batches[i])) {
				t.Fatalf("after step %d the portable kernel leaves %v, and the vector one %v", step, impulsesOf(&s.batches[i]), impulsesOf(&batches[i]))
			}
		}
	}
	if len(s.batches) < 20 {
		t.Errorf("the heap has only %d batches", len(s.batches))
	}
}
