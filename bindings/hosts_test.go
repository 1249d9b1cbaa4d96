package bindings

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

var built = flag.Bool("built", false, "the C library and js/dist are up to date")

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func needHosts(t *testing.T) {
	t.Helper()
	if !*built {
		t.Skip("make test-bindings runs this")
	}
	t.Parallel()
}

func run(t *testing.T, command ...string) string {
	t.Helper()
	output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

func compile(t *testing.T, source string) string {
	t.Helper()
	program, library := filepath.Join(t.TempDir(), "program"), must(filepath.Abs("../build"))
	run(t, cmp.Or(os.Getenv("CC"), "cc"), "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-pthread", source, "-o", program,
		"-I"+library, "-L"+library, "-Wl,-rpath,"+library, "-lsunder")
	return program
}

func TestTheCExampleRuns(t *testing.T) {
	needHosts(t)
	want := regexp.MustCompile(`(?s)^piece 0 has 4 triangles\npiece 1 has 8 triangles\nceramic shatters into \d+\n.*there are \d\d+ pieces`)
	if got := run(t, compile(t, "../examples/c/main.c")); !want.MatchString(got) {
		t.Errorf("it printed\n%s", got)
	}
}

func TestMistakesInCAreErrors(t *testing.T) {
	needHosts(t)
	run(t, compile(t, "testdata/mistakes.c"))
}

// busyWorld has ground, a tower, a walker and a cut that is under way.
func busyWorld(t *testing.T) *destruct.World {
	world := destruct.NewWorld(destruct.Options{Seed: 7})
	grid := terrain.Grid{Cells: [3]int{32, 16, 32}, CellSize: 0.5, Origin: mgl32.Vec3{-8, -4, -8}}
	world.SetTerrain(must(destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Land{Amplitude: 0.1}, Grid: grid})))
	block := assets.Block("block", mgl32.Vec3{1, 1, 1}, mesh.DefaultMaterial(), assets.Plain).Mesh
	var tower []destruct.PropDef
	for level := range 4 {
		tower = append(tower, destruct.PropDef{Mesh: block, State: physics.State{Position: mgl32.Vec3{0, float32(level) + 0.4, 0}}})
	}
	must(world.AddStructure(tower, destruct.Mortar{Tension: 1e5, Shear: 2e5, Compression: 3e6}))
	must(world.Add(destruct.PropDef{Mesh: assets.Gem().Mesh, Material: fracture.Glass(), Data: t, State: physics.State{Position: mgl32.Vec3{2, 2, 1}}}))
	world.Walk(must(world.AddMover(destruct.MoverDef{Position: mgl32.Vec3{-3, 0.5, 2}})), mgl32.Vec3{1, 0, 0})
	world.Step(1.0 / 60)
	if err := world.Cut(slicer.Plane{Normal: mgl32.Vec3{0.2, 1, 0}, Offset: 2.3}); err != nil || !world.Busy() {
		t.Fatal("no cut is under way:", err)
	}
	return world
}

func saveOf(world *destruct.World) []byte {
	var file bytes.Buffer
	return must(&file, world.Save(&file)).Bytes()
}

func TestAWorldSavedInGoGoesOnTheSameInEachHost(t *testing.T) {
	needHosts(t)
	world, folder := busyWorld(t), t.TempDir()
	before, after := filepath.Join(folder, "before"), filepath.Join(folder, "after")
	if err := cmp.Or(os.WriteFile(before, saveOf(world), 0o644), world.Explode(mgl32.Vec3{1, 1.5, 1}, 3e5)); err != nil {
		t.Fatal(err)
	}
	for range 30 {
		world.Step(1.0 / 60)
	}
	if world.Stats().Debris < 10 {
		t.Errorf("too little happened: %+v", world.Stats())
	}
	for host, command := range map[string][]string{"C": {compile(t, "testdata/resume.c")}, "JavaScript": {"node", "../js/test/resume.js"}} {
		if got := strings.TrimSpace(run(t, append(command, before, after)...)); got != fmt.Sprint(world.Hash()) {
			t.Errorf("%s has the hash %s, and Go %d", host, got, world.Hash())
		}
		if !bytes.Equal(must(os.ReadFile(after)), saveOf(world)) {
			t.Errorf("%s saves other bytes than Go", host)
		}
	}
}
