// Package flat states each call that C and JavaScript have, in plain values, lists and handles.
//
// Its comments become those of the C header and of the TypeScript declarations, with any name in brackets spelt as
// that language has it. After a change, run go generate ./bindings/...
package flat

//go:generate go run ../declare ../../..

import (
	"runtime"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/bindings/internal/wire"
	"github.com/sunder/sunder/fracture"
)

// Calls are numbered by their place here. A parameter that is named options may be left out.
var Calls = wire.Calls[*Sunder](
	(*Sunder).Mesh, (*Sunder).ReadModel, (*Sunder).Asset, (*Sunder).Block, (*Sunder).Ball,
	(*Sunder).Materials, (*Sunder).DefineMaterial,
	(*Sunder).Stroke, (*Sunder).Slice, (*Sunder).Shatter, (*Sunder).Subtract, (*Sunder).GLB,
	(*Sunder).World, (*Sunder).Load,

	(*Mesh).Triangles, (*Mesh).Palette, (*Mesh).Measure, (*Mesh).Same, (*Mesh).Transformed, (*Mesh).WithInterior,

	(*Model).Summary, (*Model).Mesh,

	(*World).Add, (*World).AddModel, (*World).AddLevel, (*World).AddStructure, (*World).Remove, (*World).SetState, (*World).ApplyImpulse,
	(*World).Cut, (*World).Shoot, (*World).Strike, (*World).Carve, (*World).Explode,
	(*World).AddMover, (*World).SetMover, (*World).Mover, (*World).Walk, (*World).Jump,
	(*World).SetTerrain, (*World).Dig, (*World).Build,
	(*World).Step, (*World).Events, (*World).Changes, (*World).Pieces, (*World).Piece, (*World).MeshOf, (*World).Raycast, (*World).Stats,
	(*World).Snapshot, (*World).Restore, (*World).Save, (*World).Hash, (*World).GLB,
)

// Sunder makes meshes and worlds, and cuts and breaks meshes.
type Sunder struct {
	defined []fracture.Material
}

// Open returns a new session.
func Open() *wire.Session { return wire.NewSession(new(Sunder), Calls) }

// Vec2 is a place in an image.
type Vec2 = mgl32.Vec2

// Vec3 is a point or a direction.
type Vec3 = mgl32.Vec3

// Quat is a rotation: x, y, z and w. All zeroes mean none.
type Quat [4]float32

// Color is linear red, green, blue and alpha, from 0 to 1.
type Color [4]float32

func quatOf(q mgl32.Quat) Quat    { return Quat{q.V[0], q.V[1], q.V[2], q.W} }
func (q Quat) native() mgl32.Quat { return mgl32.Quat{V: Vec3{q[0], q[1], q[2]}, W: q[3]} }

// Release lets the jobs of a world run out. In WebAssembly they have no thread, and would keep their meshes until something waits.
func (*World) Release() { runtime.Gosched() }

// Release has nothing to do.
func (*Mesh) Release() {}

// Release has nothing to do.
func (*Model) Release() {}

// Release has nothing to do.
func (*Snapshot) Release() {}

// recast returns the same memory as items of another type. Both are made of float32.
func recast[To, From any](items []From) []To {
	var from From
	var to To
	if len(items) == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&items[0])), uintptr(len(items))*unsafe.Sizeof(from)/unsafe.Sizeof(to))
}

func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
