package fracture

import (
	"errors"
	"fmt"
	"sync"

	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
)

const defaultMaxPieces = 200

// breaking is what the steps of one break share.
type breaking struct {
	Options
	source    *mesh.Mesh
	whole     *poly.Solid
	materials []mesh.Material
	interior  uint16
	material  Material

	mutex sync.Mutex
	done  float64
}

func solidOf(m *mesh.Mesh) *poly.Solid { return (*poly.Mesh[mesh.Material])(m).Solid() }

var errNoMesh = errors.New("there is no mesh to break")

func newBreaking(m *mesh.Mesh, interior *mesh.Material, o *Options) (*breaking, error) {
	if m == nil {
		return nil, errNoMesh
	}
	rigid := *solidOf(m)
	rigid.Joints = 0 // shards follow no skeleton
	b := &breaking{source: m, whole: &rigid}
	if o != nil {
		b.Options = *o
	}
	if b.MaxPieces < 0 || b.MaxPieces > MaxPieces {
		return nil, fmt.Errorf("the most pieces is %d; it must be from 1 to %d", b.MaxPieces, MaxPieces)
	}
	if b.MaxPieces == 0 {
		b.MaxPieces = defaultMaxPieces
	}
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
	for i, solid := range solids {
		meshes[i] = (*mesh.Mesh)(poly.NewPiece(solid, b.materials, b.interior))
	}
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
