package matter_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

type v = mgl32.Vec3

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) mesh.Material {
	return mesh.Material{Name: name, Color: mgl32.Vec4{0.5, 0.5, 0.5, 1}, Roughness: 1}
}

func worn(material mesh.Material, faces specimen.Faces) *mesh.Mesh {
	data := faces.Data()
	data.Materials = []mesh.Material{material}
	return must(mesh.New(data))
}

func block(material string, low, high v) *mesh.Mesh {
	return worn(named(material), specimen.Box(low, high))
}

func object(name string, meshes ...*mesh.Mesh) meshio.Object {
	return meshio.Object{Name: name, Mesh: must(mesh.Join(meshes...)), Rotation: mgl32.QuatIdent()}
}

func model(name string, objects ...meshio.Object) *meshio.Model {
	m := &meshio.Model{Name: name, Objects: objects}
	var meshes []*mesh.Mesh
	for _, o := range objects {
		meshes, m.ObjectNames = append(meshes, o.Mesh.Transformed(o.Transform())), append(m.ObjectNames, o.Name)
	}
	m.Mesh = must(mesh.Join(meshes...))
	return m
}

// window is one object: a pane of 0.01 m³ between two bars of 0.01 m³ each.
func window() *meshio.Model {
	pane := named("Material.002")
	pane.Transmission = 1
	return model("a", object("Window",
		worn(pane, specimen.Box(v{0, 0.1, 0.045}, v{1, 1.1, 0.055})),
		block("OakWood.001", v{}, v{1, 0.1, 0.1}), block("OakWood.001", v{0, 1.1, 0}, v{1, 1.2, 0.1})))
}

func car(name string, scale float32) *meshio.Model {
	objects := []meshio.Object{object("body", block("colormap", v{-2.2, 0.3, -0.9}, v{2.2, 0.9, 0.9}), block("colormap", v{-1.4, 0.8, -0.8}, v{0.9, 1.45, 0.8}))}
	for i := range 4 {
		wheel := object("wheel", worn(named("colormap"), specimen.Tube(-0.1, 0.1, 0.33, 12, 1).Moved(mgl32.HomogRotate3DX(math.Pi/2))))
		wheel.Position = v{float32(i%2)*2.8 - 1.4, 0.33, float32(i/2)*2.04 - 1.02}.Mul(scale) // they hover beside it
		objects = append(objects, wheel)
	}
	for i := range objects {
		objects[i].Mesh = objects[i].Mesh.Transformed(mgl32.Scale3D(scale, scale, scale))
	}
	return model(name, objects...)
}

func massesOf(t *testing.T, m *meshio.Model, options *matter.Options) (masses map[string]float64, total float64) {
	t.Helper()
	parts, _, err := must(matter.Choose(m, options)).Parts()
	if err != nil {
		t.Fatal(err)
	}
	masses = map[string]float64{}
	for _, part := range parts {
		masses[part.Material.Name] += part.Mass()
		total += part.Mass()
	}
	return masses, total
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-4*want }

func TestEvidenceIsWeighedInOrder(t *testing.T) {
	brown, green := mgl32.Vec4{0.2, 0.08, 0.02, 1}, mgl32.Vec4{0.1, 0.4, 0.05, 1}
	for _, c := range []struct {
		material             mesh.Material
		file, object, extras string
		want                 string
	}{
		{want: "stone"},
		{material: mesh.Material{Name: "Wood", Transmission: 1}, extras: `{"material":"Roof Tile"}`, want: "rooftile"},
		{material: mesh.Material{Extras: `{"material":"oak"}`}, extras: `{"material":"ice"}`, want: "wood"},
		{material: mesh.Material{Name: "Wood"}, extras: `{"material":7}`, want: "wood"},
		{material: mesh.Material{Name: "Wood", Transmission: 1}, want: "glass"},
		{material: mesh.Material{Name: "Ice", Transmission: 1}, want: "ice"},
		{material: mesh.Material{Name: "Wood", Metallic: 1}, want: "steel"},
		{material: mesh.Material{Name: "Wood", Metallic: 0.8}, want: "wood"},
		{material: mesh.Material{Name: "Wood", Metallic: 1, MetallicUnstated: true}, want: "wood"},
		{material: mesh.Material{Metallic: 1, Roughness: 1, MetallicUnstated: true}, want: "stone"},
		{material: mesh.Material{Metallic: 1, Roughness: 0.3, MetallicUnstated: true}, want: "steel"},
		{material: mesh.Material{Color: mgl32.Vec4{1, 1, 1, 0.3}, Metallic: 1}, want: "glass"},
		{material: named("M_Brick_Wall"), object: "crate", want: "brick"},
		{material: named("colormap"), object: "crate.003", file: "glass", want: "wood"},
		{material: named("colormap"), object: "Mesh", file: "bottle", want: "glass"},
		{material: named("colormap"), object: "cart_wheel", file: "cart_wheel", want: "stone"},
		{material: mesh.Material{Color: brown}, want: "wood"},
		{material: mesh.Material{Color: green}, object: "Tree", want: "foliage"},
	} {
		thing := object(c.object, worn(c.material, specimen.Cube(0.5)))
		thing.Extras = json.RawMessage(c.extras)
		if got := must(matter.Choose(model(c.file, thing), nil)).Main(); got.Material.Name != c.want || got.Why == "" {
			t.Errorf("%+v is %s, as %s", c, got.Material.Name, got.Why)
		}
	}
}

func TestAnExporterThatMakesEverythingMetalIsNotBelieved(t *testing.T) {
	metal := func(name string, x float32) *mesh.Mesh {
		return worn(mesh.Material{Name: name, Metallic: 1}, specimen.Box(v{x, 0, 0}, v{x + 1, 1, 1}))
	}
	if masses, _ := massesOf(t, model("a", object("b", metal("woodBark", 0), metal("iron", 2))), nil); !near(masses["wood"], 600) || !near(masses["steel"], 7850) {
		t.Errorf("it is %v", masses)
	}
}

