package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func capsule(radius, halfLength float32) *physics.Shape {
	return must(physics.Capsule(radius, halfLength))
}

// lying is a place for a capsule with its axis along x.
func lying(x, y, z float32) state {
	return state{Position: vec{x, y, z}, Rotation: mgl32.QuatRotate(math.Pi/2, vec{0, 0, 1})}
}

// floors returns level ground at height zero, made of a hull and of triangles.
func floors(t *testing.T) map[string]lab {
	t.Helper()
	return map[string]lab{"hull": onGround(t, physics.WorldOptions{}), "surface": onTerrain(t, level(0), physics.WorldOptions{})}
}

func TestBadCapsulesAreRefused(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, size := range [][2]float32{{0, 1}, {-1, 1}, {1, -1}, {nan, 1}, {1, nan}, {inf, 1}, {1, inf}} {
		if _, err := physics.Capsule(size[0], size[1]); err == nil {
			t.Errorf("%v: no error", size)
		}
	}
}

func TestCapsuleHasItsMassAndOutline(t *testing.T) {
	const r, h = 0.2, 0.5
	const tube, ends = 1000 * 2 * math.Pi * r * r * h, 1000 * 4 * math.Pi / 3 * r * r * r
	const aboutAxis, acrossAxis = tube*r*r/2 + ends*0.4*r*r, tube*(r*r/4+h*h/3) + ends*(0.4*r*r+h*h+0.75*h*r)
	shape := must(physics.Compound(physics.Part{Shape: capsule(r, h), Position: vec{1, 2, 3}, Rotation: lying(0, 0, 0).Rotation}))
	l := inSpace(t)
	id := l.add(def{Shape: shape})
	l.ApplyImpulse(id, vec{0, 0, 1}, vec{2, 3, 3})
	l.near("the mass", 1/l.state(id).Velocity.Z(), tube+ends, 1e-3)
	l.near("the inertia about the axis", 1/l.state(id).Spin.X(), aboutAxis, 1e-3)
	l.near("the inertia across it", -1/l.state(id).Spin.Y(), acrossAxis, 1e-3)

	outline := must(mesh.New(shape.Hulls()[0]))
	low, high := outline.Bounds()
	l.near("the outline's length", high.X()-low.X(), 2*(h+r), 0.02)
	l.near("the outline's share of the volume", float32(1000*outline.Volume()/(tube+ends)), 0.95, 0.05)
}

func TestRaysHitACapsule(t *testing.T) {
	l := inSpace(t)
	l.add(def{Shape: capsule(0.5, 1), State: lying(0, 0, 0)})
	for _, ray := range []struct {
		from, along, normal vec
		distance            float64
	}{
		{vec{0.7, 3, 0}, vec{0, -1, 0}, vec{0, 1, 0}, 2.5},
		{vec{-3, 3.5, 0}, vec{1, -1, 0}, vec{0, 1, 0}, 3 * math.Sqrt2},
		{vec{1.3, 3, 0}, vec{0, -1, 0}, vec{0.6, 0.8, 0}, 2.6},
		{vec{-4, 0, 0.3}, vec{1, 0, 0}, vec{-0.8, 0, 0.6}, 2.6},
		{vec{4, 0, 0}, vec{-1, 0, 0}, vec{1, 0, 0}, 2.5},
	} {
		hit, _ := l.Raycast(ray.from, ray.along, 10)
		l.near("the distance", hit.Distance, ray.distance, 1e-5)
		l.near("the normal's error", hit.Normal.Sub(ray.normal).Len(), 0, 1e-5)
	}
	for _, ray := range [][2]vec{{{}, {1, 0, 0}}, {{1.4, 0.4, 3}, {0, 0, -1}}, {{0, 0.6, 0}, {0, 1, 0}}} {
		if hit, ok := l.Raycast(ray[0], ray[1], 10); ok {
			t.Errorf("ray %v hit %+v", ray, hit)
		}
	}
}

func TestDroppedCapsulesComeToLie(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for name, l := range floors(t) {
		for i := range 20 {
			radius := []float32{0.1, 0.01}[i%2]
			id := l.add(def{Shape: capsule(radius, 0.4), Rolling: 0.05, State: state{
				Position: vec{0, 1, 0}, Rotation: randomRotation(r), Spin: randomDirection(r).Mul(5),
			}})
			l.settle(10, id)
			l.near(name+": the height", l.state(id).Position.Y(), float64(radius), 2e-3)
			l.near(name+": the tilt", l.state(id).Rotation.Rotate(vec{0, 1, 0}).Y(), 0, 3e-3)
			l.Remove(id)
		}
	}
}

