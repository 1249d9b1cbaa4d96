package poly

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"
)

// Mesh pairs a solid with its materials. Package mesh defines its Mesh as this
// type, which hides the fields from users, while the packages above convert back.
type Mesh[M any] struct {
	solid     Solid
	materials []M
	memo      atomic.Value
}

// NewMesh takes ownership of the materials.
func NewMesh[M any](solid Solid, materials []M) *Mesh[M] {
	return &Mesh[M]{solid: solid, materials: materials}
}

// Solid returns the geometry, which must not be changed.
func (m *Mesh[M]) Solid() *Solid { return &m.solid }

// Materials returns the materials, which must not be changed.
func (m *Mesh[M]) Materials() []M { return m.materials }

// Memo returns a place for package mesh to keep what it has worked out about the mesh.
func (m *Mesh[M]) Memo() *atomic.Value { return &m.memo }

// Including returns the materials and the index of the first that serves. It
// adds the wanted one only if none does, so that repeated cuts share it.
func (m *Mesh[M]) Including(wanted M, serves func(M) bool) ([]M, uint16, error) {
	at := slices.IndexFunc(m.materials, serves)
	if at >= 0 {
		return m.materials, uint16(at), nil
	}
	if len(m.materials) >= math.MaxUint16 {
		return nil, 0, errors.New("the mesh has no room for another material")
	}
	return append(slices.Clip(m.materials), wanted), uint16(len(m.materials)), nil
}
