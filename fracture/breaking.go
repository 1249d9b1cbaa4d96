package fracture

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/relief"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

const (
	defaultMaxPieces = 200
	defaultDetail    = 80_000
)

// breaking is what the steps of one break share.
type breaking struct {
	Options
	source    *mesh.Mesh
	whole     *poly.Solid
	materials []mesh.Material
	interior  uint16
	material  Material
	warp      *relief.Warp // nil if cracks are flat; otherwise all cuts are made in its crumpled solid

	joined sync.Map // from the first patch of a joined piece to its joining

	mutex sync.Mutex
	done  float64
}

func checkMesh(m *mesh.Mesh) error {
	if m == nil || len(poly.SolidOf(m).Patches) == 0 {
		return errors.New("there is no mesh to break")
	}
	for _, patch := range poly.SolidOf(m).Patches {
		if !patch.Box.Size().Finite() {
			return errors.New("the mesh has a point that is not finite")
		}
	}
	return nil
}

func newBreaking(m *mesh.Mesh, interior *mesh.Material, o *Options) (*breaking, error) {
	if err := checkMesh(m); err != nil {
		return nil, err
	}
	rigid := *poly.SolidOf(m)
	rigid.Joints = 0 // shards follow no skeleton
	b := &breaking{source: m, whole: &rigid, material: Material{Density: 1}}
	if o != nil {
		b.Options = *o
	}
	if b.MaxPieces < 0 || b.MaxPieces > MaxPieces {
		return nil, fmt.Errorf("the most pieces is %d; it must be from 1 to %d", b.MaxPieces, MaxPieces)
	}
	if err := errors.Join(atLeastZero("minimum size", b.MinSize), atLeastZero("detail", float64(b.Detail))); err != nil {
		return nil, err
	}
	b.MaxPieces = cmp.Or(b.MaxPieces, defaultMaxPieces)
	b.Detail = cmp.Or(b.Detail, defaultDetail)
	wanted := mesh.DefaultInterior()
	if interior != nil && *interior != (mesh.Material{}) {
		wanted = *interior
		wanted.Interior = true
	}
	var err error
	b.materials, b.interior, err = (*poly.Mesh[mesh.Material])(m).Including(wanted, func(has mesh.Material) bool { return has.Interior })
	return b, err
}

func (b *breaking) meshes(solids []poly.Solid) []*mesh.Mesh {
	if len(solids) == 0 { // it was too thin to have any volume
		return []*mesh.Mesh{b.source}
	}
	meshes := make([]*mesh.Mesh, len(solids))
	task.For(len(solids), func(i int) { meshes[i] = (*mesh.Mesh)(poly.NewPiece(solids[i], b.materials, b.interior)) })
	return meshes
}

func (b *breaking) advance(share float64) {
	if b.Progress != nil {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.done = min(b.done+share, 1)
		b.Progress(b.done)
	}
}
