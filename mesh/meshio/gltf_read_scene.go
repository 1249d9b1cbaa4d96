package meshio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

const maxNodeDepth = 1024

// gltfBranch is a node's place in the tree.
type gltfBranch struct {
	parent, depth int // a root has the parent −1 and the depth 1
	world         poly.Affine
	extras        json.RawMessage // with those that it inherits
}

// gltfPlacement is a mesh in the scene.
type gltfPlacement struct {
	node       int
	name       string
	extras     json.RawMessage
	mesh       *gltfParts
	weights    []float64 // of the morph targets
	weightsKey string    // the same, in a form to compare
	instances  gltfInstances
	body       *mesh.Body // or nil

	joint uint16       // what carries the parts that have no skin, in a character
	skin  *gltfBinding // or nil
}

// gltfInstances are the copies that a node makes of its mesh. Any of the arrays may be nil.
type gltfInstances struct {
	count                        int
	translation, rotation, scale *gltfArray
}

func (r *gltfReader) growTree() error {
	if len(r.doc.Nodes) == 0 { // a library of meshes
		for i := range r.doc.Meshes {
			r.doc.Nodes = append(r.doc.Nodes, gltfNode{Mesh: &i})
		}
	}
	nodes := r.doc.Nodes
	r.tree = make([]gltfBranch, len(nodes))
	for i := range r.tree {
		r.tree[i].parent = -1
	}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			branch, err := gltfItem(r.tree, "nodes", child)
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
func (r *gltfReader) addFrameNode() {
	frame := r.frame()
	if frame == noAffine() {
		return
	}
	x, y, z, shift := frame.Linear.X, frame.Linear.Y, frame.Linear.Z, frame.Shift
	root := gltfNode{Matrix: &[16]float64{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, shift.X, shift.Y, shift.Z, 1}}
	for i := range r.tree {
		if r.tree[i].parent < 0 {
			r.tree[i].parent = len(r.tree)
			root.Children = append(root.Children, i)
		}
	}
	r.doc.Nodes = append(r.doc.Nodes, root)
	r.tree = append(r.tree, gltfBranch{parent: -1})
}

func (r *gltfReader) descend(index, depth int, above poly.Affine) error {
	node, branch := &r.doc.Nodes[index], &r.tree[index]
	if depth > maxNodeDepth {
		return fmt.Errorf("nodes[%d] is nested too deep; the limit is %d", index, maxNodeDepth)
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
func (r *gltfReader) shown() ([]bool, error) {
	shown, all := make([]bool, len(r.tree)), true
	if len(r.doc.Scenes) > 0 {
		index := gltfOr(r.doc.Scene, 0)
		scene, err := gltfItem(r.doc.Scenes, "scenes", index)
		if err != nil {
			return nil, err
		}
		for _, node := range scene.Nodes {
			if _, err := gltfItem(shown, "nodes", node); err != nil {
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
func (r *gltfReader) candidates(shown []bool) ([]candidate, error) {
	all, place, unnamed := make([]candidate, len(r.order)), make([]int, len(r.tree)), 0
	for i, index := range r.order {
		node, c := &r.doc.Nodes[index], &all[i]
		place[index] = i
		// Sunder's own colliders are left out without a word.
		*c = candidate{name: node.Name, parent: -1, empty: !shown[index] || node.Mesh == nil || gltfFlag(node.Extras, "collider")}
		if visibility := node.Extensions.Visibility; visibility != nil {
			c.hidden = !gltfOr(visibility.Visible, true)
		}
		above := ""
		if parent := r.tree[index].parent; parent >= 0 {
			c.parent, above = place[parent], r.doc.Nodes[parent].Name
			c.hidden = c.hidden || all[c.parent].hidden
		}
		if c.empty {
			continue
		}
		m, err := gltfItem(r.doc.Meshes, "meshes", *node.Mesh)
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", index, err)
		}
		// Optimisers move a named node's mesh to a child with no name.
		if c.name = cmp.Or(node.Name, m.Name, above); c.name == "" {
			unnamed++
			c.name = numbered(stem(r.name), unnamed)
		}
	}
	return all, nil
}

// placements lists the chosen nodes that draw something.
func (r *gltfReader) placements(shown []bool) ([]gltfPlacement, error) {
	candidates, err := r.candidates(shown)
	if err != nil {
		return nil, err
	}
	chosen, err := r.choose(candidates)
	if err != nil {
		return nil, err
	}
	var placements []gltfPlacement
	partsOf, instances := map[int]*gltfParts{}, 0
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
		p := gltfPlacement{node: index, name: candidates[i].name, mesh: partsOf[*node.Mesh], weights: node.Weights}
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
		return nil, errNoTriangles
	}
	return placements, nil
}

func (r *gltfReader) instances(extension *gltfInstancing) (gltfInstances, error) {
	copies := gltfInstances{count: -1}
	if extension == nil {
		extension = &gltfInstancing{}
	}
	for _, property := range []struct {
		to         **gltfArray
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

func (c *gltfInstances) local(i int) poly.Affine {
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

func (n *gltfNode) trs() (shift geom.Vec, turn geom.Quat, scale geom.Vec) {
	t, q, s := gltfOr(n.Translation, [3]float64{}), gltfOr(n.Rotation, [4]float64{3: 1}), gltfOr(n.Scale, [3]float64{1, 1, 1})
	return geom.V(t[0], t[1], t[2]), geom.Quat{V: geom.V(q[0], q[1], q[2]), W: q[3]}.Unit(), geom.V(s[0], s[1], s[2])
}

// hasMatrix ignores an identity, which some exporters write beside the other properties.
func (n *gltfNode) hasMatrix() bool {
	return n.Matrix != nil && *n.Matrix != [16]float64{0: 1, 5: 1, 10: 1, 15: 1}
}

func (n *gltfNode) local() poly.Affine {
	if n.hasMatrix() {
		return affineOfColumns(func(i int) float64 { return n.Matrix[i] })
	}
	return affineOfTRS(n.trs())
}

func (n *gltfNode) rest() mesh.Transform {
	shift, turn, scale := n.trs()
	if n.hasMatrix() {
		local := n.local()
		m := local.Linear
		shift, scale = local.Shift, geom.V(math.Copysign(m.X.Len(), m.Det()), m.Y.Len(), m.Z.Len())
		turn = turnOfAxes(m.X.Scale(scale.X).Unit(), m.Y.Unit(), m.Z.Unit())
	}
	return mesh.Transform{Translation: shift.Vec3(), Rotation: turn.Quat32(), Scale: scale.Vec3()}
}

// turnOfAxes starts from the quaternion's largest component, which loses the fewest digits.
func turnOfAxes(x, y, z geom.Vec) geom.Quat {
	switch trace := x.X + y.Y + z.Z; max(trace, x.X, y.Y, z.Z) {
	case trace:
		return geom.Quat{V: geom.V(y.Z-z.Y, z.X-x.Z, x.Y-y.X), W: 1 + trace}.Unit()
	case x.X:
		return geom.Quat{V: geom.V(1+2*x.X-trace, x.Y+y.X, x.Z+z.X), W: y.Z - z.Y}.Unit()
	case y.Y:
		return geom.Quat{V: geom.V(x.Y+y.X, 1+2*y.Y-trace, y.Z+z.Y), W: z.X - x.Z}.Unit()
	default:
		return geom.Quat{V: geom.V(x.Z+z.X, y.Z+z.Y, 1+2*z.Z-trace), W: x.Y - y.X}.Unit()
	}
}

func noAffine() poly.Affine { return poly.Affine{Linear: geom.Diagonal(1, 1, 1)} }

func affineOfTRS(shift geom.Vec, turn geom.Quat, scale geom.Vec) poly.Affine {
	return poly.Affine{Linear: turn.Mat().Mul(geom.Diagonal(scale.X, scale.Y, scale.Z)), Shift: shift}
}

func affineOfColumns(number func(int) float64) poly.Affine {
	column := func(at int) geom.Vec { return geom.V(number(at), number(at+1), number(at+2)) }
	return poly.Affine{Linear: geom.Mat{X: column(0), Y: column(4), Z: column(8)}, Shift: column(12)}
}

func composeAffine(outer, inner poly.Affine) poly.Affine {
	return poly.Affine{Linear: outer.Linear.Mul(inner.Linear), Shift: outer.Linear.Apply(inner.Shift).Add(outer.Shift)}
}

func mat4OfAffine(a poly.Affine) mgl32.Mat4 {
	return mgl32.Mat4FromCols(a.Linear.X.Vec3().Vec4(0), a.Linear.Y.Vec3().Vec4(0), a.Linear.Z.Vec3().Vec4(0), a.Shift.Vec3().Vec4(1))
}
