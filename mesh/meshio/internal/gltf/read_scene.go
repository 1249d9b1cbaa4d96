package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// MaxDepth is how deep nodes may be nested.
const MaxDepth = 1024

// treeNode is a node's place in the tree.
type treeNode struct {
	parent, depth int // a root has the parent −1 and the depth 1
	world         poly.Affine
	extras        json.RawMessage // with those that it inherits
}

// placement is a mesh in the scene.
type placement struct {
	node       int
	name       string
	extras     json.RawMessage
	mesh       *meshParts
	weights    []float64 // of the morph targets
	weightsKey string    // the same, in a form to compare
	instances  instanceSet
	body       *mesh.Body // or nil
	mass       *float64   // or nil

	joint uint16       // what carries the parts that have no skin, in a character
	skin  *skinBinding // or nil
}

// instanceSet are the copies that a node makes of its mesh. Any of the arrays may be nil.
type instanceSet struct {
	count                        int
	translation, rotation, scale *array
}

func (r *reader) growTree() error {
	if len(r.doc.Nodes) == 0 { // a library of meshes
		for i := range r.doc.Meshes {
			r.doc.Nodes = append(r.doc.Nodes, nodeJSON{Mesh: &i})
		}
	}
	nodes := r.doc.Nodes
	r.tree = make([]treeNode, len(nodes))
	for i := range r.tree {
		r.tree[i].parent = -1
	}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			branch, err := itemAt(r.tree, "nodes", child)
			if err != nil {
				return fmt.Errorf("nodes[%d].children: %w", i, err)
			}
			if branch.parent >= 0 && branch.parent != i {
				return fmt.Errorf("nodes[%d] is a child of both nodes[%d] and nodes[%d]; nodes must form trees, with no cycle", child, branch.parent, i)
			}
			branch.parent = i
		}
	}
	r.addFrameNode()
	for i := range r.tree {
		if r.tree[i].parent < 0 {
			if err := r.descend(i, 1, noAffine()); err != nil {
				return err
			}
		}
	}
	for i := range r.tree {
		if r.tree[i].depth == 0 {
			return fmt.Errorf("nodes[%d]: its ancestors form a cycle", i)
		}
	}
	return nil
}

// addFrameNode hangs the roots from a node that converts to the model's frame, which so applies to skeletons too.
func (r *reader) addFrameNode() {
	frame := r.Frame()
	if frame == noAffine() {
		return
	}
	x, y, z, shift := frame.Linear.X, frame.Linear.Y, frame.Linear.Z, frame.Shift
	root := nodeJSON{Matrix: &[16]float64{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, shift.X, shift.Y, shift.Z, 1}}
	for i := range r.tree {
		if r.tree[i].parent < 0 {
			r.tree[i].parent = len(r.tree)
			root.Children = append(root.Children, i)
		}
	}
	r.doc.Nodes = append(r.doc.Nodes, root)
	r.tree = append(r.tree, treeNode{parent: -1})
}

func (r *reader) descend(index, depth int, above poly.Affine) error {
	node, branch := &r.doc.Nodes[index], &r.tree[index]
	if depth > MaxDepth {
		return fmt.Errorf("nodes[%d] is nested too deep; the limit is %d", index, MaxDepth)
	}
	if branch.depth > 0 { // listed twice by its parent
		return nil
	}
	branch.depth, branch.world = depth, composeAffine(above, node.local())
	r.order = append(r.order, index)
	for _, child := range node.Children {
		if err := r.descend(child, depth+1, branch.world); err != nil {
			return err
		}
	}
	return nil
}

// shown says which nodes are in the default scene. With no scene, all are.
func (r *reader) shown() ([]bool, error) {
	shown, all := make([]bool, len(r.tree)), true
	if len(r.doc.Scenes) > 0 {
		index := orDefault(r.doc.Scene, 0)
		scene, err := itemAt(r.doc.Scenes, "scenes", index)
		if err != nil {
			return nil, err
		}
		for _, node := range scene.Nodes {
			if _, err := itemAt(shown, "nodes", node); err != nil {
				return nil, fmt.Errorf("scenes[%d]: %w", index, err)
			}
			shown[node], all = true, false
		}
	}
	for _, node := range r.order {
		parent := r.tree[node].parent
		shown[node] = shown[node] || all || parent >= 0 && shown[parent]
	}
	return shown, nil
}

