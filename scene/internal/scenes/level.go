package scenes

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// A bomb of this many joules takes a corner off a house of this many metres.
const houseBomb, houseHeight = 1e6, 10

// Level returns the scene that shows the user's models where their files put them, at true scale.
func Level() stage.Scene {
	return stage.Scene{
		Name: "level", Summary: "Your level, at true scale", Hint: "Cut its posts, bomb its walls or dig under it. F walks.",
		Build: buildLevel,
	}
}

func buildLevel(s *stage.Stage) {
	const preparing = 0.6 // of the time
	progress := func(done float64) {
		if s.Progress != nil {
			s.Progress(done)
		}
	}
	defer progress(1)
	options := level.Options{Matter: s.Matter, Progress: func(done float64) { progress(preparing * done) }}
	options.Matter.AsDrawn = options.Matter.AsDrawn || s.AsDrawn
	made, err := level.Prepare(together(s.Models), &options)
	if !s.Check("it can't be a level", err) {
		made = new(level.Level)
	}
	s.Home = bounds{low: made.Sight.Low, high: made.Sight.High}.camera()
	s.Home.Pitch, s.Home.Distance = 0.25, 1.15*s.Home.Distance // to show the sky, and room for the rubble
	scale := mgl32.Clamp((made.Sight.High[1]-made.Sight.Low[1])/houseHeight, 0.3, 1)
	s.BombEnergy = float64(houseBomb * scale * scale * scale)
	meadowUnder(made).Settle(s)

	looks := map[string]*stage.Look{}
	for i, part := range made.Parts {
		looks[part.Object] = cmp.Or(looks[part.Object], &stage.Look{Name: part.Object})
		made.Parts[i].Data = looks[part.Object]
	}
	ids, err := made.Add(s.World)
	s.Check("it can't be a level", err)
	for i, id := range ids {
		s.Dress(id, made.Parts[i].Data)
	}
}

// together returns several models as one, so that their parts are bonded to each other.
func together(models []*meshio.Model) *meshio.Model {
	if len(models) == 1 {
		return models[0]
	}
	all := &meshio.Model{Name: "the files"}
	for _, model := range models {
		all.Objects = append(all.Objects, model.Objects...)
		if len(model.Objects) == 0 {
			all.Objects = append(all.Objects, meshio.Object{Name: model.Name, Mesh: model.Mesh, Rotation: mgl32.QuatIdent(), Extras: model.Extras})
		}
	}
	return all
}

// meadowUnder returns one that lies just under a level, and under any ground of its own, so that the two don't flicker.
func meadowUnder(l *level.Level) landscape.Meadow {
	const cellsHigh = 24 // in the height of what is built
	low, high, height := l.Bounds.Low, l.Bounds.High, l.Sight.High[1]-l.Sight.Low[1]
	var scenery bounds
	for _, part := range l.Parts {
		if part.Role == level.Scenery {
			scenery.add(part.Mesh, fmath.Mul4(mgl32.Translate3D(part.Position.Elem()), fmath.QuatToMat4(part.Rotation)))
		}
	}
	top := l.Floor - float32(0.0005*height)
	if scenery.started {
		top = min(l.Floor, scenery.low[1]) - float32(0.004*height)
	}
	return landscape.Meadow{
		Clearing: landscape.Area{Low: mgl32.Vec2{low[0] - height, low[2] - height}, High: mgl32.Vec2{high[0] + height, high[2] + height}},
		Level:    top, CellSize: max(0.25, height/cellsHigh),
	}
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
