package gltf_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/slicer"
)

func interiorArea(m *mesh.Mesh) (area float64) {
	d := m.Triangles()
	for face, material := range d.FaceMaterials {
		if corners := meshdata.Picked(d.Positions, d.Indices[3*face:][:3]); d.Materials[material].Interior {
			area += float64(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len()) / 2
		}
	}
	return area
}

func TestBondsAccountForEveryCrack(t *testing.T) {
	ring := specimen.Torus(2, 1, 40).Mesh()
	cuts := []meshio.Piece{{Mesh: ring}}
	for _, normal := range []mgl32.Vec3{{0, 1, 0.1}, {1, 0.3, 0}, {0.2, 0, 1}} {
		result, err := slicer.Cut(cuts[0].Mesh, slicer.Plane{Normal: normal, Offset: 0.1}, nil) // so faces meet only in part
		fixture.Must(t, err)
		cuts = cuts[1:]
		for _, piece := range result.Pieces {
			cuts = append(cuts, meshio.Piece{Mesh: piece.Mesh})
		}
	}
	for _, pieces := range [][]meshio.Piece{cuts, shardsOf(t, ring, 30)} {
		nodes := savedDocument(t, pieces...).Nodes
		for i, node := range nodes {
			own, bonded := extrasOfPiece(t, node), 0.0
			for n, area := range own.BondAreas {
				bonded += area
				if other := extrasOfPiece(t, nodes[own.Neighbours[n]]); other.BondAreas[slices.Index(other.Neighbours, i)] != area {
					t.Errorf("%d and %d disagree on their bond", i, own.Neighbours[n])
				}
			}
			if want := interiorArea(pieces[i].Mesh); math.Abs(bonded-want) > 1e-4*(1+want) {
				t.Errorf("piece %d of %d has bonds of %g m², and cracks of %g", i, len(pieces), bonded, want)
			}
		}
	}
}

func TestParentsSumTheirChildren(t *testing.T) {
	block := func(x, y float32) meshio.Piece { return interiorBox(t, mgl32.Vec3{x, y}, mgl32.Vec3{x + 1, y + 1, 3}) }
	pieces := []meshio.Piece{
		{Name: "left", Children: []meshio.Piece{block(0, 0), block(0, 1)}, Extras: json.RawMessage(`{"hp":5,"mass":1}`)},
		{Name: "right", Children: []meshio.Piece{block(1, 0), block(1, 1)}},
	}
	doc := savedDocument(t, pieces...)
	whole := extrasOfPiece(t, savedDocument(t, interiorBox(t, mgl32.Vec3{}, mgl32.Vec3{1, 2, 3})).Nodes[0])
	left, child := extrasOfPiece(t, doc.Nodes[0]), extrasOfPiece(t, doc.Nodes[1])
	if left.Mass != whole.Mass || left.Centre != whole.Centre || !slices.EqualFunc(left.Inertia, whole.Inertia, func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
		t.Errorf("the parent is %+v, want %+v", left, whole)
	}
	if !slices.Equal(left.Neighbours, []int{3}) || left.BondAreas[0] != 6 || !slices.Equal(child.Neighbours, []int{2, 4}) || !slices.Equal(child.BondAreas, []float64{3, 3}) {
		t.Errorf("the parent is %+v, and its child %+v", left, child)
	}
	if doc.Nodes[0].Mesh != nil || !slices.Equal(doc.Scenes[0].Nodes, []int{0, 3}) || string(gltf.FieldsOf(doc.Nodes[0].Extras)["hp"]) != "5" {
		t.Errorf("the nodes are %+v", doc.Nodes)
	}
	for _, format := range meshio.Formats() {
		paths, err := meshio.SaveEach(t.TempDir(), format, pieces)
		fixture.Must(t, err)
		back, err := meshio.LoadFile(paths[1])
		fixture.Must(t, err)
		fixture.WantBounds(t, back.Mesh, mgl32.Vec3{1}, mgl32.Vec3{2, 2, 3})
	}
}

