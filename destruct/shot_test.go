package destruct_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

const rifle = 3500 // J

// fire shoots a rifle along −z.
func (w *trial) fire(x, y float32) {
	w.Helper()
	w.must(w.Shoot(destruct.Shot{Origin: point{x, y, 5}, Direction: point{0, 0, -1}, Energy: rifle}))
}

// openArea returns the cm² that rays pass through within 10 cm of a place.
func (w *trial) openArea(x, y float32) (area float64) {
	for i := range 100 * 100 {
		if w.isOpenAt(x+0.002*(float32(i%100)-49.5), y+0.002*(float32(i/100)-49.5)) {
			area += 0.04
		}
	}
	return area
}

func TestABulletHolesABoardAndGoesOn(t *testing.T) {
	w := walled(t, fracture.Wood(), 0.02)
	behind := slabDef(fracture.Stone(), 0.5)
	behind.Position = point{0, 0, -4}
	w.put(behind)
	whole := w.accounted()
	w.fire(0, 1.5)
	w.run(1)
	struck, pierced := w.logged(destruct.Struck), w.logged(destruct.Pierced)
	if len(struck) < 2 || len(pierced) != 1 || struck[0].Material.Name != "wood" || struck[1].Material.Name != "stone" {
		t.Fatalf("it struck %+v, and pierced %+v", struck, pierced)
	}
	if struck[0].Point.Sub(point{0, 1.5, 0.01}).Len() > 1e-5 || struck[0].Normal != (point{0, 0, 1}) || pierced[0].Point.Sub(point{0, 1.5, -0.01}).Len() > 1e-5 {
		t.Errorf("it went in at %v, across %v, and came out at %v", struck[0].Point, struck[0].Normal, pierced[0].Point)
	}
	if math.Abs(struck[0].Energy+struck[1].Energy-rifle) > 1e-6 || struck[0].Energy > 300 || pierced[0].Energy != struck[1].Energy {
		t.Errorf("it spent %g J and %g J", struck[0].Energy, struck[1].Energy)
	}
	splinters := slices.DeleteFunc(w.loose(), func(p destruct.Piece) bool { return p.Material.Name != "wood" })
	if area := w.openArea(0, 1.5); area < 0.2 || area > 1 || len(splinters) < 1 || len(splinters) > 5 || splinters[0].Centre()[2] > -0.3 {
		t.Errorf("the hole is %g cm², with %d splinters", area, len(splinters))
	}
	if w.expectSound(); math.Abs(w.accounted()-whole) > 1e-6*whole {
		t.Errorf("%g kg became %g", whole, w.accounted())
	}
}

func TestWhatABulletLeavesGoesByPropertiesAndNotByName(t *testing.T) {
	for _, c := range []struct {
		material       fracture.Material
		thickness      float32
		depth, breadth [2]float32 // of the mark, from least to most; a hole is as deep as can be
	}{
		{fracture.Stone(), 0.5, [2]float32{0.02, 0.06}, [2]float32{0.04, 0.12}},
		{fracture.Concrete(), 0.3, [2]float32{0.02, 0.06}, [2]float32{0.04, 0.12}},
		{fracture.Brick(), 0.3, [2]float32{0.04, 0.1}, [2]float32{0.05, 0.14}},
		{fracture.Steel(), 0.05, [2]float32{0.001, 0.005}, [2]float32{0.01, 0.02}},
		{fracture.Steel(), 0.002, [2]float32{9, 9}, [2]float32{0.005, 0.01}},
		{fracture.Plaster(), 0.012, [2]float32{9, 9}, [2]float32{0.01, 0.04}},
		{fracture.Wood(), 1.5, [2]float32{0.5, 1}, [2]float32{0.005, 0.01}},
		{fracture.Glass(), 0.006, [2]float32{9, 9}, [2]float32{0.1, 0.4}},
	} {
		name := c.material.Name
		c.material.Name = "the game's own"
		w := walled(t, c.material, c.thickness)
		w.fire(0, 1.5)
		w.run(1)
		w.expectSound()
		low, high := float32(9), float32(-9)
		for _, p := range w.heaviest().Mesh.Triangles().Positions {
			if p[2] == c.thickness/2 && p.Sub(point{0, 1.5, p[2]}).Len() < 0.25 && w.depthAt(0.999*p[0], 1.5+0.999*(p[1]-1.5)) < p[2] {
				low, high = min(low, p[0]), max(high, p[0])
			}
		}
		depth := min(c.thickness/2-w.depthAt(0, 1.5), 9)
		if depth < c.depth[0] || depth > c.depth[1] || high-low < c.breadth[0] || high-low > c.breadth[1] || !w.heaviest().Fixed || len(w.loose()) > 4 {
			t.Errorf("%g m of %s: the mark is %g m deep and %g across, and %d pieces are loose", c.thickness, name, depth, high-low, len(w.loose()))
		}
	}
}

