package scenes

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

func init() {
	stage.Register(stage.Scene{
		Name: "quarry", Order: 4, Summary: "A canyon with no end, and bridges of rock to bring down",
		Hint:       "Drag down through each end of the bridge, or across the arch's legs. E digs, and F walks.",
		Home:       play.Camera{Target: mgl32.Vec3{-0.5, 7.5, 0}, Yaw: 0.26, Pitch: 0.09, Distance: 31},
		BombEnergy: 400_000, Build: buildQuarry,
	})
}

func buildQuarry(s *stage.Stage) {
	q := &quarry{s, landscape.Canyon{Seed: s.Seed, Frequency: 0.06, Amplitude: 7}}
	q.canyon.Settle(s)
	s.Add(q)
	s.MoreViews = []stage.View{{Name: "GPU preview", Draw: func(f *play.Frame) { f.Preview = true }}}
}

// quarry lets the player reshape the canyon. Endless ground is made only where it is needed, so each key shows the real thing at once.
type quarry struct {
	stage  *stage.Stage
	canyon landscape.Canyon
}

// withinKnobs returns the nearest canyon that the knobs reach.
func withinKnobs(c landscape.Canyon) landscape.Canyon {
	return landscape.Canyon{Seed: c.Seed, Frequency: mgl32.Clamp(c.Frequency, 0.02, 0.2), Amplitude: mgl32.Clamp(c.Amplitude, 0, 10)}
}

func (q *quarry) Do(c play.Command) bool {
	if c.Action != play.Knob {
		return false
	}
	next := q.canyon
	switch c.Value {
	case 'N':
		next.Seed++
	case '←':
		next.Frequency -= 0.01
	case '→':
		next.Frequency += 0.01
	case '↓':
		next.Amplitude -= 0.5
	case '↑':
		next.Amplitude += 0.5
	}
	if next = withinKnobs(next); next != q.canyon {
		q.canyon = next
		next.Settle(q.stage)
		q.sweep()
	}
	return true
}

// sweep clears away what new walls would bury or leave in the air, and the moments to undo, which hold the old walls.
func (q *quarry) sweep() {
	q.stage.Forget()
	for piece := range q.stage.World.Pieces() {
		if !piece.Scenery {
			q.stage.World.Remove(piece.ID)
		}
	}
	if f := q.stage.Frame(); f.Walker != nil && f.Terrain.Solid(f.Walker.Eye) {
		q.stage.Do(play.Command{Action: play.Walk})
	}
}

func (*quarry) Step(float32) {}

func (q *quarry) Draw(f *play.Frame) {
	f.Knobs = []play.KnobKeys{
		{Keys: "N", Label: fmt.Sprintf("seed %d", q.canyon.Seed)},
		{Keys: "← →", Label: fmt.Sprintf("frequency %.2f per metre", q.canyon.Frequency)},
		{Keys: "↓ ↑", Label: fmt.Sprintf("amplitude %.1f m", q.canyon.Amplitude)},
	}
}

func (q *quarry) State() stage.State {
	return stage.State{Name: "quarry", Scene: &q.canyon, Restored: q.restored}
}

func (q *quarry) restored() (valid bool) {
	q.stage.Ground = q.canyon.Def()
	return q.canyon == withinKnobs(q.canyon)
}
