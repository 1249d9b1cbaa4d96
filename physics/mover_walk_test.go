package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

func TestMoverClimbsItsStepHeightAtAnyPace(t *testing.T) {
	for _, rate := range []float32{10, 60, 240, 1000} {
		for _, velocity := range []vec{{0.02, 0, 0}, {0.25, 0, 0}, {0.1, 0, 3}, {5, 0, 0}} {
			for _, size := range []struct{ radius, step, height float32 }{
				{0.3, 0.35, 0.1}, {0.3, 0.35, 0.32}, {0.3, 0.35, 0.35}, {0.3, 0.35, 0.36}, {0.1, 0.6, 0.55}, {0.8, 0.35, 0.34},
			} {
				if rate*size.radius/velocity.X() > 1500 {
					continue // too many moves
				}
				eachCourse(t, fmt.Sprint(rate, velocity, size), func(c *course) {
					edge := size.radius + 0.005
					c.block(vec{edge, 0, -50}, vec{9, size.height, 50})
					c.dt, c.Radius, c.StepHeight = 1/rate, size.radius, size.step
					seconds := math.Ceil(float64(1.2*edge/velocity.X()*rate)) / float64(rate)
					c.walk(velocity, seconds)
					want := velocity.Mul(float32(seconds)).Add(vec{0, size.height, 0})
					if size.height > size.step {
						want[0], want[1] = 0.005, 0
					}
					c.isAt(want, 0.02)
					c.neverFlew()
				})
			}
		}
	}
}

func TestMoverClimbsAStepAlongAWall(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		c.block(vec{-5, 0, 0.3}, vec{5, 3, 1})
		c.block(vec{0.31, 0, -5}, vec{5, 0.34, 0.3})
		c.dt = 1.0 / 240
		c.walk(vec{0.1, 0, 0.5}, 4)
		c.isAt(vec{0.4, 0.34, 0}, 0.02)
	})
}

func TestMoverClimbsAJammedBoxAtAnyPace(t *testing.T) {
	for _, rate := range []float32{30, 240} {
		for _, speed := range []float32{0.1, 0.25, 2} {
			eachCourse(t, fmt.Sprint(rate, speed), func(c *course) {
				c.block(vec{0.71, 0, -3}, vec{9, 0.5, 3})
				c.add(def{Shape: box(0.2, 0.16, 0.4), Density: 200, State: at(0.51, 0.16, 0)})
				c.dt = 1 / rate
				c.walk(vec{speed, 0, 0}, float64(0.8/speed+0.5))
				c.near("its height", c.Position.Y(), 0.5, 0.002)
			})
		}
	}
}

func TestMoverClimbsOutWhenItsGroundIsReplaced(t *testing.T) {
	for _, height := range []float32{0, 0.1, 0.5, 1.2, 4} {
		c := &course{lab: lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}, dt: tick}
		ground := func(top float32) def {
			return def{Kind: physics.Static, Shape: trianglesOf(specimen.Box(vec{-2, -0.5, -2}, vec{2, top, 2}))}
		}
		old := c.add(ground(0))
		c.walk(vec{}, 0.1)
		c.Remove(old)
		c.add(ground(height))
		c.walk(vec{0, 3, 0}, tick)
		c.near("its rise", c.Velocity.Y(), 3, 0.2)
		c.walk(vec{}, 1)
		c.isAt(vec{0, height, 0}, 0.002)
	}
}
