package meshio

import (
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func TestWrittenGLTFReadsBackTheSame(t *testing.T) {
	glass := mesh.Material{Name: "glass", Color: mgl32.Vec4{0.001, 0.3333333, 0.9, 0.7}, Roughness: 0.123}
	leaf := textured("leaf", "leaf.png", picture(t, 4))
	leaf.Blend = true
	d := specimen.Blob(1, 0.1, 12).Moved(mgl32.Translate3D(30, 4, -4)).Mesh().Triangles() // away from zero, a pivot costs no precision
	d.Materials, d.UVs, d.Colors = []mesh.Material{everyMaterialField(t), glass, leaf, mesh.DefaultInterior()}, nil, nil
	for face := range d.FaceMaterials {
		d.FaceMaterials[face] = uint16(face % len(d.Materials))
	}
	for _, n := range d.Normals {
		d.UVs, d.Colors = append(d.UVs, n.Vec2()), append(d.Colors, n.Add(mgl32.Vec3{1, 1, 1}).Mul(0.5).Vec4(0.7))
	}
	original, err := mesh.New(d)
	must(t, err)
	for _, file := range []string{"my pieces.GLB", "my pieces.gltf"} {
		piece := Piece{Mesh: original, Colliders: []mesh.Data{specimen.Cube(1).Data()}}
		back := saveAndLoad(t, filepath.Join(t.TempDir(), file), piece).Mesh
		if !reflect.DeepEqual(back.Materials(), original.Materials()) {
			t.Errorf("%s: the materials are %+v, want %+v", file, back.Materials(), original.Materials())
		}
		if got, want := describeCorners(back), describeCorners(original); !slices.Equal(got, want) {
			t.Errorf("%s: the corners differ: %d from %s, want %d from %s", file, len(got), got[0], len(want), want[0])
		}
	}
}

func TestWrittenShardsReadBackClosed(t *testing.T) {
	shards := shardsOf(t, specimen.Blob(1, 0.1, 24).Mesh(), 10)
	paths, err := SaveEach(t.TempDir(), "glb", shards)
	must(t, err)
	for i, path := range paths {
		back, err := LoadFile(path)
		must(t, err)
		if want := shards[i].Mesh.Volume(); !back.Mesh.Closed() || math.Abs(back.Mesh.Volume()/want-1) > 1e-5 {
			t.Errorf("shard %d has %d open edges and the volume %g, want %g", i, back.Mesh.OpenEdges(), back.Mesh.Volume(), want)
		}
	}
}

func TestWrittenRigMovesTheSame(t *testing.T) {
	waving := func(rig *mesh.Rig) (low, high mgl32.Vec3) {
		must(t, rig.Check())
		wave, err := rig.Animation("wave")
		must(t, err)
		posed, err := rig.Mesh.Posed(rig.Pose(wave, 0.5))
		must(t, err)
		return posed.Bounds()
	}
	piece := wavingBox(t, 3)
	wantLow, wantHigh := waving(piece.Rig)
	low, high := waving(saveAndLoad(t, filepath.Join(t.TempDir(), "out.glb"), piece).Rig)
	if low.Sub(wantLow).Len()+high.Sub(wantHigh).Len() > 1e-5 {
		t.Errorf("it reaches from %v to %v, want %v to %v", low, high, wantLow, wantHigh)
	}
}