func TestPhysicsMakesBodiesWithHarmlessNames(t *testing.T) {
	wheel := interiorBox(t, mgl32.Vec3{}, mgl32.Vec3{1, 2, 3})
	wheel.Name, wheel.Colliders = "cart_Wheel_001", []mesh.Data{wheel.Mesh.Triangles()}
	post := wheel
	post.Name, post.Fixed = "a$colour", true
	path := filepath.Join(t.TempDir(), "out.gltf")
	_, err := meshio.SaveOptions{Physics: true}.Save(path, []meshio.Piece{wheel, post})
	fixture.Must(t, err)
	doc := documentIn(t, path)
	body := doc.Nodes[0]
	if *body.Extensions.Body.Motion != (gltf.MotionJSON{Type: "dynamic", Mass: 6000}) || doc.Nodes[1].Extensions.Body.Motion.Type != "static" {
		t.Errorf("the bodies are %+v", doc.Nodes[:2])
	}
	shape := doc.Extensions.Physics.Shapes[*doc.Nodes[body.Children[1]].Extensions.Body.Collider.Shape]
	if hull := doc.Accessors[doc.Meshes[*shape.Convex.Mesh].Primitives[0].Attributes["POSITION"]]; hull.Count != 8 || hull.Max[2] != 1.5 {
		t.Errorf("the hull is %+v", hull)
	}
	back, err := meshio.LoadOptions{Objects: true}.LoadFile(path)
	fixture.Must(t, err)
	if !slices.Equal(back.ObjectNames, []string{"cart_Wheel_piece_001", "a_colour"}) || !strings.Contains(string(back.Objects[0].Extras), "mass") {
		t.Errorf("it reads back as %+v", back.Objects)
	}
	wheel.Colliders = nil
	if _, err := (meshio.SaveOptions{Physics: true}).Save(path, []meshio.Piece{wheel}); err == nil {
		t.Error("a body with no colliders would fall through the floor")
	}
}

// tumble spins and falls for half of its time, and then rests.
func tumble(seconds int) (keys []meshio.Key) {
	for step := range 60*seconds + 1 {
		time := float32(step) / 60
		moved := min(time, float32(seconds)/2)
		keys = append(keys, meshio.Key{Time: time, Position: mgl32.Vec3{moved, -moved * moved}, Rotation: mgl32.QuatRotate(9*moved, mgl32.Vec3{0, 0.6, 0.8})})
	}
	return keys
}

func TestMotionPlaysBackWithFewerKeys(t *testing.T) {
	moving, still := interiorBox(t, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{2, 3, 4}), interiorBox(t, mgl32.Vec3{9}, mgl32.Vec3{10, 1, 1})
	moving.Name, moving.Motion = "moving", tumble(4)
	still.Motion = []meshio.Key{{Rotation: mgl32.QuatIdent()}, {Time: 4, Rotation: mgl32.QuatIdent()}}
	path := filepath.Join(t.TempDir(), "out.glb")
	all := fixture.SaveAndLoad(t, path, meshio.Piece{Children: []meshio.Piece{moving, still}}).Rig.Animations[0]
	if len(all.Channels) != 2 || len(all.Channels[0].Times) > 130 || len(all.Channels[1].Times) > 20 {
		t.Fatalf("there are %d channels, of %d keys and then %d", len(all.Channels), len(all.Channels[0].Times), len(all.Channels[1].Times))
	}
	back, err := meshio.LoadOptions{Only: []string{"moving"}}.LoadFile(path)
	fixture.Must(t, err)
	for _, key := range moving.Motion {
		posed, err := back.Rig.Mesh.Posed(back.Rig.Pose(&back.Rig.Animations[0], key.Time))
		fixture.Must(t, err)
		low, high := posed.Bounds()
		wantLow, wantHigh := moving.Mesh.Transformed(meshio.Object{Position: key.Position, Rotation: key.Rotation}.Transform()).Bounds()
		if miss := max(low.Sub(wantLow).Len(), high.Sub(wantHigh).Len()); miss > 0.02 {
			t.Fatalf("at %g s it is out by %g", key.Time, miss)
		}
	}
}

func TestAFolderOfGLBSharesTexturesOrSaysTheCost(t *testing.T) {
	m := fixture.Confetti(t, fixture.Textured("a", "a.png", fixture.Picture(t, 1)+strings.Repeat("\x00", gltf.CostlyCopies)))
	for _, share := range []bool{false, true} {
		folder := t.TempDir()
		saved, err := meshio.SaveOptions{ShareTextures: share}.SaveEach(folder, "glb", []meshio.Piece{{Name: "a", Mesh: m}, {Name: "b", Mesh: m}})
		fixture.Must(t, err)
		back, err := meshio.LoadFile(saved.Files[1])
		fixture.Must(t, err)
		small := len(fixture.Listing(t, folder)["b.glb"]) < gltf.CostlyCopies
		if back.Mesh.Materials()[0].Texture == nil || small != share || (len(saved.Warnings) == 0) != share {
			t.Errorf("sharing %v: small %v, warnings %q", share, small, saved.Warnings)
		}
	}
}
