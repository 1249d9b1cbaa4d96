package flat

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
)

// Geometry is a mesh that pieces are drawn with. In its groups, the [MaterialIndex] is a look's key.
type Geometry struct {
	Key uint32
	Triangles
}

// Arrival is a piece to start drawing.
type Arrival struct {
	ID                       ID
	Geometry                 uint32 // its key; equal props share one
	Centre                   Vec3   // of mass, in the geometry's coordinates
	Tag                      Tag
	Material                 string
	Scenery, Terrain, Debris bool
}

// Changes are all that a renderer must do to catch up with a world, in the order of the fields. No key is used twice.
type Changes struct {
	Textures   []Texture
	Looks      []Look
	Geometries []Geometry
	Added      []Arrival
	Moved      []ID      // among them, all that were added
	Poses      []float32 // eight for each that moved: its position, its rotation, and its fade from 0 to 1
	Removed    []ID
	Dropped    []uint32 // the keys of geometries, looks and textures that are not needed any more
}

// Changes returns what has changed since it was last called, which the first time is everything. It costs nothing for pieces at rest.
func (w *World) Changes(options ViewOptions) (Changes, error) {
	d := &w.drawing
	if !d.current {
		d.noteEach(w.native)
	}
	if err := d.afford(w.native); err != nil {
		return Changes{}, err
	}
	if err := d.updateHorizon(w.native.Terrain(), options); err != nil {
		return Changes{}, err
	}
	groundRemoved := len(d.changes.Removed)
	for _, id := range d.noted {
		d.update(w.native, id)
	}
	// Only now are the removed released, so that their looks pass to their pieces without being sent again.
	for _, id := range d.changes.Removed[groundRemoved:] {
		d.releaseMesh(d.drawn[id.native()])
		delete(d.drawn, id.native())
	}
	changes := d.changes
	d.changes, d.noted = Changes{}, d.noted[:0]
	clear(d.isNoted)
	return changes, nil
}

// drawing is what the host has been told of a world.
type drawing struct {
	current bool // the pieces that are not noted are as it was told
	noted   []destruct.ID
	isNoted map[destruct.ID]bool

	drawn    map[destruct.ID]*mesh.Mesh
	meshes   ledger[*mesh.Mesh]
	looks    ledger[mesh.Material]
	textures ledger[*mesh.Texture]
	looksOf  map[*mesh.Mesh][]mesh.Material // those that each has in use
	horizon  horizon
	keys     uint32

	changes Changes
}

// note marks pieces that may have come, moved or gone.
func (d *drawing) note(ids ...destruct.ID) {
	for _, id := range ids {
		if d.current && !d.isNoted[id] {
			d.noted, d.isNoted[id] = append(d.noted, id), true
		}
	}
}

// noteAll is for a change to any of the pieces.
func (d *drawing) noteAll() { d.current = false }

func (d *drawing) noteStep(world *destruct.World) {
	const slack = 1000
	if len(d.noted) > 2*len(d.drawn)+slack { // the host has stopped asking
		d.noteAll()
	}
	if !d.current {
		return
	}
	for _, e := range world.Events() {
		if e.Kind == destruct.Added || e.Kind == destruct.Removed {
			d.note(e.Piece)
		}
	}
	for piece := range world.Moved() {
		d.note(piece.ID)
	}
}

func (d *drawing) noteEach(world *destruct.World) {
	if d.drawn == nil {
		d.drawn, d.looksOf = map[destruct.ID]*mesh.Mesh{}, map[*mesh.Mesh][]mesh.Material{}
		d.meshes, d.looks, d.textures = ledger[*mesh.Mesh]{}, ledger[mesh.Material]{}, ledger[*mesh.Texture]{}
	}
	d.current, d.noted, d.isNoted = true, nil, map[destruct.ID]bool{}
	for piece := range world.Pieces() {
		d.note(piece.ID)
	}
	for id := range d.drawn {
		d.note(id)
	}
}

