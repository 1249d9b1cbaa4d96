package physics

import "github.com/sunder/sunder/internal/system/state"

func init() { state.OnRead((*World).restore) }

// restore completes a world that has been read.
func (w *World) restore() error {
	w.tag = worlds.Add(1)
	for i := range w.bodies.All.Items {
		b := &w.bodies.All.Items[i]
		for part, index := range b.Proxies {
			w.broad.At(index).Part = &b.Shape.Parts[part]
		}
	}
	return nil
}
