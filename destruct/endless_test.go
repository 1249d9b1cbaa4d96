package destruct_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

var (
	downs    = terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.02}, Amplitude: 3}
	topsoil  = []destruct.TerrainLayer{destruct.Turf(), destruct.Soil()}
	tenKm    = point{10240, 0, -10240}
	downward = point{0, -1, 0}
)

func onEndless(t testing.TB, workers int, def destruct.TerrainDef) *trial {
	w := newTrial(t, destruct.Options{Physics: physics.WorldOptions{Workers: workers}})
	def.Endless, def.Grid.CellSize, def.Tag = true, 0.25, 9
	ground, err := destruct.NewTerrain(def)
	w.must(err)
	w.SetTerrain(ground)
	return w
}

// surfaceAt returns the top of whatever is over a place.
func (w *trial) surfaceAt(place point) destruct.Hit {
	w.Helper()
	hit, met := w.Raycast(point{place[0], 50, place[2]}, downward, 1000, physics.Filter{})
	if !met {
		w.Fatalf("there is no ground at %v", place)
	}
	return hit
}

func (w *trial) walker(place point) destruct.ID {
	id, err := w.AddMover(destruct.MoverDef{Position: w.surfaceAt(place).Point})
	w.must(err)
	return id
}

func (w *trial) chunkCount() (count int) {
	for p := range w.Pieces() {
		if p.Terrain {
			count++
		}
	}
	return count
}

func TestFarGroundIsAsSmoothAsNearGround(t *testing.T) {
	var worstJolt [2]float32
	for i, home := range []point{{}, tenKm} {
		w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Func(func(p point) float32 { return terrain.At(downs, p.Sub(home)) })})
		var boxes []destruct.ID
		for x := range 6 {
			at := w.surfaceAt(home.Add(point{float32(2 * x), 0, 4})).Point // some are where chunks meet
			boxes = append(boxes, w.cube(fracture.Steel(), 0.1+0.15*float32(x), physics.State{Position: at.Add(point{0, 1, 0})}))
		}
		id := w.walker(home)
		var before destruct.Mover
		for step := range 300 {
			w.Walk(id, point{3, 0, -4})
			w.step(1.0 / stepsPerSecond)
			m, _ := w.Mover(id)
			if step > 5 {
				worstJolt[i] = max(worstJolt[i], m.Position.Sub(m.Previous).Sub(before.Position.Sub(before.Previous)).Len())
				if !m.OnGround {
					t.Fatalf("the walker left the ground at %v", m.Position)
				}
			}
			before = m
		}
		if gone := before.Position.Sub(home).Len(); gone < 24 || gone > 25.5 {
			t.Errorf("from %v the walker went %g m, not 25", home, gone)
		}
		for _, box := range boxes {
			if p := w.piece(box); !p.Asleep || w.Terrain().Solid(p.Position) {
				t.Errorf("a box at %v has not come to rest on the ground", p.Position)
			}
		}
	}
	if worstJolt[1] > worstJolt[0]+0.003 { // a float32 has steps of a millimetre there
		t.Errorf("a stride changes by %g m far away, and %g m near", worstJolt[1], worstJolt[0])
	}
}

func TestGroundComesAndGoesButWhatSleepsKeepsItsOwn(t *testing.T) {
	w := onEndless(t, 0, destruct.TerrainDef{Field: downs})
	hole := w.surfaceAt(point{0, 0, 10}).Point
	w.must(w.Dig(hole, 2, 2))
	box := w.cube(fracture.Steel(), 0.5, physics.State{Position: w.surfaceAt(point{0, 0, -10}).Point.Add(point{0, 0.5, 0})})
	w.run(3)
	dug, id, most := w.surfaceAt(hole).Point, w.walker(point{}), 0
	w.log = nil
	for range 600 {
		w.Walk(id, point{30, 0, 0})
		w.step(1.0 / stepsPerSecond)
		most = max(most, w.chunkCount())
	}
	if m, _ := w.Mover(id); m.Position[0] < 280 || !m.OnGround || most > 80 {
		t.Errorf("the walker ends at %v, and there were up to %d chunks", m.Position, most)
	}
	if woke := w.logged(destruct.Woke); len(woke) > 0 || !w.piece(box).Asleep {
		t.Errorf("the box woke %d times", len(woke))
	}
	if again := w.surfaceAt(hole).Point; again != dug || dug[1] > hole[1]-1 {
		t.Errorf("the ground at %v was dug to %v, and is at %v", hole, dug, again)
	}
	if size := len(w.save()); size > 40<<10 {
		t.Errorf("a save of one hole has %d bytes", size)
	}
}

