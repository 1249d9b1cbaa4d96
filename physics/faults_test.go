package physics_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

func TestAnyMixOfStepsLeavesThingsAtRest(t *testing.T) {
	trials(t, 6, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, half, count := onAnyFloor(t, r, physics.WorldOptions{NoSleep: true}), pick(0.1, 0.5, 1), pick(2, 4, 6)
		var ids []physics.BodyID
		for i := range int(count) {
			ids = append(ids, l.add(def{Shape: box(half, half, half), State: at(0, half*float32(1+2*i), 0)}))
		}
		top := ids[len(ids)-1]
		var above physics.BodyID
		for i := range 4 {
			link := l.add(def{Shape: box(0.05, 0.25, 0.05), State: at(5, 4-0.5*float32(i), 0)})
			must(l.AddJoint(l.JointAt(link, above, vec{5, 4.25 - 0.5*float32(i), 0}, vec{})))
			ids, above = append(ids, link), link
		}
		l.run(2)
		var fastest float32
		for i := range 600 {
			dt := float32(math.Pow(10, -1-6*r.Float64()))
			if i < 300 {
				dt = pick(1e-6, 1e-4, 1e-3, tick, tick, tick)
			}
			l.Step(dt)
			for _, id := range ids {
				fastest = max(fastest, l.state(id).Velocity.Len())
			}
		}
		l.near("the highest speed", fastest, 0, 0.03)
		l.near("the top's drift", l.state(top).Position.Sub(vec{0, half * (2*count - 1), 0}).Len(), 0, 0.01)
	})
}

func TestAnElasticBounceLasts(t *testing.T) {
	trials(t, 8, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, half, height, dt := onAnyFloor(t, r, physics.WorldOptions{}), pick(0.02, 0.1, 0.5), pick(0.3, 1, 5), pick(tick/2, tick, 2*tick)
		id := l.add(def{Shape: []*physics.Shape{ball(half), box(half, half, half)}[r.IntN(2)], State: at(0.3, half+height, 0.4), Restitution: 1})
		l.runBy(dt, 30)
		s := l.state(id)
		energy := s.Position.Y() - half + (s.Velocity.LenSqr()+s.Spin.LenSqr()*half*half*4/6)/(2*9.81)
		l.near("the share of its energy that is left", energy/height, 1, 0.05)
	})
}

func TestABounceReachesTheSquareOfItsRestitution(t *testing.T) {
	trials(t, 20, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, restitution, height, dt := onAnyFloor(t, r, physics.WorldOptions{}), pick(0.5, 0.8, 0.95), 1+2*r.Float32(), pick(tick/2, tick, 2*tick)
		id := l.add(def{Shape: ball(0.1), State: at(0.3, 0.1+height, 0.4), Restitution: restitution})
		for l.state(id).Velocity.Y() <= 0 {
			l.Step(dt)
		}
		for l.state(id).Velocity.Y() > 0 {
			l.Step(dt)
		}
		l.near("the share of its height", (l.state(id).Position.Y()-0.1)/height, float64(restitution*restitution), 0.015)
	})
}

// tile lays a floor of tiles, 8 m across, with their tops at zero, in one of several ways.
func (l lab) tile(way string, side, thickness float32) {
	var parts []physics.Part
	count, shape := int(8/side), box(side/2, thickness/2, side/2)
	for i := range count * count {
		place := vec{float32(i%count) + 0.5, 0, float32(i/count) + 0.5}.Mul(side).Sub(vec{4, thickness / 2, 4})
		parts = append(parts, physics.Part{Shape: shape, Position: place})
	}
	whole, each := must(physics.Compound(parts...)), def{Kind: physics.Static, Shape: shape, Density: 5000}
	switch way {
	case "one compound":
		l.add(def{Kind: physics.Static, Shape: whole})
		return
	case "one surface":
		l.add(def{Kind: physics.Static, Shape: facesOf(whole)})
		return
	case "surfaces":
		each.Shape = facesOf(shape)
	case "loose slabs":
		each.Kind = physics.Dynamic
		l.add(def{Kind: physics.Static, Shape: box(9, 1, 9), State: at(0, -1-thickness, 0)})
	}
	for _, part := range parts {
		each.Position = part.Position
		l.add(each)
	}
}

