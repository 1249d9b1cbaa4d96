package meshio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// The lists that a face's corner refers to, in the order that it names them.
const (
	objPosition = iota
	objUV
	objNormal
)

var objListNames = [...]string{"vertex", "texture coordinate", "normal"}

// objCorner holds an index from 1 into each list, or 0 for none.
type objCorner [3]int32

// objReader gathers the statements of a Wavefront OBJ file.
type objReader struct {
	*source
	line int

	positions []mgl32.Vec3
	colors    []mgl32.Vec4 // as stated; shorter than positions if the last have none
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3

	paint    []mgl32.Vec4 // ZBrush's colours, until they are given to vertices
	painted  int          // the vertices that earlier blocks of them account for
	badPaint bool

	corners   []objCorner
	sizes     []uint32
	highest   [3]struct{ index, line int } // checked at the end, since a face may come before its vertices
	shortFace int                          // the line of the last face, if it had too few corners
	smoothing []smoothingRun

	objects, groups grouping

	libraries     []string
	materialNames []string // of those that faces use
	materialIDs   map[string]uint16
	faceMaterials []uint16
	nextMaterial  string
	material      int // the ID of nextMaterial, or -1 until a face uses it

	reported map[string]bool
}

func readOBJ(from *source, content []byte) (contents, error) {
	text, err := toUTF8(content)
	if err != nil {
		return nil, err
	}
	r := objReader{source: from, material: -1, materialIDs: map[string]uint16{}, reported: map[string]bool{}}
	if err := r.makeRoom(text); err != nil {
		return nil, err
	}
	for number, line := range from.statements(text) {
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
		r.warn("there are more #MRGB colours than vertices, so they were skipped")
	}
	data := r.assemble()
	materials, placements := r.materials(&data)
	data.FaceMaterials, data.Materials = r.faceMaterials, materials
	placeUVs(&data, placements)
	if len(r.objects.runs) > 0 {
		return r.grouped(data, r.objects)
	}
	return r.grouped(data, r.groups)
}

// makeRoom counts the statements that start a line in the usual way, so that lists needn't grow by copying.
func (r *objReader) makeRoom(text []byte) error {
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
	if err := admit(meshSize{triangles: int64(corners - 2*faces), vertices: int64(max(positions, uvs, normals))}); err != nil {
		return err
	}
	r.positions, r.uvs, r.normals = make([]mgl32.Vec3, 0, positions), make([]mgl32.Vec2, 0, uvs), make([]mgl32.Vec3, 0, normals)
	r.corners, r.sizes, r.faceMaterials = make([]objCorner, 0, corners), make([]uint32, 0, faces), make([]uint16, 0, faces)
	return nil
}

// countWords may miss those that tabs part.
func countWords(line words) int {
	line = line.trimmed()
	if !bytes.Contains(line, []byte("  ")) {
		return 1 + bytes.Count(line, []byte{' '})
	}
	count := 0
	for len(line.next()) > 0 {
		count++
	}
	return count
}

func (r *objReader) statement(line words) error {
	switch keyword := line.next(); string(keyword) {
	case "v":
		return r.vertex(line)
	case "vt":
		return r.uv(line)
	case "vn":
		r.normal(line)
	case "f", "fo":
		return r.face(line)
	case "s":
		r.smooth(string(line.next()))
	case "usemtl":
		r.nextMaterial, r.material = line.rest(), -1
	case "mtllib":
		r.libraries = append(r.libraries, line.rest())
	case "o":
		r.objects.begin(line.rest(), len(r.sizes), len(r.corners))
	case "g":
		r.groups.resume(line.rest(), len(r.sizes), len(r.corners))
	case "":
		r.comment(line)
	case "mg", "vp", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	case "l", "p":
		r.warnOnce("lines and points have no surface, so they were skipped")
	case "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end", "con", "ctech", "stech":
		r.warnOnce("free-form curves and surfaces were skipped; export them as polygons")
	default:
		if len(r.reported) < maxWarnings {
			r.warnOnce("the unknown statement " + quoted(keyword) + " was skipped")
		}
	}
	return nil
}

// warnOnce reports the first line that has a fault.
func (r *objReader) warnOnce(fault string) {
	if !r.reported[fault] {
		r.reported[fault] = true
		r.warn("line %d: %s", r.line, fault)
	}
}

