package mesh

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// New makes a mesh from a copy of d. Vertices at exactly the same position are
// joined, and faces that are concave or warped are split.
func New(d Data) (*Mesh, error) {
	err := d.check()
	if err != nil {
		return nil, err
	}
	looks := d.looks()
	soup := d.soup(func(geom.Vec) {})
	if len(soup.Faces) > 0 {
		soup.MakeConvex(poly.Tolerance(poly.BoundPoints(soup.Points)))
	}
	if len(soup.Faces) == 0 {
		return nil, errNoFaces
	}
	return looks.finish(soup, soup.OpenEdges() > 0), nil
}

var errNoFaces = errors.New("no face has any area")

// looks is what a soup lacks of its data. Keeping only this lets the collector free the buffers while the mesh is built.
type looks struct {
	materials       []Material
	mapped, colored bool
}

func (d *Data) looks() looks {
	materials := slices.Clone(d.Materials)
	if len(materials) == 0 {
		materials = []Material{DefaultMaterial()}
	}
	return looks{materials, d.UVs != nil, d.Colors != nil}
}

func (l looks) finish(soup *poly.Soup, open bool) *Mesh {
	soup.FillNormals()
	traits := poly.Traits{Mapped: l.mapped, Colored: l.colored, Open: open, Clean: new(atomic.Bool)}
	for _, influence := range soup.Skin {
		traits.Joints = max(traits.Joints, int(slices.Max(influence.Joints[:]))+1)
	}
	solid := soup.Solid(traits)
	solid.Whole = true
	return wrap(solid, l.materials)
}

// soup welds equal positions. It leaves out unused ones, so that a stray vertex can't widen the tolerance.
func (d *Data) soup(collapsed func(at geom.Vec)) *poly.Soup {
	soup := &poly.Soup{
		Skinned:  d.Joints != nil,
		Points:   make([]poly.Point, 0, min(len(d.Positions), d.faceCount())),
		Seams:    make([]int32, 0, min(len(d.Positions), d.faceCount())),
		Vertices: make([]poly.Vertex, len(d.Positions)),
		Layout:   poly.Layout{Tangents: d.Tangents != nil, ExtraUVs: uint8(len(d.ExtraUVs))},
		Corners:  make([]poly.Corner, 0, len(d.Indices)),
		Faces:    make([]poly.Polygon, 0, d.faceCount()),
	}
	soup.Extras = d.extras(soup.Layout)
	pointOf := slices.Repeat([]int32{poly.None}, len(d.Positions))
	welder := poly.NewWelder(soup, len(d.Positions))
	indices := d.Indices
	for face := range d.faceCount() {
		start, size, first := len(soup.Corners), d.faceSize(face), indices[0]
		for _, i := range indices[:size] {
			if pointOf[i] == poly.None {
				p, influence := d.Positions[i], poly.Influence{}
				if soup.Skinned {
					influence = d.influence(i)
				}
				pointOf[i] = welder.Point(poly.Point{X: p[0], Y: p[1], Z: p[2]}, &influence)
				soup.Vertices[i] = d.vertex(i)
			}
			soup.Corners = append(soup.Corners, poly.Corner{Point: pointOf[i], Vertex: int32(i)})
		}
		indices = indices[size:]
		var material uint16
		if d.FaceMaterials != nil {
			material = d.FaceMaterials[face]
		}
		polygon, ok := soup.CloseFace(start, material)
		if ok {
			soup.Faces = append(soup.Faces, polygon)
		} else {
			collapsed(geom.From(d.Positions[first]))
		}
	}
	return soup
}

func (d *Data) vertex(i uint32) poly.Vertex {
	v := poly.Vertex{Color: poly.White()}
	if d.Normals != nil {
		v.Normal = unit(d.Normals[i])
	}
	if d.UVs != nil {
		v.U, v.V = d.UVs[i][0], d.UVs[i][1]
	}
	if d.Colors != nil {
		for channel, value := range d.Colors[i] {
			v.Color[channel] = uint16(float32(geom.Clamp(value, 0, 1)*poly.Full) + 0.5)
		}
	}
	return v
}

// unit leaves the bits of a direction that is unit already, so that a saved mesh reads back the same.
func unit(v mgl32.Vec3) poly.Point {
	direction := geom.From(v)
	squared := direction.Len2()
	if squared < 1-1e-6 || squared > 1+1e-6 {
		direction = direction.Unit()
	}
	return poly.Round(direction)
}

func (d *Data) extras(layout poly.Layout) []float32 {
	if layout.Width() == 0 {
		return nil
	}
	extras := make([]float32, 0, layout.Width()*len(d.Positions))
	for i := range d.Positions {
		if layout.Tangents {
			direction, handedness := unit(d.Tangents[i].Vec3()), float32(1)
			switch {
			case direction == poly.Point{}:
				handedness = 0 // which marks it as missing
			case d.Tangents[i][3] < 0:
				handedness = -1
			}
			extras = append(extras, direction.X, direction.Y, direction.Z, handedness)
		}
		for _, uvs := range d.ExtraUVs {
			extras = append(extras, uvs[i][0], uvs[i][1])
		}
	}
	return extras
}
