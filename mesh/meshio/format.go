// Package meshio reads and writes model files. The format follows the file's
// extension, in either case; see [Formats].
//
// A model file may be up to 4 GiB and hold [mesh.MaxTriangles] triangles, if there
// is memory for them; one that won't fit is an error and not a crash. A
// texture may be a PNG, JPEG, GIF, BMP, TIFF or WebP file of up to 256 MiB and
// 16,384 pixels a side. KTX2 textures pass from glTF to glTF. All functions are safe for concurrent use.
package meshio

import (
	"fmt"
	"strings"

	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/obj"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
	"github.com/sunder/sunder/mesh/meshio/internal/ply"
	"github.com/sunder/sunder/mesh/meshio/internal/stl"
)

type format struct {
	name  string                                       // the extension, in lower case and with no dot
	peek  func(head []byte, size int64) input.MeshSize // what the first bytes promise, or zero; nil if they never tell
	read  input.Reader
	write func(to *output.Save) error
}

var formats = []format{
	{"glb", nil, gltf.Read, gltf.WriteBinary},
	{"gltf", nil, gltf.Read, gltf.WriteText},
	{"obj", nil, obj.Read, obj.Write},
	{"stl", stl.Peek, stl.Read, stl.Write},
	{"ply", ply.Peek, ply.Read, ply.Write},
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
