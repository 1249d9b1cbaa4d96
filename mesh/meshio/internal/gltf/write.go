package gltf

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// What a buffer view is for.
const (
	plainData  = 0
	vertexData = 34962
	indexData  = 34963
)

// WriteText writes a save's files as JSON, with their buffers and textures beside them.
func WriteText(to *output.Save) error { return writeEach(to, false, (*writer).storeText) }

// WriteBinary writes a save's files in the binary form.
func WriteBinary(to *output.Save) error {
	return writeEach(to, !to.Options.ShareTextures, (*writer).storeBinary)
}

func writeEach(to *output.Save, embedImages bool, store func(w *writer, file string) error) error {
	whole, pictures := newAssembly(to.Pieces), gallery{}
	for _, file := range to.Files {
		w := &writer{
			to: to, whole: whole, first: whole.roots[file.First], end: whole.members[whole.roots[file.End-1]].end,
			pictures: pictures, embedImages: embedImages,
			materials: map[mesh.Material]int{}, textures: map[*mesh.Texture]int{},
			images: map[*writtenImage]int{}, animations: map[animationName]int{},
		}
		if err := w.build(); err != nil {
			return fmt.Errorf("can't write %s: %w", filepath.Join(to.Folder, file.Name), err)
		}
		if err := store(w, file.Name); err != nil {
			return err
		}
	}
	pictures.warnOfCopies(to)
	return nil
}

func (w *writer) storeText(file string) error {
	buffer, err := w.to.Attach(naming.File(naming.Stem(file), "buffer"), ".bin", w.buffer)
	if err != nil {
		return err
	}
	w.doc.Buffers[0].URI = url.PathEscape(buffer)
	return w.to.Create(file, func(destination io.Writer) error {
		encoder := json.NewEncoder(destination)
		encoder.SetIndent("", "  ")
		return encoder.Encode(&w.doc)
	})
}

func (w *writer) storeBinary(file string) error {
	return w.to.Create(file, func(destination io.Writer) error {
		text, err := json.Marshal(&w.doc)
		if err != nil {
			return err
		}
		text = alignedToWords(text, ' ')
		size, err := glbSize(int64(len(text)), int64(len(w.buffer)))
		if err != nil {
			return err
		}
		head := appendUint32s(nil, glbMagic, 2, size, uint32(len(text)), glbJSONChunk)
		for _, part := range [][]byte{head, text, appendUint32s(nil, uint32(len(w.buffer)), glbBinChunk), w.buffer} {
			if _, err := destination.Write(part); err != nil {
				return err
			}
		}
		return nil
	})
}

func glbSize(text, buffer int64) (uint32, error) {
	const headers = 12 + 8 + 8
	size := headers + text + buffer
	if size > math.MaxUint32 {
		return 0, errors.New("a GLB file must be under 4 GiB; write a folder with a file for each piece")
	}
	return uint32(size), nil
}

// writer builds a document and its one buffer.
type writer struct {
	to          *output.Save
	whole       *assembly
	first, end  int // the members of whole that are in this file
	pictures    gallery
	embedImages bool
	doc         document
	buffer      []byte

	// What has been written, with its index in the document.
	materials  map[mesh.Material]int
	textures   map[*mesh.Texture]int
	images     map[*writtenImage]int
	skins      []writtenSkin
	animations map[animationName]int
}

// build gives the pieces the first nodes, in order, so that a neighbour's node is known before it is written.
func (w *writer) build() error {
	w.doc = document{
		Asset: assetJSON{Version: "2.0", Generator: "Sunder", Copyright: w.to.Options.Copyright, Extras: w.to.Options.FileExtras},
		Scene: new(0), Scenes: make([]sceneJSON, 1), Nodes: make([]nodeJSON, w.end-w.first),
	}
	for i := w.first; i < w.end; i++ {
		if err := w.piece(i); err != nil {
			return fmt.Errorf("the piece %q: %w", w.whole.members[i].Name, err)
		}
	}
	w.moveTo(vecOf(w.to.Options.Origin))
	w.doc.Buffers = []bufferJSON{{ByteLength: len(w.buffer)}}
	return nil
}

// moveTo hangs the scene from one more node, as a node's translation is the only number in glTF that is not a float32.
func (w *writer) moveTo(origin geom.Vec) {
	if origin == (geom.Vec{}) {
		return
	}
	scene := &w.doc.Scenes[0]
	root := enlist(&w.doc.Nodes, nodeJSON{Name: "origin", Translation: arrayOf(origin), Children: scene.Nodes})
	scene.Nodes = []int{root}
}

// closeView makes a view of what the buffer has gained since it was start bytes long.
func (w *writer) closeView(start, target int) *int {
	view := bufferViewJSON{ByteOffset: start, ByteLength: len(w.buffer) - start, Target: target}
	w.buffer = alignedToWords(w.buffer, 0)
	return new(enlist(&w.doc.BufferViews, view))
}

// floats writes an accessor of count elements, each of 1 to 4 numbers or a matrix.
func (w *writer) floats(count, target int, element func(i int) []float32) int {
	start := len(w.buffer)
	for i := range count {
		for _, x := range element(i) {
			w.buffer = binary.LittleEndian.AppendUint32(w.buffer, math.Float32bits(x))
		}
	}
	types := [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", len(mgl32.Mat4{}): "MAT4"}
	return enlist(&w.doc.Accessors, accessorJSON{
		BufferView: w.closeView(start, target), ComponentType: componentFloat, Count: count, Type: types[len(element(0))],
	})
}

// boundedFloats also states the least and greatest values, as positions and times must.
func (w *writer) boundedFloats(count, target int, element func(i int) []float32) int {
	index := w.floats(count, target, element)
	a := &w.doc.Accessors[index]
	for _, x := range element(0) {
		a.Min, a.Max = append(a.Min, float64(x)), append(a.Max, float64(x))
	}
	for i := range count {
		for axis, x := range element(i) {
			a.Min[axis], a.Max[axis] = min(a.Min[axis], float64(x)), max(a.Max[axis], float64(x))
		}
	}
	return index
}

func alignedToWords(content []byte, filler byte) []byte {
	for len(content)%4 != 0 {
		content = append(content, filler)
	}
	return content
}

func appendUint32s(content []byte, words ...uint32) []byte {
	for _, word := range words {
		content = binary.LittleEndian.AppendUint32(content, word)
	}
	return content
}
