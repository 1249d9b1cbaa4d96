package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func TestFreeFall(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	id := l.add(def{Shape: ball(0.1), State: at(0, 10, 0)})
	l.run(1)
	l.near("the height", l.state(id).Position.Y(), 10-9.81/2, 0.025)
	l.near("the speed", l.state(id).Velocity.Y(), -9.81, 1e-3)
}

func TestBoxSlidesAboveTheFrictionAngle(t *testing.T) {
	for _, off := range []float64{-0.02, 0.02, 0.2} {
		sin, cos := math.Sincos(math.Atan(0.6) + off)
		l := onGround(t, physics.WorldOptions{Gravity: &vec{float32(9.81 * sin), float32(-9.81 * cos), 0}, NoSleep: true})
		id := l.add(def{Shape: box(0.3, 0.1, 0.3), State: at(0, 0.1, 0)})
		l.run(2)
		speed := max(0, 2*9.81*(sin-0.6*cos))
		l.near("the speed", l.state(id).Velocity.X(), speed, 1e-3+0.05*speed)
		l.near("the distance", l.state(id).Position.X(), speed, 2e-3+0.1*speed)
	}
}

func TestBounceHeight(t *testing.T) {
	for _, shape := range []*physics.Shape{ball(0.1), box(0.1, 0.1, 0.1)} {
		l := onGround(t, physics.WorldOptions{})
		id := l.add(def{Shape: shape, State: at(0, 2.1, 0), Restitution: 0.8})
		l.run(0.7)
		var top float32
		for range 60 {
			l.Step(tick)
			top = max(top, l.state(id).Position.Y()-0.1)
		}
		l.near("the height", top, 2*0.8*0.8, 0.08)
		l.near("the spin", l.state(id).Spin.Len(), 0, 0.2)
	}
}

func TestCollisionsKeepMomentumAndGainNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		l := inSpace(t)
		masses, inertias := [2]float32{3, 1}, [2]float32{3 * 0.4 * 0.4 / 6, 0.6 * 0.6 / 6}
		ids := [2]physics.BodyID{
			l.add(def{
				Shape: box(0.2, 0.2, 0.2), Mass: mesh.Mass{Total: 3}, Restitution: 0.5,
				State: state{Position: vec{-1, 0.2, 0}, Rotation: randomRotation(r), Velocity: vec{3, 0, 0}},
			}),
			l.add(def{Shape: box(0.3, 0.3, 0.3), Mass: mesh.Mass{Total: 1}, State: state{Rotation: randomRotation(r)}}),
		}
		l.run(1)
		var linear, angular vec
		var energy float32
		for i, id := range ids {
			s := l.state(id)
			linear = linear.Add(s.Velocity.Mul(masses[i]))
			angular = angular.Add(s.Position.Cross(s.Velocity).Mul(masses[i])).Add(s.Spin.Mul(inertias[i]))
			energy += (masses[i]*s.Velocity.LenSqr() + inertias[i]*s.Spin.LenSqr()) / 2
		}
		l.near("the change of momentum", linear.Sub(vec{9, 0, 0}).Len(), 0, 1e-4)
		l.near("the change of angular momentum", angular.Sub(vec{0, 0, -1.8}).Len(), 0, 0.05)
		if energy > 13.5 || l.state(ids[1]).Velocity.Len() < 0.3 {
			t.Errorf("energy %g, and the target moves at %v", energy, l.state(ids[1]).Velocity)
		}
	}
}

func TestTumblingKeepsEnergyAndFlips(t *testing.T) {
	l := inSpace(t)
	id := l.add(def{Shape: box(0.1, 0.2, 0.4), State: state{Spin: vec{0.1, 10, 0.1}}})
	measure := func() (energy, middle float32) {
		s := l.state(id)
		spin := s.Rotation.Inverse().Rotate(s.Spin)
		return 20*spin[0]*spin[0] + 17*spin[1]*spin[1] + 5*spin[2]*spin[2], spin[1]
	}
	start, _ := measure()
	flipped := false
	for range 600 {
		l.Step(tick)
		_, middle := measure()
		flipped = flipped || middle < -9
	}
	end, _ := measure()
	l.near("the share of energy kept", end/start, 1, 1e-3)
	if !flipped {
		t.Error("spin about the middle axis stayed stable")
	}
}

