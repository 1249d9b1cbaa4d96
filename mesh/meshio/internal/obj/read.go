// Package obj reads and writes Wavefront OBJ, with its MTL libraries.
package obj

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// The lists that a face's corner refers to, in the order that it names them.
const (
	positionList = iota
	uvList
	normalList
)

var listNames = [...]string{"vertex", "texture coordinate", "normal"}

// faceCorner holds an index from 1 into each list, or 0 for none.
type faceCorner [3]int32

// reader gathers the statements of a Wavefront OBJ file.
type reader struct {
	*input.Source
	line int

	positions []mgl32.Vec3
	colors    []mgl32.Vec4 // as stated; shorter than positions if the last have none
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3

	paint    []mgl32.Vec4 // ZBrush's colours, until they are given to vertices
	painted  int          // the vertices that earlier blocks of them account for
	badPaint bool

	corners   []faceCorner
	sizes     []uint32
	highest   [3]struct{ index, line int } // checked at the end, since a face may come before its vertices
	shortFace int                          // the line of the last face, if it had too few corners
	smoothing []smoothingRun

	objects, groups input.Grouping

	libraries     []string
	materialNames []string // of those that faces use
	materialIDs   map[string]uint16
	faceMaterials []uint16
	nextMaterial  string
	material      int // the ID of nextMaterial, or -1 until a face uses it

	reported map[string]bool

	// What was worked out from pixels, which many materials may need.
	normalMaps   map[*byte]bool
	combinations map[combination]*mesh.Texture
}

// Read parses a model, with the libraries and textures that it names.
func Read(from *input.Source, content []byte) (input.Contents, error) {
	text, err := lex.ToUTF8(content)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text[:min(len(text), 2)], 0) >= 0 {
		return nil, errors.New("it is binary, or UTF-16 with no byte order mark; save it as UTF-8")
	}
	r := reader{
		Source: from, material: -1, materialIDs: map[string]uint16{}, reported: map[string]bool{},
		normalMaps: map[*byte]bool{}, combinations: map[combination]*mesh.Texture{},
	}
	if err := r.makeRoom(text); err != nil {
		return nil, err
	}
	for number, line := range from.Statements(text) {
		r.line = number
		if err := r.statement(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := r.checkFaces(); err != nil {
		return nil, err
	}
	r.applyPaint()
	if r.paint != nil {
		r.Warn("there are more #MRGB colours than vertices, so they were skipped")
	}
	data := r.assemble()
	materials, placements := r.materials(&data)
	data.FaceMaterials, data.Materials = r.faceMaterials, materials
	placeUVs(&data, placements)
	if !r.objects.Empty() {
		return r.Grouped(data, r.objects)
	}
	return r.Grouped(data, r.groups)
}

// makeRoom counts the statements that start a line in the usual way, so that lists needn't grow by copying.
func (r *reader) makeRoom(text []byte) error {
	var positions, uvs, normals, faces, corners int
	for line := range bytes.Lines(text) {
		switch string(line[:min(len(line), 2)]) {
		case "v ":
			positions++
		case "vt":
			uvs++
		case "vn":
			normals++
		case "f ":
			faces++
			corners += max(countWords(line)-1, 3)
		}
	}
	if err := input.Admit(input.MeshSize{Triangles: int64(corners - 2*faces), Vertices: int64(max(positions, uvs, normals))}); err != nil {
		return err
	}
	r.positions, r.uvs, r.normals = make([]mgl32.Vec3, 0, positions), make([]mgl32.Vec2, 0, uvs), make([]mgl32.Vec3, 0, normals)
	r.corners, r.sizes, r.faceMaterials = make([]faceCorner, 0, corners), make([]uint32, 0, faces), make([]uint16, 0, faces)
	return nil
}

// countWords may miss those that tabs part.
func countWords(line lex.Words) int {
	line = line.Trimmed()
	if !bytes.Contains(line, []byte("  ")) {
		return 1 + bytes.Count(line, []byte{' '})
	}
	count := 0
	for len(line.Next()) > 0 {
		count++
	}
	return count
}

func (r *reader) statement(line lex.Words) error {
	switch keyword := line.Next(); string(keyword) {
	case "v":
		return r.vertex(line)
	case "vt":
		return r.uv(line)
	case "vn":
		r.normal(line)
	case "f", "fo":
		return r.face(line)
	case "s":
		r.smooth(string(line.Next()))
	case "usemtl":
		r.nextMaterial, r.material = r.nameIn(line), -1
	case "mtllib":
		r.libraries = append(r.libraries, r.nameIn(line))
	case "o":
		r.objects.Begin(r.nameIn(line), len(r.sizes), len(r.corners))
	case "g":
		r.groups.Resume(r.nameIn(line), len(r.sizes), len(r.corners))
	case "":
		r.comment(line)
	case "mg", "vp", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	case "l", "p":
		r.warnOnce("lines and points have no surface, so they were skipped")
	case "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end", "con", "ctech", "stech":
		r.warnOnce("free-form curves and surfaces were skipped; export them as polygons")
	default:
		if len(r.reported) < naming.MaxWarnings {
			r.warnOnce("the unknown statement " + naming.Quoted(keyword) + " was skipped")
		}
	}
	return nil
}

func (r *reader) nameIn(line lex.Words) string {
	name := line.Rest()
	if !utf8.ValidString(name) {
		r.Warn("the name %s is not UTF-8, so it may be misspelt or not found; save the file as UTF-8", naming.Quoted(name))
	}
	return name
}

// warnOnce reports the first line that has a fault.
func (r *reader) warnOnce(fault string) {
	if !r.reported[fault] {
		r.reported[fault] = true
		r.Warn("line %d: %s", r.line, fault)
	}
}

func (r *reader) vertex(line lex.Words) error {
	r.applyPaint()
	var p [3]float64
	if n, err := line.Numbers(p[:], r.CoordinateBits()); err != nil {
		return err
	} else if n < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", n)
	}
	c := [4]float64{3: 1}
	n, err := line.Numbers(c[:], 64)
	if n >= 3 { // a lone fourth number is a weight, for curves
		r.padColors()
		r.colors = append(r.colors, mgl32.Vec4{float32(c[0]), float32(c[1]), float32(c[2]), float32(c[3])})
	}
	r.positions = append(r.positions, r.Position(p))
	return err
}

