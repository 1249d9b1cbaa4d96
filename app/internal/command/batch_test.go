package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestModelsOfOneNameEachGetAFile(t *testing.T) {
	inModelFolder(t)
	for _, path := range []string{"kit/a/scene.obj", "kit/b/source/Scene.obj", "kit/a/u.obj"} {
		putFile(t, path, uModel+uLid)
	}
	typeCommand("slice u.obj --plane 0,1,0,9 -o u.stl")
	for models, want := range map[string]string{
		"kit/a/scene.obj kit/b/source/Scene.obj u.obj": "a/scene.glb b/source/Scene.glb u.glb",
		"u.obj u.stl kit/a/u.obj":                      "u.obj.glb u.stl.glb kit/a/u.glb",
	} {
		reports, _ := commandJSON[[]savedPieces](t, "slice --plane 0,1,0,2 -o out "+models)
		for i, file := range strings.Fields(want) {
			if _, err := os.Stat(filepath.Join("out", file)); err != nil || reports[i].Out != filepath.Join("out", file) {
				t.Errorf("%s: model %d went to %s, want %s", models, i, reports[i].Out, file)
			}
		}
	}
}

func TestABatchWritesOverNoOtherModel(t *testing.T) {
	inModelFolder(t)
	putFile(t, "a/u.obj", uModel+uLid)
	for flags, want := range map[string]string{"u.obj ./u.obj -o out": "both be saved", "u.obj a/u.obj --format obj -o a": "another of the models"} {
		if o := typeCommand("slice --plane 0,1,0,2 " + flags); o.status != exitUsage || !strings.Contains(o.notes, want) {
			t.Errorf("%s: %+v", flags, o)
		}
	}
}
