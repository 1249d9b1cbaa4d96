// Package gltf reads and writes glTF 2.0, as JSON and as GLB.
package gltf

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/meshopt"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// reader holds one file, and what has been decoded of it so far. Only what the scene uses is read.
type reader struct {
	*input.Source
	doc    document
	binary []byte // a GLB file's own buffer

	size, decoded     int // the bytes of all files so far, and the numbers in all accessors so far
	imageBytes        int
	colliderTriangles int64
	buffers           map[int][]byte
	bufferFiles       map[string][]byte
	arrays            map[int]*array
	images            map[int]*mesh.Texture
	laid              map[laidImage]*mesh.Texture
	decompressed      map[int][]byte     // by view
	dracoMeshes       map[int]*dracoMesh // by view
	dracoBytes        int64

	shading   map[wornMaterial]*mesh.Material
	mappings  map[int]uvMapping // by material
	converted map[glossiness]*mesh.Material
	interiors []int // the materials that every mesh keeps, for its cuts
	morphed   map[morphKey]morphState
	copied    []int // for [baker], and kept so that many small meshes need not each clear it
	baked     int
	morphWork int
	dropped   []string // the kinds of thing that a mesh has no place for

	tree  []treeNode // per node
	order []int      // the nodes, parents first
}

// Read parses JSON or GLB, whatever the extension says.
func Read(from *input.Source, content []byte) (input.Contents, error) {
	r := &reader{
		Source: from, size: len(content),
		buffers: map[int][]byte{}, bufferFiles: map[string][]byte{}, arrays: map[int]*array{},
		images: map[int]*mesh.Texture{}, laid: map[laidImage]*mesh.Texture{}, decompressed: map[int][]byte{},
		shading: map[wornMaterial]*mesh.Material{}, mappings: map[int]uvMapping{}, converted: map[glossiness]*mesh.Material{},
		dracoMeshes: map[int]*dracoMesh{}, morphed: map[morphKey]morphState{},
	}
	if err := r.parse(content); err != nil {
		return nil, err
	}
	if err := r.checkExtensions(); err != nil {
		return nil, err
	}
	if err := r.growTree(); err != nil {
		return nil, err
	}
	r.inheritExtras()
	for i := range r.doc.Materials {
		if hasFlag(r.doc.Materials[i].Extras, "interior") {
			r.interiors = append(r.interiors, i)
		}
	}
	shown, err := r.shown()
	if err != nil {
		return nil, err
	}
	placements, err := r.placements(shown)
	if err != nil {
		return nil, err
	}
	r.Skeleton, r.Animations = nil, nil // a model far from zero is read twice
	if err := r.rig(placements); err != nil {
		return nil, err
	}
	r.Bodies = r.bodies(placements, shown)
	r.Mass = r.weigh(placements, shown)
	r.warnOfDropped()
	found := &contents{r, placements}
	r.Copyright, r.FileExtras = r.doc.Asset.Copyright, r.doc.Asset.Extras
	r.Extras, r.Body = found.commonExtras(), placements[0].body
	if slices.ContainsFunc(placements, func(p placement) bool { return p.body != r.Body }) {
		r.Body = nil
	}
	return found, nil
}

func (r *reader) parse(content []byte) (err error) {
	if len(content) >= 4 && binary.LittleEndian.Uint32(content) == glbMagic {
		if content, r.binary, err = splitGLB(content); err != nil {
			return err
		}
	}
	const bytesPerBrace = 400 // the largest of the document's structs
	if err := r.Afford(int64(len(content)) + bytesPerBrace*int64(bytes.Count(content, []byte{'{'}))); err != nil {
		return err
	}
	text, err := lex.ToUTF8(content)
	if err != nil {
		return err
	}
	text = bytes.TrimRight(text, "\x00")
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return fmt.Errorf("it is not glTF: it starts with %s", naming.Quoted(content))
	}
	if err := checkNesting(text); err != nil {
		return err
	}
	err = r.unmarshal(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte{'\n'})
		return fmt.Errorf("line %d, byte %d of the JSON: %w", line, syntax.Offset, err)
	}
	if version := cmp.Or(r.doc.Asset.MinVersion, r.doc.Asset.Version, "2"); version != "2" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("asset.version: it is glTF %s, and only 2.0 is supported", naming.Quoted(version))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: the JSON has the wrong kind of value (%s)", wrong.Field, wrong.Value)
	}
	return err
}

