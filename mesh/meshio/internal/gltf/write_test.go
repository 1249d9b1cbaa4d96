package gltf_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
)

func shardsOf(t *testing.T, m *mesh.Mesh, count int) (pieces []meshio.Piece) {
	t.Helper()
	sites, err := fracture.Sites(m, count, nil, 1)
	fixture.Must(t, err)
	shards, err := fracture.Voronoi(m, sites, nil, nil)
	fixture.Must(t, err)
	for i, shard := range shards {
		pieces = append(pieces, meshio.Piece{Name: fmt.Sprint("shard", i), Mesh: shard})
	}
	return pieces
}

// interiorBox has only faces that a cut exposed.
func interiorBox(t *testing.T, low, high mgl32.Vec3) meshio.Piece {
	t.Helper()
	d := specimen.Box(low, high).Data()
	d.Materials = []mesh.Material{mesh.DefaultInterior()}
	m, err := mesh.New(d)
	fixture.Must(t, err)
	return meshio.Piece{Name: "box", Mesh: m}
}

// wavingBox has a skeleton of two trees, and keys that glTF wouldn't take as they are.
func wavingBox(t *testing.T, reach float32) meshio.Piece {
	t.Helper()
	d := specimen.Cube(1).Data()
	for _, p := range d.Positions {
		d.Joints, d.Weights = append(d.Joints, [4]uint16{0, 1, 2, 2}), append(d.Weights, mgl32.Vec4{1.3 - p[1], 1 + p[1], 0.1, 0})
	}
	m, err := mesh.New(d)
	fixture.Must(t, err)
	rest, still := mesh.NoTransform(), mgl32.Ident4()
	rig := &mesh.Rig{
		Mesh:     m,
		Skeleton: mesh.Skeleton{{Name: "hip", Parent: -1, Rest: rest, InverseBind: still}, {Name: "arm", Rest: rest, InverseBind: still}, {Name: "hat", Parent: -1, Rest: rest, InverseBind: still}},
		Animations: []mesh.Animation{{Name: "wave", Channels: []mesh.Channel{
			{Joint: 1, Property: mesh.Translation, Times: []float32{0}, Values: []mgl32.Vec4{{9}}},
			{Joint: 1, Property: mesh.Translation, Times: []float32{0, 1, 1}, Values: []mgl32.Vec4{{}, {reach}, {}}},
			{Joint: 0, Property: mesh.Rotation, Interpolation: mesh.Cubic, Times: []float32{0}, Values: []mgl32.Vec4{{}, {0, 1, 0, 1}, {}}},
		}}, {Name: "empty"}},
	}
	return meshio.Piece{Name: "waver", Mesh: m, Rig: rig}
}

func everyMaterialField(t *testing.T) mesh.Material {
	t.Helper()
	m := fixture.Textured("lamp", "lamp.png", fixture.Picture(t, 2))
	m.Texture.Wrap, m.Texture.Pixelated = [2]mesh.Wrap{mesh.Clamp, mesh.Mirror}, true
	m.Metallic, m.Roughness, m.Emissive, m.AlphaCutoff, m.DoubleSided = 0.25, 0.7, mgl32.Vec3{4, 1, 0}, 0.3, true
	other := &mesh.Texture{Name: "other.png", Data: []byte(fixture.Picture(t, 3))}
	m.NormalTexture, m.MetallicRoughnessTexture, m.OcclusionTexture, m.EmissiveTexture = other, other, other, other
	tiled := *other
	tiled.UVSet, tiled.Transform = 1, mesh.UVTransform{Scale: mgl32.Vec2{8, 2}, Rotation: 0.3, Offset: mgl32.Vec2{0.1, 0}}
	m.OcclusionTexture, m.OcclusionStrength, m.NormalScale = &tiled, 0.4, -2
	m.Transmission, m.Extras = 0.6, `{"sound":"clink"}`
	m.Extensions = &mesh.Extensions{
		JSON:     `{"KHR_materials_clearcoat":{"clearcoatNormalTexture":{"index":0,"scale":3},"clearcoatTexture":{"index":1}},"KHR_materials_ior":{"ior":1.4}}`,
		Textures: []*mesh.Texture{&tiled, m.Texture},
	}
	return m
}

