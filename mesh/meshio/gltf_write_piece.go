package meshio

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// pieceExtras is what a game needs to make a body of a piece.
type pieceExtras struct {
	Mass           float64    `json:"mass"`              // kg
	Volume         float64    `json:"volume"`            // m³; for an open piece, that which its mass assumes
	Centre         [3]float64 `json:"centre"`            // of mass, in the scene
	Inertia        []float64  `json:"inertia,omitempty"` // kg·m², 3 by 3, about the centre; absent if it overflows
	Neighbours     []int      `json:"neighbours"`        // the nodes of those in this file
	NeighbourNames []string   `json:"neighbour_names"`   // of all, even those in other files
	BondAreas      []float64  `json:"bond_areas"`        // m², in the order of the names
}

// piece writes a member of the assembly as the node of the same place in the file. Its parent has been written.
func (w *gltfWriter) piece(index int) (err error) {
	m := &w.whole.members[index]
	node := gltfNode{Name: m.name}
	if node.Extras, err = w.extras(m); err != nil {
		return err
	}
	pivot := m.pivot()
	var above geom.Vec
	if m.parent >= 0 {
		above = geom.From(w.whole.members[m.parent].pivot())
		enlist(&w.doc.Nodes[m.parent-w.first].Children, index-w.first)
	} else {
		enlist(&w.doc.Scenes[0].Nodes, index-w.first)
	}
	if shift := geom.From(pivot).Sub(above); m.Rig == nil || shift != (geom.Vec{}) {
		node.Translation = arrayOf(shift)
	}
	if m.leaf() {
		if err := w.leaf(&node, m, pivot); err != nil {
			return err
		}
		w.motion(index-w.first, m, geom.From(pivot), above)
	}
	if m.Body != nil || w.to.options.Physics && m.leaf() && m.Rig == nil {
		err = w.rigidBody(&node, m, pivot)
	} else if m.leaf() {
		err = w.hulls(&node, m, pivot)
	}
	w.doc.Nodes[index-w.first] = node
	return err
}

func (m *member) pivot() mgl32.Vec3 {
	switch {
	case !m.leaf():
		return m.body.centre.Vec3()
	case m.Rig != nil: // glTF ignores the transform of a skinned node
		return mgl32.Vec3{}
	}
	return roundedPivot(m.Mesh, m.body.centre.Vec3())
}

func (w *gltfWriter) leaf(node *gltfNode, m *member, pivot mgl32.Vec3) (err error) {
	var d mesh.Data
	if m.Rig != nil {
		d = m.Rig.Mesh.Triangles()
		node.Skin = new(w.skin(m.Rig))
	} else {
		d = m.Mesh.Triangles()
		d.Joints, d.Weights = nil, nil
	}
	node.Mesh, err = w.mesh(node.Name, d, pivot)
	return err
}

func (w *gltfWriter) hulls(node *gltfNode, m *member, pivot mgl32.Vec3) (err error) {
	for i, hull := range m.Colliders {
		// Godot makes a convex collision shape of a node with this suffix.
		child := gltfNode{Name: fmt.Sprintf("%s_hull%d-convcolonly", node.Name, i+1), Extras: json.RawMessage(`{"collider":true}`)}
		if child.Mesh, err = w.hull(child.Name, hull, pivot); err != nil {
			return fmt.Errorf("collider %d: %w", i+1, err)
		}
		node.Children = append(node.Children, enlist(&w.doc.Nodes, child))
	}
	return nil
}

func (w *gltfWriter) extras(m *member) (json.RawMessage, error) {
	centre := m.body.centre.Add(vecOf(w.to.options.Origin))
	extras := pieceExtras{
		Mass: m.body.mass, Volume: m.body.volume, Centre: *arrayOf(centre),
		Neighbours: []int{}, NeighbourNames: []string{}, BondAreas: []float64{},
	}
	if inertia := m.body.inertia; inertia.X.Finite() && inertia.Y.Finite() && inertia.Z.Finite() {
		for _, column := range [3]geom.Vec{inertia.X, inertia.Y, inertia.Z} {
			extras.Inertia = append(extras.Inertia, arrayOf(column)[:]...)
		}
	}
	// Those in this file come first, so that one list of areas is in step with both the nodes and the names.
	for _, inFile := range [2]bool{true, false} {
		for _, other := range m.neighbours() {
			if inFile != (w.first <= other && other < w.end) {
				continue
			}
			if inFile {
				enlist(&extras.Neighbours, other-w.first)
			}
			enlist(&extras.NeighbourNames, w.whole.members[other].name)
			enlist(&extras.BondAreas, m.bonds[other])
		}
	}
	own, err := json.Marshal(extras)
	if err != nil || len(m.Extras) == 0 {
		return own, err
	}
	return mergedExtras(m.Extras, own)
}

// mergedExtras adds our fields to the author's. Extras that are not an object go in a field of their own.
func mergedExtras(theirs, ours json.RawMessage) (json.RawMessage, error) {
	fields := fieldsOf(theirs)
	if fields == nil {
		fields = map[string]json.RawMessage{"extras": theirs}
	}
	maps.Copy(fields, fieldsOf(ours))
	return json.Marshal(fields)
}

// roundedPivot moves the centre to a multiple of the coarsest float32 step among the mesh's
// coordinates. Then vertex − pivot is exact wherever it is no larger than the vertex, and at
// round numbers. No pivot but zero suits a vertex near zero, whose steps are finer than its offset's.
func roundedPivot(m *mesh.Mesh, centre mgl32.Vec3) (pivot mgl32.Vec3) {
	low, high := m.Bounds()
	for axis := range pivot {
		_, exponent := math.Frexp(float64(max(-low[axis], high[axis], high[axis]-low[axis])))
		step := math.Ldexp(1, exponent-24)
		pivot[axis] = float32(math.Round(float64(centre[axis])/step) * step)
	}
	return pivot
}

func (w *gltfWriter) hull(name string, hull mesh.Data, pivot mgl32.Vec3) (*int, error) {
	// The material is all cut out, so that viewers that know nothing of colliders don't draw them.
	hidden := mesh.Material{Name: "collider", Roughness: 1, AlphaCutoff: 0.5}
	m, err := mesh.New(mesh.Data{Positions: hull.Positions, Indices: hull.Indices, Sizes: hull.Sizes, Materials: []mesh.Material{hidden}})
	if err != nil {
		return nil, err
	}
	d := m.Triangles()
	d.Normals = nil
	return w.mesh(name, d, pivot)
}

func arrayOf(v geom.Vec) *[3]float64 { return &[3]float64{v.X, v.Y, v.Z} }

func widened(v mgl32.Vec3) *[3]float64 { return arrayOf(geom.From(v)) }
