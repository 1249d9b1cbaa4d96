// Package ply reads and writes Stanford PLY.
package ply

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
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

// propertyRole is what a property means.
type propertyRole uint8

const (
	roleUnused propertyRole = iota
	roleX
	roleY
	roleZ
	roleNormalX
	roleNormalY
	roleNormalZ
	roleU
	roleV
	roleRed
	roleGreen
	roleBlue
	roleAlpha
	roleTexture
	rolePiece
	roleCorners // this and the next are lists
	roleCornerUVs
	roleCount
)

var rolesByName = map[string]propertyRole{
	"x": roleX, "y": roleY, "z": roleZ, "nx": roleNormalX, "ny": roleNormalY, "nz": roleNormalZ,
	"normal_x": roleNormalX, "normal_y": roleNormalY, "normal_z": roleNormalZ,
	"s": roleU, "t": roleV, "u": roleU, "v": roleV, "texture_u": roleU, "texture_v": roleV, "texture_s": roleU, "texture_t": roleV,
	"red": roleRed, "green": roleGreen, "blue": roleBlue, "alpha": roleAlpha, "r": roleRed, "g": roleGreen, "b": roleBlue, "a": roleAlpha,
	"diffuse_red": roleRed, "diffuse_green": roleGreen, "diffuse_blue": roleBlue, "diffuse_alpha": roleAlpha,
	"texnumber": roleTexture, "piece": rolePiece, "vertex_indices": roleCorners, "vertex_index": roleCorners, "texcoord": roleCornerUVs,
}

// recordValues holds the latest record of an element, by role.
type recordValues struct {
	roles  []propertyRole        // per property
	kinds  [roleCount]numberType // none for a role that the element lacks
	values [roleCount]float64
	lists  [roleCount][]float64
}

func newRecord(element elementDef) *recordValues {
	r := &recordValues{}
	for _, p := range element.properties {
		role := rolesByName[p.name]
		if p.isList() != (role >= roleCorners) {
			role = roleUnused
		}
		r.roles, r.kinds[role] = append(r.roles, role), p.value
	}
	return r
}

func (r *recordValues) has(roles ...propertyRole) bool {
	return !slices.ContainsFunc(roles, func(role propertyRole) bool { return r.kinds[role].size == 0 })
}

