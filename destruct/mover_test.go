package destruct_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

const yardDebris = 1 << 3

// yard is a floor with a mover that stands at the origin.
type yard struct {
	*destruct.World
	t             *testing.T
	floor, player destruct.ID
	crossings     []destruct.EventKind // the player's
	events        []destruct.Event     // likewise
}

func newYard(t *testing.T, def destruct.MoverDef) *yard {
	t.Helper()
	y := &yard{World: destruct.NewWorld(destruct.Options{DebrisLayers: yardDebris}), t: t}
	y.floor = y.block(mgl32.Vec3{-30, -1, -30}, mgl32.Vec3{30, 0, 30}, destruct.PropDef{Scenery: true})
	y.player = y.check(y.AddMover(def))
	y.run(1)
	return y
}

func (y *yard) check(id destruct.ID, err error) destruct.ID {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
	return id
}

func (y *yard) block(low, high mgl32.Vec3, def destruct.PropDef) destruct.ID {
	y.t.Helper()
	def.Mesh = specimen.Box(low, high).Mesh()
	return y.check(y.Add(def))
}

func (y *yard) run(steps int) destruct.Mover {
	for range steps {
		y.Step(1.0 / 60)
		for _, e := range y.Events() {
			if e.Piece == y.player {
				y.crossings = append(y.crossings, e.Kind)
				y.events = append(y.events, e)
			}
		}
	}
	m, _ := y.Mover(y.player)
	return m
}

func (y *yard) standsAt(want mgl32.Vec3, on destruct.ID) {
	y.t.Helper()
	if m := y.run(0); m.Position.Sub(want).Len() > 0.03 || !m.OnGround || m.Ground.Piece != on {
		y.t.Errorf("the mover is at %v on %v, want %v on %v", m.Position, m.Ground.Piece, want, on)
	}
}

func TestMoverClimbsStairsAndJumps(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	var top destruct.ID
	for _, i := range []float32{0, 1, 2, 3, 4} {
		top = y.block(mgl32.Vec3{1 + 0.3*i, 0, -1}, mgl32.Vec3{9, 0.2 * (i + 1), 1}, destruct.PropDef{Scenery: true})
	}
	y.Walk(y.player, mgl32.Vec3{2, 0, 0})
	y.run(120)
	y.Walk(y.player, mgl32.Vec3{})
	y.standsAt(mgl32.Vec3{4, 1, 0}, top)

	y.Jump(y.player, 4.905)
	if m := y.run(30); m.OnGround || math.Abs(float64(m.Position[1])-2.226) > 0.01 {
		t.Errorf("at the top of the jump the mover is at %v, want 1.226 m up", m.Position)
	}
	y.run(90)
	y.standsAt(mgl32.Vec3{4, 1, 0}, top)
}

func TestMoverRidesAPlatform(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	lift := y.block(mgl32.Vec3{-1, 1, -1}, mgl32.Vec3{1, 1.2, 1}, destruct.PropDef{Platform: true})
	y.check(y.player, y.SetMover(y.player, destruct.MoverDef{Position: mgl32.Vec3{0, 1.2, 0}}))
	y.run(2)
	y.check(lift, y.SetState(lift, physics.State{Velocity: mgl32.Vec3{1, 0.5, 0}}))
	y.run(120)
	y.standsAt(mgl32.Vec3{2, 2.2, 0}, lift)
}

func TestMoverPushesDebrisOrIgnoresIt(t *testing.T) {
	for _, ignores := range []uint32{0, yardDebris} {
		y := newYard(t, destruct.MoverDef{Filter: physics.Filter{Ignores: ignores}})
		def := destruct.PropDef{Debris: true}
		stone := y.block(mgl32.Vec3{1, 0, -0.15}, mgl32.Vec3{1.3, 0.2, 0.15}, def)
		y.Walk(y.player, mgl32.Vec3{1.5, 0, 0})
		m := y.run(120)
		piece, _ := y.Piece(stone)
		if moved := piece.Position.Len() > 0.2; moved != (ignores == 0) || m.Position[0] < 2 {
			t.Errorf("ignoring layers %b, the mover got to %v and the stone moved by %v", ignores, m.Position, piece.Position)
		}
	}
}

func TestMoverFallsWithWhatIsCutFromUnderIt(t *testing.T) {
	y := newYard(t, destruct.MoverDef{Position: mgl32.Vec3{3, 2.2, 0}, Filter: physics.Filter{Ignores: yardDebris}})
	anchor := destruct.Box{Low: mgl32.Vec3{-1, 0, -1}, High: mgl32.Vec3{0.2, 3, 1}}
	plank := y.block(mgl32.Vec3{0, 2, -0.5}, mgl32.Vec3{4, 2.2, 0.5}, destruct.PropDef{Anchors: []destruct.Box{anchor}})
	y.run(20)
	y.standsAt(mgl32.Vec3{3, 2.2, 0}, plank)
	y.check(plank, y.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 1}))
	y.run(60)
	y.standsAt(mgl32.Vec3{3, 0, 0}, y.floor)
}

