package command

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/mesh"
)

type infoCommand struct {
	Models []string      `arg:"" name:"model" sep:"none" help:"The models to measure (${formats})."`
	JSON   bool          `help:"Print the result as JSON."`
	Input  modelFlags    `embed:""`
	Made   materialFlags `embed:""`
	Solid  solidFlags    `embed:""`
}

func (*infoCommand) Help() string {
	return `Lengths are in the model's own units, times --scale. An open model has no volume. The figures
are for the model at rest, after mending; the last rows say what was mended,
where faults remain, what solid slice and shatter would make of it, and what
each part is taken to be made of, and why.

Example:

	sunder info statue.obj --json`
}

func (i *infoCommand) Validate() error {
	return cmp.Or(i.Input.check(), i.Made.check(), i.Solid.check())
}

// measures describe a model or a piece.
type measures struct {
	Name      string        `json:"name"`
	Triangles int           `json:"triangles"`
	Closed    bool          `json:"closed"`
	OpenEdges int           `json:"open_edges"`
	Volume    *float64      `json:"volume"` // nil if open
	Area      float64       `json:"area"`
	Bounds    [2]mgl32.Vec3 `json:"bounds"`
	Material  string        `json:"material,omitempty"` // for a model, the one that covers most of it
	Mass      *float64      `json:"mass,omitempty"`
}

func measure(name string, m *mesh.Mesh) measures {
	result := measures{Name: name, Triangles: m.TriangleCount(), Closed: m.Closed(), Area: m.Area()}
	result.Bounds[0], result.Bounds[1] = m.Bounds()
	if result.Closed {
		result.Volume = new(m.Volume())
	} else {
		result.OpenEdges = m.OpenEdges()
	}
	return result
}

func (m measures) movedBy(origin [3]float64) measures {
	for axis, shift := range origin {
		for i := range m.Bounds {
			m.Bounds[i][axis] = float32(float64(m.Bounds[i][axis]) + shift)
		}
	}
	return m
}

func (m measures) volumeText() string {
	if m.Volume == nil {
		return "none (open)"
	}
	return fmt.Sprintf("%.7g", *m.Volume)
}

type objectReport struct {
	Name string `json:"name"`
}

type animationReport struct {
	Name    string  `json:"name"`
	Seconds float32 `json:"seconds"`
}

// flawReport is a [mesh.Flaw] with keys for JSON.
type flawReport struct {
	Kind   mesh.FlawKind `json:"kind"`
	Count  int           `json:"count"`
	Places []mgl32.Vec3  `json:"places"`
}

func flawReports(flaws []mesh.Flaw) []flawReport {
	reports := []flawReport{}
	for _, flaw := range flaws {
		reports = append(reports, flawReport{flaw.Kind, flaw.Count, append([]mgl32.Vec3{}, flaw.Places...)})
	}
	return reports
}

func (f flawReport) String() string {
	const mostPlaces = 3
	text, lead := mesh.Flaw(f).String(), ", at"
	for _, p := range f.Places[:min(len(f.Places), mostPlaces)] {
		text, lead = text+fmt.Sprintf("%s (%.5g, %.5g, %.5g)", lead, p[0], p[1], p[2]), ""
	}
	if len(f.Places) > 0 && f.Count > min(len(f.Places), mostPlaces) {
		text += " ..."
	}
	return text
}

type modelReport struct {
	measures
	Objects    []objectReport    `json:"objects"`
	Materials  []string          `json:"materials"`
	Joints     []string          `json:"joints"`
	Animations []animationReport `json:"animations"`
	Mended     []flawReport      `json:"mended"`
	Faults     []flawReport      `json:"faults"`
	Solid      *solidReport      `json:"solid,omitempty"`
	makeupReport
	Warnings []string `json:"warnings"`
}

func (i *infoCommand) Run(c *console) error {
	return c.reportEach(i.Models, i.JSON, func(path string) (fmt.Stringer, error) { return i.describe(c, path) })
}

func (i *infoCommand) describe(c *console, path string) (modelReport, error) {
	model, err := i.Input.load(c, path)
	if err != nil {
		return modelReport{}, err
	}
	report := modelReport{
		measures: measure(model.Name, model.Mesh).movedBy(model.Origin),
		Joints:   []string{}, Animations: []animationReport{},
		Mended: flawReports(model.Report.Mended), Faults: flawReports(model.Report.Faults), Warnings: append([]string{}, model.Warnings...),
	}
	for _, name := range model.ObjectNames {
		report.Objects = append(report.Objects, objectReport{name})
	}
	for _, material := range model.Mesh.Materials() {
		report.Materials = append(report.Materials, material.Name)
	}
	if rig := model.Rig; rig != nil {
		for _, joint := range rig.Skeleton {
			report.Joints = append(report.Joints, joint.Name)
		}
		for _, animation := range rig.Animations {
			report.Animations = append(report.Animations, animationReport{animation.Name, animation.Duration()})
		}
	}
	made, err := pipeline{inside: &interiorFlags{Made: i.Made}, solid: i.Solid, skin: skinPosed}.prepare(c, model)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	if !i.Solid.asDrawn() {
		report.Solid = describeSolid(made.parts, made.report)
	}
	report.makeupReport = describeMakeup(made)
	report.Material, report.Mass = made.makeup.Main().Material.Name, new(report.mass())
	return report, nil
}

func (r modelReport) String() string {
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s %s\n", name, fmt.Sprintf(format, args...))
	}
	flawRows := func(name string, flaws []flawReport) {
		if len(flaws) == 0 {
			row(name, "none")
		}
		for _, flaw := range flaws {
			row(name, "%s", flaw)
			name = ""
		}
	}
	low, high := r.Bounds[0], r.Bounds[1]
	size := high.Sub(low)
	row("name", "%s", phrase.Printable(r.Name))
	row("triangles", "%d", r.Triangles)
	row("closed", "%s", map[bool]string{true: "yes", false: "no"}[r.Closed])
	row("volume", "%s", r.volumeText())
	row("area", "%.7g", r.Area)
	row("bounds", "%g,%g,%g to %g,%g,%g", low[0], low[1], low[2], high[0], high[1], high[2])
	row("size", "%.6g x %.6g x %.6g", size[0], size[1], size[2])
	if len(r.Objects) > 1 {
		row("objects", "%d: %s", len(r.Objects), objectsText(r.Objects))
	}
	row("materials", "%q", r.Materials) // quoted, as a file's names may hold a terminal's control codes
	if len(r.Joints) > 0 {
		row("joints", "%d: %q", len(r.Joints), r.Joints)
	}
	for i, animation := range r.Animations {
		row("animation", "%d: %q, %.3g s", i, animation.Name, animation.Seconds)
	}
	flawRows("mended", r.Mended)
	flawRows("faults", r.Faults)
	if r.Solid != nil {
		row("solid", "%s", r.Solid)
	}
	r.rows(row)
	return text.String()
}

func objectsText(objects []objectReport) string {
	const most = 40
	var names []string
	for _, object := range objects[:min(len(objects), most)] {
		names = append(names, object.Name)
	}
	if len(objects) > most {
		return fmt.Sprintf("%q ...; --json lists them all", names)
	}
	return fmt.Sprintf("%q", names)
}
