package stage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"reflect"
)

// State is a system's one declaration of what it keeps from step to step. Undo, the hash and saves all follow from it.
// Each part is a pointer or nil. It is copied as JSON, so the names of its exported fields are part of the save's format.
type State struct {
	Name string // in a save

	Scene any // what bears on how the scene goes on: undo takes it back, and the hash covers it
	Hand  any // what the player is in the middle of: undo ends it
	Kept  any // what undo leaves alone

	// Restored, if set, rebuilds what follows from the parts, once a load or an undo has replaced
	// them. A save may come from a stranger, so it reports whether a game could have left them so.
	Restored func() (valid bool)
	// Undone, if set, is called after an undo or a reset, with the world as it is again.
	Undone func()
}

// A Keeper is a system that has state.
type Keeper interface{ State() State }

func (s *Stage) states() (states []State) {
	for _, system := range s.systems {
		if keeper, ok := system.(Keeper); ok {
			states = append(states, keeper.State())
		}
	}
	return states
}

func encode(part any) (json.RawMessage, error) {
	if part == nil {
		return nil, nil
	}
	return json.Marshal(part)
}

// decode replaces a part, or leaves it as it was if that fails. With no text, the part is zero.
func decode(text json.RawMessage, part any) error {
	if part == nil {
		return nil
	}
	fresh := reflect.New(reflect.TypeOf(part).Elem())
	if len(text) > 0 {
		if err := json.Unmarshal(text, fresh.Interface()); err != nil {
			return err
		}
	}
	reflect.ValueOf(part).Elem().Set(fresh.Elem())
	return nil
}

// Hash sums up the world, and the Scene of each system.
func (s *Stage) Hash() uint64 {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.World.Hash())
	for _, state := range s.states() {
		text, err := encode(state.Scene)
		fmt.Fprintln(hash, string(text), err)
	}
	return hash.Sum64()
}

// snapshot returns a function that goes back to the present moment, as often as it is called.
func (s *Stage) snapshot() (restore func()) {
	world, snapshot := s.World, s.World.Snapshot()
	var scenes []json.RawMessage
	var fault error
	for _, state := range s.states() {
		text, err := encode(state.Scene)
		scenes, fault = append(scenes, text), cmp.Or(fault, err)
	}
	return func() {
		if !s.Check("undo", fault) {
			return
		}
		s.World = world // a load has replaced the one that the scene started with
		s.Check("undo", world.Restore(snapshot))
		s.LetGo()
		for i, state := range s.states() {
			if s.Check("undo", decode(scenes[i], state.Scene)) && state.Restored != nil {
				state.Restored()
			}
			if state.Undone != nil {
				state.Undone()
			}
		}
	}
}

// LetGo ends all that the player is in the middle of.
func (s *Stage) LetGo() {
	for _, state := range s.states() {
		if state.Hand != nil {
			reflect.ValueOf(state.Hand).Elem().SetZero()
		}
	}
}
