package scene

import (
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

func cube(w *World, material fracture.Material, side float32, state physics.State) *body {
	half := v3{side, side, side}.Mul(0.5)
	return w.add(newForm(&kind{name: "cube", material: material}, specimen.Box(half.Mul(-1), half).Mesh()), state)
}

func named(w *World, name string) []*body {
	return slices.DeleteFunc(slices.Clone(w.bodies), func(b *body) bool { return b.name != name })
}

func kinetic(w *World) (energy float64) {
	for _, b := range loose(w) {
		v, spin := geom.From(b.state.Velocity), geom.From(b.state.Spin)
		energy += (float64(b.mass.Total)*v.Len2() + spin.Dot(b.inertia(b.frame().Rotation).Apply(spin))) / 2
	}
	return energy
}

// accounted returns the mass that is in the world or on its ledger.
func accounted(w *World) float64 {
	mass := w.Stats().MassRemoved
	for _, b := range w.bodies {
		if !b.scenery {
			mass += float64(b.mass.Total)
		}
	}
	return mass
}

func throwAt(w *World, target v3, steps int) {
	w.Do(Command{Action: Charge})
	run(w, steps)
	w.Do(Command{Action: Throw, Eye: target.Add(v3{0, 0.8, 5}), To: target})
}

func TestACrashKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	for _, other := range []fracture.Material{steel, ceramic, ice, stone} {
		w := bare()
		w.physics, w.bodies = physics.NewWorld(physics.WorldOptions{Gravity: &v3{}}), nil
		cube(w, ceramic, 0.4, physics.State{Position: v3{-1, 0.1, 0}, Velocity: v3{14, 0, 1}, Spin: v3{1, 0, 0}})
		cube(w, other, 0.4, physics.State{Position: v3{0.5, 0, 0}, Velocity: v3{-3, 1, 0}})
		linear, angular := momenta(w)
		energy := kinetic(w)
		for step := 0; len(w.jobs) == 0 && step < Rate; step++ {
			w.Step()
		}
		w.landJobs(math.MaxInt)
		if broken := len(w.bodies) - 2; broken < 3 || other.Name == "ceramic" && w.Stats().Fractures != 2 {
			t.Errorf("%s: %d fractures made %d bodies", other.Name, w.Stats().Fractures, len(w.bodies))
		}
		if l, a := momenta(w); l.Sub(linear).Len() > 1e-3*linear.Len()+1 || a.Sub(angular).Len() > 0.01*angular.Len() {
			t.Errorf("%s: momenta %v and %v became %v and %v", other.Name, linear, angular, l, a)
		}
		for range 20 {
			if now := kinetic(w); now > energy {
				t.Fatalf("%s: %g J became %g", other.Name, energy, now)
			}
			w.Step()
		}
	}
}

func TestABrittleCubeScattersOnlyIfDropped(t *testing.T) {
	w := bare()
	cube(w, ceramic, 0.4, physics.State{Position: v3{0, 0.25, 0}})
	if run(w, 2*Rate); len(loose(w)) != 1 {
		t.Errorf("set down gently, it became %d pieces", len(loose(w)))
	}

	w = bare()
	cube(w, ceramic, 0.4, physics.State{Position: v3{0, 5.2, 0}})
	mass := accounted(w)
	run(w, 2*Rate) // it falls for the first second
	away := slices.DeleteFunc(loose(w), func(b *body) bool { return math.Hypot(b.centre().X, b.centre().Z) < 0.6 })
	if len(away) < 5 {
		t.Errorf("%d of %d pieces scattered", len(away), len(loose(w)))
	}
	run(w, 3*Rate)
	fractures := w.Stats().Fractures
	if run(w, 3*Rate); w.Stats().Fractures != fractures {
		t.Error("the chain of breaks goes on")
	}
	if math.Abs(accounted(w)-mass) > 1e-3*mass {
		t.Errorf("%g kg became %g", mass, accounted(w))
	}
}

func TestABallGoesThroughAPaneAndLeavesItsEdges(t *testing.T) {
	w := bare()
	w.buildPane(v3{})
	throwAt(w, v3{0.1, 1.2, 0}, 0)
	run(w, Rate)
	if z := named(w, "ball")[0].centre().Z; z > -2 {
		t.Errorf("the ball got to z = %.2f", z)
	}
	shards := named(w, "pane")
	fixed := slices.DeleteFunc(slices.Clone(shards), func(b *body) bool { return !b.anchored })
	if len(fixed) < 4 || len(shards)-len(fixed) < 10 {
		t.Errorf("%d of %d shards are in the frame", len(fixed), len(shards))
	}
	for _, b := range fixed {
		if reach := b.box.Max.Abs().Max(b.box.Min.Abs()); reach.X < 0.8 && reach.Y < 0.75 {
			t.Errorf("a shard hangs in the air at %v", b.centre())
		}
	}
}

