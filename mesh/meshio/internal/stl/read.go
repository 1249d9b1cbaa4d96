// Package stl reads and writes STL.
package stl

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
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// startsAsText reports whether a file's first bytes hold none of the control codes that binary numbers are full of.
func startsAsText(content []byte) bool {
	start, err := lex.ToUTF8(content[:min(len(content), 512)])
	return err == nil && !bytes.ContainsFunc(start, func(r rune) bool { return r < '\t' })
}

func appendLower(to, word []byte) []byte {
	for _, c := range word {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		to = append(to, c)
	}
	return to
}

// The layout of a binary STL file.
const (
	titleBytes  = 80
	headerBytes = titleBytes + 4
	facetBytes  = 50 // a normal, three corners and two spare bytes
)

// sizeOf is that of triangles which share no vertices.
func sizeOf(triangles int64) input.MeshSize {
	return input.MeshSize{Triangles: triangles, Vertices: 3 * triangles}
}

// Peek returns the size that the header of a binary file promises, or zero.
func Peek(head []byte, size int64) input.MeshSize {
	if len(head) < headerBytes {
		return input.MeshSize{}
	}
	count, room := facetCount(head), (size-headerBytes)/facetBytes
	if count > room || count < room && startsAsText(head) {
		return input.MeshSize{}
	}
	return sizeOf(cmp.Or(count, room))
}

// Read ignores the stored normals, which are often zero or wrong.
func Read(from *input.Source, content []byte) (input.Contents, error) {
	// Binary files may start with "solid" too, so that word tells nothing.
	exact := len(content) >= headerBytes && int64(len(content)) == headerBytes+facetBytes*facetCount(content)
	if exact || !startsAsText(content) {
		return readBinary(from, content)
	}
	text, err := lex.ToUTF8(content)
	if err != nil {
		return nil, err
	}
	return readText(from, text)
}

func facetCount(content []byte) int64 {
	return int64(binary.LittleEndian.Uint32(content[titleBytes:]))
}

func readBinary(from *input.Source, content []byte) (input.Contents, error) {
	if len(content) < headerBytes {
		return nil, fmt.Errorf("byte %d: the file ends within its %d-byte header", len(content), headerBytes)
	}
	facets := content[headerBytes:]
	count, room := facetCount(content), int64(len(facets)/facetBytes)
	if count == 0 && room > 0 && len(facets)%facetBytes == 0 { // a writer that can't seek leaves it so
		from.Warn("the header counts no triangles, so the file's size was used")
		count = room
	}
	switch spare := int64(len(facets)) - count*facetBytes; {
	case count > room:
		return nil, fmt.Errorf("byte %d: the header counts %d triangles, but the file's %d bytes hold only %d; it was cut short, or is not STL",
			titleBytes, count, len(content), room)
	case count == 0:
		return nil, fmt.Errorf("byte %d: the header counts no triangles", titleBytes)
	case spare >= facetBytes:
		from.Warn("%d bytes after the last triangle were skipped", spare)
	}
	facets = facets[:count*facetBytes]
	positions := make([]mgl32.Vec3, 3*count)
	for i := range positions {
		at := i/3*facetBytes + 12*(1+i%3)
		var stated [3]float64
		for axis := range stated {
			stated[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(facets[at+4*axis:])))
		}
		positions[i] = from.Position(stated)
		if !geom.Finite(positions[i][:]...) {
			return nil, fmt.Errorf("byte %d: a corner of triangle %d is not finite", headerBytes+at, i/3+1)
		}
	}
	data := mesh.Data{Positions: positions, Indices: meshdata.CountUp(len(positions))}
	from.NoteCredit(content[:titleBytes])
	readColors(&data, content[:titleBytes], facets)
	return from.Grouped(data, input.Grouping{})
}

// A facet's spare bytes hold a flag and three channels of five bits.
const (
	flagBit     = 1 << 15
	channelBits = flagBit - 1
)

func spareBits(facets []byte, facet int) uint16 {
	return binary.LittleEndian.Uint16(facets[(facet+1)*facetBytes-2:])
}

// meshLabColor is what MeshLab puts after COLOR=, whatever the model's colours are.
const meshLabColor = "\x7f\x7f\x7f"