func TestTheUserHasTheLastWord(t *testing.T) {
	for rules, want := range map[string]map[string]float64{
		"":                        {"wood": 12, "glass": 25},
		"ice":                     {"ice": 27.51},
		"oak*=ice":                {"ice": 18.34, "glass": 25},
		"Oak*=ice stone":          {"ice": 18.34, "stone": 26},
		"Window=ice *.00?=rubber": {"rubber": 33},
	} {
		for _, asDrawn := range []bool{false, true} {
			options := matter.Options{AsDrawn: asDrawn}
			for _, text := range strings.Fields(rules) {
				options.Rules = append(options.Rules, must(matter.ParseRule(text)))
			}
			masses, _ := massesOf(t, window(), &options)
			for material, mass := range want {
				if len(masses) != len(want) || !near(masses[material], mass) {
					t.Errorf("with %q it is %v", rules, masses)
				}
			}
		}
	}
	_, err := matter.Choose(window(), &matter.Options{Rules: []matter.Rule{{Pattern: "Oak", Material: fracture.Ice()}}})
	if err == nil || !strings.Contains(err.Error(), `"OakWood.001"`) || !strings.Contains(err.Error(), `"Window"`) {
		t.Errorf("a pattern that matches nothing gives %v", err)
	}
	for _, wrong := range []string{"cheese", "=ice", "Oak=", ""} {
		if _, err := matter.ParseRule(wrong); err == nil {
			t.Errorf("%q is a rule", wrong)
		}
	}
}

func TestMassesAreSharedOut(t *testing.T) {
	shared, own := 30.0, 5.0
	var objects []meshio.Object
	for i, mass := range []*float64{&shared, &shared, &own, nil} {
		objects = append(objects, object("crate", block("", v{}, v{1, 1, 1})))
		objects[i].Position, objects[i].Mass = v{2 * float32(i), 0, 0}, mass
	}
	for mass, want := range map[float64][]float64{0: {15, 15, 5, 600}, 1270: {30, 30, 10, 1200}} {
		options := &matter.Options{Mass: mass}
		if masses, total := massesOf(t, model("a", objects...), options); !near(total, want[0]+want[1]+want[2]+want[3]) {
			t.Errorf("together they weigh %v", masses)
		}
		makeup := must(matter.Choose(model("a", objects...), options))
		for i := range objects {
			if got := must(makeup.PartsOf(i))[0].Mass(); !near(got, want[i]) {
				t.Errorf("with a mass of %g, object %d weighs %g", mass, i, got)
			}
		}
	}
	if _, _, err := must(matter.Choose(window(), &matter.Options{Mass: 1e30})).Parts(); err == nil {
		t.Error("a window may weigh as a star does")
	}
}

func TestOnlyGlassIsClearInside(t *testing.T) {
	parts, _, _ := must(matter.Choose(window(), nil)).Parts()
	for _, part := range parts {
		for _, shard := range must(fracture.Divide(part.Mesh, fracture.Plan{Pieces: 4}, part.Material, nil)) {
			d := shard.Mesh.Triangles()
			if slices.ContainsFunc(d.FaceMaterials, func(m uint16) bool { return d.Materials[m].Transmission > 0 != (part.Material.Name == "glass") }) {
				t.Errorf("a shard of %s wears the look of the other", part.Material.Name)
			}
		}
	}
}

func TestHousesAndVehiclesWeighAsRealOnesDo(t *testing.T) {
	body := func(material string) *mesh.Mesh { return block(material, v{}, v{8, 5, 6}) }
	roof, door := block("RoofTiles", v{-0.3, 5, -0.3}, v{8.3, 5.1, 6.3}), block("red", v{1, 0, -0.1}, v{2, 2, 0.1})
	for name, c := range map[string]struct {
		model       *meshio.Model
		least, most float64 // tonnes
	}{
		"a house by its name":    {model("House_1", object("Mesh", body("colormap"))), 30, 80},
		"a house by its roof":    {model("scene", object("Mesh", body("Brick"), roof)), 60, 150},
		"a house by its shape":   {model("scene", object("Mesh", body("a"), door, block("b", v{4, 1, -0.1}, v{5, 2, 0.1}))), 30, 80},
		"a barn":                 {model("barn", object("Mesh", body("colormap"))), 5, 20},
		"a car by its name":      {car("sedan", 1), 1, 1.8},
		"a car by its wheels":    {car("scene", 1), 1, 1.8},
		"a lorry":                {car("truck", 1.8), 3, 9},
		"a block":                {model("scene", object("Mesh", body("a"))), 623, 625},
		"a statue":               {model("statue_of_a_house", object("Mesh", body("a"), door, block("b", v{4, 1, -0.1}, v{5, 2, 0.1}))), 623, 626},
		"a rock beside a house":  {model("house", object("Rock", body("a")), object("Mesh", block("a", v{10, 0, 0}, v{18, 5, 6}))), 650, 710},
		"a boulder with no name": {model("house", object("a", worn(named("Stone"), specimen.Blob(3, 0, 12))), object("b", door)), 250, 300},
	} {
		if masses, total := massesOf(t, c.model, nil); total < 1000*c.least || total > 1000*c.most {
			t.Errorf("%s weighs %v", name, masses)
		}
	}
	if _, total := massesOf(t, model("house", object("a", body("Stone"))), &matter.Options{Form: matter.Solid}); !near(total, 624e3) {
		t.Errorf("a house that is to be solid weighs %g", total)
	}
}