// candidates describes the nodes, in the order of the tree.
func (r *reader) candidates(shown []bool) ([]input.Candidate, error) {
	all, place, unnamed := make([]input.Candidate, len(r.order)), make([]int, len(r.tree)), 0
	for i, index := range r.order {
		node, c := &r.doc.Nodes[index], &all[i]
		place[index] = i
		// Sunder's own colliders are left out without a word.
		*c = input.Candidate{Name: node.Name, Parent: -1, Empty: !shown[index] || node.Mesh == nil || hasFlag(node.Extras, "collider")}
		if visibility := node.Extensions.Visibility; visibility != nil {
			c.Hidden = !orDefault(visibility.Visible, true)
		}
		above := ""
		if parent := r.tree[index].parent; parent >= 0 {
			c.Parent, above = place[parent], r.doc.Nodes[parent].Name
			c.Hidden = c.Hidden || all[c.Parent].Hidden
		}
		if c.Empty {
			continue
		}
		m, err := itemAt(r.doc.Meshes, "meshes", *node.Mesh)
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", index, err)
		}
		// Optimisers move a named node's mesh to a child with no name.
		if c.Name = cmp.Or(node.Name, m.Name, above); c.Name == "" {
			unnamed++
			c.Name = naming.Numbered(naming.Stem(r.Name), unnamed)
		}
	}
	return all, nil
}

// placements lists the chosen nodes that draw something.
func (r *reader) placements(shown []bool) ([]placement, error) {
	candidates, err := r.candidates(shown)
	if err != nil {
		return nil, err
	}
	chosen, err := r.Choose(candidates)
	if err != nil {
		return nil, err
	}
	var placements []placement
	partsOf, instances := map[int]*meshParts{}, 0
	for i, index := range r.order {
		if !chosen[i] {
			continue
		}
		node := &r.doc.Nodes[index]
		if partsOf[*node.Mesh] == nil {
			if partsOf[*node.Mesh], err = r.parts(*node.Mesh); err != nil {
				return nil, err
			}
		}
		p := placement{node: index, name: candidates[i].Name, mesh: partsOf[*node.Mesh], weights: node.Weights}
		p.extras = r.extrasOf(index)
		if p.weights == nil {
			p.weights = r.doc.Meshes[*node.Mesh].Weights
		} else {
			p.weightsKey = fmt.Sprint(p.weights)
		}
		if p.instances, err = r.instances(node.Extensions.Instancing); err != nil {
			return nil, fmt.Errorf("nodes[%d]: EXT_mesh_gpu_instancing: %w", index, err)
		}
		if p.mesh.triangles == 0 || p.instances.count == 0 {
			continue
		}
		instances += p.instances.count
		if instances > maxObjects {
			return nil, fmt.Errorf("nodes[%d] takes the scene past the limit of %d objects", index, maxObjects)
		}
		placements = append(placements, p)
	}
	if placements == nil {
		return nil, input.ErrNoTriangles
	}
	return placements, nil
}

func (r *reader) instances(extension *instancingJSON) (instanceSet, error) {
	copies := instanceSet{count: -1}
	if extension == nil {
		extension = &instancingJSON{}
	}
	for _, property := range []struct {
		to         **array
		name, kind string
	}{{&copies.translation, "TRANSLATION", "VEC3"}, {&copies.rotation, "ROTATION", "VEC4"}, {&copies.scale, "SCALE", "VEC3"}} {
		a, err := r.attribute(extension.Attributes, property.name, copies.count, property.kind)
		if err != nil {
			return copies, err
		}
		if *property.to = a; a != nil && copies.count < 0 {
			copies.count = a.count
		}
	}
	if copies.count < 0 {
		copies.count = 1
	}
	return copies, nil
}

