package gltf

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/sunder/sunder/mesh/meshio/internal/draco"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// A few bytes of Draco can ask for any amount of work, so its memory is limited by the size of the files.
const (
	dracoBytesPerByte = 4 << 10
	spareDracoBytes   = 512 << 20
)

var dracoComponents = map[draco.Type]int{
	draco.Int8: componentByte, draco.Uint8: componentUnsignedByte, draco.Int16: componentShort, draco.Uint16: componentUnsignedShort,
	draco.Int32: componentUnsignedInt, draco.Uint32: componentUnsignedInt, draco.Float32: componentFloat,
}

// dracoMesh is a decoded view, which primitives may share.
type dracoMesh struct {
	attributes []draco.Attribute
	points     int
	indices    int // an accessor
}

// undoDraco points a compressed primitive at new accessors that hold what it decodes to. If the file
// also has it plain, for readers that lack the extension, that is left to be read, as it has lost nothing.
func (r *reader) undoDraco(primitive *primitiveJSON) error {
	compressed := primitive.Extensions.Draco
	if compressed == nil {
		return nil
	}
	positions, err := itemAt(r.doc.Accessors, "accessors", primitive.Attributes["POSITION"])
	if err != nil || positions.BufferView != nil && !slices.Contains(r.doc.ExtensionsRequired, extDraco) {
		return err
	}
	decoded, err := r.dracoMesh(compressed.BufferView)
	if err != nil {
		return err
	}
	primitive.Indices = &decoded.indices
	primitive.Attributes = maps.Clone(primitive.Attributes)
	for _, name := range slices.Sorted(maps.Keys(compressed.Attributes)) {
		stated, used := primitive.Attributes[name]
		if !used || !keptAttribute.MatchString(name) {
			continue
		}
		if primitive.Attributes[name], err = r.dracoAccessor(decoded, compressed.Attributes[name], stated); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (r *reader) dracoMesh(view int) (*dracoMesh, error) {
	if known := r.dracoMeshes[view]; known != nil {
		return known, nil
	}
	content, _, err := r.view(view)
	if err != nil {
		return nil, err
	}
	decoded, err := draco.Decode(content, r.affordDraco)
	if err != nil {
		return nil, fmt.Errorf("bufferViews[%d]: %w", view, err)
	}
	indices := &array{bytes: make([]byte, 0, 4*len(decoded.Indices)), count: len(decoded.Indices), width: 1, stride: 4, component: componentUnsignedInt}
	for _, index := range decoded.Indices {
		indices.bytes = binary.LittleEndian.AppendUint32(indices.bytes, uint32(index))
	}
	r.dracoMeshes[view] = &dracoMesh{decoded.Attributes, decoded.Points, r.addAccessor("SCALAR", indices)}
	return r.dracoMeshes[view], nil
}

func (r *reader) affordDraco(size int64) error {
	if r.dracoBytes += size; r.dracoBytes > spareDracoBytes+dracoBytesPerByte*int64(r.size) {
		return fmt.Errorf("it unpacks to more than files of %d bytes can account for", r.size)
	}
	return r.Afford(size)
}

// dracoAccessor takes the stream's word for the count and the kind of number, as encoders don't always update the accessor.
func (r *reader) dracoAccessor(decoded *dracoMesh, id, stated int) (int, error) {
	accessor, err := itemAt(r.doc.Accessors, "accessors", stated)
	if err != nil {
		return 0, err
	}
	at := slices.IndexFunc(decoded.attributes, func(a draco.Attribute) bool { return a.ID == id })
	if at < 0 {
		return 0, fmt.Errorf("there is no attribute %d", id)
	}
	from := decoded.attributes[at]
	a := &array{
		bytes: from.Data, count: decoded.points, width: typeWidths[accessor.Type], stride: from.Width * from.Type.Size(),
		component: dracoComponents[from.Type], normalized: accessor.Normalized || from.Normalized && accessor.ComponentType == componentFloat,
	}
	if a.component == 0 || a.width > from.Width {
		return 0, fmt.Errorf("attribute %d can't be read as a %s of glTF's numbers", id, naming.Quoted(accessor.Type))
	}
	if err := r.affordDraco(int64(len(a.bytes))); err != nil { // this bounds the work for primitives that share it
		return 0, err
	}
	return r.addAccessor(accessor.Type, a), a.checkFinite()
}

func (r *reader) addAccessor(kind string, a *array) int {
	index := enlist(&r.doc.Accessors, accessorJSON{Type: kind})
	r.arrays[index] = a
	return index
}
