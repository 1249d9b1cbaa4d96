package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// bodies gives each placement the body that it is part of, and returns all those of the chosen objects.
// When all objects are chosen, that includes the bodies that draw nothing, such as invisible walls.
func (r *reader) bodies(placements []placement, shown []bool) []*mesh.Body {
	all, owners := r.declaredBodies(shown)
	if all == nil {
		return nil
	}
	drawn := map[*mesh.Body]int{}
	for _, index := range r.order {
		if shown[index] && r.doc.Nodes[index].Mesh != nil {
			drawn[owners[index]]++
		}
	}
	// Godot's "Create Static Body" hangs the body from the mesh that it is for.
	hanging := func(child int) bool { return owners[child] != nil && drawn[owners[child]] == 0 }
	chosen := map[*mesh.Body]int{}
	for i := range placements {
		p := &placements[i]
		p.body = owners[p.node]
		if children := r.doc.Nodes[p.node].Children; p.body == nil {
			if at := slices.IndexFunc(children, hanging); at >= 0 {
				p.body = owners[children[at]]
			}
		}
		chosen[p.body]++
	}
	if len(r.Options.Only) == 0 {
		return all
	}
	for _, body := range all {
		if chosen[body] < drawn[body] { // nothing tells what a part of it weighs
			body.Mass = 0
		}
	}
	return slices.DeleteFunc(all, func(body *mesh.Body) bool { return chosen[body] == 0 })
}

// declaredBodies also returns, by node, the body of the node itself or of its nearest ancestor that has one.
func (r *reader) declaredBodies(shown []bool) (all, owners []*mesh.Body) {
	owners = make([]*mesh.Body, len(r.tree))
	triggers, meshes := map[*mesh.Body]bool{}, map[int]*mesh.Data{}
	for _, index := range r.order {
		node := &r.doc.Nodes[index]
		if parent := r.tree[index].parent; parent >= 0 {
			owners[index] = owners[parent]
		}
		if !shown[index] || node.Extensions.Body == nil && node.Extensions.Shape == nil {
			continue
		}
		stated := orDefault(node.Extensions.Body, physicsBodyJSON{})
		if motion := orDefault(stated.Motion, stated.motionJSON); stated.Motion != nil || motion.Type != "" || owners[index] == nil {
			owners[index] = r.body(node.Name, motion)
			triggers[owners[index]] = motion.Type == "trigger"
			all = append(all, owners[index])
		}
		body := owners[index]
		for _, use := range []*colliderJSON{stated.Collider, node.Extensions.Shape, stated.Trigger} {
			if use == nil || orDefault(use.Shape, -1) == -1 {
				continue
			}
			collider, err := r.collider(index, *use.Shape, meshes)
			if err != nil {
				r.Warn("the collider of nodes[%d] was left out: %v", index, err)
				continue
			}
			collider.Trigger = use == stated.Trigger || triggers[body]
			body.Colliders = append(body.Colliders, collider)
		}
	}
	return all, owners
}

// body is static unless its motion says otherwise.
func (r *reader) body(name string, motion motionJSON) *mesh.Body {
	body := &mesh.Body{Name: name, Kind: mesh.Static, Mass: max(motion.Mass, 0)}
	switch motion.Type {
	case "dynamic", "rigid", "vehicle":
		body.Kind = mesh.Dynamic
	case "kinematic", "character", "animatable":
		body.Kind = mesh.Kinematic
	}
	frame := r.Frame().Linear
	velocity := frame.Apply(vecOf(motion.LinearVelocity)).Vec3()
	spin := frame.Apply(vecOf(motion.AngularVelocity)).Scale(1 / frame.X.Len()).Vec3()
	if geom.Finite(velocity[:]...) && geom.Finite(spin[:]...) {
		body.Velocity, body.Spin = velocity, spin
	}
	return body
}

// collider places a shape at a node. The meshes are those that earlier colliders have read.
func (r *reader) collider(node, index int, meshes map[int]*mesh.Data) (c mesh.Collider, err error) {
	shape, err := itemAt(r.doc.Extensions.Physics.Shapes, "shapes", index)
	if err != nil {
		return c, err
	}
	kind := slices.Index(shapeKinds, shape.Type)
	if shape.Type == "hull" { // the first draft's name
		kind = int(mesh.ConvexCollider)
	} else if kind < 0 {
		return c, fmt.Errorf("the shape %s is unknown", naming.Quoted(shape.Type))
	}
	c.Shape = mesh.ColliderShape(kind)
	measures := orDefault(*shape.measures(c.Shape), shape.measuresJSON)
	world := r.tree[node].world
	turn, stretch := turnAndStretch(world.Linear, r.doc.Nodes[node].mirroredAxis())
	size := measures.size(c.Shape).Mul(geom.V(stretch.X.X, stretch.Y.Y, stretch.Z.Z))
	if c.Shape < mesh.ConvexCollider {
		size = size.Abs()
	} else if c.Mesh, err = r.colliderMesh(orDefault(measures.Mesh, -1), meshes); err != nil {
		return c, err
	}
	c.Size, c.Rotation, c.Position = size.Vec3(), turn.Quat32(), world.Shift.Vec3()
	if !geom.Finite(c.Size[:]...) || !geom.Finite(c.Position[:]...) {
		return c, errors.New("its transform takes it out of range")
	}
	return c, nil
}

// size takes a tapered shape at its widest.
func (m measuresJSON) size(kind mesh.ColliderShape) geom.Vec {
	radius := orDefault(m.Radius, 0.5)
	bottom, top := orDefault(m.RadiusBottom, radius), orDefault(m.RadiusTop, radius)
	width, height := 2*max(bottom, top), orDefault(m.Height, 2)
	switch {
	case kind == mesh.BoxCollider:
		return vecOf(orDefault(m.Size, [3]float64{1, 1, 1}))
	case kind == mesh.SphereCollider:
		height = width
	case kind >= mesh.ConvexCollider:
		width, height = 1, 1
	case kind == mesh.CapsuleCollider && m.Radius == nil && cmp.Or(m.RadiusBottom, m.RadiusTop) != nil:
		height = orDefault(m.Height, 1) + bottom + top // in this form, the height leaves out the caps
	}
	return geom.V(width, height, width)
}

func (r *reader) colliderMesh(index int, known map[int]*mesh.Data) (*mesh.Data, error) {
	if known[index] != nil {
		return known[index], nil
	}
	if _, err := itemAt(r.doc.Meshes, "meshes", index); err != nil {
		return nil, err
	}
	parts, err := r.parts(index)
	if err != nil {
		return nil, err
	}
	if parts.triangles == 0 {
		return nil, fmt.Errorf("meshes[%d] has no triangles", index)
	}
	r.colliderTriangles += int64(parts.triangles)
	if r.colliderTriangles > mesh.MaxTriangles {
		return nil, fmt.Errorf("the colliders are past the limit of %d triangles", mesh.MaxTriangles)
	}
	if err := r.Afford(input.BytesPerTriangle * int64(parts.triangles)); err != nil {
		return nil, err
	}
	d := &mesh.Data{}
	for _, part := range parts.parts {
		copied := map[int]int{}
		for i := range part.triangles {
			corners, err := part.triangle(i)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", part.place, err)
			}
			for _, vertex := range corners {
				if _, seen := copied[vertex]; !seen {
					copied[vertex] = enlist(&d.Positions, part.positions.vec(vertex).Vec3())
				}
				d.Indices = append(d.Indices, uint32(copied[vertex]))
			}
		}
	}
	known[index] = d
	return d, nil
}
