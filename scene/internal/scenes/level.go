package scenes

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	largestLooseObject = 1.6     // m; in a level, anything larger stays put until it is cut free
	largestCutObject   = 12      // m; anything larger is the level itself
	mostCutTriangles   = 200_000 // in one object
	floorSlope         = 8       // an object this many times as wide as it is high, each way, is a floor
)

// Level returns the scene that shows the user's models where their files put them, at true scale.
func Level() stage.Scene {
	return stage.Scene{
		Name: "level", Summary: "Your level, at true scale", Hint: "Drag across an object to cut it. Space throws, and F walks.",
		Build: buildLevel,
	}
}

func buildLevel(s *stage.Stage) {
	var box bounds
	for _, model := range s.Models {
		if len(model.Objects) == 0 {
			box.add(model.Mesh, mgl32.Ident4())
			s.Put(destruct.PropDef{Mesh: model.Mesh, Scenery: true, Data: &stage.Look{Name: model.Name}})
		}
		for _, object := range model.Objects {
			box.add(object.Mesh, object.Transform())
			def := objectDef(object)
			def.AsDrawn = s.AsDrawn
			s.Put(def)
		}
	}
	s.Home = box.camera()
	// Just under the level's own floor, so that the two don't flicker.
	top := mgl32.Vec3{s.Home.Target[0], box.low[1] - float32(0.002*s.Home.Distance), s.Home.Target[2]}
	s.Lay(stage.Floor{Look: stage.Paint("ground", 0.3, 0.28, 0.24, 0.95), Top: top})
}

// objectDef goes by an object's size, since a file doesn't say what is loose, what is built in and what is the floor.
func objectDef(object meshio.Object) destruct.PropDef {
	def := destruct.PropDef{
		Mesh: object.Mesh, Material: stone, Cushion: 3, Data: &stage.Look{Name: object.Name},
		State: physics.State{Position: object.Position, Rotation: object.Rotation},
	}
	def.Material.Strength = 0 // artists' objects lean on each other in ways that no stone would bear
	var placed bounds
	placed.add(object.Mesh, object.Transform())
	size := placed.high.Sub(placed.low)
	longest, narrowest := max(size[0], size[1], size[2]), min(size[0], size[2])
	switch floor := narrowest > largestLooseObject && narrowest > floorSlope*size[1]; {
	case floor || longest > largestCutObject || object.Mesh.TriangleCount() > mostCutTriangles:
		def.Scenery = true
	case longest > largestLooseObject:
		def.Anchors = []destruct.Box{footOf(object)}
	default:
		def.Asleep = true
	}
	return def
}

// footOf returns the side of an object's bounds that faces down, in its mesh's coordinates.
func footOf(object meshio.Object) destruct.Box {
	const depth = 0.02 // m
	low, high := object.Mesh.Bounds()
	down, axis := fmath.Rotate(fmath.QuatInverse(object.Rotation), vec.Up(-1)), 1
	for other := range down {
		if mgl32.Abs(down[other]) > mgl32.Abs(down[axis]) {
			axis = other
		}
	}
	if down[axis] > 0 {
		low[axis] = high[axis] - depth
	} else {
		high[axis] = low[axis] + depth
	}
	return destruct.Box{Low: low, High: high}
}

// Own returns the scene that shows a game's world. afterStep may be nil.
func Own(world *destruct.World, afterStep func(dt float32)) stage.Scene {
	return stage.Scene{
		Name: "game", Summary: "Your own world", Hint: "Drag across anything to cut it. Space throws, and F walks.",
		Build: func(s *stage.Stage) {
			s.World = world
			var all, loose bounds
			for p := range world.Pieces() {
				place := fmath.Mul4(mgl32.Translate3D(p.Position.Elem()), fmath.QuatToMat4(p.Rotation))
				all.add(p.Mesh, place)
				if !p.Scenery {
					loose.add(p.Mesh, place)
				}
			}
			s.Home = cmp.Or(loose, all).camera()
			s.Home.Distance += 3 // to show something of what is around
			if afterStep != nil {
				s.Add(stage.EachStep(afterStep))
			}
		},
	}
}

// bounds is a box that grows. The zero value holds nothing.
type bounds struct {
	low, high mgl32.Vec3
	started   bool
}

func (b *bounds) add(m *mesh.Mesh, place mgl32.Mat4) {
	var ends [2]mgl32.Vec3
	ends[0], ends[1] = m.Bounds()
	for i := range 8 {
		corner := fmath.TransformCoordinate(mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}, place)
		if !b.started {
			*b = bounds{corner, corner, true}
		}
		for axis, x := range corner {
			b.low[axis], b.high[axis] = min(b.low[axis], x), max(b.high[axis], x)
		}
	}
}

// camera returns one that takes in the whole box.
func (b bounds) camera() play.Camera {
	return play.Camera{Target: vec.Lerp(b.low, b.high, 0.5), Yaw: 0.4, Pitch: 0.42, Distance: max(1.25*fmath.Len(b.high.Sub(b.low)), 4)}
}
