package shaders_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sunder/sunder/shaders"
)

// Mesa forgives what other drivers refuse, so Khronos's reference compiler checks variants that cover every branch.
func TestTheReferenceCompilerAcceptsEveryBranch(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		t.Skip("glslangValidator is not installed")
	}
	const maps = "COLOR_MAP EMISSIVE_MAP NORMAL_MAP METAL_ROUGH_MAP OCCLUSION_MAP EMISSIVE "
	for files, variants := range map[string][]string{
		"piece.vert piece.frag": {
			"", maps + "HIGH GLASS BLENDED MOTTLE", maps + "CUTOUT SKINNED FLESH", "UNLIT COLOR_MAP", "PAVED VEINS", "GLASS RINGS", "SPECKLE", "STRATA",
		},
		"piece.vert ground.frag":     {"GROUND", "GROUND PAVED HIGH"},
		"piece.vert refraction.frag": {"HIGH"},
		"depth.vert depth.frag":      {"FROM_EYE", "STIPPLE", "STIPPLE CUTOUT SKINNED"},
		"depth.vert wire.frag":       {"FROM_EYE", "FROM_EYE GROUND"},
		"flat.vert flat.frag":        {"", "ROUNDED", "GLYPH", "FIND_EDGES WINDOW", "SMOOTH WINDOW", "SMOOTH STRETCHED"},
		"blob.vert flat.frag":        {"BLOB"},
		"landscape.vert ground.frag": {"LANDSCAPE", "LANDSCAPE MANY_LAYERS IN_BOX", "LANDSCAPE PAVED FADING HIGH AROUND_BOX"},
		"landscape.vert depth.frag":  {"DEPTH", "DEPTH FROM_SUN AROUND_BOX"},
		"sky.vert sky.frag":          {"", "LANDSCAPE"},
		"march.vert march.geom":      {""},
	} {
		for _, defines := range variants {
			args, folder := []string{"-l"}, t.TempDir()
			for name := range strings.FieldsSeq(files) {
				source, err := shaders.Source(name, strings.Fields(defines)...)
				if err == nil {
					err = os.WriteFile(filepath.Join(folder, name), []byte(source), 0o666)
				}
				if err != nil {
					t.Fatal(err)
				}
				args = append(args, filepath.Join(folder, name))
			}
			said, err := exec.Command(validator, args...).CombinedOutput()
			if err != nil {
				t.Errorf("%s with %q: %v\n%s", files, defines, err, said)
			}
		}
	}
}
