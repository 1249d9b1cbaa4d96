package meshio

import (
	"bufio"
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

func writeOBJ(to *output, file string, pieces []Piece) error {
	library, err := to.mtl()
	if err != nil {
		return err
	}
	return to.create(file, func(destination io.Writer) error {
		w := objWriter{Writer: bufio.NewWriter(destination), to: to}
		w.WriteString("# Written by Sunder\n")
		if credit := to.credit(); credit != "" {
			w.WriteString("# " + credit + "\n")
		}
		w.WriteString("mtllib " + library.file + "\n")
		taken := nameSet{}
		for _, piece := range leavesOf(pieces) {
			w.WriteString("o " + taken.claim(label(piece.Name, "piece")) + "\n")
			w.object(flattened(piece.Mesh, false), library.names)
		}
		return w.Flush()
	})
}

type objWriter struct {
	*bufio.Writer
	to     *output
	counts [3]int // of the entries written to each list, as numbering runs through the whole file
}

// objPoint is what a "v" statement holds.
type objPoint struct {
	position mgl32.Vec3
	color    mgl32.Vec4
}

func (w *objWriter) object(d mesh.Data, materialNames map[mesh.Material]string) {
	points := make([]objPoint, len(d.Positions))
	for i, p := range d.Positions {
		points[i].position = p
		if d.Colors != nil {
			points[i].color = d.Colors[i]
		}
	}
	positions := writeList(w, objPosition, points, func(line []byte, p objPoint) []byte {
		line = w.to.appendPosition(append(line, 'v'), p.position)
		if d.Colors != nil {
			line = appendColor(line, p.color)
		}
		return line
	})
	uvs := writeList(w, objUV, d.UVs, func(line []byte, uv mgl32.Vec2) []byte {
		return flippedV.appendNumber(appendNumber(append(line, "vt"...), uv[0]), uv[1])
	})
	normals := writeList(w, objNormal, d.Normals, func(line []byte, normal mgl32.Vec3) []byte {
		return appendVector(append(line, "vn"...), normal)
	})
	current := -1
	for face := range len(d.Indices) / 3 {
		material := 0
		if d.FaceMaterials != nil {
			material = int(d.FaceMaterials[face])
		}
		if material != current {
			w.WriteString("usemtl " + materialNames[d.Materials[material]] + "\n")
			current = material
		}
		line := append(w.AvailableBuffer(), 'f')
		for _, vertex := range d.Indices[3*face:][:3] {
			line = append(strconv.AppendInt(append(line, ' '), int64(positions[vertex]), 10), '/')
			if len(uvs) > 0 {
				line = strconv.AppendInt(line, int64(uvs[vertex]), 10)
			}
			line = strconv.AppendInt(append(line, '/'), int64(normals[vertex]), 10)
		}
		w.Write(append(line, '\n'))
	}
}

// writeList writes each distinct value once, and returns the number by which faces refer to each.
func writeList[T comparable](w *objWriter, list int, values []T, statement func([]byte, T) []byte) []int {
	numbers, written := make([]int, len(values)), make(map[T]int, len(values))
	for i, value := range values {
		if numbers[i] = written[value]; numbers[i] == 0 {
			w.counts[list]++
			numbers[i], written[value] = w.counts[list], w.counts[list]
			w.Write(append(statement(w.AvailableBuffer(), value), '\n'))
		}
	}
	return numbers
}

func appendVector(line []byte, v mgl32.Vec3) []byte {
	return appendNumber(appendNumber(appendNumber(line, v[0]), v[1]), v[2])
}

func appendColor(line []byte, color mgl32.Vec4) []byte {
	for _, channel := range color[:3] {
		line = appendNumber(line, float32(sRGB.toFile(float64(channel))))
	}
	if color[3] != 1 { // few readers expect a seventh number
		line = appendNumber(line, color[3])
	}
	return line
}
