package physics_test

import (
	"fmt"
	"testing"

	"github.com/sunder/sunder/physics"
)

var liftVelocities = []vec{{0, -3, 0}, {0, -12, 0}, {0, 3, 0}, {0, 12, 0}, {25, 0, 0}, {-4, -5, 3}}

// board stands the mover in a lift with a thin floor, roof and wall, high over the course. It returns where the mover is in the lift.
func (c *course) board(velocity vec, roof float32, cargo ...def) (place func() vec) {
	origin := vec{0, 50, 0}
	var floor physics.BodyID
	for _, part := range [][2]vec{{{0, roof + 0.02, 0}, {9, 0.02, 9}}, {{-0.33, 1, 0}, {0.02, 1, 9}}, {{0, -0.02, 0}, {9, 0.02, 9}}} {
		floor = c.add(def{Kind: physics.Kinematic, Shape: must(physics.Box(part[1])), State: state{Position: origin.Add(part[0])}})
		defer func(id physics.BodyID) { c.setVelocity(id, velocity) }(floor)
	}
	for _, load := range cargo {
		load.Position = load.Position.Add(origin)
		defer c.setVelocity(c.add(load), velocity)
	}
	c.Position = origin
	c.walk(vec{}, 0.2)
	return func() vec { return c.Position.Sub(c.state(floor).Position).Sub(vec{0, 0.02, 0}) }
}

func (c *course) setVelocity(id physics.BodyID, velocity vec) {
	s := c.state(id)
	s.Velocity = velocity
	if err := c.SetState(id, s); err != nil {
		c.t.Fatal(err)
	}
}

func TestMoverJumpsInALiftAsOnFirmGround(t *testing.T) {
	for _, roof := range []float32{3, 2} {
		var want []vec
		for _, velocity := range append([]vec{{}}, liftVelocities...) {
			eachCourse(t, fmt.Sprint(roof, velocity), func(c *course) {
				place := c.board(velocity, roof)
				var path []vec
				highest := float32(0)
				c.watch = func() {
					path = append(path, place())
					highest = max(highest, place().Y())
				}
				c.walk(vec{0, 3, 0}, tick)
				c.walk(vec{0, 0, 1}, 1)
				c.near("the jump's height", highest, min(9/(2*9.81), float64(roof)-1.8), 0.005)
				if want == nil {
					want = path
				}
				for i := range path {
					if path[i].Sub(want[i]).Len() > 0.005 {
						c.t.Fatalf("after %d moves it is at %v in the lift, want %v", i+1, path[i], want[i])
					}
				}
			})
		}
	}
}

func TestMoverKeepsALiftsVelocityOffALedgeAndOnCargo(t *testing.T) {
	for _, velocity := range liftVelocities {
		eachCourse(t, fmt.Sprint("ledge", velocity), func(c *course) {
			c.board(velocity, 3)
			for c.OnGround {
				c.walk(vec{0, 0, 6}, tick)
			}
			c.near("its rise", c.Velocity.Y(), float64(velocity.Y()), 0.2)
		})
		eachCourse(t, fmt.Sprint("plank", velocity), func(c *course) {
			place := c.board(velocity, 3, def{Shape: box(0.25, 0.02, 1), Density: 300, State: at(0, 0.02, 0)})
			c.Position[1] += 0.04
			c.walk(vec{}, 0.3)
			c.near("its way from the plank", place().Sub(vec{0, 0.04, 0}).Len(), 0, 0.02)
		})
		eachCourse(t, fmt.Sprint("crate", velocity), func(c *course) {
			place := c.board(velocity, 3, def{Shape: box(0.3, 0.3, 0.3), Density: 100, State: at(1, 0.3, 0)})
			c.walk(vec{1.5, 0, 0}, 1.5)
			c.near("its way across the lift", place().X(), 2.2, 0.15)
			c.near("its height", place().Y(), 0, 0.005)
		})
	}
}

func TestMoverIsKnockedDownByACeilingAndCaughtByAFloor(t *testing.T) {
	for _, speed := range []float32{1, 3, 8} {
		eachCourse(t, fmt.Sprint("ceiling", speed), func(c *course) {
			c.Position = vec{0, 50, 0}
			c.walk(vec{}, tick)
			c.Velocity = vec{0, 2, 0}
			ceiling := c.add(def{Kind: physics.Kinematic, Shape: box(2, 0.5, 2), State: state{Position: vec{0, 52.3, 0}, Velocity: vec{0, -speed, 0}}})
			c.walk(vec{}, tick)
			c.walk(vec{}, 0.5)
			c.near("its way from the ceiling", c.state(ceiling).Position.Y()-2.3-c.Position.Y(), 9.81/8, 0.03)
		})
		eachCourse(t, fmt.Sprint("floor", speed), func(c *course) {
			c.Position = vec{0, 50, 0}
			c.walk(vec{}, tick)
			c.Velocity = vec{0, speed / 2, 0}
			floor := c.add(def{Kind: physics.Kinematic, Shape: box(2, 0.5, 2), State: state{Position: vec{0, 49.49, 0}, Velocity: vec{0, speed, 0}}})
			c.walk(vec{}, 2*tick)
			c.isAt(c.state(floor).Position.Add(vec{0, 0.5, 0}), 0.002)
		})
	}
}