// unmarshal accepts integers written as 3.0 or 3e2, which glTF allows and encoding/json doesn't.
func (r *reader) unmarshal(text []byte) error {
	err := json.Unmarshal(text, &r.doc)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || !strings.HasPrefix(wrong.Value, "number ") {
		return err
	}
	var loose any
	if json.Unmarshal(text, &loose) != nil {
		return err
	}
	if text, err = json.Marshal(loose); err != nil {
		return err
	}
	r.doc = document{}
	return json.Unmarshal(text, &r.doc)
}

func splitGLB(content []byte) (text, buffer []byte, err error) {
	const header, chunkHeader = 12, 8
	word := func(at int) int64 { return int64(binary.LittleEndian.Uint32(content[at:])) }
	switch {
	case len(content) < header:
		return nil, nil, errors.New("the file is cut short in its header")
	case word(4) != 2:
		return nil, nil, fmt.Errorf("the header says GLB version %d, and only 2 is supported", word(4))
	case word(8) > int64(len(content)):
		return nil, nil, fmt.Errorf("the file is cut short: the header promises %d bytes, but there are %d", word(8), len(content))
	}
	for at := header; int64(at+chunkHeader) <= word(8); {
		length, kind, start := word(at), word(at+4), at+chunkHeader
		if length > int64(len(content)-start) {
			return nil, nil, fmt.Errorf("the chunk at byte %d promises %d bytes, but there are %d", at, length, len(content)-start)
		}
		at = start + int(length)
		if kind == glbJSONChunk && text == nil {
			text = content[start:at]
		} else if kind == glbBinChunk && buffer == nil {
			buffer = content[start:at]
		}
	}
	if text == nil {
		return nil, nil, errors.New("there is no JSON chunk")
	}
	return text, buffer, nil
}

func (r *reader) buffer(index int) ([]byte, error) {
	if content, ok := r.buffers[index]; ok {
		return content, nil
	}
	buffer, err := itemAt(r.doc.Buffers, "buffers", index)
	if err != nil {
		return nil, err
	}
	var content []byte
	switch {
	case isDataURI(buffer.URI):
		content, err = decodeDataURI(buffer.URI)
	case buffer.URI != "":
		content, err = r.bufferFile(r.fileOfURI(buffer.URI))
	case index == 0 && r.binary != nil:
		content = r.binary
	default:
		err = errors.New("it has no uri, and there is no binary chunk for it")
	}
	if err == nil && (buffer.ByteLength < 0 || buffer.ByteLength > len(content)) {
		err = fmt.Errorf("it is cut short: it should have %d bytes, but has %d", buffer.ByteLength, len(content))
	}
	if err != nil {
		return nil, fmt.Errorf("buffers[%d]: %w", index, err)
	}
	r.buffers[index] = content[:buffer.ByteLength]
	return r.buffers[index], nil
}

func (r *reader) bufferFile(reference string) ([]byte, error) {
	name, found := r.Find(r.Name, reference)
	if !found {
		return nil, fmt.Errorf("the file %q is missing; it must be beside the model", reference)
	}
	if _, ok := r.bufferFiles[name]; !ok {
		content, err := r.Read(name, input.MaxModelBytes)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", reference, err)
		}
		r.bufferFiles[name], r.size = content, r.size+len(content)
	}
	return r.bufferFiles[name], nil
}