func TestWhatFallsFarFindsTheGround(t *testing.T) {
	w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Land{Height: -700}})
	ball := w.put(destruct.PropDef{Mesh: cubeDef(fracture.Steel(), 0.3, physics.State{}).Mesh, Unbreakable: true, State: physics.State{Velocity: point{0, -400, 0}}})
	w.run(2.5)
	if y := w.piece(ball).Position[1]; y < -703 || y > -600 {
		t.Errorf("it is at a height of %g", y)
	}
}

func TestQueriesMeetGroundAnywhereAndChangeNothing(t *testing.T) {
	w := onEndless(t, 0, destruct.TerrainDef{Field: downs, Layers: topsoil, Filter: physics.Filter{Layers: 2}})
	w.walker(point{})
	w.run(0.1)
	hash, random := w.Hash(), rand.New(rand.NewPCG(1, 2))
	ball, _ := physics.Sphere(0.5)
	for range 25 {
		from := point{20000*random.Float32() - 10000, 30, 20000*random.Float32() - 10000}
		along := point{random.Float32() - 0.5, -0.01 - 0.1*random.Float32(), random.Float32() - 0.5}.Normalize()
		hit, met := w.Raycast(from, along, float32(math.Inf(1)), physics.Filter{})
		if p, _ := w.Piece(hit.Piece); !met || !p.Terrain || p.Tag != 9 || p.Material.Name != "turf" || mgl32.Abs(terrain.At(downs, hit.Point)) > 0.02 {
			t.Fatalf("a ray from %v along %v meets %v, of %+v", from, along, hit, p)
		}
		if _, met := w.Raycast(from, along, hit.Distance-0.1, physics.Filter{}); met {
			t.Error("a ray meets ground beyond its reach")
		}
		if _, met := w.Raycast(from, along, 1e4, physics.Filter{Ignores: 2}); met {
			t.Error("a ray meets ground that it ignores")
		}
		cast, met := w.Cast(ball, hit.Point.Add(point{0, 20, 0}), mgl32.QuatIdent(), downward, 50, physics.Filter{})
		overlaps := func(height float32) bool {
			return len(w.Overlap(ball, hit.Point.Add(point{0, height, 0}), mgl32.QuatIdent(), physics.Filter{})) > 0
		}
		if !met || mgl32.Abs(cast.Distance-19.5) > 0.05 || !overlaps(0.4) || overlaps(0.7) {
			t.Fatalf("a ball over %v falls %g m", hit.Point, cast.Distance)
		}
	}
	if w.Hash() != hash {
		t.Error("queries changed the world")
	}
}

