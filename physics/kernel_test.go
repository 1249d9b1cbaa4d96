package physics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// tumble drops boxes and balls of all sorts on a floor and a moving paddle.
func tumble(t *testing.T) *World {
	w, random := NewWorld(WorldOptions{NoSleep: true}), rand.New(rand.NewPCG(1, 1))
	add := func(def BodyDef, err error) {
		_, addErr := w.Add(def)
		if err != nil || addErr != nil {
			t.Fatal(err, addErr)
		}
	}
	floor, err := Box(mgl32.Vec3{20, 0.5, 20})
	add(BodyDef{Kind: Static, Shape: floor, State: State{Position: mgl32.Vec3{0, -0.5, 0}}}, err)
	add(BodyDef{Kind: Kinematic, Shape: floor, State: State{Position: mgl32.Vec3{-20.5, 0, 0}, Velocity: mgl32.Vec3{0.2, 0, 0}}}, err)
	for i := range 90 {
		shape, err := Box(mgl32.Vec3{0.1 + 0.1*random.Float32(), 0.15, 0.2})
		if i%5 == 0 {
			shape, err = Sphere(0.2)
		}
		add(BodyDef{Shape: shape, Rolling: 0.05 * float32(i%3), Restitution: 0.2 * float32(i%2), State: State{
			Position: mgl32.Vec3{0.45 * float32(i%3), 0.6 + 0.45*float32(i/9), 0.45 * float32(i/3%3)},
			Spin:     mgl32.Vec3{random.Float32(), 3 * random.Float32(), random.Float32()},
		}}, err)
	}
	return w
}

func TestTheVectorKernelMatchesThePortableOne(t *testing.T) {
	if !hasVectorKernel {
		t.Skip("this processor or build has only the portable kernel")
	}
	w, random := tumble(t), rand.New(rand.NewPCG(2, 1))
	jitter := func() vec { return vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5} }
	for step := range 120 {
		w.Step(1.0 / 60)
		// A step leaves points at exactly no gap, where rounding decides which rule applies, so they are shaken first.
		s := &w.solver
		if len(s.batches) == 0 {
			continue
		}
		for i := 1; i < len(s.motions); i++ {
			m := &s.motions[i]
			m.velocity, m.spin, m.shift = m.velocity.addScaled(jitter(), 1), m.spin.addScaled(jitter(), 1), m.shift.addScaled(jitter(), 0.01)
		}
		if s.pass, s.ending = newPass(s.h), step%6 == 5; s.ending {
			s.pass.ending = allLanes
		}
		s.pass.relaxing = step%3 == 2
		stage := []stage{(*World).warmStartBatches, (*World).solveBatches, (*World).solveBatches}[step%3]
		motions, batches := slices.Clone(s.motions), slices.Clone(s.batches)
		stage(w, nil, 0, len(batches))
		s.motions, s.batches, s.portable, motions = motions, batches, true, s.motions
		stage(w, nil, 0, len(batches))
		s.portable = false
		for i, wide := range motions {
			if m := s.motions[i]; m.velocity.sub(wide.velocity).wide().Len() > 1e-4 || m.spin.sub(wide.spin).wide().Len() > 1e-3 {
				t.Fatalf("after step %d the portable kernel gives %+v, and the vector one %+v", step, m, wide)
			}
		}
	}
	if len(w.solver.batches) < 20 {
		t.Errorf("the heap has only %d batches", len(w.solver.batches))
	}
}