func TestATapShattersTheVaseOnAnyCores(t *testing.T) {
	play := func(cores int) Stats {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		w := open(t, Config{})
		throwAt(w, v3{0, 1, 0}, 0)
		if run(w, Rate); len(named(w, "vase")) < 10 {
			t.Errorf("the vase is in %d pieces", len(named(w, "vase")))
		}
		return w.Stats()
	}
	if one, four := play(1), play(4); one != four {
		t.Errorf("one core gave %+v, four gave %+v", one, four)
	}
}

func TestSlicesShatterAndShardsSlice(t *testing.T) {
	w := open(t, Config{})
	w.Do(stroke(v3{-0.6, 1.4, 0}, v3{0.6, 0.9, 0}))
	if run(w, 3*Rate); w.Stats().Slices != 1 || w.Stats().Fractures != 0 {
		t.Fatalf("a slice that slid onto the grass gave %+v", w.Stats())
	}
	throwAt(w, named(w, "vase")[0].centre().Vec3(), 20)
	if run(w, 2*Rate); w.Stats().Fractures == 0 {
		t.Fatal("the slice didn't shatter")
	}
	shards := slices.DeleteFunc(named(w, "vase"), func(b *body) bool { return b.breaks == 0 })
	shard := shards[0]
	at := shard.centre().Vec3()
	w.Do(stroke(at.Sub(v3{0, 1, 0}), at.Add(v3{0, 1, 0})))
	if run(w, 3); w.holds(shard) {
		t.Error("the shard wasn't sliced")
	}
}

func TestSmallOldDebrisGoesFirst(t *testing.T) {
	w := bare()
	for i := range mostBodies + 40 {
		side := 0.05 + 0.1*float32(i%2)
		cube(w, stone, side, physics.State{Position: v3{float32(i % 24), side / 2, float32(i / 24)}}).debris = true
	}
	if cube(w, stone, dustSize/2, physics.State{}) != nil || len(w.specks.all) == 0 {
		t.Error("a speck didn't become dust")
	}
	mass := accounted(w)
	if run(w, 5); len(w.bodies) > mostBodies || !slices.ContainsFunc(w.Frame().Pieces, func(p Piece) bool { return p.Fade > 0 }) {
		t.Errorf("there are %d bodies, or none is fading", len(w.bodies))
	}
	run(w, Rate)
	large := slices.DeleteFunc(loose(w), func(b *body) bool { return b.mass.Total < 1 })
	if len(w.bodies) != usualBodies || len(large) != (mostBodies+40)/2 || math.Abs(accounted(w)-mass) > 1e-6 {
		t.Errorf("%d bodies are left, %d of them large, and %g kg of %g", len(w.bodies), len(large), accounted(w), mass)
	}
}

func TestProjectilesCycleAndChargingThrowsHarder(t *testing.T) {
	w := bare()
	for i, name := range []string{"ball", "brick", "cannonball", "vase", "ball"} {
		throwAt(w, v3{3 * float32(i), 0, 0}, 10*i)
		b := w.bodies[len(w.bodies)-1]
		if speed := b.state.Velocity.Len(); b.name != name || w.Frame().Projectile != name || math.Abs(float64(speed)-float64(tapSpeed+4*i)) > 1 {
			t.Errorf("throw %d was a %s at %g m/s", i, b.name, speed)
		}
		w.Do(Command{Action: NextProjectile})
	}
	if run(w, Rate); len(named(w, "vase")) < 2 || len(named(w, "cannonball")) != 1 {
		t.Error("the vase must break, and the cannonball not")
	}
}

