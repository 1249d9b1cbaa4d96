package command

import (
	"fmt"

	"github.com/sunder/sunder/mesh/meshio"
)

// pipeline is what slice, carve and shatter all do around making their pieces.
type pipeline struct {
	input  modelFlags
	inside *interiorFlags
	solid  solidFlags
	output outputFlags

	substance string // whose texture the inside gets if no flag says
	rough     bool   // the pieces have rough cracks
	weighed   bool   // a flag gives the density
	rigid     bool   // the pieces follow no skeleton, so parts that would move apart can be merged
}

// load returns a model that is ready to cut: with its inside, and solid.
func (p pipeline) load(c *console, path string) (*meshio.Model, error) {
	model, err := p.input.loadToCut(c, path)
	if err != nil {
		return nil, err
	}
	if err := p.inside.dress(model, p.substance); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !p.rigid || model.Rig == nil {
		return p.solid.apply(c, path, model)
	}
	statue, err := p.solid.apply(c, path, &meshio.Model{Mesh: model.Mesh.Rigid(), Report: model.Report})
	if err != nil {
		return nil, err
	}
	model.Mesh = statue.Mesh
	return model, nil
}

// save names a model's pieces, maps their insides, and writes them.
func (p pipeline) save(c *console, path string, model *meshio.Model, pieces []meshio.Piece) (savedPieces, error) {
	if err := p.input.name(path, model, pieces); err != nil {
		return savedPieces{}, err
	}
	if err := p.inside.remap(model.Mesh, pieces, p.rough); err != nil {
		return savedPieces{}, fmt.Errorf("%s: %w", path, err)
	}
	p.inheritBodies(pieces)
	p.output.noteLostRig(c, path, model, pieces)
	return p.output.save(c, model.SaveOptions(), pieces)
}
