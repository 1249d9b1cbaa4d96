package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// landscape is the height of the ground at each place.
type landscape func(x, z float64) float64

func level(height float64) landscape { return func(_, _ float64) float64 { return height } }
func slope(grade float64) landscape  { return func(x, _ float64) float64 { return -grade * x } }

func hills(x, z float64) float64 {
	return 0.03*(x*x+z*z) + 0.2*math.Sin(1.3*x)*math.Cos(1.1*z) + 0.03*math.Sin(7*x+1)*math.Sin(6*z)
}

const (
	cell       = 0.25
	chunkCells = 16
)

func (height landscape) triangles(chunkX, chunkZ int) (positions []vec, indices []uint32) {
	const row = chunkCells + 1
	for i := range uint32(row * row) {
		x, z := float64(chunkX*chunkCells+int(i%row))*cell, float64(chunkZ*chunkCells+int(i/row))*cell
		positions = append(positions, vec{float32(x), float32(height(x, z)), float32(z)})
		if i%row < chunkCells && i/row < chunkCells {
			indices = append(indices, i, i+row, i+1, i+1, i+row, i+row+1)
		}
	}
	return positions, indices
}

// lay adds a square of chunks that reaches this many from the origin.
func (l lab) lay(height landscape, reach int) (chunks []physics.BodyID) {
	for x := -reach; x < reach; x++ {
		for z := -reach; z < reach; z++ {
			chunks = append(chunks, l.add(def{Kind: physics.Static, Shape: must(physics.Surface(height.triangles(x, z)))}))
		}
	}
	return chunks
}

func onTerrain(t *testing.T, height landscape, options physics.WorldOptions) lab {
	t.Helper()
	l := lab{World: physics.NewWorld(options), t: t}
	l.lay(height, 2)
	return l
}

// above returns how far a point is over the triangles of a landscape.
func (height landscape) above(p vec) float64 {
	x, u := math.Modf(float64(p.X())/cell + 1000)
	z, v := math.Modf(float64(p.Z())/cell + 1000)
	corner := func(i, j float64) float64 { return height((x+i-1000)*cell, (z+j-1000)*cell) }
	if u+v <= 1 {
		return float64(p.Y()) - (corner(0, 0)*(1-u-v) + corner(1, 0)*u + corner(0, 1)*v)
	}
	return float64(p.Y()) - (corner(1, 1)*(u+v-1) + corner(1, 0)*(1-v) + corner(0, 1)*(1-u))
}

// clearance returns how far a body's lowest corner is over a landscape.
func (l lab) clearance(id physics.BodyID, shape *physics.Shape, height landscape) float32 {
	s, low := l.state(id), math.MaxFloat32
	for _, hull := range shape.Hulls() {
		for _, p := range hull.Positions {
			low = min(low, height.above(s.Position.Add(s.Rotation.Rotate(p))))
		}
	}
	return float32(low)
}

