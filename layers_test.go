package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/sunder/sunder/"

// floors lists the top-level folders from the ground up. A folder may import only those on lower floors.
var floors = [][]string{
	{"fmath"},
	{"internal", "shaders"},
	{"mesh"},
	{"slicer", "terrain", "physics"},
	{"fracture", "assets", "interior"},
	{"destruct"},
	{"matter"},
	{"level"},
	{"scene", "bake"},
	{"render", "bindings"},
	{"app"},
	{specimens},
	{".", "bench", "examples", "docs", "scripts"},
}

// specimens are meshes for tests and benchmarks. They stand above the libraries, so that none imports them.
const specimens = "internal/specimen"

func floorOf(folder string) int {
	return slices.IndexFunc(floors, func(floor []string) bool { return slices.Contains(floor, folder) })
}

func topFolder(name string) string {
	if name == specimens {
		return name
	}
	top, _, _ := strings.Cut(name, "/")
	return top
}

// eachImport reads the source, and so sees the files of every platform and build tag. Tests are
// left out: they ship with nothing, and may use what is built on top of the code they test.
func eachImport(t *testing.T, visit func(file, folder, imported string)) {
	t.Helper()
	imports := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, entry fs.DirEntry, err error) error {
		switch name := path.Base(file); {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (name[0] == '.' || slices.Contains([]string{"build", "testdata", "node_modules"}, name)):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range source.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			visit(file, topFolder(path.Dir(file)), imported)
			imports++
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("found %d imports: %v", imports, err)
	}
}

func TestFoldersImportOnlyFromLowerFloors(t *testing.T) {
	eachImport(t, func(file, folder, imported string) {
		if floorOf(folder) < 0 {
			t.Fatalf("%s is on no floor", file)
		}
		if name, ours := strings.CutPrefix(imported, module); ours {
			if other := topFolder(name); other != folder && floorOf(other) >= floorOf(folder) {
				t.Errorf("%s, on floor %d, imports %s, on floor %d", file, floorOf(folder), name, floorOf(other))
			}
		}
	})
}

// inner lists the packages under some folders from the ground up. Each may import only those on lower floors of its own list.
var inner = map[string][][]string{
	"internal/": {
		{"numeric", "system"}, {"space"}, {"surface"}, {"statics"}, {"specimen", "samebits"},
	},
	"destruct/internal/": {
		{"job", "prop", "dynamics", "figure", "masonry", "savefile", "ballistics", "rock"},
		{"store", "blade"},
		{"joint", "meeting", "strike", "mover", "grab", "ground"},
		{"character", "structure", "budget"},
		{"cut", "damage", "sight"},
		{"carving"},
		{"weapon"},
	},
	"physics/internal/": {
		{"tuning", "simd", "pool", "listing"}, {"hull"}, {"shape"}, {"rigid"},
		{"broad", "collide", "joint"},
		{"contact", "query", "crowd", "sensor"},
		{"island", "solve", "ccd", "burial", "touch"},
		{"mover", "testworld"},
	},
	"bindings/internal/": {{"wire"}, {"flat"}, {"declare"}},
	"mesh/meshio/internal/": {
		{"naming", "credit", "draco", "meshopt"}, {"lex"}, {"look"}, {"meshdata"}, {"input", "output"},
		{"gltf", "obj", "ply", "stl", "fixture"},
	},
}

func TestInternalPackagesImportOnlyFromLowerFloors(t *testing.T) {
	eachImport(t, func(file, _, imported string) {
		for folder, floors := range inner {
			place := func(name string) (string, int) {
				name, _, _ = strings.Cut(strings.TrimPrefix(name, folder), "/")
				return name, slices.IndexFunc(floors, func(floor []string) bool { return slices.Contains(floor, name) })
			}
			if !strings.HasPrefix(file, folder) {
				continue
			}
			own, ownFloor := place(file)
			if ownFloor < 0 {
				t.Fatalf("%s is on no floor", file)
			}
			name := strings.TrimPrefix(imported, module)
			if other, floor := place(name); strings.HasPrefix(name, folder) && other != own && floor >= ownFloor {
				t.Errorf("%s imports %s, which is on no lower floor", file, name)
			}
			if name+"/internal/" == folder && own != "fixture" { // which only tests import
				t.Errorf("%s imports %s, which is built on it", file, name)
			}
		}
	})
}

func TestOnlyTheWindowAndTheCLibraryReachCgo(t *testing.T) {
	needCgo := []string{"C", "github.com/go-gl/gl", "github.com/go-gl/glfw", "github.com/ebitengine/oto", module + "render", module + "app"}
	eachImport(t, func(file, folder, imported string) {
		reaches := slices.ContainsFunc(needCgo, func(root string) bool { return strings.HasPrefix(imported+"/", root+"/") })
		if reaches && folder != "app" && folder != "render" && file != "main.go" && path.Dir(file) != "examples/window" && path.Dir(file) != "bindings/c" {
			t.Errorf("%s imports %s, which needs a C compiler", file, imported)
		}
	})
}

func TestTheDemoUsesOnlyWhatAnyGameCan(t *testing.T) {
	eachImport(t, func(file, folder, imported string) {
		private := strings.HasPrefix(imported, module) && strings.Contains(imported, "/internal")
		if private && (folder == "scene" || folder == "examples" || folder == "level") && !strings.HasPrefix(imported, module+"scene/") {
			t.Errorf("%s imports %s, which a game can't", file, imported)
		}
	})
}
