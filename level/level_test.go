package level_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// site is a world with a floor whose top is at zero.
type site struct {
	*destruct.World
	*testing.T
}

func newSite(t *testing.T, model *meshio.Model, options *level.Options) site {
	t.Helper()
	s := site{destruct.NewWorld(destruct.Options{}), t}
	must(s.Add(destruct.PropDef{Mesh: block(-2000, -10, -2000, 2000, 0, 2000).Mesh(), Scenery: true}))
	_, err := level.Add(s.World, model, options)
	s.check(err)
	return s
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// run takes steps, and returns how many bonds and parts gave way. No piece may be shot out, however light.
func (s site) run(steps int) (failures int) {
	for range steps {
		s.Step(1.0 / 60)
		for p := range s.Moved() {
			if speed := p.Velocity.Len(); speed > 40 {
				s.Fatalf("a piece of %g kg moves at %g m/s", p.Mass.Total, speed)
			}
		}
		for _, e := range s.Events() {
			if slices.Contains([]destruct.EventKind{destruct.Cracked, destruct.Loosened, destruct.Shattered, destruct.Failed}, e.Kind) {
				failures++
			}
		}
	}
	return failures
}

// weigh returns the kg of all but scenery, the share of that which is loose, and the height of its centre.
func (s site) weigh() (mass, loose, height float32) {
	for p := range s.Pieces() {
		if !p.Scenery {
			mass, height = mass+p.Mass.Total, height+p.Mass.Total*p.Centre()[1]
		}
		if !p.Fixed {
			loose += p.Mass.Total
		}
	}
	return mass, loose / mass, height / mass
}

func (s site) expectStanding() {
	s.Helper()
	_, _, before := s.weigh()
	failures := s.run(30)
	if _, _, after := s.weigh(); failures > 0 || mgl32.Abs(after/before-1) > 0.002 {
		s.Errorf("it had %d failures, and its centre went from %g m to %g", failures, before, after)
	}
}

func roles(t *testing.T, model *meshio.Model, options *level.Options) map[string]level.Role {
	t.Helper()
	prepared, err := level.Prepare(model, options)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]level.Role{}
	for _, part := range prepared.Parts {
		found[part.Object] = part.Role
	}
	return found
}

func TestEveryKindOfHouseStandsAtAnyScale(t *testing.T) {
	for name, house := range houses() {
		for _, scale := range []float32{0.1, 1, 100} {
			t.Run(fmt.Sprint(name, " ", scale), func(t *testing.T) {
				s := newSite(t, scaled(house, scale), nil)
				s.expectStanding()
				mass, loose, _ := s.weigh()
				low, high := house.Objects[0].Mesh.Bounds()
				size := high.Sub(low).Mul(scale)
				if density := mass / (size[0] * size[1] * size[2]); density < 5 || density > 600 || loose > 0 || s.Stats().Bodies < 12 {
					t.Errorf("it is %d bodies, with %.0f kg for each m³ of its bounds, and %g of that loose", s.Stats().Bodies, density, loose)
				}
			})
		}
	}
}

// expectAsDrawn compares what rays from outside meet with what they meet in the model, wherever that is the front of a face.
func expectAsDrawn(t *testing.T, model *meshio.Model, slack float32) {
	t.Helper()
	drawn, made := destruct.NewWorld(destruct.Options{}), destruct.NewWorld(destruct.Options{})
	for _, o := range model.Objects {
		must(drawn.Add(destruct.PropDef{Mesh: o.Mesh, Scenery: true, State: physics.State{Position: o.Position, Rotation: o.Rotation}}))
	}
	prepared := must(level.Prepare(model, nil))
	for _, part := range prepared.Parts {
		must(made.Add(destruct.PropDef{Mesh: part.Mesh, Scenery: true, State: part.State}))
	}
	random, size := rand.New(rand.NewPCG(3, 4)), prepared.Bounds.High.Sub(prepared.Bounds.Low)
	met, wrong := 0, 0
	for range 1000 {
		way := specimen.Direction(random)
		way[1] = -mgl32.Abs(way[1])
		from := prepared.Bounds.Low.Add(point{size[0] * random.Float32(), size[1] * random.Float32(), size[2] * random.Float32()}).Sub(way.Mul(size.Len()))
		if want, hit := drawn.Raycast(from, way, 3*size.Len(), physics.Filter{}); hit && want.Normal.Dot(way) < -0.3 {
			met++
			if got, _ := made.Raycast(from, way, 3*size.Len(), physics.Filter{}); mgl32.Abs(got.Distance-want.Distance) > slack {
				wrong++
			}
		}
	}
	// The edges of what was thickened may show.
	if met < 100 || wrong > met/30 {
		t.Errorf("%d of %d rays meet something other than what was drawn", wrong, met)
	}
}