// afford refuses to go on if the new geometries won't fit in memory.
func (d *drawing) afford(world *destruct.World) error {
	triangles, counted := 0, map[*mesh.Mesh]bool{}
	for _, id := range d.noted {
		if d.drawn[id] != nil {
			continue
		}
		if piece, found := world.Piece(id); found && d.meshes[piece.Mesh].users == 0 && !counted[piece.Mesh] {
			counted[piece.Mesh] = true
			triangles += piece.Mesh.TriangleCount()
		}
	}
	return affordTriangles(triangles)
}

func (d *drawing) update(world *destruct.World, id destruct.ID) {
	c := &d.changes
	p, found := world.Piece(id)
	if p.Terrain && d.horizon.view != nil {
		found = false // it is only a collider, which the horizon covers
	}
	switch drawn := d.drawn[id] != nil; {
	case !found && drawn:
		c.Removed = append(c.Removed, idOf(id))
	case found && !drawn:
		d.drawn[id] = p.Mesh
		geometry := d.holdMesh(p.Mesh)
		c.Added = append(c.Added, Arrival{idOf(id), geometry, p.Mass.Centre, Tag(p.Tag), nameOf(p.Material), p.Scenery, p.Terrain, p.Debris})
	}
	if found {
		turn := quatOf(p.Rotation)
		c.Moved = append(c.Moved, idOf(id))
		c.Poses = append(c.Poses, p.Position[0], p.Position[1], p.Position[2], turn[0], turn[1], turn[2], turn[3], p.Fade)
	}
}

func (d *drawing) holdMesh(m *mesh.Mesh) uint32 {
	return d.meshes.hold(m, &d.keys, func(key uint32) {
		data := m.Triangles()
		geometry := Geometry{key, trianglesOf(data)}
		for i, group := range geometry.Groups {
			material := data.Materials[group.MaterialIndex]
			d.looksOf[m] = append(d.looksOf[m], material)
			geometry.Groups[i].MaterialIndex = d.holdLook(material)
		}
		d.changes.Geometries = append(d.changes.Geometries, geometry)
	})
}

func (d *drawing) holdLook(material mesh.Material) uint32 {
	return d.looks.hold(material, &d.keys, func(key uint32) {
		look := lookOf(material, d.holdTexture)
		look.Key = key
		d.changes.Looks = append(d.changes.Looks, look)
	})
}

func (d *drawing) holdTexture(t *mesh.Texture) uint32 {
	return d.textures.hold(t, &d.keys, func(key uint32) { d.changes.Textures = append(d.changes.Textures, textureOf(t, key)) })
}

func (d *drawing) releaseMesh(m *mesh.Mesh) {
	dropped := &d.changes.Dropped
	if !d.meshes.release(m, dropped) {
		return
	}
	for _, material := range d.looksOf[m] {
		if d.looks.release(material, dropped) {
			lookOf(material, func(t *mesh.Texture) uint32 { // visits the textures that it held
				d.textures.release(t, dropped)
				return 0
			})
		}
	}
	delete(d.looksOf, m)
}

// ledger counts the users of each thing that the host has a key for.
type ledger[T comparable] map[T]struct{ key, users uint32 }

// hold returns a thing's key. For its first user, that is the next one, and the thing is sent.
func (l ledger[T]) hold(thing T, issued *uint32, send func(key uint32)) uint32 {
	entry := l[thing]
	if entry.users == 0 {
		*issued++
		entry.key = *issued
		send(entry.key)
	}
	entry.users++
	l[thing] = entry
	return entry.key
}

// release reports whether that was a thing's last user, and if so lists its key.
func (l ledger[T]) release(thing T, dropped *[]uint32) bool {
	entry := l[thing]
	entry.users--
	l[thing] = entry
	if entry.users == 0 {
		delete(l, thing)
		*dropped = append(*dropped, entry.key)
	}
	return entry.users == 0
}
