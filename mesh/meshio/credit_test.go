package meshio

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryFormatKeepsACreditWhereverItWasStated(t *testing.T) {
	const sketchfab = `"asset":{"version":"2.0","extras":{"title":"Pot","author":"Ann Maker (https://example.com/ann)",
		"license":"CC-BY-4.0 (http://creativecommons.org/licenses/by/4.0/)","source":"https://example.com/3d-models/pot"}}`
	folder := files{
		"extras.gltf": newGLTFSample().set(sketchfab).text(),
		"both.gltf":   newGLTFSample().set(`"asset":{"version":"2.0","copyright":"Ann Maker","extras":{"Author":"Ann Maker","License":"CC-BY-4.0"}}`).text(),
		"a.obj":       "# Author: Ann Maker\n#License: CC-BY-4.0\n# Exporter (c)2007 Others\n" + cube,
		"a.ply":       strings.Replace(plyQuad, "element", "comment Copyright Ann Maker, CC-BY-4.0\nelement", 1),
	}
	for name := range folder {
		model := folder.load(t, name)
		for _, format := range Formats() {
			saved, err := model.SaveOptions().Save(filepath.Join(t.TempDir(), "out."+format), []Piece{{Mesh: model.Mesh}})
			must(t, err)
			back, err := LoadFile(saved.Files[0])
			must(t, err)
			got := back.Credit()
			if strings.Count(got, "Ann Maker") != 1 || !strings.Contains(got, "CC-BY-4.0") || strings.Contains(got, "Others") ||
				got != model.Credit() && (format != "stl" || len(saved.Warnings) == 0) {
				t.Errorf("%s as %s: the credit %q became %q", name, format, model.Credit(), got)
			}
		}
	}
}
