package loop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/scene"
)

// pausedTiers is a game whose hash changes only when something is done.
func pausedTiers(t *testing.T, recorded bool) *Loop {
	t.Chdir(t.TempDir())
	l := New(must(scene.New(scene.Config{Scene: "tiers"})))
	if recorded {
		l.Recorder = must(record.Create("games/game", record.Start{Scene: "tiers"}))
	}
	l.Send(scene.Command{Action: scene.Pause})
	l.Step()
	return l
}

// outcome steps until a save or a load is done.
func outcome(l *Loop, start func(done func(error))) error {
	done := make(chan error, 1)
	start(func(err error) { done <- err })
	for {
		l.Step()
		select {
		case err := <-done:
			return err
		case <-time.After(StepTime):
		}
	}
}

func save(l *Loop, path string) error {
	return outcome(l, func(done func(error)) { l.Save(path, scene.Camera{Yaw: 2, Distance: 9}, done) })
}

func load(l *Loop, path string) error {
	return outcome(l, func(done func(error)) { l.Load(path, done) })
}

func wreck(l *Loop, height float32) {
	l.Send(scene.Command{Action: scene.Cut, Eye: mgl32.Vec3{0, height, 5}, From: mgl32.Vec3{-5, height, 0}, To: mgl32.Vec3{5, height, 0}})
	for range 5 {
		l.Step()
	}
}

func TestALoadGoesBackToTheSaveAndIsReplayed(t *testing.T) {
	l := pausedTiers(t, true)
	wreck(l, 1)
	bodies := l.world.Stats().Bodies
	l.Send(scene.Command{Action: scene.SlowDown, Value: 1})
	l.Save("quick", scene.Camera{Yaw: 2, Distance: 9}, func(error) {}) // the load must wait for it
	wreck(l, 0.3)
	if err := load(l, "quick"); err != nil {
		t.Fatal(err)
	}
	if f := l.Latest().Frame; l.world.Stats().Bodies != bodies || f.View.Yaw != 2 || f.Visit != 2 || f.Slow || !f.Paused {
		t.Errorf("%d bodies became %+v, with view %v, visit %d, slow %t", bodies, l.world.Stats(), f.View, f.Visit, f.Slow)
	}
	wreck(l, 0.8)
	if err := save(l, "quick"); err != nil || l.Finish() != nil {
		t.Fatal(err)
	}
	if said, err := playFile(); err != nil || !strings.Contains(said, l.world.Stats().StateHash) {
		t.Errorf("the replay %s: %v", said, err)
	}
	putFile(t, must(filepath.Glob("games/game.*.save"))[0], "other")
	if _, err := playFile(); !strings.Contains(fmt.Sprint(err), ".save has changed") {
		t.Errorf("with another copy of the save: %v", err)
	}
}

func TestAFailedSaveOrLoadLosesNothing(t *testing.T) {
	l := pausedTiers(t, false)
	if err := save(l, "good"); err != nil {
		t.Fatal(err)
	}
	good := string(must(os.ReadFile("good")))
	putFile(t, "half", good[:len(good)/2])
	putFile(t, "notes", "buy milk")
	wreck(l, 1)
	for range 20 { // until the pieces' hulls have been fitted
		l.Step()
	}
	before := l.world.Stats()
	for words, err := range map[string]error{
		"there is no save at none":                      load(l, "none"),
		"half: the save can't be loaded: it is cut off": load(l, "half"),
		"it is not a saved world":                       load(l, "notes"),
		". is not an ordinary file":                     load(l, "."),
		"notes is there already":                        save(l, "notes"),
		filepath.Join("good", "inner"):                  save(l, filepath.Join("good", "inner")),
		"good: a game is still being loaded": outcome(l, func(done func(error)) {
			l.Load("half", func(error) {})
			l.Save("good", scene.Camera{}, done)
		}),
	} {
		if !strings.Contains(fmt.Sprint(err), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	if l.world.Stats() != before || string(must(os.ReadFile("good"))) != good || string(must(os.ReadFile("notes"))) != "buy milk" {
		t.Errorf("the game or a file has changed: %+v became %+v", before, l.world.Stats())
	}
}
