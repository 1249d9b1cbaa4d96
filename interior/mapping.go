package interior

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/relief"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// AlongGrain returns a piece with the texture of its flat interior faces turned, so that the fibres
// of wood follow a direction. Rough cracks with a fibrous finish are mapped that way already.
func AlongGrain(piece *mesh.Mesh, grain mgl32.Vec3) (*mesh.Mesh, error) {
	switch {
	case piece == nil:
		return nil, errNoMesh
	case !geom.Finite(grain[:]...):
		return nil, errors.New("the grain is not finite")
	}
	in, along := open(piece), geom.From(grain).Unit()
	in.remap(func(c poly.Corner) (float64, float64) {
		u, v := relief.MapAxes(in.Vertices[c.Vertex].Normal.Vec(), along)
		return in.At(c.Point).Dot(u), in.At(c.Point).Dot(v)
	})
	return in.close(), nil
}

// Area is a rectangle of an image, from (0, 0) at its top left to (1, 1).
type Area struct{ Low, High mgl32.Vec2 }

// InAtlas returns the pieces of a mesh with their interior faces in that mesh's main textured
// material, and mapped into an area of it. The widest face spans the area; nothing repeats.
// The results no longer tell which faces are interior.
func InAtlas(whole *mesh.Mesh, pieces []*mesh.Mesh, area Area) ([]*mesh.Mesh, error) {
	if whole == nil || slices.Contains(pieces, nil) {
		return nil, errNoMesh
	}
	size := area.High.Sub(area.Low)
	if !geom.Finite(size[:]...) || min(size[0], size[1]) < 0 {
		return nil, fmt.Errorf("the area from %v to %v is not a rectangle", area.Low, area.High)
	}
	atlas, found := mainTextured(whole)
	if !found {
		return nil, errors.New("the model has no colour texture")
	}
	opened, charts := make([]*inside, len(pieces)), make([][]*geom.Box, len(pieces))
	task.For(len(pieces), func(i int) {
		opened[i] = open(pieces[i])
		charts[i] = opened[i].charts()
	})
	widest := 1e-30
	for _, chart := range slices.Concat(charts...) {
		if chart != nil {
			widest = max(widest, chart.Size().Largest())
		}
	}
	toUV := geom.FromMat(atlas.Texture.Transform.Mat3()).Inverse().Mat3()
	mapped := make([]*mesh.Mesh, len(pieces))
	task.For(len(pieces), func(i int) {
		in := opened[i]
		in.remap(func(c poly.Corner) (float64, float64) {
			share := uvOf(in.Vertices[c.Vertex]).Sub(charts[i][c.Vertex].Centre()).Scale(1 / widest)
			uv := fmath.Mul3x1(toUV, mgl32.Vec3{area.Low[0] + float32(float32(share.X+0.5)*size[0]), area.Low[1] + float32(float32(share.Y+0.5)*size[1]), 1})
			return float64(uv[0]), float64(uv[1])
		})
		in.paint(atlas)
		mapped[i] = in.close()
	})
	return mapped, nil
}

// mainTextured returns the outer material with a colour texture that covers most of the mesh.
func mainTextured(m *mesh.Mesh) (main mesh.Material, found bool) {
	materials := poly.MaterialsOf(m)
	samples := make([]int, len(materials))
	sampleSurface(m, func(material uint16, _ poly.Vertex) { samples[material]++ })
	most := -1
	for i, material := range materials {
		if material.Texture != nil && !material.Interior && samples[i] > most {
			main, most = material, samples[i]
		}
	}
	return main, most >= 0
}

// inside is a piece, unpacked so that its interior faces can be changed.
type inside struct {
	*poly.Soup
	faces     []*poly.Polygon
	materials []mesh.Material
	traits    poly.Traits
}

func open(piece *mesh.Mesh) *inside {
	solid := poly.SolidOf(piece)
	in := &inside{Soup: poly.Unpack(solid), materials: piece.Materials(), traits: solid.Traits}
	for i := range in.Faces {
		if in.materials[in.Faces[i].Material].Interior {
			in.faces = append(in.faces, &in.Faces[i])
		}
	}
	return in
}

func (in *inside) close() *mesh.Mesh {
	return (*mesh.Mesh)(poly.NewMesh(in.Solid(in.traits), in.materials))
}

// remap makes new vertices, so that tangents are worked out afresh.
func (in *inside) remap(uv func(poly.Corner) (u, v float64)) {
	made := map[poly.Corner]int32{}
	for _, face := range in.faces {
		ring := in.Ring(*face)
		for i, corner := range ring {
			if _, done := made[corner]; !done {
				look := in.Vertices[corner.Vertex]
				u, v := uv(corner)
				look.U, look.V = float32(u), float32(v)
				made[corner] = in.AddVertex(look)
			}
			ring[i].Vertex = made[corner]
		}
	}
}

// paint gives the interior faces a material, in place of the first interior one unless the piece has it already.
func (in *inside) paint(material mesh.Material) {
	if len(in.faces) == 0 {
		return
	}
	at := slices.Index(in.materials, material)
	if at < 0 {
		at = int(in.faces[0].Material)
		in.materials[at] = material
	}
	for _, face := range in.faces {
		face.Material = uint16(at)
	}
}

func uvOf(look poly.Vertex) geom.Vec { return geom.V(float64(look.U), float64(look.V), 0) }

// charts returns, for each interior vertex, the bounds of the UVs that run on from it without a seam.
func (in *inside) charts() []*geom.Box {
	type place struct {
		point int32
		u, v  float32
	}
	var joined sets.Forest
	joined.Reset(len(in.Vertices))
	seen := map[place]int32{}
	for _, face := range in.faces {
		ring := in.Ring(*face)
		for _, c := range ring {
			at := place{c.Point, in.Vertices[c.Vertex].U, in.Vertices[c.Vertex].V}
			if other, found := seen[at]; found {
				joined.Join(c.Vertex, other)
			}
			seen[at] = c.Vertex
			joined.Join(c.Vertex, ring[0].Vertex)
		}
	}
	charts := make([]*geom.Box, len(in.Vertices))
	for _, face := range in.faces {
		for _, c := range in.Ring(*face) {
			root := joined.Root(c.Vertex)
			if charts[root] == nil {
				charts[root] = new(geom.EmptyBox())
			}
			*charts[root] = charts[root].With(uvOf(in.Vertices[c.Vertex]))
			charts[c.Vertex] = charts[root]
		}
	}
	return charts
}