func (r *reader) uv(line lex.Words) error {
	var uv [2]float64
	n, err := line.Numbers(uv[:], 64)
	if n == 0 && err == nil {
		return errors.New("a texture coordinate needs at least 1 number")
	}
	r.uvs = append(r.uvs, mgl32.Vec2{float32(uv[0]), lex.FlippedV.Read(uv[1])})
	return err
}

func (r *reader) normal(line lex.Words) {
	var normal [3]float64
	if n, _ := line.Numbers(normal[:], 32); n < 3 { // exporters write NaN for faces with no area
		r.warnOnce("a normal is not 3 finite numbers, so it was worked out from the faces")
		normal = [3]float64{}
	}
	r.normals = append(r.normals, mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])})
}

func (r *reader) counts() [3]int { return [3]int{len(r.positions), len(r.uvs), len(r.normals)} }

func (r *reader) face(line lex.Words) error {
	first := len(r.corners)
	for word := line.Next(); len(word) > 0; word = line.Next() {
		corner, err := r.corner(word)
		if err != nil {
			return err
		}
		r.corners = append(r.corners, corner)
	}
	size := len(r.corners) - first
	if size < 3 {
		r.warnOnce("a face with fewer than 3 corners was skipped")
		r.corners, r.shortFace = r.corners[:first], r.line
		return nil
	}
	if r.material < 0 {
		id, known := r.materialIDs[r.nextMaterial]
		if !known {
			if len(r.materialNames) == mesh.MaxMaterials {
				return fmt.Errorf("there are too many materials; the limit is %d", mesh.MaxMaterials)
			}
			id = uint16(len(r.materialNames))
			r.materialIDs[r.nextMaterial], r.materialNames = id, append(r.materialNames, r.nextMaterial)
		}
		r.material = int(id)
	}
	r.sizes, r.faceMaterials = append(r.sizes, uint32(size)), append(r.faceMaterials, uint16(r.material))
	if len(r.corners)-2*len(r.sizes) > mesh.MaxTriangles {
		return fmt.Errorf("there are too many triangles; the limit is %d", mesh.MaxTriangles)
	}
	return nil
}