func facesOf(shape *physics.Shape) *physics.Shape {
	var all mesh.Data
	for _, hull := range shape.Hulls() {
		for _, index := range hull.Indices {
			all.Indices = append(all.Indices, index+uint32(len(all.Positions)))
		}
		all.Positions = append(all.Positions, hull.Positions...)
	}
	return must(physics.Surface(all.Positions, all.Indices))
}

// trials runs a test on seeded cases. Pick chooses one of its arguments.
func trials(t *testing.T, count int, test func(t *testing.T, r *rand.Rand, pick func(...float32) float32)) {
	t.Helper()
	for seed := range count {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			test(t, r, func(from ...float32) float32 { return from[r.IntN(len(from))] })
		})
	}
}

// onAnyFloor returns a world whose floor is a box or a grid of triangles.
func onAnyFloor(t *testing.T, r *rand.Rand, options physics.WorldOptions) lab {
	t.Helper()
	l := onGround(t, options)
	if r.IntN(2) == 0 {
		l.Remove(l.ground)
		l.lay(level(0), 1)
	}
	return l
}

func (l lab) runBy(dt, seconds float32) {
	for range int(seconds / dt) {
		l.Step(dt)
	}
}

func alongX(shape *physics.Shape) *physics.Shape {
	return must(physics.Compound(physics.Part{Shape: shape, Rotation: mgl32.QuatRotate(math.Pi/2, vec{0, 0, 1})}))
}

func TestNothingCatchesOnFlushTiles(t *testing.T) {
	for _, way := range []string{"static bodies", "one compound", "loose slabs", "surfaces", "one surface"} {
		trials(t, 25, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
			l, half, speed, dt := inAir(t), pick(0.025, 0.1, 0.3), pick(0.5, 2, 5, 10, 30), pick(tick/2, tick, 2*tick)
			l.tile(way, pick(0.5, 1, 2), pick(0.1, 0.2, 1))
			cube := box(half, half, half)
			sledge := must(physics.Compound(physics.Part{Shape: cube}, physics.Part{Shape: cube, Position: vec{2 * half, 0, 0}}))
			shape := []*physics.Shape{cube, ball(half), sledge, alongX(capsule(half, half))}[r.IntN(4)]
			velocity := mgl32.QuatRotate(pick(0, math.Pi/4, 6*r.Float32()), vec{0, 1, 0}).Rotate(vec{speed, 0, 0})
			seconds := min(1.5, 5/speed)
			id := l.add(def{Shape: shape, Friction: physics.Frictionless, State: state{
				Position: velocity.Mul(-seconds / 2).Add(vec{0, half + pick(0, 0.001), pick(0, r.Float32()/2)}),
				Velocity: velocity, Rotation: mgl32.QuatRotate(pick(0, 6*r.Float32()), vec{0, 1, 0}),
			}})
			var hop float32
			for range int(seconds / dt) {
				l.Step(dt)
				hop = max(hop, l.state(id).Position.Y()-half)
			}
			l.near("the hop on "+way, hop, 0, 0.005)
			l.near("the share of its velocity that it loses on "+way, l.state(id).Velocity.Sub(velocity).Len()/speed, 0, 0.01)
		})
	}
}

func TestALowLedgeStillStopsABox(t *testing.T) {
	for _, ledge := range []*physics.Shape{box(0.5, 0.1, 0.5), facesOf(box(0.5, 0.1, 0.5))} {
		l := inAir(t)
		l.tile("static bodies", 1, 0.2)
		l.add(def{Kind: physics.Static, Shape: ledge, State: at(1.5, -0.09, 0)})
		id := l.add(def{Shape: box(0.2, 0.05, 0.2), Friction: physics.Frictionless, State: state{Position: vec{0, 0.05, 0}, Velocity: vec{0.7, 0, 0}}})
		l.run(1.5)
		l.near("where it stopped", l.state(id).Position.X(), 0.8, 0.01)
	}
}

