package command

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// boxObject returns an OBJ object: a unit cube that starts at x.
func boxObject(name string, x float64) string {
	text := "o " + name + "\n"
	for _, p := range [][3]float64{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}} {
		text += fmt.Sprintf("v %f %f %f\n", p[0]+x, p[1], p[2])
	}
	return text + "f -5 -6 -7 -8\nf -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n"
}

type writtenFile struct {
	Materials []struct {
		Extras               struct{ Interior bool }
		AlphaMode            string
		NormalTexture        any
		PbrMetallicRoughness struct {
			BaseColorFactor  []float64
			BaseColorTexture any
		}
	}
	Extensions struct {
		Shapes struct{ Shapes []any } `json:"OMI_physics_shape"`
	}
}

func written(t *testing.T, line string) (file writtenFile, report savedPieces) {
	t.Helper()
	report, _ = commandJSON[savedPieces](t, line+" -o out.gltf")
	content, err := os.ReadFile("out.gltf")
	if err != nil || json.Unmarshal(content, &file) != nil {
		t.Fatalf("%s wrote no glTF: %v", line, err)
	}
	return file, report
}

func totalVolume(t *testing.T, pieces []measures) (volume float64) {
	t.Helper()
	for _, piece := range pieces {
		if !piece.Closed {
			t.Fatalf("%s is open", piece.Name)
		}
		volume += *piece.Volume
	}
	return volume
}

func TestEachWayToCountPieces(t *testing.T) {
	inModelFolder(t)
	putFile(t, "sites.csv", "\ufeffx,y,z\r\n0.5, 0.5, 0.5 # left\r\n\r\n2.5\t0.5\t0.5\r\n")
	putFile(t, "sites.obj", "o points\nv 0.5 0.5 0.5\nv 2.5 0.5 0.5 1 0 0\nvn 0 1 0\n")
	for flags, want := range map[string]int{
		"--pieces 17 --exact": 17, "--pieces 9 --exact --pattern bricks --grain 0,0,1": 9, "--levels 3,2,2": 12,
		"--pieces 6 --exact --roughness 0.05 --finish torn --detail 2000": 6, "--sites sites.csv": 2, "--sites sites.obj": 2,
	} {
		_, report := written(t, "shatter u.obj "+flags)
		if volume := totalVolume(t, report.Pieces); len(report.Pieces) != want || math.Abs(volume-7) > 1e-4 {
			t.Errorf("%s gave %d pieces of %g m³", flags, len(report.Pieces), volume)
		}
	}
	putFile(t, "bad.txt", "1 2 3\n4 five 6\n")
	if o := typeCommand("shatter u.obj --sites bad.txt -o out.glb"); o.status != exitFailure || !strings.Contains(o.notes, "bad.txt: line 2") {
		t.Errorf("%+v", o)
	}
}

func TestPiecesAreNamedAfterTheirObjects(t *testing.T) {
	inModelFolder(t)
	putFile(t, "room.obj", boxObject("crate", 0)+boxObject("chest", 2)+boxObject("table", 4))
	for flags, want := range map[string]string{
		"":                             "chest_001 chest_002 crate_001 crate_002 table_001 table_002",
		"--object c*":                  "chest_001 chest_002 crate_001 crate_002",
		"--object table --scale 0.999": "table_001 table_002",
	} {
		_, report := written(t, "slice room.obj --plane 0,1,0,0.5 "+flags)
		var names []string
		for _, piece := range report.Pieces {
			names = append(names, piece.Name)
			if strings.HasPrefix(piece.Name, "chest") != (piece.Bounds[0][0] == 2) {
				t.Errorf("%s lies at %v", piece.Name, piece.Bounds)
			}
		}
		slices.Sort(names)
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q gave %s", flags, got)
		}
	}
}

func TestPointsAndPlanesAreInTheModelsOwnWorld(t *testing.T) {
	inModelFolder(t)
	putFile(t, "far.obj", boxObject("far", 5412345.6))
	putFile(t, "sites.txt", "5412345.7 0.5 0.5\n5412346 0.5 0.5\n")
	for _, line := range []string{"slice far.obj --plane 1,0,0,5412345.85", "shatter far.obj --sites sites.txt"} {
		_, report := written(t, line)
		if p := report.Pieces; len(p) != 2 || math.Abs(min(*p[0].Volume, *p[1].Volume)-0.25) > 1e-5 || p[0].Bounds[0][0] < 5412345 {
			t.Errorf("%s gave %+v", line, p)
		}
	}
}

func TestDoubtfulUnitsAndAxesAreNoted(t *testing.T) {
	inModelFolder(t)
	putFile(t, "part.stl", "solid Exported from Blender\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 20 0 0\nvertex 0 20 0\nendloop\nendfacet\nendsolid\n")
	if _, notes := commandJSON[modelReport](t, "info part.stl"); !strings.Contains(notes, "--scale 0.001") || !strings.Contains(notes, "--up z") {
		t.Errorf("the notes are %q", notes)
	}
	info, notes := commandJSON[modelReport](t, "info part.stl --scale 0.001 --up z")
	if notes != "" || info.Bounds[0][2] != -0.02 || info.Bounds[1][0] != 0.02 {
		t.Errorf("it lies at %v, with the notes %q", info.Bounds, notes)
	}
}

