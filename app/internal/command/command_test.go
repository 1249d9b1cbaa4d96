package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/scene"
)

// uModel is a 3x3x1 block less a 1x2 notch, with no faces yet at z = 1.
const uModel = `v 0 0 0
v 3 0 0
v 3 3 0
v 2 3 0
v 2 1 0
v 1 1 0
v 1 3 0
v 0 3 0
v 0 0 1
v 3 0 1
v 3 3 1
v 2 3 1
v 2 1 1
v 1 1 1
v 1 3 1
v 0 3 1
f 8 7 6 5 4 3 2 1
f 1 2 10 9
f 2 3 11 10
f 3 4 12 11
f 4 5 13 12
f 5 6 14 13
f 6 7 15 14
f 7 8 16 15
f 8 1 9 16
`

const uLid = "f 9 10 11 12 13 14 15 16\n"

type commandOutcome struct {
	status         int
	results, notes string
	window         *window.Options // nil if none was opened
}

// inModelFolder moves the test to a new folder that holds u.obj and open.obj.
func inModelFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "u.obj", uModel+uLid)
	putFile(t, "open.obj", "mtllib gone.mtl\n"+uModel)
}

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func typeCommand(line string) commandOutcome {
	var o commandOutcome
	var results, notes strings.Builder
	o.status = runCommand(strings.Fields(line), &console{results: &results, notes: &notes, openWindow: func(options window.Options) error {
		options.Load, options.Config.Progress = nil, nil // functions can't be compared
		o.window = &options
		return nil
	}})
	o.results, o.notes = results.String(), notes.String()
	return o
}

func commandJSON[T any](t *testing.T, line string) (result T, notes string) {
	t.Helper()
	o := typeCommand(line + " --json")
	if err := json.Unmarshal([]byte(o.results), &result); o.status != exitSuccess || err != nil {
		t.Fatalf("%s: %+v: %v", line, o, err)
	}
	return result, o.notes
}

func TestInfoCommand(t *testing.T) {
	inModelFolder(t)
	closed, notes := commandJSON[map[string]any](t, "info u.obj")
	bounds := []any{[]any{0.0, 0.0, 0.0}, []any{3.0, 3.0, 1.0}}
	if closed["closed"] != true || math.Abs(closed["volume"].(float64)-7) > 1e-9 || math.Abs(closed["area"].(float64)-30) > 1e-9 ||
		closed["triangles"] != 28.0 || !reflect.DeepEqual(closed["bounds"], bounds) || notes != "" {
		t.Errorf("%v, %q", closed, notes)
	}
	open, notes := commandJSON[map[string]any](t, "info open.obj")
	if volume, listed := open["volume"]; !listed || volume != nil || open["closed"] != false ||
		!strings.Contains(fmt.Sprint(open["faults"]), "count:8 kind:open edge places:[[") || !strings.Contains(notes, "gone.mtl") {
		t.Errorf("%v, %q", open, notes)
	}
	if o := typeCommand("info u.obj"); !strings.Contains(o.results, "volume     7\n") {
		t.Errorf("%+v", o)
	}
}

