package matter

import (
	"fmt"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// whole returns the model as one mesh, with a filling for each of its materials. That is the model's own
// mesh, unless some material is filled in one way on one object and in another way on another.
func (m *Makeup) whole(weights []int) (*mesh.Mesh, []filling, error) {
	if len(m.model.Objects) == 0 {
		return m.model.Mesh, m.Objects[0].fillings(weights[0]), nil
	}
	if fillings := m.commonFillings(weights); fillings != nil {
		return m.model.Mesh, fillings, nil
	}
	type use struct {
		mesh.Material
		filling
	}
	var all mesh.Data
	var fillings []filling
	slots, triangles := map[use]uint16{}, 0
	for i := range m.Objects {
		source := m.Objects[i].source
		triangles += source.Mesh.TriangleCount()
		if triangles > mesh.MaxTriangles || len(slots)+len(m.Objects[i].Choices) > mesh.MaxMaterials {
			return nil, nil, fmt.Errorf("the objects are past the limit of %d triangles and %d materials", mesh.MaxTriangles, mesh.MaxMaterials)
		}
		d := source.Mesh.Rigid().Transformed(source.Transform()).Triangles()
		own := make([]uint16, len(d.Materials))
		for j, f := range m.Objects[i].fillings(weights[i]) {
			key := use{d.Materials[j], f}
			if _, known := slots[key]; !known {
				slots[key] = uint16(len(fillings))
				all.Materials, fillings = append(all.Materials, key.Material), append(fillings, f)
			}
			own[j] = slots[key]
		}
		for _, material := range d.FaceMaterials {
			all.FaceMaterials = append(all.FaceMaterials, own[material])
		}
		all.AppendGeometry(&d)
	}
	joined, err := mesh.New(all)
	return joined, fillings, err
}

// commonFillings returns one for each material of the model's own mesh, or nil if it has none or its objects don't agree.
func (m *Makeup) commonFillings(weights []int) (fillings []filling) {
	if m.model.Mesh == nil {
		return nil
	}
	common := map[mesh.Material]filling{}
	for i := range m.Objects {
		materials := poly.MaterialsOf(m.Objects[i].source.Mesh)
		for j, f := range m.Objects[i].fillings(weights[i]) {
			earlier, known := common[materials[j]]
			if known && m.Objects[i].Choices[j].Area == 0 {
				continue
			}
			if f.basis, earlier.basis = max(f.basis, earlier.basis), max(f.basis, earlier.basis); known && earlier != f {
				return nil
			}
			common[materials[j]] = f
		}
	}
	areas := areasOf(m.model.Mesh)
	for i, material := range poly.MaterialsOf(m.model.Mesh) {
		f, known := common[material]
		if !known && areas[i] > 0 {
			return nil
		}
		fillings = append(fillings, f)
	}
	return fillings
}

// asDrawn returns the faces of each kind as they are. If that would open a shell or part a solid from its cavity, the first kind gets them all.
func asDrawn(whole *mesh.Mesh, fabrics []mesh.Fabric, kinds int) ([]*mesh.Mesh, error) {
	d := whole.Triangles()
	indices, materials := make([][]uint32, kinds), make([][]uint16, kinds)
	for face, material := range d.FaceMaterials {
		kind := fabrics[material].Kind
		indices[kind], materials[kind] = append(indices[kind], d.Indices[3*face:3*face+3]...), append(materials[kind], material)
	}
	meshes, open := make([]*mesh.Mesh, kinds), whole.OpenEdges()
	for kind := range meshes {
		d.Indices, d.FaceMaterials = indices[kind], materials[kind]
		part, err := mesh.New(d)
		if err != nil {
			return nil, err
		}
		open -= part.OpenEdges()
		if open < 0 || part.Closed() && part.Volume() < 0 {
			return []*mesh.Mesh{whole}, nil
		}
		meshes[kind] = part
	}
	return meshes, nil
}