func TestCapsuleRollsStraight(t *testing.T) {
	for name, l := range floors(t) {
		start := lying(0.1, 0.1, -1)
		start.Velocity, start.Spin = vec{0, 0, 1}, vec{10, 0, 0}
		id := l.add(def{Shape: capsule(0.1, 0.4), State: start})
		l.run(2)
		l.near(name+": the departure from its line", l.state(id).Position.Sub(vec{0.1, 0.1, 1}).Len(), 0, 0.03)
	}
}

func TestCapsuleRestsOnNarrowThings(t *testing.T) {
	fixed := func(shape *physics.Shape, s state) def { return def{Kind: physics.Static, Shape: shape, State: s} }
	across := func(x float32) state {
		return state{Position: vec{x, -0.1, 0}, Rotation: mgl32.QuatRotate(math.Pi/2, vec{1, 0, 0})}
	}
	ridge := func(z float32) state {
		return state{Position: vec{0, -0.1 * math.Sqrt2, z}, Rotation: mgl32.QuatRotate(math.Pi/4, vec{1, 0, 0})}
	}
	for name, c := range map[string]struct {
		supports []def
		height   float64
	}{
		"a post":     {[]def{fixed(box(0.1, 0.1, 0.1), at(0.03, -0.1, 0))}, 0.1},
		"two rails":  {[]def{fixed(capsule(0.1, 1), across(-0.3)), fixed(capsule(0.1, 0.2), across(0.3))}, 0.1},
		"two logs":   {[]def{fixed(capsule(0.1, 0.2), lying(0.05, 0, -0.12)), fixed(capsule(0.1, 1), lying(0, 0, 0.12))}, 0.16},
		"two ridges": {[]def{fixed(box(0.2, 0.1, 0.1), ridge(-0.06)), fixed(box(0.2, 0.1, 0.1), ridge(0.06))}, 0.08},
		"a bed of balls": {[]def{
			fixed(ball(0.1), at(-0.3, 0, -0.12)), fixed(ball(0.1), at(-0.3, 0, 0.12)),
			fixed(ball(0.1), at(0.3, 0, -0.12)), fixed(ball(0.1), at(0.3, 0, 0.12)),
		}, 0.16},
	} {
		t.Run(name, func(t *testing.T) {
			l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
			for _, d := range c.supports {
				l.add(d)
			}
			id := l.add(def{Shape: capsule(0.1, 0.5), State: lying(0, 0.2, 0)})
			l.settle(3, id)
			l.near("the height", l.state(id).Position.Y(), c.height, 2e-3)
			l.near("the tilt", l.state(id).Rotation.Rotate(vec{0, 1, 0}).Y(), 0, 5e-3)
		})
	}
}

func TestFastCapsulesDontTunnel(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 6))
	walls := []*physics.Shape{box(8, 0.0025, 8), must(physics.Surface(level(0).triangles(0, 0)))}
	for i := range 100 {
		l := inSpace(t)
		l.add(def{Kind: physics.Static, Shape: walls[i%2]})
		speed := 5 + 95*r.Float32()
		id := l.add(def{Shape: capsule(0.02, 0.1), State: state{
			Position: vec{2, 0.5 + r.Float32(), 2}, Rotation: randomRotation(r), Velocity: vec{0, -speed, 0}, Spin: randomDirection(r).Mul(5),
		}})
		for range 25 {
			l.Step(tick)
			if p := l.state(id).Position; p.Y() < 0 && p.Sub(vec{2, p.Y(), 2}).Len() < 1.8 {
				t.Fatalf("throw %d at %g m/s reached %v", i, speed, p)
			}
		}
	}
}

func TestMixedHeapWithCapsulesSleepsOnHills(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 6))
	l := onTerrain(t, lowHills, physics.WorldOptions{})
	cross := must(physics.Compound(physics.Part{Shape: capsule(0.04, 0.15)}, physics.Part{Shape: capsule(0.04, 0.15), Rotation: lying(0, 0, 0).Rotation}))
	shapes := []*physics.Shape{capsule(0.06, 0.15), ball(0.1), cross, box(0.1, 0.08, 0.12), capsule(0.02, 0.2)}
	ids := make([]physics.BodyID, 40)
	for i := range ids {
		place := vec{float32(i % 2), float32(i / 4), float32(i / 2 % 2)}.Mul(0.5)
		ids[i] = l.add(def{Shape: shapes[i%len(shapes)], Rolling: 0.1, State: state{Position: place, Rotation: randomRotation(r)}})
	}
	l.settle(20, ids...)
	for i, id := range ids {
		l.near("a depth in the ground", min(0, l.clearance(id, shapes[i%len(shapes)], lowHills)), 0, 5e-3)
	}
}
