package meshio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// The layout of a binary STL file.
const (
	stlTitleBytes  = 80
	stlHeaderBytes = stlTitleBytes + 4
	stlFacetBytes  = 50 // a normal, three corners and two spare bytes
)

// stlSize is that of triangles which share no vertices.
func stlSize(triangles int64) meshSize {
	return meshSize{triangles: triangles, vertices: 3 * triangles}
}

func peekSTL(head []byte, size int64) meshSize {
	if len(head) < stlHeaderBytes {
		return meshSize{}
	}
	count, room := stlFacetCount(head), (size-stlHeaderBytes)/stlFacetBytes
	if count > room || count < room && startsAsText(head) {
		return meshSize{}
	}
	return stlSize(cmp.Or(count, room))
}

// readSTL ignores the stored normals, which are often zero or wrong.
func readSTL(from *source, content []byte) (contents, error) {
	// Binary files may start with "solid" too, so that word tells nothing.
	exact := len(content) >= stlHeaderBytes && int64(len(content)) == stlHeaderBytes+stlFacetBytes*stlFacetCount(content)
	if exact || !startsAsText(content) {
		return readBinarySTL(from, content)
	}
	text, err := toUTF8(content)
	if err != nil {
		return nil, err
	}
	return readTextSTL(from, text)
}

func stlFacetCount(content []byte) int64 {
	return int64(binary.LittleEndian.Uint32(content[stlTitleBytes:]))
}

func readBinarySTL(from *source, content []byte) (contents, error) {
	if len(content) < stlHeaderBytes {
		return nil, fmt.Errorf("byte %d: the file ends within its %d-byte header", len(content), stlHeaderBytes)
	}
	facets := content[stlHeaderBytes:]
	count, room := stlFacetCount(content), int64(len(facets)/stlFacetBytes)
	if count == 0 && room > 0 && len(facets)%stlFacetBytes == 0 { // a writer that can't seek leaves it so
		from.warn("the header counts no triangles, so the file's size was used")
		count = room
	}
	switch spare := int64(len(facets)) - count*stlFacetBytes; {
	case count > room:
		return nil, fmt.Errorf("byte %d: the header counts %d triangles, but the file's %d bytes hold only %d; it was cut short, or is not STL",
			stlTitleBytes, count, len(content), room)
	case count == 0:
		return nil, fmt.Errorf("byte %d: the header counts no triangles", stlTitleBytes)
	case spare >= stlFacetBytes:
		from.warn("%d bytes after the last triangle were skipped", spare)
	}
	facets = facets[:count*stlFacetBytes]
	positions := make([]mgl32.Vec3, 3*count)
	for i := range positions {
		at := i/3*stlFacetBytes + 12*(1+i%3)
		var stated [3]float64
		for axis := range stated {
			stated[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(facets[at+4*axis:])))
		}
		positions[i] = from.position(stated)
		if !geom.Finite(positions[i][:]...) {
			return nil, fmt.Errorf("byte %d: a corner of triangle %d is not finite", stlHeaderBytes+at, i/3+1)
		}
	}
	data := mesh.Data{Positions: positions, Indices: countUp(len(positions))}
	from.noteCredit(content[:stlTitleBytes])
	colorSTL(&data, content[:stlTitleBytes], facets)
	return from.grouped(data, grouping{})
}

// A facet's spare bytes hold a flag and three channels of five bits.
const (
	stlFlag     = 1 << 15
	stlChannels = stlFlag - 1
)

func stlSpare(facets []byte, facet int) uint16 {
	return binary.LittleEndian.Uint16(facets[(facet+1)*stlFacetBytes-2:])
}

// meshLabColor is what MeshLab puts after COLOR=, whatever the model's colours are.
const meshLabColor = "\x7f\x7f\x7f"