func TestBallRollsAndResistanceStopsIt(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	free := l.add(def{Shape: ball(0.2), State: state{Position: vec{0, 0.2, 0}, Velocity: vec{2.8, 0, 0}}})
	slowed := l.add(def{Shape: ball(0.2), Rolling: 0.1, State: state{Position: vec{0, 0.2, 2}, Velocity: vec{2, 0, 0}, Spin: vec{0, 0, -10}}})
	l.settle(4, slowed)
	l.near("the rolling speed", l.state(free).Velocity.X(), 2.8*5/7, 0.02)
	l.near("the stopping distance", l.state(slowed).Position.X(), 2*2/(2*0.1*9.81*5/7), 0.1)
}

func TestBodyTurnsAboutItsCentreOfMass(t *testing.T) {
	l := inSpace(t)
	shape := must(physics.Compound(physics.Part{Shape: box(0.5, 0.5, 0.5), Position: vec{10, 0, 0}}))
	id := l.add(def{Shape: shape})
	l.ApplyImpulse(id, vec{0, 1000, 0}, vec{10.5, 0, 0})
	l.run(1)
	s := l.state(id)
	l.near("the spin", s.Spin.Z(), 3, 1e-3)
	l.near("the centre's error", s.Position.Add(s.Rotation.Rotate(vec{10, 0, 0})).Sub(vec{10, 1, 0}).Len(), 0, 1e-3)
}

func TestNothingTunnelsThroughAPane(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 1500 {
		l := inSpace(t)
		pane := l.add(def{Kind: physics.Kind(i % 2), Shape: box(0.0025, 1, 1), Density: 2500})
		speed := 5 + 95*r.Float32()
		thrown := l.add(def{Shape: []*physics.Shape{ball(0.05), box(0.03, 0.02, 0.04), ball(0.01)}[i%3], State: state{
			Position: vec{-1 - r.Float32(), 0.1, 0}, Rotation: randomRotation(r),
			Velocity: vec{speed, 0, 0}, Spin: randomDirection(r).Mul(5),
		}})
		for len(l.Impacts()) == 0 && l.state(thrown).Position.X() < 0 {
			l.Step(tick)
		}
		for range 3 {
			p := l.state(pane)
			if local := p.Rotation.Inverse().Rotate(l.state(thrown).Position.Sub(p.Position)); local.X() > 0 && local.Len() < 1 {
				t.Fatalf("throw %d at %g m/s reached %v", i, speed, local)
			}
			l.Step(tick)
		}
	}
}

func TestNearMissIsNoCollision(t *testing.T) {
	for _, shape := range []*physics.Shape{ball(0.1), box(0.1, 0.1, 0.1)} {
		for i := range 20 {
			l := inSpace(t)
			l.add(def{Kind: physics.Static, Shape: box(0.5, 0.5, 0.5), State: state{Rotation: mgl32.QuatRotate(math.Pi/4, vec{0, 0, 1})}})
			id := l.add(def{Shape: shape, State: state{Position: vec{-3 - float32(i)/40, 0.815, 0}, Velocity: vec{30, 0, 0}}})
			l.run(0.3)
			l.near("the change of velocity", l.state(id).Velocity.Sub(vec{30, 0, 0}).Len(), 0, 1e-3)
		}
	}
}

func TestKinematicBodyCarriesALoad(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	belt := l.add(def{Kind: physics.Kinematic, Shape: box(1, 0.1, 1), State: at(0, 1, 0)})
	load := l.add(def{Shape: box(0.2, 0.2, 0.2), State: at(0, 1.3, 0)})
	l.settle(2, load, belt)
	if err := l.SetState(belt, state{Position: vec{0, 1, 0}, Velocity: vec{0.5, 0.01, 0}}); err != nil {
		t.Fatal(err)
	}
	l.run(2)
	l.near("the belt's travel", l.state(belt).Position.X(), 1, 1e-4)
	l.near("the load's travel", l.state(load).Position.X(), 1, 0.04)
}