func TestAGrabLiftsByThePointAndFlings(t *testing.T) {
	w := bare()
	b, eye := cube(w, wood, 0.4, physics.State{Position: v3{0, 0.2, 0}}), v3{0, 1, 5}
	w.Do(Command{Action: Grab, Eye: eye, To: v3{0.15, 0.35, 0.2}})
	w.Do(Command{Action: Drag, Eye: eye, To: v3{0, 2, 0}})
	run(w, 2*Rate)
	if gap := b.frame().Apply(geom.V(0.15, 0.15, 0.2)).Sub(w.grip.target).Len(); gap > 0.05 || b.centre().Y < 1.4 || len(w.Frame().Lines) == 0 {
		t.Errorf("it hangs at %v, %g m from the pointer", b.centre(), gap)
	}
	for i := range 15 {
		w.Do(Command{Action: Drag, Eye: eye, To: v3{0.12 * float32(i), 2, 0}})
		w.Step()
	}
	w.Do(Command{Action: Release})
	if run(w, 5); b.state.Velocity.X() < 3 {
		t.Errorf("it was flung at %v", b.state.Velocity)
	}
}

func TestAThinShelfBreaksOnlyUnderAHeavyLoad(t *testing.T) {
	for _, material := range []fracture.Material{wood, steel} {
		w := bare()
		w.buildShelf(v3{})
		material.Density = map[string]float64{"wood": 100, "steel": steel.Density}[material.Name]
		w.place(steelWeight(), material, placing{at: v3{0, 0.43, 0}})
		if run(w, 2*Rate); len(named(w, "shelf")) > 1 != (material.Name == "steel") {
			t.Errorf("under %s, the shelf is in %d pieces", material.Name, len(named(w, "shelf")))
		}
	}
}

func TestADroppedWeightGoesThroughTheShelf(t *testing.T) {
	w := bare()
	w.buildShelf(v3{})
	w.place(steelWeight(), steel, placing{at: v3{0.1, 1.2, 0.1}})
	run(w, 2*Rate)
	if at := named(w, "weight")[0].centre(); at.Y > 0.45 || math.Abs(at.Z) > 0.4 {
		t.Errorf("the weight came to rest at %v", at)
	}
}

func TestThePressCrushesAndIsStalledBySteel(t *testing.T) {
	w := bare()
	w.buildPress(v3{})
	for _, name := range []string{"melon", "vase", "ice"} {
		for step := 0; len(named(w, name)) < 2; step++ {
			if w.Step(); step > 15*Rate {
				t.Fatalf("the %s wasn't crushed", name)
			}
		}
	}

	w = bare()
	w.buildPress(v3{})
	w.remove(w.inPress()[0])
	w.place(steelWeight(), steel, placing{at: w.press.anvil})
	for range 9 * Rate {
		if w.Step(); w.press.ram[0].centre().Y < 0.82 || w.Stats().Fractures > 0 {
			t.Fatalf("the ram went through steel, to %v", w.press.ram[0].centre())
		}
	}
}

// BenchmarkBreak times a 100-piece break with its hulls and buffers, and the steps that follow it.
func BenchmarkBreak(b *testing.B) {
	props := []assets.Prop{assets.Vase(), assets.Block("block", v3{0.6, 0.6, 0.6}, timber, assets.Plain)}
	for _, prop := range props {
		b.Run(prop.Name, func(b *testing.B) {
			var job time.Duration
			var longest []time.Duration // of each break
			pieces := 0
			for b.Loop() {
				w := bare()
				w.place(prop, ceramic, placing{at: v3{0, 1, 0}})
				whole, point := w.bodies[1], v3{0, 0, 0.28}
				start := time.Now()
				result := whole.wrecked(fracture.Shatter(whole.mesh, fracture.Impact{Point: point, Energy: 2e4}, ceramic, &fracture.Options{MaxPieces: 100}))
				for _, f := range result.pieces {
					f.mesh.Triangles()
				}
				job, pieces = job+time.Since(start), len(result.pieces)
				w.startJob(0, func() func() {
					return func() {
						motions, _ := burst(whole, result.pieces, whole.frame().Apply(geom.From(point)), geom.Vec{}, burstShare*result.left, w.random)
						w.replace(whole, result.pieces, motions, whole.centre())
					}
				})
				var slowest time.Duration
				for range 10 {
					start = time.Now()
					w.Step()
					slowest = max(slowest, time.Since(start))
				}
				longest = append(longest, slowest)
			}
			b.ReportMetric(float64(pieces), "pieces")
			b.ReportMetric(job.Seconds()*1000/float64(b.N), "job-ms")
			slices.Sort(longest)
			b.ReportMetric(longest[len(longest)/2].Seconds()*1000, "longest-step-ms")
			b.ReportMetric(slices.Max(longest).Seconds()*1000, "worst-run-step-ms")
		})
	}
}
