package command

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh/meshio"
)

const flagModel = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n"

func TestModelsAreMadeSolidBeforeTheyAreCut(t *testing.T) {
	inModelFolder(t)
	putFile(t, "flag.obj", flagModel)
	for _, c := range []struct {
		line, note string
		volume     float64
	}{
		{"slice open.obj --plane 0,1,0,2", "open.obj: filled 1 hole", 7},
		{"shatter open.obj --pieces 9", "open.obj: filled 1 hole", 7},
		{"shatter open.obj --pieces 9 --hollow 0.1", "hollowed 1 solid", 7 - 0.8*(2.8*2.8-1.2*2)},
		{"shatter flag.obj --pieces 9 --solid all --thickness 0.01", "thickened 1 sheet", 0.02},
	} {
		saved, notes := commandJSON[savedPieces](t, c.line+" -o out.obj")
		if volume := totalVolume(t, saved.Pieces); math.Abs(volume/c.volume-1) > 1e-4 || !strings.Contains(notes, c.note) {
			t.Errorf("%s: volume %g, want %g; %q", c.line, volume, c.volume, notes)
		}
	}
}

func TestShardsOfACharacterCountItsOverlapsOnce(t *testing.T) {
	inModelFolder(t)
	trunk, limb := specimen.Box(mgl32.Vec3{0, -1, -1}, mgl32.Vec3{2, 1, 1}), specimen.Box(mgl32.Vec3{1, -0.5, -0.5}, mgl32.Vec3{3, 0.5, 0.5})
	rig := specimen.Chain(trunk.With(limb), 3, 0.3)
	if err := meshio.Save("figure.glb", []meshio.Piece{{Name: "figure", Mesh: rig.Mesh, Rig: rig}}); err != nil {
		t.Fatal(err)
	}
	saved, _ := commandJSON[savedPieces](t, "shatter figure.glb --pieces 9 -o out.obj")
	if volume := totalVolume(t, saved.Pieces); math.Abs(volume-9) > 1e-4 {
		t.Errorf("the volume is %g, want 9", volume)
	}
}

func TestWhatIsLeftOpenIsNamedAndPlaced(t *testing.T) {
	inModelFolder(t)
	putFile(t, "flag.obj", flagModel)
	for line, note := range map[string]string{
		"slice flag.obj --plane 1,0,0,1":             "left 1 sheet with no thickness, at (",
		"slice open.obj --plane 0,1,0,2 --solid off": "has 8 open edges, at (",
	} {
		saved, notes := commandJSON[savedPieces](t, line+" -o out.obj")
		if saved.Pieces[0].Closed || !strings.Contains(notes, note) {
			t.Errorf("%s: %+v, %q", line, saved.Pieces[0], notes)
		}
	}
}

func TestInfoSaysWhatSolidWouldBeMade(t *testing.T) {
	inModelFolder(t)
	report, _ := commandJSON[struct{ Solid solidReport }](t, "info open.obj")
	if s := report.Solid; !s.Closed || math.Abs(*s.Volume-7) > 1e-6 || len(s.Done) != 1 || s.Done[0].Kind != "hole" || len(s.Left) != 0 {
		t.Errorf("%+v", s)
	}
	for line, want := range map[string]string{"info open.obj": "solid      volume 7, in 28 triangles\n", "info u.obj": "solid      yes, as it is\n"} {
		if o := typeCommand(line); !strings.Contains(o.results, want) {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestSolidFlagsThatMakeNoSenseAreRefused(t *testing.T) {
	inModelFolder(t)
	for _, flags := range []string{"--solid some", "--solid off --hollow 0.1", "--hollow 0", "--thickness=-1", "--hollow nan"} {
		if o := typeCommand("info u.obj " + flags); o.status != exitUsage {
			t.Errorf("%s: %+v", flags, o)
		}
	}
}
