package scene

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/terrain"
)

func saved(t testing.TB, w *World) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := w.Save(&file, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func load(t testing.TB, file []byte) *World {
	t.Helper()
	w, err := Load(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// reloaded checks that the copy is at the same moment, and looks the same.
func reloaded(t testing.TB, w *World) *World {
	t.Helper()
	loaded := load(t, saved(t, w))
	expectSame(t, w, loaded)
	shown := func(w *World) (all []any) {
		f := w.Frame()
		for _, p := range f.Pieces {
			all = append(all, p.Name, p.Pose, p.Grain, p.Ground, p.Scenery, p.Paving, p.Mesh.TriangleCount())
		}
		return append(all, w.Stats(), f.Knobs, f.Counters, f.Walker, f.Weapon, f.Projectile, f.Charge, f.Paused, f.Slow, f.Debug, f.Solo, f.Preview)
	}
	if !reflect.DeepEqual(shown(w), shown(loaded)) {
		t.Fatalf("step %d: the loaded game looks different", w.stage.Steps)
	}
	return loaded
}

// playBoth gives two worlds the same commands, and then some steps.
func playBoth(t *testing.T, original, loaded *World, steps int, commands ...Command) {
	t.Helper()
	for _, w := range []*World{original, loaded} {
		for _, c := range commands {
			w.Do(c)
		}
		run(w, steps)
	}
	expectSame(t, original, loaded)
}

func TestASaveKeepsWhatThePlayerIsDoing(t *testing.T) {
	w, eye := open(t, Config{Scene: "gallery", Seed: 3}), v3{0, 2, 6}
	weight := named(w, "weight")[0].Centre()
	for _, c := range []Command{
		{Action: NextProjectile}, {Action: ChooseTier, Value: 4}, {Action: Debug}, {Action: Charge}, {Action: SlowDown, Value: 1},
		{Action: Walk, Eye: eye}, {Action: Move, To: v3{1, 0, 0}},
		{Action: Grab, Eye: eye, From: weight, To: weight}, {Action: Drag, Eye: eye, To: weight.Add(v3{0, 1, 0})},
	} {
		w.Do(c)
	}
	run(w, 5)
	loaded := reloaded(t, w)
	playBoth(t, w, loaded, 10)
	if rise := named(loaded, "weight")[0].Velocity.Y(); rise <= 0 {
		t.Errorf("the weight that was in hand rises at %g m/s", rise)
	}
	playBoth(t, w, loaded, 5, Command{Action: Throw, Eye: eye, To: v3{0, 1, 0}})
	playBoth(t, w, loaded, 5, Command{Action: Undo})
	playBoth(t, w, loaded, 5, Command{Action: Reset})

	loaded.Do(Command{Action: Charge})
	loaded.Do(Command{Action: LetGo})
	run(loaded, 2)
	if f := loaded.Frame(); f.Slow || f.Charge > 0 || f.Walker.Eye.X() != f.Walker.PreviousEye.X() {
		t.Errorf("after letting go, slow is %t, the charge %g and the walker %v", f.Slow, f.Charge, f.Walker)
	}
}

func TestASaveKeepsTheUsersModels(t *testing.T) {
	gem, robot := assets.Gem().Mesh, assets.Robot().Rig
	objects := []meshio.Object{{Name: "a", Mesh: gem, Rotation: mgl32.QuatIdent()}, {Name: "b", Mesh: gem, Position: v3{2, 0, 0}, Rotation: mgl32.QuatIdent()}}
	for name, config := range map[string]Config{
		"character": {Models: []*meshio.Model{{Name: "robot", Mesh: robot.Mesh, Rig: robot, Copyright: "Ann"}, {Name: "gem", Mesh: gem}}},
		"level":     {Level: true, Models: []*meshio.Model{{Name: "room", Objects: objects, Copyright: "Ann"}}},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, config)
			w.Do(stroke(v3{-4, 0.3, 0}, v3{4, 0.1, 0}))
			run(w, 1)
			loaded := reloaded(t, w)
			playBoth(t, w, loaded, 10)
			playBoth(t, w, loaded, 2, Command{Action: Reset})
			if credit := loaded.Models()[0].Credit(); credit != "Ann" {
				t.Errorf("the credit is %q", credit)
			}
		})
	}
}

func TestASaveKeepsTheQuarrysNewHills(t *testing.T) {
	w := open(t, Config{Scene: "quarry"})
	w.Do(Command{Action: Knob, Value: 'N'})
	run(w, 2*Rate)
	playBoth(t, w, reloaded(t, w), 6, Command{Action: Dig, Eye: v3{3, 30, 9}, To: v3{3, 0, 8}})
}

type ownField struct{ terrain.Sphere }