func TestIntactItLooksAsDrawn(t *testing.T) {
	for name, house := range houses() {
		slack := float32(0.001)
		if strings.HasPrefix(name, "doubled") {
			slack = 0.04 // a sheet with two fronts grows on both sides
		}
		t.Run(name, func(t *testing.T) { expectAsDrawn(t, house, slack) })
	}
}

func TestEachPartIsOfItsOwnMaterial(t *testing.T) {
	for name, want := range map[string][]string{"filled": {"brick", "glass", "plaster", "rooftile", "wood"}, "skin": {"brick", "glass", "rooftile"}} {
		var got []string
		for _, part := range must(level.Prepare(houses()[name], &level.Options{Tag: 7})).Parts {
			if got = append(got, part.Material.Name); !part.Mesh.Closed() || part.Tag != 7 {
				t.Errorf("%s: a part of %s is open, or has lost its tag", name, part.Material.Name)
			}
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s is of %v, and not %v", name, slices.Compact(got), want)
		}
	}
}

func TestUnderminedItComesDownInPieces(t *testing.T) {
	for _, name := range []string{"filled", "skin", "cards"} {
		s := newSite(t, houses()[name], nil)
		s.check(s.Carve(block(-9, -1, -9, 9, 2, 9).Mesh(), physics.State{}))
		s.run(6)
		before, _, high := s.weigh()
		failures := s.run(240)
		if after, loose, low := s.weigh(); after < 0.95*before || loose < 1 || low > high-1.9 || failures < 20 {
			t.Errorf("%s: %g of %g kg is left after %d failures, %g of it loose, and its centre went from %g m to %g", name, after, before, failures, loose, high, low)
		}
	}
}

func TestTheRoofFallsWhenItsPostsAreCut(t *testing.T) {
	s := newSite(t, houses()["shelter"], nil)
	_, _, high := s.weigh()
	s.check(s.Cut(slicer.Plane{Normal: point{0.4, 1, 0}, Offset: 2}))
	s.run(240)
	if _, _, low := s.weigh(); low > high/2 {
		t.Errorf("its centre went from %g m only to %g", high, low)
	}
}

func TestABombTakesACorner(t *testing.T) {
	s := newSite(t, houses()["filled"], nil)
	s.check(s.Explode(point{2.3, 1, 2.8}, 3e5))
	s.run(120)
	if _, loose, _ := s.weigh(); loose < 0.01 || loose > 0.5 {
		t.Errorf("%g of it came loose", loose)
	}
}

func TestSizeDoesNotDecideWhatCanBeCut(t *testing.T) {
	s := newSite(t, modelOf(object("Mast", point{}, painted{"Steel", block(0, 0, 0, 0.5, 35, 0.5)})), nil)
	s.check(s.Cut(slicer.Plane{Normal: point{1, 1, 0}, Offset: 3}))
	s.run(20)
	if _, loose, _ := s.weigh(); loose < 0.8 {
		t.Errorf("only %g of it came loose", loose)
	}
}

// furnished is a kit: floor tiles, a hut of walls with a flat roof, and things in it and on it.
func furnished() *meshio.Model {
	tile, wall, crate := painted{"Stone", block(0, -0.2, 0, 4, 0, 4)}, painted{"Stone", block(0, 0, 0, 4, 4, 0.4)}, painted{"Wood", block(0, 0, 0, 0.8, 0.8, 0.8)}
	objects := []meshio.Object{
		object("front", point{}, wall), object("back", point{0, 0, 3.6}, wall), object("roof", point{0, 4.2, 0}, tile),
		object("crate", point{1, 0, 0.4}, crate), object("upper crate", point{1, 0.8, 0.4}, crate), object("crate on the roof", point{1, 4.2, 1.5}, crate),
		object("sunk crate", point{5, -0.3, 5}, crate), object("torch", point{2, 2, -0.15}, painted{"Wood", block(0, 0, 0, 0.2, 0.5, 0.2)}),
		object("plinth", point{-3, 0, 0}, crate), object("statue", point{-2.8, 0.8, 0.2}, painted{"Marble", block(0, 0, 0, 0.4, 2.6, 0.4)}),
	}
	for i := range 9 {
		objects = append(objects, object("tile", point{float32(i%3*4 - 4), 0, float32(i/3*4 - 4)}, tile))
	}
	return modelOf(objects...)
}