func TestSeveralModelsGetAFileEachThoughOneFails(t *testing.T) {
	inModelFolder(t)
	o := typeCommand("shatter u.obj absent.obj open.obj --pieces 3 -o broken --json")
	var reports []savedPieces
	if err := json.Unmarshal([]byte(o.results), &reports); err != nil || len(reports) != 2 || o.status != exitFailure || !strings.Contains(o.notes, "absent.obj") {
		t.Errorf("%+v", o)
	}
	if files, _ := filepath.Glob("broken/*"); !slices.Equal(files, []string{filepath.Join("broken", "open.glb"), filepath.Join("broken", "u.glb")}) {
		t.Errorf("the files are %q", files)
	}
}

func TestTheInsideFollowsTheFlags(t *testing.T) {
	inModelFolder(t)
	putFile(t, "grey.mtl", "# sunder: linear\nnewmtl grey\nKd 0.25 0.25 0.25\n")
	putFile(t, "wall.obj", "mtllib grey.mtl\nusemtl grey\n"+boxObject("wall", 0))
	for flags, want := range map[string]struct {
		red      float64
		textured bool
	}{
		"": {0.25, false}, "--interior-color 0.7,0,0": {0.7, false}, "--interior-color #808080": {0.216, false},
		"--material wood --grain 1,0,0": {1, true}, "--material glass": {1, true},
	} {
		file, _ := written(t, "slice wall.obj --plane 0,1,0,0.5 "+flags)
		inside := file.Materials[len(file.Materials)-1]
		red, textured := append(inside.PbrMetallicRoughness.BaseColorFactor, 1)[0], inside.PbrMetallicRoughness.BaseColorTexture != nil
		if !inside.Extras.Interior || math.Abs(red-want.red) > 1e-3 || textured != want.textured || textured != (inside.NormalTexture != nil) || inside.AlphaMode == "BLEND" {
			t.Errorf("%q gave %+v", flags, inside)
		}
	}
}

func TestHullsKeepToTheirBudget(t *testing.T) {
	inModelFolder(t)
	for flags, want := range map[string]int{"--hulls 1": 2, "": 6} {
		if file, _ := written(t, "slice u.obj --plane 0,0,1,0.5 --physics "+flags); len(file.Extensions.Shapes.Shapes) != want {
			t.Errorf("%q gave %d hulls, want %d", flags, len(file.Extensions.Shapes.Shapes), want)
		}
	}
}

func TestContradictionsAreRefusedByName(t *testing.T) {
	inModelFolder(t)
	for flags, names := range map[string]string{
		"--pieces 4 --levels 2,2":                                    "--pieces --levels",
		"--energy 9 --at 0,0,0 --exact":                              "--exact --pieces",
		"--sites s.txt --pattern bricks":                             "--sites --pattern",
		"--pieces 4 --finish torn":                                   "--finish --roughness",
		"--pieces 4 --bake 2 --physics":                              "--bake --physics",
		"--pieces 4 --colliders --physics":                           "--colliders --physics",
		"--pieces 4 --hulls 3":                                       "--hulls --physics",
		"--pieces 4 --burst 3":                                       "--burst --bake",
		"--pieces 4 --preview a.gif":                                 "--preview --bake",
		"--pieces 4 --pattern even --at 0,0,0":                       "--at --pattern",
		"--pieces 4 --interior-atlas 0,0,1,1 --interior-color 0,0,0": "--interior-atlas --interior-color",
		"--pieces 4 --bake 2 --format stl":                           "--bake stl",
		"--levels 2,2 --format obj":                                  "--levels obj",
		"--levels 1000,1000":                                         "--levels limit",
		"--pieces 4 --scale 0":                                       "--scale",
	} {
		o := typeCommand("shatter u.obj -o parts " + flags)
		if o.status != exitUsage || slices.ContainsFunc(strings.Fields(names), func(name string) bool { return !strings.Contains(o.notes, name) }) {
			t.Errorf("%s: %+v", flags, o)
		}
	}
}

func TestHelpIsACommandToo(t *testing.T) {
	for line, want := range map[string]string{"help": "Commands:", "help shatter": "Rough cracks"} {
		if o := typeCommand(line); o.status != exitSuccess || !strings.Contains(o.results, want) || o.window != nil {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestTheKhronosValidatorAcceptsWhatEachControlWrites(t *testing.T) {
	root, _ := filepath.Abs("../../..")
	if _, err := os.Stat(filepath.Join(root, "build/validator/node_modules/gltf-validator")); err != nil {
		t.Skipf("run `make validator`: %v", err)
	}
	inModelFolder(t)
	args := []string{filepath.Join(root, "scripts/validate-gltf.cjs")}
	for i, flags := range []string{
		"--pieces 5 --material wood --roughness 0.03 --detail 1000", "--levels 3,2 --physics --material glass", "--levels 3,2 --bake 1",
		"--pieces 5 --colliders --material steel --interior-scale 2",
	} {
		report, _ := commandJSON[savedPieces](t, fmt.Sprintf("shatter u.obj -o %d.glb %s", i, flags))
		args = append(args, report.Files...)
	}
	if faults, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput(); err != nil || len(faults) > 0 {
		t.Errorf("%v: %s", err, faults)
	}
}