func TestSteadyFireDigsThrough(t *testing.T) {
	for _, c := range []struct {
		material    fracture.Material
		thickness   float32
		least, most int
	}{{fracture.Stone(), 0.2, 3, 10}, {fracture.Brick(), 0.35, 3, 10}, {fracture.Steel(), 0.03, 6, 20}} {
		w, shots := walled(t, c.material, c.thickness), 0
		for ; !w.isOpenAt(0, 1.5) && shots <= c.most; shots++ {
			w.fire(0, 1.5)
			w.run(0.1)
		}
		if w.expectSound(); shots < c.least || shots > c.most {
			t.Errorf("%g m of %s takes %d shots", c.thickness, c.material.Name, shots)
		}
	}
}

// The blows are crowded together, so that each meets the marks of others.
func TestAnyBlowAtAnyAngleLeavesSolidsAndKeepsMass(t *testing.T) {
	for seed, material := range fracture.Materials() {
		random, w := rand.New(rand.NewPCG(uint64(seed), 3)), weightless(t)
		def := slabDef(material, float32(math.Pow(10, 2*random.Float64()-2.5)))
		w.put(def)
		whole := w.accounted()
		for range 12 {
			from := point{0, 1.5, 0}.Add(specimen.Direction(random).Mul(4))
			way := point{0, 1.5, 0}.Add(specimen.Direction(random).Mul(0.06)).Sub(from)
			energy := float32(math.Pow(10, 6*random.Float64()-1))
			if hit, met := w.Raycast(from, way, 9, physics.Filter{}); met && random.IntN(4) == 0 {
				w.must(w.Strike(hit.Piece, hit.Point, way, energy/100))
			} else {
				w.must(w.Shoot(destruct.Shot{Origin: from, Direction: way, Energy: energy}))
			}
			w.run(0.02)
		}
		w.land()
		if w.expectSound(); math.Abs(w.accounted()-whole) > 1e-5*whole {
			t.Errorf("%s: %g kg became %g", material.Name, whole, w.accounted())
		}
	}
}

func TestGlassThatCracksRingFallsOut(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), walled(t, fracture.Glass(), 0.006)
	for range 40 {
		w.fire(0.6*random.Float32(), 1.2+0.6*random.Float32())
		w.run(0.1)
	}
	if w.expectSound(); len(w.loose()) < 10 || !w.heaviest().Fixed || w.heaviest().Mass.Total < 0.9*180 {
		t.Errorf("%d pieces are loose, and %g kg stand", len(w.loose()), w.heaviest().Mass.Total)
	}
}

func TestABulletGivesUpItsMomentum(t *testing.T) {
	momentum := math.Sqrt(2 * 0.01 * rifle)
	for seed := range uint64(8) {
		random, w := rand.New(rand.NewPCG(seed, 2)), weightless(t)
		for i, material := range []fracture.Material{fracture.Wood(), fracture.Plastic(), fracture.Steel()} {
			w.put(destruct.PropDef{Mesh: specimen.Box(point{-0.4, -0.4, 0}, point{0.4, 0.4, 0.05}).Mesh(), Material: material, State: physics.State{Position: point{0, 0, -float32(i)}}})
		}
		at := specimen.Direction(random).Mul(0.3)
		w.fire(at[0], at[1])
		w.land()
		linear, angular, energy := w.motion()
		if math.Abs(linear.Z+momentum) > 0.01*momentum || math.Abs(angular.X+float64(at[1])*momentum) > 0.01*momentum || energy > 0.01*rifle {
			t.Errorf("seed %d: a bullet of %g N·s at %v leaves %v, %v and %g J", seed, momentum, at, linear, angular, energy)
		}
	}
}

func TestWhatIsSmallAndBrittleBursts(t *testing.T) {
	w := weightless(t)
	vase := w.put(destruct.PropDef{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic()})
	for range 3 { // each pellet meets what the last has left
		w.fire(0, w.heaviest().Centre()[1])
	}
	if w.run(0.1); w.has(vase) || len(w.loose()) < 5 {
		t.Errorf("it is in %d pieces", len(w.loose()))
	}
}

