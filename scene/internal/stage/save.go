package stage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
)

// Saved is all of a stage that its scene doesn't build and its world doesn't save.
type Saved struct {
	Steps   int
	Tally   Tally
	Debug   string
	Looks   map[destruct.ID]*Look
	Systems map[string]savedState
}

type savedState struct {
	Scene, Hand, Kept json.RawMessage `json:",omitempty"`
}

// Save returns the stage's present state.
func (s *Stage) Save() (Saved, error) {
	saved := Saved{Steps: s.Steps, Tally: s.Tally, Debug: s.Debug, Looks: s.looks, Systems: map[string]savedState{}}
	for _, state := range s.states() {
		scene, sceneErr := encode(state.Scene)
		hand, handErr := encode(state.Hand)
		kept, keptErr := encode(state.Kept)
		if err := cmp.Or(sceneErr, handErr, keptErr); err != nil {
			return Saved{}, fmt.Errorf("the %s: %w", state.Name, err)
		}
		saved.Systems[state.Name] = savedState{scene, hand, kept}
	}
	return saved, nil
}

// Resume takes a stage that has just been opened to a saved moment. A system that the save
// doesn't know stays as it was built. The world comes next, from [Saved.LoadWorld].
func (s *Stage) Resume(saved Saved) error {
	if saved.Steps < 0 {
		return errors.New("its count of steps is negative")
	}
	s.Steps, s.Tally, s.Debug = saved.Steps, saved.Tally, saved.Debug
	for id, look := range saved.Looks {
		s.Dress(id, look)
	}
	for _, state := range s.states() {
		parts, known := saved.Systems[state.Name]
		if !known {
			continue
		}
		if err := cmp.Or(decode(parts.Scene, state.Scene), decode(parts.Hand, state.Hand), decode(parts.Kept, state.Kept)); err != nil {
			return fmt.Errorf("its %s is damaged: %w", state.Name, err)
		}
		if state.Restored != nil && !state.Restored() {
			return fmt.Errorf("its %s is not as any game would leave it", state.Name)
		}
	}
	return nil
}

// Dress notes the Data that something was added to the world with, which a load asks for by that ID.
func (s *Stage) Dress(added destruct.ID, data any) {
	if look, ok := data.(*Look); ok && look != nil {
		s.looks[added] = look
	}
}

// standIn is the Data of what was added by another game, which means nothing here.
type standIn struct{}

// LoadWorld reads the stage's world, and gives it back its looks and its ground. Both are zero for a world
// that another game saved: its pieces then go by their materials, and ground that is dug anew has no paint.
func (saved Saved) LoadWorld(from io.Reader, ground destruct.TerrainDef) (*destruct.World, error) {
	if ground.Field == nil {
		ground.Data = standIn{}
		ground.Paint = func(bare mesh.Data) mesh.Data { return bare }
		ground.Shows = func(mgl32.Vec3) bool { return true }
	}
	data := func(added destruct.ID, _ uint64) any {
		if look := saved.Looks[added]; look != nil {
			return look
		}
		return standIn{}
	}
	return destruct.Load(from, &destruct.LoadOptions{Data: data, Terrain: ground, Workers: runtime.GOMAXPROCS(0)})
}
