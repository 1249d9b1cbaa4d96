package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// patternNames are in the order of fracture's patterns.
var patternNames = []string{"bisection", "even", "dense", "radial", "splinters"}

type shatterCommand struct {
	Model    string      `arg:"" help:"The model to break (${formats})."`
	At       pointFlag   `placeholder:"X,Y,Z" help:"Where it is struck. With --pieces, the cells are smallest here."`
	Energy   numberFlag  `placeholder:"J" help:"The energy of the impact, in joules."`
	Pieces   *int        `placeholder:"N" help:"Break it into N Voronoi cells instead. A cell that isn't connected gives several pieces."`
	Material string      `placeholder:"NAME" help:"One of glass, ceramic, stone, wood, ice, melon or steel (default: stone's values, with bisection)."`
	Seed     uint64      `placeholder:"N" help:"The same seed gives the same pieces."`
	Solid    solidFlags  `embed:""`
	Output   outputFlags `embed:""`
	JSON     bool        `help:"Print the result as JSON."`

	Pattern        string     `group:"Changes to the material" placeholder:"NAME" help:"How cracks run: bisection, even, dense, radial or splinters."`
	FractureEnergy numberFlag `group:"Changes to the material" placeholder:"J/M2" help:"The energy needed to open a crack."`
	SurfaceEnergy  numberFlag `group:"Changes to the material" placeholder:"J/M2" help:"The part of that which the crack gives back."`
	FaultDistance  numberFlag `group:"Changes to the material" placeholder:"M" help:"The mean distance from the impact to a flaw."`
	Density        numberFlag `group:"Changes to the material" placeholder:"KG/M3" help:"The mass of a cubic metre."`
	MinMass        numberFlag `group:"Changes to the material" placeholder:"KG" help:"A lighter piece breaks no further."`
	MinRadius      numberFlag `group:"Changes to the material" placeholder:"M" help:"An impact that couldn't crack a disc of this radius is ignored."`
	MaxPieces      *int       `placeholder:"N" help:"The most pieces that an impact makes (default 200)."`

	material fracture.Material
}

func (*shatterCommand) Help() string {
	return `Pieces are capped, and keep the model's coordinates, materials and textures.

Examples:

	sunder shatter vase.obj --at 0,0.5,0.2 --energy 500 --material ceramic -o shards.glb
	sunder shatter statue.glb --pieces 50 --colliders -o pieces.glb --preview pieces.png
	sunder shatter statue.obj --pieces 100 --seed 7 -o pieces/`
}

func (s *shatterCommand) Validate() error {
	return cmp.Or(s.Output.check(), s.Solid.check(), s.checkMode(), s.chooseMaterial())
}

func (s *shatterCommand) checkMode() error {
	outOfRange := func(n *int) bool { return n != nil && (*n < 1 || *n > fracture.MaxPieces) }
	switch {
	case outOfRange(s.Pieces):
		return fmt.Errorf("--pieces is %d; it must be from 1 to %d", *s.Pieces, fracture.MaxPieces)
	case outOfRange(s.MaxPieces):
		return fmt.Errorf("--max-pieces is %d; it must be from 1 to %d", *s.MaxPieces, fracture.MaxPieces)
	case s.Pieces != nil && s.Energy.given:
		return errors.New("--pieces and --energy are two ways to break a model; give only one")
	case s.Pieces == nil && !s.Energy.given:
		return errors.New("give --at X,Y,Z and --energy J for an impact, or --pieces N for Voronoi cells")
	case s.Pieces == nil && s.At.point == nil:
		return errors.New("--energy needs --at X,Y,Z, the point of impact")
	case s.Pieces != nil && (s.Pattern != "" || s.MaxPieces != nil ||
		s.FractureEnergy.given || s.SurfaceEnergy.given || s.FaultDistance.given || s.MinMass.given || s.MinRadius.given):
		return errors.New("--pieces takes only --material and --density; the other changes, and --max-pieces, need --energy")
	}
	return nil
}

