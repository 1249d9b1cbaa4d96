package obj

import (
	"bufio"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// Write writes a save's files, and one library of materials for them all.
func Write(to *output.Save) error {
	library, materialNames, err := writeMTL(to)
	if err != nil {
		return err
	}
	return to.CreateEach(func(destination *bufio.Writer, file output.File) {
		w := writer{Writer: destination, to: to}
		w.WriteString("# Written by Sunder\n")
		if credit := to.Credit(); credit != "" {
			w.WriteString("# " + credit + "\n")
		}
		w.WriteString("mtllib " + library + "\n")
		taken := naming.Set{}
		for _, piece := range to.Leaves(file) {
			w.WriteString("o " + taken.Claim(naming.Label(piece.Name, "piece")) + "\n")
			w.object(meshdata.Flattened(piece.Mesh, false), materialNames)
		}
	})
}

type writer struct {
	*bufio.Writer
	to     *output.Save
	counts [3]int // of the entries written to each list, as numbering runs through the whole file
}

// point is what a "v" statement holds.
type point struct {
	position mgl32.Vec3
	color    mgl32.Vec4
}

func (w *writer) object(d mesh.Data, materialNames map[mesh.Material]string) {
	points := make([]point, len(d.Positions))
	for i, p := range d.Positions {
		points[i].position = p
		if d.Colors != nil {
			points[i].color = d.Colors[i]
		}
	}
	positions := writeList(w, positionList, points, func(line []byte, p point) []byte {
		line = w.to.AppendPosition(append(line, 'v'), p.position)
		if d.Colors != nil {
			line = appendColor(line, p.color)
		}
		return line
	})
	uvs := writeList(w, uvList, d.UVs, func(line []byte, uv mgl32.Vec2) []byte {
		return lex.FlippedV.AppendNumber(lex.AppendNumber(append(line, "vt"...), uv[0]), uv[1])
	})
	normals := writeList(w, normalList, d.Normals, func(line []byte, normal mgl32.Vec3) []byte {
		return lex.AppendVector(append(line, "vn"...), normal)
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
func writeList[T comparable](w *writer, list int, values []T, statement func([]byte, T) []byte) []int {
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

func appendColor(line []byte, color mgl32.Vec4) []byte {
	for _, channel := range color[:3] {
		line = lex.AppendNumber(line, float32(lex.SRGB.ToFile(float64(channel))))
	}
	if color[3] != 1 { // few readers expect a seventh number
		line = lex.AppendNumber(line, color[3])
	}
	return line
}
