package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// solidFlags say how a model is made solid before it is cut.
type solidFlags struct {
	Solid     string     `group:"Making it solid" default:"auto" enum:"auto,all,off" placeholder:"auto|all|off" help:"auto, the default, closes and merges what is meant as a solid, and leaves flags, plants and hair as sheets; all thickens those too; off takes the model as drawn."`
	Thickness numberFlag `group:"Making it solid" placeholder:"M" help:"How thick a sheet is made (default 0.3% of the model's size)."`
	Hollow    numberFlag `group:"Making it solid" placeholder:"M" help:"Keep only a wall this thick, so that it breaks as a vessel."`
}

func (f solidFlags) check() error {
	switch {
	case f.asDrawn() && (f.Thickness.given || f.Hollow.given):
		return errors.New("--solid off takes the model as drawn, so it can't go with --thickness or --hollow")
	case f.Thickness.given && float32(f.Thickness.value) == 0:
		return errors.New("--thickness must be above zero")
	case f.Hollow.given && float32(f.Hollow.value) == 0:
		return errors.New("--hollow must be above zero")
	}
	return nil
}

func (f solidFlags) asDrawn() bool { return f.Solid == "off" }

// apply returns the model with its mesh and rig made solid, and notes what was done and what was left.
func (f solidFlags) apply(c *console, path string, model *meshio.Model) (*meshio.Model, error) {
	if f.asDrawn() {
		for _, fault := range flawReports(model.Report.Faults) {
			if fault.Kind == mesh.OpenEdge {
				c.note("%s has %s; --solid off leaves them open", path, fault)
			}
		}
		return model, nil
	}
	made, report, err := f.solidify(c, model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; --solid off takes it as drawn", path, err)
	}
	if len(report.Done) > 0 {
		c.note("%s: %s", path, mesh.SolidReport{Done: report.Done})
	}
	for _, flaw := range report.Left {
		c.note("%s: %s", path, leftText(flaw))
	}
	return made, nil
}

func leftText(flaw mesh.Flaw) string {
	advice := map[mesh.FlawKind]string{
		mesh.Sheet:     "--solid all thickens sheets",
		mesh.Tangle:    "overlaps there count twice in the mass",
		mesh.ThinSolid: "try a smaller --hollow",
		mesh.Lump:      "try a larger --hollow",
	}
	return fmt.Sprintf("%s; %s", mesh.SolidReport{Left: []mesh.Flaw{flaw}}, advice[flaw.Kind])
}

func (f solidFlags) solidify(c *console, model *meshio.Model) (*meshio.Model, mesh.SolidReport, error) {
	bar := c.startProgress("closing")
	defer bar.finish()
	options := mesh.SolidOptions{
		ThickenSheets: f.Solid == "all", Thickness: float32(f.Thickness.value), Hollow: float32(f.Hollow.value), Progress: bar.show,
	}
	made := *model
	var report mesh.SolidReport
	var err error
	if model.Rig == nil {
		made.Mesh, report, err = model.Mesh.Solidify(&options)
		return &made, report, err
	}

	// The flags measure the model at rest, which its joints may have scaled.
	scale := diagonal(model.Rig.Mesh) / diagonal(model.Mesh)
	options.Thickness *= scale
	options.Hollow *= scale
	made.Rig, report, err = model.Rig.Solidify(&options)
	if err == nil && made.Rig != model.Rig {
		made.Mesh, err = made.Rig.Mesh.Posed(made.Rig.Pose(nil, 0))
	}
	return &made, report, err
}

func diagonal(m *mesh.Mesh) float32 {
	low, high := m.Bounds()
	return max(high.Sub(low).Len(), 1e-30)
}

// solidReport is what info says of the solid that the other commands would cut.
type solidReport struct {
	Triangles int          `json:"triangles"`
	Closed    bool         `json:"closed"`
	Volume    *float64     `json:"volume"` // nil if a sheet is left open
	Done      []flawReport `json:"done"`
	Left      []flawReport `json:"left"`

	lines []string
}

// describe returns nil with --solid off.
func (f solidFlags) describe(c *console, path string, model *meshio.Model) (*solidReport, error) {
	if f.asDrawn() {
		return nil, nil
	}
	made, report, err := f.solidify(c, model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; --solid off measures it as drawn", path, err)
	}
	size := measure("", made.Mesh)
	r := &solidReport{
		Triangles: size.Triangles, Closed: size.Closed, Volume: size.Volume,
		Done: flawReports(report.Done), Left: flawReports(report.Left),
	}
	switch {
	case len(report.Done) > 0:
		r.lines = []string{
			fmt.Sprintf("volume %s, in %s", size.volumeText(), phrase.Counted(size.Triangles, "triangle")),
			mesh.SolidReport{Done: report.Done}.String(),
		}
	case len(report.Left) == 0:
		r.lines = []string{"yes, as it is"}
	}
	for _, flaw := range report.Left {
		r.lines = append(r.lines, leftText(flaw))
	}
	return r, nil
}

// String returns the value of info's row, with further lines indented to match.
func (r *solidReport) String() string { return strings.Join(r.lines, "\n"+strings.Repeat(" ", 11)) }
