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
	contents[M]
	memo atomic.Value `state:"scratch"`
	rays rayIndex     `state:"scratch"`
}

// contents is embedded, so that a type defined from a Mesh keeps its methods, which only this package can call.
type contents[M any] struct {
	solid     Solid
	materials []M
}

func (c *contents[M]) heldSolid() *Solid  { return &c.solid }
func (c *contents[M]) heldMaterials() []M { return c.materials } //nolint:unused // the linter misses a call through a generic interface

// SolidOf returns the geometry of a mesh of package mesh, which must not be changed.
func SolidOf(m interface{ heldSolid() *Solid }) *Solid { return m.heldSolid() }

// MaterialsOf returns the materials of a mesh of package mesh, which must not be changed.
func MaterialsOf[M any](m interface{ heldMaterials() []M }) []M { return m.heldMaterials() }

// NewMesh takes ownership of the materials.
func NewMesh[M any](solid Solid, materials []M) *Mesh[M] {
	return &Mesh[M]{contents: contents[M]{solid, materials}}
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
