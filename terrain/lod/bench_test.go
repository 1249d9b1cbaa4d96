package lod_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

var lands = []struct {
	name string
	terrain.Land
}{
	{"hills", hills},
	{"mountains", terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.002, Octaves: 8}, Amplitude: 200}},
	{"caves", terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.03}, Amplitude: 20, Caves: 2}},
}

// over returns a point 2 m above the land.
func over(land terrain.Land, x float32) v3 {
	eye := v3{x, land.Amplitude, 0}
	for land.Caves = 0; terrain.At(land, eye) > 2; {
		eye[1] -= 0.25
	}
	return eye
}

func megabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkFirstView times a whole view from nothing, and the coarse one that comes first.
func BenchmarkFirstView(b *testing.B) {
	for _, land := range lands {
		b.Run(land.name, func(b *testing.B) {
			var viewer *lod.Viewer
			var view *lod.View
			var first time.Duration
			ground, eye := endless(land.Land), over(land.Land, 0)
			for b.Loop() {
				start := time.Now()
				viewer = must(lod.NewViewer(lod.Options{}))
				must(viewer.Current(ground, eye))
				first = time.Since(start)
				view = must(viewer.Whole(ground, eye))
			}
			b.ReportMetric(first.Seconds()*1e3, "ms-to-first")
			b.ReportMetric(float64(view.Triangles), "triangles")
			b.ReportMetric(megabytes(), "MB")
			runtime.KeepAlive(viewer)
		})
	}
}

// BenchmarkTravel makes a whole view for each tenth of a second of a kilometre at 30 m/s. It keeps up if the load, which is the time that took over the time of the journey, is under one.
func BenchmarkTravel(b *testing.B) {
	const speed, length, stride = 30, 1000, 3
	for _, land := range lands {
		b.Run(land.name, func(b *testing.B) {
			viewer, ground := must(lod.NewViewer(lod.Options{})), endless(land.Land)
			must(viewer.Whole(ground, over(land.Land, 0)))
			most, x := 0, float32(0)
			for b.Loop() {
				for range length / stride {
					x += stride
					most = max(most, must(viewer.Whole(ground, over(land.Land, x))).Triangles)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(x/speed), "load")
			b.ReportMetric(float64(most), "triangles")
			b.ReportMetric(megabytes(), "MB")
			runtime.KeepAlive(viewer)
		})
	}
}
