package window

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

const recordHeader = "sunder-record 1\nbuild \"v0\"\nscene cell\nseed 1\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recordGame plays a short game with a dropped model into games/game, and returns its last hash.
func recordGame(t *testing.T) string {
	t.Helper()
	model := string(must(os.ReadFile("testdata/pyramid.obj")))
	t.Chdir(t.TempDir())
	putFile(t, "u.obj", model)
	s := simulateSandbox(t)
	s.recorder = must(newRecorder("games/game", "sandbox", 0, nil))
	eye := mgl32.Vec3{0, 2, 5}
	for step := range 90 {
		switch step {
		case 2:
			s.drop(must(meshio.LoadFile("u.obj")), must(identify("u.obj")))
		case 10:
			s.send(scene.Command{Action: scene.Cut, Eye: eye, From: mgl32.Vec3{-3, 1.0 / 3, 0}, To: mgl32.Vec3{3, 1.4, 0}})
		case 30:
			s.send(scene.Command{Action: scene.Throw, Eye: eye, To: mgl32.Vec3{0, 1, 0}})
		}
		s.look(scene.Camera{Yaw: float32(step) / 100, Distance: 5})
		s.step(time.Time{})
	}
	if err := s.recorder.finish(s.steps, s.world); err != nil || s.world.Stats().Slices == 0 {
		t.Fatalf("error %v after %+v", err, s.world.Stats())
	}
	return s.world.Stats().StateHash
}

