package destruct_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

func TestACrashKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	for _, other := range []fracture.Material{fracture.Steel(), fracture.Ceramic(), fracture.Ice(), fracture.Stone().Rough()} {
		w := weightless(t)
		w.cube(fracture.Ceramic(), 0.4, physics.State{Position: point{-1, 0.1, 0}, Velocity: point{14, 0, 1}, Spin: point{1, 0, 0}})
		w.cube(other, 0.4, physics.State{Position: point{0.5, 0, 0}, Velocity: point{-3, 1, 0}})
		linear, angular, energy := w.motion()
		for step := 0; !w.Busy() && step < stepsPerSecond; step++ {
			w.step(1.0 / stepsPerSecond)
		}
		w.land()
		if breaks := len(w.logged(destruct.Shattered)); len(w.loose()) < 5 || other.Name == "ceramic" && breaks != 2 {
			t.Errorf("%s: %d breaks made %d pieces", other.Name, breaks, len(w.loose()))
		}
		if l, a, _ := w.motion(); l.Sub(linear).Len() > 1e-3*linear.Len()+1 || a.Sub(angular).Len() > 0.01*angular.Len() {
			t.Errorf("%s: momenta %v and %v became %v and %v", other.Name, linear, angular, l, a)
		}
		for range 20 {
			if _, _, now := w.motion(); now > energy {
				t.Fatalf("%s: %g J became %g", other.Name, energy, now)
			}
			w.step(1.0 / stepsPerSecond)
		}
	}
}

func TestABrittleCubeScattersOnlyIfDropped(t *testing.T) {
	w := onFloor(t)
	gentle := w.cube(fracture.Ceramic(), 0.4, physics.State{Position: point{20, 0.25, 0}})
	tough := cubeDef(fracture.Ceramic(), 0.4, physics.State{Position: point{-20, 5.2, 0}})
	tough.Unbreakable = true
	spared := w.put(tough)
	w.cube(fracture.Ceramic(), 0.4, physics.State{Position: point{0, 5.2, 0}})
	mass := w.accounted()
	w.run(5)
	away := slices.DeleteFunc(w.loose(), func(p destruct.Piece) bool { return !p.Debris || p.Centre().Len() < 0.6 })
	if len(away) < 5 || !w.has(gentle) || !w.has(spared) {
		t.Errorf("%d of %d pieces scattered; the others are whole: %t, %t", len(away), len(w.loose()), w.has(gentle), w.has(spared))
	}
	breaks := len(w.logged(destruct.Shattered))
	w.run(2)
	if len(w.logged(destruct.Shattered)) != breaks || math.Abs(w.accounted()-mass) > 1e-3*mass {
		t.Errorf("the chain of breaks goes on, or %g kg became %g", mass, w.accounted())
	}
}

func TestAStrikeIsReportedToBothSides(t *testing.T) {
	w := weightless(t)
	ball := w.cube(fracture.Steel(), 0.2, physics.State{Position: point{-1, 0, 0}, Velocity: point{2, 0, 0}})
	block := w.cube(fracture.Wood(), 1, physics.State{})
	w.run(0.5)
	struck := w.logged(destruct.Struck)
	if len(struck) != 2 {
		t.Fatalf("there are %d strikes", len(struck))
	}
	for _, e := range struck {
		other, out, material := block, point{1, 0, 0}, "steel"
		if e.Piece == block {
			other, out, material = ball, point{-1, 0, 0}, "wood"
		}
		if e.Other != other || e.Normal.Sub(out).Len() > 1e-3 || e.Material.Name != material || mgl32.Abs(e.Speed-2) > 0.01 || mgl32.Abs(e.Point.X()+0.5) > 0.04 || e.Energy <= 0 {
			t.Errorf("the strike is %+v", e)
		}
	}
}

