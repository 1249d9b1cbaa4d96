package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

// course is a lab with a mover in it, whose scenery is either hulls or triangles.
type course struct {
	lab
	physics.Mover
	triangles bool
	airborne  int // moves that ended off the ground
	dt        float32
	watch     func()
}

// eachCourse runs a test on both kinds of scenery, and for a mover that has a body. It starts with a floor and a mover that stands at the origin.
func eachCourse(t *testing.T, name string, test func(*course)) {
	t.Helper()
	for _, kind := range []string{"hulls", "triangles", "embodied"} {
		t.Run(name+" "+kind, func(t *testing.T) {
			c := &course{lab: lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}, triangles: kind == "triangles", dt: tick}
			c.block(vec{-60, -1, -60}, vec{60, 0, 60})
			if kind == "embodied" {
				if err := c.Embody(&c.Mover); err != nil {
					t.Fatal(err)
				}
			}
			c.walk(vec{}, tick)
			test(c)
		})
	}
}

// build adds a convex piece of scenery.
func (c *course) build(faces specimen.Faces) {
	shape := trianglesOf(faces)
	if !c.triangles {
		shape = must(physics.Hull(faces.Data().Positions))
	}
	c.add(def{Kind: physics.Static, Shape: shape})
}

func (c *course) block(low, high vec) { c.build(specimen.Box(low, high)) }

// ramp rises along x from 1 to a level top.
func (c *course) ramp(degrees float64, height float32) {
	top := 1 + height/float32(math.Tan(degrees*math.Pi/180))
	c.build(specimen.Prism(-20, 20, mgl32.Vec2{1, 0}, mgl32.Vec2{50, 0}, mgl32.Vec2{50, height}, mgl32.Vec2{top, height}))
}

func (c *course) walk(velocity vec, seconds float64) {
	c.t.Helper()
	for range int(math.Round(seconds / float64(c.dt))) {
		c.Step(c.dt)
		if err := c.Move(&c.Mover, velocity, c.dt); err != nil {
			c.t.Fatal(err)
		}
		if !c.OnGround {
			c.airborne++
		}
		if c.watch != nil {
			c.watch()
		}
	}
}

func (c *course) isAt(want vec, tolerance float32) {
	c.t.Helper()
	if !(c.Position.Sub(want).Len() <= tolerance) || !c.OnGround {
		c.t.Errorf("the mover is at %v, want %v; on the ground: %v", c.Position, want, c.OnGround)
	}
}

func (c *course) neverFlew() {
	c.t.Helper()
	if c.airborne > 0 {
		c.t.Errorf("the mover was off the ground for %d moves", c.airborne)
	}
}

func TestMoverClimbsAndDescendsStairs(t *testing.T) {
	for _, stair := range []mgl32.Vec2{{0.28, 0.18}, {0.2, 0.2}, {0.5, 0.34}, {0.3, 0.05}} {
		for _, velocity := range []vec{{0.4, 0, 0}, {1.5, 0, 1}, {8, 0, 0}} {
			eachCourse(t, fmt.Sprint(stair, velocity), func(c *course) {
				for i := range 6 {
					c.block(vec{1 + stair[0]*float32(i), stair[1] * float32(i), -20}, vec{20, stair[1] * float32(i+1), 20})
				}
				seconds := math.Round(float64(5/velocity[0])/tick) * tick
				far := velocity.Mul(float32(seconds))
				c.walk(velocity, seconds)
				c.isAt(far.Add(vec{0, 6 * stair[1], 0}), 0.1)
				c.walk(velocity.Mul(-1), seconds)
				c.isAt(vec{}, 0.1)
				c.neverFlew()
			})
		}
	}
}

func TestMoverStopsAtWhatIsTooHighAndSlidesAlong(t *testing.T) {
	for _, height := range []float32{0.37, 0.55, 3} {
		eachCourse(t, fmt.Sprint(height), func(c *course) {
			for z := float32(-1); z < 9; z++ {
				c.block(vec{1, 0, z}, vec{2, height, z + 1})
			}
			c.block(vec{-5, 0, 7}, vec{5, 3, 8})
			c.walk(vec{3, 0, 2}, 2)
			c.isAt(vec{0.7, 0, 4}, 0.005)
			c.walk(vec{3, 0, 2}, 2)
			c.isAt(vec{0.7, 0, 6.7}, 0.005)
			c.near("its speed in the corner", c.Velocity.Len(), 0, 0.01)
			c.neverFlew()
		})
	}
}