func TestBadSurfacesAreRefused(t *testing.T) {
	corners := []vec{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}
	for name, indices := range map[string][]uint32{
		"no triangles": nil, "a stray index": {0, 1, 2, 0}, "an index too high": {0, 1, 3}, "no area": {0, 1, 1},
	} {
		if _, err := physics.Surface(corners, indices); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if _, err := physics.Surface([]vec{{}, {0, 0, 1}, {float32(math.NaN()), 0, 0}}, []uint32{0, 1, 2}); err == nil {
		t.Error("NaN: no error")
	}
	shape := must(physics.Surface(corners, []uint32{0, 1, 2, 0, 0, 1}))
	if got := shape.Hulls()[0].Positions; !slices.Equal(got, corners) {
		t.Errorf("the surface has the corners %v", got)
	}
	for _, kind := range []physics.Kind{physics.Dynamic, physics.Kinematic} {
		if _, err := inSpace(t).Add(def{Kind: kind, Shape: shape}); err == nil {
			t.Errorf("kind %d: no error", kind)
		}
	}
	if _, err := physics.Compound(physics.Part{Shape: shape}); err == nil {
		t.Error("a compound: no error")
	}
}

func TestRaysHitTheFrontOfASurface(t *testing.T) {
	l := onTerrain(t, hills, physics.WorldOptions{})
	for i := range 400 {
		// Every other ray runs through an edge or a corner.
		from := vec{float32(i%20-10) * cell / 2, 5, float32(i/20-10) * cell / 2}
		hit, ok := l.Raycast(from, vec{0, -1, 0}, 10)
		if !ok || hit.Normal.Y() < 0.8 {
			t.Fatalf("from %v, hit %v: %+v", from, ok, hit)
		}
		l.near("the distance", hit.Distance, landscape(hills).above(from), 1e-4)
		if _, ok := l.Raycast(from.Sub(vec{0, 10, 0}), vec{0, 1, 0}, 10); ok {
			t.Fatal("a ray hit the back")
		}
	}
}

func TestSurfaceFollowsItsBody(t *testing.T) {
	l, turn := inSpace(t), mgl32.QuatRotate(math.Pi/2, vec{0, 0, 1})
	l.add(def{Kind: physics.Static, Shape: must(physics.Surface(level(0).triangles(0, 0))), State: state{Position: vec{5, 0, 0}, Rotation: turn}})
	id := l.add(def{Shape: ball(0.1), State: state{Position: vec{0, 2, 2}, Velocity: vec{20, 0, 0}}})
	l.run(0.5)
	l.near("where the wall stopped it", l.state(id).Position.X(), 4.9, 0.005)
}

func TestBodiesSleepOnBumpyGround(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	cross := must(physics.Compound(physics.Part{Shape: box(0.4, 0.05, 0.05)}, physics.Part{Shape: box(0.05, 0.05, 0.4)}))
	for _, shape := range []*physics.Shape{box(0.2, 0.2, 0.2), box(1.2, 0.05, 0.8), box(0.03, 0.002, 0.02), ball(0.15), cross} {
		for range 6 {
			l := onTerrain(t, hills, physics.WorldOptions{})
			id := l.add(def{Shape: shape, Rolling: 0.1, State: state{Position: randomDirection(r).Add(vec{0, 3, 0}), Rotation: randomRotation(r)}})
			l.settle(12, id)
			l.near("the clearance", l.clearance(id, shape, hills), 0.047, 0.05)
		}
	}
}

func TestBodiesSlideAndRollDownASurface(t *testing.T) {
	const angle = 0.4
	sin, cos := math.Sincos(angle)
	tilt := mgl32.QuatRotate(-angle, vec{0, 0, 1})
	for name, c := range map[string]struct {
		shape        *physics.Shape
		friction     float32
		acceleration float64
	}{
		"a rough box":    {box(0.2, 0.1, 0.2), 0.6, 0},
		"a slippery box": {box(0.2, 0.1, 0.2), 0.2 * 0.2 / 0.6, 9.81 * (sin - 0.2*cos)},
		"a ball":         {ball(0.1), 0.6, 9.81 * sin * 5 / 7},
	} {
		l := onTerrain(t, slope(sin/cos), physics.WorldOptions{})
		id := l.add(def{Shape: c.shape, Friction: c.friction, State: state{Position: tilt.Rotate(vec{-1, 0.1, 0.1}), Rotation: tilt}})
		l.run(1.5)
		l.near("the speed of "+name, l.state(id).Velocity.Len(), 1.5*c.acceleration, 0.01+0.03*c.acceleration)
	}
}

func TestNothingCatchesOnAFlatChunkBorder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, speed := range []float32{0.3, 2, 10, 40} {
		for i := range 9 {
			l, heading := onTerrain(t, level(0), physics.WorldOptions{}), mgl32.QuatRotate(float32(i)*0.7, vec{0, 1, 0})
			seconds, velocity := min(4, 8/speed), heading.Rotate(vec{speed, 0, 0})
			id := l.add(def{
				Shape: []*physics.Shape{box(0.3, 0.1, 0.2), box(0.03, 0.1, 0.03), ball(0.1)}[i%3], Friction: physics.Frictionless,
				State: state{
					Position: velocity.Mul(-seconds / 2).Add(vec{0, 0.1, 0}), Velocity: velocity,
					Rotation: mgl32.QuatRotate(float32(min(i, 1))*r.Float32(), vec{0, 1, 0}),
				},
			})
			l.run(float64(seconds))
			l.near("the change of velocity", l.state(id).Velocity.Sub(velocity).Len()/speed, 0, 0.01)
			l.near("the height", l.state(id).Position.Y(), 0.1, 0.002)
		}
	}
}

func TestChangingTheGroundWakesSleepers(t *testing.T) {
	l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
	chunks := l.lay(level(0), 1)
	id := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(2, 0.1, 2)})
	l.settle(2, id)
	chunks = append(chunks, l.lay(level(0.04), 1)...)
	l.run(0.4)
	l.near("the height on new ground", l.state(id).Position.Y(), 0.14, 0.002)
	l.settle(2, id)
	for _, chunk := range chunks {
		l.Remove(chunk)
	}
	l.run(0.5)
	l.near("the speed of the fall", l.state(id).Velocity.Y(), -4.9, 0.1)
}

func TestRisingGroundLiftsBodiesGently(t *testing.T) {
	for _, shape := range []*physics.Shape{box(0.3, 0.2, 0.3), box(0.025, 0.004, 0.02), ball(0.03)} {
		for _, rise := range []float64{0.01, 0.05} {
			l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
			ground := level(0)
			chunks := l.lay(ground, 1)
			id := l.add(def{Shape: shape, State: at(0.01, 0.21, 0.02), Rolling: 0.2})
			l.settle(3, id)
			for step := 1.0; step < 90; step++ {
				if step <= 30 {
					for _, chunk := range chunks {
						l.Remove(chunk)
					}
					ground = func(x, z float64) float64 { return step * rise * math.Exp(-(x*x+z*z)/30) }
					chunks = l.lay(ground, 1)
				}
				l.Step(tick)
				if speed, height := l.state(id).Velocity.Len(), l.clearance(id, shape, ground); speed > 1 || height > 0.03 {
					t.Fatalf("rising by %g: in step %g it is thrown at %g m/s, %g m up", rise, step, speed, height)
				}
			}
			l.near("the clearance", l.clearance(id, shape, ground), 0.004, 0.006) // corners overhang the dome
		}
	}
}

