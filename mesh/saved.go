package mesh

import (
	"errors"
	"slices"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/state"
)

// These check what is read from a saved world.
func init() {
	state.OnRead((*Rig).Check)
	state.OnRead(func(a *Animation) error { return a.check(MaxJoints) })
	state.OnRead((*Mesh).checkMaterials)
	state.OnRead(func(t *Texture) error {
		if max(t.Wrap[0], t.Wrap[1]) > Mirror || t.UVSet < 0 {
			return errors.New("a texture is damaged")
		}
		return nil
	})
}

func (m *Mesh) checkMaterials() error {
	count := len(poly.MaterialsOf(m))
	unknown := func(face poly.Face) bool { return int(face.Material) >= count }
	for s := m.solid(); s != nil; s = s.Parted {
		if count == 0 || slices.ContainsFunc(s.Patches, func(p *poly.Patch) bool { return slices.ContainsFunc(p.Faces, unknown) }) {
			return errors.New("a mesh lacks a material")
		}
	}
	return nil
}