func TestMoverCrossesTilesAtFullSpeed(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		for i := range 40 {
			x, z := float32(500+i/2), float32(i%2)
			c.block(vec{x, 0, z - 1}, vec{x + 1, 1, z})
		}
		c.Position = vec{500.5, 1, 0}
		c.walk(vec{}, tick)
		c.watch = func() { c.near("its departure from its course", c.Velocity.Sub(vec{4, 0, 0}).Len(), 0, 0.01) }
		c.walk(vec{4, 0, 0}, 4)
		c.neverFlew()
	})
}

func TestMoverClimbsSlopesUpToItsLimit(t *testing.T) {
	for _, degrees := range []float64{10, 35, 49} {
		eachCourse(t, fmt.Sprint(degrees), func(c *course) {
			c.ramp(degrees, 2)
			c.walk(vec{2, 0, 0}, 1)
			halfway := c.Position
			c.walk(vec{}, 1)
			c.isAt(halfway, 1e-4)
			c.walk(vec{6, 0, 0}, 2)
			c.isAt(vec{14, 2, 0}, 0.02)
			c.walk(vec{-7, 0, 0}, 2)
			c.isAt(vec{}, 0.02)
			c.neverFlew()
		})
	}
	for _, degrees := range []float64{52, 70} {
		eachCourse(t, fmt.Sprint(degrees), func(c *course) {
			c.ramp(degrees, 4)
			c.walk(vec{5, 0, 1}, 2)
			c.near("its height", c.Position.Y(), 0, 0.005)
			c.near("its way along the foot", c.Position.Z(), 2, 0.01)
			c.neverFlew()
			c.watch = func() { c.near("its height while jumping", max(c.Position.Y(), 0.9), 0.9, 1e-6) }
			c.walk(vec{5, 4, 0}, 4)
			c.watch, c.Position = nil, vec{2, 4, 0}
			c.walk(vec{}, 2)
			c.near("its height after sliding down", c.Position.Y(), 0, 0.005)
		})
	}
}

func TestMoverJumpsAndFallsOffLedges(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		highest := float32(0)
		c.watch = func() { highest = max(highest, c.Position.Y()) }
		c.walk(vec{0, 5, 0}, 0.5)
		c.walk(vec{}, 1)
		c.near("the jump's height", highest, 25/(2*9.81), 0.005)
		c.near("its time in the air", float32(c.airborne)*tick, 10/9.81, 2*tick)

		c.block(vec{1, 0, -5}, vec{4, 1, 5})
		c.walk(vec{2, 5, 0}, 0.5)
		c.walk(vec{2, 0, 0}, 1)
		c.near("its height on the ledge", c.Position.Y(), 1, 0.002)
		c.airborne = 0
		c.walk(vec{3, 0, 0}, 1.5)
		c.near("its height below", c.Position.Y(), 0, 0.002)
		c.near("the time of its fall", float32(c.airborne)*tick, math.Sqrt(2/9.81), 4*tick)

		c.Position, c.Velocity = vec{10, 50, 0}, vec{}
		c.walk(vec{}, tick)
		c.Velocity = vec{0, -400, 0}
		c.walk(vec{}, 0.5)
		c.isAt(vec{10, 0, 0}, 0.002)
	})
}

func TestMoverMindsItsHead(t *testing.T) {
	eachCourse(t, "door", func(c *course) {
		c.block(vec{1, 1.8, -5}, vec{3, 3, 5})
		c.block(vec{5, 1.4, -5}, vec{9, 3, 5})
		c.walk(vec{2, 0, 0}, 1)
		c.watch = func() { c.near("its height", c.Position.Y(), 0, 0.003) }
		c.walk(vec{0, 5, 0}, 0.2)
		c.walk(vec{2, 0, 0}, 2)
		c.isAt(vec{4.7, 0, 0}, 0.005)
		c.Height = 1.2
		c.walk(vec{2, 0, 0}, 1)
		c.isAt(vec{6.7, 0, 0}, 0.005)
	})
	eachCourse(t, "step", func(c *course) {
		c.block(vec{-5, 2, -5}, vec{9, 3, 5})
		c.block(vec{1, 0, -5}, vec{9, 0.15, 5})
		c.block(vec{3, 0, -5}, vec{9, 0.3, 5})
		c.walk(vec{2, 0, 0}, 3)
		c.isAt(vec{2.75, 0.175, 0}, 0.04)
	})
	eachCourse(t, "wedge", func(c *course) {
		c.block(vec{-5, 2.5, -5}, vec{30, 3, 5})
		c.ramp(20, 2)
		c.walk(vec{3, 0, 0}, 3)
		c.near("its height", c.Position.Y(), 0.7, 0.005)
		c.near("its speed", c.Velocity.Len(), 0, 0.1)
		c.neverFlew()
	})
}

