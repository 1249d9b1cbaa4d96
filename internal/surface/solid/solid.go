// Package solid turns a surface as an artist left it into closed solids that don't overlap.
//
// It sorts the faces into shells, fills their holes, tells solids from sheets, thickens sheets,
// and merges all that is closed. Every step keeps each edge run along equally often in both
// directions, so the result is closed even where the geometry is doubtful.
package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

const none = -1

// Options say what to make.
type Options struct {
	AllSheets bool               // thicken free sheets too, and not just those that are part of a solid
	Thickness float64            // of a sheet; above zero
	Wall      float64            // if above zero, solids are hollowed to walls this thick
	Progress  func(done float64) // gets shares from 0 to 1, which may go back
	Note      func(Event, geom.Vec)
	Finishes  []Finish // per material; nil if all are plain
}

// Finish is what decides how much of a material's faces can be seen.
type Finish struct {
	TwoSided bool // their backs are drawn too
	Clear    bool // what lies behind them shows
}

// Event is something that was done or left undone, at a place.
type Event uint8

// The events.
const (
	Filled        Event = iota // a hole
	Turned                     // a shell that faced in
	Thickened                  // a sheet
	Merged                     // a shell that lost faces to another, or to itself
	Hollowed                   // a solid
	Dropped                    // an outline
	LeftSheet                  // a sheet stays as it was
	LeftTangle                 // shells are closed, but cross too often to merge
	LeftFull                   // a solid is too thin to hollow
	LeftIntricate              // a solid has too much detail to hollow with so thin a wall
)

// role says where a face came from. Of faces that cover each other, the lowest role is kept.
type role uint8

const (
	drawn   role = iota
	lining       // drawn, around a cavity
	twinned      // drawn, on either side of a sheet
	walling      // the back or the edge of a thickened vessel
	backing      // the back or the edge of a thickened sheet
	filling      // in a hole
)

// face is a triangle in the soup.
type face struct {
	points   [3]int32
	looks    [3]int32 // the soup's vertices
	material uint16
	role     role
}

// maker is the state of one conversion.
type maker struct {
	*poly.Soup
	Options
	box      geom.Box
	slack    float64 // what rounding explains
	firstNew int32   // points from here on are not the model's own
	whole    *view   // of all the parts
	changed  bool
}

func newMaker(soup *poly.Soup, options Options) *maker {
	m := &maker{Soup: soup, Options: options, box: poly.BoundPoints(soup.Points), firstNew: int32(len(soup.Points))}
	m.slack = poly.Tolerance(m.box)
	// A thinner sheet would be lost to rounding.
	m.Thickness = max(m.Thickness, 16*m.slack)

	m.whole = &view{maker: m, faces: m.triangles()}
	return m
}

// Make replaces the soup's faces with those of the solids, and reports whether there was anything to change.
func Make(soup *poly.Soup, options Options) bool {
	m := newMaker(soup, options)
	var made []face
	for _, part := range m.parts(m.whole.faces) {
		made = append(made, m.convert(part)...)
	}
	if m.changed {
		m.setFaces(made)
	}
	return m.changed
}

func (m *maker) convert(p part) []face {
	single, sheets := m.partTwins(p.faces)
	m.Progress(0.05)
	model := m.whole
	if len(p.faces) < len(model.faces) {
		model = &view{maker: m, faces: p.faces}
	}
	shells, model := m.withoutOutlines(m.findShellsParting(single, true), sheets, model)
	solids, more := m.closeShells(shells, model)
	m.Progress(0.3)

	var loose []face
	for _, s := range m.sortSheets(append(sheets, more...), solids) {
		if !s.free {
			solids = append(solids, m.thicken(s, model))
			m.did(Thickened, m.placeOf(s.faces))
		} else {
			loose = append(append(loose, s.faces...), s.back...)
			m.Note(LeftSheet, m.placeOf(s.faces))
		}
	}
	if !p.rigid {
		return append(facesOf(solids), loose...)
	}
	closed, merged := m.merge(solids, model)
	if m.Wall > 0 && merged {
		closed = m.hollow(closed)
	}
	return append(closed, loose...)
}

func (m *maker) did(event Event, at geom.Vec) {
	m.changed = true
	m.Note(event, at)
}

func (m *maker) triangles() []face {
	faces := make([]face, 0, len(m.Faces))
	var corners []poly.Corner
	for _, polygon := range m.Faces {
		corners = poly.Triangulate(corners[:0], m.Points, m.Ring(polygon), m.slack)
		for c := range slices.Chunk(corners, 3) {
			f := face{points: [3]int32{c[0].Point, c[1].Point, c[2].Point}, looks: [3]int32{c[0].Vertex, c[1].Vertex, c[2].Vertex}, material: polygon.Material}
			if !f.collapsed() {
				faces = append(faces, f)
			}
		}
	}
	return faces
}

func (m *maker) setFaces(faces []face) {
	m.Corners, m.Faces = make([]poly.Corner, 0, 3*len(faces)), make([]poly.Polygon, len(faces))
	for i, f := range faces {
		for corner, point := range f.points {
			m.Corners = append(m.Corners, poly.Corner{Point: point, Vertex: f.looks[corner]})
		}
		m.Faces[i] = poly.Polygon{Start: int32(3 * i), End: int32(3*i + 3), Material: f.material}
	}
}

// addPoint adds a point that the skeleton moves as it does another.
func (m *maker) addPoint(like int32, at geom.Vec) int32 {
	point := m.CopyPoint(like)
	m.Points[point] = poly.Round(at)
	return point
}

// collapsed reports whether a point repeats. Such a face's edges cancel, so it can be left out.
func (f *face) collapsed() bool {
	return f.points[0] == f.points[1] || f.points[1] == f.points[2] || f.points[2] == f.points[0]
}

// corner returns which of the face's corners is on a point, or none.
func (f *face) corner(point int32) int { return slices.Index(f.points[:], point) }

func (m *maker) shape(f *face) geom.Triangle {
	return geom.Triangle{A: m.At(f.points[0]), B: m.At(f.points[1]), C: m.At(f.points[2])}
}

func (m *maker) finish(f *face) Finish {
	if m.Finishes == nil {
		return Finish{}
	}
	return m.Finishes[f.material]
}

func (m *maker) normal(f *face) geom.Vec { return m.shape(f).AreaVector().Unit() }

func (m *maker) placeOf(faces []face) geom.Vec { return m.shape(&faces[len(faces)/2]).Centre() }

func (m *maker) boxOf(faces []face) geom.Box {
	box := geom.EmptyBox()
	for i := range faces {
		box = box.Union(m.shape(&faces[i]).Box())
	}
	return box
}

// measure is the size of some faces.
type measure struct {
	area   float64
	facing geom.Vec // the sum of their area vectors
	volume float64  // if they are closed
}

func (m *maker) measure(faces []face) measure {
	if len(faces) == 0 {
		return measure{}
	}
	return m.measureFrom(m.At(faces[0].points[0]), faces)
}

// measureFrom takes the volume of open faces to be that of the cone from the origin.
func (m *maker) measureFrom(origin geom.Vec, faces []face) (sum measure) {
	for i := range faces {
		shape := m.shape(&faces[i])
		facing := shape.AreaVector()
		sum.area += facing.Len()
		sum.facing = sum.facing.Add(facing)
		sum.volume += shape.A.Sub(origin).Dot(facing) / 3
	}
	return sum
}

func cornersOf(faces []face) []int32 {
	corners := make([]int32, 0, 3*len(faces))
	for i := range faces {
		corners = append(corners, faces[i].points[:]...)
	}
	return corners
}
