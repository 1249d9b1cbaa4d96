package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func (l lab) stack(count int) []physics.BodyID {
	ids := make([]physics.BodyID, count)
	for i := range ids {
		ids[i] = l.add(def{Shape: box(0.25, 0.25, 0.25), State: at(0, 0.25+0.5*float32(i), 0)})
	}
	return ids
}

func TestHeapsSleep(t *testing.T) {
	for _, radius := range []float32{0.02, 0.08, 0.3} {
		l := onGround(t, physics.WorldOptions{})
		ids, shapes := l.dropShards(160, radius)
		l.settle(8, ids...)
		for i, id := range ids {
			if y := l.lowest(id, shapes[i]); y < -3e-3 {
				t.Errorf("a shard of radius %g reaches down to %g", radius, y)
			}
		}
	}
}

func TestHeapIsStillWithoutSleep(t *testing.T) {
	l := onGround(t, physics.WorldOptions{NoSleep: true})
	ids, _ := l.dropShards(96, 0.15)
	l.run(7)
	for _, id := range ids {
		l.near("a shard's speed", l.state(id).Velocity.Len(), 0, 5e-3)
	}
	if allocations := testing.AllocsPerRun(20, func() { l.Step(tick) }); allocations > 0 {
		t.Errorf("a steady step allocates %g times", allocations)
	}
}

func TestWorkersDontChangeTheResult(t *testing.T) {
	one, many := onGround(t, physics.WorldOptions{}), onGround(t, physics.WorldOptions{Workers: 4})
	ids, _ := one.dropShards(200, 0.1)
	others, _ := many.dropShards(200, 0.1)
	one.run(1)
	many.run(1)
	for i, id := range ids {
		if a, b := one.state(id), many.state(others[i]); a != b {
			t.Fatalf("body %d: %v and %v", i, a, b)
		}
	}
}

func TestStackStandsWhenTheStepVaries(t *testing.T) {
	l := onGround(t, physics.WorldOptions{NoSleep: true})
	top := l.stack(6)[5]
	l.run(2)
	for i := range 240 {
		l.Step([]float32{tick, tick / 10, tick / 3}[i/7%3])
		l.near("the top's speed", l.state(top).Velocity.Len(), 0, 0.02)
	}
	l.near("the top's drift", l.state(top).Position.Sub(vec{0, 2.75, 0}).Len(), 0, 0.01)
}

func TestSleepersWake(t *testing.T) {
	for name, disturb := range map[string]func(l lab, stack []physics.BodyID){
		"support removed": func(l lab, stack []physics.BodyID) { l.Remove(stack[0]) },
		"ground removed":  func(l lab, _ []physics.BodyID) { l.Remove(l.ground) },
		"ground lowered":  func(l lab, _ []physics.BodyID) { must(0, l.SetState(l.ground, at(0, -2, 0))) },
		"base struck":     func(l lab, stack []physics.BodyID) { l.ApplyImpulse(stack[0], vec{2000, 0, 0}, vec{0, 0.25, 0}) },
		"ball thrown": func(l lab, _ []physics.BodyID) {
			l.add(def{Shape: ball(0.3), State: state{Position: vec{-1, 1.2, 0}, Velocity: vec{10, 0, 0}}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := onGround(t, physics.WorldOptions{})
			stack := l.stack(3)
			l.settle(2, stack...)
			disturb(l, stack)
			l.run(1.5)
			if y := l.state(stack[2]).Position.Y(); y > 0.8 {
				t.Errorf("the top is still at height %g", y)
			}
		})
	}
}

func TestIslandsSleepApart(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	stack := l.stack(2)
	roller := l.add(def{Shape: ball(0.2), State: state{Position: vec{2, 0.2, 0}, Velocity: vec{1, 0, 0}}})
	l.settle(2, stack...)
	if l.Asleep(roller) {
		t.Error("the rolling ball sleeps")
	}
}

func TestThinShardsRest(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, shape := range []*physics.Shape{box(0.5, 0.01, 0.01), box(0.5, 0.5, 5e-7), box(0.02, 0.001, 0.03), box(0.005, 0.005, 0.005)} {
		for range 20 {
			l := onGround(t, physics.WorldOptions{})
			id := l.add(def{Shape: shape, State: state{Position: vec{0, 1, 0}, Rotation: randomRotation(r), Spin: randomDirection(r).Mul(5)}})
			l.settle(5, id)
			l.near("the lowest point", l.lowest(id, shape), 0, 2e-3)
		}
	}
}

func TestHeavyBlockRestsOnALightOne(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	light := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5, 0), Density: 100})
	heavy := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 1.5, 0), Density: 10000})
	l.settle(5, light, heavy)
	l.near("the heavy block's drift", l.state(heavy).Position.Sub(vec{0, 1.5, 0}).Len(), 0, 0.04)
}