func TestAKitIsSortedByWhatRestsOnWhat(t *testing.T) {
	want := map[level.Role][]string{
		level.Scenery:   {"tile"},
		level.Prop:      {"crate", "upper crate", "crate on the roof"},
		level.Structure: {"front", "back", "roof", "sunk crate", "torch", "plinth", "statue"},
	}
	for _, scale := range []float32{0.2, 1} {
		for name, role := range roles(t, scaled(furnished(), scale), nil) {
			if !slices.Contains(want[role], name) {
				t.Errorf("at a scale of %g, the %s is given the role %v", scale, name, role)
			}
		}
	}
	newSite(t, furnished(), nil).expectStanding()
}

func TestSmallBlocksInAWallAreBonded(t *testing.T) {
	var bricks []meshio.Object
	for i := range 40 {
		bricks = append(bricks, object("brick", point{float32(i % 5), float32(i/5) * 0.5, 0}, painted{"Brick", block(0, 0, 0, 1, 0.5, 0.5)}))
	}
	if _, loose, _ := newSite(t, modelOf(bricks...), nil).weigh(); loose > 0 {
		t.Errorf("%g of the wall is loose", loose)
	}
}

func TestNothingFloats(t *testing.T) {
	model := furnished()
	model.Objects = append(model.Objects, object("boulder", point{6, 3, -3}, painted{"Stone", block(0, 0, 0, 1, 1, 1)}))
	s := newSite(t, model, nil)
	s.check(s.Carve(block(-3.5, -0.1, -0.5, -1.5, 0.7, 1.5).Mesh(), physics.State{}))
	s.run(150)
	for p := range s.Pieces() {
		if centre := p.Centre(); centre[0] < -1 && centre[1] > 1.6 && p.Fixed || centre[0] > 5.5 && centre[1] > 1 {
			t.Errorf("a piece hangs at %v", centre)
		}
	}
}

func TestTheGroundIsFoundInOneObjectWithAllElse(t *testing.T) {
	model := modelOf(object("Scene", point{}, slices.Concat(filledHouse(), tree(7, 0, 600), []painted{lawn(300)})...))
	prepared := must(level.Prepare(model, nil))
	count := map[level.Role]int{}
	for _, part := range prepared.Parts {
		count[part.Role]++
	}
	if count[level.Scenery] != 1 || count[level.Structure] > 250 {
		t.Errorf("its parts are %v", count)
	}
	if size := prepared.Sight.High.Sub(prepared.Sight.Low); size[0] > 12 || size[1] < 5 {
		t.Errorf("what is worth seeing is %v across", size)
	}
	s := site{destruct.NewWorld(destruct.Options{}), t}
	must(prepared.Add(s.World))
	s.expectStanding()
}

func TestABuildingsOwnBaseIsNotTheGround(t *testing.T) {
	base := object("base", point{}, painted{"Stone", block(-4, -0.3, -4, 4, 0, 4)})
	if role := roles(t, modelOf(base, object("house", point{}, filledHouse()...)), nil)["base"]; role != level.Structure {
		t.Errorf("it is given the role %v", role)
	}
}

func TestTheSightIsTheLargestOfWhatIsFarApart(t *testing.T) {
	sight := must(level.Prepare(modelOf(object("a", point{-400, 0, 0}, shelter()...), object("b", point{400, 0, 0}, filledHouse()...)), nil)).Sight
	if sight.Low[0] < 390 || sight.High[0] > 410 {
		t.Errorf("it is %v", sight)
	}
}

func TestTheFloorIsWhereMostThingsStart(t *testing.T) {
	well := painted{"Stone", block(0, -2, 0, 1, 1, 1)}
	model := modelOf(object("a", point{-9, 0, 0}, shelter()...), object("b", point{9, 0, 0}, shelter()...), object("well", point{}, well))
	if floor := must(level.Prepare(model, nil)).Floor; floor != 0 {
		t.Errorf("it is at %g", floor)
	}
}