func TestAllThatActsOnGroundFindsItFarAway(t *testing.T) {
	w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Land{}, Layers: topsoil})
	at := func(site float32) point { return tenKm.Add(point{100 * site, 0, 0}) }
	above := func(site, height float32) physics.State {
		return physics.State{Position: at(site).Add(point{0, height, 0})}
	}

	w.must(w.Strike(w.surfaceAt(at(0)).Piece, at(0), downward, 2e4))
	w.must(w.Shoot(destruct.Shot{Origin: at(1).Add(point{-300, 30, 0}), Direction: point{10, -1, 0}, Energy: 1e5}))
	w.must(w.Carve(cubeDef(fracture.Steel(), 2, physics.State{}).Mesh, above(2, 0)))
	sleeper := cubeDef(fracture.Steel(), 0.4, above(3, 0.2))
	sleeper.Asleep = true
	undermined := w.put(sleeper)
	w.must(w.Dig(at(3), 1.5, 100))

	post := cubeDef(fracture.Wood(), 0.4, above(4, 0.21))
	post.Rooted, post.Anchors = true, []destruct.Box{{Low: point{-0.2, -0.21, -0.2}, High: point{0.2, -0.19, 0.2}}}
	rooted := w.put(post)
	guard, err := w.AddCharacter(destruct.CharacterDef{Rig: stickFigure(t), State: above(5, 0)})
	w.must(err)
	kite := w.cube(fracture.Steel(), 0.3, above(6, 0.2))
	peg := at(6).Add(point{20, 0, 0})
	_, err = w.Join(w.surfaceAt(peg).Piece, kite, peg, point{-20, 0.2, 0}, physics.JointDef{Kind: physics.Distance})
	w.must(err)

	runner := w.walker(point{})
	for range 150 { // far enough for what is not needed to be taken up
		w.Walk(runner, point{90, 0, 0})
		w.step(1.0 / stepsPerSecond)
	}
	for site, name := range []string{"blow", "shot", "tool"} {
		if w.Terrain().Solid(at(float32(site)).Sub(point{0, 0.01, 0})) {
			t.Errorf("a %s leaves no mark", name)
		}
	}
	joints := len(slices.Collect(w.Joints()))
	if y := w.piece(undermined).Position[1]; y > -1 || y < -1.5 || !w.piece(rooted).Fixed || !w.piece(guard).Alive || joints != 1 {
		t.Errorf("the sleeper is at %g m; the post stands: %v; the guard lives: %v; there are %d joints", y, w.piece(rooted).Fixed, w.piece(guard).Alive, joints)
	}
}

// farLedge is 6 m long, and nearly as long as stone could be.
func farLedge(p point) float32 {
	box := func(centre, half point) float32 {
		d := p.Sub(tenKm).Sub(centre)
		return max(mgl32.Abs(d[0])-half[0], mgl32.Abs(d[1])-half[1], mgl32.Abs(d[2])-half[2])
	}
	return min(p[1]-0.1, box(point{-4.1, 4, 0.1}, point{4, 4.1, 4}), box(point{1.9, 7.1, 0.1}, point{4, 1, 0.5}))
}

func TestALedgeFallsAlikeOnAnyWorkersAndAcrossASaveAtAnyStep(t *testing.T) {
	def := destruct.TerrainDef{Field: terrain.Func(farLedge), Layers: topsoil}
	start := func(workers int) (*trial, destruct.ID) {
		w := onEndless(t, workers, def)
		w.must(w.Dig(tenKm.Add(point{0.4, 8.1, 0.1}), 1.1, 2))
		w.must(w.Explode(tenKm.Add(point{10, 0.2, 10}), 3e5))
		return w, w.walker(tenKm.Add(point{10, 0, -5}))
	}
	w, id := start(0)
	twin, _ := start(3)
	for step := range 90 {
		if step%9 == 1 {
			twin = loaded(t, twin.save(), &destruct.LoadOptions{Terrain: def, Workers: step % 4})
			twin.surfaceAt(point{float32(100 * step), 0, 0})
		}
		for _, each := range []*trial{w, twin} {
			each.Walk(id, point{20, 0, 0})
			each.step(1.0 / stepsPerSecond)
		}
		if w.Hash() != twin.Hash() {
			t.Fatalf("at step %d the worlds differ in %v", step, differing(w, twin))
		}
	}
	falls := w.logged(destruct.Cracked)
	if len(falls) == 0 || falls[0].Mass < 10e3 || len(falls[0].Children) == 0 || w.Terrain().Solid(tenKm.Add(point{5, 7, 0})) || len(w.logged(destruct.Cratered)) == 0 {
		t.Errorf("the falls of rock are %+v", falls)
	}
	if failed := w.logged(destruct.Failed); len(failed) > 0 {
		t.Error(failed[0].Err)
	}
}