func gifMaterial(t *testing.T) mesh.Material {
	t.Helper()
	var encoded bytes.Buffer
	fixture.Must(t, gif.Encode(&encoded, image.NewGray(image.Rect(0, 0, 2, 2)), nil))
	return fixture.Textured("\"old\"\n", "../öld #1.gif", encoded.String())
}

func documentIn(t *testing.T, path string) (doc gltf.Document) {
	t.Helper()
	content, err := os.ReadFile(path)
	fixture.Must(t, err)
	fixture.Must(t, json.Unmarshal(content, &doc))
	return doc
}

func savedDocument(t *testing.T, pieces ...meshio.Piece) gltf.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.gltf")
	fixture.Must(t, meshio.Save(path, pieces))
	return documentIn(t, path)
}

func extrasOfPiece(t *testing.T, node gltf.NodeJSON) (extras gltf.PieceExtras) {
	t.Helper()
	fixture.Must(t, json.Unmarshal(node.Extras, &extras))
	return extras
}

func TestPiecesAreNodesThatDescribeTheirBodies(t *testing.T) {
	left, right := interiorBox(t, mgl32.Vec3{}, mgl32.Vec3{1, 2, 3}), interiorBox(t, mgl32.Vec3{1}, mgl32.Vec3{2, 2, 3})
	left.Density, left.Colliders = 2, []mesh.Data{left.Mesh.Triangles()}
	doc := savedDocument(t, left, right)
	node := doc.Nodes[0]
	want := gltf.PieceExtras{
		Mass: 12, Volume: 6, Centre: [3]float64{0.5, 1, 1.5}, Inertia: []float64{13, 0, 0, 0, 10, 0, 0, 0, 5},
		Neighbours: []int{1}, NeighbourNames: []string{"box-2"}, BondAreas: []float64{6},
	}
	got := extrasOfPiece(t, node)
	if slices.EqualFunc(got.Inertia, want.Inertia, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
		got.Inertia = want.Inertia
	}
	if !reflect.DeepEqual(got, want) || *node.Translation != [3]float64{0.5, 1, 1.5} || extrasOfPiece(t, doc.Nodes[1]).Mass != 6000 {
		t.Errorf("at %v: %+v, want %+v", *node.Translation, got, want)
	}
	positions := doc.Accessors[doc.Meshes[*node.Mesh].Primitives[0].Attributes["POSITION"]]
	if positions.Count != 24 || !slices.Equal(positions.Min, []float64{-0.5, -1, -1.5}) {
		t.Errorf("the positions are %+v", positions)
	}
	if hull := doc.Nodes[node.Children[0]]; hull.Name != "box_hull1-convcolonly" || !strings.Contains(string(hull.Extras), "collider") {
		t.Errorf("the collider is %+v", hull)
	}

	paths, err := meshio.SaveEach(t.TempDir(), "gltf", []meshio.Piece{left, right})
	fixture.Must(t, err)
	if alone := extrasOfPiece(t, documentIn(t, paths[1]).Nodes[0]); len(alone.Neighbours) != 0 || !slices.Equal(alone.NeighbourNames, []string{"box"}) {
		t.Errorf("in a file of its own: %+v", alone)
	}
}

func findNeighbours(t *testing.T, pieces []meshio.Piece) (all [][]int) {
	t.Helper()
	for _, node := range savedDocument(t, pieces...).Nodes {
		all = append(all, extrasOfPiece(t, node).Neighbours)
	}
	return all
}