func (c *instanceSet) local(i int) poly.Affine {
	shift, turn, scale := geom.Vec{}, geom.NoTurn(), geom.V(1, 1, 1)
	if c.translation != nil {
		shift = c.translation.vec(i)
	}
	if c.rotation != nil {
		turn = geom.Quat{V: c.rotation.vec(i), W: c.rotation.at(i, 3)}.Unit()
	}
	if c.scale != nil {
		scale = c.scale.vec(i)
	}
	return affineOfTRS(shift, turn, scale)
}

func (n *nodeJSON) trs() (shift geom.Vec, turn geom.Quat, scale geom.Vec) {
	t, q, s := orDefault(n.Translation, [3]float64{}), orDefault(n.Rotation, [4]float64{3: 1}), orDefault(n.Scale, [3]float64{1, 1, 1})
	return geom.V(t[0], t[1], t[2]), geom.Quat{V: geom.V(q[0], q[1], q[2]), W: q[3]}.Unit(), geom.V(s[0], s[1], s[2])
}

// hasMatrix ignores an identity, which some exporters write beside the other properties.
func (n *nodeJSON) hasMatrix() bool {
	return n.Matrix != nil && *n.Matrix != [16]float64{0: 1, 5: 1, 10: 1, 15: 1}
}

func (n *nodeJSON) local() poly.Affine {
	if n.hasMatrix() {
		return affineOfColumns(func(i int) float64 { return n.Matrix[i] })
	}
	return affineOfTRS(n.trs())
}

func (n *nodeJSON) rest() mesh.Transform {
	shift, turn, scale := n.trs()
	if n.hasMatrix() {
		local := n.local()
		m := local.Linear
		shift, scale = local.Shift, geom.V(math.Copysign(m.X.Len(), m.Det()), m.Y.Len(), m.Z.Len())
		turn = turnOfAxes(m.X.Scale(scale.X).Unit(), m.Y.Unit(), m.Z.Unit())
	}
	return mesh.Transform{Translation: shift.Vec3(), Rotation: turn.Quat32(), Scale: scale.Vec3()}
}

// maxInheritedBytes keeps a large note on a root from being copied for each of many nodes.
const maxInheritedBytes = 4 << 10

// inheritExtras gives each node the fields of its ancestors that it doesn't set itself, as pieces keep no such tree.
func (r *reader) inheritExtras() {
	for _, index := range r.order {
		branch := &r.tree[index]
		branch.extras = r.doc.Nodes[index].Extras
		if branch.parent >= 0 {
			branch.extras = r.layered(branch.extras, r.tree[branch.parent].extras)
		}
	}
}

// extrasOf returns those of a node with a mesh, and the mesh's own.
func (r *reader) extrasOf(node int) json.RawMessage {
	return r.layered(r.tree[node].extras, r.doc.Meshes[*r.doc.Nodes[node].Mesh].Extras)
}

// layered adds to some extras the fields of others that they lack.
func (r *reader) layered(own, below json.RawMessage) json.RawMessage {
	switch {
	case len(below) == 0:
		return own
	case len(own) == 0 && len(below) > maxInheritedBytes: // shared, and so free
		return below
	case len(below) > maxInheritedBytes:
		r.drop("large extras of meshes or parent nodes")
		return own
	}
	fields, over := fieldsOf(below), fieldsOf(own)
	if fields == nil || over == nil && len(own) > 0 {
		r.drop("extras of meshes or parent nodes that are not JSON objects")
		return own
	}
	// These describe only what they are on.
	delete(fields, "targetNames")
	delete(fields, "collider")
	maps.Copy(fields, over)
	return objectOf(fields)
}

// commonExtras returns the fields that every placement has alike.
func (c *contents) commonExtras() json.RawMessage {
	first := c.placements[0].extras
	if !slices.ContainsFunc(c.placements, func(p placement) bool { return !bytes.Equal(p.extras, first) }) {
		return first
	}
	shared := fieldsOf(first)
	for _, p := range c.placements[1:] {
		if len(shared) == 0 {
			break
		}
		own := fieldsOf(p.extras)
		maps.DeleteFunc(shared, func(key string, value json.RawMessage) bool { return !bytes.Equal(own[key], value) })
	}
	return objectOf(shared)
}
