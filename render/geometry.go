package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// vertex is three texels, as record.glsl reads them. It carries its material, so that many can be drawn together.
type vertex struct {
	position mgl32.Vec3
	finish   [4]uint8
	normal   [4]int16 // the last is the emissive colour
	color    [4]uint16
	uv       mgl32.Vec4 // two sets
}

// source is a patch with what it takes to read it.
type source struct {
	*poly.Patch
	traits    poly.Traits
	materials []mesh.Material
}

func sourceOf(m *mesh.Mesh, patch *poly.Patch) source {
	return source{patch, poly.SolidOf(m).Traits, poly.MaterialsOf(m)}
}

// looksLike reports whether two sources of one patch give the same vertices. Meshes may share a patch and not its materials.
func (s *source) looksLike(other *source) bool {
	if s.traits.Colored != other.traits.Colored || s.traits.Mapped != other.traits.Mapped || s.skinned() != other.skinned() {
		return false
	}
	for _, run := range s.Triangles().Runs {
		mine, theirs := &s.materials[run.Material], &other.materials[run.Material]
		if mine != theirs && *mine != *theirs {
			return false
		}
	}
	return true
}

func (s *source) skinned() bool { return s.traits.Joints > 0 && s.Skin != nil }

func (s *source) surface(run poly.Run) surface {
	material := drawable(s.materials[run.Material])
	return surfaceOf(&material, s.traits.Mapped || s.Triangles().Mapped)
}

// geometry is a patch in the form that is uploaded. Its indices are in the order of the patch's runs.
type geometry struct {
	source
	vertices   []vertex
	indices    []uint32
	influences []influence // per vertex, if it is skinned
	bones      bones
	sloped     bool // some face looks up, but not straight up
}

func pack(s source) *geometry {
	triangles := s.Triangles()
	g := &geometry{source: s, vertices: make([]vertex, 0, len(triangles.Vertices)), indices: make([]uint32, 0, len(triangles.Indices))}
	// One more than the latest copy of each corner: materials can't share vertices.
	copies := make([]uint32, len(triangles.Vertices))
	for _, run := range triangles.Runs {
		material, surface := new(drawable(s.materials[run.Material])), s.surface(run)
		blank := vertex{normal: [4]int16{3: packEmission(material)}, finish: packFinish(material)}
		color := material.Color.Vec3().Vec4(opacity(material))
		runStart, secondSet := uint32(len(g.vertices)), surface.secondUVSet()
		for _, index := range triangles.Indices[3*run.First:][:3*run.Count] {
			if copies[index] <= runStart {
				g.addVertex(triangles.Vertices[index], blank, color, secondSet)
				copies[index] = uint32(len(g.vertices))
			}
			g.indices = append(g.indices, copies[index]-1)
		}
	}
	return g
}

// addVertex takes a vertex that has its material's emission and finish, and fills in the rest.
func (g *geometry) addVertex(corner poly.Corner, v vertex, color mgl32.Vec4, secondSet int) {
	point, look := g.Points[corner.Point], &g.Vertices[corner.Vertex]
	v.position = mgl32.Vec3{point.X, point.Y, point.Z}
	for i, n := range [...]float32{look.Normal.X, look.Normal.Y, look.Normal.Z} {
		v.normal[i] = int16(mgl32.Clamp(n, -1, 1) * math.MaxInt16)
	}
	v.uv = mgl32.Vec4{look.U, look.V, look.U, look.V}
	if secondSet > 0 && secondSet <= int(g.traits.Layout.ExtraUVs) {
		second := g.traits.Layout.UV(g.Extras, corner.Vertex, secondSet-1)
		copy(v.uv[2:], second[:])
	}
	for i, c := range color {
		if g.traits.Colored && i < 3 {
			c *= float32(look.Color[i]) / poly.Full
		}
		v.color[i] = uint16(saturate(c) * math.MaxUint16)
	}
	g.vertices = append(g.vertices, v)
	g.sloped = g.sloped || look.Normal.Y > 0.05 && look.Normal.Y < 0.999
	if g.skinned() {
		g.addInfluence(v.position, g.Skin[corner.Point])
	}
}