func TestNeighboursShareSurface(t *testing.T) {
	unit := func(x, y, z float32) meshio.Piece {
		return interiorBox(t, mgl32.Vec3{x, y, z}, mgl32.Vec3{x + 1, y + 1, z + 1})
	}
	// The first is met by a corner of a face, an edge, nothing, and a face that no cut made.
	pieces := []meshio.Piece{unit(0, 0, 0), unit(1, 0.9, 0.9), unit(-1, -1, 0), unit(0, 1.01, -0.5), {Mesh: specimen.Box(mgl32.Vec3{0, 0, -1}, mgl32.Vec3{1, 1, 0}).Mesh()}}
	if got := findNeighbours(t, pieces); !reflect.DeepEqual(got, [][]int{{1}, {0}, {}, {}, {}}) {
		t.Errorf("the neighbours are %v", got)
	}
}

func TestNeighboursDoNotDependOnUnitsOrPlace(t *testing.T) {
	shards := shardsOf(t, specimen.Blob(1, 0.1, 24).Mesh(), 8)
	want := findNeighbours(t, shards)
	if slices.ContainsFunc(want, func(others []int) bool { return len(others) == 0 }) {
		t.Errorf("a shard has no neighbours: %v", want)
	}
	for _, matrix := range []mgl32.Mat4{mgl32.Scale3D(0.01, 0.01, 0.01), mgl32.Scale3D(500, 500, 500), mgl32.Translate3D(1000, 0, 0)} {
		var moved []meshio.Piece
		for _, shard := range shards {
			moved = append(moved, meshio.Piece{Mesh: shard.Mesh.Transformed(matrix)})
		}
		if got := findNeighbours(t, moved); !reflect.DeepEqual(got, want) {
			t.Errorf("under %v: %v, want %v", matrix, got, want)
		}
	}
}

func TestPivotsCostNoPrecisionAwayFromZero(t *testing.T) {
	for _, shard := range shardsOf(t, specimen.Blob(1, 0.1, 16).Mesh(), 12) {
		centre := shard.Mesh.Mass(1).Centre
		pivot := gltf.RoundedPivot(shard.Mesh, centre)
		if pivot.Sub(centre).Len() > 3e-7 {
			t.Errorf("the pivot is %v, want %v", pivot, centre)
		}
		for _, p := range shard.Mesh.Triangles().Positions {
			for axis, x := range p {
				offset := x - pivot[axis]
				if miss := mgl32.Abs(offset + pivot[axis] - x); miss > 6e-8 || miss > 0 && mgl32.Abs(offset) <= mgl32.Abs(x) {
					t.Fatalf("%g about %g is out by %g", x, pivot[axis], miss)
				}
			}
		}
	}
}

func TestPiecesShareSkinsAndAnimations(t *testing.T) {
	rigid := wavingBox(t, 1)
	rigid.Rig = nil
	doc := savedDocument(t, wavingBox(t, 1), wavingBox(t, 1), wavingBox(t, 2), rigid)
	if len(doc.Skins) != 2 || *doc.Nodes[1].Skin != 0 || *doc.Nodes[2].Skin != 1 || len(doc.Animations) != 1 || len(doc.Animations[0].Channels) != 4 {
		t.Errorf("the skins are %+v and the animations %+v", doc.Skins, doc.Animations)
	}
	if _, skinned := doc.Meshes[*doc.Nodes[3].Mesh].Primitives[0].Attributes["JOINTS_0"]; skinned || doc.Nodes[3].Skin != nil {
		t.Error("a piece with no rig has a skin")
	}
}

func TestImagesAreWrittenOnceAsPNGOrJPEG(t *testing.T) {
	doc := savedDocument(t, meshio.Piece{Mesh: fixture.Confetti(t, everyMaterialField(t), gifMaterial(t))}, meshio.Piece{Mesh: fixture.Confetti(t, everyMaterialField(t))})
	if len(doc.Images) != 3 || doc.Images[2].MimeType != "image/png" || doc.Images[2].URI != "%C3%B6ld__1.png" {
		t.Errorf("the images are %+v", doc.Images)
	}
}

