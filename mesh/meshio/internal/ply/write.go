package ply

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// writer writes little-endian PLY. Each face names its piece and, as in MeshLab, its texture.
type writer struct {
	*bufio.Writer
	to              *output.Save
	pieces          []mesh.Data
	mapped, colored bool
	textureFiles    []string
	textureNumbers  map[*mesh.Texture]int
}

// Write writes a save's files, with their textures beside them.
func Write(to *output.Save) error {
	for _, file := range to.Files {
		if err := writeOne(to, file); err != nil {
			return err
		}
	}
	return nil
}

func writeOne(to *output.Save, file output.File) error {
	w := writer{to: to, textureNumbers: map[*mesh.Texture]int{nil: -1}}
	for _, piece := range to.Leaves(file) {
		d := meshdata.Flattened(piece.Mesh, true)
		w.pieces, w.mapped, w.colored = append(w.pieces, d), w.mapped || d.UVs != nil, w.colored || d.Colors != nil
		for _, faces := range d.Ranges() {
			material := &d.Materials[faces.Material]
			if _, known := w.textureNumbers[material.Texture]; known {
				continue
			}
			if !to.CanUse(material.Texture) {
				w.textureNumbers[material.Texture] = -1
				continue
			}
			name, err := to.AttachTexture(material.Texture)
			if err != nil {
				return err
			}
			if !slices.Contains(w.textureFiles, name) {
				w.textureFiles = append(w.textureFiles, name)
			}
			w.textureNumbers[material.Texture] = slices.Index(w.textureFiles, name)
		}
	}
	return to.CreateBuffered(file.Name, func(destination *bufio.Writer) {
		w.Writer = destination
		w.header()
		for _, d := range w.pieces {
			w.vertices(d)
		}
		first := 0
		for i, d := range w.pieces {
			w.faces(d, i, first)
			first += len(d.Positions)
		}
	})
}

func (w *writer) header() {
	vertices, faces := 0, 0
	for _, d := range w.pieces {
		vertices, faces = vertices+len(d.Positions), faces+len(d.Indices)/3
	}
	declare := func(kind string, names ...string) {
		for _, name := range names {
			w.WriteString("property " + kind + " " + name + "\n")
		}
	}
	w.WriteString("ply\nformat binary_little_endian 1.0\ncomment Written by Sunder\n")
	if credit := w.to.Credit(); credit != "" {
		// Some readers take these words for the end of the header, or for a texture, even within a comment.
		w.WriteString("comment " + strings.NewReplacer("end_header", "end header", "TextureFile", "Texture File").Replace(credit) + "\n")
	}
	for _, name := range w.textureFiles {
		w.WriteString("comment TextureFile " + name + "\n")
	}
	fmt.Fprintln(w, "element vertex", vertices)
	if w.far() {
		declare("double", "x", "y", "z")
	} else {
		declare("float", "x", "y", "z")
	}
	declare("float", "nx", "ny", "nz")
	if w.mapped {
		declare("float", "s", "t") // MeshLab drops doubles
	}
	if w.colored {
		declare("uchar", "red", "green", "blue", "alpha")
	}
	fmt.Fprintln(w, "element face", faces)
	declare("list uchar int", "vertex_indices")
	declare("int", "piece")
	if w.textureFiles != nil {
		declare("list uchar float", "texcoord") // only with these does MeshLab heed the number
		declare("int", "texnumber")
	}
	w.WriteString("end_header\n")
}

// far reports whether positions need doubles.
func (w *writer) far() bool { return w.to.Options.Origin != [3]float64{} }

func (w *writer) vertices(d mesh.Data) {
	for i, p := range d.Positions {
		record := w.AvailableBuffer()
		if w.far() {
			for axis, origin := range w.to.Options.Origin {
				record = binary.LittleEndian.AppendUint64(record, math.Float64bits(origin+float64(p[axis])))
			}
		} else {
			record = lex.AppendLittleFloats(record, p[:]...)
		}
		record = lex.AppendLittleFloats(record, d.Normals[i][:]...)
		if w.mapped {
			record = appendUVOf(record, &d, uint32(i))
		}
		if w.colored {
			color := mesh.DefaultMaterial().Color
			if d.Colors != nil {
				color = d.Colors[i]
			}
			record = append(record, look.ScreenLevel(color[0]), look.ScreenLevel(color[1]), look.ScreenLevel(color[2]), look.Level(color[3]))
		}
		w.Write(record)
	}
}

func appendUVOf(record []byte, d *mesh.Data, vertex uint32) []byte {
	var uv mgl32.Vec2
	if d.UVs != nil {
		uv = d.UVs[vertex]
	}
	return lex.AppendLittleFloats(record, uv[0], 1-uv[1])
}

func (w *writer) faces(d mesh.Data, piece, firstVertex int) {
	for face := range len(d.Indices) / 3 {
		record := append(w.AvailableBuffer(), 3)
		for _, vertex := range d.Indices[3*face:][:3] {
			record = binary.LittleEndian.AppendUint32(record, uint32(firstVertex)+vertex)
		}
		record = binary.LittleEndian.AppendUint32(record, uint32(piece))
		if w.textureFiles != nil {
			record = append(record, 6)
			for _, vertex := range d.Indices[3*face:][:3] {
				record = appendUVOf(record, &d, vertex)
			}
			record = binary.LittleEndian.AppendUint32(record, uint32(w.textureNumbers[d.Materials[d.FaceMaterials[face]].Texture]))
		}
		w.Write(record)
	}
}