func TestWhatCannotBeMarkedStopsABulletAndAFilterSparesIt(t *testing.T) {
	for name, harden := range map[string]func(*destruct.PropDef){
		"scenery": func(def *destruct.PropDef) { def.Scenery = true }, "unbreakable": func(def *destruct.PropDef) { def.Unbreakable = true },
	} {
		w, def := weightless(t), slabDef(fracture.Wood(), 0.02)
		harden(&def)
		def.Filter.Layers = 2
		board := w.put(def)
		w.cube(fracture.Steel(), 1, physics.State{Position: point{0, 1.5, -2}})
		w.fire(0, 1.5)
		w.must(w.Shoot(destruct.Shot{Origin: point{0, 1.5, 5}, Direction: point{0, 0, -1}, Energy: rifle, Reach: 4.9}))
		w.must(w.Shoot(destruct.Shot{Origin: point{0, 1.5, 5}, Direction: point{0, 0, -1}, Energy: rifle, Filter: physics.Filter{Ignores: 2}}))
		w.land()
		if struck := w.logged(destruct.Struck); len(struck) != 2 || struck[0].Piece != board || struck[0].Energy != rifle || struck[1].Material.Name != "steel" || !w.has(board) {
			t.Errorf("%s: %+v", name, struck)
		}
	}
}

func TestABulletFellsACharacterAndPitsTheGround(t *testing.T) {
	w := meadow(t)
	who := w.enter(assets.Figure(), 0)
	w.fire(who.Centre()[0], who.Centre()[1]+0.25)
	for range 10 {
		w.must(w.Shoot(destruct.Shot{Origin: point{3, 2, 3}, Direction: point{0, -1, 0}, Energy: rifle}))
		w.run(0.1)
	}
	ground, _ := w.Raycast(point{3, 2, 3}, point{0, -1, 0}, 9, physics.Filter{})
	if struck := w.logged(destruct.Struck); struck[0].Piece != who.ID || len(w.logged(destruct.Felled)) != 1 || ground.Point[1] > -0.05 {
		t.Errorf("%d were felled, and the ground is at %v", len(w.logged(destruct.Felled)), ground.Point)
	}
}

func TestABulletStopsInAMoverButNotInWhoeverFiresIt(t *testing.T) {
	w := walled(t, fracture.Wood(), 0.02)
	var movers [2]destruct.ID
	for i, z := range []float32{5, 2} {
		var err error
		movers[i], err = w.AddMover(destruct.MoverDef{Position: point{0, 0, z}})
		w.must(err)
	}
	w.fire(0, 1.2)
	w.must(w.Strike(movers[0], point{0, 1, 5}, point{1, 0, 0}, 400))
	w.run(0.1)
	struck := w.logged(destruct.Struck)
	if pushed, _ := w.Mover(movers[0]); len(struck) != 2 || struck[0].Piece != movers[1] || struck[0].Energy != rifle || struck[1].Piece != movers[0] || pushed.Position[0] <= 0 {
		t.Errorf("they struck %+v, and one is at %v", struck, pushed.Position)
	}
}

func TestBlowsAddUpUntilAWallHasAHole(t *testing.T) {
	w, blows := walled(t, fracture.Stone(), 0.2), 0
	for ; !w.isOpenAt(0, 1.5) && blows < 20; blows++ {
		hit, _ := w.Raycast(point{0, 1.5, 2}, point{0, 0, -1}, 4, physics.Filter{})
		w.must(w.Strike(hit.Piece, hit.Point, point{0, 0, -1}, 400))
		w.run(0.5)
	}
	if w.expectSound(); blows < 3 || blows > 10 || w.heaviest().Mass.Total < 0.99*6240 || len(w.loose()) < blows {
		t.Errorf("after %d blows, %g kg stand and %d chips are loose", blows, w.heaviest().Mass.Total, len(w.loose()))
	}
}

func TestAMoverWalksThroughAHammeredDoorway(t *testing.T) {
	w := walled(t, fracture.Wood(), 0.02)
	for i := range 8 * 20 {
		if hit, met := w.Raycast(point{0.1*float32(i%8) - 0.35, 0.05 + 0.1*float32(i/8), 0.02}, point{0, 0, -1}, 0.04, physics.Filter{}); met {
			w.must(w.Strike(hit.Piece, hit.Point, point{0, 0, -1}, 400))
			w.run(0.05)
		}
	}
	walker, err := w.AddMover(destruct.MoverDef{Position: point{0, 0, 2}})
	w.must(err)
	w.Walk(walker, point{0, 0, -2})
	w.run(2)
	if at, _ := w.Mover(walker); at.Position[2] > -1 || !w.heaviest().Fixed || w.heaviest().Mass.Total < 100 {
		t.Errorf("it got to %v, and %g kg stand", at.Position, w.heaviest().Mass.Total)
	}
}