func TestSmallOldDebrisGoesFirst(t *testing.T) {
	const budget = 100
	w := newTrial(t, destruct.Options{MaxBodies: budget, Physics: physics.WorldOptions{Gravity: &point{}}})
	keeper := w.cube(fracture.Stone(), 0.03, physics.State{Position: point{0, 5, 0}})
	for i := range budget + 60 {
		def := cubeDef(fracture.Stone(), 0.05+0.1*float32(i%2), physics.State{Position: point{float32(i), 0, 0}})
		def.Debris = true
		w.put(def)
	}
	mass := w.accounted()
	w.run(0.1)
	if debris := w.Stats().Debris; debris > 1.2*budget || !slices.ContainsFunc(w.loose(), func(p destruct.Piece) bool { return p.Fade > 0 }) {
		t.Errorf("there are %d pieces of debris, or none is fading", debris)
	}
	w.run(1)
	large := slices.DeleteFunc(w.loose(), func(p destruct.Piece) bool { return p.Mass.Total < 1 })
	if w.Stats().Debris != budget || len(large) != 80 || !w.has(keeper) || math.Abs(w.accounted()-mass) > 1e-6 {
		t.Errorf("%+v are left, %d of them large, and %g kg of %g", w.Stats(), len(large), w.accounted(), mass)
	}
}

func TestASliverTurnsToDust(t *testing.T) {
	w := weightless(t)
	w.cube(fracture.Stone(), 1, physics.State{})
	mass := w.accounted()
	w.must(w.Cut(slicer.Plane{Normal: point{1, 1, 1}, Offset: 1.49}))
	w.land()
	if len(w.logged(destruct.Crumbled)) != 1 || len(w.loose()) != 1 || math.Abs(w.accounted()-mass) > 1e-5*mass {
		t.Errorf("there are %d pieces, and %d specks", len(w.loose()), len(w.logged(destruct.Crumbled)))
	}
}

// BenchmarkBreak times the steps from a blow until its 70 shards are bodies with hulls and buffers.
func BenchmarkBreak(b *testing.B) {
	vase, err := destruct.Prepare(destruct.PropDef{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic()})
	if err != nil {
		b.Fatal(err)
	}
	pieces := 0
	for b.Loop() {
		w := weightless(b)
		w.put(vase)
		w.cube(fracture.Steel(), 0.2, physics.State{Position: point{-0.6, 0, 0}, Velocity: point{40, 0, 0}})
		w.run(0.1)
		for _, e := range w.logged(destruct.Added) {
			e.Mesh.Triangles()
		}
		pieces = len(w.loose())
	}
	b.ReportMetric(float64(pieces), "pieces")
}

// BenchmarkRubbleOnTerrain steps 1,000 shards that are kept awake on hills. Run it with -benchtime 600x.
func BenchmarkRubbleOnTerrain(b *testing.B) {
	const count = 1000
	w, random := newTrial(b, destruct.Options{Physics: physics.WorldOptions{Workers: runtime.GOMAXPROCS(0)}}), rand.New(rand.NewPCG(1, 1))
	w.lay(terrain.Land{Noise: terrain.Noise{Frequency: 0.14, Octaves: 3}, Amplitude: 1})
	var shards []destruct.ID
	for i := 0; len(shards) < count; i++ {
		prop := []assets.Prop{assets.Vase(), assets.Melon(), assets.Statue()}[i%3]
		broken, err := fracture.Shatter(prop.Mesh, fracture.Impact{Energy: 5000}, fracture.Ceramic(), &fracture.Options{Seed: uint64(i), MaxPieces: 70})
		w.must(err)
		at := physics.State{Position: point{2 * float32(i%3-1), 3 + 2*float32(i/9), 2 * float32(i/3%3-1)}}
		for _, shard := range broken.Pieces[:min(len(broken.Pieces), count-len(shards))] {
			shards = append(shards, w.put(destruct.PropDef{Mesh: shard, State: at, MaxHulls: 2, Unbreakable: true, AsDrawn: true}))
		}
	}
	w.run(3)
	var times []time.Duration
	for b.Loop() {
		for i, id := range shards {
			if p, _ := w.Piece(id); p.Asleep || (i+len(times))%120 == 0 {
				kick := p.Centre().Mul(-0.5).Add(specimen.Direction(random)).Add(point{0, 2, 0})
				w.ApplyImpulse(id, kick.Mul(p.Mass.Total), p.Centre())
			}
		}
		start := time.Now()
		w.Step(1.0 / stepsPerSecond)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(w.Stats().Awake), "awake")
}