func TestAHeavyBoxLandsOnLightOnes(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		half, ratio, count, dt := pick(0.05, 0.1, 0.25, 0.5, 1), pick(3, 6, 20, 100, 10000), pick(1, 1, 3), pick(tick/2, tick, 2*tick)
		l, shape := onAnyFloor(t, r, physics.WorldOptions{}), box(half, half, half)
		for i := range int(count) {
			l.add(def{Shape: shape, State: at(0, half*float32(1+2*i), 0), Density: 100})
		}
		rest, drop := vec{pick(0, 0.1*half), half * (1 + 2*count), 0}, pick(0, 0.1, 0.5, 1)
		heavy := l.add(def{Shape: shape, Density: 100 * ratio, State: state{
			Position: rest.Add(vec{0, drop, 0}), Rotation: mgl32.QuatRotate(pick(0, r.Float32()), vec{0, 1, 0}),
		}})
		l.runBy(dt, 6)
		if off := l.state(heavy).Position.Sub(rest); mgl32.Abs(off.Y()) > 0.01 || off.Len() > 0.5*half || !l.Asleep(heavy) {
			t.Errorf("%g times as heavy, from %g m onto %g of half-size %g, in steps of %.3f: off by %.3f, asleep %v", ratio, drop, count, half, dt, off, l.Asleep(heavy))
		}
	})
}

func TestALightBoxUnderAHeavyOneKeepsItsWeight(t *testing.T) {
	l := onGround(t, physics.WorldOptions{NoSleep: true})
	l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5, 0), Mass: mesh.Mass{Total: 10}})
	l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 1.5, 0), Mass: mesh.Mass{Total: 1000}})
	l.run(2)
	var force float32
	for c := range l.Contacts() {
		if c.A == l.ground {
			force += c.Force
		}
	}
	l.near("the force on the ground", force, 1010*9.81, 10)
}

func TestAHeavyBallSweepsALightBoxAside(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	l.add(def{Shape: box(0.3, 0.3, 0.3), State: at(1, 0.3, 0), Mass: mesh.Mass{Total: 1}})
	id := l.add(def{Shape: ball(0.3), Mass: mesh.Mass{Total: 99}, State: state{Position: vec{0, 0.3, 0}, Velocity: vec{5, 0, 0}}, Friction: physics.Frictionless})
	l.run(0.2)
	l.near("the ball's speed", l.state(id).Velocity.X(), 4.95, 0.02)
}

func TestASpinningBarHitsWhatIsInItsWay(t *testing.T) {
	trials(t, 400, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, angle, spin, dt := inSpace(t), 0.5+2.2*r.Float32(), pick(20, 50, 80, 100), pick(tick/2, tick, tick, 2*tick)
		half, wide := pick(0.4, 1, 3), pick(0.01, 0.03, 0.08)
		thin := half * pick(0.01, 0.02, 0.05)
		target := []def{
			{Kind: physics.Static, Shape: box(wide, 1, wide)},
			{Kind: physics.Static, Shape: facesOf(box(wide, 1, wide))},
			{Kind: physics.Static, Shape: ball(wide)},
			{Shape: ball(wide)},
		}[r.IntN(4)]
		target.Position = mgl32.QuatRotate(angle, vec{0, 1, 0}).Rotate(vec{max(0.35, half*(0.3+0.65*r.Float32())), 0, 0})
		id := l.add(target)
		shape := []*physics.Shape{box(half, thin, thin), alongX(capsule(thin, half))}[r.IntN(2)]
		bar := l.add(def{Shape: shape, State: state{Spin: vec{0, spin, 0}}})
		// It may arrive just as a step ends.
		for steps := 0; len(l.Impacts()) == 0; steps++ {
			if steps > int(angle/(spin*dt))+1 {
				t.Fatal("it missed")
			}
			l.Step(dt)
		}
		l.Step(dt)
		s := l.state(bar)
		local := s.Rotation.Inverse().Rotate(l.state(id).Position.Sub(s.Position))
		if target.Kind == physics.Static && local.X() > 0 && local.X() < half && local.Z() > 0 {
			t.Errorf("it went through, and the target is now at %v", local)
		}
	})
}

