package gltf_test

import (
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

// yard has a cart of two meshes, a shed whose body hangs from it, an invisible wall, and a tree with no body.
func yard() *fixture.GLTF {
	return fixture.NewGLTF().Set(`"extensionsRequired":["OMI_physics_body"],"extensionsUsed":["OMI_physics_body","OMI_physics_shape"],
	"extensions":{"OMI_physics_shape":{"shapes":[{"type":"box","box":{"size":[1,2,3]}},{"type":"capsule","capsule":{"radiusTop":1,"radiusBottom":1}},
		{"type":"trimesh","trimesh":{"mesh":0}},{"type":"sphere","radius":2}]}},
	"nodes":[
		{"name":"cart","translation":[5,0,0],"children":[1,2,3],"extensions":{"OMI_physics_body":{"motion":{"type":"dynamic","mass":20,"linearVelocity":[1,0,0]}}}},
		{"name":"bed","mesh":0,"scale":[2,2,2],"extensions":{"OMI_physics_body":{"collider":{"shape":0}}}},
		{"name":"axle","mesh":0},
		{"translation":[0,1,0],"rotation":[0,0,0.6,0.8],"extensions":{"OMI_physics_body":{"trigger":{"shape":1}}}},
		{"name":"shed","mesh":0,"children":[5]},
		{"extensions":{"OMI_physics_body":{"collider":{"shape":2}}}},
		{"name":"wall","extensions":{"OMI_physics_body":{"type":"kinematic"},"OMI_physics_shape":{"shape":3}}},
		{"name":"tree","mesh":0}]`)
}

func TestBodiesAreReadInTheModelsFrame(t *testing.T) {
	model := yard().Load(t, meshio.LoadOptions{Objects: true, Scale: 0.5})
	if len(model.Bodies) != 3 || model.Body != nil || len(model.Warnings) > 0 {
		t.Fatalf("the bodies are %+v, with the warnings %q", model.Bodies, model.Warnings)
	}
	cart, shed, wall := model.Bodies[0], model.Bodies[1], model.Bodies[2]
	for i, want := range []*mesh.Body{cart, cart, shed, nil} {
		if got := model.Objects[i]; got.Body != want {
			t.Errorf("%s is part of %+v, want %+v", got.Name, got.Body, want)
		}
	}
	want := &mesh.Body{Name: "cart", Mass: 20, Velocity: mgl32.Vec3{0.5}, Colliders: []mesh.Collider{
		{Size: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.QuatIdent(), Position: mgl32.Vec3{2.5}},
		{Shape: mesh.CapsuleCollider, Size: mgl32.Vec3{1, 1.5, 1}, Rotation: mgl32.Quat{V: mgl32.Vec3{2: 0.6}, W: 0.8}, Position: mgl32.Vec3{2.5, 0.5}, Trigger: true},
	}}
	if !reflect.DeepEqual(cart, want) {
		t.Errorf("the cart is %+v, want %+v", cart, want)
	}
	if c := shed.Colliders[0]; shed.Kind != mesh.Static || len(c.Mesh.Indices) != 12 || len(c.Mesh.Positions) != 4 || c.Size[0] != 0.5 {
		t.Errorf("the shed is %+v", shed)
	}
	if wall.Kind != mesh.Kinematic || wall.Colliders[0].Size != (mgl32.Vec3{2, 2, 2}) {
		t.Errorf("the wall is %+v", wall)
	}
	for only, mass := range map[string]float64{"cart": 20, "axle": 0} {
		if part := yard().Load(t, meshio.LoadOptions{Only: []string{only}}); len(part.Bodies) != 1 || part.Body.Mass != mass {
			t.Errorf("%s alone has the bodies %+v", only, part.Bodies)
		}
	}
}

func TestBodiesSurviveSaving(t *testing.T) {
	model := yard().Load(t, meshio.LoadOptions{Objects: true})
	placed := func(object int) meshio.Piece {
		return meshio.Piece{Mesh: model.Objects[object].Mesh.Transformed(model.Objects[object].Transform())}
	}
	shed := placed(2)
	shed.Body = model.Bodies[1]
	back := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), "a.glb"), meshio.Piece{Name: "cart", Body: model.Bodies[0], Children: []meshio.Piece{placed(0), placed(1)}}, shed)
	if len(back.Bodies) != 2 || back.Bodies[0].Mass != 20 || math.Abs(6*back.Mesh.Volume()-10) > 1e-4 {
		t.Fatalf("the bodies are %+v, with the volume %g", back.Bodies, back.Mesh.Volume())
	}
	for i, body := range back.Bodies {
		want := model.Bodies[i]
		if body.Kind != want.Kind || body.Velocity != want.Velocity || len(body.Colliders) != len(want.Colliders) {
			t.Fatalf("%+v came back as %+v", want, body)
		}
		for j, got := range body.Colliders {
			want := want.Colliders[j]
			if got.Mesh != nil {
				got.Position = got.Position.Add(got.Mesh.Positions[0]) // the tetrahedron's corner at zero
			}
			if miss := got.Position.Sub(want.Position).Len() + got.Size.Sub(want.Size).Len() + got.Rotation.Sub(want.Rotation).Len(); miss > 1e-5 || got.Shape != want.Shape || got.Trigger != want.Trigger {
				t.Errorf("%+v came back as %+v", want, got)
			}
		}
	}
}

func TestAFaultyColliderCostsOnlyItself(t *testing.T) {
	for _, shapes := range []string{``, `{"type":"cone"}`, `{"type":"convex"}`, `{"type":"box","box":{"size":[1e300,1,1]}}`} {
		model := fixture.NewGLTF().Set(`"extensions":{"OMI_physics_shape":{"shapes":[`+shapes+`]}},
			"nodes":[{"mesh":0,"extensions":{"OMI_physics_body":{"collider":{"shape":0}}}}]`).Load(t, meshio.LoadOptions{})
		if len(model.Body.Colliders) > 0 || !fixture.Warns(model, "the collider of nodes[0]") {
			t.Errorf("%s: the body is %+v, with the warnings %q", shapes, model.Body, model.Warnings)
		}
	}
}

func TestCollidersGetHarmlessNames(t *testing.T) {
	wheel := interiorBox(t, mgl32.Vec3{}, mgl32.Vec3{1, 2, 3})
	wheel.Name, wheel.Colliders = "cart_wheel_001", []mesh.Data{wheel.Mesh.Triangles()}
	if got := savedDocument(t, wheel).Nodes[0].Name; got != "cart_wheel_piece_001" {
		t.Errorf("its name is %q", got)
	}
}
