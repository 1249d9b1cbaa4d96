package stl

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// Write writes only triangles: no names, materials or UVs.
func Write(to *output.Save) error {
	title := "Written by Sunder"
	if credit := to.Credit(); credit != "" {
		title = strings.ReplaceAll(credit, "COLOR=", "COLOR:")
	}
	defer warnOfCrowdedEdges(to)
	return to.CreateEach(func(w *bufio.Writer, file output.File) {
		if to.Options.Origin == [3]float64{} {
			writeBinary(w, to, title, to.Leaves(file))
		} else {
			to.Warn("it is ASCII STL, as the binary form can't hold positions so far from the origin")
			writeText(w, to, title, to.Leaves(file))
		}
	})
}

// hasCrowdedEdge finds more than two faces on an edge. In STL, which shares no vertices, nothing tells how they pair up.
func hasCrowdedEdge(m *mesh.Mesh) (crowded bool) {
	poly.Unpack((*poly.Mesh[mesh.Material])(m).Solid()).Edges(func(halves []poly.HalfEdge) {
		crowded = crowded || len(halves) > 2
	})
	return crowded
}

func warnOfCrowdedEdges(to *output.Save) {
	var crowded []string
	for _, piece := range output.LeavesOf(to.Pieces) {
		if hasCrowdedEdge(piece.Mesh) {
			crowded = append(crowded, piece.Name)
		}
	}
	if crowded != nil {
		to.Warn("more than two faces meet on an edge of %s, as at a wall of zero thickness; "+
			"3D printing programs call that non-manifold, and moving the cut a little avoids it", naming.SomeOf(crowded))
	}
}

func eachFacet(pieces []output.Piece, visit func(normal mgl32.Vec3, corners [3]mgl32.Vec3)) {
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

func writeBinary(w *bufio.Writer, to *output.Save, title string, pieces []output.Piece) {
	if len(title) > titleBytes {
		to.Warn("STL has room for only %d bytes of the model's credit, so pass it on yourself: %s", titleBytes, title)
		title = bracketedLink.ReplaceAllString(title, "")
	}
	count := 0
	for _, piece := range pieces {
		count += piece.Mesh.TriangleCount()
	}
	padded := []byte(title + strings.Repeat(" ", titleBytes))[:titleBytes]
	w.Write(binary.LittleEndian.AppendUint32(padded, uint32(count)))
	eachFacet(pieces, func(normal mgl32.Vec3, corners [3]mgl32.Vec3) {
		facet := lex.AppendLittleFloats(w.AvailableBuffer(), normal[:]...)
		for _, corner := range corners {
			facet = lex.AppendLittleFloats(facet, corner[:]...)
		}
		w.Write(append(facet, 0, 0))
	})
}

func writeText(w *bufio.Writer, to *output.Save, title string, pieces []output.Piece) {
	fmt.Fprintln(w, "solid", strings.ReplaceAll(title, "facet normal", "facet_normal"))
	eachFacet(pieces, func(normal mgl32.Vec3, corners [3]mgl32.Vec3) {
		facet := append(lex.AppendVector(append(w.AvailableBuffer(), "facet normal"...), normal), "\nouter loop"...)
		for _, corner := range corners {
			facet = to.AppendPosition(append(facet, "\nvertex"...), corner)
		}
		w.Write(append(facet, "\nendloop\nendfacet\n"...))
	})
	fmt.Fprintln(w, "endsolid")
}
