package app

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

type sliceCommand struct {
	Model   string      `arg:"" help:"The model to cut (${formats})."`
	Planes  planeList   `name:"plane" required:"" placeholder:"NX,NY,NZ,D" help:"The points p with n·p = d; n need not be unit. Repeat it to cut every piece again."`
	Tier    tierFlag    `default:"auto" placeholder:"auto|1..5" help:"The slicer: 1 convex, 2 concave mesh, 3 multiple parts, 4 concave sections, 5 sections with holes. The default, auto, does the least work that is right."`
	Density numberFlag  `placeholder:"KG/M3" help:"The mass of a cubic metre, for the masses that glTF pieces carry (default 1000)."`
	Output  outputFlags `embed:""`
	JSON    bool        `help:"Print the result as JSON."`
}

func (*sliceCommand) Help() string {
	return `Pieces are capped, and keep the model's coordinates, materials and textures.

Examples:

	sunder slice statue.obj --plane 0,1,0,0.5 -o halves.obj
	sunder slice statue.glb --plane 1,1,0,0.5 --colliders -o halves.glb --preview halves.png
	sunder slice statue.obj --plane -1,0,0,0 --plane 0,0,1,0 -o quarters/`
}

func (s *sliceCommand) Validate() error {
	return cmp.Or(s.Output.check(), checkDensity(s.Density.or(1)))
}

// cutReport says what one plane did to all the pieces.
type cutReport struct {
	Plane    string      `json:"plane"`
	Severed  bool        `json:"severed"`
	Tier     slicer.Tier `json:"tier"` // the highest that a piece needed
	Area     float64     `json:"area"`
	Bridged  int         `json:"bridged"`
	Uncapped int         `json:"uncapped"`
}

type sliceReport struct {
	savedPieces
	Cuts []cutReport `json:"cuts"`
}

func (s *sliceCommand) Run(c *console) error {
	model, err := s.Output.loadToCut(c, s.Model)
	if err != nil {
		return err
	}
	var report sliceReport
	pieces := []*mesh.Mesh{model.Mesh}
	for _, plane := range s.Planes {
		var cut cutReport
		if pieces, cut, err = cutEach(c, pieces, plane, s.Tier.tier); err != nil {
			return fmt.Errorf("%s: --plane %s: %w", s.Model, plane.text, err)
		}
		cut.explain(c, model.Mesh, plane)
		report.Cuts = append(report.Cuts, cut)
	}
	if report.savedPieces, err = s.Output.save(c, model.Name, pieces, float32(s.Density.value)); err != nil {
		return err
	}
	return c.report(report, s.JSON)
}

func cutEach(c *console, meshes []*mesh.Mesh, plane planeFlag, tier slicer.Tier) ([]*mesh.Mesh, cutReport, error) {
	bar := c.startProgress("cutting")
	defer bar.finish()
	var pieces []*mesh.Mesh
	report := cutReport{Plane: plane.text}
	for i, m := range meshes {
		bar.show(float64(i) / float64(len(meshes)))
		result, err := slicer.Cut(m, plane.plane, &slicer.Options{Tier: tier})
		if err != nil {
			return nil, report, err
		}
		for _, piece := range result.Pieces {
			pieces = append(pieces, piece.Mesh)
		}
		report.Severed = report.Severed || result.Severed
		report.Tier = max(report.Tier, result.Tier)
		report.Area += result.Area
		report.Bridged += result.Bridged
		report.Uncapped += result.Uncapped
	}
	return pieces, report, nil
}

func (r cutReport) explain(c *console, model *mesh.Mesh, plane planeFlag) {
	if !r.Severed {
		low, high := model.Bounds()
		box := geom.BoxOf(geom.From(low), geom.From(high))
		from, to := geom.Plane{Normal: geom.From(plane.plane.Normal), Offset: float64(plane.plane.Offset)}.Span(box)
		if math.Signbit(from) == math.Signbit(to) {
			c.note("the plane %s misses the model, which lies from %g,%g,%g to %g,%g,%g",
				r.Plane, low[0], low[1], low[2], high[0], high[1], high[2])
		} else {
			c.note("the plane %s cuts nothing", r.Plane)
		}
	}
	if r.Bridged > 0 {
		c.note("the plane %s met %s with a small gap, closed to make a cap", r.Plane, counted(r.Bridged, "outline"))
	}
	if r.Uncapped > 0 {
		c.note("the plane %s left %s uncapped, where the surface is an open sheet", r.Plane, counted(r.Uncapped, "outline"))
	}
}
