package meshio

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// plyRole is what a property means.
type plyRole uint8

const (
	plyUnused plyRole = iota
	plyX
	plyY
	plyZ
	plyNormalX
	plyNormalY
	plyNormalZ
	plyU
	plyV
	plyRed
	plyGreen
	plyBlue
	plyAlpha
	plyTexture
	plyPiece
	plyCorners // this and the next are lists
	plyCornerUVs
	plyRoleCount
)

var plyRoles = map[string]plyRole{
	"x": plyX, "y": plyY, "z": plyZ, "nx": plyNormalX, "ny": plyNormalY, "nz": plyNormalZ,
	"normal_x": plyNormalX, "normal_y": plyNormalY, "normal_z": plyNormalZ,
	"s": plyU, "t": plyV, "u": plyU, "v": plyV, "texture_u": plyU, "texture_v": plyV, "texture_s": plyU, "texture_t": plyV,
	"red": plyRed, "green": plyGreen, "blue": plyBlue, "alpha": plyAlpha, "r": plyRed, "g": plyGreen, "b": plyBlue, "a": plyAlpha,
	"diffuse_red": plyRed, "diffuse_green": plyGreen, "diffuse_blue": plyBlue, "diffuse_alpha": plyAlpha,
	"texnumber": plyTexture, "piece": plyPiece, "vertex_indices": plyCorners, "vertex_index": plyCorners, "texcoord": plyCornerUVs,
}

// plyRecord holds the latest record of an element, by role.
type plyRecord struct {
	roles  []plyRole             // per property
	kinds  [plyRoleCount]plyType // none for a role that the element lacks
	values [plyRoleCount]float64
	lists  [plyRoleCount][]float64
}

func newPLYRecord(element plyElement) *plyRecord {
	r := &plyRecord{}
	for _, p := range element.properties {
		role := plyRoles[p.name]
		if p.isList() != (role >= plyCorners) {
			role = plyUnused
		}
		r.roles, r.kinds[role] = append(r.roles, role), p.value
	}
	return r
}

func (r *plyRecord) has(roles ...plyRole) bool {
	return !slices.ContainsFunc(roles, func(role plyRole) bool { return r.kinds[role].size == 0 })
}

