package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// modelExtensions make OUT a file. One that can't be written is refused, and not taken for a folder's name.
var modelExtensions = []string{"glb", "gltf", "obj", "stl", "ply", "fbx", "dae", "3mf", "usdz", "blend"}

// outputFlags say where a command saves its pieces.
type outputFlags struct {
	Out       string `short:"o" required:"" placeholder:"OUT" help:"One file for all the pieces (${formats}), or else a folder with a file for each."`
	Format    string `placeholder:"FORMAT" help:"The format of the files in a folder: ${formats} (default glb)."`
	Colliders bool   `help:"Give each piece convex hulls to collide with. Only glb and gltf hold them."`
	Preview   string `placeholder:"FILE.png" help:"Also draw the pieces, spread apart. It needs a display."`
}

// fileFormat returns the format that OUT's extension names, or "" if OUT is a folder.
func (o outputFlags) fileFormat() string {
	if name := formatName(filepath.Ext(o.Out)); slices.Contains(modelExtensions, name) {
		return name
	}
	return ""
}

func (o outputFlags) format() string { return cmp.Or(o.fileFormat(), formatName(o.Format), "glb") }

func formatName(extension string) string { return strings.ToLower(strings.TrimPrefix(extension, ".")) }

func (o outputFlags) check() error {
	known := meshio.Formats()
	file, asked := o.fileFormat(), formatName(o.Format)
	switch {
	case o.Out == "":
		return errors.New("--out is missing: name a file, as in -o pieces.glb, or a folder")
	case file != "" && !slices.Contains(known, file):
		return fmt.Errorf("--out: can't write %s; the formats are %s", o.Out, strings.Join(known, ", "))
	case asked != "" && !slices.Contains(known, asked):
		return fmt.Errorf("--format: can't write %q; the formats are %s", o.Format, strings.Join(known, ", "))
	case file != "" && asked != "" && file != asked:
		return fmt.Errorf("--format %s disagrees with --out %s", o.Format, o.Out)
	case o.Colliders && o.format() != "glb" && o.format() != "gltf":
		return fmt.Errorf("--colliders needs glb or gltf; %s can't hold them", o.format())
	case o.Preview != "" && formatName(filepath.Ext(o.Preview)) != "png":
		return fmt.Errorf("--preview: %s must end in .png", o.Preview)
	}
	return nil
}

// ready finds, before any work is done, what would stop the result being saved.
func (o outputFlags) ready() error {
	if info, err := os.Stat(o.Out); err == nil && !info.IsDir() && o.fileFormat() == "" {
		return fmt.Errorf("can't write %s: it is a file, but its name has no model's extension and so asks for a folder", o.Out)
	}
	if o.Preview != "" {
		if err := window.CheckDisplay(); err != nil {
			return fmt.Errorf("--preview %s: %w", o.Preview, err)
		}
	}
	return nil
}

// loadToCut reads the model of a command that will save its pieces, makes it solid, and says what was done.
func (o outputFlags) loadToCut(c *console, path string, solid solidFlags) (*meshio.Model, error) {
	if err := o.ready(); err != nil {
		return nil, err
	}
	model, err := c.load(path)
	if err != nil {
		return nil, err
	}
	var mended []string
	for _, flaw := range model.Report.Mended {
		mended = append(mended, flaw.String())
	}
	if len(mended) > 0 {
		c.note("%s: mended %s", path, strings.Join(mended, ", "))
	}
	return solid.apply(c, path, model)
}

// savedPieces is the part of a command's result that says what was written.
type savedPieces struct {
	Out     string     `json:"out"`
	Files   []string   `json:"files"`
	Pieces  []measures `json:"pieces"`
	Preview string     `json:"preview,omitempty"`
}

// save numbers the pieces after their model, and writes them. A density of zero means the default.
// Rigs is empty, or has the rig or nil of each mesh.
func (o outputFlags) save(c *console, modelName string, meshes []*mesh.Mesh, density float32, rigs ...*mesh.Rig) (savedPieces, error) {
	saved := savedPieces{Out: o.Out, Preview: o.Preview}
	var pieces []meshio.Piece
	digits := max(3, len(strconv.Itoa(len(meshes))))
	for i, m := range meshes {
		name := fmt.Sprintf("%s_%0*d", modelName, digits, i+1)
		pieces = append(pieces, meshio.Piece{Name: name, Mesh: m, Density: density})
		saved.Pieces = append(saved.Pieces, measure(name, m))
	}
	for i, rig := range rigs {
		pieces[i].Rig = rig
	}
	if o.Colliders {
		if err := addColliders(c, pieces); err != nil {
			return saved, err
		}
	}
	// The pieces come last, so that any failure leaves OUT as it was.
	if o.Preview != "" {
		if err := window.Preview(o.Preview, meshes); err != nil {
			return saved, err
		}
	}
	var err error
	if saved.Files, err = o.write(c, pieces); err != nil || o.fileFormat() != "" {
		return saved, err
	}
	if older := olderPieces(saved.Files); older > 0 {
		c.note("%s also holds %s from an earlier run", o.Out, phrase.Counted(older, "piece"))
	}
	return saved, nil
}

func (o outputFlags) write(c *console, pieces []meshio.Piece) ([]string, error) {
	defer c.startProgress("writing").finish()
	if o.fileFormat() != "" {
		return []string{o.Out}, meshio.Save(o.Out, pieces)
	}
	return meshio.SaveEach(o.Out, o.format(), pieces)
}

func addColliders(c *console, pieces []meshio.Piece) error {
	bar := c.startProgress("colliders")
	defer bar.finish()
	var (
		counting sync.Mutex
		done     int
	)
	failures := make([]error, len(pieces))
	parallel.For(len(pieces), func(i int) {
		shape, err := physics.Decompose(pieces[i].Mesh, 0)
		if err != nil {
			failures[i] = fmt.Errorf("--colliders: %s: %w", pieces[i].Name, err)
			return
		}
		pieces[i].Colliders = shape.Hulls()
		counting.Lock()
		defer counting.Unlock()
		done++
		bar.show(float64(done) / float64(len(pieces)))
	})
	return cmp.Or(failures...)
}

// checkDensity refuses what a float32 would take for zero or infinity.
func checkDensity(density float64) error {
	if float32(density) == 0 || density > math.MaxFloat32 {
		return fmt.Errorf("--density must be above zero and under %.2g", math.MaxFloat32)
	}
	return nil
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
	fmt.Fprintf(&text, "wrote %s to %s\n", phrase.Counted(len(s.Pieces), "piece"), s.Out)
	if s.Preview != "" {
		fmt.Fprintf(&text, "drew them in %s\n", s.Preview)
	}
	return text.String()
}