// fileOfURI undoes percent-encoding, unless the exporter evidently did none.
func (r *reader) fileOfURI(uri string) string {
	plain, err := url.PathUnescape(uri)
	if err != nil {
		return uri
	}
	if _, found := r.Find(r.Name, plain); !found {
		if _, found := r.Find(r.Name, uri); found {
			return uri
		}
	}
	return plain
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func decodeDataURI(uri string) ([]byte, error) {
	kind, payload, _ := strings.Cut(uri, ",")
	payload, err := url.PathUnescape(payload)
	var content []byte
	if err == nil && strings.HasSuffix(strings.ToLower(kind), ";base64") {
		content, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	} else {
		content = []byte(payload)
	}
	if err != nil {
		return nil, fmt.Errorf("its data URI is damaged: %w", err)
	}
	return content, nil
}

func (r *reader) view(index int) (content []byte, stride int, err error) {
	view, err := itemAt(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	compressed := cmp.Or(view.Extensions.Meshopt, view.Extensions.OlderMeshopt)
	if compressed == nil {
		content, err = r.span(index, view.Buffer, view.ByteOffset, view.ByteLength)
		return content, view.ByteStride, err
	}
	if r.decompressed[index] == nil {
		stream, err := r.span(index, compressed.Buffer, compressed.ByteOffset, compressed.ByteLength)
		if err != nil {
			return nil, 0, err
		}
		r.decompressed[index], err = r.decompress(compressed.Layout, stream)
		if err != nil {
			return nil, 0, fmt.Errorf("bufferViews[%d]: meshopt: %w", index, err)
		}
	}
	return r.decompressed[index], view.ByteStride, nil
}

// span returns the part of a buffer that a view names.
func (r *reader) span(view, buffer, offset, length int) ([]byte, error) {
	content, err := r.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(content)-offset {
		return nil, fmt.Errorf("bufferViews[%d]: %d bytes from byte %d don't fit in a buffer of %d", view, length, offset, len(content))
	}
	return content[offset:][:length], nil
}

func (r *reader) decompress(layout meshopt.Layout, stream []byte) ([]byte, error) {
	size, err := layout.Size(stream)
	if err != nil {
		return nil, err
	}
	if int64(r.size)+size > input.MaxModelBytes {
		return nil, fmt.Errorf("decompressed, the model is past the limit of %d MiB", input.MaxModelBytes>>20)
	}
	if err := r.Afford(size); err != nil {
		return nil, err
	}
	r.size += int(size)
	return layout.Decode(stream)
}

// understood are the extensions that lose nothing but their form, besides those of materials.
var understood = []string{
	"KHR_mesh_quantization", "KHR_meshopt_compression", "EXT_meshopt_compression", "EXT_mesh_gpu_instancing",
	"KHR_texture_transform", "EXT_texture_webp", "KHR_node_visibility", "OMI_physics_body", "OMI_physics_shape", extDraco, extBasis,
}

// checkExtensions refuses a file whose shapes or textures can't be read.
func (r *reader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		if !slices.Contains(understood, name) && !strings.Contains(name, "_materials_") && name != "KHR_lights_punctual" {
			return fmt.Errorf("it requires the extension %s, which is not supported; "+
				"convert it by exporting it again without that extension, from Blender for example", naming.Quoted(name))
		}
	}
	return nil
}

// drop notes a kind of thing that the model has no place for.
func (r *reader) drop(what string) {
	if len(r.dropped) < naming.MaxWarnings {
		enlistOnce(&r.dropped, what)
	}
}

var keptAttribute = regexp.MustCompile(`^(POSITION|NORMAL|TANGENT|COLOR_0|TEXCOORD_[0-7]|(JOINTS|WEIGHTS)_[01])$`)

func (r *reader) noteDroppedFrom(primitive *primitiveJSON) {
	for _, name := range slices.Sorted(maps.Keys(primitive.Attributes)) {
		if !keptAttribute.MatchString(name) {
			r.drop("the attribute " + naming.Quoted(name))
		}
	}
	if len(primitive.Targets) > 0 {
		r.drop("morph targets (their default weights are applied)")
	}
}

func (r *reader) warnOfDropped() {
	if slices.ContainsFunc(r.doc.Nodes, func(n nodeJSON) bool { return n.Camera != nil }) {
		r.drop("cameras")
	}
	if len(r.doc.Scenes) > 1 {
		r.drop("scenes other than the default")
	}
	if len(r.doc.Extras) > 0 || slices.ContainsFunc(r.doc.Scenes, func(s sceneJSON) bool { return len(s.Extras) > 0 }) {
		r.drop("the extras of the scene")
	}
	for _, name := range r.doc.ExtensionsUsed {
		switch {
		case name == "KHR_lights_punctual":
			r.drop("lights")
		case !slices.Contains(understood, name) && !isShading(name):
			r.drop("the extension " + naming.Quoted(name))
		}
	}
	if r.dropped != nil {
		r.Warn("these are not kept: %s", strings.Join(r.dropped, ", "))
	}
}
