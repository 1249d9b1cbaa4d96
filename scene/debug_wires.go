package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// wire is an edge, in its shape's coordinates.
type wire [2]mgl32.Vec3

// wireCache holds the edges of the shapes that the last frame showed.
type wireCache map[*physics.Shape][]wire

// drawWires draws the edges that trace picks from each body's collider, for as many bodies as there are lines.
func (w *World) drawWires(f *Frame, bodies []*body, trace func(mesh.Data) []wire, style func(*body) Line) {
	used, left := wireCache{}, mostDebugLines
	for i, b := range bodies {
		wires, known := w.wires[b.shape]
		if !known {
			for _, part := range b.shape.Hulls() {
				wires = append(wires, trace(part)...)
			}
		}
		used[b.shape] = wires
		if left -= len(wires); left < 0 {
			f.Legend = append(f.Legend, Swatch{fixedInk, count(len(bodies)-i, "more collider") + " not drawn"})
			break
		}
		line, frame := style(b), b.frame()
		for _, ends := range wires {
			line.From, line.To = frame.Apply(geom.From(ends[0])).Vec3(), frame.Apply(geom.From(ends[1])).Vec3()
			f.Lines = append(f.Lines, line)
		}
	}
	w.wires = used
}

// edgesOf returns the triangles' edges, each in one of its two directions, and
// the normal on the left of each in both.
func edgesOf(d mesh.Data) (edges []wire, normals map[wire]geom.Vec) {
	normals = make(map[wire]geom.Vec, len(d.Indices))
	for corners := range slices.Chunk(d.Indices, 3) {
		a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
		normal := geom.From(b.Sub(a)).Cross(geom.From(c.Sub(a))).Unit()
		for _, e := range [3]wire{{a, b}, {b, c}, {c, a}} {
			if normals[e] = normal; slices.Compare(e[0][:], e[1][:]) < 0 {
				edges = append(edges, e)
			}
		}
	}
	return edges, normals
}

// creases leaves out the diagonals of a hull's faces.
func creases(hull mesh.Data) []wire {
	const flat = 0.9995 // the cosine between normals
	edges, normals := edgesOf(hull)
	return slices.DeleteFunc(edges, func(e wire) bool { return normals[e].Dot(normals[wire{e[1], e[0]}]) > flat })
}

// borders returns half of a chunk's open edges. Its neighbours have them the other way round, and draw the rest.
func borders(surface mesh.Data) []wire {
	const lift = 0.02 // m, so that the ground doesn't hide them
	edges, normals := edgesOf(surface)
	var open []wire
	for _, e := range edges {
		if _, shared := normals[wire{e[1], e[0]}]; !shared {
			up := normals[e].Scale(lift).Vec3()
			open = append(open, wire{e[0].Add(up), e[1].Add(up)})
		}
	}
	return open
}