// colorSTL reads colours in three dialects. For VisCAM the flag marks a facet that has one. Magics says
// COLOR= in the title, swaps red and blue, and flags those that have none. MeshLab mixes the two.
func colorSTL(d *mesh.Data, title, facets []byte) {
	_, stated, magics := bytes.Cut(title, []byte("COLOR="))
	placeholder := bytes.HasPrefix(stated, []byte(meshLabColor))
	count, base := len(facets)/stlFacetBytes, mesh.DefaultMaterial()
	if len(stated) >= 3 && !placeholder {
		base.Color = linearOf(color.NRGBA{stated[0], stated[1], stated[2], math.MaxUint8}, mgl32.Vec4{1, 1, 1, 1})
	}
	allFlagged, tinted := true, false
	for facet := range count {
		bits := stlSpare(facets, facet)
		allFlagged = allFlagged && bits&stlFlag != 0
		tinted = tinted || bits&stlChannels != 0 && bits&stlChannels != stlChannels
	}
	flagMeansColor := !magics || allFlagged && (tinted || placeholder)

	var levels [32]float32
	for i := range levels {
		levels[i] = sRGB.read(float64(i) / 31)
	}
	for facet := range count {
		bits := stlSpare(facets, facet)
		if (bits&stlFlag != 0) != flagMeansColor || bits == 0 { // many writers leave zero, and don't mean black
			continue
		}
		own := mgl32.Vec4{levels[bits>>10&31], levels[bits>>5&31], levels[bits&31], 1}
		if magics {
			own[0], own[2] = own[2], own[0]
		}
		if d.Colors == nil {
			d.Colors = slices.Repeat([]mgl32.Vec4{base.Color}, 3*count)
			base = untinted()
		}
		d.Colors[3*facet], d.Colors[3*facet+1], d.Colors[3*facet+2] = own, own, own
	}
	d.Materials = []mesh.Material{base}
}

// stlText gathers the facets of an ASCII STL file.
type stlText struct {
	*source
	solids           grouping
	data             mesh.Data
	corners          int // of the open loop
	inSolid, inFacet bool
}

func readTextSTL(from *source, text []byte) (contents, error) {
	facets := bytes.Count(text, []byte("endloop")) + bytes.Count(text, []byte("ENDLOOP"))
	facets = min(facets, len(text)/len("vertex 0 0 0 ")/3)
	if err := admit(stlSize(int64(facets))); err != nil {
		return nil, err
	}
	s := stlText{source: from, data: mesh.Data{Positions: make([]mgl32.Vec3, 0, 3*facets), Sizes: make([]uint32, 0, facets)}}
	last := 0
	for number, line := range from.statements(text) {
		last = number
		if err := s.statement(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch {
	case s.inFacet:
		return nil, fmt.Errorf("line %d: the file ends in the middle of a facet", last)
	case len(s.data.Sizes) == 0:
		return nil, errors.New("there are no facets")
	case s.inSolid:
		from.warn("line %d: there is no endsolid, so the file may have been cut short", last)
	}
	s.data.Indices = countUp(len(s.data.Positions))
	return s.grouped(s.data, s.solids)
}

func (s *stlText) statement(line words) error {
	var spare [16]byte
	for word := line.next(); len(word) > 0; word = line.next() {
		var err error
		keyword := appendLower(spare[:0], word)
		if string(keyword) == "end" { // as in "end solid"
			keyword = appendLower(keyword, line.next())
		}
		switch string(keyword) {
		case "vertex":
			err = s.vertex(&line)
		case "facet":
			err = s.closeLoop()
			s.inFacet = true
		case "normal":
			line.next()
			line.next()
			line.next()
		case "outer", "loop", "outerloop":
		case "endloop":
			err = s.closeLoop()
		case "endfacet":
			s.inFacet = false
			err = s.closeLoop()
		case "solid":
			err = s.closeLoop()
			name := cutSolidName(&line)
			s.noteCredit(words(name))
			s.solids.begin(name, len(s.data.Sizes), len(s.data.Positions))
			s.inSolid = true
		case "endsolid", "end":
			s.inSolid = false
			return s.closeLoop()
		case "color":
			return nil
		default:
			err = fmt.Errorf("%s is not a word of ASCII STL, such as solid, facet or vertex", quoted(word))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cutSolidName takes a solid's name, which is the rest of the line unless the file has no line breaks.
func cutSolidName(line *words) string {
	end := bytes.Index(*line, []byte("facet normal"))
	if end < 0 {
		end = len(*line)
	}
	name := (*line)[:end].rest()
	*line = (*line)[end:]
	return name
}

func (s *stlText) vertex(line *words) error {
	var p [3]float64
	if n, err := line.numbers(p[:], s.coordinateBits()); err != nil {
		return err
	} else if n < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", n)
	}
	s.data.Positions = append(s.data.Positions, s.position(p))
	s.corners++
	s.inFacet = true
	return nil
}

func (s *stlText) closeLoop() error {
	if s.corners == 0 {
		return nil
	}
	if s.corners < 3 {
		return fmt.Errorf("a facet needs 3 vertices, but this has %d", s.corners)
	}
	s.data.Sizes, s.corners = append(s.data.Sizes, uint32(s.corners)), 0
	return nil
}