func TestABlowFallsOnOnePiece(t *testing.T) {
	w := weightless(t)
	vase := destruct.PropDef{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic()}
	struck, anvil := w.put(vase), w.cube(fracture.Steel(), 0.3, physics.State{Position: point{5, 0, 0}})
	vase.Position = point{0, 0, 3}
	spared := w.put(vase)
	w.must(w.Strike(anvil, point{5, 0, 9}, point{0, 0, -1}, 360))
	for range 2 { // the second lands on a shard
		w.must(w.Strike(struck, w.piece(struck).Centre(), point{-1, 0, 0}, 500))
	}
	w.run(0.05)
	blow, speed := w.logged(destruct.Struck)[0], 5*12/(5+7850*0.027)
	if blow.Piece != anvil || blow.Point.Sub(point{5, 0, 0.15}).Len() > 1e-5 || blow.Energy != 360 || math.Abs(float64(w.piece(anvil).Velocity[2])+speed) > 1e-4 {
		t.Errorf("the blow is %+v, and the anvil has the velocity %v", blow, w.piece(anvil).Velocity)
	}
	if w.has(struck) || !w.has(spared) || len(w.loose()) < 7 {
		t.Errorf("there are %d pieces", len(w.loose()))
	}
}

func TestAHeavyBlowShattersWhatHasJustComeLooseOrFallsInALump(t *testing.T) {
	w := walled(t, fracture.Brick(), 0.3)
	w.carveBox(point{-3, 2, -1}, point{3, 2.05, 1})
	top, slab := w.loose()[0].ID, slabDef(fracture.Brick(), 0.3)
	slab.Anchors, slab.Position = nil, point{10, 1, 0}
	beside := slab
	beside.Position[0] += 4
	lump, err := w.AddStructure([]destruct.PropDef{slab, beside}, unyielding)
	w.must(err)
	for _, id := range []destruct.ID{top, lump[0]} {
		w.must(w.Strike(id, w.piece(id).Centre(), point{0, 0, -1}, 30*w.piece(id).Mass.Total))
		dust := w.Stats().MassRemoved
		if w.land(); w.has(id) || w.Stats().MassRemoved > dust+1 {
			t.Errorf("it is whole: %t, and %g kg turned to dust", w.has(id), w.Stats().MassRemoved-dust)
		}
	}
	if len(w.logged(destruct.Shattered)) != 2 {
		t.Errorf("%d shattered", len(w.logged(destruct.Shattered)))
	}
}

func TestEveryBlowWearsABoulder(t *testing.T) {
	for _, side := range []float32{0.3, 0.8, 2} {
		w := onFloor(t)
		w.cube(fracture.Stone(), side, physics.State{Position: point{0, side / 2, 0}})
		for i := range 6 {
			before := w.heaviest()
			w.must(w.Strike(before.ID, before.Centre().Add(point{0.1, side, 0}), point{0, -1, 0}, 400))
			if w.run(0.2); w.has(before.ID) {
				t.Fatalf("blow %d does nothing to %g kg", i, before.Mass.Total)
			}
		}
	}
}

func TestAShotStructureStandsWithItsBonds(t *testing.T) {
	w, random := newWorks(t, destruct.Options{}), rand.New(rand.NewPCG(1, 2))
	parts := w.tower(3, 4)
	for i := range parts {
		parts[i].Unbreakable = false
	}
	w.build(w.founded(parts), lime)
	area := func() (sum float64) {
		for _, bond := range w.bonds() {
			sum += float64(bond.Area)
		}
		return sum
	}
	whole := area()
	for i := range 60 {
		w.check(w.Shoot(destruct.Shot{Origin: point{3*random.Float32() - 1.5, 2 * random.Float32(), 9}, Direction: point{0, 0, -1}, Energy: rifle}))
		w.run(i % 3)
	}
	for i := range 60 { // and along one joint
		w.check(w.Shoot(destruct.Shot{Origin: point{0.01 * float32(i), 1, 9}, Direction: point{0, 0, -1}, Energy: 4 * rifle}))
	}
	w.run(30)
	if left := area(); w.count(destruct.Carved) < 55 || w.count(destruct.Loosened)+w.count(destruct.Cracked) > 0 || left > whole-0.01 || left < 0.98*whole {
		t.Errorf("after %d holes, %d parts are loose, and %g m² of bonds are left of %g", w.count(destruct.Carved), w.count(destruct.Loosened), left, whole)
	}
}

