package gltf

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// Accessors may overlap, or have no data at all, so the numbers in them are limited by the size of the files.
const (
	numbersPerByte = 16
	spareNumbers   = 1 << 22
)

// array is an accessor whose elements all lie within its bytes, and are finite.
type array struct {
	bytes                []byte
	count, width, stride int
	component            int
	normalized           bool
	box                  *geom.Box // around its vectors, once that is needed
}

var typeWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

func componentSize(component int) int {
	switch component {
	case componentByte, componentUnsignedByte:
		return 1
	case componentShort, componentUnsignedShort:
		return 2
	case componentUnsignedInt, componentFloat:
		return 4
	}
	return 0
}

func (a *array) elementSize() int { return a.width * componentSize(a.component) }

func (a *array) unsigned() bool {
	return !a.normalized && (a.component == componentUnsignedByte || a.component == componentUnsignedShort || a.component == componentUnsignedInt)
}

func (a *array) at(element, component int) float64 {
	from := a.bytes[element*a.stride:]
	var value, full float64
	switch a.component {
	case componentFloat:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(from[4*component:])))
	case componentByte:
		value, full = float64(int8(from[component])), math.MaxInt8
	case componentUnsignedByte:
		value, full = float64(from[component]), math.MaxUint8
	case componentShort:
		value, full = float64(int16(binary.LittleEndian.Uint16(from[2*component:]))), math.MaxInt16
	case componentUnsignedShort:
		value, full = float64(binary.LittleEndian.Uint16(from[2*component:])), math.MaxUint16
	default:
		value, full = float64(binary.LittleEndian.Uint32(from[4*component:])), math.MaxUint32
	}
	if a.normalized {
		return max(value/full, -1)
	}
	return value
}

func (a *array) vec(element int) geom.Vec {
	return geom.V(a.at(element, 0), a.at(element, 1), a.at(element, 2))
}

func (a *array) bounds() geom.Box {
	if a.box == nil {
		box := geom.EmptyBox()
		for element := range a.count {
			box = box.With(a.vec(element))
		}
		a.box = &box
	}
	return *a.box
}

// four fills out an element that is shorter with ones, which is what a colour with no alpha needs.
func (a *array) four(element int) [4]float32 {
	values := [4]float32{1, 1, 1, 1}
	for i := range min(a.width, 4) {
		values[i] = float32(a.at(element, i))
	}
	return values
}

// array opens an accessor, which must have one of the types.
func (r *reader) array(index int, types ...string) (*array, error) {
	accessor, err := itemAt(r.doc.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, accessor.Type) {
		return nil, fmt.Errorf("accessors[%d]: its type is %s, not %s", index, naming.Quoted(accessor.Type), strings.Join(types, " or "))
	}
	if r.arrays[index] == nil {
		opened, err := r.openArray(accessor)
		if err != nil {
			return nil, fmt.Errorf("accessors[%d]: %w", index, err)
		}
		r.arrays[index] = opened
	}
	return r.arrays[index], nil
}

// attribute opens a named accessor of count elements, or of any number if count is negative. It is nil if absent.
func (r *reader) attribute(attributes map[string]int, name string, count int, types ...string) (*array, error) {
	index, ok := attributes[name]
	if !ok {
		return nil, nil
	}
	a, err := r.array(index, types...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if a.count < count {
		return nil, fmt.Errorf("%s: accessors[%d] has %d elements, but %d are needed", name, index, a.count, count)
	}
	return a, nil
}

func (r *reader) openArray(accessor *accessorJSON) (*array, error) {
	a := &array{count: accessor.Count, width: typeWidths[accessor.Type], component: accessor.ComponentType, normalized: accessor.Normalized}
	if a.elementSize() == 0 {
		return nil, fmt.Errorf("the component type %d is unknown", a.component)
	}
	if a.count < 0 {
		return nil, fmt.Errorf("its count is %d", a.count)
	}
	if accessor.BufferView != nil {
		if err := r.locate(a, *accessor.BufferView, accessor.ByteOffset); err != nil {
			return nil, err
		}
	}
	where, values, err := r.sparseParts(a, accessor.Sparse)
	if err != nil {
		return nil, fmt.Errorf("sparse: %w", err)
	}
	if a.count > (spareNumbers+numbersPerByte*r.size-r.decoded)/a.width {
		return nil, fmt.Errorf("its %d elements are more than files of %d bytes can account for", a.count, r.size)
	}
	r.decoded += a.count * a.width
	if accessor.BufferView == nil || where.count > 0 {
		if err := r.Afford(int64(a.count) * int64(a.elementSize())); err != nil {
			return nil, err
		}
		if err := a.substitute(&where, &values); err != nil {
			return nil, err
		}
	}
	return a, a.checkFinite()
}

func (a *array) checkFinite() error {
	if a.component != componentFloat {
		return nil
	}
	for element := range a.count {
		for component := range a.width {
			if !geom.Finite(a.at(element, component)) {
				return fmt.Errorf("element %d is not finite", element)
			}
		}
	}
	return nil
}

// locate gives an array its bytes.
func (r *reader) locate(a *array, view, offset int) error {
	content, stride, err := r.view(view)
	if err != nil {
		return err
	}
	size := a.elementSize()
	if a.stride = cmp.Or(stride, size); a.stride < size {
		return fmt.Errorf("bufferViews[%d] has a stride of %d, but an element has %d bytes", view, stride, size)
	}
	if offset < 0 || offset > len(content) || a.count > 0 && (size > len(content)-offset || a.count-1 > (len(content)-offset-size)/a.stride) {
		return fmt.Errorf("%d elements from byte %d don't fit in the %d bytes of bufferViews[%d]", a.count, offset, len(content), view)
	}
	a.bytes = content[offset:]
	return nil
}

func (r *reader) sparseParts(a *array, sparse *sparseJSON) (where, values array, err error) {
	if sparse == nil {
		return where, values, nil
	}
	where = array{count: sparse.Count, width: 1, component: sparse.Indices.ComponentType}
	values = array{count: sparse.Count, width: a.width, component: a.component}
	switch {
	case sparse.Count < 0 || sparse.Count > a.count:
		err = fmt.Errorf("it replaces %d of %d elements", sparse.Count, a.count)
	case !where.unsigned():
		err = errors.New("its indices are not unsigned integers")
	default:
		err = cmp.Or(
			r.locate(&where, sparse.Indices.BufferView, sparse.Indices.ByteOffset),
			r.locate(&values, sparse.Values.BufferView, sparse.Values.ByteOffset),
		)
	}
	return where, values, err
}

// substitute moves the array to bytes of its own, with some elements replaced.
func (a *array) substitute(where, values *array) error {
	size := a.elementSize()
	own := make([]byte, a.count*size)
	if a.bytes != nil {
		for i := range a.count {
			copy(own[i*size:][:size], a.bytes[i*a.stride:])
		}
	}
	for i := range where.count {
		element := int(where.at(i, 0))
		if element >= a.count {
			return fmt.Errorf("sparse: it replaces element %d, but there are only %d", element, a.count)
		}
		copy(own[element*size:][:size], values.bytes[i*values.stride:])
	}
	a.bytes, a.stride = own, size
	return nil
}
