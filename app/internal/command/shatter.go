package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/bake"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

type shardReport struct {
	measures
	Mass   float64    `json:"mass"`
	Centre mgl32.Vec3 `json:"centre"`
}

type energyReport struct {
	Given     float64 `json:"given"`
	Spent     float64 `json:"spent"`
	Left      float64 `json:"left"`
	CrackArea float64 `json:"crack_area"`
}

type shatterReport struct {
	savedPieces
	Shards   []shardReport `json:"pieces"` // hides the plain measures
	Material string        `json:"material"`
	Energy   *energyReport `json:"energy,omitempty"` // nil unless there was an impact
}

func (r shatterReport) String() string {
	text := r.savedPieces.String()
	if e := r.Energy; e != nil {
		text += fmt.Sprintf("%.4g m² of cracks cost %.4g J, and %.4g J is left\n", e.CrackArea, e.Spent, e.Left)
	}
	return text
}

func (s *shatterCommand) Run(c *console) error {
	c.protect(s.Sites, s.Inside.Texture)
	return s.Output.runEach(c, s.Models, s.JSON, func(path string, output outputFlags) (fmt.Stringer, error) {
		return s.shatter(c, path, output)
	})
}

func (s *shatterCommand) shatter(c *console, path string, output outputFlags) (shatterReport, error) {
	report := shatterReport{Material: s.material.Name}
	steps := pipeline{input: s.Input, inside: &s.Inside, solid: s.Solid, output: output, substance: s.substance(), rough: s.material.Roughness > 0}
	steps.weighed = s.Density.given || s.Inside.Material != ""
	steps.rigid = true
	model, err := steps.load(c, path)
	if err != nil {
		return report, err
	}
	pieces, err := s.makePieces(c, model, &report)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	report.savedPieces, err = steps.save(c, path, model, pieces)
	if err != nil {
		return report, err
	}
	for i, piece := range leavesOf(pieces) {
		unit := piece.Mesh.Mass(1)
		centre := geom.From(unit.Centre).Add(originOf(model)).Vec3()
		report.Shards = append(report.Shards, shardReport{report.Pieces[i], float64(unit.Total) * float64(piece.Density), centre})
	}
	return report, nil
}

// substance names the texture that suits a rough crack's finish. Flat cracks have none unless a material is named.
func (s *shatterCommand) substance() string {
	if s.material.Roughness == 0 {
		return ""
	}
	return map[fracture.Finish]string{fracture.Grainy: "stone", fracture.Conchoidal: "glass", fracture.Fibrous: "wood"}[s.material.Finish]
}

func (s *shatterCommand) makePieces(c *console, model *meshio.Model, report *shatterReport) (pieces []meshio.Piece, err error) {
	if most := boxOf(model).Size().Largest() / 20; s.material.Roughness > most {
		c.note("--roughness is held to %.3g m, a twentieth of the model's size", most)
	}
	var chunks []fracture.Chunk
	if s.Energy.given {
		chunks, report.Energy, err = s.strike(c, model)
	} else {
		chunks, err = s.divide(c, model)
	}
	if err != nil {
		return nil, err
	}
	pieces = s.piecesOf(chunks)
	if s.Bake.given {
		err = s.bake(c, model, leavesOf(pieces))
	}
	return pieces, err
}

func (s *shatterCommand) piecesOf(chunks []fracture.Chunk) (pieces []meshio.Piece) {
	for _, chunk := range chunks {
		pieces = append(pieces, meshio.Piece{Mesh: chunk.Mesh, Flat: chunk.Flat, Density: float32(s.material.Density), Children: s.piecesOf(chunk.Children)})
	}
	return pieces
}

func (s *shatterCommand) options(bar *progress) *fracture.Options {
	return &fracture.Options{
		Seed: s.Seed, MinSize: s.MinSize.value, Progress: bar.show,
		MaxPieces: *cmp.Or(s.MaxPieces, new(0)), Detail: *cmp.Or(s.Detail, new(0)),
	}
}

func (s *shatterCommand) divide(c *console, model *meshio.Model) (chunks []fracture.Chunk, err error) {
	plan := fracture.Plan{Exact: s.Exact, Focus: s.At.in(model)}
	switch {
	case s.Pieces != nil:
		plan.Pieces = *s.Pieces
	case s.Levels != nil:
		plan.Pieces, plan.Levels, plan.Exact = s.Levels[0], slices.Clone(s.Levels[1:]), true
	default:
		plan.Sites, err = readSites(s.Sites, originOf(model))
		if err != nil {
			return nil, fmt.Errorf("--sites: %w", err)
		}
	}
	bar := c.startProgress("shattering")
	chunks, err = fracture.Divide(model.Mesh, plan, s.material, s.options(bar))
	bar.finish()
	if len(chunks) == 1 && len(plan.Sites) > 1 {
		c.note("nothing broke: the model lies in one site's cell; sites are in metres, with y up")
	}
	return chunks, err
}

func (s *shatterCommand) strike(c *console, model *meshio.Model) ([]fracture.Chunk, *energyReport, error) {
	blow := fracture.Impact{Point: *s.At.in(model), Energy: s.Energy.value}
	bar := c.startProgress("shattering")
	result, err := fracture.Shatter(model.Mesh, blow, s.material, s.options(bar))
	bar.finish()
	if err != nil {
		return nil, nil, err
	}
	if box := boxOf(model); !box.Padded(box.Size().Largest() / 10).Holds(geom.BoxOf(s.At.at)) {
		c.note("--at is away from the model, which lies %s", spanText(box))
	}
	if threshold := s.material.Threshold(); blow.Energy < threshold {
		c.note("nothing broke: this material ignores an impact under %.4g J", threshold)
	} else if len(result.Pieces) == 1 {
		c.note("nothing broke: try more --energy, or a lower --fracture-energy or --min-mass")
	}
	chunks := make([]fracture.Chunk, len(result.Pieces))
	for i := range chunks {
		chunks[i] = fracture.Chunk{Mesh: result.Pieces[i], Flat: result.Flat[i]}
	}
	return chunks, &energyReport{blow.Energy, result.Spent, result.Left, result.Area}, nil
}

func (s *shatterCommand) bake(c *console, model *meshio.Model, pieces []*meshio.Piece) error {
	bar := c.startProgress("simulating")
	defer bar.finish()
	options := bake.Options{Seconds: s.Bake.value, Material: s.material, Blow: s.At.in(model), Seed: s.Seed, Progress: bar.show}
	if s.Burst.given {
		options.Speed = cmp.Or(s.Burst.value, -1)
	}
	bodies := make([]*mesh.Mesh, len(pieces))
	for i, piece := range pieces {
		bodies[i] = fracture.ForHulls(piece.Mesh, piece.Flat)
	}
	motion, err := bake.Motion(bodies, options)
	if err != nil {
		return fmt.Errorf("--bake: %w", err)
	}
	for i, piece := range pieces {
		piece.Motion = motion[i]
	}
	return nil
}
