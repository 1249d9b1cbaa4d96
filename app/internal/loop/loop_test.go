package loop

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/slicer"
)

func simulateSandbox(t *testing.T) *Loop {
	t.Helper()
	world, err := scene.New(scene.Config{Scene: "sandbox"})
	if err != nil {
		t.Fatal(err)
	}
	return New(world)
}

func TestCommandsSentJustBeforeStoppingAreDone(t *testing.T) {
	s := simulateSandbox(t)
	stop := s.Start(func(*Moment) {})
	for tier := range 5 {
		s.Send(scene.Command{Action: scene.ChooseTier, Value: float32(tier)})
	}
	stop()
	if got := s.Latest().Frame.Tier; got != slicer.ConcaveSections {
		t.Errorf("the tier is %v", got)
	}
}

func TestWorldGoesOnWhileDeliveryIsStuck(t *testing.T) {
	s, stuck, done := simulateSandbox(t), make(chan struct{}), make(chan int)
	defer s.Start(func(*Moment) { <-stuck })()
	defer close(stuck)
	last := -1
	for range 5 {
		s.post(func(*scene.World) { done <- s.steps })
		step := <-done
		if step <= last {
			t.Errorf("step %d came after step %d", step, last)
		}
		last = step
	}
}

func TestASceneChangeWaitsForItsSceneOnlyInRealTime(t *testing.T) {
	s := simulateSandbox(t)
	s.Send(scene.Command{Action: scene.NextScene})
	s.Send(scene.Command{Action: scene.NextScene})
	s.step(time.Now())
	if now := s.Latest(); !now.Loading || now.Frame.Scene == scene.Names()[2] {
		t.Errorf("the step waited for %s", now.Frame.Scene)
	}
	s.Step()
	if now := s.Latest(); now.Loading || now.Frame.Scene != scene.Names()[2] {
		t.Errorf("two changes lead to %s", now.Frame.Scene)
	}
}

func TestEachModelsCopyrightIsKeptOnce(t *testing.T) {
	var s Loop
	s.Credit(&meshio.Model{Copyright: "Ann"}, &meshio.Model{}, &meshio.Model{Copyright: "Ann"})
	s.Drop(&meshio.Model{Copyright: "Bo"}, record.ModelFile{})
	if got := s.Copyright(); got != "Ann; Bo" {
		t.Errorf("got %q", got)
	}
}

func TestClockCatchesUpOnlyAfterShortDelays(t *testing.T) {
	last := time.Unix(100, 0)
	if got := nextDue(last, last.Add(5*StepTime)); !got.Equal(last.Add(StepTime)) {
		t.Errorf("after a short delay the next step is due in %v", got.Sub(last))
	}
	if got := nextDue(last, last.Add(time.Hour)); !got.Equal(last.Add(time.Hour)) {
		t.Errorf("after an hour the next step is due in %v", got.Sub(last))
	}
}

func TestLagFallsOverOneStep(t *testing.T) {
	m := Moment{Frame: &scene.Frame{}, due: time.Unix(100, 0)}
	for after, want := range map[time.Duration]float64{0: 1, StepTime / 4: 0.75, 3 * StepTime: 0} {
		if got := m.Lag(m.due.Add(after)); math.Abs(float64(got)-want) > 1e-4 {
			t.Errorf("after %v the lag is %v, want %v", after, got, want)
		}
	}
}

func TestStatsHoldTheWorldAndPercentiles(t *testing.T) {
	var frames Timings
	for ms := range 1000 {
		frames.Add(time.Duration(ms+1) * time.Millisecond)
	}
	path := filepath.Join(t.TempDir(), "stats.json")
	if err := simulateSandbox(t).SaveStats(path, &frames); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Scene   string
		Frames  int
		FrameMS map[string]float64 `json:"frame_ms"`
		StepMS  map[string]float64 `json:"step_ms"`
	}
	if err := json.Unmarshal(text, &got); err != nil || got.Scene != "sandbox" || got.Frames != 1000 || len(got.StepMS) != 3 {
		t.Fatalf("error %v in %s", err, text)
	}
	for name, want := range map[string]float64{"p50": 500, "p99": 990, "max": 1000} {
		if math.Abs(got.FrameMS[name]/want-1) > 0.01 {
			t.Errorf("%s is %v, want %v", name, got.FrameMS[name], want)
		}
	}
}

func TestASuspendedLoopTakesNoSteps(t *testing.T) {
	l := simulateSandbox(t)
	l.Suspend(true)
	delivered := make(chan *Moment, 1)
	defer l.Start(func(m *Moment) {
		select {
		case delivered <- m:
		default:
		}
	})()
	time.Sleep(5 * StepTime)
	if steps := l.Latest().Steps; steps != 0 {
		t.Errorf("it took %d steps", steps)
	}
	l.Suspend(false)
	<-delivered
}