func TestSensorsReportAMover(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	region, _ := physics.Box(mgl32.Vec3{0.5, 0.5, 0.5})
	y.check(y.AddSensor(destruct.SensorDef{Shape: region, Position: mgl32.Vec3{2, 1.5, 0}}))
	y.Walk(y.player, mgl32.Vec3{1, 0, 0})
	for _, leg := range []struct{ steps, crossings int }{{70, 0}, {4, 1}, {92, 1}, {4, 2}} {
		if m := y.run(leg.steps); len(y.crossings) != leg.crossings {
			t.Fatalf("at %v the mover has %v, want %d crossings", m.Position, y.crossings, leg.crossings)
		}
	}
	y.Walk(y.player, mgl32.Vec3{-1, 0, 0})
	y.run(30)
	y.Remove(y.player)
	y.run(1)
	if want := []destruct.EventKind{destruct.Entered, destruct.Left, destruct.Entered, destruct.Left}; !slices.Equal(y.crossings, want) {
		t.Errorf("the mover has %v, want %v", y.crossings, want)
	}
	if _, there := y.Mover(y.player); there {
		t.Error("the mover outlasts its removal")
	}
}

func TestMoverIsInSnapshotsAndTheHash(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	y.block(mgl32.Vec3{1, 0, -0.1}, mgl32.Vec3{1.2, 0.2, 0.2}, destruct.PropDef{})
	before := y.Hash()
	y.Walk(y.player, mgl32.Vec3{2, 0, 0})
	if y.Hash() == before {
		t.Error("a walk leaves the hash as it was")
	}
	y.run(20)
	snapshot := y.Snapshot()
	first, hash := y.run(60), y.Hash()
	y.Remove(y.player)
	y.check(y.player, y.Restore(snapshot))
	if second := y.run(60); second != first || y.Hash() != hash {
		t.Errorf("after a restore the mover is %+v, want %+v", second, first)
	}
}

func TestBadMoversChangeNothing(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	nan, before := float32(math.NaN()), y.Hash()
	for _, def := range []destruct.MoverDef{{Radius: -1}, {Position: mgl32.Vec3{nan, 0, 0}}, {MaxSlope: 2}} {
		if _, err := y.AddMover(def); err == nil || y.SetMover(y.player, def) == nil {
			t.Errorf("%+v is accepted", def)
		}
	}
	y.Walk(y.player, mgl32.Vec3{nan, 0, 0})
	y.Jump(y.player, nan)
	y.Walk(y.floor, mgl32.Vec3{1, 0, 0})
	y.Remove(newYard(t, destruct.MoverDef{Tag: 9}).player) // only a world that has had the very same calls has the same IDs
	if y.SetMover(y.floor, destruct.MoverDef{}) == nil || y.Hash() != before {
		t.Error("a bad call changed the world")
	}
}

func TestQueriesHeedTheirFilters(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	stone := y.block(mgl32.Vec3{2, 0, -1}, mgl32.Vec3{4, 1, 1}, destruct.PropDef{Debris: true})
	ball, _ := physics.Sphere(0.25)
	above, down := mgl32.Vec3{3, 5, 0}, mgl32.Vec3{0, -1, 0}
	for _, test := range []struct {
		filter   physics.Filter
		first    destruct.ID
		distance float32
		overlaps int
	}{{physics.Filter{}, stone, 4, 2}, {physics.Filter{Ignores: yardDebris}, y.floor, 5, 1}} {
		ray, _ := y.Raycast(above, down, 10, test.filter)
		cast, _ := y.Cast(ball, above, mgl32.QuatIdent(), down, 10, test.filter)
		overlaps := y.Overlap(ball, mgl32.Vec3{3, 0.1, 0}, mgl32.QuatIdent(), test.filter)
		if ray.Piece != test.first || cast.Piece != test.first || len(overlaps) != test.overlaps ||
			mgl32.Abs(ray.Distance-test.distance) > 1e-3 || mgl32.Abs(cast.Distance+0.25-test.distance) > 1e-3 {
			t.Errorf("with %+v: ray %+v, cast %+v, overlaps %v", test.filter, ray, cast, overlaps)
		}
	}
}

func TestBuildLiftsAMover(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ground, err := destruct.NewTerrain(destruct.TerrainDef{
		Field: terrain.Func(mgl32.Vec3.Y), Grid: terrain.Grid{Cells: [3]int{32, 24, 32}, CellSize: 0.3, Origin: mgl32.Vec3{-4.8, -1, -4.8}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for i := range 18 {
		y := &yard{World: destruct.NewWorld(destruct.Options{}), t: t}
		y.SetTerrain(ground)
		var def destruct.MoverDef
		if i%3 == 1 {
			y.block(mgl32.Vec3{-0.5, 0, -0.5}, mgl32.Vec3{0.5, 0.1, 0.5}, destruct.PropDef{Scenery: true})
		}
		y.player = y.check(y.AddMover(def))
		y.run(2)
		if i%3 == 2 {
			y.Jump(y.player, 3)
			y.run(5)
		}
		centre := mgl32.Vec3{random.Float32() - 0.5, 1.5 * random.Float32(), random.Float32() - 0.5}
		radius, depth := 0.8+2*random.Float32(), 0.2+3*random.Float32()
		y.check(y.player, y.Build(centre, radius, depth))
		m := y.run(90)
		buried := slices.ContainsFunc([]float32{0.2, 0.9, 1.6}, func(height float32) bool {
			return y.Terrain().Solid(m.Position.Add(mgl32.Vec3{0, height, 0}))
		})
		if buried || !m.OnGround || m.Position.Y() < -0.01 {
			t.Errorf("case %d: after a build at %v of radius %g and depth %g, the mover is at %v; buried: %v", i, centre, radius, depth, m.Position, buried)
		}
	}
}
