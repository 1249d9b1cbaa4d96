package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// modelExtensions make OUT a file. One that can't be written is refused, and not taken for a folder's name.
var modelExtensions = []string{"glb", "gltf", "obj", "stl", "ply", "fbx", "dae", "3mf", "usdz", "blend"}

// outputFlags say where a command saves its pieces.
type outputFlags struct {
	Out     string      `group:"Output" short:"o" required:"" placeholder:"OUT" help:"One file for all the pieces (${formats}), or else a folder with a file for each. With several models, a folder with a file for each model."`
	Format  string      `group:"Output" placeholder:"FORMAT" help:"The format of the files in a folder: ${formats} (default glb)."`
	Preview string      `group:"Output" placeholder:"FILE.png" help:"Also draw the pieces, spread apart; or with --bake, their fall into FILE.gif. It needs a display."`
	Share   bool        `group:"Output" name:"share-textures" help:"Keep textures beside GLB files, and not a copy in each. The other formats always do."`
	Engine  engineFlags `embed:""`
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
	case o.Preview != "" && formatName(filepath.Ext(o.Preview)) != "png" && !o.previewsMotion():
		return fmt.Errorf("--preview: %s must end in .png, or in .gif with --bake", o.Preview)
	}
	return o.Engine.check(o.format())
}

func (o outputFlags) previewsMotion() bool { return formatName(filepath.Ext(o.Preview)) == "gif" }

// checkStill is check for a command whose pieces don't move.
func (o outputFlags) checkStill() error {
	return cmp.Or(o.check(), refuseWithout("shatter --bake", false, flagSet{"--preview FILE.gif": o.previewsMotion()}))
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

// savedPieces is the part of a command's result that says what was written.
type savedPieces struct {
	Out     string     `json:"out"`
	Files   []string   `json:"files"`
	Pieces  []measures `json:"pieces"`
	Preview string     `json:"preview,omitempty"`
}

// save writes the pieces, with the hulls and the picture that the flags ask for. It reports those that have no children.
func (o outputFlags) save(c *console, options meshio.SaveOptions, pieces []meshio.Piece) (savedPieces, error) {
	saved := savedPieces{Out: o.Out, Preview: o.Preview}
	leaves := leavesOf(pieces)
	for _, piece := range leaves {
		saved.Pieces = append(saved.Pieces, measure(piece.Name, piece.Mesh).movedBy(options.Origin))
	}
	if err := o.Engine.addHulls(c, leaves); err != nil {
		return saved, err
	}
	if err := o.preview(c, leaves); err != nil {
		return saved, err
	}
	options.Physics, options.ShareTextures = o.Engine.Physics, o.Share
	written, err := o.write(c, options, pieces)
	if err != nil {
		return saved, err
	}
	saved.Files = written.Files
	for _, warning := range written.Warnings {
		c.note("%s: %s", o.Out, warning)
	}
	if o.fileFormat() != "" {
		return saved, nil
	}
	if older := olderPieces(saved.Files); older > 0 {
		c.note("%s also holds %s from an earlier run", o.Out, phrase.Counted(older, "piece"))
	}
	return saved, nil
}

func (o outputFlags) preview(c *console, pieces []*meshio.Piece) error {
	if o.Preview == "" {
		return nil
	}
	meshes, motion := make([]*mesh.Mesh, len(pieces)), make([][]meshio.Key, len(pieces))
	for i, piece := range pieces {
		meshes[i], motion[i] = piece.Mesh, piece.Motion
	}
	draw := func(to io.Writer) error { return window.Preview(to, meshes) }
	if o.previewsMotion() {
		bar := c.startProgress("drawing")
		defer bar.finish()
		draw = func(to io.Writer) error { return window.PreviewMotion(to, meshes, motion, bar.show) }
	}
	return c.stage(func(create createFile) error { return create(o.Preview, draw) })
}

func (o outputFlags) write(c *console, options meshio.SaveOptions, pieces []meshio.Piece) (saved meshio.Saved, err error) {
	defer c.startProgress("writing").finish()
	err = c.stage(func(create createFile) error {
		options.Create = create
		if o.fileFormat() != "" {
			saved, err = options.Save(o.Out, pieces)
		} else {
			saved, err = options.SaveEach(o.Out, o.format(), pieces)
		}
		return err
	})
	return saved, err
}

// noteLostRig says so if a character's pieces go into glTF, which could hold its skin and animations, without them.
func (o outputFlags) noteLostRig(c *console, path string, model *meshio.Model, pieces []meshio.Piece) {
	holdsRigs := o.format() == "glb" || o.format() == "gltf"
	if model.Rig != nil && holdsRigs && !slices.ContainsFunc(pieces, func(p meshio.Piece) bool { return p.Rig != nil }) {
		c.note("%s: the pieces are rigid, with no skin or animations; slice --tier 7 keeps those", path)
	}
}

// leavesOf returns the pieces that have no children, which are those whose meshes are written.
func leavesOf(pieces []meshio.Piece) (leaves []*meshio.Piece) {
	for i := range pieces {
		if len(pieces[i].Children) == 0 {
			leaves = append(leaves, &pieces[i])
		}
		leaves = append(leaves, leavesOf(pieces[i].Children)...)
	}
	return leaves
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
	for _, file := range files {
		if series(file) == series(files[0]) {
			count--
		}
	}
	return count
}

func (s savedPieces) String() string {
	var text strings.Builder
	mixed := slices.ContainsFunc(s.Pieces, func(m measures) bool { return m.Material != s.Pieces[0].Material })
	lastColumn := func(cell string) string {
		if !mixed {
			return ""
		}
		return "\t" + cell
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "piece\ttriangles\tvolume"+lastColumn("material"))
	for _, piece := range s.Pieces {
		fmt.Fprintf(table, "%s\t%d\t%s%s\n", phrase.Printable(piece.Name), piece.Triangles, piece.volumeText(), lastColumn(piece.Material))
	}
	_ = table.Flush() // a strings.Builder never fails
	fmt.Fprintf(&text, "wrote %s to %s\n", phrase.Counted(len(s.Pieces), "piece"), phrase.Printable(s.Out))
	if s.Preview != "" {
		fmt.Fprintf(&text, "drew them in %s\n", phrase.Printable(s.Preview))
	}
	return text.String()
}
