package command

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh/meshio"
)

type writtenNode struct {
	Children []int
	Extras   struct{ Mass float64 }
}

func nodesIn(t *testing.T, path string) []writtenNode {
	t.Helper()
	var doc struct{ Nodes []writtenNode }
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &doc) != nil {
		t.Fatalf("%s is unreadable: %v", path, err)
	}
	return doc.Nodes
}

func TestPiecesCarryMassAndColliders(t *testing.T) {
	inModelFolder(t)
	for line, density := range map[string]float64{
		"slice u.obj --plane 0,1,0,2":             2600,
		"slice u.obj --plane 0,1,0,2 --density 3": 3,
		"shatter u.obj --pieces 4 --density 500":  500,
	} {
		report, _ := commandJSON[savedPieces](t, line+" --colliders -o out.gltf")
		total := 0.0
		for _, node := range nodesIn(t, "out.gltf")[:len(report.Pieces)] {
			if total += node.Extras.Mass; len(node.Children) == 0 {
				t.Errorf("%s: a piece has no collider", line)
			}
		}
		if math.Abs(total/density-7) > 1e-4 {
			t.Errorf("%s: the pieces weigh %g", line, total)
		}
	}
}

func TestASplinterGetsItsOwnCollider(t *testing.T) {
	flat := specimen.Box(mgl32.Vec3{}, mgl32.Vec3{0.3, 0.004, 0.004}).Mesh()
	splinter := &meshio.Piece{Mesh: flat.Transformed(mgl32.Translate3D(0, 0.02, 0)), Flat: flat}
	if err := (engineFlags{Physics: true}).addHulls(&console{}, []*meshio.Piece{splinter}); err != nil {
		t.Fatal(err)
	}
	for _, p := range splinter.Colliders[0].Positions {
		if p.Y() < 0.019 || p.Y() > 0.025 {
			t.Errorf("its hull has the point %v", p)
		}
	}
}

func TestFoldersHoldGLBByDefault(t *testing.T) {
	inModelFolder(t)
	if report, _ := commandJSON[savedPieces](t, "slice u.obj --plane 0,1,0,2 -o parts"); filepath.Ext(report.Files[0]) != ".glb" {
		t.Errorf("the files are %q", report.Files)
	}
}

func TestWrongOutputFlagsAreNamed(t *testing.T) {
	inModelFolder(t)
	for flags, named := range map[string]string{
		"--colliders -o out.obj": "--colliders", "--colliders --format obj -o parts": "--colliders",
		"--preview out.jpg -o out.glb": "--preview", "--density 0 -o out.glb": "--density", "--density 1e40 -o out.glb": "--density",
	} {
		if o := typeCommand("slice u.obj --plane 0,1,0,2 " + flags); o.status != exitUsage || !strings.Contains(o.notes, named) {
			t.Errorf("%s: %+v", flags, o)
		}
	}
}

func TestFailedPreviewLeavesOutAsItWas(t *testing.T) {
	inModelFolder(t)
	putFile(t, "out.glb", "before")
	o := typeCommand("slice u.obj --plane 0,1,0,2 -o out.glb --preview u.obj/picture.png")
	if content, _ := os.ReadFile("out.glb"); o.status != exitFailure || !strings.Contains(o.notes, "picture.png") || string(content) != "before" {
		t.Errorf("%+v", o)
	}
}

func TestFailedSaveLeavesThePreviewAsItWas(t *testing.T) {
	if err := window.CheckDisplay(); err != nil {
		t.Skip(err)
	}
	inModelFolder(t)
	putFile(t, "picture.png", "before")
	o := typeCommand("slice u.obj --plane 0,1,0,2 -o u.obj/out.glb --preview picture.png")
	if content, _ := os.ReadFile("picture.png"); o.status != exitFailure || !strings.Contains(o.notes, "out.glb") || string(content) != "before" {
		t.Errorf("%+v", o)
	}
}

func TestNoNameCanStartALineOfAReport(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its files can't have such names")
	}
	inModelFolder(t)
	const name = "a\nforged\u2028forged\tforged"
	putFile(t, name+".obj", uModel)
	for _, args := range [][]string{
		{"info", name + ".obj"}, {"info", name + ".stl"}, {"slice", name + ".obj", "--plane", "0,1,0,2", "-o", name + ".glb"},
	} {
		var printed strings.Builder
		Run(args, &printed, &printed)
		if text := printed.String(); !strings.Contains(text, `a\u000aforged\u2028forged\u0009forged`) || strings.Contains(text, "\nforged") {
			t.Errorf("%q printed %s", args, text)
		}
	}
}

func TestCuttingNotesFillingAndMending(t *testing.T) {
	inModelFolder(t)
	const walls = "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
	putFile(t, "box.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\nf 4 3 2 1\n"+walls)
	putFile(t, "twice.obj", uModel+uLid+"f 1 2 10 9\n")
	for _, command := range []string{"slice --plane 0,1,0,0.5", "shatter --pieces 2"} {
		for model, want := range map[string]string{"box.obj": "filled 1 hole", "twice.obj": "duplicate face"} {
			if o := typeCommand(command + " -o out.glb " + model); o.status != exitSuccess || !strings.Contains(o.notes, want) {
				t.Errorf("%s %s: %+v", command, model, o)
			}
		}
	}
}