func (r *recordValues) read(body fileBody, properties []propertyDef) (err error) {
	if err := body.nextRecord(); err != nil {
		return err
	}
	for i, p := range properties {
		if role := r.roles[i]; p.isList() {
			r.lists[role], err = readList(body, p, r.lists[role][:0])
		} else {
			r.values[role], err = body.number(p.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readList(body fileBody, p propertyDef, list []float64) ([]float64, error) {
	length, err := body.number(p.length)
	switch {
	case err != nil:
		return nil, err
	case length < 0 || length != math.Trunc(length):
		return nil, fmt.Errorf("%g is not the length of a list", length)
	case length > float64(body.left()):
		return nil, fmt.Errorf("a list of %.0f numbers is cut short", length)
	}
	for range int(length) {
		value, err := body.number(p.value)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func (r *recordValues) vector(first propertyRole) mgl32.Vec3 {
	return mgl32.Vec3{float32(r.values[first]), float32(r.values[first+1]), float32(r.values[first+2])}
}

// color is still in SRGB, and runs to 1 unless the file has floats that run to 255.
func (r *recordValues) color() mgl32.Vec4 {
	color := mgl32.Vec4{1, 1, 1, 1}
	for channel := range color {
		role := roleRed + propertyRole(channel)
		switch kind, value := r.kinds[role], float32(r.values[role]); {
		case kind.size == 0 || !geom.Finite(value):
		case kind.float:
			color[channel] = max(value, 0)
		case kind.size == 2 && !kind.signed:
			color[channel] = value / math.MaxUint16
		default:
			color[channel] = geom.Clamp(value/math.MaxUint8, 0, 1)
		}
	}
	return color
}

// reader gathers the records of a Stanford PLY file.
type reader struct {
	*input.Source
	header     *fileHeader
	vertices   int // as the header counts them, since faces may come first
	data       mesh.Data
	cornerUVs  []mgl32.Vec2 // shorter than the corners if the last have none
	faceColors []mgl32.Vec4 // likewise, per face
	pieces     input.Grouping
	piece      float64 // that of the last face
}

// Peek takes each face for a triangle.
func Peek(head []byte, size int64) (promised input.MeshSize) {
	header, err := readHeader(head)
	if err != nil || header.checkCounts(int(min(size, math.MaxInt-1))-header.size) != nil {
		return promised
	}
	for _, element := range header.elements {
		switch {
		case element.properties == nil:
		case element.name == "vertex":
			promised.Vertices += int64(element.count)
		case element.name == "face":
			promised.Triangles += int64(element.count)
		}
	}
	if promised.Triangles == 0 { // a point cloud is refused as such
		return input.MeshSize{}
	}
	return promised
}

// Read parses text or binary, in either byte order.
func Read(from *input.Source, content []byte) (input.Contents, error) {
	if !bytes.HasPrefix(content, []byte("ply")) { // a binary file may be large, and is never marked
		var err error
		if content, err = lex.ToUTF8(content); err != nil {
			return nil, err
		}
	}
	header, err := readHeader(content)
	if err != nil {
		return nil, err
	}
	for _, comment := range header.comments {
		from.NoteCredit(comment)
	}
	r := reader{Source: from, header: header}
	if err := cmp.Or(header.checkCounts(len(content)-header.size), r.checkElements()); err != nil {
		return nil, err
	}
	var body fileBody = &binaryBody{content, header.size, header.order}
	if header.order == nil {
		next, stop := iter.Pull2(from.Statements(content[header.size:]))
		defer stop()
		body = &textBody{nextLine: next, headerLines: header.lines, floatBits: r.CoordinateBits()}
	}
	for _, element := range header.elements {
		if err := r.element(body, element); err != nil {
			return nil, err
		}
	}
	if !body.finished() {
		r.Warn("%s: there is more data than the header counts, which was skipped", body.place())
	}
	r.assemble()
	return r.Grouped(r.data, r.pieces)
}

func (r *reader) checkElements() error {
	faces, seen := false, false
	for _, element := range r.header.elements {
		switch record := newRecord(element); {
		case element.name == "vertex" && seen:
			return fmt.Errorf("line %d: there is a second vertex element", element.line)
		case element.name == "vertex" && !record.has(roleX, roleY, roleZ):
			return fmt.Errorf("line %d: the vertices lack x, y or z", element.line)
		case element.name == "vertex":
			r.vertices, seen = element.count, true
		case (element.name == "face" || element.name == "tristrips") && element.count > 0:
			if faces = true; !record.has(roleCorners) {
				return fmt.Errorf("line %d: the faces have no vertex_indices list", element.line)
			}
		}
	}
	if r.vertices == 0 {
		return errors.New("there are no vertices")
	}
	if !faces {
		return fmt.Errorf("there are %d vertices but no faces: it is a point cloud, so make a surface from it first, as with MeshLab's Poisson reconstruction", r.vertices)
	}
	return nil
}

func (r *reader) element(body fileBody, element elementDef) error {
	if len(element.properties) == 0 {
		return nil
	}
	record, use := newRecord(element), func(*recordValues) error { return nil }
	switch element.name {
	case "vertex":
		r.data.Positions, use = make([]mgl32.Vec3, 0, element.count), r.vertex
	case "face":
		r.data.Indices, use = slices.Grow(r.data.Indices, 3*min(element.count, mesh.MaxTriangles)), r.face
		r.data.Sizes = slices.Grow(r.data.Sizes, min(element.count, mesh.MaxTriangles))
	case "tristrips":
		use = r.strips
	}
	for i := range element.count {
		err := record.read(body, element.properties)
		if err == nil {
			err = use(record)
		}
		if err != nil {
			return fmt.Errorf("%s, in %s %d of %d: %w", body.place(), naming.Label(element.name, "record"), i+1, element.count, err)
		}
	}
	return nil
}

func (r *reader) vertex(record *recordValues) error {
	d := &r.data
	position := r.Position([3]float64(record.values[roleX:]))
	if !geom.Finite(position[:]...) {
		return errors.New("a coordinate is not a finite number")
	}
	d.Positions = append(d.Positions, position)
	if record.has(roleNormalX, roleNormalY, roleNormalZ) {
		normal := record.vector(roleNormalX)
		if !geom.Finite(normal[:]...) { // it is worked out from the faces
			normal = mgl32.Vec3{}
		}
		d.Normals = append(d.Normals, normal)
	}
	if record.has(roleRed, roleGreen, roleBlue) {
		d.Colors = append(d.Colors, record.color())
	}
	if record.has(roleU, roleV) {
		return appendUV(&d.UVs, record.values[roleU], record.values[roleV])
	}
	return nil
}

func appendUV(uvs *[]mgl32.Vec2, u, v float64) error {
	uv := mgl32.Vec2{float32(u), lex.FlippedV.Read(v)}
	if !geom.Finite(uv[:]...) {
		return errors.New("a texture coordinate is not a finite number")
	}
	*uvs = append(*uvs, uv)
	return nil
}

func (r *reader) face(record *recordValues) error {
	corners, uvs := record.lists[roleCorners], record.lists[roleCornerUVs]
	if len(corners) < 3 {
		r.Warn("faces with fewer than 3 corners were skipped")
		return nil
	}
	if len(uvs) == 2*len(corners) {
		r.cornerUVs = append(r.cornerUVs, make([]mgl32.Vec2, len(r.data.Indices)-len(r.cornerUVs))...)
		for uv := range slices.Chunk(uvs, 2) {
			if err := appendUV(&r.cornerUVs, uv[0], uv[1]); err != nil {
				return err
			}
		}
	} else if len(uvs) > 0 {
		return fmt.Errorf("there are %d corners but %d numbers in texcoord", len(corners), len(uvs))
	}
	return r.polygon(record, corners...)
}

// strips reads triangle strips, with −1 between them.
func (r *reader) strips(record *recordValues) error {
	corners, start := record.lists[roleCorners], 0
	for i, corner := range corners {
		if corner == -1 || corner == math.MaxUint32 {
			start = i + 1
		}
		if i < start+2 {
			continue
		}
		a, b := corners[i-2], corners[i-1]
		if (i-start)%2 == 1 {
			a, b = b, a
		}
		if a == b || a == corner || b == corner { // such triangles only join strips
			continue
		}
		if err := r.polygon(record, a, b, corner); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) polygon(record *recordValues, corners ...float64) error {
	d := &r.data
	if piece := record.values[rolePiece]; record.has(rolePiece) && (piece != r.piece || len(d.Sizes) == 0) {
		r.piece = piece
		r.pieces.Resume(fmt.Sprintf("%s_%03.0f", naming.Stem(r.Name), piece+1), len(d.Sizes), len(d.Indices))
	}
	for _, corner := range corners {
		if corner < 0 || corner >= float64(r.vertices) || corner != math.Trunc(corner) {
			return fmt.Errorf("it uses vertex %.10g, but they are numbered 0 to %d", corner, r.vertices-1)
		}
		d.Indices = append(d.Indices, uint32(corner))
	}
	if record.has(roleRed, roleGreen, roleBlue) {
		for len(r.faceColors) < len(d.Sizes) {
			r.faceColors = append(r.faceColors, meshdata.NoColor)
		}
		r.faceColors = append(r.faceColors, record.color())
	}
	if textures := r.textureCount(); textures > 0 {
		material := textures // the one with no texture
		if number := record.values[roleTexture]; number >= 0 && number < float64(textures) {
			material = int(number)
		}
		d.FaceMaterials = append(d.FaceMaterials, uint16(material))
	}
	if d.Sizes = append(d.Sizes, uint32(len(corners))); len(d.Indices)-2*len(d.Sizes) > mesh.MaxTriangles {
		return fmt.Errorf("there are too many triangles; the limit is %d", mesh.MaxTriangles)
	}
	return nil
}

func (r *reader) textureCount() int { return min(len(r.header.textures), mesh.MaxMaterials-1) }

func (r *reader) assemble() {
	d := &r.data
	byFace := r.faceColors != nil && d.Colors == nil
	meshdata.Linearize(d.Colors)
	if byFace || r.cornerUVs != nil {
		meshdata.SeparateCorners(d)
	}
	if r.cornerUVs != nil {
		d.UVs = make([]mgl32.Vec2, len(d.Indices))
		copy(d.UVs, r.cornerUVs)
	}
	if byFace {
		meshdata.Linearize(r.faceColors)
		d.Colors = slices.Repeat([]mgl32.Vec4{look.Untinted().Color}, len(d.Indices))[:0]
		for face, color := range r.faceColors {
			for range d.Sizes[face] {
				d.Colors = append(d.Colors, color)
			}
		}
		d.Colors = d.Colors[:len(d.Indices)]
	}
	plain := mesh.DefaultMaterial()
	if d.Colors != nil {
		plain = look.Untinted()
	}
	for _, name := range r.header.textures[:r.textureCount()] {
		material := plain
		if texture := r.Texture(r.Name, name); texture != nil {
			material = look.Untinted()
			material.Name, material.Texture = naming.Stem(texture.Name), texture
		}
		d.Materials = append(d.Materials, material)
	}
	if d.Materials == nil || slices.Contains(d.FaceMaterials, uint16(len(d.Materials))) {
		d.Materials = append(d.Materials, plain)
	}
}
