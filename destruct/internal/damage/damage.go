// Package damage is the one place that decides what a blow does, whether it comes from a collision, a blast, a load or a weapon.
//
// A blow is energy that arrives at a point. What it does depends on what it meets:
//
//	the terrain            a crater                               terrain.go
//	a living character     it is felled                           character.go
//	a part of a structure  bonds tear, or the statics are jolted  structure.go, bonds.go
//	any other prop         it shatters, or is holed               shatter.go, hole.go
//
// Where blows come from is in collision.go, blast.go, load.go and weapon.go. The other systems only carry out what is decided here.
package damage

import (
	"math/rand/v2"

	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
)

// BreakLimits are as package destruct describes them.
type BreakLimits struct {
	MinSpeed                        float32
	MaxPieces, Generations, PerStep int
	Immunity, BurstSpeed            float32
}

// CraterLimits are as package destruct describes them.
type CraterLimits struct{ MinSpeed, MinEnergy, MinRadius, MaxRadius float32 }

// Config is what the system is told once.
type Config struct {
	Breaks    BreakLimits
	Craters   CraterLimits
	BladePush float32 // m/s at most that a cut gives a piece
}

// Targets are the systems that blows act on.
type Targets struct {
	Bodies     *store.Store
	Jobs       *job.Queue
	Joints     *joint.System
	Ground     *ground.System
	Characters *character.System
	Structures *structure.System
}

// System follows the loads on bodies, and is the source of all that is random in a world.
type System struct {
	Targets `state:"scratch"`
	Config

	// Room is how many more pieces may move. With little, breaks are coarser; with none, debris stays as it is unless the game strikes it.
	Room int

	Source  rand.PCG
	strains map[store.ID]strain
	rested  map[store.ID]int // for those that have lately been held still: the step at which they owe nothing

	brokeThrough  []store.ID    `state:"scratch"` // a structure in this step, and so don't break themselves
	pressed, grit []*store.Body `state:"scratch"`
}

func (s *System) random() *rand.Rand { return rand.New(&s.Source) }

// immune reports whether a body is a new shard, which can't break while it gets clear.
func (s *System) immune(b *store.Body) bool {
	return b.Breaks > 0 && !isWall(b) && s.Bodies.Age(b) < s.Breaks.Immunity
}

// isHeldWhole reports whether a body is in a structure that falls, which tears at its bonds before any part breaks.
func isHeldWhole(b *store.Body) bool { return b.Carried() && !b.Joined }

// breakable reports whether a blow or a load may shatter a body now.
func (s *System) breakable(b *store.Body) bool {
	return b.Role == store.Prop && b.Phase == store.Active && !isHeldWhole(b) && !b.Scenery && !b.Unbreakable && b.Breaks < s.Breaks.Generations && !s.immune(b)
}

// Valid reports whether breaks that have been read from a save are of props.
func (s *System) Valid() bool {
	valid := true
	for _, work := range s.Jobs.All() {
		switch work := work.(type) {
		case *Break:
			valid = valid && s.Bodies.IsProp(work.body)
		case *Crash:
			for side, id := range work.pair {
				valid = valid && id != work.pair[1-side] && (work.crackings[side] == nil || s.Bodies.IsProp(id))
			}
		}
	}
	return valid
}
