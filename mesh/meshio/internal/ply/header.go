package ply

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// numberType is a kind of number. The zero value is none.
type numberType struct {
	size          int
	signed, float bool
}

var numberTypes = map[string]numberType{
	"char": {size: 1, signed: true}, "int8": {size: 1, signed: true}, "uchar": {size: 1}, "uint8": {size: 1},
	"short": {size: 2, signed: true}, "int16": {size: 2, signed: true}, "ushort": {size: 2}, "uint16": {size: 2},
	"int": {size: 4, signed: true}, "int32": {size: 4, signed: true}, "uint": {size: 4}, "uint32": {size: 4},
	"int64": {size: 8, signed: true}, "uint64": {size: 8},
	"float": {size: 4, float: true}, "float32": {size: 4, float: true}, "double": {size: 8, float: true}, "float64": {size: 8, float: true},
}

var byteOrders = map[string]binary.ByteOrder{"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}

type propertyDef struct {
	name          string
	value, length numberType // length is none unless it is a list
}

func (p propertyDef) isList() bool { return p.length.size > 0 }

type elementDef struct {
	name       string
	count      int
	line       int
	properties []propertyDef
}

type fileHeader struct {
	order     binary.ByteOrder // nil for ASCII
	hasFormat bool
	elements  []elementDef
	textures  []string
	comments  []lex.Words
	lines     int
	size      int // in bytes
}

func readHeader(content []byte) (*fileHeader, error) {
	// The data may start with a byte that looks like a line's end, so exactly one is taken.
	ending := []byte{'\n'}
	if at := bytes.IndexAny(content, "\r\n"); at >= 0 && content[at] == '\r' && !bytes.HasPrefix(bytes.TrimLeft(content[at:], "\r"), ending) {
		ending[0] = '\r'
	}
	h, begun := &fileHeader{}, false
	for rest := content; len(rest) > 0; {
		var line lex.Words
		line, rest, _ = bytes.Cut(rest, ending)
		h.lines++
		word := line.Next()
		switch keyword := strings.ToLower(string(word)); {
		case keyword == "":
		case !begun && keyword != "ply":
			return nil, fmt.Errorf(`line %d: the file starts with %s and not "ply", so it is not a PLY model`, h.lines, naming.Quoted(word))
		case !begun:
			begun = true
		case keyword == "end_header" && !h.hasFormat:
			return nil, fmt.Errorf("line %d: the header names no format", h.lines)
		case keyword == "end_header":
			h.size = len(content) - len(rest)
			return h, nil
		default:
			if err := h.statement(keyword, line); err != nil {
				return nil, fmt.Errorf("line %d: %w", h.lines, err)
			}
		}
	}
	return nil, fmt.Errorf("line %d: the file ends with no end_header", h.lines)
}

// statement skips what it doesn't know, as some exporters write remarks with no keyword.
func (h *fileHeader) statement(keyword string, line lex.Words) error {
	whole := line
	word := line.Next()
	name := strings.ToLower(string(word))
	switch keyword {
	case "format":
		if h.order, h.hasFormat = byteOrders[name]; !h.hasFormat {
			return fmt.Errorf("the format %s is not ascii, binary_little_endian or binary_big_endian", naming.Quoted(word))
		}
	case "comment":
		if name == "texturefile" {
			h.textures = append(h.textures, line.Rest())
		} else {
			h.comments = append(h.comments, whole)
		}
	case "element":
		stated := line.Next()
		count, err := strconv.Atoi(string(stated))
		if err != nil || count < 0 {
			return fmt.Errorf("%s is not a count", naming.Quoted(stated))
		}
		h.elements = append(h.elements, elementDef{name: name, count: count, line: h.lines})
	case "property":
		return h.property(name, line)
	}
	return nil
}

func (h *fileHeader) property(kind string, line lex.Words) error {
	if len(h.elements) == 0 {
		return errors.New("a property comes before any element")
	}
	next := func() string { return strings.ToLower(string(line.Next())) }
	var p propertyDef
	if kind == "list" {
		length := next()
		if p.length = numberTypes[length]; !p.isList() {
			return fmt.Errorf("%s is not a type for a list's length", naming.Quoted(length))
		}
		kind = next()
	}
	if p.value, p.name = numberTypes[kind], next(); p.value.size == 0 {
		return fmt.Errorf("%s is not a type, such as float, int or uchar", naming.Quoted(kind))
	}
	element := &h.elements[len(h.elements)-1]
	element.properties = append(element.properties, p)
	return nil
}

// checkCounts refuses counts that a body of this size can't hold, before anything is allocated for them.
func (h *fileHeader) checkCounts(size int) error {
	room := size
	if h.order == nil {
		room++ // the last number needs nothing after it
	}
	for _, element := range h.elements {
		least := 0
		for _, p := range element.properties {
			switch {
			case h.order == nil:
				least += len("0 ")
			case p.isList():
				least += p.length.size
			default:
				least += p.value.size
			}
		}
		if least > 0 && element.count > room/least {
			return fmt.Errorf("line %d: the header counts %d of %s, but the %d bytes of data can't hold so many; the file was cut short, or the count is wrong",
				element.line, element.count, naming.Quoted(element.name), size)
		}
		room -= least * element.count
	}
	return nil
}