func TestASaveOfEndlessGroundNeedsItsFieldButMayHaveOtherPaint(t *testing.T) {
	painter := func(name string) func(mesh.Data) mesh.Data {
		return func(d mesh.Data) mesh.Data { d.Materials = []mesh.Material{{Name: name}}; return d }
	}
	w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Func(point.Y), Paint: painter("old")})
	w.walker(point{})
	w.run(0.1)
	file := w.save()
	again := loaded(t, file, &destruct.LoadOptions{Terrain: destruct.TerrainDef{Field: terrain.Func(point.Y), Paint: painter("new")}})
	if got := again.piece(again.surfaceAt(point{0.6, 0, 0}).Piece).Mesh.Materials()[0].Name; got != "new" {
		t.Errorf("the ground is painted %q", got)
	}
	for want, field := range map[string]terrain.Field{"has no Field": nil, "gives other ground": downs} {
		_, err := destruct.Load(bytes.NewReader(file), &destruct.LoadOptions{Terrain: destruct.TerrainDef{Field: field, Paint: painter("old")}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADigShowsTheLayers(t *testing.T) {
	bounded := newTrial(t, destruct.Options{})
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Land{}, Grid: smallGrid, Layers: topsoil})
	bounded.must(err)
	bounded.SetTerrain(ground)
	for _, w := range []*trial{bounded, onEndless(t, 0, destruct.TerrainDef{Field: terrain.Land{}, Layers: topsoil})} {
		w.must(w.Dig(point{0, 0.2, 0}, 1.8, 100))
		w.land()
		for x, want := range map[float32]string{0: "stone", 1.62: "soil", 2.4: "turf"} {
			p := w.piece(w.surfaceAt(point{x, 0, 0}).Piece)
			d := p.Mesh.Triangles()
			if look := d.Materials[d.Ranges()[0].Material]; p.Material.Name != want || look.Name != want {
				t.Errorf("%g m from the middle it is %s and looks like %s, not %s", x, p.Material.Name, look.Name, want)
			}
		}
		if got := w.logged(destruct.Dug)[0].Material.Name; got != "turf" {
			t.Errorf("the spade sounds on %s", got)
		}
	}
}

func TestAFaultInEndlessGroundIsAnError(t *testing.T) {
	w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Func(func(p point) float32 { return p[1] + float32(0*math.Sqrt(float64(100-p[0]))) })})
	w.cube(fracture.Steel(), 1, physics.State{Position: point{200, 1, 0}})
	w.run(0.1)
	if failed := w.logged(destruct.Failed); len(failed) == 0 || !strings.Contains(failed[0].Err.Error(), "the field is NaN at (") {
		t.Errorf("the failures are %v", failed)
	}
	beyond := point{0, 0, 3e5}
	_, moverErr := w.AddMover(destruct.MoverDef{Position: beyond})
	_, propErr := w.Add(cubeDef(fracture.Steel(), 1, physics.State{Position: beyond}))
	for _, err := range []error{w.Dig(beyond, 1, 1), moverErr, propErr} {
		if err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("past the ground's end, got %v", err)
		}
	}
}

// BenchmarkOverNewGround drives a mover at 30 m/s, and fails if the ground is ever missing.
func BenchmarkOverNewGround(b *testing.B) {
	w := onEndless(b, 2, destruct.TerrainDef{Field: downs, Layers: topsoil})
	id := w.walker(point{})
	var steps []time.Duration
	for b.Loop() {
		start := time.Now()
		w.Walk(id, point{24, 0, 18})
		w.Step(1.0 / stepsPerSecond)
		steps = append(steps, time.Since(start))
		if m, _ := w.Mover(id); terrain.At(downs, m.Position) < -0.1 {
			b.Fatalf("the mover is under the ground at %v", m.Position)
		}
	}
	slices.Sort(steps)
	b.ReportMetric(steps[len(steps)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(steps[len(steps)-1].Seconds()*1000, "max-ms")
}