// readColors reads colours in three dialects. For VisCAM the flag marks a facet that has one. Magics says
// COLOR= in the title, swaps red and blue, and flags those that have none. MeshLab mixes the two.
func readColors(d *mesh.Data, title, facets []byte) {
	_, stated, magics := bytes.Cut(title, []byte("COLOR="))
	placeholder := bytes.HasPrefix(stated, []byte(meshLabColor))
	count, base := len(facets)/facetBytes, mesh.DefaultMaterial()
	if len(stated) >= 3 && !placeholder {
		base.Color = look.LinearOf(color.NRGBA{stated[0], stated[1], stated[2], math.MaxUint8}, mgl32.Vec4{1, 1, 1, 1})
	}
	allFlagged, tinted := true, false
	for facet := range count {
		bits := spareBits(facets, facet)
		allFlagged = allFlagged && bits&flagBit != 0
		tinted = tinted || bits&channelBits != 0 && bits&channelBits != channelBits
	}
	flagMeansColor := !magics || allFlagged && (tinted || placeholder)

	var levels [32]float32
	for i := range levels {
		levels[i] = lex.SRGB.Read(float64(i) / 31)
	}
	for facet := range count {
		bits := spareBits(facets, facet)
		if (bits&flagBit != 0) != flagMeansColor || bits == 0 { // many writers leave zero, and don't mean black
			continue
		}
		own := mgl32.Vec4{levels[bits>>10&31], levels[bits>>5&31], levels[bits&31], 1}
		if magics {
			own[0], own[2] = own[2], own[0]
		}
		if d.Colors == nil {
			d.Colors = slices.Repeat([]mgl32.Vec4{base.Color}, 3*count)
			base = look.Untinted()
		}
		d.Colors[3*facet], d.Colors[3*facet+1], d.Colors[3*facet+2] = own, own, own
	}
	d.Materials = []mesh.Material{base}
}

// textReader gathers the facets of an ASCII STL file.
type textReader struct {
	*input.Source
	solids           input.Grouping
	data             mesh.Data
	corners          int // of the open loop
	inSolid, inFacet bool
}

func readText(from *input.Source, text []byte) (input.Contents, error) {
	facets := bytes.Count(text, []byte("endloop")) + bytes.Count(text, []byte("ENDLOOP"))
	facets = min(facets, len(text)/len("vertex 0 0 0 ")/3)
	if err := input.Admit(sizeOf(int64(facets))); err != nil {
		return nil, err
	}
	s := textReader{Source: from, data: mesh.Data{Positions: make([]mgl32.Vec3, 0, 3*facets), Sizes: make([]uint32, 0, facets)}}
	last := 0
	for number, line := range from.Statements(text) {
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
		from.Warn("line %d: there is no endsolid, so the file may have been cut short", last)
	}
	s.data.Indices = meshdata.CountUp(len(s.data.Positions))
	return s.Grouped(s.data, s.solids)
}

func (s *textReader) statement(line lex.Words) error {
	var spare [16]byte
	for word := line.Next(); len(word) > 0; word = line.Next() {
		var err error
		keyword := appendLower(spare[:0], word)
		if string(keyword) == "end" { // as in "end solid"
			keyword = appendLower(keyword, line.Next())
		}
		switch string(keyword) {
		case "vertex":
			err = s.vertex(&line)
		case "facet":
			err = s.closeLoop()
			s.inFacet = true
		case "normal":
			line.Next()
			line.Next()
			line.Next()
		case "outer", "loop", "outerloop":
		case "endloop":
			err = s.closeLoop()
		case "endfacet":
			s.inFacet = false
			err = s.closeLoop()
		case "solid":
			err = s.closeLoop()
			name := cutSolidName(&line)
			s.NoteCredit(lex.Words(name))
			s.solids.Begin(name, len(s.data.Sizes), len(s.data.Positions))
			s.inSolid = true
		case "endsolid", "end":
			s.inSolid = false
			return s.closeLoop()
		case "color":
			return nil
		default:
			err = fmt.Errorf("%s is not a word of ASCII STL, such as solid, facet or vertex", naming.Quoted(word))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cutSolidName takes a solid's name, which is the rest of the line unless the file has no line breaks.
func cutSolidName(line *lex.Words) string {
	end := bytes.Index(*line, []byte("facet normal"))
	if end < 0 {
		end = len(*line)
	}
	name := (*line)[:end].Rest()
	*line = (*line)[end:]
	return name
}

func (s *textReader) vertex(line *lex.Words) error {
	var p [3]float64
	if n, err := line.Numbers(p[:], s.CoordinateBits()); err != nil {
		return err
	} else if n < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", n)
	}
	s.data.Positions = append(s.data.Positions, s.Position(p))
	s.corners++
	s.inFacet = true
	return nil
}

func (s *textReader) closeLoop() error {
	if s.corners == 0 {
		return nil
	}
	if s.corners < 3 {
		return fmt.Errorf("a facet needs 3 vertices, but this has %d", s.corners)
	}
	s.data.Sizes, s.corners = append(s.data.Sizes, uint32(s.corners)), 0
	return nil
}
