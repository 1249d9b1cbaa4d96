package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// propFlags say how the window reads its models.
type propFlags struct {
	Level bool          `help:"Open the models as a level: at true scale, with each object by itself where its file puts it."`
	Input modelFlags    `embed:""`
	Made  materialFlags `embed:""`
	Solid solidFlags    `embed:""`
}

func (f propFlags) check() error { return cmp.Or(f.Input.check(), f.Made.check(), f.Solid.check()) }

// words returns the flags that are not at their defaults, for a record.
func (f propFlags) words() (words []string) {
	add := func(given bool, format string, values ...any) {
		if given {
			words = append(words, fmt.Sprintf(format, values...))
		}
	}
	add(f.Level, "--level")
	for _, object := range f.Input.Objects {
		add(true, "--object=%s", object)
	}
	add(f.Input.Scale.given, "--scale=%g", f.Input.Scale.value)
	add(f.Input.Up != "y", "--up=%s", f.Input.Up)
	for _, rule := range f.Made.Rules {
		add(true, "--material=%s", rule)
	}
	add(f.Made.Mass.given, "--mass=%g", f.Made.Mass.value)
	add(f.Solid.Solid != "auto", "--solid=%s", f.Solid.Solid)
	add(f.Solid.Thickness.given, "--thickness=%g", f.Solid.Thickness.value)
	add(f.Solid.Hollow.given, "--hollow=%g", f.Solid.Hollow.value)
	return words
}

// parsePropFlags reads what words wrote, and refuses any other flag.
func parsePropFlags(words []string) (propFlags, error) {
	var f propFlags
	if _, err := kong.Must(&f, kong.NoDefaultHelp(), kong.Vars{"materials": ""}).Parse(words); err != nil {
		return f, err
	}
	return f, f.check()
}

func (f propFlags) config() scene.Config {
	return scene.Config{Level: f.Level, AsDrawn: f.Solid.asDrawn(), Matter: f.Made.options(f.Solid)}
}

// loader returns a function that reads a model as the flags say. The scene makes it solid, but for a character, which it only closes and merges.
func (f propFlags) loader(c *console) func(path string) (*meshio.Model, error) {
	options := f.Input.options()
	options.Recentre, options.Several = true, true
	options.Objects = f.Level
	options.SkipMesh = f.Level
	made := f.Made.options(f.Solid)
	return func(path string) (*meshio.Model, error) {
		model, err := c.loadWith(options, path)
		if err != nil {
			return nil, err
		}
		warnOfKTX2(c, path, model)
		if _, err := matter.Choose(model, &made); err != nil {
			return nil, fmt.Errorf("%s: --material: %w", path, err)
		}
		if model.Rig == nil || made.Solid == nil {
			return model, nil
		}
		solid, report, err := solidifyCharacter(model, *made.Solid)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, f.Solid.advise(err))
		}
		f.Solid.note(c, path, model, report)
		model.Rig = solid.Rig
		return model, nil
	}
}

// warnOfKTX2 tells the terminal, and leaves a warning for the window to show.
func warnOfKTX2(c *console, path string, model *meshio.Model) {
	const warning = "KTX2 textures can't be drawn, so their fallback images or base colours are shown; exports keep them"
	packed := func(m mesh.Material) bool {
		all := []*mesh.Texture{m.Texture, m.NormalTexture, m.MetallicRoughnessTexture, m.OcclusionTexture, m.EmissiveTexture}
		return slices.ContainsFunc(all, func(t *mesh.Texture) bool { return t != nil && t.KTX2 != nil })
	}
	uses := func(o meshio.Object) bool { return o.Mesh != nil && slices.ContainsFunc(o.Mesh.Materials(), packed) }
	if uses(meshio.Object{Mesh: model.Mesh}) || slices.ContainsFunc(model.Objects, uses) {
		c.warn(path, warning)
		model.Warnings = slices.Insert(model.Warnings, 0, warning)
	}
}
