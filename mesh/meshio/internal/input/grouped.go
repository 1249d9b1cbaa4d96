package input

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// Grouping says which object each face belongs to, in a format whose objects are runs of one list of faces.
type Grouping struct {
	labels []string // per object; empty if it has no name
	runs   []faceRun
	byName map[string]int
}

// faceRun lasts until the next one starts.
type faceRun struct{ object, firstFace, firstCorner int }

// Begin starts a new object at a face.
func (g *Grouping) Begin(name string, face, corner int) {
	g.runs = append(g.runs, faceRun{len(g.labels), face, corner})
	g.labels = append(g.labels, name)
}

// Resume goes back to the object with this name, or begins it.
func (g *Grouping) Resume(name string, face, corner int) {
	if object, known := g.byName[name]; known {
		g.runs = append(g.runs, faceRun{object, face, corner})
		return
	}
	if g.byName == nil {
		g.byName = map[string]int{}
	}
	g.byName[name] = len(g.labels)
	g.Begin(name, face, corner)
}

// Empty reports whether no object has begun.
func (g *Grouping) Empty() bool { return g.runs == nil }

// faceSpan is some consecutive faces, and their corners.
type faceSpan struct{ firstFace, endFace, firstCorner, endCorner int }

// groupedFaces is the [Contents] of an OBJ, STL or PLY file.
type groupedFaces struct {
	from    *Source
	data    mesh.Data
	partial bool // some faces were not chosen
	chosen  []string
	spans   [][]faceSpan // per chosen object

	interiors []uint16 // the materials that every object keeps, for its cuts
	copied    []uint32 // by vertex: one more than its index in the part being extracted, or zero
}

// Grouped takes positions as [Source.Position] gave them.
func (s *Source) Grouped(d mesh.Data, groups Grouping) (Contents, error) {
	if err := Admit(remainingSize(&d)); err != nil {
		return nil, err
	}
	s.orient(&d)
	spans := groups.spans(&d)
	candidates, unnamed := make([]Candidate, len(spans)), 0
	for i, label := range groups.labels {
		candidates[i] = Candidate{Name: label, Parent: -1, Empty: spans[i] == nil}
		if label == "" && spans[i] != nil {
			unnamed++
			candidates[i].Name = naming.Numbered(naming.Stem(s.Name), unnamed)
		}
	}
	chosen, err := s.Choose(candidates)
	if err != nil {
		return nil, err
	}
	g := &groupedFaces{from: s, data: d}
	for i, c := range candidates {
		if chosen[i] {
			g.chosen = append(g.chosen, c.Name)
			g.spans = append(g.spans, spans[i])
		} else if !c.Empty {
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
func remainingSize(d *mesh.Data) MeshSize {
	size := MeshSize{Triangles: int64(len(d.Indices) / 3), Vertices: int64(len(d.Positions)) * 2 / 3}
	if d.Sizes != nil {
		size.Triangles = int64(len(d.Indices) - 2*len(d.Sizes))
	}
	return size
}

// spans returns the faces of each object. Those before the first run become an object with no name.
func (g *Grouping) spans(d *mesh.Data) [][]faceSpan {
	faces := len(d.Sizes)
	if d.Sizes == nil {
		faces = len(d.Indices) / 3
	}
	g.labels = slices.Insert(g.labels, 0, "")
	runs := slices.Concat([]faceRun{{object: -1}}, g.runs, []faceRun{{firstFace: faces, firstCorner: len(d.Indices)}})
	spans := make([][]faceSpan, len(g.labels))
	for i, run := range runs[:len(runs)-1] {
		if next := runs[i+1]; next.firstFace > run.firstFace {
			spans[run.object+1] = append(spans[run.object+1], faceSpan{run.firstFace, next.firstFace, run.firstCorner, next.firstCorner})
		}
	}
	return spans
}

func (g *groupedFaces) Names() []string { return g.chosen }

// Bounds leaves out the vertices that no face uses, as some exporters write one at zero.
func (g *groupedFaces) Bounds() geom.Box {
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

func (g *groupedFaces) Whole() (mesh.Data, error) {
	if !g.partial {
		return g.data, nil
	}
	spans := slices.Concat(g.spans...)
	slices.SortFunc(spans, func(a, b faceSpan) int { return cmp.Compare(a.firstFace, b.firstFace) })
	return g.extract(spans), nil
}

func (g *groupedFaces) Objects() ([]Object, error) {
	objects, shapes := make([]Object, len(g.chosen)), make([]mesh.Data, len(g.chosen))
	for i, name := range g.chosen {
		objects[i] = Object{Name: name, Rotation: mgl32.QuatIdent()}
		shapes[i] = g.extract(g.spans[i])
	}
	mended := MendShapes(shapes)
	return g.from.WithShapes(objects, func(object int) MendedShape { return mended[object] })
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
				vertices = append(vertices, vertex)
				g.copied[vertex] = uint32(len(vertices))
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
	part.Positions, part.Normals = meshdata.Picked(d.Positions, vertices), meshdata.Picked(d.Normals, vertices)
	part.UVs, part.Colors = meshdata.Picked(d.UVs, vertices), meshdata.Picked(d.Colors, vertices)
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
	d.Materials = meshdata.Picked(d.Materials, kept)
}