func TestTouchingPiecesDontExplode(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	l := inSpace(t)
	whole := state{Rotation: randomRotation(r), Velocity: vec{3, -5, 1}}
	var ids []physics.BodyID
	for i := range 216 {
		cell := vec{float32(i % 6), float32(i / 6 % 6), float32(i / 36)}.Mul(0.1)
		ids = append(ids, l.add(def{Shape: must(physics.Compound(physics.Part{Shape: box(0.05, 0.05, 0.05), Position: cell})), State: whole}))
	}
	l.run(0.5)
	for _, id := range ids {
		l.near("a piece's change of velocity", l.state(id).Velocity.Sub(whole.Velocity).Len(), 0, 1e-3)
	}
}

func TestSlabRestsOnManyPebbles(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	for i := range 64 {
		l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(float32(i%8)/4, 0.1, float32(i/8)/4)})
	}
	slab := l.add(def{Shape: box(1, 0.05, 1), State: at(0.875, 0.3, 0.875)})
	l.settle(3, slab)
	l.near("the slab's height", l.state(slab).Position.Y(), 0.25, 3e-3)
}

func TestPropsComeToRest(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for _, prop := range []assets.Prop{assets.Vase(), assets.Ring(), assets.Pipe(), assets.Statue(), assets.Melon(), assets.Star()} {
		shape := must(physics.Decompose(prop.Mesh, 0))
		for range 4 {
			l := onGround(t, physics.WorldOptions{})
			id := l.add(def{Shape: shape, Mass: prop.Mesh.Mass(1000), Rolling: 0.02, State: state{Position: vec{0, 2, 0}, Rotation: randomRotation(r)}})
			l.settle(15, id)
			l.near(prop.Name+"'s lowest point", l.lowest(id, shape), 0, 3e-3)
		}
	}
}

// shatter cuts the larger of two random pieces through its middle until there are enough.
func shatter(r *rand.Rand, whole *mesh.Mesh, count int) []*mesh.Mesh {
	pieces := []*mesh.Mesh{whole}
	for len(pieces) < count {
		i := r.IntN(len(pieces))
		if j := r.IntN(len(pieces)); pieces[j].Volume() > pieces[i].Volume() {
			i = j
		}
		normal := randomDirection(r)
		result := must(slicer.Cut(pieces[i], slicer.Plane{Normal: normal, Offset: normal.Dot(pieces[i].Mass(1).Centre)}, nil))
		pieces = slices.Delete(pieces, i, i+1)
		for _, piece := range result.Pieces {
			pieces = append(pieces, piece.Mesh)
		}
	}
	return pieces
}

func TestCutPiecesFallTogetherAndRest(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for _, prop := range []assets.Prop{assets.Vase(), assets.Statue(), assets.Log()} {
		l := onGround(t, physics.WorldOptions{})
		low, _ := prop.Mesh.Bounds()
		var ids []physics.BodyID
		var shapes []*physics.Shape
		for _, piece := range shatter(r, prop.Mesh, 60) {
			shape := must(physics.Decompose(piece, 0))
			ids = append(ids, l.add(def{Shape: shape, Mass: piece.Mass(1000), Rolling: 0.02, State: at(0, 0.3-low.Y(), 0)}))
			shapes = append(shapes, shape)
		}
		l.run(0.1)
		for _, id := range ids {
			l.near(prop.Name+": a piece's departure from free fall", l.state(id).Velocity.Sub(vec{0, -0.981, 0}).Len(), 0, 0.02)
		}
		l.settle(10, ids...)
		for i, id := range ids {
			l.near(prop.Name+": a piece's depth in the ground", min(0, l.lowest(id, shapes[i])), 0, 0.01)
		}
	}
}
