package destruct

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// A joint bears in tension a share of its material's strength, up to what good mortar or joinery does, in Pa. Only a
// far stronger material, as steel is, has stronger joints. They bear some times as much in shear and in compression.
const (
	jointShare, goodJoint, weldShare = 0.25, 2e5, 0.01
	jointShear, jointCompression     = 2, 24
)

// BuildingOptions say how [World.AddBuilding] bonds its parts. The zero value works.
type BuildingOptions struct {
	// Mortar is the least that any bond bears. Zero means a share of the strength of its weaker part's material.
	Mortar Mortar
	// Margin is how many times its present load each bond and beam bears, at least. It is above one; zero means 3.
	Margin float64
	// Reach is the widest gap, in metres, across which parts that would otherwise fall are tied to the nearest thing. Zero means 0.3.
	Reach float64
}

// AddBuilding is [World.AddStructure] for art, which nobody engineered. Parts that only cross or nearly touch
// are bonded too, and each bond and beam is made as strong as it must be for the whole to stand, with the loose
// props that lie on it. Any later loss is judged by statics.
func (w *World) AddBuilding(parts []PropDef, o BuildingOptions) ([]ID, error) {
	art := structure.Art{MortarOf: o.mortarOf, Reach: cmp.Or(o.Reach, 0.3), Margin: cmp.Or(o.Margin, 3)}
	if !(art.Reach > 0 && art.Margin > 1 && geom.Finite(art.Reach, art.Margin)) {
		return nil, fmt.Errorf("the margin is %g and the reach %g; they must be finite, and above one and zero", art.Margin, art.Reach)
	}
	if o.Mortar != (Mortar{}) {
		if err := o.Mortar.check(); err != nil {
			return nil, err
		}
	}
	bodies, err := w.insertParts(parts)
	if err != nil {
		return nil, err
	}
	w.structures.BuildArt(bodies, art)
	return idsOf(store.PieceIDs(bodies)), nil
}

func (o BuildingOptions) mortarOf(b *store.Body) statics.Mortar {
	strength := cmp.Or(b.Material.Strength, math.Inf(1))
	tension := max(min(jointShare*strength, goodJoint), weldShare*strength)
	m := cmp.Or(o.Mortar, Mortar{tension, jointShear * tension, jointCompression * tension})
	return statics.Mortar{Tension: m.Tension, Shear: m.Shear, Compression: m.Compression, Friction: b.Material.Friction}
}
