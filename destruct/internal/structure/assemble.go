package structure

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// assemblyReach is the widest gap across which the parts of one prop are tied, as a share of its size. A wheel may hover in its arch.
const assemblyReach = 0.05

// Assemble bonds new bodies to each other and to nothing else, so firmly that only a cut or a break of a part can free them.
func (s *System) Assemble(parts []*store.Body) {
	blocks, mortars := make([]masonry.Block, len(parts)), make([]statics.Mortar, len(parts))
	whole := geom.EmptyBox()
	for i, b := range parts {
		b.Rest = b.Frame()
		blocks[i] = blockOf(b)
		mortars[i] = statics.Mortar{Tension: math.Inf(1), Shear: math.Inf(1), Compression: math.Inf(1), Friction: b.Material.Friction}
		s.setMember(b, member{bonded: b.Fixed})
		whole = whole.Union(reachOf(b))
	}
	s.group(masonry.BuildArt(blocks, mortars, assemblyReach*whole.Size().Len(), nil), nil)
}