func TestMoverStepsOverLogsAndSpikes(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		c.add(def{Kind: physics.Static, Shape: must(physics.Capsule(0.15, 3)), State: state{Position: vec{1, 0.15, 0}, Rotation: mgl32.QuatRotate(math.Pi/2, vec{1, 0, 0})}})
		c.build(specimen.Prism(-3, 3, mgl32.Vec2{2.9, 0}, mgl32.Vec2{3.1, 0}, mgl32.Vec2{3, 0.3}))
		c.block(vec{4.5, 0, -3}, vec{4.505, 0.25, 3})
		c.walk(vec{1.5, 0, 0}, 4)
		c.isAt(vec{6, 0, 0}, 0.15)
	})
}

func TestMoverJumpsOutOfACrevice(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		c.build(specimen.Prism(-3, 3, mgl32.Vec2{5, 0}, mgl32.Vec2{9, 0}, mgl32.Vec2{9, 1.2}, mgl32.Vec2{5.5, 1.2}))
		c.build(specimen.Prism(-3, 3, mgl32.Vec2{2, 0}, mgl32.Vec2{5, 0}, mgl32.Vec2{4.5, 1.2}, mgl32.Vec2{2, 1.2}))
		c.Position = vec{5.1, 2, 0}
		c.walk(vec{}, 1.5)
		c.airborne = 0
		c.walk(vec{}, 0.5)
		c.isAt(vec{5, 0.48, 0}, 0.01)
		c.walk(vec{0, 0, 1}, 0.5)
		c.isAt(vec{5, 0.48, 0.5}, 0.03)
		c.neverFlew()
		c.walk(vec{2, 5, 0}, 0.3)
		c.walk(vec{2, 0, 0}, 1)
		c.near("its height", c.Position.Y(), 1.2, 0.002)
	})
}

func TestMoverRidesPlatforms(t *testing.T) {
	for name, motion := range map[string]state{
		"across": {Velocity: vec{3, 0, 1}}, "up": {Velocity: vec{0, 6, 0}}, "down": {Velocity: vec{1, -6, 0}}, "round": {Spin: vec{0, 2, 0}},
	} {
		eachCourse(t, name, func(c *course) {
			motion.Position = vec{0, 19.9, 0}
			platform := c.add(def{Kind: physics.Kinematic, Shape: box(3, 0.1, 3), State: at(0, 19.9, 0)})
			c.Position = vec{2, 20, 0}
			c.walk(vec{}, 0.1)
			if err := c.SetState(platform, motion); err != nil {
				c.t.Fatal(err)
			}
			turned := float32(0)
			c.watch = func() { turned += c.Turned }
			c.walk(vec{}, 2)
			seat := func() vec { s := c.state(platform); return s.Position.Add(s.Rotation.Rotate(vec{2, 0.1, 0})) }
			c.isAt(seat(), 0.002)
			c.near("its turn", turned, float64(2*motion.Spin.Y()), 1e-3)
			c.neverFlew()
			if c.Ground.Body != platform {
				c.t.Errorf("it stands on %+v", c.Ground)
			}
			if name != "round" {
				c.walk(vec{0, 3, 0}, tick)
				c.walk(vec{}, 0.8)
				c.near("its way from its seat after a jump", c.Position.Sub(seat()).X(), 0, 0.002)
			}
		})
	}
	eachCourse(t, "into a wall", func(c *course) {
		c.add(def{Kind: physics.Kinematic, Shape: box(9, 0.1, 3), State: state{Position: vec{0, 0.1, 0}, Velocity: vec{2, 0, 0}}})
		c.block(vec{2, 0.3, -3}, vec{2.02, 3, 3})
		c.walk(vec{}, 3)
		c.isAt(vec{1.7, 0.2, 0}, 0.005)
	})
}

