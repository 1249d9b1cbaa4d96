package command

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

type carveCommand struct {
	Models []string `arg:"" name:"model" sep:"none" help:"The models to carve (${formats})."`
	JSON   bool     `help:"Print the result as JSON."`

	Tools toolFlags `embed:""`
	Pose  poseFlags `embed:""`

	pieceFlags `embed:""`
}

func (*carveCommand) Help() string {
	return `Each connected solid that is left is a piece. Pieces keep the model's coordinates, materials and textures.

Examples:

	sunder carve wall.glb --box -0.45,0,-1,0.45,2.1,1 -o doorway.glb
	sunder carve apple.obj --sphere 0.04,0.05,0,0.025 --interior-color f5eec8 -o bitten.glb --preview bitten.png
	sunder carve plank.glb --cylinder 0,-1,0,0,1,0,0.01 --material wood -o drilled.glb
	sunder carve plaque.glb --tool letters.obj --at 0,0.2,0.05 -o engraved.glb`
}

func (v *carveCommand) Validate() error {
	return cmp.Or(
		v.Tools.check(), v.Pose.check(), v.Input.check(), v.Solid.check(), v.Inside.check(), checkDensity(v.Density.or(1)),
		v.Output.checkStill(), v.Output.checkModels(v.Models),
	)
}

// holeReport says what one tool did to all the pieces.
type holeReport struct {
	Tool    string   `json:"tool"`
	Severed bool     `json:"severed"`
	Volume  *float64 `json:"volume"` // nil if it met a piece that is open
	Area    float64  `json:"area"`
}

type carveReport struct {
	savedPieces
	Holes []holeReport `json:"holes"`
}

func (v *carveCommand) Run(c *console) error {
	c.protect(v.Inside.Texture)
	tools, err := v.Tools.load(c, v.Input)
	if err != nil {
		return err
	}
	return v.Output.runEach(c, v.Models, v.JSON, func(path string, output outputFlags) (fmt.Stringer, error) {
		return v.carve(c, path, tools, output)
	})
}

func (v *carveCommand) carve(c *console, path string, tools []tool, output outputFlags) (report carveReport, err error) {
	steps := pipeline{input: v.Input, inside: &v.Inside, solid: v.Solid, output: output}
	steps.weighed, steps.rigid = v.Density.given || v.Inside.Material != "", v.Pose.Animation == ""
	model, err := steps.load(c, path)
	if err != nil {
		return report, err
	}
	parts, err := v.makeParts(c, model, tools, &report)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	report.savedPieces, err = steps.save(c, path, model, v.Inside.weigh(parts, v.Density))
	return report, err
}

func (v *carveCommand) makeParts(c *console, model *meshio.Model, tools []tool, report *carveReport) (parts []slicer.Piece, err error) {
	whole := model.Mesh
	if v.Pose.Animation != "" {
		whole, _, err = v.Pose.apply(c, model)
		if err != nil {
			return nil, err
		}
	}
	bar := c.startProgress("carving")
	defer bar.finish()
	parts = []slicer.Piece{{Mesh: whole}}
	for i, tool := range tools {
		bar.show(float64(i) / float64(len(tools)))
		var hole holeReport
		placed, err := tool.around(originOf(model))
		if err == nil {
			parts, hole, err = carveEach(parts, placed)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tool.name, err)
		}
		hole.Tool = tool.name
		report.Holes = append(report.Holes, hole)
		if !hole.Severed {
			span := func(m *mesh.Mesh) string { return spanText(boxOf(&meshio.Model{Mesh: m, Origin: model.Origin})) }
			c.note("%s takes nothing: it lies %s, and the model %s", tool.name, span(placed), span(whole))
		}
	}
	return parts, nil
}

func carveEach(wholes []slicer.Piece, tool *mesh.Mesh) (pieces []slicer.Piece, report holeReport, err error) {
	taken, measured := 0.0, true
	for _, whole := range wholes {
		result, err := slicer.Subtract(whole.Mesh, tool, nil)
		if err != nil {
			return nil, report, err
		}
		pieces = append(pieces, result.Pieces...)
		if !result.Severed {
			continue
		}
		report.Severed, measured = true, measured && whole.Mesh.Closed()
		report.Area += result.Area
		taken += whole.Mesh.Volume()
		for _, piece := range result.Pieces {
			taken -= piece.Mesh.Volume()
		}
	}
	if len(pieces) == 0 {
		return nil, report, errors.New("it leaves nothing of the model")
	}
	if measured {
		report.Volume = &taken
	}
	return pieces, report, nil
}
