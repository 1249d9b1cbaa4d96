package terrain

import (
	"errors"
	"math/bits"

	"github.com/sunder/sunder/internal/system/state"
)

// A saved world can hold this package's own fields, and checks the volumes that it reads.
func init() {
	state.Name[Sphere]("sphere")
	state.Name[Noise]("noise")
	state.Name[Land]("land")
	state.OnRead((*sampler).restore)
	state.OnRead((*brick).check)
	state.OnRead((*Volume).check)
}

var errDamaged = errors.New("the terrain is damaged")

func (s *sampler) restore() error {
	s.take(s.builtIn)
	return s.measure()
}

// RestoreField gives a sampler from a save the game's own field, if it needs one. It reports whether it then has a field.
func (s *sampler) RestoreField(f Field) bool {
	if s.field == nil {
		s.take(f)
	}
	return s.field != nil
}

func (b *brick) check() error {
	count := 0
	for _, word := range b.edited {
		count += bits.OnesCount32(word)
	}
	if count != len(b.values) || !allFinite(b.values) {
		return errDamaged
	}
	return nil
}

func (v *Volume) check() error {
	s := v.sampler
	for i, b := range v.edits {
		if b == nil || higher(chunkOf(s.low), lower(b.chunk, chunkOf(s.high))) != b.chunk || i > 0 && compareIndices(v.edits[i-1].chunk, b.chunk) >= 0 {
			return errDamaged
		}
		for place := range b.edited.places() {
			if !s.inside(stepped(firstSample(b.chunk), index{place % ChunkCells, place / ChunkCells % ChunkCells, place / ChunkCells / ChunkCells})) {
				return errDamaged
			}
		}
	}
	v.findEditedHeights()
	return checkLayers(v.layers)
}
