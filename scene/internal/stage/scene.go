package stage

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/play"
)

// Scene is a scene before it is played.
type Scene struct {
	Name    string
	Order   int    // its place among the scenes
	Summary string // a line for the picker, of 60 characters at most
	Hint    string // what to try
	Home    play.Camera

	// Afoot, if set, is where the player starts: on foot, and with a weapon in hand.
	Afoot *mgl32.Vec3

	Planar bool // play is in one plane, and the blade leaves the world alone
	Tiers  bool // the choice of tier is worth showing

	// LongLayers are collision layers on which a stroke goes on past both its ends.
	LongLayers uint32

	BombEnergy float64 // J; zero means enough to clear a room

	// Suits says how well it shows a user's model, from zero for not at all. Nil is zero for any.
	Suits func(*meshio.Model) int

	Options destruct.Options // but for the seed and the workers
	Build   func(*Stage)     // it may run on any goroutine
}

var registered []Scene

// Register adds a scene to the demo. Each scene calls it from its init.
func Register(scene Scene) {
	registered = append(registered, scene)
	slices.SortStableFunc(registered, func(a, b Scene) int { return cmp.Compare(a.Order, b.Order) })
}

// Scenes returns the registered scenes in the order of play. The caller must not change them.
func Scenes() []Scene { return registered }

// Fitness returns how well a scene shows the model that it suits best.
func (s Scene) Fitness(models ...*meshio.Model) (best int) {
	for _, model := range models {
		if s.Suits != nil {
			best = max(best, s.Suits(model))
		}
	}
	return best
}