func TestWithNothingUnderItItStandsOnItsLowestParts(t *testing.T) {
	s := site{destruct.NewWorld(destruct.Options{}), t}
	must(level.Add(s.World, houses()["shelter"], nil))
	s.expectStanding()
	s.check(s.Carve(block(-9, 3, -9, 9, 3.5, 9).Mesh(), physics.State{}))
	s.run(10)
	if _, loose, _ := s.weigh(); loose < 0.8 {
		t.Errorf("only %g of it came loose", loose)
	}
}

func TestExtrasBodiesAndOptionsOverrule(t *testing.T) {
	model := furnished()
	cart := &mesh.Body{Kind: mesh.Dynamic, Velocity: point{1, 0, 0}}
	for i := range model.Objects {
		switch o := &model.Objects[i]; o.Name {
		case "front":
			o.Extras = []byte(`{"role": "Scenery"}`)
		case "back":
			o.Extras, o.Body = []byte(`{"role": "guard"}`), &mesh.Body{Kind: mesh.Static}
		case "plinth", "statue":
			o.Body = cart
		case "tile":
			o.Extras = []byte(`{"role": "anchored"}`)
		case "roof", "crate":
			o.Extras = []byte(`{"role": "prop"}`)
		}
	}
	options := &level.Options{Role: func(o meshio.Object) level.Role {
		return map[string]level.Role{"crate": level.Structure, "torch": level.Omitted}[o.Name]
	}}
	got := roles(t, model, options)
	for name, want := range map[string]level.Role{
		"front": level.Scenery, "back": level.Scenery, "plinth": level.Prop, "statue": level.Auto, "tile": level.Anchored,
		"roof": level.Prop, "crate": level.Structure, "torch": level.Auto,
	} {
		if got[name] != want {
			t.Errorf("the %s is given the role %v, and not %v", name, got[name], want)
		}
	}
	for _, part := range must(level.Prepare(model, options)).Parts {
		if _, high := part.Mesh.Bounds(); part.Object == "plinth" && (part.Velocity != cart.Velocity || high[1] < 3.3) {
			t.Errorf("the body of two objects is %g m high, and moves at %v", high[1], part.Velocity)
		}
	}
}

func TestMassesAndMaterialsCanBeGiven(t *testing.T) {
	model := houses()["filled"]
	model.Objects[0].Mass = new(5000.0)
	for want, options := range map[float32]*level.Options{5000: nil, 800: {Matter: matter.Options{Mass: 800}}} {
		if got, _, _ := newSite(t, model, options).weigh(); mgl32.Abs(got/want-1) > 1e-3 {
			t.Errorf("it weighs %g kg, and not %g", got, want)
		}
	}
	whole := &level.Options{Matter: matter.Options{Rules: []matter.Rule{{Material: fracture.Ice()}}}, Panel: float32(math.Inf(1))}
	parts := must(level.Prepare(model, whole)).Parts
	if len(parts) > 5 || slices.ContainsFunc(parts, func(p level.Part) bool { return p.Material.Name != "ice" }) {
		t.Errorf("undivided and all of ice, it is %d parts, the first of %s", len(parts), parts[0].Material.Name)
	}
}

