// Package palette chooses the material for a mesh's caps.
package palette

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
)

// Interior returns the materials for a mesh's pieces and the index of the caps' one. That is
// the chosen one or, for nil, the mesh's own. It is added only if it is new, so repeated cuts share it.
func Interior(m *mesh.Mesh, chosen *mesh.Material) ([]mesh.Material, uint16, error) {
	materials, interior := (*poly.Mesh[mesh.Material])(m).Materials(), mesh.DefaultInterior()
	if chosen != nil {
		interior = *chosen
		interior.Interior = true
	}
	for i := range materials {
		if materials[i].Interior && (chosen == nil || materials[i] == interior) {
			return materials, uint16(i), nil
		}
	}
	if len(materials) > mesh.MaxMaterials {
		return nil, 0, fmt.Errorf("the mesh has no room for another material; the limit is %d", mesh.MaxMaterials)
	}
	return append(slices.Clip(materials), interior), uint16(len(materials)), nil
}
