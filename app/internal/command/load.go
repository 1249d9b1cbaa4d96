package command

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh/meshio"
)

// modelFlags say how a model is read.
type modelFlags struct {
	Objects []string   `group:"Reading the model" name:"object" sep:"none" placeholder:"NAME" help:"Only this object. It may repeat, and * stands for any text."`
	Scale   numberFlag `group:"Reading the model" placeholder:"F" help:"The metres in one of the file's units: 0.001 for millimetres."`
	Up      string     `group:"Reading the model" enum:"y,z" default:"y" placeholder:"y|z" help:"The file's upward axis: z for most STL and PLY files. Planes, points and output have y up."`
}

func (f modelFlags) check() error {
	if f.Scale.given && f.Scale.value == 0 {
		return errors.New("--scale must be above zero")
	}
	return nil
}

func (f modelFlags) options() meshio.LoadOptions {
	return meshio.LoadOptions{Only: f.Objects, Scale: f.Scale.value, ZUp: f.Up == "z", KeepUVs: true}
}

// loadWith reads a model, and shows its warnings. Its errors name the file.
func (c *console) loadWith(options meshio.LoadOptions, path string) (*meshio.Model, error) {
	bar := c.startProgress("loading")
	options.Progress = bar.show
	model, err := options.LoadFile(path)
	bar.finish()
	if err != nil {
		return nil, err
	}
	for _, warning := range model.Warnings {
		c.warn(path, warning)
	}
	return model, c.haveRead(model.Files)
}

// load reads a model as the flags say. If it lies far from zero, its mesh has been moved by its Origin.
func (f modelFlags) load(c *console, path string) (*meshio.Model, error) {
	options := f.options()
	options.Recentre, options.Several = true, true
	model, err := c.loadWith(options, path)
	if err != nil {
		return nil, err
	}
	f.noteSize(c, path, model)
	if f.Up == "y" && hasZUpFromBlender(path) {
		c.note("%s is from Blender, whose STL and PLY files have z up; if it lies on its side, give --up z", path)
	}
	return model, nil
}

// loadToCut reads the model of a command that will save its pieces, and says what was mended.
func (f modelFlags) loadToCut(c *console, path string) (*meshio.Model, error) {
	model, err := f.load(c, path)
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
	return model, nil
}

// noteSize doubts a size that is more likely a mistake of units. Only glTF is in metres by rule, and STL hardly ever is.
func (f modelFlags) noteSize(c *console, path string, model *meshio.Model) {
	const smallest = 0.002
	largest := map[string]float64{"stl": 5, "ply": 15, "obj": 15, "glb": 60, "gltf": 60}[formatName(filepath.Ext(path))]
	size := boxOf(model).Size().Largest()
	switch {
	case f.Scale.given:
	case size > largest:
		c.note("%s is %.4g m across; if its units are millimetres give --scale 0.001, if centimetres 0.01, and if metres 1", path, size)
	case size < smallest:
		c.note("%s is only %.4g mm across; if that is wrong, give --scale", path, 1000*size)
	}
}

// hasZUpFromBlender reads a file's header, where Blender signs its name. It turns OBJ and glTF files to y up itself.
func hasZUpFromBlender(path string) bool {
	if format := formatName(filepath.Ext(path)); format != "stl" && format != "ply" {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	header, _ := io.ReadAll(io.LimitReader(file, 120)) // a note is not worth an error
	_ = file.Close()
	return bytes.Contains(header, []byte("Blender"))
}

func originOf(model *meshio.Model) geom.Vec {
	return geom.V(model.Origin[0], model.Origin[1], model.Origin[2])
}

// boxOf returns a model's bounds in the coordinates that the user gives and reads.
func boxOf(model *meshio.Model) geom.Box {
	low, high := model.Mesh.Bounds()
	return geom.BoxOf(geom.From(low).Add(originOf(model)), geom.From(high).Add(originOf(model)))
}

func spanText(box geom.Box) string {
	low, high := box.Min.Vec3(), box.Max.Vec3()
	return fmt.Sprintf("from %g,%g,%g to %g,%g,%g", low[0], low[1], low[2], high[0], high[1], high[2])
}