func (r *objReader) vertex(line words) error {
	r.applyPaint()
	var p [3]float64
	if n, err := line.numbers(p[:], r.coordinateBits()); err != nil {
		return err
	} else if n < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", n)
	}
	c := [4]float64{3: 1}
	n, err := line.numbers(c[:], 64)
	if n >= 3 { // a lone fourth number is a weight, for curves
		r.padColors()
		r.colors = append(r.colors, mgl32.Vec4{float32(c[0]), float32(c[1]), float32(c[2]), float32(c[3])})
	}
	r.positions = append(r.positions, r.position(p))
	return err
}

func (r *objReader) uv(line words) error {
	var uv [2]float64
	n, err := line.numbers(uv[:], 64)
	if n == 0 && err == nil {
		return errors.New("a texture coordinate needs at least 1 number")
	}
	r.uvs = append(r.uvs, mgl32.Vec2{float32(uv[0]), flippedV.read(uv[1])})
	return err
}

func (r *objReader) normal(line words) {
	var normal [3]float64
	if n, _ := line.numbers(normal[:], 32); n < 3 { // exporters write NaN for faces with no area
		r.warnOnce("a normal is not 3 finite numbers, so it was worked out from the faces")
		normal = [3]float64{}
	}
	r.normals = append(r.normals, mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])})
}

func (r *objReader) counts() [3]int { return [3]int{len(r.positions), len(r.uvs), len(r.normals)} }

func (r *objReader) face(line words) error {
	first := len(r.corners)
	for word := line.next(); len(word) > 0; word = line.next() {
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
func (r *objReader) corner(word []byte) (corner objCorner, err error) {
	rest := word
	for list := 0; list < len(corner) && len(rest) > 0; list++ {
		var index int
		var ok bool
		if index, rest, ok = cutIndex(rest); !ok {
			break
		}
		if index < 0 {
			if index += r.counts()[list] + 1; index <= 0 {
				return corner, fmt.Errorf("the corner %s counts back past the first %s", quoted(word), objListNames[list])
			}
		}
		if highest := &r.highest[list]; index > highest.index {
			highest.index, highest.line = index, r.line
		}
		corner[list] = int32(index)
	}
	if len(rest) > 0 || corner[objPosition] == 0 {
		return corner, fmt.Errorf("%s is not a corner, such as 7, 7/2 or 7/2/5; numbering starts at 1", quoted(word))
	}
	return corner, nil
}

// cutIndex takes a whole number, which is 0 if left out, and the slash after it.
func cutIndex(text []byte) (index int, rest []byte, ok bool) {
	digits, negative := bytes.CutPrefix(text, []byte{'-'})
	var value int64
	for i, c := range digits {
		if c == '/' {
			rest = digits[i+1:]
			break
		}
		if value = 10*value + int64(c-'0'); c < '0' || c > '9' || value > math.MaxInt32 {
			return 0, text, false
		}
	}
	if negative {
		value = -value
	}
	return int(value), rest, true
}

func (r *objReader) smooth(group string) {
	if group == "0" || strings.EqualFold(group, "off") {
		group = ""
	}
	r.smoothing = append(r.smoothing, smoothingRun{firstFace: len(r.sizes), group: group})
}

func (r *objReader) checkFaces() error {
	switch {
	case r.shortFace > 0 && r.shortFace == r.line:
		return fmt.Errorf("line %d: the file ends in the middle of a face", r.line)
	case len(r.sizes) == 0 && len(r.positions) == 0:
		return errors.New("there are no vertices or faces, so this is not an OBJ model")
	case len(r.sizes) == 0:
		return fmt.Errorf("there are %d vertices but no faces; it is a point cloud, or was cut short", len(r.positions))
	}
	for list, count := range r.counts() {
		highest, name := r.highest[list], objListNames[list]
		switch {
		case highest.index <= count:
		case count > 0 || list == objPosition:
			return fmt.Errorf("line %d: a face uses %s %d, but there are only %d", highest.line, name, highest.index, count)
		default:
			r.warn("faces refer to %ss, but there are none", name)
			for i := range r.corners {
				r.corners[i][list] = 0
			}
			r.highest[list].index = 0
		}
	}
	return nil
}