func TestReplayingARecordedGame(t *testing.T) {
	hash := recordGame(t)
	text := string(must(os.ReadFile("games/game")))
	expect := func(succeeds bool, words string) {
		t.Helper()
		said, err := playFile("games/game")
		if (err == nil) != succeeds || !strings.Contains(fmt.Sprint(said, err), words) {
			t.Errorf("got %q and error %v, want %q", said, err, words)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, workers := range []int{1, 4} {
		runtime.GOMAXPROCS(workers)
		expect(true, "90 of 90 steps to state hash "+hash)
	}
	if !strings.Contains(text, `"../u.obj"`) {
		t.Errorf("the model's path is not relative in:\n%s", text)
	}
	putFile(t, "games/game", text[:len(text)-5])
	expect(true, "cut short")
	putFile(t, "games/game", strings.NewReplacer("do cut", "do aim", `build "`, `build "old`).Replace(text))
	expect(false, "differs at step 60")
	putFile(t, "u.obj", "v 0 0 0\n")
	expect(false, "u.obj has changed")
	if err := os.Remove("u.obj"); err != nil {
		t.Fatal(err)
	}
	expect(false, "missing")
}

func TestEveryActionAndNumberReadsBackExactly(t *testing.T) {
	t.Chdir(t.TempDir())
	r := must(newRecorder("game", "cell", math.MaxUint64, nil))
	var sent []scene.Command
	for _, action := range recordedActions {
		c := scene.Command{Action: action, Value: '←', Eye: mgl32.Vec3{1.0 / 3, math.SmallestNonzeroFloat32, -math.Pi}}
		r.command(0, c)
		sent = append(sent, c)
	}
	if err := r.file.Close(); err != nil {
		t.Fatal(err)
	}
	read := must(loadRecord("game"))
	if len(read.events) != len(sent) || read.seed != math.MaxUint64 || read.steps != 1 || read.ended {
		t.Fatalf("read %+v", read)
	}
	for i, e := range read.events {
		if e.command != sent[i] {
			t.Errorf("wrote %v and read %v", sent[i], e.command)
		}
	}
}

var damagedRecords = map[string]string{
	"":                  "line 1: this is not a record",
	"sunder-record 2\n": "line 1: the record is version 2",
	"sunder-record 1\n": "line 2: the file ends",
	recordHeader + "5000000000 end 0123456789abcdef\n":  "line 5: ",
	recordHeader + "9 do cut\n8 do cut\n":               "line 6: step 8 comes after",
	recordHeader + "1 do dance\n":                       `line 5: there is no action "dance"`,
	recordHeader + "1 do cut NaN\n":                     `line 5: "NaN" is not a number`,
	recordHeader + "1 camera 1 2\n":                     "line 5: it has 2 numbers",
	recordHeader + "1 hash 12\n":                        "line 5: \"12\" is not a hash",
	recordHeader + "model 12 u.obj\n":                   "line 5: \"u.obj\" is not a path",
	recordHeader + "1 end 0123456789abcdef\n2 do cut\n": "line 6: it comes after the end",
}

func TestDamagedRecordsAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range damagedRecords {
		if _, err := readRecord(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzReadRecord(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1.sunder")))
	for text := range damagedRecords {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := readRecord(bytes.NewReader(data))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("%q names no line", err)
			}
			return
		}
		last := 0
		for _, e := range r.events {
			if e.step < last || e.step > r.steps {
				t.Fatalf("step %d follows %d, of %d", e.step, last, r.steps)
			}
			last = e.step
		}
		if view := (&camera{now: r.cameraAt(float64(last), scene.Camera{})}).view(1, 1); !(view.Eye.Len() < 3*largestNumber) {
			t.Fatalf("the eye is at %v", view.Eye)
		}
	})
}

// The file must never be changed. Its hashes are another build's, so they need not match.
func TestVersion1StillPlaysWhole(t *testing.T) {
	r := must(loadRecord("testdata/version1.sunder"))
	s := must(replaySimulation(r, "testdata", meshio.LoadFile))
	s.playTo(r.steps, nil)
	if !r.ended || len(r.models) != 1 || len(r.cameras) == 0 || s.playback.next != len(r.events) || s.world.Stats().Slices == 0 {
		t.Errorf("it played %d of %d events, to %+v", s.playback.next, len(r.events), s.world.Stats())
	}
}

func TestRecordedCameraRestsUntilJustBeforeItsNextKey(t *testing.T) {
	r := record{cameras: []cameraKey{{4, scene.Camera{Yaw: 1}}, {100, scene.Camera{Yaw: 3}}}}
	for step, want := range map[float64]float32{0: 1, 96: 1, 98: 2, 100: 3, 500: 3} {
		if got := r.cameraAt(step, scene.Camera{}).Yaw; got != want {
			t.Errorf("at step %g the yaw is %g, want %g", step, got, want)
		}
	}
}

func TestTourSlicesShattersDigsAndCutsACharacter(t *testing.T) {
	r := tour()
	s := must(replaySimulation(r, "", meshio.LoadFile))
	act := func(end int, name string) (before, after scene.Stats, pieces int) {
		before = s.world.Stats()
		s.playTo(end-1, nil)
		for _, p := range s.latest.Load().frame.Pieces {
			if p.Name == name {
				pieces++
			}
		}
		return before, s.world.Stats(), pieces
	}
	if before, after, melons := act(r.captions[1].step, "melon"); after.Slices == before.Slices || melons < 3 {
		t.Errorf("slicing left %d pieces of melon and %+v", melons, after)
	}
	if before, after, shards := act(r.captions[2].step, "vase"); after.Fractures == before.Fractures || shards < 4 {
		t.Errorf("the throw left %d pieces of vase and %+v", shards, after)
	}
	if before, after, _ := act(r.captions[3].step, ""); after.TerrainRebuilds < before.TerrainRebuilds+10 {
		t.Errorf("digging left %+v", after)
	}
	_, _, whole := act(r.captions[3].step+2, "figure")
	if _, after, cut := act(r.steps, "figure"); after.Scene != "dojo" || cut <= whole {
		t.Errorf("%d figures became %d in %s", whole, cut, after.Scene)
	}
}

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// playFile returns the notes and the outcome of a replay.
func playFile(path string) (string, error) {
	var notes string
	replay, err := OpenReplay(path, meshio.LoadFile, func(format string, args ...any) { notes += fmt.Sprintf(format, args...) })
	if err != nil {
		return "", err
	}
	replay.playTo(math.MaxInt, nil)
	outcome, err := replay.Outcome()
	return notes + outcome, err
}
