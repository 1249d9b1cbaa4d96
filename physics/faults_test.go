package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

func TestAnyMixOfStepsLeavesThingsAtRest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	l := onGround(t, physics.WorldOptions{NoSleep: true})
	var ids []physics.BodyID
	for i := range 4 {
		ids = append(ids, l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5+float32(i), 0)}))
	}
	var above physics.BodyID
	for i := range 4 {
		link := l.add(def{Shape: box(0.05, 0.25, 0.05), State: at(5, 4-0.5*float32(i), 0)})
		must(l.AddJoint(l.JointAt(link, above, vec{5, 4.25 - 0.5*float32(i), 0}, vec{})))
		ids, above = append(ids, link), link
	}
	l.run(1)
	var fastest float32
	for i := range 1500 {
		dt := float32(math.Pow(10, -1-6*r.Float64()))
		if i < 300 {
			dt = []float32{1e-6, tick, tick, 1e-4, tick}[i%5]
		}
		l.Step(dt)
		for _, id := range ids {
			fastest = max(fastest, l.state(id).Velocity.Len())
		}
	}
	l.near("the highest speed", fastest, 0, 0.02)
	l.near("the top's drift", l.state(ids[3]).Position.Sub(vec{0, 3.5, 0}).Len(), 0, 0.005)
}

func TestAnElasticBounceLasts(t *testing.T) {
	for name, l := range floors(t) {
		for i, shape := range []*physics.Shape{ball(0.1), box(0.1, 0.1, 0.1)} {
			dt := []float32{tick, tick / 2}[i]
			id := l.add(def{Shape: shape, State: at(0.3, 1.1, 0.4), Restitution: 1})
			for range int(30 / dt) {
				l.Step(dt)
			}
			s := l.state(id)
			energy := s.Position.Y() - 0.1 + (s.Velocity.LenSqr()+s.Spin.LenSqr()*0.04/6)/(2*9.81)
			l.near("the height that its energy is worth on a "+name, energy, 1, 0.03)
			l.Remove(id)
		}
	}
}

// tile lays a floor of 1 m tiles with their tops at zero, in one of several ways.
func (l lab) tile(way string) {
	var parts []physics.Part
	for i := range 64 {
		parts = append(parts, physics.Part{Shape: box(0.5, 0.1, 0.5), Position: vec{float32(i%8) - 3.5, -0.1, float32(i/8) - 3.5}})
	}
	if way == "one compound" {
		l.add(def{Kind: physics.Static, Shape: must(physics.Compound(parts...))})
		return
	}
	kind := physics.Static
	if way == "loose slabs" {
		kind = physics.Dynamic
		l.add(def{Kind: physics.Static, Shape: box(9, 1, 9), State: at(0, -1.2, 0)})
	}
	for _, part := range parts {
		l.add(def{Kind: kind, Shape: part.Shape, State: state{Position: part.Position}})
	}
}

func TestNothingCatchesOnFlushTiles(t *testing.T) {
	sledge := must(physics.Compound(physics.Part{Shape: box(0.1, 0.1, 0.1)}, physics.Part{Shape: box(0.1, 0.1, 0.1), Position: vec{0.2, 0, 0}}))
	shapes := []*physics.Shape{box(0.1, 0.1, 0.1), ball(0.1), must(physics.Capsule(0.1, 0.001)), sledge}
	for _, way := range []string{"static bodies", "one compound", "loose slabs"} {
		l := inAir(t)
		l.tile(way)
		for _, speed := range []float32{1, 10, 30} {
			for i := range 16 {
				velocity := mgl32.QuatRotate([]float32{0, math.Pi / 4, 2, 0}[i/4], vec{0, 1, 0}).Rotate(vec{speed, 0, 0})
				seconds := min(1.5, 6/speed)
				id := l.add(def{Shape: shapes[i%4], Friction: physics.Frictionless, State: state{
					Position: velocity.Mul(-seconds / 2).Add(vec{0, 0.101, 0.3 * float32(i/12)}), Velocity: velocity,
					Rotation: mgl32.QuatRotate(0.4*float32(i/8%2), vec{0, 1, 0}),
				}})
				var highest float32
				for range int(seconds / tick) {
					l.Step(tick)
					highest = max(highest, l.state(id).Position.Y())
				}
				if lost := l.state(id).Velocity.Sub(velocity).Len() / speed; lost > 0.01 || highest > 0.103 {
					t.Errorf("on %s at %g m/s, case %d loses %g of its velocity and rises to %g", way, speed, i, lost, highest)
				}
				l.Remove(id)
			}
		}
	}
}

