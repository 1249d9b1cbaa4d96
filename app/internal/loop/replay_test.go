package loop

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recordGame plays a short game with a dropped model into games/game, and returns its last hash.
func recordGame(t *testing.T) string {
	t.Helper()
	model := string(must(os.ReadFile("../record/testdata/pyramid.obj")))
	t.Chdir(t.TempDir())
	putFile(t, "u.obj", model)
	s := simulateSandbox(t)
	s.Recorder = must(record.Create("games/game", record.Start{Scene: "sandbox"}))
	eye := mgl32.Vec3{0, 2, 5}
	for step := range 90 {
		switch step {
		case 2:
			s.Drop(must(meshio.LoadFile("u.obj")), must(record.Identify("u.obj")))
		case 10:
			s.Send(scene.Command{Action: scene.Cut, Eye: eye, From: mgl32.Vec3{-3, 1.0 / 3, 0}, To: mgl32.Vec3{3, 1.4, 0}})
		case 30:
			s.Send(scene.Command{Action: scene.Throw, Eye: eye, To: mgl32.Vec3{0, 1, 0}})
		}
		s.Look(scene.Camera{Yaw: float32(step) / 100, Distance: 5})
		s.Step()
	}
	if err := s.Finish(); err != nil || s.world.Stats().Slices == 0 {
		t.Fatalf("error %v after %+v", err, s.world.Stats())
	}
	return s.world.Stats().StateHash
}

func TestReplayingARecordedGame(t *testing.T) {
	hash := recordGame(t)
	text := string(must(os.ReadFile("games/game")))
	expect := func(succeeds bool, words string) {
		t.Helper()
		said, err := playFile()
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

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// playFile returns the flaw and the outcome of the record that recordGame made.
func playFile() (string, error) {
	played := must(record.Load("games/game"))
	l, err := Replay(played, scene.Config{}, meshio.LoadFile)
	if err != nil {
		return "", err
	}
	l.PlayTo(math.MaxInt, func(float64) {})
	return played.Flaw() + l.Outcome(), l.Playback.Difference()
}
