package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// solidFlags say how a model is made solid before it is cut.
type solidFlags struct {
	Solid     string     `group:"Making it solid" default:"auto" enum:"auto,all,shell,off" placeholder:"auto|all|shell|off" help:"auto, the default, closes and merges what is meant as a solid, gives a house or a vehicle walls, and leaves flags, plants and hair as sheets; all fills and thickens those too; shell gives walls to any model; off takes it as drawn."`
	Thickness numberFlag `group:"Making it solid" placeholder:"M" help:"How thick a sheet is made (default 0.3% of the model's size)."`
	Hollow    numberFlag `group:"Making it solid" placeholder:"M" help:"Keep only a wall this thick, so that it breaks as a vessel."`
}

func (f solidFlags) check() error {
	switch {
	case f.asDrawn() && (f.Thickness.given || f.Hollow.given):
		return errors.New("--solid off takes the model as drawn, so it can't go with --thickness or --hollow")
	case f.Solid == "shell" && f.Hollow.given:
		return errors.New("--solid shell takes its walls from the materials, so it can't go with --hollow")
	case f.Thickness.given && float32(f.Thickness.value) == 0:
		return errors.New("--thickness must be above zero")
	case f.Hollow.given && float32(f.Hollow.value) == 0:
		return errors.New("--hollow must be above zero")
	}
	return nil
}

func (f solidFlags) asDrawn() bool { return f.Solid == "off" }

func (f solidFlags) options() *mesh.SolidOptions {
	return &mesh.SolidOptions{ThickenSheets: f.Solid == "all", Thickness: float32(f.Thickness.value), Hollow: float32(f.Hollow.value)}
}

// advise adds the way round to an error in making a model solid.
func (f solidFlags) advise(err error) error {
	if err == nil || f.asDrawn() || errors.Is(err, matter.ErrMass) {
		return err
	}
	return fmt.Errorf("%w; --solid off takes it as drawn", err)
}

// note says what was done to a model, and what was left.
func (f solidFlags) note(c *console, path string, model *meshio.Model, report mesh.SolidReport) {
	for _, fault := range flawReports(model.Report.Faults) {
		if f.asDrawn() && fault.Kind == mesh.OpenEdge {
			c.note("%s has %s; --solid off leaves them open", path, fault)
		}
	}
	if len(report.Done) > 0 {
		c.note("%s: %s", path, mesh.SolidReport{Done: report.Done})
	}
	for _, flaw := range report.Left {
		c.note("%s: %s", path, leftText(flaw))
	}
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

// solidifyCharacter returns a model with its rig made solid, and its mesh to match.
func solidifyCharacter(model *meshio.Model, options mesh.SolidOptions) (_ *meshio.Model, report mesh.SolidReport, err error) {
	made := *model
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

func describeSolid(parts []matter.Part, report mesh.SolidReport) *solidReport {
	size := measures{Closed: true, Volume: new(0.0)}
	for _, part := range parts {
		size.Triangles += part.Mesh.TriangleCount()
		size.Closed = size.Closed && part.Mesh.Closed()
		*size.Volume += part.Mesh.Volume()
	}
	if !size.Closed {
		size.Volume = nil
	}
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
	return r
}

// String returns the value of info's row, with further lines indented to match.
func (r *solidReport) String() string { return strings.Join(r.lines, "\n"+strings.Repeat(" ", 11)) }
