package meshio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// pieceExtras is what a game needs to make a body of a piece.
type pieceExtras struct {
	Mass           float64    `json:"mass"`              // kg
	Volume         float64    `json:"volume"`            // m³; for an open piece, that which its mass assumes
	Centre         mgl32.Vec3 `json:"centre"`            // of mass, in the scene
	Inertia        []float64  `json:"inertia,omitempty"` // kg·m², 3 by 3, about the centre; absent if it overflows
	Neighbours     []int      `json:"neighbours"`        // the nodes of those in this file
	NeighbourNames []string   `json:"neighbour_names"`   // of all, even those in other files
}

func (w *gltfWriter) piece(index int, piece Piece, piecesInFile int) error {
	extras := massExtras(piece)
	whole, first := &w.to.whole, w.to.first
	for _, other := range whole.neighbours[first+index] {
		extras.NeighbourNames = append(extras.NeighbourNames, whole.names[other])
		if other >= first && other < first+piecesInFile {
			extras.Neighbours = append(extras.Neighbours, other-first)
		}
	}
	node := gltfNode{Name: whole.names[first+index]}
	var err error
	if node.Extras, err = json.Marshal(extras); err != nil {
		return err
	}
	var (
		d     mesh.Data
		pivot mgl32.Vec3
	)
	if piece.Rig != nil { // glTF ignores the transform of a skinned node
		d, node.Skin = piece.Rig.Mesh.Triangles(), new(w.skin(piece.Rig))
	} else {
		d, pivot = piece.Mesh.Triangles(), roundedPivot(piece.Mesh, extras.Centre)
		d.Joints, d.Weights = nil, nil
		node.Translation = widened(pivot)
	}
	if node.Mesh, err = w.mesh(node.Name, d, pivot); err != nil {
		return err
	}
	for i, hull := range piece.Colliders {
		// Godot makes a convex collision shape of a node with this suffix.
		child, err := w.collider(fmt.Sprintf("%s_hull%d-convcolonly", node.Name, i+1), hull, pivot)
		if err != nil {
			return fmt.Errorf("collider %d: %w", i+1, err)
		}
		node.Children = append(node.Children, child)
	}
	w.doc.Nodes[index] = node
	enlist(&w.doc.Scenes[0].Nodes, index)
	return nil
}

func massExtras(piece Piece) pieceExtras {
	unit, density := piece.Mesh.Mass(1), float64(cmp.Or(piece.Density, defaultDensity))
	extras := pieceExtras{Volume: float64(unit.Total), Centre: unit.Centre, Neighbours: []int{}, NeighbourNames: []string{}}
	if !geom.Finite(unit.Centre[:]...) {
		extras.Centre, _ = piece.Mesh.Bounds()
	}
	if !geom.Finite(unit.Total) {
		extras.Volume = math.Abs(piece.Mesh.Volume())
	}
	extras.Mass = extras.Volume * density
	if geom.Finite(unit.Inertia[:]...) {
		for _, x := range unit.Inertia {
			extras.Inertia = append(extras.Inertia, float64(x)*density)
		}
	}
	return extras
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

func (w *gltfWriter) collider(name string, hull mesh.Data, pivot mgl32.Vec3) (int, error) {
	// The material is all cut out, so that viewers that know nothing of colliders don't draw them.
	hidden := mesh.Material{Name: "collider", Roughness: 1, AlphaCutoff: 0.5}
	m, err := mesh.New(mesh.Data{Positions: hull.Positions, Indices: hull.Indices, Sizes: hull.Sizes, Materials: []mesh.Material{hidden}})
	if err != nil {
		return 0, err
	}
	d := m.Triangles()
	d.Normals = nil
	node := gltfNode{Name: name, Extras: json.RawMessage(`{"collider":true}`)}
	if node.Mesh, err = w.mesh(name, d, pivot); err != nil {
		return 0, err
	}
	return enlist(&w.doc.Nodes, node), nil
}

func widened(v mgl32.Vec3) *[3]float64 {
	return &[3]float64{float64(v[0]), float64(v[1]), float64(v[2])}
}