func TestSliceCommandVolumes(t *testing.T) {
	inModelFolder(t)
	for flags, want := range map[string][]float64{
		"--plane 0,1,0,2":                   {1, 1, 5},
		"--plane 0,1,0,2 --tier 2":          {2, 5},
		"--plane -1,0,0,-0.5":               {1.5, 5.5},
		"--plane=0,1e-60,0,2e-60":           {1, 1, 5},
		"--plane 0,4,0,8 --plane 0,0,1,0.5": {0.5, 0.5, 0.5, 0.5, 2.5, 2.5},
		"--plane 0,1,0,9":                   {7},
	} {
		report, notes := commandJSON[sliceReport](t, "slice u.obj -o out.obj "+flags)
		var got []float64
		for _, piece := range report.Pieces {
			if piece.Closed {
				got = append(got, math.Round(*piece.Volume*1e4)/1e4)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) || strings.Contains(notes, "misses") != (len(want) == 1) {
			t.Errorf("%s gave %v and %q, want %v", flags, got, notes, want)
		}
		if saved, _ := os.ReadFile("out.obj"); bytes.Count(saved, []byte("\no ")) != len(want) {
			t.Errorf("%s saved:\n%s", flags, saved)
		}
	}
}

func TestSliceCommandFillsAFolder(t *testing.T) {
	inModelFolder(t)
	report, _ := commandJSON[sliceReport](t, "slice u.obj --plane 0,1,0,2 -o parts --format OBJ")
	total := 0.0
	for _, file := range report.Files {
		info, _ := commandJSON[modelReport](t, "info "+file)
		total += *info.Volume
	}
	if len(report.Files) != 3 || report.Files[0] != filepath.Join("parts", "u_001.obj") || math.Abs(total-7) > 1e-6 {
		t.Errorf("%q hold %g", report.Files, total)
	}
	if o := typeCommand("slice u.obj --plane 0,1,0,0.5 -o parts --format obj"); !strings.Contains(o.notes, "1 piece from an earlier run") ||
		!strings.Contains(o.results, "wrote 2 pieces") {
		t.Errorf("%+v", o)
	}
}

func TestSliceCommandCarriesTexturesFromOtherFolders(t *testing.T) {
	inModelFolder(t)
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	putFile(t, "textures/oak.png", picture.String())
	putFile(t, "models/u.mtl", "newmtl oak\nmap_Kd ../textures/oak.png")
	putFile(t, "models/u.obj", "mtllib u.mtl\nusemtl oak\n"+uModel+uLid)
	t.Chdir("models")
	_, notes := commandJSON[sliceReport](t, "slice u.obj --plane 0,1,0,2 -o out/pieces.obj")
	if copied, err := os.ReadFile("out/oak.png"); err != nil || !bytes.Equal(copied, picture.Bytes()) || notes != "" {
		t.Errorf("%v, %q", err, notes)
	}
}

func TestRefusedCommandsSayWhyAndChangeNothing(t *testing.T) {
	inModelFolder(t)
	putFile(t, "out.obj", "earlier work")
	putFile(t, "bad.obj", "v 0 0 nan")
	putFile(t, "notes", "")
	const slice = "slice u.obj -o out.obj "
	for _, c := range []struct {
		line   string
		status int
		names  string
	}{
		{slice + "--plane 0,1,0,2 --tier 1", exitFailure, "tier 2"},
		{"slice bad.obj -o out.obj --plane 0,1,0,2", exitFailure, "bad.obj: line 1"},
		{"slice u.obj -o notes --plane 0,1,0,2", exitFailure, "notes"},
		{"info absent.obj", exitFailure, "absent.obj"},
		{"info", exitUsage, "model"},
		{slice, exitUsage, "--plane"},
		{slice + "--plane", exitUsage, "--plane"},
		{slice + "--plane 0,1,0", exitUsage, "--plane"},
		{slice + "--plane 0,0,0,1", exitUsage, "--plane"},
		{slice + "--plane nan,1,0,0", exitUsage, "--plane"},
		{slice + "--plane 0,1,0,1e99", exitUsage, "--plane"},
		{slice + "--plane 0,1,0,2 --tier 99", exitUsage, "--tier"},
		{slice + "--plane 0,1,0,2 --format fbx", exitUsage, "--format"},
		{"slice u.obj --plane 0,1,0,2 -o out.fbx", exitUsage, "out.fbx"},
		{"slise u.obj", exitUsage, `"slise"`},
		{"--size 800", exitUsage, "--size"},
		{"--scene nowhere", exitUsage, "--scene"},
		{"--quality best", exitUsage, "--quality"},
		{"--frames=-1", exitUsage, "--frames"},
		{"--screenshot u.obj", exitUsage, "--screenshot"},
		{"--stats u.obj", exitUsage, "--stats"},
		{"--record u.obj", exitUsage, "--record"},
		{"--record s.json --stats ./s.json", exitUsage, "--record"},
		{"--record .", exitFailure, "not a record"},
		{"replay", exitUsage, "--tour"},
		{"replay game --stats game", exitUsage, "game"},
		{"replay game --wav u.obj", exitUsage, "--wav"},
		{"replay game.wav --wav game.wav", exitUsage, "game.wav"},
		{"replay game --gif u.obj", exitUsage, "--gif"},
		{"replay u.obj", exitFailure, "u.obj: line 1: this is not a record"},
		{"--colour", exitUsage, "--colour"},
	} {
		if o := typeCommand(c.line); o.status != c.status || !strings.Contains(o.notes, c.names) || o.results != "" || o.window != nil {
			t.Errorf("%s: %+v, want status %d and %q", c.line, o, c.status, c.names)
		}
	}
	if kept, _ := os.ReadFile("out.obj"); string(kept) != "earlier work" {
		t.Errorf("out.obj holds %q", kept)
	}
}

func TestWindowIsTheDefaultCommand(t *testing.T) {
	for line, want := range map[string]window.Options{
		"": {Config: scene.Config{Seed: 1}, Width: 1280, Height: 720, Quality: "auto"},
		"a,b.obj c.obj --scene tiers --seed 7 --size 640x480 --quality low --frames 3 --screenshot s.png --stats s.json --record r": {
			Models: []string{"a,b.obj", "c.obj"}, Config: scene.Config{Scene: "tiers", Seed: 7}, Width: 640, Height: 480,
			Quality: "low", Frames: 3, Screenshot: "s.png", Stats: "s.json", Record: "r",
		},
	} {
		if o := typeCommand(line); o.status != exitSuccess || o.window == nil || !reflect.DeepEqual(*o.window, want) {
			t.Errorf("%q: %+v opened %+v", line, o, o.window)
		}
	}
}

func TestASaveOpensWhateverItsName(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"siege", "siege.obj"} {
		putFile(t, name, destruct.SaveMagic)
		if o := typeCommand(name + " --save q"); o.window == nil || o.window.Open != name || o.window.Save != "q" || o.window.Models != nil {
			t.Errorf("%s: %+v opened %+v", name, o, o.window)
		}
	}
	for _, line := range []string{"siege u.obj", "u.obj siege", "siege --scene keep", "siege --level", "--save u.obj", "--save q --record q"} {
		if o := typeCommand(line); o.status != exitUsage {
			t.Errorf("%q: %+v", line, o)
		}
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	for _, command := range []string{"", "play", "replay", "info", "slice"} {
		if o := typeCommand(command + " --help"); o.status != exitSuccess || !strings.Contains(o.results, "Example") || o.window != nil {
			t.Errorf("%q: %+v", command, o)
		}
	}
}

func TestVersionFlag(t *testing.T) {
	if o := typeCommand("--version"); o.status != exitSuccess || o.results != "sunder "+version.String()+"\n" || o.window != nil {
		t.Errorf("%+v", o)
	}
}
