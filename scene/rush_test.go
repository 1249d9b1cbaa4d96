package scene

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// awaitVolley opens rush and plays until its fourth volley, which has a robot, is in reach and time is slow.
func awaitVolley(t testing.TB) *World {
	w := open(t, Config{Scene: "rush"})
	run(w, (16+3*34+18)*Rate/10)
	w.Do(Command{Action: SlowDown, Value: 1})
	return w
}

// slash makes a short stroke through the middle of the view, at another angle each time.
func slash(w *World, turn int) {
	half := mgl32.Rotate3DZ(0.37*float32(turn%7) - 1.1).Mul3x1(v3{0.2, 0, 0})
	middle := v3{1.1 * float32(turn%3-1), 2.2 - 0.02*float32(turn), 0}
	w.Do(Command{Action: Cut, Eye: v3{0, 2, 5.4}, From: middle.Sub(half), To: middle.Add(half)})
}

func TestTwentyStrokesInRushScoreAndSpareTheSet(t *testing.T) {
	w := awaitVolley(t)
	set := len(named(w, "plinth"))
	for turn := range 20 {
		slash(w, turn)
		run(w, 6)
	}
	counters := w.Frame().Counters
	if parts := counters[0].Value; parts < 60 || counters[1].Value != parts || len(named(w, "robot")) < 4 || len(named(w, "plinth")) != set {
		t.Errorf("the counters are %+v, and the robot is in %d", counters, len(named(w, "robot")))
	}
	w.Do(Command{Action: Reset})
	if after := w.Frame().Counters; after[0].Value != 0 || after[1] != counters[1] {
		t.Errorf("after a reset they are %+v", after)
	}
}

func TestARoundOfRushEndsAndLeavesTheAvenueClear(t *testing.T) {
	w := open(t, Config{Scene: "rush"})
	bodies := w.Stats().Bodies
	run(w, 32*Rate)
	if notice := w.Frame().Notice; !strings.HasPrefix(notice, "Round over") || w.Stats().Bodies != bodies {
		t.Errorf("the notice is %q, and %d bodies have become %d", notice, bodies, w.Stats().Bodies)
	}
}

// BenchmarkTwentyStrokes times each step of a flurry with its commands, at the pace of play so that jobs have their time.
func BenchmarkTwentyStrokes(b *testing.B) {
	var times []time.Duration
	parts := 0
	for b.Loop() {
		w := awaitVolley(b)
		for step := range 20 * 8 {
			start := time.Now()
			if step%8 == 0 {
				slash(w, step/8)
			}
			w.Step()
			times = append(times, time.Since(start))
			time.Sleep(time.Second/Rate - time.Since(start))
		}
		parts = w.Frame().Counters[0].Value
	}
	slices.Sort(times)
	b.ReportMetric(float64(parts), "parts")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(slices.Max(times).Seconds()*1000, "worst-ms")
}
