package meshio

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// writeSTL writes the binary form, which holds only triangles: no names, materials or UVs.
func writeSTL(to *output, file string, pieces []Piece) error {
	pieces = leavesOf(pieces)
	return to.create(file, func(destination io.Writer) error {
		w, count := bufio.NewWriter(destination), 0
		for _, piece := range pieces {
			count += piece.Mesh.TriangleCount()
		}
		w.Write(binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-*s", stlTitleBytes, "Written by Sunder"), uint32(count)))
		for _, piece := range pieces {
			d := piece.Mesh.Triangles()
			for i := 0; i < len(d.Indices); i += 3 {
				a, b, c := d.Positions[d.Indices[i]], d.Positions[d.Indices[i+1]], d.Positions[d.Indices[i+2]]
				normal := geom.Triangle{A: geom.From(a), B: geom.From(b), C: geom.From(c)}.AreaVector().Unit()
				if !normal.Finite() {
					normal = geom.Vec{}
				}
				n := normal.Vec3()
				facet := appendLittleFloats(w.AvailableBuffer(), n[0], n[1], n[2], a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2])
				w.Write(append(facet, 0, 0))
			}
		}
		return w.Flush()
	})
}

func appendLittleFloats(record []byte, values ...float32) []byte {
	for _, value := range values {
		record = binary.LittleEndian.AppendUint32(record, math.Float32bits(value))
	}
	return record
}