// corner reads v, v/vt, v//vn or v/vt/vn.
func (r *reader) corner(word []byte) (corner faceCorner, err error) {
	rest := word
	for list := 0; list < len(corner) && len(rest) > 0; list++ {
		var index int
		var ok bool
		if index, rest, ok = lex.CutIndex(rest); !ok {
			break
		}
		if index < 0 {
			if index += r.counts()[list] + 1; index <= 0 {
				return corner, fmt.Errorf("the corner %s counts back past the first %s", naming.Quoted(word), listNames[list])
			}
		}
		if highest := &r.highest[list]; index > highest.index {
			highest.index, highest.line = index, r.line
		}
		corner[list] = int32(index)
	}
	if len(rest) > 0 || corner[positionList] == 0 {
		return corner, fmt.Errorf("%s is not a corner, such as 7, 7/2 or 7/2/5; numbering starts at 1", naming.Quoted(word))
	}
	return corner, nil
}

func (r *reader) smooth(group string) {
	if group == "0" || strings.EqualFold(group, "off") {
		group = ""
	}
	r.smoothing = append(r.smoothing, smoothingRun{firstFace: len(r.sizes), group: group})
}

func (r *reader) checkFaces() error {
	switch {
	case r.shortFace > 0 && r.shortFace == r.line:
		return fmt.Errorf("line %d: the file ends in the middle of a face", r.line)
	case len(r.sizes) == 0 && len(r.positions) == 0:
		return errors.New("there are no vertices or faces, so this is not an OBJ model")
	case len(r.sizes) == 0:
		return fmt.Errorf("there are %d vertices but no faces; it is a point cloud, or was cut short", len(r.positions))
	}
	for list, count := range r.counts() {
		highest, name := r.highest[list], listNames[list]
		switch {
		case highest.index <= count:
		case count > 0 || list == positionList:
			return fmt.Errorf("line %d: a face uses %s %d, but there are only %d", highest.line, name, highest.index, count)
		default:
			r.Warn("faces refer to %ss, but there are none", name)
			for i := range r.corners {
				r.corners[i][list] = 0
			}
			r.highest[list].index = 0
		}
	}
	return nil
}

// comment reads the two kinds that hold data: ZBrush's colours, and the credit that we write.
func (r *reader) comment(line lex.Words) {
	if digits, found := bytes.CutPrefix(line, []byte("#MRGB ")); found {
		r.polypaint(lex.Words(digits).Trimmed())
	} else {
		r.NoteCredit(bytes.TrimPrefix(line, []byte("#")))
	}
}

// polypaint takes four bytes for each vertex: a mask, red, green and blue.
func (r *reader) polypaint(digits []byte) {
	levels, err := hex.AppendDecode(nil, digits)
	if err != nil || len(levels)%4 != 0 {
		r.warnOnce("an #MRGB line is not eight hexadecimal digits to a vertex, so those colours were skipped")
		r.paint, r.badPaint = nil, true
	}
	for ; len(levels) > 0 && !r.badPaint; levels = levels[4:] {
		r.paint = append(r.paint, fmath.Scale(mgl32.Vec3{float32(levels[1]), float32(levels[2]), float32(levels[3])}, 1.0/math.MaxUint8).Vec4(1))
	}
}

// applyPaint gives a block of colours to the vertices just before it, once there are enough of them.
func (r *reader) applyPaint() {
	if len(r.paint) == 0 || len(r.paint) > len(r.positions)-r.painted {
		return
	}
	r.padColors()
	copy(r.colors[len(r.colors)-len(r.paint):], r.paint)
	r.paint, r.painted = nil, len(r.positions)
}

func (r *reader) padColors() {
	for len(r.colors) < len(r.positions) {
		r.colors = append(r.colors, meshdata.NoColor)
	}
}
