package command

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh/meshio"
)

func withArm(t *testing.T) {
	inModelFolder(t)
	arm := specimen.Chain(specimen.Tube(0, 2, 0.1, 8, 20), 2, 0.2)
	if err := meshio.Save("arm.glb", []meshio.Piece{{Name: "arm", Mesh: arm.Mesh, Rig: arm}}); err != nil {
		t.Fatal(err)
	}
	putFile(t, "plain.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
}

func TestSlicingAPose(t *testing.T) {
	withArm(t)
	for _, tier := range []string{"auto", "6", "7", "8"} {
		report, notes := commandJSON[sliceReport](t, "slice arm.glb --animation bend --time 1 --plane 0,1,0,0.55 -o cut.glb --json --tier "+tier)
		model, err := meshio.LoadFile("cut.glb")
		if err != nil || len(report.Pieces) != 2 || model.Rig != nil != (tier == "7" || tier == "8") {
			t.Fatalf("tier %s gave %d pieces and %v", tier, len(report.Pieces), err)
		}
		if strings.Contains(notes, "no skin or animations") != (model.Rig == nil) {
			t.Errorf("tier %s has the notes %q", tier, notes)
		}
		posed := model.Mesh
		if model.Rig != nil {
			if posed, err = model.Rig.Mesh.Posed(model.Rig.Pose(&model.Rig.Animations[0], 1)); err != nil {
				t.Fatal(err)
			}
		}
		if _, high := posed.Bounds(); high.Sub(mgl32.Vec3{1.1, 1, 0.1}).Len() > 1e-5 || !posed.Closed() {
			t.Errorf("tier %s: the pieces reach %v", tier, high)
		}
	}
}

func TestWrongCharacterFlagsAreExplained(t *testing.T) {
	withArm(t)
	for flags, want := range map[string]string{
		"arm.glb --animation run":   `choose from 0 "bend"`,
		"arm.glb --time 1":          "--time needs --animation",
		"plain.obj --tier 7":        "plain.obj: --tier 7 (skinned into skinned) is for characters, but the model has no skeleton",
		"plain.obj --animation run": "no skeleton",
	} {
		if got := typeCommand("slice " + flags + " --plane 0,1,0,0.5 -o out.glb"); got.status == 0 || !strings.Contains(got.notes, want) {
			t.Errorf("%s gave %+v, want %q", flags, got, want)
		}
	}
}
