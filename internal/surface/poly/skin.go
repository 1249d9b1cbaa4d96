package poly

import "github.com/sunder/sunder/internal/numeric/geom"

// Influence is the joints that move a point, heaviest first, with weights that sum to one.
// It belongs to the point and not to a corner, so a closed mesh is closed in every pose.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// AlikeWeight is how much weight two points must share to be taken for one.
const AlikeWeight = 0.9

// Mix gathers weights by joint.
type Mix struct {
	joints  [8]uint16
	weights [8]float32
	count   int
}

// Add takes up to eight different joints.
func (m *Mix) Add(joint uint16, weight float32) {
	if !(weight > 0) {
		return
	}
	at := 0
	for at < m.count && m.joints[at] != joint {
		at++
	}
	m.joints[at] = joint
	m.weights[at] += weight
	m.count = max(m.count, at+1)
	for ; at > 0 && m.weights[at] > m.weights[at-1]; at-- {
		m.joints[at], m.joints[at-1] = m.joints[at-1], m.joints[at]
		m.weights[at], m.weights[at-1] = m.weights[at-1], m.weights[at]
	}
}

// Influence keeps the heaviest four. With no weight at all, the fallback joint gets it.
func (m *Mix) Influence(fallback uint16) Influence {
	if m.count == 0 {
		return Influence{[4]uint16{fallback}, [4]float32{1}}
	}
	influence := Influence{Joints: [4]uint16(m.joints[:4])}
	sum := m.weights[0] + m.weights[1] + m.weights[2] + m.weights[3]
	for i := range influence.Weights {
		influence.Weights[i] = m.weights[i] / sum
	}
	return influence
}

// Lerp returns the influence a share t of the way from a to b.
func (a *Influence) Lerp(b *Influence, t float32) Influence {
	if *a == *b {
		return *a
	}
	var mix Mix
	for i := range a.Joints {
		mix.Add(a.Joints[i], float32(a.Weights[i]*(1-t)))
		mix.Add(b.Joints[i], float32(b.Weights[i]*t))
	}
	return mix.Influence(a.Joints[0])
}

// Shared returns how much weight two influences have in common, from 0 to 1.
func (a *Influence) Shared(b *Influence) (weight float32) {
	for i, joint := range a.Joints {
		for j, other := range b.Joints {
			if joint == other {
				weight += min(a.Weights[i], b.Weights[j])
			}
		}
	}
	return weight
}

// Affine is a linear map followed by a shift.
type Affine struct {
	Linear geom.Mat
	Shift  geom.Vec
}

// Inverse returns the map that undoes a, or the identity if a flattens space.
func (a *Affine) Inverse() Affine {
	inverse := a.Linear.Inverse()
	if inverse == (geom.Mat{}) {
		return Affine{Linear: geom.Diagonal(1, 1, 1)}
	}
	return Affine{inverse, inverse.Apply(a.Shift).Neg()}
}

// Blend sets a to the weighted sum of a point's joints.
func (a *Affine) Blend(pose []Affine, influence *Influence) {
	*a = pose[influence.Joints[0]]
	if influence.Weights[1] == 0 {
		return
	}
	w := float64(influence.Weights[0])
	a.Linear.X, a.Linear.Y, a.Linear.Z, a.Shift = a.Linear.X.Scale(w), a.Linear.Y.Scale(w), a.Linear.Z.Scale(w), a.Shift.Scale(w)
	for i := 1; i < 4 && influence.Weights[i] > 0; i++ {
		joint, w := &pose[influence.Joints[i]], float64(influence.Weights[i])
		a.Linear.X, a.Linear.Y = a.Linear.X.AddScaled(joint.Linear.X, w), a.Linear.Y.AddScaled(joint.Linear.Y, w)
		a.Linear.Z, a.Shift = a.Linear.Z.AddScaled(joint.Linear.Z, w), a.Shift.AddScaled(joint.Shift, w)
	}
}

// Deformed returns the patches with each point moved by the map that mapOf sets
// for it. The new patches share the old ones' faces, seams and skins.
func Deformed(patches []*Patch, layout Layout, mapOf func(to *Affine, influence *Influence)) []*Patch {
	var pointCount, vertexCount, mostPoints int
	for _, p := range patches {
		pointCount += len(p.Points)
		vertexCount += len(p.Vertices)
		mostPoints = max(mostPoints, len(p.Points))
	}
	points, vertices := make([]Point, pointCount), make([]Vertex, vertexCount)
	var extras []float32
	if layout.Tangents {
		extras = make([]float32, vertexCount*layout.Width())
	}
	_, kept := cornersKept(patches)
	memory := &slab{kept}
	maps := make([]Affine, mostPoints)
	moved, deformed := make([]Patch, len(patches)), make([]*Patch, len(patches))
	for n, from := range patches {
		to := &moved[n]
		deformed[n] = to
		*to = Patch{
			Points: carve(&points, len(from.Points)), Vertices: carve(&vertices, len(from.Vertices)),
			Skin: from.Skin, Seams: from.Seams, Extras: from.Extras, Corners: from.Corners, Faces: from.Faces, slab: memory,
		}
		for i, p := range from.Points {
			mapOf(&maps[i], &from.Skin[i])
			to.Points[i] = Round(maps[i].Linear.Apply(p.Vec()).Add(maps[i].Shift))
		}
		to.Box = BoundPoints(to.Points)

		triangles := from.Triangles() // a skin has only triangles, so they are the same in every pose
		to.triangles.Store(triangles)
		copy(to.Vertices, from.Vertices)
		for _, c := range triangles.Vertices {
			to.Vertices[c.Vertex].Normal = Round(maps[c.Point].Linear.Apply(from.Vertices[c.Vertex].Normal.Vec()).Unit())
		}
		if layout.Tangents {
			to.Extras = carve(&extras, len(from.Extras))
			for _, c := range triangles.Vertices {
				turned := layout.Of(to.Extras, c.Vertex)
				copy(turned, layout.Of(from.Extras, c.Vertex))
				TurnTangent(turned, maps[c.Point].Linear, to.Vertices[c.Vertex].Normal)
			}
		}
	}
	return deformed
}

// PoseOf widens 4x4 matrices, given by columns.
func PoseOf[M ~[16]float32](matrices []M) []Affine {
	pose := make([]Affine, len(matrices))
	for i, m := range matrices {
		column := func(at int) geom.Vec { return geom.V(float64(m[at]), float64(m[at+1]), float64(m[at+2])) }
		pose[i] = Affine{geom.Mat{X: column(0), Y: column(4), Z: column(8)}, column(12)}
	}
	return pose
}
