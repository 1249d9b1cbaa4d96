package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// pipeline is what slice, carve and shatter all do around making their pieces.
type pipeline struct {
	input   modelFlags
	inside  *interiorFlags
	solid   solidFlags
	pose    poseFlags
	density numberFlag
	output  outputFlags

	substance string // whose texture the inside gets if nothing says what it is made of
	rough     bool   // the pieces have rough cracks
	skin      skinUse
}

// skinUse is what becomes of a character's skin.
type skinUse uint8

const (
	skinDropped skinUse = iota // so the parts that would move apart can be merged
	skinPosed                  // the pieces are rigid, but those parts stay apart if all are of one material
	skinKept                   // the pieces follow the skeleton, and are of one material
)

// subject is a model that is ready to cut.
type subject struct {
	*meshio.Model // in its pose
	makeup        *matter.Makeup
	parts         []matter.Part
	report        mesh.SolidReport
	pose          mesh.Pose // nil if it has no skeleton
}

// load reads a model, and makes it into solid parts with their insides.
func (p pipeline) load(c *console, path string) (*subject, error) {
	model, err := p.input.loadToCut(c, path)
	if err != nil {
		return nil, err
	}
	s, err := p.prepare(c, model)
	if err == nil {
		p.solid.note(c, path, model, s.report)
		err = p.inside.dress(s, p.substance)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := range s.parts {
		s.parts[i].Material.Density = p.density.or(s.parts[i].Material.Density)
	}
	return s, nil
}

func (p pipeline) prepare(c *console, model *meshio.Model) (s *subject, err error) {
	bar := c.startProgress("closing")
	defer bar.finish()
	options := p.inside.Made.options(p.solid)
	options.Solid = p.solid.options()
	options.Solid.Progress = bar.show
	s = &subject{Model: new(*model)}
	if s.makeup, err = matter.Choose(model, &options); err != nil {
		return nil, fmt.Errorf("--material: %w", err)
	}
	if model.Rig != nil && (p.skin == skinKept || p.skin == skinPosed && s.makeup.Plain()) {
		return s, p.prepareCharacter(c, s, *options.Solid)
	}
	if p.pose.Animation != "" {
		if s.Mesh, s.pose, err = p.pose.apply(c, model); err != nil {
			return nil, err
		}
		s.Objects = nil // those are at rest
		if s.makeup, err = matter.Choose(s.Model, &options); err != nil {
			return nil, fmt.Errorf("--material: %w in a pose", err)
		}
	}
	s.parts, s.report, err = s.makeup.Parts()
	return s, p.solid.advise(err)
}

// prepareCharacter makes one part of a skin, which is made solid before it is posed.
func (p pipeline) prepareCharacter(c *console, s *subject, options mesh.SolidOptions) (err error) {
	if !p.solid.asDrawn() {
		if s.Model, s.report, err = solidifyCharacter(s.Model, options); err != nil {
			return p.solid.advise(err)
		}
	}
	if s.Mesh, s.pose, err = p.pose.apply(c, s.Model); err != nil {
		return err
	}
	part, err := s.makeup.Whole(s.Mesh)
	s.parts = []matter.Part{part}
	return err
}

// save names the pieces of each of a model's parts, maps their insides, and writes them.
func (p pipeline) save(c *console, path string, s *subject, lots [][]meshio.Piece) (savedPieces, error) {
	pieces := slices.Concat(lots...)
	p.input.name(s.Model, pieces)
	var materials []string
	rest := pieces
	for i, part := range s.parts {
		lot := rest[:len(lots[i])]
		rest = rest[len(lot):]
		if err := p.inside.remap(part, lot, p.rough); err != nil {
			return savedPieces{}, fmt.Errorf("%s: %w", path, err)
		}
		for _, leaf := range leavesOf(lot) {
			leaf.Density, leaf.Extras = float32(part.Material.Density), withMaterial(leaf.Extras, part)
			materials = append(materials, part.Material.Name)
			if len(s.parts) > 1 {
				leaf.Flat = allInterior(cmp.Or(leaf.Flat, leaf.Mesh))
			}
		}
	}
	p.inheritBodies(pieces)
	p.output.noteLostRig(c, path, s.Model, pieces)
	saved, err := p.output.save(c, s.SaveOptions(), pieces)
	for i, leaf := range leavesOf(pieces) {
		saved.Pieces[i].Material, saved.Pieces[i].Mass = materials[i], new(float64(leaf.Mesh.Mass(1).Total)*float64(leaf.Density))
	}
	return saved, err
}

// allInterior makes a piece the neighbour of any that it lies against, as a pane is of its frame.
func allInterior(m *mesh.Mesh) *mesh.Mesh {
	materials := m.Materials()
	for i := range materials {
		materials[i].Interior = true
	}
	return (*mesh.Mesh)(poly.NewMesh(*poly.SolidOf(m), materials))
}
