package flat

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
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

// Shot is a bullet that takes no time to fly.
type Shot struct {
	Origin, Direction Vec3    `wire:"required"`
	Energy            float32 `wire:"required"` // J; a rifle's is about 3,500, and a pistol's 500
	Calibre           float32 // m; zero means 8 mm
	Reach             float32 // m; zero means 2 km
	Filter
}

// Shoot fires a bullet, which goes through all that its energy pays for. It leaves holes, and may shatter what it meets.
func (w *World) Shoot(shot Shot) error {
	return w.native.Shoot(destruct.Shot{
		Origin: shot.Origin, Direction: shot.Direction, Energy: shot.Energy, Calibre: shot.Calibre, Reach: shot.Reach, Filter: physics.Filter(shot.Filter),
	})
}

// Strike gives one piece or mover a blow of some joules, as a hammer would. A sledgehammer's is about 400.
func (w *World) Strike(id ID, point, direction Vec3, energy float32) error {
	return w.native.Strike(id.native(), point, direction, energy)
}

// Place is where a tool is held.
type Place struct {
	Position Vec3
	Rotation Quat
}

// Carve takes a closed tool's volume out of all that can be cut, the terrain included.
func (w *World) Carve(tool *Mesh, at Place) error {
	closed, err := tool.solid(false)
	if err != nil {
		return err
	}
	return w.native.Carve(closed, physics.State{Position: at.Position, Rotation: at.Rotation.native()})
}
