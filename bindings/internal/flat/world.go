package flat

import (
	"bytes"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
)

// World holds pieces, and what acts on them. The same calls give the same world, bit for bit, in Go, C and JavaScript.
type World struct {
	native  *destruct.World
	sunder  *Sunder
	drawing drawing
	credits map[string]bool // of the models that were added
}

// ID names a piece or a mover, in its world and in any that is loaded from a save of it. Zero names none.
type ID uint64

// An ID has the bits of a [destruct.ID], which are also the digits of its text.
func idOf(id destruct.ID) ID      { return *(*ID)(unsafe.Pointer(&id)) }
func (id ID) native() destruct.ID { return *(*destruct.ID)(unsafe.Pointer(&id)) }

// Tag is a whole number of your own, which pieces inherit. JavaScript holds up to 2⁵³.
type Tag uint64

// Filter says what collides with what, as two sets of 32 layers. A pair collides unless either ignores a layer that the other is in.
type Filter struct {
	Layers  uint32 // zero means the lowest bit
	Ignores uint32
	Nests   bool // it passes through another that has this too, for as long as they overlap as they began
}

// WorldOptions configure a world.
type WorldOptions struct {
	Gravity      *Vec3 // m/s²; with none, it is 9.81 down
	Seed         uint32
	MaxAwake     uint32  // the budget for debris that moves; zero means 700
	MaxBodies    uint32  // for all debris; zero means 50,000
	MaxPieces    uint32  // from one break; zero means 70
	Generations  uint32  // breaks in the ancestry of one piece; zero means 3
	PartingSpeed float32 // m/s at which a blade pushes pieces apart; zero means 1.2, and a negative one none
	DustSize     float32 // m; a smaller piece turns to dust. Zero means 0.02.
	DebrisLayers uint32  // if set, the layers of all debris, so that a mover can ignore it
	Workers      uint32  // threads that share a step, in C; zero means only the caller's
}

// World returns an empty world.
func (s *Sunder) World(options WorldOptions) *World {
	return s.hold(destruct.NewWorld(destruct.Options{
		Physics: physics.WorldOptions{Gravity: options.Gravity, Workers: workers(options.Workers)},
		Seed:    uint64(options.Seed), MaxAwake: int(options.MaxAwake), MaxBodies: int(options.MaxBodies),
		DustSize: options.DustSize, DebrisLayers: options.DebrisLayers,
		Breaks: destruct.BreakOptions{MaxPieces: int(options.MaxPieces), Generations: int(options.Generations)},
		Cuts:   destruct.CutOptions{PartingSpeed: options.PartingSpeed},
	}))
}

// workers gives no more than there are threads for, since they wait by spinning. WebAssembly has one.
func workers(wanted uint32) int { return min(int(wanted), runtime.GOMAXPROCS(0)) }

func (s *Sunder) hold(native *destruct.World) *World {
	return &World{native: native, sunder: s, credits: map[string]bool{}}
}

// Step advances the world by some seconds, or 0.1 at most. A cut lands within two steps, and a break within three.
func (w *World) Step(seconds float32) {
	w.native.Step(seconds)
	w.drawing.noteStep(w.native)
}

// Save returns the whole world as a file, from which it goes on exactly as it would have.
func (w *World) Save() ([]byte, error) {
	var file bytes.Buffer
	err := w.native.Save(&file)
	return file.Bytes(), err
}

// LoadOptions adjust the loading of a world.
type LoadOptions struct {
	Workers uint32 // as in [WorldOptions]
}

// Load reads a world that Go, C or JavaScript saved. A file that is cut off, altered or too large is an error.
func (s *Sunder) Load(file []byte, options LoadOptions) (*World, error) {
	native, err := destruct.Load(bytes.NewReader(file), &destruct.LoadOptions{
		Workers: workers(options.Workers),
		Data:    func(destruct.ID, uint64) any { return new(struct{}) }, // a Go game's own values, which no host can use
	})
	return s.hold(native), err
}

// Hash sums up all that the world's future depends on.
func (w *World) Hash() uint64 { return w.native.Hash() }

// Snapshot is a world at one moment. It is cheap, since it shares the meshes.
type Snapshot struct{ native *destruct.Snapshot }

// Snapshot keeps the present moment, for undo, a reset or rollback.
func (w *World) Snapshot() *Snapshot { return &Snapshot{w.native.Snapshot()} }

// Restore goes back to one of the world's own snapshots.
func (w *World) Restore(snapshot *Snapshot) error {
	w.drawing.noteAll()
	return w.native.Restore(snapshot.native)
}

// Stats count what a world holds.
type Stats struct {
	Bodies uint32
	Debris uint32 // those that count against the budget
	Awake  uint32 // those that are loose and moving
	Busy   bool   // a cut or a break has yet to land
}

// Stats returns the present counts.
func (w *World) Stats() Stats {
	s := w.native.Stats()
	return Stats{uint32(s.Bodies), uint32(s.Debris), uint32(s.Awake), w.native.Busy()}
}

// known refuses a stale ID, which the world itself would often pass over.
func (w *World) known(id ID) error {
	_, piece := w.native.Piece(id.native())
	if _, mover := w.native.Mover(id.native()); !piece && !mover {
		return fmt.Errorf("nothing in this world has the ID %v", id.native())
	}
	return nil
}
