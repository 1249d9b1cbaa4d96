package scenes

import (
	"encoding/base64"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

type tankState struct {
	Soft        softWorld
	Jellies     []jelly // oldest first
	Dropped     int
	MassRemoved float64
}

type jelly struct {
	ID     soft.BodyID
	Color  mgl32.Vec3
	before []mgl32.Vec2 // its outline a step ago; nil when it is new
}

// hands are what the player is doing in the tank.
type hands struct {
	Held soft.Node // of no body while nothing is held
	Hand mgl32.Vec2
	aim  play.Command // zero while the blade is away
}

func (t *tank) State() stage.State {
	return stage.State{Name: "tank", Scene: &t.tankState, Hand: &t.hands, Restored: t.valid}
}

func (t *tank) valid() bool {
	const mostNodes = 50_000 // a full tank has about 4,000 before it is cut
	same := func(id soft.BodyID, j jelly) bool { return id == j.ID }
	if t.Soft.World == nil || !slices.EqualFunc(t.Soft.Bodies(), t.Jellies, same) || t.Dropped < 0 || t.Dropped > 1<<30 {
		return false
	}
	nodes := 0
	for _, j := range t.Jellies {
		state, _ := t.Soft.State(j.ID)
		nodes += len(state.Outline)
		if j.ID == t.Held.Body && (t.Held.Index < 0 || t.Held.Index >= len(state.Outline)) {
			return false
		}
	}
	return nodes <= mostNodes
}

// softWorld can be written as text.
type softWorld struct{ *soft.World }

func (w *softWorld) MarshalText() ([]byte, error) {
	bytes, err := w.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, bytes), err
}

func (w *softWorld) UnmarshalText(text []byte) error {
	bytes, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	w.World = new(soft.World)
	return w.UnmarshalBinary(bytes)
}
