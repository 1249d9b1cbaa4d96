// Package feedback turns a world's events into what the player sees and hears: notices, specks, sounds and jolts.
package feedback

import (
	"errors"
	"time"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/slicer"
)

// joltDecay is the share of a jolt that is left after each step, at any speed of play.
const joltDecay = 0.82

// New returns the system for a stage. It must step after the world.
func New(s *stage.Stage) stage.System { return &feedback{stage: s} }

type feedback struct {
	stage    *stage.Stage
	jolt     float32
	dust     dust
	sunbeams sunbeams
}

func (*feedback) Do(play.Command) bool { return false }

func (k *feedback) Step(dt float32) {
	events := k.stage.World.Events()
	k.jolt *= joltDecay
	for _, e := range events {
		shed(&k.stage.Specks, e)
		k.jolt = max(k.jolt, joltOf(e))
	}
	k.dust.raise(&k.stage.Specks, events, dt)
	k.stage.Specks.Step(dt)
	k.sunbeams.step(k.stage.World, events)
	k.tell(events)
	sound(k.stage, events, dt)
}

// joltOf is zero for all but hard events, and grows with each tenfold of their energy.
func joltOf(e destruct.Event) float32 {
	above := func(least float64, perTenfold float32) float32 {
		return min(perTenfold*float32(fmath.Log10(max(e.Energy/least, 1))), 1)
	}
	switch e.Kind {
	case destruct.Severed:
		return min(above(5, 0.25), 0.45)
	case destruct.Shattered:
		return min(above(150, 0.3), 0.6)
	case destruct.Exploded:
		return above(1000, 0.5)
	default:
		return 0
	}
}

// tell gives the notice for a step. Where there are several, faults come first and then cuts.
func (k *feedback) tell(events []destruct.Event) {
	var fault *destruct.Event
	var objects, pieces int
	var tier slicer.Tier
	var took time.Duration
	for i, e := range events {
		switch e.Kind {
		case destruct.Severed:
			objects++
			pieces += len(e.Children)
			took += e.Took
			tier = max(tier, e.Tier)
		case destruct.Slashed:
			k.tellSlash(e)
		case destruct.Felled:
			k.stage.Tell("The %s is knocked down", stage.LookOf(e.Data, e.Material).Name)
		case destruct.Refused, destruct.Failed:
			fault = &events[i]
		default:
		}
	}
	if objects > 0 {
		k.stage.Tally.LastCut = took
		k.stage.Tell("%s into %s, with tier %d (%s)", stage.Count(objects, "object"), stage.Count(pieces, "piece"), tier, tier)
	}
	if fault != nil {
		k.warn(*fault)
	}
}

func (k *feedback) tellSlash(e destruct.Event) {
	if len(e.Children) == 0 {
		k.stage.Tell("The ground is cut, but still holds")
		return
	}
	k.stage.Tell("%s of ground fell: %s", stage.Count(len(e.Children), "piece"), stage.Weight(e.Mass))
}

func (k *feedback) warn(e destruct.Event) {
	name := stage.LookOf(e.Data, e.Material).Name
	if refusal, ok := errors.AsType[*slicer.TierError](e.Err); ok {
		k.stage.Warn(stage.NeedsTier(name, refusal.Chosen, refusal.Needed))
		return
	}
	k.stage.Check(name, e.Err)
}

func (k *feedback) Draw(f *play.Frame) {
	k.stage.Specks.Draw(f)
	k.sunbeams.draw(f)
	if k.jolt > 0.01 {
		f.Jolt = max(f.Jolt, k.jolt)
	}
}

// State has no parts, since nothing here bears on the world.
func (k *feedback) State() stage.State {
	return stage.State{Name: "feedback", Undone: func() { k.stage.Specks, k.jolt = specks.Cloud{}, 0 }}
}
