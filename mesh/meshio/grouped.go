package meshio

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// grouping says which object each face belongs to, in a format whose objects are runs of one list of faces.
type grouping struct {
	labels []string // per object; empty if it has no name
	runs   []faceRun
	byName map[string]int
}

// faceRun lasts until the next one starts.
type faceRun struct{ object, firstFace, firstCorner int }

// begin starts a new object at a face.
func (g *grouping) begin(name string, face, corner int) {
	g.runs = append(g.runs, faceRun{enlist(&g.labels, name), face, corner})
}

// resume goes back to the object with this name, or begins it.
func (g *grouping) resume(name string, face, corner int) {
	if object, known := g.byName[name]; known {
		g.runs = append(g.runs, faceRun{object, face, corner})
		return
	}
	if g.byName == nil {
		g.byName = map[string]int{}
	}
	g.byName[name] = len(g.labels)
	g.begin(name, face, corner)
}

// faceSpan is some consecutive faces, and their corners.
type faceSpan struct{ firstFace, endFace, firstCorner, endCorner int }

// groupedFaces is the [contents] of an OBJ, STL or PLY file.
type groupedFaces struct {
	from    *source
	data    mesh.Data
	partial bool // some faces were not chosen
	chosen  []string
	spans   [][]faceSpan // per chosen object

	interiors []uint16 // the materials that every object keeps, for its cuts
	copied    []uint32 // by vertex: one more than its index in the part being extracted, or zero
}

// grouped takes positions as [source.position] gave them.
func (s *source) grouped(d mesh.Data, groups grouping) (contents, error) {
	if err := admit(remainingSize(&d)); err != nil {
		return nil, err
	}
	s.orient(&d)
	spans := groups.spans(&d)
	candidates, unnamed := make([]candidate, len(spans)), 0
	for i, label := range groups.labels {
		candidates[i] = candidate{name: label, parent: -1, empty: spans[i] == nil}
		if label == "" && spans[i] != nil {
			unnamed++
			candidates[i].name = numbered(stem(s.name), unnamed)
		}
	}
	chosen, err := s.choose(candidates)
	if err != nil {
		return nil, err
	}
	g := &groupedFaces{from: s, data: d}
	for i, c := range candidates {
		if chosen[i] {
			g.chosen = append(g.chosen, c.name)
			g.spans = append(g.spans, spans[i])
		} else if !c.empty {
			g.partial = true
		}
	}
	for i := range d.Materials {
		if d.Materials[i].Interior {
			g.interiors = append(g.interiors, uint16(i))
		}
	}
	return g, nil
}

// remainingSize is for data that has been read, whose own buffers are no longer to be found.
func remainingSize(d *mesh.Data) meshSize {
	size := meshSize{triangles: int64(len(d.Indices) / 3), vertices: int64(len(d.Positions)) * 2 / 3}
	if d.Sizes != nil {
		size.triangles = int64(len(d.Indices) - 2*len(d.Sizes))
	}
	return size
}

// spans returns the faces of each object. Those before the first run become an object with no name.
func (g *grouping) spans(d *mesh.Data) [][]faceSpan {
	faces := len(d.Sizes)
	if d.Sizes == nil {
		faces = len(d.Indices) / 3
	}
	g.labels = slices.Insert(g.labels, 0, "")
	runs := slices.Concat([]faceRun{{object: -1}}, g.runs, []faceRun{{firstFace: faces, firstCorner: len(d.Indices)}})
	spans := make([][]faceSpan, len(g.labels))
	for i, run := range runs[:len(runs)-1] {
		if next := runs[i+1]; next.firstFace > run.firstFace {
			enlist(&spans[run.object+1], faceSpan{run.firstFace, next.firstFace, run.firstCorner, next.firstCorner})
		}
	}
	return spans
}

func (g *groupedFaces) names() []string { return g.chosen }

// bounds leaves out the vertices that no face uses, as some exporters write one at zero.
func (g *groupedFaces) bounds() geom.Box {
	used := make([]bool, len(g.data.Positions))
	for _, span := range slices.Concat(g.spans...) {
		for _, vertex := range g.data.Indices[span.firstCorner:span.endCorner] {
			used[vertex] = true
		}
	}
	box := geom.EmptyBox()
	for i, p := range g.data.Positions {
		if used[i] {
			box = box.With(geom.From(p))
		}
	}
	return box
}

func (g *groupedFaces) whole() (mesh.Data, error) {
	if !g.partial {
		return g.data, nil
	}
	spans := slices.Concat(g.spans...)
	slices.SortFunc(spans, func(a, b faceSpan) int { return cmp.Compare(a.firstFace, b.firstFace) })
	return g.extract(spans), nil
}

func (g *groupedFaces) objects() ([]Object, error) {
	objects, shapes := make([]Object, len(g.chosen)), make([]mesh.Data, len(g.chosen))
	for i, name := range g.chosen {
		objects[i] = Object{Name: name, Rotation: mgl32.QuatIdent()}
		shapes[i] = g.extract(g.spans[i])
	}
	mended := mendShapes(shapes)
	return g.from.withShapes(objects, func(object int) mendedShape { return mended[object] })
}

// extract copies some faces, with only the vertices and materials that they need.
func (g *groupedFaces) extract(spans []faceSpan) (part mesh.Data) {
	d := &g.data
	if g.copied == nil {
		g.copied = make([]uint32, len(d.Positions))
	}
	var vertices []uint32
	for _, span := range spans {
		for _, vertex := range d.Indices[span.firstCorner:span.endCorner] {
			if g.copied[vertex] == 0 {
				g.copied[vertex] = uint32(enlist(&vertices, vertex)) + 1
			}
			part.Indices = append(part.Indices, g.copied[vertex]-1)
		}
		if d.Sizes != nil {
			part.Sizes = append(part.Sizes, d.Sizes[span.firstFace:span.endFace]...)
		}
		if d.FaceMaterials != nil {
			part.FaceMaterials = append(part.FaceMaterials, d.FaceMaterials[span.firstFace:span.endFace]...)
		}
	}
	for _, vertex := range vertices {
		g.copied[vertex] = 0
	}
	part.Positions, part.Normals = picked(d.Positions, vertices), picked(d.Normals, vertices)
	part.UVs, part.Colors = picked(d.UVs, vertices), picked(d.Colors, vertices)
	part.Materials = d.Materials
	if d.FaceMaterials != nil {
		keepMaterials(&part, g.interiors)
	}
	return part
}

// keepMaterials drops all materials but those that faces use, and some others.
func keepMaterials(d *mesh.Data, others []uint16) {
	kept := append(slices.Compact(slices.Clone(d.FaceMaterials)), others...)
	slices.Sort(kept)
	kept = slices.Compact(kept)
	for face, material := range d.FaceMaterials {
		slot, _ := slices.BinarySearch(kept, material)
		d.FaceMaterials[face] = uint16(slot)
	}
	d.Materials = picked(d.Materials, kept)
}