func TestALowLedgeStillStopsABox(t *testing.T) {
	l := inAir(t)
	l.tile("static bodies")
	l.add(def{Kind: physics.Static, Shape: box(0.5, 0.1, 0.5), State: at(1.5, -0.09, 0)})
	id := l.add(def{Shape: box(0.2, 0.05, 0.2), Friction: physics.Frictionless, State: state{Position: vec{0, 0.05, 0}, Velocity: vec{0.7, 0, 0}}})
	l.run(1.5)
	l.near("where it stopped", l.state(id).Position.X(), 0.8, 0.01)
}

func TestAHeavyBoxLandsOnLightOnes(t *testing.T) {
	for _, half := range []float32{0.05, 0.1, 0.5} {
		for _, ratio := range []float32{3, 6, 20, 100, 10000} {
			for _, count := range []int{1, 3} {
				l, shape := onGround(t, physics.WorldOptions{}), box(half, half, half)
				for i := range count {
					l.add(def{Shape: shape, State: at(0, half*float32(1+2*i), 0), Density: 100})
				}
				rest := vec{0.1 * half, half * float32(1+2*count), 0}
				heavy := l.add(def{Shape: shape, State: state{Position: rest.Add(vec{0, 0.5, 0})}, Density: 100 * ratio})
				l.run(3)
				if off := l.state(heavy).Position.Sub(rest); mgl32.Abs(off.Y()) > 0.01 || off.Len() > 0.5*half || !l.Asleep(heavy) {
					t.Errorf("%g times as heavy, on %d of half-size %g: off by %v, asleep %v", ratio, count, half, off, l.Asleep(heavy))
				}
			}
		}
	}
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
	post := box(0.03, 1, 0.03)
	faces := post.Hulls()[0]
	for name, target := range map[string]def{
		"post":         {Kind: physics.Static, Shape: post},
		"post's faces": {Kind: physics.Static, Shape: must(physics.Surface(faces.Positions, faces.Indices))},
		"fixed ball":   {Kind: physics.Static, Shape: ball(0.05)},
		"loose ball":   {Shape: ball(0.05)},
	} {
		r := rand.New(rand.NewPCG(4, 9))
		for i := range 60 {
			l, angle := inSpace(t), 0.5+2.2*r.Float32()
			target.Position = mgl32.QuatRotate(angle, vec{0, 1, 0}).Rotate(vec{0.3 + 0.65*r.Float32(), 0, 0})
			id := l.add(target)
			shape := []*physics.Shape{box(1, 0.02, 0.02), must(physics.Compound(physics.Part{
				Shape: must(physics.Capsule(0.02, 1)), Rotation: mgl32.QuatRotate(math.Pi/2, vec{0, 0, 1}),
			}))}[i%2]
			bar := l.add(def{Shape: shape, State: state{Spin: vec{0, 80, 0}}})
			for range int(angle/(80*tick)) + 1 {
				l.Step(tick)
			}
			if len(l.Impacts()) == 0 {
				l.Step(tick) // it may have arrived just as the step ended
			}
			if len(l.Impacts()) == 0 {
				t.Errorf("swing %d missed the %s", i, name)
				continue
			}
			l.Step(tick)
			s := l.state(bar)
			if local := s.Rotation.Inverse().Rotate(l.state(id).Position.Sub(s.Position)); target.Kind == physics.Static && local.X() > 0 && local.X() < 1 && local.Z() > 0 {
				t.Errorf("swing %d went through the %s, which is now at %v", i, name, local)
			}
		}
	}
}

func TestGroundThatIsBuiltUpLiftsSmallBodies(t *testing.T) {
	for _, rise := range []float32{0.04, 0.25} {
		l, r, chunks := inAir(t), rand.New(rand.NewPCG(2, 7)), map[[3]int]physics.BodyID{}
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
			change := must(volume.Build(top, 1.5, rise))
			volume = change.Volume
			lay(change.Chunks)
			l.Step(tick)
		}
		l.run(0.5)
		for i, id := range ids {
			if p := l.state(id).Position; p.Y() < 1 || volume.Solid(p.Add(vec{0, 0.08, 0})) {
				t.Errorf("rising by %g: body %d is left at %v", rise, i, p)
			}
		}
	}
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
	l.tile("one compound")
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
