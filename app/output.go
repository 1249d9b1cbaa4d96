package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// modelExtensions make OUT a file. One that can't be written is refused, and not taken for a folder's name.
var modelExtensions = []string{"glb", "gltf", "obj", "stl", "ply", "fbx", "dae", "3mf", "usdz", "blend"}

// outputFlags say where a command saves its pieces.
type outputFlags struct {
	Out    string `short:"o" required:"" placeholder:"OUT" help:"One file for all the pieces (${formats}), or else a folder with a file for each."`
	Format string `placeholder:"FORMAT" help:"The format of the files in a folder: ${formats} (default obj)."`
}

// fileFormat returns the format that OUT's extension names, or "" if OUT is a folder.
func (o outputFlags) fileFormat() string {
	if name := formatName(filepath.Ext(o.Out)); slices.Contains(modelExtensions, name) {
		return name
	}
	return ""
}

func formatName(extension string) string { return strings.ToLower(strings.TrimPrefix(extension, ".")) }

func (o outputFlags) check() error {
	known := meshio.Formats()
	file, asked := o.fileFormat(), formatName(o.Format)
	switch {
	case o.Out == "":
		return errors.New("--out is missing: name a file, as in -o pieces.obj, or a folder")
	case file != "" && !slices.Contains(known, file):
		return fmt.Errorf("--out: can't write %s; the formats are %s", o.Out, strings.Join(known, ", "))
	case asked != "" && !slices.Contains(known, asked):
		return fmt.Errorf("--format: can't write %q; the formats are %s", o.Format, strings.Join(known, ", "))
	case file != "" && asked != "" && file != asked:
		return fmt.Errorf("--format %s disagrees with --out %s", o.Format, o.Out)
	}
	return nil
}

// savedPieces is the part of a command's result that says what was written.
type savedPieces struct {
	Out    string     `json:"out"`
	Files  []string   `json:"files"`
	Pieces []measures `json:"pieces"`
}

// save numbers the pieces after their model, and writes them.
func (o outputFlags) save(c *console, modelName string, meshes []*mesh.Mesh) (savedPieces, error) {
	saved := savedPieces{Out: o.Out, Files: []string{o.Out}}
	var pieces []meshio.Piece
	digits := max(3, len(strconv.Itoa(len(meshes))))
	for i, m := range meshes {
		name := fmt.Sprintf("%s_%0*d", modelName, digits, i+1)
		pieces = append(pieces, meshio.Piece{Name: name, Mesh: m})
		saved.Pieces = append(saved.Pieces, measure(name, m))
	}
	if o.fileFormat() != "" {
		return saved, meshio.Save(o.Out, pieces)
	}
	if info, err := os.Stat(o.Out); err == nil && !info.IsDir() {
		return saved, fmt.Errorf("can't write %s: it is a file, but its name has no model's extension and so asks for a folder", o.Out)
	}
	var err error
	if saved.Files, err = meshio.SaveEach(o.Out, cmp.Or(o.Format, "obj"), pieces); err != nil {
		return saved, err
	}
	if older := olderPieces(saved.Files); older > 0 {
		c.note("%s also holds %s from an earlier run", o.Out, counted(older, "piece"))
	}
	return saved, nil
}

// olderPieces counts the files that are numbered like these, but are not among them.
func olderPieces(files []string) int {
	series := func(path string) string {
		name, extension := filepath.Base(path), filepath.Ext(path)
		return strings.TrimRight(strings.TrimSuffix(name, extension), "0123456789") + extension
	}
	entries, _ := os.ReadDir(filepath.Dir(files[0])) // a folder that can't be listed gets no note
	count := 0
	for _, entry := range entries {
		if series(entry.Name()) == series(files[0]) {
			count++
		}
	}
	return count - len(files)
}

func (s savedPieces) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "piece\ttriangles\tvolume")
	for _, piece := range s.Pieces {
		fmt.Fprintf(table, "%s\t%d\t%s\n", piece.Name, piece.Triangles, piece.volumeText())
	}
	_ = table.Flush() // a strings.Builder never fails
	fmt.Fprintf(&text, "wrote %s to %s\n", counted(len(s.Pieces), "piece"), s.Out)
	return text.String()
}
