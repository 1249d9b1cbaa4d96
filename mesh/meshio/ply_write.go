package meshio

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// plyWriter writes little-endian PLY. Each face names its piece and, as in MeshLab, its texture.
type plyWriter struct {
	*bufio.Writer
	pieces          []mesh.Data
	mapped, colored bool
	textureFiles    []string
	textureNumbers  map[*mesh.Texture]int
}

func writePLY(to *output, file string, pieces []Piece) error {
	w := plyWriter{textureNumbers: map[*mesh.Texture]int{nil: -1}}
	for _, piece := range leavesOf(pieces) {
		d := piece.Mesh.Triangles()
		w.pieces, w.mapped, w.colored = append(w.pieces, d), w.mapped || d.UVs != nil, w.colored || d.Colors != nil
		for _, material := range d.Materials {
			if _, known := w.textureNumbers[material.Texture]; known {
				continue
			}
			name, err := to.attachTexture(material.Texture)
			if err != nil {
				return err
			}
			if !slices.Contains(w.textureFiles, name) {
				w.textureFiles = append(w.textureFiles, name)
			}
			w.textureNumbers[material.Texture] = slices.Index(w.textureFiles, name)
		}
	}
	return to.create(file, func(destination io.Writer) error {
		w.Writer = bufio.NewWriter(destination)
		w.header()
		for _, d := range w.pieces {
			w.vertices(d)
		}
		first := 0
		for i, d := range w.pieces {
			w.faces(d, i, first)
			first += len(d.Positions)
		}
		return w.Flush()
	})
}

func (w *plyWriter) header() {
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
	for _, name := range w.textureFiles {
		w.WriteString("comment TextureFile " + name + "\n")
	}
	fmt.Fprintln(w, "element vertex", vertices)
	declare("float", "x", "y", "z", "nx", "ny", "nz")
	if w.mapped {
		declare("double", "s", "t") // a float would round when v is flipped
	}
	if w.colored {
		declare("uchar", "red", "green", "blue", "alpha")
	}
	fmt.Fprintln(w, "element face", faces)
	declare("list uchar int", "vertex_indices")
	declare("int", "piece")
	if w.textureFiles != nil {
		declare("int", "texnumber")
	}
	w.WriteString("end_header\n")
}

func (w *plyWriter) vertices(d mesh.Data) {
	level := func(share float64) byte { return byte(geom.Clamp(share, 0, 1)*math.MaxUint8 + 0.5) }
	for i := range d.Positions {
		record := appendLittleFloats(appendLittleFloats(w.AvailableBuffer(), d.Positions[i][:]...), d.Normals[i][:]...)
		uv, color := mgl32.Vec2{}, mgl32.Vec4{1, 1, 1, 1}
		if d.UVs != nil {
			uv = d.UVs[i]
		}
		if d.Colors != nil {
			color = d.Colors[i]
		}
		if w.mapped {
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(float64(uv[0])))
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(flippedV.toFile(float64(uv[1]))))
		}
		if w.colored {
			for _, channel := range color[:3] {
				record = append(record, level(sRGB.toFile(float64(channel))))
			}
			record = append(record, level(float64(color[3])))
		}
		w.Write(record)
	}
}

func (w *plyWriter) faces(d mesh.Data, piece, firstVertex int) {
	for face := range len(d.Indices) / 3 {
		record := append(w.AvailableBuffer(), 3)
		for _, vertex := range d.Indices[3*face:][:3] {
			record = binary.LittleEndian.AppendUint32(record, uint32(firstVertex)+vertex)
		}
		record = binary.LittleEndian.AppendUint32(record, uint32(piece))
		if w.textureFiles != nil {
			material := 0
			if d.FaceMaterials != nil {
				material = int(d.FaceMaterials[face])
			}
			record = binary.LittleEndian.AppendUint32(record, uint32(w.textureNumbers[d.Materials[material].Texture]))
		}
		w.Write(record)
	}
}
