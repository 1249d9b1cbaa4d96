package meshio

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
)

// What a buffer view is for.
const (
	gltfPlainData  = 0
	gltfVertexData = 34962
	gltfIndexData  = 34963
)

func writeGLTF(to *output, file string, pieces []Piece) error {
	w, err := buildGLTF(to, pieces, false)
	if err != nil {
		return unwritable(to, file, err)
	}
	buffer, err := to.attach(fileName(stem(file), "buffer"), ".bin", w.buffer)
	if err != nil {
		return err
	}
	w.doc.Buffers[0].URI = url.PathEscape(buffer)
	return to.create(file, func(destination io.Writer) error {
		encoder := json.NewEncoder(destination)
		encoder.SetIndent("", "  ")
		return encoder.Encode(&w.doc)
	})
}

func writeGLB(to *output, file string, pieces []Piece) error {
	w, err := buildGLTF(to, pieces, !to.options.ShareTextures)
	if err != nil {
		return unwritable(to, file, err)
	}
	return to.create(file, func(destination io.Writer) error {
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

func unwritable(to *output, file string, cause error) error {
	return fmt.Errorf("can't write %s: %w", filepath.Join(to.folder, file), cause)
}

func glbSize(text, buffer int64) (uint32, error) {
	const headers = 12 + 8 + 8
	size := headers + text + buffer
	if size > math.MaxUint32 {
		return 0, errors.New("a GLB file must be under 4 GiB; write a folder with a file for each piece")
	}
	return uint32(size), nil
}

// gltfWriter builds a document and its one buffer.
type gltfWriter struct {
	to          *output
	whole       *assembly
	first, end  int // the members of whole that are in this file
	embedImages bool
	doc         gltfDocument
	buffer      []byte

	// What has been written, with its index in the document.
	materials  map[mesh.Material]int
	textures   map[*mesh.Texture]int
	images     map[*writtenImage]int
	skins      []writtenSkin
	animations map[animationName]int
}

// buildGLTF gives the pieces the first nodes, in order, so that a neighbour's node is known before it is written.
func buildGLTF(to *output, pieces []Piece, embedImages bool) (*gltfWriter, error) {
	if to.whole == nil {
		to.whole = newAssembly(to.pieces)
	}
	roots := to.whole.roots[to.first:][:len(pieces)]
	w := &gltfWriter{
		to: to, whole: to.whole, first: roots[0], end: to.whole.members[roots[len(roots)-1]].end, embedImages: embedImages,
		materials: map[mesh.Material]int{}, textures: map[*mesh.Texture]int{},
		images: map[*writtenImage]int{}, animations: map[animationName]int{},
	}
	w.doc = gltfDocument{
		Asset: gltfAsset{Version: "2.0", Generator: "Sunder", Copyright: to.options.Copyright, Extras: to.options.FileExtras},
		Scene: new(0), Scenes: make([]gltfScene, 1), Nodes: make([]gltfNode, w.end-w.first),
	}
	for i := w.first; i < w.end; i++ {
		if err := w.piece(i); err != nil {
			return nil, fmt.Errorf("the piece %q: %w", w.whole.members[i].Name, err)
		}
	}
	w.moveTo(vecOf(to.options.Origin))
	w.doc.Buffers = []gltfBuffer{{ByteLength: len(w.buffer)}}
	return w, nil
}

// moveTo hangs the scene from one more node, as a node's translation is the only number in glTF that is not a float32.
func (w *gltfWriter) moveTo(origin geom.Vec) {
	if origin == (geom.Vec{}) {
		return
	}
	scene := &w.doc.Scenes[0]
	root := enlist(&w.doc.Nodes, gltfNode{Name: "origin", Translation: arrayOf(origin), Children: scene.Nodes})
	scene.Nodes = []int{root}
}

// enlist appends an item, and returns the index by which the document refers to it.
func enlist[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// closeView makes a view of what the buffer has gained since it was start bytes long.
func (w *gltfWriter) closeView(start, target int) *int {
	view := gltfBufferView{ByteOffset: start, ByteLength: len(w.buffer) - start, Target: target}
	w.buffer = alignedToWords(w.buffer, 0)
	return new(enlist(&w.doc.BufferViews, view))
}

// floats writes an accessor of count elements, each of 1 to 4 numbers or a matrix.
func (w *gltfWriter) floats(count, target int, element func(i int) []float32) int {
	start := len(w.buffer)
	for i := range count {
		for _, x := range element(i) {
			w.buffer = binary.LittleEndian.AppendUint32(w.buffer, math.Float32bits(x))
		}
	}
	types := [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", len(mgl32.Mat4{}): "MAT4"}
	return enlist(&w.doc.Accessors, gltfAccessor{
		BufferView: w.closeView(start, target), ComponentType: gltfFloat, Count: count, Type: types[len(element(0))],
	})
}

// boundedFloats also states the least and greatest values, as positions and times must.
func (w *gltfWriter) boundedFloats(count, target int, element func(i int) []float32) int {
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
