package flat

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/slicer"
)

// BladeOptions say what a blade spares.
type BladeOptions struct {
	Ignores uint32 // layers that it passes through
}

// Cut severs all that a blade crosses.
func (w *World) Cut(blade Blade, options BladeOptions) error {
	return w.native.CutWith(destruct.Blade{Plane: slicer.Plane(blade.Plane), Limits: blade.limits(), Ignores: options.Ignores})
}

// Explode releases energy in joules at a point. A megajoule reaches 12 m.
func (w *World) Explode(point Vec3, energy float64) error { return w.native.Explode(point, energy) }
