package slicer_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func lightmapUV(p v3) mgl32.Vec2 { return mgl32.Vec2{p[0] + 2*p[1], p[2] - p[1]} }

// withAttributes maps flat faces by position, and leaves their tangents to be worked out.
func withAttributes(faces specimen.Faces) mesh.Data {
	d := mesh.Data{ExtraUVs: make([][]mgl32.Vec2, 2)}
	for _, face := range faces {
		d.Sizes = append(d.Sizes, uint32(len(face)))
		for _, p := range face {
			d.Indices = append(d.Indices, uint32(len(d.Positions)))
			d.Positions = append(d.Positions, p)
			d.UVs = append(d.UVs, mgl32.Vec2{p.Dot(v3{1, 0.3, 0.5}), p.Dot(v3{-0.2, 1, 0.7})})
			d.ExtraUVs[0] = append(d.ExtraUVs[0], mgl32.Vec2{7, 7})
			d.ExtraUVs[1] = append(d.ExtraUVs[1], lightmapUV(p))
		}
	}
	d.Tangents = make([]mgl32.Vec4, len(d.Positions))
	return d
}

// checkTangents holds each triangle's tangents to its UVs, as a normal map needs.
func checkTangents(t *testing.T, d mesh.Data) {
	t.Helper()
	if len(d.Tangents) != len(d.Positions) {
		t.Fatalf("there are %d tangents for %d positions", len(d.Tangents), len(d.Positions))
	}
	for c := range slices.Chunk(d.Indices, 3) {
		ab, ac := d.Positions[c[1]].Sub(d.Positions[c[0]]), d.Positions[c[2]].Sub(d.Positions[c[0]])
		toB, toC := d.UVs[c[1]].Sub(d.UVs[c[0]]), d.UVs[c[2]].Sub(d.UVs[c[0]])
		det := toB[0]*toC[1] - toC[0]*toB[1]
		if math.Abs(float64(det)) < 1e-3 {
			continue
		}
		right := ab.Mul(toC[1]).Sub(ac.Mul(toB[1])).Mul(1 / det).Normalize()
		down := ac.Mul(toB[0]).Sub(ab.Mul(toC[0])).Mul(1 / det)
		for _, i := range c {
			tangent := d.Tangents[i]
			bitangent := d.Normals[i].Cross(tangent.Vec3()).Mul(tangent[3])
			if tangent.Vec3().Sub(right).Len() > 1e-2 || bitangent.Dot(down) >= 0 || mgl32.Abs(tangent[3]) != 1 {
				t.Fatalf("at %v the tangent is %v, but u grows along %v and v along %v", d.Positions[i], tangent, right, down)
			}
		}
	}
}

func checkAttributes(t *testing.T, m *mesh.Mesh) {
	t.Helper()
	d := m.Triangles()
	checkTangents(t, d)
	for corner, i := range d.Indices {
		want := [2]mgl32.Vec2{{7, 7}, lightmapUV(d.Positions[i])}
		if d.Materials[d.FaceMaterials[corner/3]].Interior {
			want = [2]mgl32.Vec2{d.UVs[i], d.UVs[i]}
		}
		for set := range want {
			if got := d.ExtraUVs[set][i]; got.Sub(want[set]).Len() > 1e-4 {
				t.Fatalf("at %v, extra set %d has %v, want %v", d.Positions[i], set, got, want[set])
			}
		}
	}
}

func TestTangentsAndExtraUVsSurviveEveryCut(t *testing.T) {
	for _, faces := range []specimen.Faces{specimen.Cube(1), specimen.U().Inverted(), specimen.U()[1:]} {
		m, _, err := mesh.Mend(withAttributes(faces))
		if err != nil {
			t.Fatal(err)
		}
		pieces := []*mesh.Mesh{m}
		for _, half := range mustCut(t, m, plane(1, 2, 3, 1.5), nil).Pieces {
			for _, quarter := range mustCut(t, half.Mesh, plane(1, -1, 0, 0), nil).Pieces {
				pieces = append(pieces, quarter.Mesh)
			}
		}
		sites, _ := fracture.Sites(m, 12, nil, 1)
		cells, err := fracture.Voronoi(m, sites, nil, nil)
		if err != nil || len(cells) < 5 || len(pieces) < 4 {
			t.Fatalf("got %d cells, %d pieces and %v", len(cells), len(pieces), err)
		}
		for _, piece := range append(pieces, cells...) {
			checkAttributes(t, piece)
		}
	}
}

func TestGivenTangentsAreKeptAndTurned(t *testing.T) {
	m, err := mesh.New(withAttributes(specimen.Cube(1)))
	if err != nil {
		t.Fatal(err)
	}
	checkTangents(t, m.Transformed(mgl32.HomogRotate3DX(1).Mul4(mgl32.Scale3D(-1, 2, 3))).Triangles())

	d := m.Triangles()
	d.Joints = make([][4]uint16, len(d.Positions))
	d.Weights = slices.Repeat([]mgl32.Vec4{{1}}, len(d.Positions))
	skin, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	rig := &mesh.Rig{Mesh: skin, Skeleton: mesh.Skeleton{{Parent: -1, Rest: mesh.NoTransform(), InverseBind: mgl32.Ident4()}}}
	result, err := slicer.CutRig(rig, mesh.Pose{mgl32.HomogRotate3DZ(1)}, plane(1, 2, 3, 0.5), nil)
	if err != nil || len(result.Pieces) != 2 {
		t.Fatalf("got %d pieces and %v", len(result.Pieces), err)
	}
	for _, piece := range result.Pieces {
		checkTangents(t, piece.Mesh.Triangles())
		checkTangents(t, piece.Rig.Mesh.Triangles())
	}

	clear(d.UVs) // so the tangents can only come from those given
	unmapped, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	for _, tangent := range unmapped.Triangles().Tangents {
		if !slices.Contains(d.Tangents, tangent) {
			t.Fatalf("the tangent %v was not given", tangent)
		}
	}
}

func TestPlainMeshesGainNoAttributes(t *testing.T) {
	d := mustCut(t, specimen.Cube(1).Mesh(), plane(1, 2, 3, 0.5), nil).Pieces[0].Mesh.Triangles()
	if d.Tangents != nil || d.ExtraUVs != nil {
		t.Errorf("got %d tangents and %d extra sets of UVs", len(d.Tangents), len(d.ExtraUVs))
	}
}