func TestAnotherGamesSaveOpensUnlessItNeedsItsField(t *testing.T) {
	plainSave := func(field terrain.Field) []byte {
		world := destruct.NewWorld(destruct.Options{})
		world.SetTerrain(stage.Must(destruct.NewTerrain(destruct.TerrainDef{
			Field: field, Grid: terrain.Grid{Cells: [3]int{12, 12, 12}, CellSize: 0.5, Origin: v3{-3, -3, -3}}, Data: 7,
			Paint: func(d mesh.Data) mesh.Data { return d }, Shows: func(v3) bool { return true },
		})))
		def := destruct.PropDef{Mesh: assets.Gem().Mesh, Data: "the game's own"}
		def.Position = v3{0, 3, 0}
		stage.Must(world.Add(def))
		var file bytes.Buffer
		if err := world.Save(&file); err != nil || !IsSave(file.Bytes()) {
			t.Fatalf("it is no save: %v", err)
		}
		return file.Bytes()
	}
	w := load(t, plainSave(terrain.Sphere{Radius: 2}))
	w.Do(Command{Action: Throw, Eye: v3{0, 3, 8}, To: v3{0, 3, 0}})
	w.Do(Command{Action: Dig, Eye: v3{0, 0, 8}})
	run(w, 4)
	if len(named(w, "ball")) != 1 || w.Stats().TerrainRebuilds == 0 {
		t.Errorf("the play gave %+v", w.Stats())
	}
	playBoth(t, w, reloaded(t, w), 10)

	if _, err := Load(bytes.NewReader(plainSave(ownField{terrain.Sphere{Radius: 2}}))); err == nil || !strings.Contains(err.Error(), "field of the game's own") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedSaveIsRefused(t *testing.T) {
	file := saved(t, open(t, Config{Scene: "cell"}))
	refused := func(file []byte, words string) {
		t.Helper()
		if _, err := Load(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), words) {
			t.Fatalf("got %v, want %q", err, words)
		}
	}
	const gzipHeader = 10 // which no checksum covers, and nothing reads
	for at := len(saveMagic) + 4 + gzipHeader; at < len(file); at += 1 + at/4 {
		refused(file[:at], "cut off")
		altered := slices.Clone(file)
		altered[at] ^= 0x10
		refused(altered, "can't be loaded")
	}
	refused([]byte("v 0 0 0\n"), "not a saved world")
	refused([]byte(saveMagic+"\x02\x00\x00\x00"), "newer")
}

// tree returns a save's JSON, and the bytes after it.
func tree(t *testing.T, file []byte) (root map[string]any, rest []byte) {
	from := bufio.NewReader(bytes.NewReader(file))
	decoder := json.NewDecoder(bytes.NewReader(stage.Must(readJSON(from))))
	decoder.UseNumber()
	if err := decoder.Decode(&root); err != nil {
		t.Fatal(err)
	}
	return root, stage.Must(io.ReadAll(from))
}

// forged returns a save with other JSON in one place, and a checksum to match.
func forged(t *testing.T, file []byte, path string, value any) []byte {
	root, rest := tree(t, file)
	parent, keys := root, strings.Split(path, ".")
	for _, key := range keys[:len(keys)-1] {
		parent = parent[key].(map[string]any)
	}
	parent[keys[len(keys)-1]] = value
	var out bytes.Buffer
	if err := writeJSON(&out, stage.Must(json.Marshal(root))); err != nil {
		t.Fatal(err)
	}
	return append(out.Bytes(), rest...)
}

func TestAForgedSaveIsRefused(t *testing.T) {
	type object = map[string]any
	for scene, forgeries := range map[string]object{
		"cell": {
			"Scene": "moon", "Settings.Projectile": -1, "Settings.BrushSize": 99, "Models": []object{{}}, "View": object{"Yaw": 1e30},
			"Stage.Steps": -1, "Stage.Systems.cell.Scene.Growth": 5, "Stage.Systems.chance.Scene": "00", "Stage.Systems.grip.Hand.Hold": "1 NaN 0 0",
			"Stage.Systems.weapons.Kept": 6, "Stage.Systems.weapons.Hand.Pulled": true, "Stage.Systems.weapons.Hand.Rest": -1,
		},
		"jelly": {
			"Stage.Systems.tank.Scene": nil, "Stage.Systems.tank.Scene.Soft": "AQID", "Stage.Systems.tank.Scene.Jellies": []object{{"ID": 999}},
			"Stage.Systems.tank.Scene.Dropped": -1, "Stage.Systems.tank.Hand.Held": object{"Body": 1, "Index": 999},
		},
		"rush":    {"Stage.Systems.round.Scene.Volleys": -1},
		"gallery": {"Stage.Systems.press.Scene.Plunger": nil},
	} {
		file := saved(t, open(t, Config{Scene: scene}))
		load(t, forged(t, file, "Stage.Debug", "harmless"))
		for path, value := range forgeries {
			if _, err := Load(bytes.NewReader(forged(t, file, path, value))); err == nil {
				t.Errorf("%s: %s may be %v", scene, path, value)
			}
		}
	}
}

var writeSave = flag.Bool("save.write", false, "write the test data for a version that has not been released")

// The files hold the demo's own part of a save, and are never written again once their version is released.
// Package destruct keeps a saved world in the same way.
func TestEveryFieldOfVersion1IsStillRead(t *testing.T) {
	for _, scene := range []string{"gallery", "quarry", "cell", "jelly", "rush", "range"} {
		path := "testdata/version1/" + scene
		if *writeSave {
			w := open(t, Config{Scene: scene, Models: []*meshio.Model{{Name: "gem", Mesh: assets.Gem().Mesh}}})
			var part bytes.Buffer
			err := writeJSON(&part, stage.Must(readJSON(bufio.NewReader(bytes.NewReader(saved(t, w))))))
			if err := cmp.Or(err, os.WriteFile(path, part.Bytes(), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		part := stage.Must(os.ReadFile(path))
		file := bytes.NewBuffer(slices.Clone(part))
		art := destruct.Art{Meshes: []*mesh.Mesh{assets.Gem().Mesh}, Rigs: []*mesh.Rig{nil}}
		if err := cmp.Or(art.Save(file), new(destruct.World).Save(file)); err != nil {
			t.Fatal(err)
		}
		then, _ := tree(t, part)
		now, _ := tree(t, saved(t, load(t, file.Bytes())))
		expectKept(t, scene, then, now)
	}
}

func expectKept(t *testing.T, path string, then, now any) {
	fields, isObject := then.(map[string]any)
	if !isObject && !reflect.DeepEqual(then, now) {
		t.Errorf("%s was %.60v, and is %.60v", path, then, now)
	}
	present, _ := now.(map[string]any)
	for name, value := range fields {
		expectKept(t, path+"."+name, value, present[name])
	}
}
