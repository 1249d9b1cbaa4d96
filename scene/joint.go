package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// joint ties two bodies, and outlasts their stays in the physics. Its frames are
// in their meshes' coordinates, which pieces share with the whole.
type joint struct {
	ends [2]*body
	def  physics.JointDef
	id   physics.JointID // zero or stale while the physics doesn't have it
}

// join ties two bodies with a ball joint at a point in the world.
func (w *World) join(a, b *body, at mgl32.Vec3, friction, breakForce float32) {
	def := w.physics.JointAt(a.id, b.id, at, mgl32.Vec3{0, 1, 0})
	def.Friction, def.BreakForce = friction, breakForce
	w.joints = append(w.joints, joint{ends: [2]*body{a, b}, def: def})
}

// tieJoints forgets the joints that have lost a body, and gives the physics those that it lacks.
func (w *World) tieJoints() {
	kept := w.joints[:0]
	for _, j := range w.joints {
		a, b := j.ends[0], j.ends[1]
		if !w.holds(a) || !w.holds(b) {
			continue
		}
		if _, tied := w.physics.Joint(j.id); !tied && !a.held && !b.held {
			var err error
			j.def.A, j.def.B = a.id, b.id
			if j.id, err = w.physics.AddJoint(j.def); err != nil {
				continue // neither end can move
			}
		}
		kept = append(kept, j)
	}
	clear(w.joints[len(kept):])
	w.joints = kept
}

func (w *World) dropBrokenJoints() {
	for _, id := range w.physics.Broken() {
		w.joints = slices.DeleteFunc(w.joints, func(j joint) bool { return j.id == id })
	}
}

// handOver gives each of a body's joints to the piece that holds its anchor. A piece that became dust has no heir.
func (w *World) handOver(whole *body, pieces []*form, heirs []*body) {
	for i := range w.joints {
		j := &w.joints[i]
		for side, frame := range [2]physics.Frame{j.def.FrameA, j.def.FrameB} {
			if j.ends[side] == whole {
				j.ends[side] = heirs[nearestForm(pieces, geom.From(frame.Anchor))]
			}
		}
	}
}

func nearestForm(forms []*form, point geom.Vec) (nearest int) {
	least := math.Inf(1)
	for i, f := range forms {
		if point.Max(f.box.Min).Min(f.box.Max).Sub(point).Len() >= least {
			continue
		}
		if distance := distanceTo(f.mesh, point); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// distanceTo is zero inside the mesh: the two faces of a cut are equally near, so the surface alone can't choose.
func distanceTo(m *mesh.Mesh, point geom.Vec) float64 {
	data, distance, halfAngle := m.Triangles(), math.Inf(1), 0.0
	for corners := range slices.Chunk(data.Indices, 3) {
		corner := func(i int) geom.Vec { return geom.From(data.Positions[corners[i]]).Sub(point) }
		a, b, c := corner(0), corner(1), corner(2)
		if d := (geom.Triangle{A: a, B: b, C: c}).Nearest(geom.Vec{}).Len(); d < distance {
			distance = d
		}
		// The solid angle of a triangle, by Van Oosterom and Strackee.
		halfAngle += math.Atan2(a.Dot(b.Cross(c)), a.Len()*b.Len()*c.Len()+a.Dot(b)*c.Len()+b.Dot(c)*a.Len()+c.Dot(a)*b.Len())
	}
	if halfAngle > math.Pi {
		return 0
	}
	return distance
}
