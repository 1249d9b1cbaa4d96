package physics_test

import (
	"math"
	"testing"

	"github.com/sunder/sunder/physics"
)

// touchTimes steps for some seconds, and returns when pairs began and ceased to touch.
func (l lab) touchTimes(seconds float64) (began, parted []float32) {
	for step := range int(seconds / tick) {
		l.Step(tick)
		for _, touch := range l.Touches() {
			if touch.Began {
				began = append(began, float32(step+1)*tick)
			} else {
				parted = append(parted, float32(step+1)*tick)
			}
		}
	}
	return began, parted
}

func TestATouchOutlastsSleepAndEndsWithItsBody(t *testing.T) {
	for name, end := range map[string]func(l lab, id physics.BodyID){
		"removed":       func(l lab, id physics.BodyID) { l.Remove(id) },
		"floor removed": func(l lab, _ physics.BodyID) { l.Remove(l.ground) },
		"disabled":      func(l lab, id physics.BodyID) { l.SetEnabled(id, false) },
		"filtered":      func(l lab, id physics.BodyID) { l.SetFilter(id, physics.Filter{Ignores: 1}) },
		"lifted":        func(l lab, id physics.BodyID) { l.ok(l.SetState(id, at(0, 5, 0))) },
	} {
		l := onGround(t, physics.WorldOptions{})
		l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(5, 1, 0)})
		id := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 1.5, 0), Watched: true})
		began, parted := l.touchTimes(2)
		if len(began) != 1 || len(parted) != 0 || !l.Asleep(id) {
			t.Fatalf("touches began at %v and ended at %v", began, parted)
		}
		l.near("the time of the landing", began[0], math.Sqrt(2/9.81)+tick/2, tick)
		l.Wake(id)
		if began, parted = l.touchTimes(1); len(began)+len(parted) > 0 {
			t.Errorf("waking began touches at %v and ended them at %v", began, parted)
		}
		end(l, id)
		l.Step(tick)
		if got := l.Touches(); len(got) != 1 || got[0] != (physics.Touch{A: l.ground, B: id}) {
			t.Errorf("%s: the touches are %v", name, got)
		}
	}
}

func TestATouchEndsWhereABallRollsOff(t *testing.T) {
	l := inAir(t)
	l.add(def{Kind: physics.Static, Shape: box(2, 0.5, 1), State: at(0, -0.5, 0), Watched: true})
	l.add(def{Shape: ball(0.1), State: state{Position: vec{0, 0.1, 0}, Velocity: vec{2, 0, 0}, Spin: vec{0, 0, -20}}})
	began, parted := l.touchTimes(2)
	if len(began) != 1 || len(parted) != 1 {
		t.Fatalf("touches began at %v and ended at %v", began, parted)
	}
	l.near("the time of the parting", parted[0], 1+2*tick, 2*tick)
}
