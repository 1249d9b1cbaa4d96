// Package bake simulates pieces falling onto a floor, so that their motion can be saved as an animation.
package bake

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// Limits on one simulation.
const (
	MaxSeconds = 120
	MaxPieces  = 10_000
	maxKeys    = 40_000_000 // of all pieces together; 32 bytes each
)

const (
	keysPerSecond = 60
	gravity       = 9.81
)

// Options say how the pieces start to move, and for how long.
type Options struct {
	Seconds  float64
	Material fracture.Material // for the density, friction and restitution; zero means stone
	// Materials, if given in place of Material, has one for each piece.
	Materials []fracture.Material
	// Blow is where the whole was struck. Pieces are driven in and away from there, the
	// nearest fastest. If it is nil they burst from the middle.
	Blow *mgl32.Vec3
	// Speed is that of the fastest pieces, in m/s. Zero suits the size of the whole, and a negative one lets them just fall.
	Speed    float64
	MaxHulls int // for each piece; zero means 6
	Seed     uint64
	Progress func(share float64) // may be nil
}

// Motion returns each piece's keys, sixty a second from time zero, when all are in place, until all have come
// to rest or the time is up. The floor is level with their lowest point. The pieces must not overlap: for rough
// ones, give what [fracture.ForHulls] returns. The same arguments give the same motion on any number of cores.
func Motion(pieces []*mesh.Mesh, o Options) ([][]meshio.Key, error) {
	if err := o.check(pieces); err != nil {
		return nil, err
	}
	s, err := newStage(pieces, o)
	if err != nil {
		return nil, err
	}
	frames := int(math.Ceil(o.Seconds * keysPerSecond))
	motion := make([][]meshio.Key, len(pieces))
	for frame := 0; ; frame++ {
		time := min(float32(frame)/keysPerSecond, float32(o.Seconds))
		moving := s.record(motion, time)
		if frame == frames || !moving {
			break
		}
		for range s.pace {
			s.world.Step(1.0 / keysPerSecond)
		}
		if o.Progress != nil {
			o.Progress(float64(frame+1) / float64(frames))
		}
	}
	// The animation lasts as long as was asked, so that a viewer that loops it shows the heap.
	for i, keys := range motion {
		if last := keys[len(keys)-1]; last.Time < float32(o.Seconds) {
			last.Time = float32(o.Seconds)
			motion[i] = append(keys, last)
		}
	}
	return motion, nil
}

func (o Options) check(pieces []*mesh.Mesh) error {
	switch {
	case len(pieces) == 0 || slices.Contains(pieces, nil):
		return errors.New("there is no mesh to simulate")
	case len(pieces) > MaxPieces:
		return fmt.Errorf("there are %d pieces; the most that can be simulated is %d", len(pieces), MaxPieces)
	case o.Materials != nil && len(o.Materials) != len(pieces):
		return fmt.Errorf("there are %d materials for %d pieces", len(o.Materials), len(pieces))
	case !(o.Seconds > 0 && o.Seconds <= MaxSeconds):
		return fmt.Errorf("the time is %g s; it must be above zero and at most %d", o.Seconds, MaxSeconds)
	case o.Seconds*keysPerSecond*float64(len(pieces)) > maxKeys:
		return fmt.Errorf("%d pieces can be simulated for at most %d s", len(pieces), maxKeys/keysPerSecond/len(pieces))
	case !geom.Finite(o.Speed) || o.Blow != nil && !geom.Finite(o.Blow[:]...):
		return errors.New("the speed or the blow is not finite")
	}
	return nil
}

// stage is the world that the pieces fall in. The solver's tolerances suit things about a metre across, so
// a smaller model is enlarged by the square of a pace, and stepped that much faster. Its paths are the same.
type stage struct {
	world  *destruct.World
	ids    []destruct.ID
	origin geom.Vec // of the world, under the middle of the model
	pace   int
	scale  float64
}

func newStage(pieces []*mesh.Mesh, o Options) (*stage, error) {
	const fastestPace = 12
	box := geom.EmptyBox()
	for _, piece := range pieces {
		low, high := piece.Bounds()
		box = box.With(geom.From(low)).With(geom.From(high))
	}
	s := &stage{origin: geom.V(box.Centre().X, box.Min.Y, box.Centre().Z)}
	s.pace = int(geom.Clamp(math.Round(1/math.Sqrt(box.Size().Largest())), 1, fastestPace))
	s.scale = float64(s.pace * s.pace)
	s.world = destruct.NewWorld(destruct.Options{Physics: physics.WorldOptions{Workers: runtime.GOMAXPROCS(0)}, Seed: o.Seed, DustSize: -1})

	b := burst{centre: s.enlarged(box.Centre()), size: float64(s.scale * box.Size().Largest()), random: rand.New(rand.NewPCG(o.Seed, 0xba4e))}
	b.speed = max(cmp.Or(o.Speed*float64(s.pace), 1.1*math.Sqrt(gravity*b.size)), 0)
	if o.Blow != nil {
		b.blow = new(s.enlarged(geom.From(*o.Blow).Max(box.Min).Min(box.Max)))
	}
	defs, err := s.props(pieces, o)
	if err != nil {
		return nil, err
	}
	for _, def := range defs {
		def.State = b.stateOf(def.Mesh)
		id, err := s.world.Add(def)
		if err != nil {
			return nil, err
		}
		s.ids = append(s.ids, id)
	}
	return s, s.addFloor(b.size + 4*b.speed*b.speed/gravity)
}

func (s *stage) enlarged(p geom.Vec) geom.Vec { return p.Sub(s.origin).Scale(s.scale) }

func (s *stage) props(pieces []*mesh.Mesh, o Options) ([]destruct.PropDef, error) {
	const defaultHulls = 6
	scale, shift := float32(s.scale), s.enlarged(geom.Vec{}).Vec3()
	enlarge := fmath.Mul4(mgl32.Translate3D(shift[0], shift[1], shift[2]), mgl32.Scale3D(scale, scale, scale))
	defs, failures := make([]destruct.PropDef, len(pieces)), make([]error, len(pieces))
	task.For(len(pieces), func(i int) {
		material := o.Material
		if o.Materials != nil {
			material = o.Materials[i]
		}
		defs[i], failures[i] = destruct.Prepare(destruct.PropDef{
			Mesh: pieces[i].Transformed(enlarge), Material: material, Unbreakable: true, MaxHulls: cmp.Or(o.MaxHulls, defaultHulls),
			SpinDamping: 0.4, // stands in for the chipping that stops real rubble from rolling far
		})
	})
	return defs, cmp.Or(failures...)
}

// addFloor lays a floor far wider than pieces can be thrown.
func (s *stage) addFloor(throw float64) error {
	half := float32(20 * throw)
	floor, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	})
	if err != nil {
		return fmt.Errorf("the floor: %w", err)
	}
	_, err = s.world.Add(destruct.PropDef{Mesh: floor, Scenery: true})
	return err
}

// record appends each piece's pose, in the model's own coordinates, and reports whether any is awake.
func (s *stage) record(motion [][]meshio.Key, time float32) (moving bool) {
	for i, id := range s.ids {
		piece, found := s.world.Piece(id)
		if !found { // it slid off the floor, and stays where it was last seen
			continue
		}
		turn := geom.FromQuat(piece.Rotation)
		position := geom.From(piece.Position).Scale(1 / s.scale).Add(s.origin).Sub(turn.Rotate(s.origin))
		motion[i] = append(motion[i], meshio.Key{Time: time, Position: position.Vec3(), Rotation: turn.Quat32()})
		moving = moving || !piece.Asleep
	}
	return moving
}