func TestRaisedSurfaceBringsOutWhatItCovers(t *testing.T) {
	l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
	ground := l.add(def{Kind: physics.Static, Shape: must(physics.Surface(level(0).triangles(0, 0)))})
	id := l.add(def{Shape: ball(0.02), State: at(2, 0.02, 2)})
	l.settle(2, id)
	if err := l.SetState(ground, at(0, 0.2, 0)); err != nil {
		t.Fatal(err)
	}
	l.settle(2, id)
	l.near("the height", l.state(id).Position.Y(), 0.22, 0.001)
}

func TestNothingIsPulledThroughAThinFloor(t *testing.T) {
	l := onTerrain(t, level(0), physics.WorldOptions{})
	positions, indices := level(-0.02).triangles(0, 0)
	slices.Reverse(indices)
	l.add(def{Kind: physics.Static, Shape: must(physics.Surface(positions, indices))})
	id := l.add(def{Shape: box(0.1, 0.02, 0.1), State: at(2, 0.02, 2)})
	l.settle(2, id)
	l.near("the height", l.state(id).Position.Y(), 0.02, 0.001)
}

func TestFastShardsStayAboveGround(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	l := onTerrain(t, hills, physics.WorldOptions{})
	shapes := []*physics.Shape{box(0.025, 0.025, 0.025), box(0.025, 0.003, 0.015), ball(0.025)}
	for i := range 600 {
		along := randomDirection(r)
		along[1] = -mgl32.Abs(along[1])
		from := randomDirection(r).Mul(2)
		from[1] += 0.05 + r.Float32() - float32(landscape(hills).above(from))
		id := l.add(def{Shape: shapes[i%3], State: state{
			Position: from, Rotation: randomRotation(r), Velocity: along.Mul(50), Spin: randomDirection(r).Mul(float32(i % 2 * 30)),
		}})
		for step := range 30 {
			l.Step(tick)
			if p := l.state(id).Position; p.Len() > 7 {
				break
			} else if height := landscape(hills).above(p); height < 0 {
				t.Fatalf("shot %d is %g m underground in step %d", i, -height, step)
			}
		}
		l.Remove(id)
	}
}

func TestBodyKickedDuringAStepStaysAboveGround(t *testing.T) {
	sheet := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
	sheet.add(def{Kind: physics.Static, Shape: box(5, 0.01, 5), State: at(0, -0.01, 0)})
	for _, l := range []lab{sheet, onTerrain(t, level(0), physics.WorldOptions{})} {
		id := l.add(def{Shape: box(0.025, 0.025, 0.025), State: at(0.1, 0.2, 0.1)})
		hammer := l.add(def{Shape: ball(0.1), Density: 8000, State: state{Position: vec{0.1, 0.4, 0.1}, Velocity: vec{0, -60, 0}}, Restitution: 0.5})
		l.Step(tick)
		l.Remove(hammer)
		for range 20 {
			if height := l.state(id).Position.Y(); height < 0 {
				t.Fatalf("it was driven %g m underground", -height)
			}
			l.Step(tick)
		}
	}
}

func lowHills(x, z float64) float64 { return hills(x, z) - 0.5 }

func TestHeapOnHillsSleepsAlikeOnAnyWorkers(t *testing.T) {
	var results [2][]state
	for i, workers := range []int{1, 4} {
		l := onTerrain(t, lowHills, physics.WorldOptions{Workers: workers})
		ids, shapes := l.dropShards(200, 0.1)
		l.settle(15, ids...)
		for j, id := range ids {
			if low := l.clearance(id, shapes[j], lowHills); low < -0.005 {
				t.Errorf("shard %d is %g m underground", j, -low)
			}
			results[i] = append(results[i], l.state(id))
		}
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the number of workers changed the result")
	}
}

func TestSteadyStepOnASurfaceAllocatesNothing(t *testing.T) {
	l := onTerrain(t, lowHills, physics.WorldOptions{NoSleep: true})
	l.dropShards(48, 0.1)
	l.add(def{Shape: ball(0.2), State: at(-2, 1, -2)})
	l.run(4)
	l.near("allocations in a step", float32(testing.AllocsPerRun(30, func() { l.Step(tick) })), 0, 0)
}

func BenchmarkSurface(b *testing.B) {
	positions, indices := landscape(hills).triangles(0, 0)
	for b.Loop() {
		must(physics.Surface(positions, indices))
	}
}

func BenchmarkHeapOnHills(b *testing.B) {
	const steps = 240
	for b.Loop() {
		l := onTerrain(new(testing.T), lowHills, physics.WorldOptions{NoSleep: true})
		l.dropShards(200, 0.1)
		l.run(steps * tick)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N*steps), "ms/step")
}
