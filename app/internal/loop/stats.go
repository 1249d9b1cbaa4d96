package loop

import (
	"encoding/json"
	"io"
	"math"
	"time"

	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/scene"
)

// bucketRatio is how much longer each bucket's durations are than the last's.
const bucketRatio = 1.01

// Timings is a histogram from a microsecond to minutes, so its size is the same however long the game runs.
type Timings struct {
	buckets [2000]int
	count   int
	longest time.Duration
}

// Add counts a duration.
func (t *Timings) Add(d time.Duration) {
	bucket := math.Round(math.Log(max(d.Seconds()*1e6, 1)) / math.Log(bucketRatio))
	t.buckets[min(int(bucket), len(t.buckets)-1)]++
	t.count++
	t.longest = max(t.longest, d)
}

// percentile returns the milliseconds that a share of the durations don't exceed.
func (t *Timings) percentile(share float64) float64 {
	microseconds, seen := float64(t.longest.Microseconds()), 0
	for bucket, count := range t.buckets {
		seen += count
		if share < 1 && float64(seen) >= share*float64(t.count) {
			microseconds = min(microseconds, math.Round(math.Pow(bucketRatio, float64(bucket))))
			break
		}
	}
	return microseconds / 1000
}

type percentiles struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

func (t *Timings) percentiles() percentiles {
	return percentiles{t.percentile(0.5), t.percentile(0.99), t.percentile(1)}
}

// SaveStats writes the statistics of a loop that has stopped.
func (l *Loop) SaveStats(path string, frameTimes *Timings) error {
	stats := struct {
		scene.Stats
		Frames  int         `json:"frames"`
		FrameMS percentiles `json:"frame_ms"`
		StepMS  percentiles `json:"step_ms"`
	}{l.world.Stats(), frameTimes.count, frameTimes.percentiles(), l.stepTimes.percentiles()}
	return safefile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stats)
	})
}
