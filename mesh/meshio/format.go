// Package meshio reads and writes model files. The format follows the file's
// extension, in either case; see [Formats].
//
// A model file may be up to 4 GiB and hold [mesh.MaxTriangles] triangles, if there
// is memory for them; one that won't fit is an error and not a crash. A
// texture may be a PNG, JPEG, GIF, BMP, TIFF or WebP file of up to 256 MiB and
// 16,384 pixels a side. All functions are safe for concurrent use.
package meshio

import (
	"fmt"
	"strings"
)

const (
	maxModelBytes   = 4 << 30
	maxLibraryBytes = 64 << 20
	maxTextureBytes = 256 << 20
	maxTextureSide  = 16384
)

type format struct {
	name  string                                 // the extension, in lower case and with no dot
	peek  func(head []byte, size int64) meshSize // what the first bytes promise, or zero; nil if they never tell
	read  func(from *source, content []byte) (contents, error)
	write func(to *output, file string, pieces []Piece) error
}

var formats = []format{
	{"glb", nil, readGLTF, writeGLB},
	{"gltf", nil, readGLTF, writeGLTF},
	{"obj", nil, readOBJ, writeOBJ},
	{"stl", peekSTL, readSTL, writeSTL},
	{"ply", peekPLY, readPLY, writePLY},
}

// Formats returns the extensions that can be read and written, in lower case and with no dot.
func Formats() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

func formatOf(extension string) (format, error) {
	name := strings.TrimPrefix(extension, ".")
	for _, f := range formats {
		if strings.EqualFold(f.name, name) {
			return f, nil
		}
	}
	known := "." + strings.Join(Formats(), ", .")
	if name == "" {
		return format{}, fmt.Errorf("there is no extension to tell the format by (supported: %s)", known)
	}
	return format{}, fmt.Errorf("the format .%s is not supported (supported: %s)", name, known)
}