func TestItIsTheSameOnAnyCoresAndAfterASave(t *testing.T) {
	model := modelOf(object("House", point{}, tiledHouse()...))
	first := newSite(t, model, nil)
	cores := runtime.GOMAXPROCS(1)
	second := newSite(t, model, nil)
	runtime.GOMAXPROCS(cores)
	for _, s := range []site{first, second} {
		s.check(s.Explode(point{2.3, 1, 2.8}, 1e6))
		s.run(5)
	}
	var file bytes.Buffer
	second.check(second.Save(&file))
	second.World = must(destruct.Load(&file, nil))
	first.run(20)
	second.run(20)
	if first.Hash() != second.Hash() {
		t.Error("the worlds differ")
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var shares []float64
	newSite(t, furnished(), &level.Options{Progress: func(done float64) { shares = append(shares, done) }})
	if len(shares) < 5 || !slices.IsSorted(shares) || shares[0] < 0 || shares[len(shares)-1] != 1 {
		t.Errorf("the shares were %v", shares)
	}
}

func TestBadInputIsNamedAndAddsNothing(t *testing.T) {
	far := furnished()
	far.Objects[3].Position[0], far.Objects[3].Extras = 1e8, []byte(`{"role": "prop"}`)
	for want, c := range map[string]struct {
		model   *meshio.Model
		options level.Options
	}{
		"no model":     {nil, level.Options{}},
		"no triangles": {modelOf(), level.Options{}},
		"panels":       {furnished(), level.Options{Panel: -1}},
		"margin":       {furnished(), level.Options{Building: destruct.BuildingOptions{Margin: 0.5}}},
		"no such role": {furnished(), level.Options{Role: func(meshio.Object) level.Role { return 99 }}},
		"Oak":          {furnished(), level.Options{Matter: matter.Options{Rules: []matter.Rule{{Pattern: "Oak*", Material: fracture.Ice()}}}}},
		"crate":        {far, level.Options{}},
		"not finite":   {modelOf(object("a", point{float32(math.NaN())}, shelter()...)), level.Options{}},
	} {
		world := destruct.NewWorld(destruct.Options{})
		if _, err := level.Add(world, c.model, &c.options); err == nil || !strings.Contains(err.Error(), want) || world.Stats().Bodies > 0 {
			t.Errorf("expected an error about %q and no bodies; got %v and %d", want, err, world.Stats().Bodies)
		}
	}
}

func TestAnyMessIsAddedOrRefused(t *testing.T) {
	for seed := range uint64(8) {
		mess := specimen.Mess(rand.New(rand.NewPCG(seed, 0)))
		newSite(t, modelOf(object("Mess", point{0, 2, 0}, painted{"Wood", mess[:len(mess)/2]}, painted{"Brick", mess[len(mess)/2:]})), nil).run(5)
	}
}

// TestRealArtStandsAsDrawn needs SUNDER_MODELS, with folders of buildings and of game props beside it.
func TestRealArtStandsAsDrawn(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS is not set")
	}
	for _, pattern := range []string{"downloads/buildings/*.glb", "props/village/*.obj", "props/dungeon/wall*.glb"} {
		for _, path := range must(filepath.Glob(filepath.Join(folder, "..", pattern))) {
			t.Run(filepath.Base(path), func(t *testing.T) {
				model := must(meshio.LoadOptions{Objects: true}.LoadFile(path))
				newSite(t, model, nil).expectStanding()
				expectAsDrawn(t, model, 0.002)
			})
		}
	}
}

// BenchmarkAdd gives the seconds for each 10,000 triangles of a town that is one object.
func BenchmarkAdd(b *testing.B) {
	for _, triangles := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(triangles), func(b *testing.B) {
			model := town(b, triangles)
			for b.Loop() {
				must(level.Add(destruct.NewWorld(destruct.Options{}), model, nil))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*10_000/float64(model.Objects[0].Mesh.TriangleCount()), "s/10k-triangles")
		})
	}
}

// TestARealKitStands needs SUNDER_MODELS, with a folder of game props beside it.
func TestARealKitStands(t *testing.T) {
	folder := filepath.Join(os.Getenv("SUNDER_MODELS"), "..", "props", "dungeon")
	if _, err := os.Stat(folder); os.Getenv("SUNDER_MODELS") == "" || err != nil {
		t.Skip("there is no kit")
	}
	model, meshes := modelOf(), map[string]*mesh.Mesh{}
	put := func(name string, x, y, z, quarters float32) {
		if meshes[name] == nil {
			meshes[name] = must(meshio.LoadFile(filepath.Join(folder, name+".glb"))).Mesh
		}
		turn := mgl32.QuatRotate(quarters*math.Pi/2, point{0, 1, 0})
		model.Objects = append(model.Objects, meshio.Object{Name: name, Mesh: meshes[name], Position: point{x, y, z}, Rotation: turn})
	}
	for _, along := range []float32{2, 6} {
		put("wall_archedwindow_open", along, 0, 0, 0)
		put("wall", along, 0, 8, 0)
		put("wall_doorway", 0, 0, along, 1)
		put("wall", 8, 0, along, 1)
		put("floor_tile_large", along, 4, 2, 0)
		put("floor_tile_large", along, 4, 6, 0)
	}
	put("torch_mounted", 6, 2.5, 8.5, 0)
	put("barrel_large", 3, 4.05, 3, 0)
	put("chair", 4, 0, 4, 0)
	for name, role := range roles(t, model, nil) {
		if loose := name == "barrel_large" || name == "chair"; loose != (role == level.Prop) || role == level.Scenery {
			t.Errorf("the %s is given the role %v", name, role)
		}
	}
	newSite(t, model, nil).expectStanding()
	expectAsDrawn(t, model, 0.002)
}