func (r *plyRecord) read(body plyBody, properties []plyProperty) (err error) {
	if err := body.nextRecord(); err != nil {
		return err
	}
	for i, p := range properties {
		if role := r.roles[i]; p.isList() {
			r.lists[role], err = readPLYList(body, p, r.lists[role][:0])
		} else {
			r.values[role], err = body.number(p.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readPLYList(body plyBody, p plyProperty, list []float64) ([]float64, error) {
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

func (r *plyRecord) vector(first plyRole) mgl32.Vec3 {
	return mgl32.Vec3{float32(r.values[first]), float32(r.values[first+1]), float32(r.values[first+2])}
}

// color is still in sRGB, and runs to 1 unless the file has floats that run to 255.
func (r *plyRecord) color() mgl32.Vec4 {
	color := mgl32.Vec4{1, 1, 1, 1}
	for channel := range color {
		role := plyRed + plyRole(channel)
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

// plyReader gathers the records of a Stanford PLY file.
type plyReader struct {
	*source
	header     *plyHeader
	vertices   int // as the header counts them, since faces may come first
	data       mesh.Data
	cornerUVs  []mgl32.Vec2 // shorter than the corners if the last have none
	faceColors []mgl32.Vec4 // likewise, per face
	pieces     grouping
	piece      float64 // that of the last face
}

// peekPLY takes each face for a triangle.
func peekPLY(head []byte, size int64) (promised meshSize) {
	header, err := readPLYHeader(head)
	if err != nil || header.checkCounts(int(min(size, math.MaxInt-1))-header.size) != nil {
		return promised
	}
	for _, element := range header.elements {
		switch {
		case element.properties == nil:
		case element.name == "vertex":
			promised.vertices += int64(element.count)
		case element.name == "face":
			promised.triangles += int64(element.count)
		}
	}
	if promised.triangles == 0 { // a point cloud is refused as such
		return meshSize{}
	}
	return promised
}

func readPLY(from *source, content []byte) (contents, error) {
	if len(content) > 1 && (content[0] == 0 || content[1] == 0 || content[0] >= 0xfe) { // UTF-16
		var err error
		if content, err = toUTF8(content); err != nil {
			return nil, err
		}
	}
	header, err := readPLYHeader(content)
	if err != nil {
		return nil, err
	}
	for _, comment := range header.comments {
		from.noteCredit(comment)
	}
	r := plyReader{source: from, header: header}
	if err := cmp.Or(header.checkCounts(len(content)-header.size), r.checkElements()); err != nil {
		return nil, err
	}
	var body plyBody = &plyBinary{content, header.size, header.order}
	if header.order == nil {
		next, stop := iter.Pull2(from.statements(content[header.size:]))
		defer stop()
		body = &plyText{nextLine: next, headerLines: header.lines, floatBits: r.coordinateBits()}
	}
	for _, element := range header.elements {
		if err := r.element(body, element); err != nil {
			return nil, err
		}
	}
	if !body.finished() {
		r.warn("%s: there is more data than the header counts, which was skipped", body.place())
	}
	r.assemble()
	return r.grouped(r.data, r.pieces)
}

func (r *plyReader) checkElements() error {
	faces, seen := false, false
	for _, element := range r.header.elements {
		switch record := newPLYRecord(element); {
		case element.name == "vertex" && seen:
			return fmt.Errorf("line %d: there is a second vertex element", element.line)
		case element.name == "vertex" && !record.has(plyX, plyY, plyZ):
			return fmt.Errorf("line %d: the vertices lack x, y or z", element.line)
		case element.name == "vertex":
			r.vertices, seen = element.count, true
		case (element.name == "face" || element.name == "tristrips") && element.count > 0:
			if faces = true; !record.has(plyCorners) {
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

func (r *plyReader) element(body plyBody, element plyElement) error {
	if len(element.properties) == 0 {
		return nil
	}
	record, use := newPLYRecord(element), func(*plyRecord) error { return nil }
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
			return fmt.Errorf("%s, in %s %d of %d: %w", body.place(), label(element.name, "record"), i+1, element.count, err)
		}
	}
	return nil
}

func (r *plyReader) vertex(record *plyRecord) error {
	d := &r.data
	position := r.position([3]float64(record.values[plyX:]))
	if !geom.Finite(position[:]...) {
		return errors.New("a coordinate is not a finite number")
	}
	d.Positions = append(d.Positions, position)
	if record.has(plyNormalX, plyNormalY, plyNormalZ) {
		normal := record.vector(plyNormalX)
		if !geom.Finite(normal[:]...) { // it is worked out from the faces
			normal = mgl32.Vec3{}
		}
		d.Normals = append(d.Normals, normal)
	}
	if record.has(plyRed, plyGreen, plyBlue) {
		d.Colors = append(d.Colors, record.color())
	}
	if record.has(plyU, plyV) {
		return appendPLYUV(&d.UVs, record.values[plyU], record.values[plyV])
	}
	return nil
}

func appendPLYUV(uvs *[]mgl32.Vec2, u, v float64) error {
	uv := mgl32.Vec2{float32(u), flippedV.read(v)}
	if !geom.Finite(uv[:]...) {
		return errors.New("a texture coordinate is not a finite number")
	}
	*uvs = append(*uvs, uv)
	return nil
}

func (r *plyReader) face(record *plyRecord) error {
	corners, uvs := record.lists[plyCorners], record.lists[plyCornerUVs]
	if len(corners) < 3 {
		r.warn("faces with fewer than 3 corners were skipped")
		return nil
	}
	if len(uvs) == 2*len(corners) {
		r.cornerUVs = append(r.cornerUVs, make([]mgl32.Vec2, len(r.data.Indices)-len(r.cornerUVs))...)
		for uv := range slices.Chunk(uvs, 2) {
			if err := appendPLYUV(&r.cornerUVs, uv[0], uv[1]); err != nil {
				return err
			}
		}
	} else if len(uvs) > 0 {
		return fmt.Errorf("there are %d corners but %d numbers in texcoord", len(corners), len(uvs))
	}
	return r.polygon(record, corners...)
}

// strips reads triangle strips, with −1 between them.
func (r *plyReader) strips(record *plyRecord) error {
	corners, start := record.lists[plyCorners], 0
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

func (r *plyReader) polygon(record *plyRecord, corners ...float64) error {
	d := &r.data
	if piece := record.values[plyPiece]; record.has(plyPiece) && (piece != r.piece || len(d.Sizes) == 0) {
		r.piece = piece
		r.pieces.resume(fmt.Sprintf("%s_%03.0f", stem(r.name), piece+1), len(d.Sizes), len(d.Indices))
	}
	for _, corner := range corners {
		if corner < 0 || corner >= float64(r.vertices) || corner != math.Trunc(corner) {
			return fmt.Errorf("it uses vertex %.10g, but they are numbered 0 to %d", corner, r.vertices-1)
		}
		d.Indices = append(d.Indices, uint32(corner))
	}
	if record.has(plyRed, plyGreen, plyBlue) {
		for len(r.faceColors) < len(d.Sizes) {
			r.faceColors = append(r.faceColors, noColor)
		}
		r.faceColors = append(r.faceColors, record.color())
	}
	if textures := r.textureCount(); textures > 0 {
		material := textures // the one with no texture
		if number := record.values[plyTexture]; number >= 0 && number < float64(textures) {
			material = int(number)
		}
		d.FaceMaterials = append(d.FaceMaterials, uint16(material))
	}
	if d.Sizes = append(d.Sizes, uint32(len(corners))); len(d.Indices)-2*len(d.Sizes) > mesh.MaxTriangles {
		return fmt.Errorf("there are too many triangles; the limit is %d", mesh.MaxTriangles)
	}
	return nil
}

func (r *plyReader) textureCount() int { return min(len(r.header.textures), mesh.MaxMaterials-1) }

func (r *plyReader) assemble() {
	d := &r.data
	byFace := r.faceColors != nil && d.Colors == nil
	linearize(d.Colors)
	if byFace || r.cornerUVs != nil {
		separateCorners(d)
	}
	if r.cornerUVs != nil {
		d.UVs = make([]mgl32.Vec2, len(d.Indices))
		copy(d.UVs, r.cornerUVs)
	}
	if byFace {
		linearize(r.faceColors)
		d.Colors = slices.Repeat([]mgl32.Vec4{untinted().Color}, len(d.Indices))[:0]
		for face, color := range r.faceColors {
			for range d.Sizes[face] {
				d.Colors = append(d.Colors, color)
			}
		}
		d.Colors = d.Colors[:len(d.Indices)]
	}
	plain := mesh.DefaultMaterial()
	if d.Colors != nil {
		plain = untinted()
	}
	for _, name := range r.header.textures[:r.textureCount()] {
		material := plain
		if texture := r.texture(r.name, name); texture != nil {
			material = untinted()
			material.Name, material.Texture = stem(texture.Name), texture
		}
		d.Materials = append(d.Materials, material)
	}
	if d.Materials == nil || slices.Contains(d.FaceMaterials, uint16(len(d.Materials))) {
		d.Materials = append(d.Materials, plain)
	}
}
