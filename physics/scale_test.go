package physics_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

func withGround(options physics.WorldOptions) *physics.World {
	w := physics.NewWorld(options)
	must(w.Add(def{Kind: physics.Static, Shape: box(200, 1, 200), State: at(0, -1, 0)}))
	return w
}

// BenchmarkAmongStillBodies times changes and steps in a world of 20,000 bodies that don't move.
func BenchmarkAmongStillBodies(b *testing.B) {
	cube := box(0.4, 0.4, 0.4)
	for name, still := range map[string]def{"static": {Kind: physics.Static}, "asleep": {Asleep: true}} {
		w := withGround(physics.WorldOptions{})
		for i := range 20000 {
			still.Shape, still.State = cube, at(float32(i%200)-100, 0.4, float32(i/200)-50)
			must(w.Add(still))
		}
		w.Step(tick)
		b.Run(name+"/step", func(b *testing.B) {
			for b.Loop() {
				w.Step(tick)
			}
		})
		for what, kind := range map[string]physics.Kind{"static": physics.Static, "dynamic": physics.Dynamic} {
			b.Run(name+"/add "+what+", step, remove, step", func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					id := must(w.Add(def{Kind: kind, Shape: cube, State: at(float32(i*37%200)-100, 1.5, float32(i%100)-50)}))
					w.Step(tick)
					w.Remove(id)
					w.Step(tick)
				}
			})
		}
	}
}

// building is a hollow square tower of 2,000 bricks, 10 m across and high.
func building() *physics.Shape {
	var parts []physics.Part
	brick := box(0.25, 0.2, 0.25)
	for i := range 2000 {
		side := mgl32.QuatRotate(mgl32.DegToRad(float32(i/20%4*90)), vec{0, 1, 0})
		parts = append(parts, physics.Part{Shape: brick, Position: side.Rotate(vec{float32(i%20)/2 - 5, 0.2 + 0.4*float32(i/80), 5})})
	}
	return must(physics.Compound(parts...))
}

// timeSteps reports the median and the 99th percentile of the steps of fresh worlds.
func timeSteps(b *testing.B, steps int, build func() *physics.World) {
	b.Helper()
	var times []time.Duration
	for b.Loop() {
		w := build()
		for range steps {
			start := time.Now()
			w.Step(tick)
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*times[len(times)*99/100].Seconds(), "p99-ms")
}

func BenchmarkLargeCompound(b *testing.B) {
	shape, tilt := building(), mgl32.QuatRotate(0.3, vec{0.6, 0, 0.8})
	for name, states := range map[string][]state{
		"in flight":  {{Position: vec{0, 100, 0}, Spin: vec{0.5, 0, 1}}},
		"landing":    {{Position: vec{0, 4, 0}, Rotation: tilt}},
		"on another": {{}, {Position: vec{0, 10.5, 0}}},
	} {
		b.Run(name, func(b *testing.B) {
			timeSteps(b, 120, func() *physics.World {
				w := withGround(physics.WorldOptions{NoSleep: true})
				for _, s := range states {
					must(w.Add(def{Shape: shape, State: s}))
				}
				return w
			})
		})
	}
}

// BenchmarkFallingDebris drops shards of 10 to 40 cm from up to 10 m into an open heap. None may sleep.
func BenchmarkFallingDebris(b *testing.B) {
	for _, count := range []int{1000, 1500, 2000, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			timeSteps(b, 200, func() *physics.World {
				w, r := withGround(physics.WorldOptions{NoSleep: true, Workers: runtime.GOMAXPROCS(0)}), rand.New(rand.NewPCG(1, 1))
				for i := range count {
					points, radius := make([]vec, 10+r.IntN(11)), 0.05+0.15*r.Float32()
					for j := range points {
						points[j] = randomDirection(r).Mul(radius)
					}
					place := vec{float32(i / 25 % 10), float32(i%25) + 0.5, float32(i / 250)}.Mul(0.4)
					must(w.Add(def{Shape: must(physics.Hull(points)), State: state{Position: place}}))
				}
				return w
			})
		})
	}
}

func TestALargeCompoundLandsOnAnother(t *testing.T) {
	l, shape := onGround(t, physics.WorldOptions{}), building()
	lower, upper := l.add(def{Shape: shape}), l.add(def{Shape: shape, State: at(0, 10.3, 0)})
	l.settle(3, lower, upper)
	off := l.state(upper).Position.Sub(vec{0, 10, 0})
	l.near("the error in its height", off.Y(), 0, 0.002)
	l.near("how far it slid", off.Len(), 0, 0.05)
}
