package assets

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Character is a built-in rig, about 1.8 m tall, with its feet at y = 0 and facing +z. Its first
// joint is the hips. It has two animations that loop in place: "idle", and "walk", which suits 1.1 m/s.
type Character struct {
	Name  string
	Rig   *mesh.Rig
	Grain Grain
}

// The joints. Those of the limbs are the left ones, at +x; [side.joint] gives either.
const (
	hips = iota
	spine
	chest
	head
	upperArm
	forearm
	hand
	thigh
	shin
	foot
	jointsPerSide = foot - head
	bodyJoints    = foot + 1 + jointsPerSide
)

// side is the sign of x on one side of the body.
type side float64

const leftSide, rightSide side = 1, -1

var bothSides = [...]side{leftSide, rightSide}

func (s side) joint(left int) int {
	if s == rightSide && left > head {
		return left + jointsPerSide
	}
	return left
}

func (s side) point(left geom.Vec) geom.Vec {
	return geom.V(float64(float64(s)*left.X), left.Y, left.Z)
}

// bone is a joint in the bind pose, in which none is turned.
type bone struct {
	name   string
	parent int
	at     geom.Vec
}

var anatomy = [...]bone{
	hips:     {"hips", -1, geom.V(0, 0.98, 0)},
	spine:    {"spine", hips, geom.V(0, 1.1, 0)},
	chest:    {"chest", spine, geom.V(0, 1.26, 0)},
	head:     {"head", chest, geom.V(0, 1.53, 0)},
	upperArm: {"upper arm", chest, geom.V(0.21, 1.42, 0)},
	forearm:  {"forearm", upperArm, geom.V(0.39, 1.205, 0)},
	hand:     {"hand", forearm, geom.V(0.555, 1.008, 0)},
	thigh:    {"thigh", hips, geom.V(0.115, 0.93, 0)},
	shin:     {"shin", thigh, geom.V(0.115, 0.51, 0)},
	foot:     {"foot", shin, geom.V(0.115, 0.09, 0)},
}

// armAxis runs down the left arm.
var armAxis = anatomy[hand].at.Sub(anatomy[upperArm].at).Unit()

func skeleton(extra ...bone) mesh.Skeleton {
	bones := append(make([]bone, bodyJoints), extra...)
	copy(bones, anatomy[:upperArm])
	for s, prefix := range map[side]string{leftSide: "left ", rightSide: "right "} {
		for i := upperArm; i <= foot; i++ {
			bones[s.joint(i)] = bone{prefix + anatomy[i].name, s.joint(anatomy[i].parent), s.point(anatomy[i].at)}
		}
	}
	joints := make(mesh.Skeleton, len(bones))
	for i, b := range bones {
		rest, back := mesh.NoTransform(), b.at.Neg().Vec3()
		if rest.Translation = b.at.Vec3(); b.parent >= 0 {
			rest.Translation = b.at.Sub(bones[b.parent].at).Vec3()
		}
		joints[i] = mesh.Joint{Name: b.name, Parent: b.parent, Rest: rest, InverseBind: mgl32.Translate3D(back[0], back[1], back[2])}
	}
	return joints
}

// character finishes the faces, whose joints and weights must be in the builder's data.
func (b *builder) character(name string, joints mesh.Skeleton, interior mesh.Material, outside ...mesh.Material) Character {
	d := b.data
	for _, v := range b.vertices {
		d.Positions, d.Normals = append(d.Positions, v.position.Vec3()), append(d.Normals, v.normal.Vec3())
	}
	interior.Name, interior.Interior = name+" interior", true
	d.Materials = append(append(d.Materials, outside...), interior)
	m, err := mesh.New(d)
	if err != nil {
		panic(fmt.Sprintf("assets: %s: %v", name, err))
	}
	low, high := m.Bounds()
	rig := &mesh.Rig{Mesh: m, Skeleton: joints, Animations: []mesh.Animation{record("idle", idleSeconds, idling), record("walk", walkSeconds, walking)}}
	return Character{Name: name, Rig: rig, Grain: Grain{Pattern: Plain, Size: fmath.Scale(high.Sub(low), 0.5)}}
}