func TestAHammerKnocksAPartOutOfAStructure(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	parts := w.build(w.founded([]destruct.PropDef{w.ashlar(0, 0.05, 0, point{0.2, 0.1, 0.1}), w.ashlar(0, 0.15, 0, point{0.2, 0.1, 0.1})}), lime)
	w.check(w.Strike(parts[1], point{0, 0.15, 0.05}, point{0, 0, -1}, 800))
	if w.run(20); w.piece(parts[1]).Position[2] > -0.5 {
		t.Errorf("it is at %v", w.piece(parts[1]).Position)
	}
}

// skirmish fires, hammers or carves at random before each of some steps.
func (w *trial) skirmish(seed uint64, steps int) {
	random := rand.New(rand.NewPCG(seed, 7))
	for range steps {
		from, to := point{0, 2, 6}.Add(specimen.Direction(random)), point{6*random.Float32() - 3, 1.2 * random.Float32(), 0}
		switch hit, met := w.Raycast(from, to.Sub(from), 20, physics.Filter{}); {
		case random.IntN(3) > 0:
			w.must(w.Shoot(destruct.Shot{Origin: from, Direction: to.Sub(from), Energy: rifle}))
		case met && random.IntN(2) > 0:
			w.must(w.Strike(hit.Piece, hit.Point, to.Sub(from), 500))
		case met:
			w.must(w.Carve(specimen.Cube(0.15).Mesh(), physics.State{Position: hit.Point}))
		}
		w.step(1.0 / stepsPerSecond)
	}
}

func TestASkirmishGoesTheSameFromASaveOrASnapshotOnAnyCores(t *testing.T) {
	for seed := range uint64(2) {
		w, wall := crowdedWorld(t), slabDef(fracture.Brick(), 0.1)
		wall.Position = point{2.5, 0, 2}
		w.put(wall)
		w.skirmish(seed, 30)
		twin, snapshot := loaded(t, w.save(), levelGround), w.Snapshot()
		w.skirmish(seed+100, 10)
		w.must(w.Restore(snapshot))
		w.skirmish(seed+1, 30)
		cores := runtime.GOMAXPROCS(1)
		twin.skirmish(seed+1, 30)
		runtime.GOMAXPROCS(cores)
		if w.Hash() != twin.Hash() || len(twin.logged(destruct.Carved)) < 5 || len(twin.logged(destruct.Failed)) > 0 {
			t.Errorf("seed %d: it has %+v, and from the save %+v after %d carvings", seed, w.Stats(), twin.Stats(), len(twin.logged(destruct.Carved)))
		}
	}
}

// BenchmarkSteadyFire is ten shots a second into one wall for five minutes. A step's time includes its shot.
func BenchmarkSteadyFire(b *testing.B) {
	for _, wall := range []destruct.PropDef{slabDef(fracture.Stone(), 0.3), slabDef(fracture.Wood(), 0.05)} {
		b.Run(wall.Material.Name, func(b *testing.B) {
			for b.Loop() {
				random, w, start := rand.New(rand.NewPCG(1, 2)), onFloor(b), heapInUse()
				w.put(wall)
				steps := make([]float64, 5*60*stepsPerSecond)
				for i := range steps {
					began := time.Now()
					if i%6 == 0 {
						from := point{0, 1.5, 8}
						w.must(w.Shoot(destruct.Shot{Origin: from, Direction: point{3.6*random.Float32() - 1.8, 0.3 + 2.5*random.Float32(), 0}.Sub(from), Energy: rifle}))
					}
					w.Step(1.0 / stepsPerSecond)
					steps[i] = time.Since(began).Seconds() * 1000
				}
				slices.Sort(steps)
				triangles := float64(w.heaviest().Mesh.TriangleCount())
				b.ReportMetric(steps[len(steps)*99/100], "p99-ms")
				b.ReportMetric(steps[len(steps)-1], "worst-ms")
				b.ReportMetric(triangles, "triangles")
				b.ReportMetric((heapInUse()-start)/triangles, "B/triangle")
				runtime.KeepAlive(w)
			}
		})
	}
}

func heapInUse() float64 {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
