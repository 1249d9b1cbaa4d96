package meshio

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// writeSTL writes only triangles: no names, materials or UVs.
func writeSTL(to *output, file string, pieces []Piece) error {
	pieces = leavesOf(pieces)
	for _, piece := range pieces {
		if hasCrowdedEdge(piece.Mesh) {
			to.crowded = append(to.crowded, piece.Name)
		}
	}
	title := "Written by Sunder"
	if credit := to.credit(); credit != "" {
		title = strings.ReplaceAll(credit, "COLOR=", "COLOR:")
	}
	return to.create(file, func(destination io.Writer) error {
		w := bufio.NewWriter(destination)
		if to.options.Origin == [3]float64{} {
			writeBinarySTL(w, to, title, pieces)
		} else {
			to.warn("it is ASCII STL, as the binary form can't hold positions so far from the origin")
			writeTextSTL(w, to, title, pieces)
		}
		return w.Flush()
	})
}

// hasCrowdedEdge finds more than two faces on an edge. In STL, which shares no vertices, nothing tells how they pair up.
func hasCrowdedEdge(m *mesh.Mesh) (crowded bool) {
	poly.Unpack((*poly.Mesh[mesh.Material])(m).Solid()).Edges(func(halves []poly.HalfEdge) {
		crowded = crowded || len(halves) > 2
	})
	return crowded
}

func (o *output) warnOfCrowdedEdges() {
	if o.crowded != nil {
		o.warn("more than two faces meet on an edge of %s, as at a wall of zero thickness; "+
			"3D printing programs call that non-manifold, and moving the cut a little avoids it", someOf(o.crowded))
	}
}

func eachFacet(pieces []Piece, visit func(normal mgl32.Vec3, corners [3]mgl32.Vec3)) {
	for _, piece := range pieces {
		d := piece.Mesh.Triangles()
		for i := 0; i < len(d.Indices); i += 3 {
			a, b, c := d.Positions[d.Indices[i]], d.Positions[d.Indices[i+1]], d.Positions[d.Indices[i+2]]
			normal := geom.Triangle{A: geom.From(a), B: geom.From(b), C: geom.From(c)}.AreaVector().Unit()
			if !normal.Finite() {
				normal = geom.Vec{}
			}
			visit(normal.Vec3(), [3]mgl32.Vec3{a, b, c})
		}
	}
}

// bracketedLink matches what can best be spared from a credit such as "Ann (https://example.com/ann)".
var bracketedLink = regexp.MustCompile(` \(https?://[^)]*\)`)

func writeBinarySTL(w *bufio.Writer, to *output, title string, pieces []Piece) {
	if len(title) > stlTitleBytes {
		to.warn("STL has room for only %d bytes of the model's credit, so pass it on yourself: %s", stlTitleBytes, title)
		title = bracketedLink.ReplaceAllString(title, "")
	}
	count := 0
	for _, piece := range pieces {
		count += piece.Mesh.TriangleCount()
	}
	padded := []byte(title + strings.Repeat(" ", stlTitleBytes))[:stlTitleBytes]
	w.Write(binary.LittleEndian.AppendUint32(padded, uint32(count)))
	eachFacet(pieces, func(normal mgl32.Vec3, corners [3]mgl32.Vec3) {
		facet := appendLittleFloats(w.AvailableBuffer(), normal[:]...)
		for _, corner := range corners {
			facet = appendLittleFloats(facet, corner[:]...)
		}
		w.Write(append(facet, 0, 0))
	})
}

func writeTextSTL(w *bufio.Writer, to *output, title string, pieces []Piece) {
	fmt.Fprintln(w, "solid", strings.ReplaceAll(title, "facet normal", "facet_normal"))
	eachFacet(pieces, func(normal mgl32.Vec3, corners [3]mgl32.Vec3) {
		facet := append(appendVector(append(w.AvailableBuffer(), "facet normal"...), normal), "\nouter loop"...)
		for _, corner := range corners {
			facet = to.appendPosition(append(facet, "\nvertex"...), corner)
		}
		w.Write(append(facet, "\nendloop\nendfacet\n"...))
	})
	fmt.Fprintln(w, "endsolid")
}

func appendLittleFloats(record []byte, values ...float32) []byte {
	for _, value := range values {
		record = binary.LittleEndian.AppendUint32(record, math.Float32bits(value))
	}
	return record
}