func (s *shatterCommand) chooseMaterial() error {
	m := fracture.Stone()
	m.Pattern, m.Interior = fracture.Bisection, mesh.DefaultInterior()
	if s.Material != "" {
		var err error
		if m, err = fracture.Named(s.Material); err != nil {
			return fmt.Errorf("--material: %w", err)
		}
	}
	if s.Pattern != "" {
		at := slices.Index(patternNames, strings.ToLower(s.Pattern))
		if at < 0 {
			return fmt.Errorf("--pattern: there is no pattern %q: choose from %s", s.Pattern, strings.Join(patternNames, ", "))
		}
		m.Pattern = fracture.Pattern(at)
	}
	// Unless it is given too, the surface energy stays the same share of the fracture energy.
	m.SurfaceEnergy = s.SurfaceEnergy.or(m.SurfaceEnergy * s.FractureEnergy.or(m.FractureEnergy) / m.FractureEnergy)
	m.FractureEnergy, m.FaultDistance = s.FractureEnergy.or(m.FractureEnergy), s.FaultDistance.or(m.FaultDistance)
	m.Density, m.MinMass, m.MinRadius = s.Density.or(m.Density), s.MinMass.or(m.MinMass), s.MinRadius.or(m.MinRadius)
	s.material = m
	switch {
	case m.FractureEnergy == 0:
		return errors.New("--fracture-energy must be above zero")
	case m.FaultDistance == 0:
		return errors.New("--fault-distance must be above zero")
	case m.SurfaceEnergy > m.FractureEnergy:
		return fmt.Errorf("--surface-energy is %g, but it is a part of the fracture energy, which is %g", m.SurfaceEnergy, m.FractureEnergy)
	}
	return checkDensity(m.Density)
}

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
	Energy   *energyReport `json:"energy,omitempty"` // nil for Voronoi cells
}

func (r shatterReport) String() string {
	text := r.savedPieces.String()
	if e := r.Energy; e != nil {
		text += fmt.Sprintf("%.4g m² of cracks cost %.4g J, and %.4g J is left\n", e.CrackArea, e.Spent, e.Left)
	}
	return text
}

func (s *shatterCommand) Run(c *console) error {
	model, err := s.Output.loadToCut(c, s.Model, s.Solid)
	if err != nil {
		return err
	}
	report := shatterReport{Material: s.material.Name}
	var pieces []*mesh.Mesh
	if s.Pieces != nil {
		pieces, err = s.cells(c, model.Mesh)
	} else {
		pieces, report.Energy, err = s.strike(c, model.Mesh)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.Model, err)
	}
	if report.savedPieces, err = s.Output.save(c, model.Name, pieces, float32(s.material.Density)); err != nil {
		return err
	}
	for i, piece := range pieces {
		unit := piece.Mass(1)
		report.Shards = append(report.Shards, shardReport{report.Pieces[i], float64(unit.Total) * s.material.Density, unit.Centre})
	}
	return c.report(report, s.JSON)
}

func (s *shatterCommand) cells(c *console, m *mesh.Mesh) ([]*mesh.Mesh, error) {
	sites, err := fracture.Sites(m, *s.Pieces, s.At.point, s.Seed)
	if err != nil {
		return nil, err
	}
	bar := c.startProgress("shattering")
	defer bar.finish()
	return fracture.Voronoi(m, sites, &s.material.Interior, &fracture.Options{Seed: s.Seed, Progress: bar.show})
}

func (s *shatterCommand) strike(c *console, m *mesh.Mesh) ([]*mesh.Mesh, *energyReport, error) {
	bar := c.startProgress("shattering")
	options := fracture.Options{Seed: s.Seed, Progress: bar.show}
	if s.MaxPieces != nil {
		options.MaxPieces = *s.MaxPieces
	}
	energy := s.Energy.value
	result, err := fracture.Shatter(m, fracture.Impact{Point: *s.At.point, Energy: energy}, s.material, &options)
	bar.finish()
	if err != nil {
		return nil, nil, err
	}
	low, high := m.Bounds()
	if box := geom.BoxOf(geom.From(low), geom.From(high)); !box.Padded(box.Size().Largest() / 10).Holds(geom.BoxOf(geom.From(*s.At.point))) {
		c.note("--at is away from the model, which lies from %g,%g,%g to %g,%g,%g", low[0], low[1], low[2], high[0], high[1], high[2])
	}
	if threshold := s.material.Threshold(); energy < threshold {
		c.note("nothing broke: this material ignores an impact under %.4g J", threshold)
	} else if len(result.Pieces) == 1 {
		c.note("nothing broke: try more --energy, or a lower --fracture-energy or --min-mass")
	}
	return result.Pieces, &energyReport{energy, result.Spent, result.Left, result.Area}, nil
}
