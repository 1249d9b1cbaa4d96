package mesh

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sunder/sunder/internal/surface/poly"
)

// Skinned reports whether the mesh has joints and weights.
func (m *Mesh) Skinned() bool { return m.solid().Joints > 0 }

// Posed returns a skinned mesh in a pose, by linear blending. The result keeps its weights.
func (m *Mesh) Posed(pose Pose) (*Mesh, error) {
	solid := *m.solid()
	solid.Parted = nil // it would be in another pose
	if !m.Skinned() {
		return nil, ErrNoSkeleton
	}
	if len(pose) < solid.Joints {
		return nil, fmt.Errorf("the pose has %d joints, but the mesh uses %d", len(pose), solid.Joints)
	}
	joints := poly.PoseOf(pose)
	solid.Patches = poly.Deformed(solid.Patches, solid.Layout, func(to *poly.Affine, influence *poly.Influence) { to.Blend(joints, influence) })
	for _, p := range solid.Patches {
		if !(p.Box.Min.Abs().Max(p.Box.Max.Abs()).Largest() <= maxCoordinate) {
			return nil, errors.New("the pose takes the mesh out of range")
		}
	}
	solid.Box = poly.Bounds(solid.Patches)
	return wrap(solid, (*poly.Mesh[Material])(m).Materials()), nil
}

// Rigid returns the mesh as it stands, with no joints or weights. [Mesh.Solidify] then merges all its parts.
func (m *Mesh) Rigid() *Mesh {
	if !m.Skinned() {
		return m
	}
	solid := *m.solid()
	solid.Joints, solid.Parted, solid.Clean = 0, nil, new(atomic.Bool)
	return wrap(poly.Unpack(&solid).Solid(solid.Traits), m.Materials())
}

func (d *Data) influence(i uint32) poly.Influence {
	var mix poly.Mix
	for slot, joint := range d.Joints[i] {
		mix.Add(joint, d.Weights[i][slot])
	}
	return mix.Influence(d.Joints[i][0])
}