func TestMoverGetsOutOfThings(t *testing.T) {
	eachCourse(t, "sunk", func(c *course) {
		c.Position = vec{0, -0.6, 0}
		c.walk(vec{}, tick)
		c.isAt(vec{}, 0.002)
	})
	eachCourse(t, "pushed", func(c *course) {
		c.add(def{Kind: physics.Kinematic, Shape: box(0.1, 1, 1), State: state{Position: vec{-1, 1, 0}, Velocity: vec{2, 0, 0}}})
		c.walk(vec{}, 2)
		c.isAt(vec{3.4, 0, 0}, 0.005)
	})
	eachCourse(t, "walled in", func(c *course) {
		c.triangles = false
		for i := range 36 {
			x, y := 0.5*float32(i%6)-1.5, 0.5*float32(i/6)
			c.block(vec{x, y, -0.7}, vec{x + 0.5, y + 0.5, 0.6})
		}
		c.walk(vec{}, 0.2)
		c.isAt(vec{0, 0, 0.95}, 0.11)
	})
	eachCourse(t, "squeezed", func(c *course) {
		c.block(vec{1, 0, -5}, vec{1.02, 3, 5})
		c.add(def{Shape: box(1, 1, 3), Friction: physics.Frictionless, State: state{Position: vec{-2, 1, 0}, Velocity: vec{2, 0, 0}}})
		c.watch = func() { c.near("its way into the wall", max(c.Position.X(), 0.705), 0.705, 1e-6) }
		c.walk(vec{}, 2)
		c.walk(vec{0, 0, 3}, 2)
		c.near("its way out", min(c.Position.Z(), 4), 4, 0)
	})
}

func TestMoverPushesWhatItCanWithoutLaunchingIt(t *testing.T) {
	for name, crate := range map[string]def{
		"chip": {Shape: box(0.04, 0.04, 0.2), Density: 200}, "box": {Shape: box(0.15, 0.15, 0.3), Density: 400}, "crate": {Shape: box(0.4, 0.3, 0.4), Density: 120},
	} {
		eachCourse(t, name, func(c *course) {
			crate.State = at(1.5, 0.31, 0)
			id := c.add(crate)
			c.settle(3, id)
			c.watch = func() { c.near("the body's excess speed", max(c.state(id).Velocity.Len(), 2.3), 2.3, 1e-6) }
			c.walk(vec{2, 0, 0}, 2)
			c.isAt(vec{3.8, 0, 0}, 0.21)
			c.near("the body's lead", c.state(id).Position.X()-c.Position.X(), 0.45, 0.3)
			c.neverFlew()
		})
	}
	eachCourse(t, "too heavy", func(c *course) {
		low := c.add(def{Shape: box(0.5, 0.15, 1), State: at(1.5, 0.15, 0)})
		high := c.add(def{Shape: box(0.5, 0.5, 1), State: at(4.5, 0.5, 0)})
		c.walk(vec{2, 0, 0}, 3)
		c.isAt(vec{3.7, 0, 0}, 0.02)
		c.near("the slab's place", c.state(low).Position.X(), 1.5, 0.01)
		c.near("the block's place", c.state(high).Position.X(), 4.5, 0.01)
	})
	eachCourse(t, "jammed", func(c *course) {
		c.block(vec{1.3, 0, -3}, vec{9, 0.5, 3})
		c.add(def{Shape: box(0.2, 0.12, 0.4), Density: 200, State: at(1.1, 0.12, 0)})
		c.walk(vec{2, 0, 0}, 2)
		c.near("its height", c.Position.Y(), 0.5, 0.002)
	})
	eachCourse(t, "filtered", func(c *course) {
		id := c.add(def{Shape: box(0.5, 0.5, 0.5), Density: 10, State: at(1.5, 0.5, 0), Filter: physics.Filter{Ignores: 2}})
		c.Filter.Layers = 2
		c.walk(vec{2, 0, 0}, 2)
		c.isAt(vec{4, 0, 0}, 0.002)
		c.near("the body's place", c.state(id).Position.X(), 1.5, 1e-3)
	})
}

