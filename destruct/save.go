package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/savefile"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
)

// saveVersion is the format that Save writes. docs/saves.md says how to change it.
const saveVersion = 1

const defaultMaxMemory = 2 << 30

// SaveMagic is the bytes that start every save.
const SaveMagic = savefile.Magic

// Assets are things that a game ships. A save that is told of them leaves them out, with all that its pieces
// share with them, and can be loaded only where the very same ones are given back, in any order.
type Assets struct {
	// Props are definitions as they were added, of which only the meshes, shapes and textures matter.
	// One from [Prepare] has a shape, so its hulls are left out too.
	Props    []PropDef
	Rigs     []*mesh.Rig
	Textures []*mesh.Texture
	Terrain  *Terrain
}

// things returns the assets as they were given, and as a world holds them.
func (a *Assets) things() (things []any) {
	for _, def := range a.Props {
		things = append(things, def.Mesh, def.Shape, &def.traits().Material)
		if def.Mesh != nil {
			solid, _ := def.solidified() // if that fails, no world has it
			things = append(things, solid.Mesh)
		}
	}
	for _, rig := range a.Rigs {
		if rig.Check() == nil {
			solid, _, _ := rig.Solidify(nil) // likewise
			things = append(things, rig, solid)
		}
	}
	for _, texture := range a.Textures {
		things = append(things, texture)
	}
	if a.Terrain != nil {
		things = append(things, a.Terrain.source.Things()...)
	}
	return things
}

// Save writes the whole world, at any step and with any work under way. It changes nothing and waits for nothing.
// A world that is loaded from it goes on exactly as this one would, in any process on any processor.
// Equal worlds give equal bytes.
func (w *World) Save(to io.Writer) error { return w.SaveWithout(to, Assets{}) }

// SaveWithout is [World.Save] for a game that ships some assets, and gives them back in [LoadOptions].
func (w *World) SaveWithout(to io.Writer, shipped Assets) error {
	w.start()
	saved := w.systems
	saved.bodies.Events = slices.DeleteFunc(slices.Clone(saved.bodies.Events), store.Event.ComesOrGoes)
	format := state.Format{Version: saveVersion, Shipped: shipped.things(), Digests: &w.digests}
	return writeSave(to, format, &saved)
}

func writeSave(to io.Writer, format state.Format, root any) error {
	var file savefile.Writer
	format.Write(file.Add, root)
	return file.Finish(to, saveVersion)
}

// readSave fills root within about so many bytes of memory, and returns the save's shared things.
func readSave(from io.Reader, root any, shipped Assets, most int64) (things []any, err error) {
	version, contents, err := savefile.Read(from, saveVersion, most/2)
	if err != nil {
		return nil, err
	}
	return state.Format{Version: version, Shipped: shipped.things()}.Read(contents, root, most-int64(len(contents)))
}

// LoadOptions give back what a file can't hold. Load says which of them is missing.
type LoadOptions struct {
	// Data returns the Data that a prop or a character was added with. The ID is the one that adding
	// it gave, and may be stale by now. It is asked only of those that had any.
	Data func(added ID, tag uint64) any
	// Terrain gives back a terrain's Paint, Shows and Data if it had them, and its Field
	// unless that was one of package terrain's own. Its other fields are ignored.
	Terrain TerrainDef
	// Shipped are the assets that [World.SaveWithout] left out.
	Shipped Assets

	// Workers is as in [physics.WorldOptions]. It is no part of a save, since it changes no result.
	Workers int
	// MaxMemory is about the most bytes that loading may take. Zero means 2 GiB.
	MaxMemory int64
}

// Load reads a world that [World.Save] wrote, and nothing past its end. The options may be nil.
// IDs are valid as they were, and the first step has an Added event for every piece.
//
// A save may come from a stranger. One that is cut off, altered, of a newer version or too large is an error that says so.
func Load(from io.Reader, options *LoadOptions) (*World, error) {
	w, err := load(from, cmp.Or(options, &LoadOptions{}))
	if errors.Is(err, state.ErrTooLarge) {
		err = fmt.Errorf("%w, by LoadOptions.MaxMemory", err)
	}
	if err != nil {
		return nil, fmt.Errorf("the save can't be loaded: %w", err)
	}
	return w, nil
}

func load(from io.Reader, o *LoadOptions) (*World, error) {
	w := new(World)
	things, err := readSave(from, &w.systems, o.Shipped, cmp.Or(max(o.MaxMemory, 0), defaultMaxMemory))
	if missing, ok := errors.AsType[*state.MissingError](err); ok {
		return nil, fmt.Errorf("it was saved without some assets, and LoadOptions.Shipped lacks one: %w", missing)
	}
	if err != nil {
		return nil, err
	}
	w.connect()
	if err := w.check(); err != nil {
		return nil, err
	}
	for _, thing := range things {
		if err := o.giveBack(thing); err != nil {
			return nil, err
		}
	}
	w.bodies.Resume(o.Workers)
	w.jobs.Resume()
	return w, nil
}

// giveBack completes one of a save's shared things.
func (o *LoadOptions) giveBack(thing any) error {
	switch thing := thing.(type) {
	case *prop.Traits:
		return o.giveData(thing)
	case *ground.Finish:
		if thing.HasPaint && o.Terrain.Paint == nil || thing.HasShows && o.Terrain.Shows == nil {
			return errors.New("its terrain had Paint or Shows, and LoadOptions.Terrain lacks one")
		}
		thing.Restore(o.Terrain.Paint, o.Terrain.Shows)
	case interface{ RestoreField(terrain.Field) bool }:
		if !thing.RestoreField(o.Terrain.Field) {
			return errors.New("its terrain had a field of the game's own, and LoadOptions.Terrain has no Field")
		}
	}
	return nil
}

func (o *LoadOptions) giveData(t *prop.Traits) error {
	switch id := (ID{store.ID(t.DataOf)}); t.DataOf {
	case 0:
	case ground.DataOf:
		if t.Data = o.Terrain.Data; t.Data == nil {
			return errors.New("its terrain had Data, and LoadOptions.Terrain has none")
		}
	default:
		if o.Data != nil {
			t.Data = o.Data(id, t.Tag)
		}
		if t.Data == nil {
			return fmt.Errorf("prop %v, with tag %d, had Data, and LoadOptions.Data gives none", id, t.Tag)
		}
	}
	return nil
}

// check makes sure that what has been read holds together. Each system may count on those before it.
func (s *systems) check() error {
	for _, system := range s.named() {
		if checked, ok := system.state.(interface{ Valid() bool }); ok && !checked.Valid() {
			return fmt.Errorf("its %s are not as any world would leave them", system.name)
		}
	}
	return nil
}