func TestBadPiecesLeaveNoGLTF(t *testing.T) {
	box := specimen.Cube(1).Mesh()
	for cause, piece := range map[string]meshio.Piece{
		"density":     {Mesh: box, Density: -1},
		"no skeleton": {Mesh: box, Rig: &mesh.Rig{Mesh: box}},
		"collider 1":  {Mesh: box, Colliders: []mesh.Data{{Indices: []uint32{0, 1, 2}}}},
		"bad.png":     {Mesh: fixture.Confetti(t, everyMaterialField(t), fixture.Textured("bad", "bad.png", "text"))},
	} {
		folder := t.TempDir()
		if err := meshio.Save(filepath.Join(folder, "out.gltf"), []meshio.Piece{piece}); err == nil || !strings.Contains(err.Error(), cause) || len(fixture.Listing(t, folder)) > 0 {
			t.Errorf("%s: %v, leaving %d files", cause, err, len(fixture.Listing(t, folder)))
		}
	}
	if _, err := gltf.GlbSize(1000, 4<<30-1000); err == nil {
		t.Error("a GLB over 4 GiB is allowed")
	}
}

func TestWrittenGLTFReadsBackTheSame(t *testing.T) {
	glass := mesh.Material{Name: "glass", Color: mgl32.Vec4{0.001, 0.3333333, 0.9, 0.7}, Roughness: 0.123}
	leaf := fixture.Textured("leaf", "leaf.png", fixture.Picture(t, 4))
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
	fixture.Must(t, err)
	for _, file := range []string{"my pieces.GLB", "my pieces.gltf"} {
		piece := meshio.Piece{Mesh: original, Colliders: []mesh.Data{specimen.Cube(1).Data()}}
		back := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), file), piece).Mesh
		if !reflect.DeepEqual(back.Materials(), original.Materials()) {
			t.Errorf("%s: the materials are %+v, want %+v", file, back.Materials(), original.Materials())
		}
		if got, want := fixture.DescribeCorners(back), fixture.DescribeCorners(original); !slices.Equal(got, want) {
			t.Errorf("%s: the corners differ: %d from %s, want %d from %s", file, len(got), got[0], len(want), want[0])
		}
	}
}

func TestWrittenShardsReadBackClosed(t *testing.T) {
	shards := shardsOf(t, specimen.Blob(1, 0.1, 24).Mesh(), 10)
	paths, err := meshio.SaveEach(t.TempDir(), "glb", shards)
	fixture.Must(t, err)
	for i, path := range paths {
		back, err := meshio.LoadFile(path)
		fixture.Must(t, err)
		if want := shards[i].Mesh.Volume(); !back.Mesh.Closed() || math.Abs(back.Mesh.Volume()/want-1) > 1e-5 {
			t.Errorf("shard %d has %d open edges and the volume %g, want %g", i, back.Mesh.OpenEdges(), back.Mesh.Volume(), want)
		}
	}
}

func TestWrittenRigMovesTheSame(t *testing.T) {
	waving := func(rig *mesh.Rig) (low, high mgl32.Vec3) {
		fixture.Must(t, rig.Check())
		wave, err := rig.Animation("wave")
		fixture.Must(t, err)
		posed, err := rig.Mesh.Posed(rig.Pose(wave, 0.5))
		fixture.Must(t, err)
		return posed.Bounds()
	}
	piece := wavingBox(t, 3)
	wantLow, wantHigh := waving(piece.Rig)
	low, high := waving(fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), "out.glb"), piece).Rig)
	if low.Sub(wantLow).Len()+high.Sub(wantHigh).Len() > 1e-5 {
		t.Errorf("it reaches from %v to %v, want %v to %v", low, high, wantLow, wantHigh)
	}
}
