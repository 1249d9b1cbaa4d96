package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
)

// smoothingRun is the faces from one "s" statement to the next. With no group they are flat.
type smoothingRun struct {
	firstFace int
	group     string
}

// assemble turns corners, which index each attribute separately, into vertices.
func (r *reader) assemble() mesh.Data {
	r.smoothNormals()
	distinct, indices := r.distinctCorners()
	data := mesh.Data{Indices: indices, Sizes: r.sizes, Positions: gather(r.positions, distinct, positionList, mgl32.Vec3{})}
	if r.highest[uvList].index > 0 {
		data.UVs = gather(r.uvs, distinct, uvList, mgl32.Vec2{})
	}
	if len(r.normals) > 0 {
		data.Normals = gather(r.normals, distinct, normalList, mgl32.Vec3{})
	}
	if len(r.colors) > 0 {
		meshdata.Linearize(r.colors)
		data.Colors = gather(r.colors, distinct, positionList, mgl32.Vec4{1, 1, 1, 1})
	}
	return data
}

func gather[T any](values []T, corners []faceCorner, list int, otherwise T) []T {
	gathered := make([]T, len(corners))
	for i, corner := range corners {
		gathered[i] = otherwise
		if index := int(corner[list]); index > 0 && index <= len(values) {
			gathered[i] = values[index-1]
		}
	}
	return gathered
}

// distinctCorners chains the corners at each position, which is several times faster than a map.
func (r *reader) distinctCorners() (distinct []faceCorner, indices []uint32) {
	// Searching the whole chain at the hub of a large fan would be quadratic, and a repeated vertex does no harm.
	const searchDepth = 12
	distinct, indices = make([]faceCorner, 0, len(r.positions)), make([]uint32, len(r.corners))
	latest, earlier := make([]uint32, len(r.positions)+1), make([]uint32, 0, len(r.positions)) // from 1; 0 ends a chain
	for i, corner := range r.corners {
		at := latest[corner[positionList]]
		for depth := 0; at > 0 && distinct[at-1] != corner; depth++ {
			if at = earlier[at-1]; depth == searchDepth {
				at = 0
			}
		}
		if at == 0 {
			distinct, earlier = append(distinct, corner), append(earlier, latest[corner[positionList]])
			at = uint32(len(distinct))
			latest[corner[positionList]] = at
		}
		indices[i] = at - 1
	}
	return distinct, indices
}

// smoothNormals gives a normal to each corner that lacks one and follows an "s" statement.
func (r *reader) smoothNormals() {
	type sharing struct {
		group    string
		position int32
	}
	shared, stated := map[sharing]int32{}, len(r.normals)
	runs, corners, group := r.smoothing, r.corners, (*string)(nil)
	for face, size := range r.sizes {
		for len(runs) > 0 && runs[0].firstFace == face {
			group, runs = &runs[0].group, runs[1:]
		}
		ring := corners[:size]
		corners = corners[size:]
		if group == nil || slices.ContainsFunc(ring, func(c faceCorner) bool { return c[normalList] > 0 }) {
			continue
		}
		area := r.areaVector(ring).Vec3()
		if *group == "" {
			r.normals = append(r.normals, area)
		}
		for i := range ring {
			index := int32(len(r.normals))
			if *group != "" {
				key := sharing{*group, ring[i][positionList]}
				if index = shared[key]; index == 0 {
					r.normals = append(r.normals, mgl32.Vec3{})
					index = int32(len(r.normals))
					shared[key] = index
				}
				r.normals[index-1] = r.normals[index-1].Add(area)
			}
			ring[i][normalList] = index
		}
	}
	for i, sum := range r.normals[stated:] {
		r.normals[stated+i] = mgl32.Vec3{}
		if normal := geom.From(sum).Unit(); normal.Finite() {
			r.normals[stated+i] = normal.Vec3()
		}
	}
}

func (r *reader) areaVector(ring []faceCorner) geom.Vec {
	point := func(i int) geom.Vec { return geom.From(r.positions[ring[i][positionList]-1]) }
	var sum geom.Vec
	for i := 2; i < len(ring); i++ {
		sum = sum.Add(geom.Triangle{A: point(0), B: point(i - 1), C: point(i)}.AreaVector())
	}
	return sum
}
