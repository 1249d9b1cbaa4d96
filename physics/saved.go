package physics

import (
	"errors"
	"fmt"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func init() {
	state.OnRead((*World).restore)
	state.OnRead((*Mover).checkSaved)
}

// restore completes a world that has been read from a save, or refuses it. Each system relies on those before it.
func (w *World) restore() error {
	w.tag = worlds.Add(1)
	w.connect()
	for _, system := range [...]struct {
		name    string
		restore func() bool
	}{
		{"bodies", w.bodies.Restore},
		{"joints", w.joints.Restore},
		{"bodies' boxes", w.broad.Restore},
		{"contacts", w.contacts.Restore},
		{"sleeping bodies", w.islands.Valid},
		{"crowded bodies", w.crowd.Restore},
		{"watched bodies", w.watched.Valid},
		{"movers", w.movers.Valid},
	} {
		if !system.restore() {
			return fmt.Errorf("its %s are damaged", system.name)
		}
	}
	w.sensors.Restore()
	return nil
}

// checkSaved leaves the settings to [World.Move].
func (m *Mover) checkSaved() error {
	vectors := []geom.Vec{geom.From(m.Position), geom.From(m.Velocity), geom.From(m.Ground.Point), geom.From(m.Ground.Normal), geom.From(m.Crush.Point), geom.From(m.Crush.Normal)}
	if !tuning.Within(tuning.Strongest, vectors...) || !geom.Finite(m.Turned) || !m.memory.Valid() {
		return errors.New("a mover is damaged")
	}
	return nil
}
