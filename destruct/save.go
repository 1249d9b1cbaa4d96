package destruct

import (
	"cmp"
	"encoding/binary"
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
	recipe, remade := w.ground.Recipe(&w.digests)
	var head []byte
	if recipe != nil {
		head = format.Append(nil, recipe)
		saved.bodies.Substitute(ground.Bare)
		format.Shipped = append(format.Shipped, remade...)
	}
	return writeSave(to, append(binary.AppendUvarint(nil, uint64(len(head))), head...), format, &saved)
}

func writeSave(to io.Writer, head []byte, format state.Format, root any) error {
	var file savefile.Writer
	file.Add(head)
	format.Write(file.Add, root)
	return file.Finish(to, saveVersion)
}

// saveReader takes values from a save's contents, each within about so many bytes of memory.
type saveReader struct {
	state.Format
	contents []byte
	most     int64
}

func openSave(from io.Reader, shipped Assets, most int64) (*saveReader, error) {
	version, contents, err := savefile.Read(from, saveVersion, most/2)
	return &saveReader{state.Format{Version: version, Shipped: shipped.things()}, contents, most - int64(len(contents))}, err
}

// read fills root from some of the contents, and completes its shared things.
func (r *saveReader) read(contents []byte, root any, o *LoadOptions) error {
	things, err := r.Read(contents, root, r.most)
	if missing, ok := errors.AsType[*state.MissingError](err); ok {
		return fmt.Errorf("it was saved without some assets, and LoadOptions.Shipped lacks one: %w", missing)
	}
	for i := 0; i < len(things) && err == nil; i++ {
		err = o.giveBack(things[i])
	}
	return err
}

// recipe takes the head of a world's save, and makes the endless ground that the rest leaves out. It is nil if there is none.
func (r *saveReader) recipe(o *LoadOptions) (*ground.Recipe, error) {
	size, start := binary.Uvarint(r.contents)
	if start <= 0 || size > uint64(len(r.contents)-start) {
		return nil, errors.New("it ends too soon")
	}
	head, recipe := r.contents[start:][:size], new(ground.Recipe)
	if r.contents = r.contents[start+len(head):]; size == 0 {
		return nil, nil
	}
	if err := r.read(head, recipe, o); err != nil {
		return nil, err
	}
	remade, err := recipe.Make(new(state.Digests), r.most)
	r.Shipped = append(r.Shipped, remade...)
	return recipe, err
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
	r, err := openSave(from, o.Shipped, cmp.Or(max(o.MaxMemory, 0), defaultMaxMemory))
	if err != nil {
		return nil, err
	}
	recipe, err := r.recipe(o)
	if err != nil {
		return nil, err
	}
	w := new(World)
	if err := r.read(r.contents, &w.systems, o); err != nil {
		return nil, err
	}
	w.connect()
	if err := w.ground.Dress(recipe); err != nil {
		return nil, err
	}
	if err := w.check(); err != nil {
		return nil, err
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
