package scene

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
)

var (
	soakSteps = flag.Int("soak.steps", 2100, "steps of random play, shared among the scenes")
	soakSeed  = flag.Uint64("soak.seed", 1, "the seed of that play")
)

func TestSoak(t *testing.T) {
	for i, name := range Names() {
		t.Run(name, func(t *testing.T) {
			w := open(t, Config{Scene: name, Seed: *soakSeed})
			heap, goroutines := liveHeap(w), runtime.NumGoroutine()
			player, audit := newSoakPlayer(w, *soakSeed<<8+uint64(i)), newSoakAudit(t, w)
			reloads := newSoakReloads(t, w, *soakSeed<<8+uint64(i))
			for range (*soakSteps + len(Names()) - 1) / len(Names()) {
				commands := player.commands()
				for _, c := range commands {
					w.Do(c)
				}
				audit.step()
				reloads.follow(commands)
				if w.stage.Steps%10 == 0 {
					audit.checkFrame()
				}
			}
			reloads.finish()
			// A job that a reset has abandoned still runs to its end.
			for patience := 6000; runtime.NumGoroutine() > goroutines; patience-- {
				time.Sleep(10 * time.Millisecond)
				if patience == 0 {
					t.Fatalf("%d goroutines have become %d", goroutines, runtime.NumGoroutine())
				}
			}
			played := liveHeap(w)
			t.Logf("%d steps, %+v, heap %.0f MB to %.0f MB", w.stage.Steps, w.Stats(), heap, played)
			const mostInPlay, mostKept = 400, 8 // MB; undo holds old terrain, and pools hold scratch memory
			if played > heap+mostInPlay {
				t.Errorf("play took the heap from %.0f MB to %.0f MB", heap, played)
			}
			w.Do(Command{Action: ChooseScene, Value: float32(i)})
			if again := liveHeap(w); again > heap+mostKept {
				t.Errorf("the scene first took %.0f MB, and now takes %.0f MB", heap, again)
			}
		})
	}
}

// liveHeap returns the MB in use, with a world among them.
func liveHeap(w *World) float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools take two
	runtime.ReadMemStats(&stats)
	runtime.KeepAlive(w)
	return float64(stats.HeapAlloc) / 1e6
}

// A replay file may hold any numbers at all.
func TestSoakWithAbsurdCommands(t *testing.T) {
	inf := float32(math.Inf(1))
	absurd := []float32{float32(math.NaN()), inf, -inf, math.MaxFloat32, -math.MaxFloat32, 1e20, -1e12, 9e5, -300, 1e-40, 0}
	actions := []Action{
		Aim, Cut, Charge, Throw, Grab, Drag, Dig, Build, ResizeBrush, LiftBrush, ChooseTier, SlowDown, Click, Knob, Walk, Move, Jump, Wield, Fire, CeaseFire, "", "unknown",
	}
	for i, name := range Names() {
		t.Run(name, func(t *testing.T) {
			w := open(t, Config{Scene: name, Seed: *soakSeed})
			player, audit := newSoakPlayer(w, *soakSeed<<8+uint64(i)), newSoakAudit(t, w)
			audit.grounded = false
			for turn := range max(*soakSteps/50, 2*len(actions)) {
				target, size := player.target()
				c := Command{Action: Grab, Eye: player.viewpoint(target, size).Vec3(), From: target.Vec3(), To: target.Vec3()}
				w.Do(c)
				w.Do(Command{Action: Wield, Value: float32(player.random.IntN(int(Weapons)))})
				c.Action, c.From[1] = actions[turn%len(actions)], c.From[1]+1
				fields := []*float32{&c.Value}
				for axis := range 3 {
					fields = append(fields, &c.Eye[axis], &c.From[axis], &c.To[axis])
				}
				for range 1 + player.random.IntN(3) {
					*fields[player.random.IntN(len(fields))] = absurd[player.random.IntN(len(absurd))]
				}
				w.Do(c)
				audit.step()
				audit.checkFrame()
				if _, err := w.stage.Save(); err != nil {
					t.Fatalf("after %+v: %v", c, err)
				}
			}
		})
	}
}

// TestSoakInALevelOfRealProps needs SUNDER_MODELS, with a folder of game props beside it.
func TestSoakInALevelOfRealProps(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("SUNDER_MODELS"), "..", "props", "*", "*.glb"))
	if os.Getenv("SUNDER_MODELS") == "" || len(files) == 0 {
		t.Skip("there are no real props")
	}
	level := &meshio.Model{Name: "props"}
	for i, file := range files {
		model, err := meshio.LoadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		low, _ := model.Mesh.Bounds()
		at := v3{6 * float32(i%6-3), -low[1], 6 * float32(i/6-3)}
		level.Objects = append(level.Objects, meshio.Object{Name: model.Name, Mesh: model.Mesh, Position: at, Rotation: mgl32.QuatIdent()})
	}
	w := open(t, Config{Level: true, Seed: *soakSeed, Models: []*meshio.Model{level}})
	if f := w.Frame(); f.Alarm {
		t.Fatal(f.Notice)
	}
	player, audit := newSoakPlayer(w, *soakSeed), newSoakAudit(t, w)
	reloads := newSoakReloads(t, w, *soakSeed)
	for range *soakSteps / 4 {
		commands := player.commands()
		for _, c := range commands {
			w.Do(c)
		}
		audit.step()
		reloads.follow(commands)
	}
	reloads.finish()
	if stats := w.Stats(); stats.Slices == 0 {
		t.Errorf("the play gave %+v", stats)
	}
}