func TestGroundThatIsBuiltUpLiftsSmallBodies(t *testing.T) {
	trials(t, 3, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		rise, radius, dt := pick(0.04, 0.04, 0.1, 0.25), pick(0.8, 1.5, 2.5), pick(tick/2, tick, 2*tick)
		l, chunks := inAir(t), map[[3]int]physics.BodyID{}
		lay := func(changed []terrain.Chunk) {
			for _, c := range changed {
				l.Remove(chunks[c.Index])
				if shape, err := physics.Surface(c.Surface.Positions, c.Surface.Indices); err == nil {
					chunks[c.Index] = l.add(def{Kind: physics.Static, Shape: shape})
				}
			}
		}
		volume, first, err := terrain.NewVolume(terrain.Land{Height: 2.1, Amplitude: 0.3}, terrain.Grid{Cells: [3]int{48, 32, 48}, CellSize: 0.25})
		l.ok(err)
		lay(first)
		var ids []physics.BodyID
		for i := range 40 {
			shape := []*physics.Shape{ball(0.02), box(0.02, 0.02, 0.02), box(0.05, 0.004, 0.03), box(0.1, 0.1, 0.1)}[i%4]
			ids = append(ids, l.add(def{Shape: shape, Rolling: 0.5, State: state{Position: vec{5 + 2*r.Float32(), 2.7, 5 + 2*r.Float32()}, Rotation: randomRotation(r)}}))
		}
		l.run(1)
		for range int(2 / rise) {
			top, _, _ := volume.Raycast(vec{6, 7.5, 6}, vec{0, -1, 0}, 9)
			change := must(volume.Build(top, radius, rise))
			volume = change.Volume
			lay(change.Chunks)
			l.Step(dt)
		}
		l.run(0.5)
		for i, id := range ids {
			if p := l.state(id).Position; p.Y() < 1 || volume.Solid(p.Add(vec{0, 0.08, 0})) {
				t.Errorf("rising by %g within %g: body %d is left at %v", rise, radius, i, p)
			}
		}
	})
}

func TestNewGroundBringsBodiesOutFromAnyDepth(t *testing.T) {
	for _, depth := range []float64{0.31, 2, 40} {
		l := inAir(t)
		chunks := l.lay(level(0), 1)
		lying := l.add(def{Shape: ball(0.02), State: at(1, 0.02, 1)})
		l.settle(2, lying)
		falling := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(-1, -1, 2)})
		l.lay(level(depth), 1)
		for _, chunk := range chunks {
			l.Remove(chunk)
		}
		l.settle(2, lying, falling)
		l.near("the height of the one that lay", l.state(lying).Position.Y(), depth+0.02, 0.002)
		l.near("the height of the one that fell", l.state(falling).Position.Y(), depth+0.1, 0.002)
	}
}

func TestARoofLiftsNothing(t *testing.T) {
	for name, l := range floors(t) {
		id := l.add(def{Shape: ball(0.1), State: at(1, 1.5, 1)})
		l.lay(level(2), 1)
		l.settle(3, id)
		l.near("the height on a "+name, l.state(id).Position.Y(), 0.1, 0.002)
	}
}

func TestReportsNameThePartsThatTouch(t *testing.T) {
	l := inAir(t)
	pair := must(physics.Compound(physics.Part{Shape: ball(0.1), Position: vec{0, 0.3, 0}}, physics.Part{Shape: ball(0.1), Position: vec{0, 0.5, 0}}))
	id := l.add(def{Shape: must(physics.Compound(physics.Part{Shape: pair}, physics.Part{Shape: box(0.2, 0.2, 0.2)})), State: at(-0.5, 1, -2.5)})
	l.tile("one compound", 1, 0.2)
	for len(l.Impacts()) == 0 {
		l.Step(tick)
	}
	if hit := l.Impacts()[0]; hit.A != id || hit.PartA != 1 || hit.PartB != 11 {
		t.Errorf("%+v", hit)
	}
	points := 0
	for c := range l.Contacts() {
		if points++; c.B != id || c.PartA != 11 || c.PartB != 1 {
			t.Errorf("%+v", c)
		}
	}
	l.near("the number of points", float32(points), 4, 0)
}

func TestAnIslandThatOnlyCreepsSleeps(t *testing.T) {
	l := inSpace(t)
	var ids []physics.BodyID
	for i := range 20 {
		ids = append(ids, l.add(def{Shape: box(0.5, 0.5, 0.5), State: state{Position: vec{float32(i), 0, 0}, Velocity: vec{0, 0.008, 0}}}))
		if i > 0 {
			must(l.AddJoint(l.JointAt(ids[i-1], ids[i], vec{float32(i) - 0.5, 0.0008 * float32(i), 0}, vec{})))
		}
		l.run(0.1) // so that each has crept its centimetre at another time
	}
	l.settle(0.6, ids...)
}