func TestMoverIsNotTrappedByRubble(t *testing.T) {
	for _, radius := range []float32{0.12, 0.3} {
		eachCourse(t, fmt.Sprint(radius), func(c *course) {
			ids, _ := c.dropShards(64, radius)
			c.Position = vec{3 * radius, 0, 3 * radius} // under the heap as it falls
			c.walk(vec{}, 2.5)
			c.watch = func() {
				for _, id := range ids {
					c.near("a shard's excess speed", max(c.state(id).Velocity.Len(), 4.5), 4.5, 0)
				}
			}
			c.walk(vec{2.5, 0, 0}, 2.5)
			c.near("its way out", min(c.Position.X(), 4), 4, 0)
			c.Position = vec{3 * radius, 0, -4}
			for range 10 {
				if c.Velocity.Len() < 0.5 {
					c.walk(vec{0, 4, 2.5}, tick) // two boulders can jam across its way
				}
				c.walk(vec{0, 0, 2.5}, 0.5)
			}
			c.near("its way through", min(c.Position.Z(), 3.5), 3.5, 0)
		})
	}
}

func TestMoverNeverEndsInScenery(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		r := rand.New(rand.NewPCG(4, 4))
		for range 120 {
			size := vec{r.Float32(), r.Float32(), r.Float32()}.Mul(0.7).Add(vec{0.01, 0.01, 0.01})
			place := mgl32.Translate3D(12*r.Float32()-6, 2*r.Float32()*r.Float32(), 12*r.Float32()-6)
			if place.Col(3).Vec3().Len() > 2.5 {
				c.build(specimen.Box(size.Mul(-1), size).Moved(place.Mul4(randomRotation(r).Mat4())))
			}
		}
		thinner, last := must(physics.Capsule(0.294, 0.6)), c.Position
		c.watch = func() {
			if len(c.Overlap(thinner, c.Position.Add(vec{0, 0.9, 0}), mgl32.Quat{})) > 0 || c.Position.Sub(last).Len() > 0.6 {
				c.t.Fatalf("it went from %v to %v, which is too far or in the scenery", last, c.Position)
			}
			last = c.Position
		}
		for range 150 {
			c.walk(randomDirection(r).Mul(6).Sub(vec{c.Position.X(), 1, c.Position.Z()}.Mul(0.4)), 0.6)
		}
	})
}

func TestMoverRepeatsInAClone(t *testing.T) {
	eachCourse(t, "", func(c *course) {
		c.dropShards(32, 0.15)
		c.Position = vec{-1, 0, 0.4}
		c.walk(vec{1, 0, 0}, 1)
		clone := *c
		clone.World = c.Clone()
		c.walk(vec{1, 0, 0}, 1.5)
		clone.walk(vec{1, 0, 0}, 1.5)
		if c.Mover != clone.Mover {
			c.t.Errorf("one is %+v, and the other %+v", c.Mover, clone.Mover)
		}
	})
}

func TestBadMoversAreRefused(t *testing.T) {
	l, nan := onGround(t, physics.WorldOptions{}), float32(math.NaN())
	for _, m := range []*physics.Mover{
		nil, {Radius: -1}, {Radius: 1e-5}, {Height: nan}, {StepHeight: -1}, {MaxSlope: 50}, {Strength: nan}, {Position: vec{1e9}}, {Velocity: vec{0, nan}},
	} {
		if l.Move(m, vec{1, 0, 0}, tick) == nil {
			t.Errorf("%+v moved", m)
		}
	}
	var m physics.Mover
	if l.Move(&m, vec{nan}, tick) == nil || l.Move(&m, vec{1}, nan) != nil || l.Move(&m, vec{1}, -1) != nil || m != (physics.Mover{}) {
		t.Errorf("a bad velocity or time left %+v", m)
	}
}

func BenchmarkMoveThroughRubble(b *testing.B) {
	w := physics.NewWorld(physics.WorldOptions{})
	must(w.Add(def{Kind: physics.Static, Shape: box(50, 1, 50), State: at(0, -1, 0)}))
	for _, shard := range voronoiShards(200) {
		must(w.Add(def{Shape: shard, State: at(0, 1.5, 0)}))
	}
	for range 180 {
		w.Step(tick)
	}
	for b.Loop() {
		m := physics.Mover{Position: vec{-0.9, 0, 0}}
		for range 2 {
			if err := w.Move(&m, vec{2, 0, 0}, tick); err != nil {
				b.Fatal(err)
			}
		}
	}
}
