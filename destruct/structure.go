package destruct

import (
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// mostParts bounds one structure, whose statics take a few microseconds a part.
const mostParts = 100_000

// Mortar is what the bonds of a structure bear, in pascals. Any of them may be infinite. With no tension and no
// shear the joints are dry. Friction adds to the shear, and comes from the parts' materials.
// Lime mortar is about {1e5, 2e5, 3e6}, and cement about {1e6, 1.5e6, 2e7}.
type Mortar struct{ Tension, Shear, Compression float64 }

func (m Mortar) check() error {
	if !(m.Tension >= 0 && m.Shear >= 0 && m.Compression > 0) {
		return fmt.Errorf("the mortar bears %g Pa of tension, %g of shear and %g of compression; "+
			"the first two must be zero or more, and the last above zero", m.Tension, m.Shear, m.Compression)
	}
	return nil
}

// AddStructure bonds the parts wherever their faces touch, and returns their IDs in order. Scenery and anchored parts
// are its foundations, and so is the terrain. Each part stays a Piece of its own, even while several move as one.
//
// Weight, resting loads and blows stress the bonds, and those that are past the mortar's strength fail. Parts that have no
// way to a foundation move as one body, and a part that touches nothing is a loose prop. Parts that come loose are debris.
// Faces touch if they are within 2% of the smaller part's size, and 2 cm at most. After an error, nothing has been added.
func (w *World) AddStructure(parts []PropDef, mortar Mortar) ([]ID, error) {
	w.start()
	bodies, err := w.newParts(parts, mortar)
	if err != nil {
		return nil, err
	}
	events := len(w.events.pending)
	blocks := make([]masonry.Block, len(bodies))
	for i, b := range bodies {
		if err := w.insert(b, false); err != nil {
			for _, added := range bodies[:i] {
				w.bodies.drop(added)
			}
			w.events.pending = w.events.pending[:events]
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		b.rest = b.frame()
		blocks[i] = b.block()
	}
	for _, b := range bodies {
		b.bonded = b.fixed
		w.budget.noteLowest(w, b)
	}
	strength := statics.Mortar{Tension: mortar.Tension, Shear: mortar.Shear, Compression: mortar.Compression}
	w.group(masonry.Build(blocks, strength, w.terrain.solid()), nil)
	return idsOf(bodies), nil
}

// newParts returns the bodies for a structure, not yet in the world.
func (w *World) newParts(parts []PropDef, mortar Mortar) ([]*body, error) {
	if len(parts) == 0 {
		return nil, errors.New("the structure has no parts")
	}
	if len(parts) > mostParts {
		return nil, fmt.Errorf("the structure has %d parts; the most is %d", len(parts), mostParts)
	}
	if err := mortar.check(); err != nil {
		return nil, err
	}
	bodies := make([]*body, len(parts))
	for i, def := range parts {
		if def.Platform {
			return nil, fmt.Errorf("part %d is a platform, which a structure can't stand on", i)
		}
		b, err := w.newProp(def)
		if err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		if !b.fixed && !(b.mass.Total > 0) {
			return nil, fmt.Errorf("part %d has no mass", i)
		}
		b.debris = b.debris || !b.fixed
		bodies[i] = b
	}
	return bodies, nil
}

// Bond is a face across which two parts of a structure are joined, in the world.
type Bond struct {
	A, B    ID // B may be a foundation, and is zero for the terrain
	Centre  mgl32.Vec3
	Normal  mgl32.Vec3 // out of A
	Area    float32    // m²
	Load    float32    // its stress over its strength when it was last solved: it fails past one
	Cracked bool       // it bears only compression and friction
}

// Bonds yields the bonds of every structure, standing or falling. The loop must not change the world.
func (w *World) Bonds() iter.Seq[Bond] {
	return func(yield func(Bond) bool) {
		for a := range w.structures.all() {
			frame := w.frameOf(a)
			for _, island := range a.islands {
				for i := range island.Bonds {
					bond := &island.Bonds[i]
					described := w.describeBond(bond, island.Keys(bond), frame)
					present := w.bodies.find(described.A) != nil && (described.B == ID{} || w.bodies.find(described.B) != nil)
					if present && !yield(described) {
						return
					}
				}
			}
		}
	}
}

func (w *World) describeBond(bond *statics.Bond, keys [2]uint64, frame geom.Pose) Bond {
	return Bond{
		A: w.idOfKey(keys[0]), B: w.idOfKey(keys[1]), Area: float32(bond.Section.Area),
		Centre: frame.Apply(bond.Section.Centre).Vec3(), Normal: frame.Rotation.Rotate(bond.Section.Normal).Vec3(),
		Load: bond.Ratio, Cracked: bond.Condition != statics.Intact,
	}
}

// key packs an ID for the statics. Serials start at one, so none is [masonry.Terrain].
func (id ID) key() uint64 { return uint64(id.serial)<<32 | uint64(uint32(id.slot)) }

func (w *World) idOfKey(key uint64) ID {
	if key == masonry.Terrain {
		return ID{}
	}
	return ID{w.identity, uint32(key >> 32), int32(uint32(key))}
}

func (w *World) bodyOfKey(key uint64) *body { return w.bodies.find(w.idOfKey(key)) }

// block describes a body that is fixed by itself as a foundation.
func (b *body) block() masonry.Block {
	return masonry.Block{
		Key: b.id.key(), Solid: poly.SolidOf(b.bondingMesh()), Pose: b.rest, Mass: b.mass,
		Friction: b.material.Friction, Foundation: b.fixed && (b.scenery || b.anchored),
	}
}

// bondingMesh has flat cracks in place of rough ones, which are far quicker to match.
func (g *geometry) bondingMesh() *mesh.Mesh {
	if g.flat != nil {
		return g.flat
	}
	return g.mesh
}

func (w *World) findBlock(key uint64) (masonry.Block, bool) {
	b := w.bodyOfKey(key)
	if b == nil || b.assembly == 0 && !b.bonded {
		return masonry.Block{}, false
	}
	return b.block(), true
}

func (l *landscape) solid() masonry.Ground {
	volume := l.volume
	if volume == nil {
		return nil
	}
	return func(p geom.Vec) bool { return volume.Solid(p.Vec3()) }
}
