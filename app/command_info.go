package app

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

type infoCommand struct {
	Model string `arg:"" help:"The model to measure (${formats})."`
	JSON  bool   `help:"Print the result as JSON."`
}

func (*infoCommand) Help() string {
	return `Lengths are in the model's own units. An open model has no volume.

Example:

	sunder info statue.obj --json`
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

func (m measures) volumeText() string {
	if m.Volume == nil {
		return "none (open)"
	}
	return fmt.Sprintf("%.7g", *m.Volume)
}

type modelReport struct {
	measures
	Materials []string `json:"materials"`
	Mended    []string `json:"mended"`
	Faults    []string `json:"faults"`
	Warnings  []string `json:"warnings"`
}

func (i *infoCommand) Run(c *console) error {
	model, err := c.load(i.Model)
	if err != nil {
		return err
	}
	report := modelReport{
		measures: measure(model.Name, model.Mesh),
		Mended:   []string{}, Faults: []string{}, Warnings: append([]string{}, model.Warnings...),
	}
	for _, material := range model.Mesh.Materials() {
		report.Materials = append(report.Materials, material.Name)
	}
	if !report.Closed {
		report.Faults = append(report.Faults, counted(report.OpenEdges, "open edge"))
	} else if *report.Volume < 0 {
		report.Faults = append(report.Faults, "inside out")
	}
	return c.report(report, i.JSON)
}

func (r modelReport) String() string {
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s %s\n", name, fmt.Sprintf(format, args...))
	}
	list := func(items []string) string {
		if len(items) == 0 {
			return "none"
		}
		return strings.Join(items, "; ")
	}
	low, high := r.Bounds[0], r.Bounds[1]
	size := high.Sub(low)
	row("name", "%s", r.Name)
	row("triangles", "%d", r.Triangles)
	row("closed", "%s", map[bool]string{true: "yes", false: "no"}[r.Closed])
	row("volume", "%s", r.volumeText())
	row("area", "%.7g", r.Area)
	row("bounds", "%g,%g,%g to %g,%g,%g", low[0], low[1], low[2], high[0], high[1], high[2])
	row("size", "%.6g x %.6g x %.6g", size[0], size[1], size[2])
	row("materials", "%q", r.Materials) // quoted, as a file's names may hold a terminal's control codes
	row("mended", "%s", list(r.Mended))
	row("faults", "%s", list(r.Faults))
	return text.String()
}
