package terrain

import (
	"errors"

	"github.com/sunder/sunder/internal/system/state"
)

// A saved world can hold this package's own fields, and checks the volumes that it reads.
func init() {
	state.Name[Sphere]("sphere")
	state.Name[Noise]("noise")
	state.Name[Land]("land")
	state.OnRead((*sampler).restore)
	state.OnRead((*Volume).check)
}

func (s *sampler) restore() error {
	grid, err := s.checked()
	if err != nil {
		return err
	}
	*s = *samplerOf(s.builtIn, grid)
	return nil
}

// RestoreField gives a sampler from a save the game's own field, if it needs one. It reports whether it then has a field.
func (s *sampler) RestoreField(f Field) bool {
	if s.field == nil {
		s.field = f
	}
	return s.field != nil
}

func (v *Volume) check() error {
	if v.grid != v.sampler.Grid || v.counts != chunksIn(v.grid) || len(v.bricks) != v.counts[0]*v.counts[1]*v.counts[2] {
		return errors.New("the terrain is damaged")
	}
	return nil
}
