package destruct

import (
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/statics"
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
// Parts get [physics.Filter.Nests], so those that overlap fall without bursting apart.
// Faces touch if they are within 2% of the smaller part's size, and 2 cm at most. After an error, nothing has been added.
func (w *World) AddStructure(parts []PropDef, mortar Mortar) ([]ID, error) {
	if err := mortar.check(); err != nil {
		return nil, err
	}
	bodies, err := w.insertParts(parts)
	if err != nil {
		return nil, err
	}
	w.structures.Build(bodies, statics.Mortar{Tension: mortar.Tension, Shear: mortar.Shear, Compression: mortar.Compression})
	return idsOf(store.PieceIDs(bodies)), nil
}

// insertParts adds all the bodies for a structure, or none.
func (w *World) insertParts(parts []PropDef) ([]*store.Body, error) {
	bodies, err := w.newParts(parts)
	if err != nil {
		return nil, err
	}
	events := len(w.bodies.Events)
	for i, b := range bodies {
		if err := w.bodies.Insert(b, false); err != nil {
			for _, added := range bodies[:i] {
				w.bodies.Drop(added)
			}
			w.bodies.Events = w.bodies.Events[:events]
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
	}
	for _, b := range bodies {
		w.bodies.NoteDepth(b)
	}
	return bodies, nil
}

// newParts returns the bodies for a structure, not yet in the world.
func (w *World) newParts(parts []PropDef) ([]*store.Body, error) {
	if len(parts) == 0 {
		return nil, errors.New("the structure has no parts")
	}
	if len(parts) > mostParts {
		return nil, fmt.Errorf("the structure has %d parts; the most is %d", len(parts), mostParts)
	}
	bodies := make([]*store.Body, len(parts))
	for i, def := range parts {
		if def.Platform {
			return nil, fmt.Errorf("part %d is a platform, which a structure can't stand on", i)
		}
		def.Filter.Nests = def.Filter.Nests || !def.Scenery
		b, err := w.newProp(def)
		if err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		if !b.Fixed && !(b.Mass.Total > 0) {
			return nil, fmt.Errorf("part %d has no mass", i)
		}
		b.Debris = b.Debris || !b.Fixed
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
		for b := range w.structures.Bonds() {
			if !yield(Bond{ID{b.Parts[0]}, ID{b.Parts[1]}, b.Centre, b.Normal, float32(b.Section.Area), b.Ratio, b.Condition != statics.Intact}) {
				return
			}
		}
	}
}
