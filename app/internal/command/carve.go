package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
	return cmp.Or(v.Tools.check(), v.Pose.check(), v.check(v.Models))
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
	steps := v.pipeline(output, v.Pose, skinDropped)
	if v.Pose.Animation != "" {
		steps.skin = skinPosed
	}
	model, err := steps.load(c, path)
	if err != nil {
		return report, err
	}
	lots, err := makeHoles(c, model, tools, &report)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	report.savedPieces, err = steps.save(c, path, model, piecesOfLots(lots))
	return report, err
}

// makeHoles returns the pieces of each part.
func makeHoles(c *console, model *subject, tools []tool, report *carveReport) ([][]slicer.Piece, error) {
	bar := c.startProgress("carving")
	defer bar.finish()
	lots := model.uncut()
	for i, tool := range tools {
		bar.show(float64(i) / float64(len(tools)))
		hole := holeReport{Tool: tool.name, Volume: new(0.0)}
		placed, err := tool.around(originOf(model.Model))
		for j := 0; j < len(lots) && err == nil; j++ {
			lots[j], err = carveEach(lots[j], placed, &hole)
		}
		if err == nil && !slices.ContainsFunc(lots, func(lot []slicer.Piece) bool { return len(lot) > 0 }) {
			err = errors.New("it leaves nothing of the model")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tool.name, err)
		}
		report.Holes = append(report.Holes, hole)
		if !hole.Severed {
			span := func(m *mesh.Mesh) string { return spanText(boxOf(&meshio.Model{Mesh: m, Origin: model.Origin})) }
			c.note("%s takes nothing: it lies %s, and the model %s", tool.name, span(placed), span(model.Mesh))
		}
	}
	return lots, nil
}

func carveEach(wholes []slicer.Piece, tool *mesh.Mesh, report *holeReport) (pieces []slicer.Piece, err error) {
	for _, whole := range wholes {
		result, err := slicer.Subtract(whole.Mesh, tool, nil)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, result.Pieces...)
		if !result.Severed {
			continue
		}
		report.Severed = true
		report.Area += result.Area
		if report.Volume == nil || !whole.Mesh.Closed() {
			report.Volume = nil
			continue
		}
		*report.Volume += whole.Mesh.Volume()
		for _, piece := range result.Pieces {
			*report.Volume -= piece.Mesh.Volume()
		}
	}
	return pieces, nil
}
