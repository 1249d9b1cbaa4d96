package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/bake"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

type shardReport struct {
	measures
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
	Shards   []shardReport `json:"pieces"`           // hides the plain measures
	Material string        `json:"material"`         // that covers most of the model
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
	var report shatterReport
	steps := pipeline{
		input: s.Input, inside: &s.Inside, solid: s.Solid, density: s.Density, output: output, substance: s.substance(), rough: s.Roughness.value > 0,
	}
	model, err := steps.load(c, path)
	if err != nil {
		return report, err
	}
	lots, err := s.makePieces(c, model, &report)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	report.Material = model.makeup.Main().Material.Name
	report.savedPieces, err = steps.save(c, path, model, lots)
	if err != nil {
		return report, err
	}
	for i, piece := range leavesOf(slices.Concat(lots...)) {
		centre := geom.From(piece.Mesh.Mass(1).Centre).Add(originOf(model.Model)).Vec3()
		report.Shards = append(report.Shards, shardReport{report.Pieces[i], centre})
	}
	return report, nil
}

// substance names the texture that suits a rough crack's finish. Flat cracks have none.
func (s *shatterCommand) substance() string {
	if s.Roughness.value == 0 {
		return ""
	}
	finish := s.changed(fracture.Stone(), matter.ByDefault).Finish
	return map[fracture.Finish]string{fracture.Grainy: "stone", fracture.Conchoidal: "glass", fracture.Fibrous: "wood"}[finish]
}

// makePieces returns those of each part.
func (s *shatterCommand) makePieces(c *console, model *subject, report *shatterReport) (lots [][]meshio.Piece, err error) {
	if most := boxOf(model.Model).Size().Largest() / 20; s.Roughness.value > most {
		c.note("--roughness is held to %.3g m, a twentieth of the model's size", most)
	}
	if s.Energy.given {
		lots, report.Energy, err = s.strike(c, model)
	} else {
		lots, err = s.divide(c, model)
	}
	if err == nil && s.Bake.given {
		err = s.bake(c, model, lots)
	}
	return lots, err
}

func piecesOfChunks(chunks []fracture.Chunk) (pieces []meshio.Piece) {
	for _, chunk := range chunks {
		pieces = append(pieces, meshio.Piece{Mesh: chunk.Mesh, Flat: chunk.Flat, Children: piecesOfChunks(chunk.Children)})
	}
	return pieces
}

// options are for one of several parts, each of which has an equal share of the progress and of the detail.
func (s *shatterCommand) options(bar *progress, part, parts int) *fracture.Options {
	o := &fracture.Options{Seed: s.Seed, MinSize: s.MinSize.value, MaxPieces: *cmp.Or(s.MaxPieces, new(defaultMaxPieces))}
	o.Detail = max(*cmp.Or(s.Detail, new(defaultDetail))/parts, 1)
	o.Progress = func(done float64) { bar.show((float64(part) + done) / float64(parts)) }
	return o
}

func (s *shatterCommand) plan(model *meshio.Model) (plan fracture.Plan, err error) {
	plan = fracture.Plan{Exact: s.Exact, Focus: s.At.in(model)}
	switch {
	case s.Pieces != nil:
		plan.Pieces = *s.Pieces
	case s.Levels != nil:
		plan.Pieces, plan.Levels, plan.Exact = s.Levels[0], slices.Clone(s.Levels[1:]), true
	default:
		if plan.Sites, err = readSites(s.Sites, originOf(model)); err != nil {
			return plan, fmt.Errorf("--sites: %w", err)
		}
	}
	return plan, nil
}

func (s *shatterCommand) divide(c *console, model *subject) (lots [][]meshio.Piece, err error) {
	plan, err := s.plan(model.Model)
	if err == nil && plan.Exact && plan.Sites == nil && plan.Pieces < len(model.parts) {
		c.note("there are fewer pieces than materials, so all are of %s", model.parts[0].Material.Name)
		model.parts, err = asOne(model.parts)
	}
	if err != nil {
		return nil, err
	}
	shares := make([]int, len(model.parts))
	if plan.Sites == nil {
		if shares, err = shareCount(plan.Pieces, model.parts); err != nil {
			return nil, err
		}
		// A cell of a frame or of a field of tiles falls into many solids, which would be far more than the count.
		plan.Exact = plan.Exact || len(model.parts) > 1 && !s.MinSize.given
	}
	bar := c.startProgress("shattering")
	defer bar.finish()
	for i, part := range model.parts {
		plan.Pieces = shares[i]
		chunks, err := fracture.Divide(part.Mesh, plan, s.changed(part.Material, part.Basis), s.options(bar, i, len(model.parts)))
		if err != nil {
			return nil, err
		}
		lots = append(lots, piecesOfChunks(chunks))
	}
	if len(slices.Concat(lots...)) == len(lots) && len(plan.Sites) > 1 {
		c.note("nothing broke: the model lies in one site's cell; sites are in metres, with y up")
	}
	return lots, nil
}

// strike gives the blow to the nearest part, and what each leaves to the next, as far as the parts are near.
func (s *shatterCommand) strike(c *console, model *subject) ([][]meshio.Piece, *energyReport, error) {
	bar := c.startProgress("shattering")
	defer bar.finish()
	point, box := *s.At.in(model.Model), boxOf(model.Model)
	energy := &energyReport{Given: s.Energy.value, Left: s.Energy.value}
	lots, order, broken := piecesOfLots(model.uncut()), struckParts(model.parts, geom.From(point), box.Size().Largest()/10), 0
	for n, i := range order {
		part, options := model.parts[i], s.options(bar, n, len(order))
		if options.MaxPieces -= broken; n > 0 && options.MaxPieces < 2 {
			break
		}
		result, err := fracture.Shatter(part.Mesh, fracture.Impact{Point: point, Energy: energy.Left}, s.changed(part.Material, part.Basis), options)
		if err != nil {
			return nil, nil, err
		}
		energy.Spent, energy.Left, energy.CrackArea = energy.Spent+result.Spent, result.Left, energy.CrackArea+result.Area
		lots[i], broken = nil, broken+len(result.Pieces)-1
		for j, piece := range result.Pieces {
			lots[i] = append(lots[i], meshio.Piece{Mesh: piece, Flat: result.Flat[j]})
		}
	}
	if !box.Padded(box.Size().Largest() / 10).Holds(geom.BoxOf(s.At.at)) {
		c.note("--at is away from the model, which lies %s", spanText(box))
	}
	first := model.parts[order[0]]
	if threshold := s.changed(first.Material, first.Basis).Threshold(); broken == 0 && energy.Given < threshold {
		c.note("nothing broke: this %s ignores an impact under %.4g J", first.Material.Name, threshold)
	} else if broken == 0 {
		c.note("nothing broke: try more --energy, or a lower --fracture-energy or --min-mass")
	}
	return lots, energy, nil
}

func (s *shatterCommand) bake(c *console, model *subject, lots [][]meshio.Piece) error {
	bar := c.startProgress("simulating")
	defer bar.finish()
	options := bake.Options{Seconds: s.Bake.value, Blow: s.At.in(model.Model), Seed: s.Seed, Progress: bar.show}
	if s.Burst.given {
		options.Speed = cmp.Or(s.Burst.value, -1)
	}
	var pieces []*meshio.Piece
	var bodies []*mesh.Mesh
	for i, lot := range lots {
		for _, piece := range leavesOf(lot) {
			pieces, bodies = append(pieces, piece), append(bodies, fracture.ForHulls(piece.Mesh, piece.Flat))
			options.Materials = append(options.Materials, model.parts[i].Material)
		}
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
