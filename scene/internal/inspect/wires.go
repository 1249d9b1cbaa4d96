package inspect

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// wire is an edge, in its shape's coordinates.
type wire [2]mgl32.Vec3

// wireCache holds the edges of the shapes that the last frame showed.
type wireCache map[*physics.Shape][]wire

// wired is a collider to draw, with the style of its lines.
type wired struct {
	destruct.Collider
	line play.Line
}

// draw adds the edges that trace picks from each collider, for as many as there are lines. It returns the next frame's cache.
func (known wireCache) draw(f *play.Frame, colliders []wired, trace func(mesh.Data) []wire) wireCache {
	used, left := wireCache{}, mostLines
	for i, c := range colliders {
		wires, traced := known[c.Shape]
		if !traced {
			for _, part := range c.Shape.Hulls() {
				wires = append(wires, trace(part)...)
			}
		}
		used[c.Shape] = wires
		left -= len(wires)
		if left < 0 {
			f.Legend = append(f.Legend, play.Swatch{Color: fixedInk, Text: stage.Count(len(colliders)-i, "more collider") + " not drawn"})
			break
		}
		for _, ends := range wires {
			c.line.From, c.line.To = c.Position.Add(fmath.Rotate(c.Rotation, ends[0])), c.Position.Add(fmath.Rotate(c.Rotation, ends[1]))
			f.Lines = append(f.Lines, c.line)
		}
	}
	return used
}

// edgesOf returns the triangles' edges, each in one of its two directions, and
// the normal on the left of each in both.
func edgesOf(d mesh.Data) (edges []wire, normals map[wire]mgl32.Vec3) {
	normals = make(map[wire]mgl32.Vec3, len(d.Indices))
	for corners := range slices.Chunk(d.Indices, 3) {
		a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
		normal := vec.Unit(fmath.Cross(b.Sub(a), c.Sub(a)))
		for _, e := range [3]wire{{a, b}, {b, c}, {c, a}} {
			normals[e] = normal
			if slices.Compare(e[0][:], e[1][:]) < 0 {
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
	return slices.DeleteFunc(edges, func(e wire) bool { return fmath.Dot(normals[e], normals[wire{e[1], e[0]}]) > flat })
}

// borders returns half of a chunk's open edges. Its neighbours have them the other way round, and draw the rest.
func borders(surface mesh.Data) []wire {
	const lift = 0.02 // m, so that the ground doesn't hide them
	edges, normals := edgesOf(surface)
	var open []wire
	for _, e := range edges {
		if _, shared := normals[wire{e[1], e[0]}]; !shared {
			up := fmath.Scale(normals[e], lift)
			open = append(open, wire{e[0].Add(up), e[1].Add(up)})
		}
	}
	return open
}
