package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sunder/sunder/bake"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/matter"
)

const defaultMaxPieces, defaultDetail = 200, 80_000

// These are in the order of fracture's constants.
var (
	patternNames = []string{"bisection", "even", "dense", "radial", "splinters", "bricks"}
	finishNames  = []string{"grainy", "shell", "torn"}
)

type shatterCommand struct {
	Models []string `arg:"" name:"model" sep:"none" help:"The models to break (${formats})."`
	JSON   bool     `help:"Print the result as JSON."`

	Pieces    *int       `group:"The break" placeholder:"N" help:"Break it into about N pieces: Voronoi cells, unless --pattern says otherwise."`
	Exact     bool       `group:"The break" help:"Make just N, by joining scraps to their neighbours."`
	Levels    countsFlag `group:"The break" placeholder:"N,N" help:"Or into exactly N chunks of N each, and so on, as parent and child nodes."`
	Sites     string     `group:"The break" placeholder:"FILE" help:"Or into the Voronoi cells of the points in a text file, with X Y Z on each line, or in an OBJ file."`
	Energy    numberFlag `group:"The break" placeholder:"J" help:"Or by an impact of this energy, in joules."`
	At        pointFlag  `group:"The break" placeholder:"X,Y,Z" help:"Where it is struck. The pieces are smallest here."`
	Pattern   string     `group:"The break" placeholder:"NAME" help:"How cracks run: bisection, even, dense, radial, splinters or bricks."`
	MinSize   numberFlag `group:"The break" placeholder:"M" help:"Join each piece that is narrower than this to a neighbour."`
	Seed      uint64     `group:"The break" placeholder:"N" help:"The same seed gives the same pieces."`
	Roughness numberFlag `group:"Rough cracks" placeholder:"M" help:"How far cracks stray from flat; try a hundredth of the model's size (default 0)."`
	Finish    string     `group:"Rough cracks" placeholder:"NAME" help:"Their character: grainy, shell or torn (default: the material's)."`
	Detail    *int       `group:"Rough cracks" placeholder:"N" help:"About the most triangles that they may have in all (default 80000)."`

	Inside interiorFlags `embed:""`
	Input  modelFlags    `embed:""`
	Solid  solidFlags    `embed:""`
	Output outputFlags   `embed:""`

	Bake  numberFlag `group:"Animation (glb and gltf)" placeholder:"SECONDS" help:"Simulate the pieces falling on a floor, and save that as an animation."`
	Burst numberFlag `group:"Animation (glb and gltf)" placeholder:"M/S" help:"The speed of the fastest pieces; 0 lets them just fall (default: to suit the model's size)."`

	Density        numberFlag `group:"Changes to the material" placeholder:"KG/M3" help:"The mass of a cubic metre of any part (default: its material's)."`
	FractureEnergy numberFlag `group:"Changes to the material" placeholder:"J/M2" help:"The energy needed to open a crack."`
	SurfaceEnergy  numberFlag `group:"Changes to the material" placeholder:"J/M2" help:"The part of that which the crack gives back."`
	FaultDistance  numberFlag `group:"Changes to the material" placeholder:"M" help:"The mean distance from the impact to a flaw."`
	MinMass        numberFlag `group:"Changes to the material" placeholder:"KG" help:"A lighter piece breaks no further."`
	MinRadius      numberFlag `group:"Changes to the material" placeholder:"M" help:"An impact that couldn't crack a disc of this radius is ignored."`
	MaxPieces      *int       `group:"Changes to the material" placeholder:"N" help:"The most pieces that an impact makes (default 200)."`
}

func (*shatterCommand) Help() string {
	return `Pieces are capped, and keep the model's coordinates, materials and textures.

Examples:

	sunder shatter statue.glb --pieces 30 --material stone --roughness 0.02 -o pieces.glb
	sunder shatter vase.obj --at 0,0.5,0.2 --energy 500 --material ceramic -o shards.glb
	sunder shatter wall.glb --pieces 80 --pattern bricks --physics -o bricks.glb
	sunder shatter pillar.glb --pieces 40 --bake 4 -o fall.glb --preview fall.gif
	sunder shatter props/*.glb --levels 8,4 -o broken/`
}

func (s *shatterCommand) Validate() error {
	return cmp.Or(
		s.Output.check(), s.Output.checkModels(s.Models), s.Input.check(), s.Solid.check(), s.Inside.check(),
		s.checkCounts(), s.checkMode(), s.checkChanges(), s.checkPattern(), s.checkBake(),
	)
}

func (s *shatterCommand) checkCounts() error {
	const mostDetail = 20_000_000
	within := func(flag string, n *int, most int) error {
		if n != nil && (*n < 1 || *n > most) {
			return fmt.Errorf("%s is %d; it must be from 1 to %d", flag, *n, most)
		}
		return nil
	}
	return cmp.Or(within("--pieces", s.Pieces, fracture.MaxPieces), within("--max-pieces", s.MaxPieces, fracture.MaxPieces), within("--detail", s.Detail, mostDetail))
}

func (s *shatterCommand) checkMode() error {
	ways := flagSet{"--pieces": s.Pieces != nil, "--levels": s.Levels != nil, "--sites": s.Sites != "", "--energy": s.Energy.given}.given()
	switch {
	case len(ways) > 1:
		return fmt.Errorf("%s and %s are two ways to break a model; give only one", ways[0], ways[1])
	case len(ways) == 0:
		return errors.New("give --pieces N for a count of pieces, or --at X,Y,Z and --energy J for an impact")
	case s.Energy.given && !s.At.given:
		return errors.New("--energy needs --at X,Y,Z, the point of impact")
	}
	return cmp.Or(
		refuseWithout("--pieces, --levels or --sites", !s.Energy.given, flagSet{"--exact": s.Exact}),
		refuseWith("--sites", s.Sites != "", flagSet{"--pattern": s.Pattern != ""}),
		refuseWithout("--roughness", s.Roughness.given, flagSet{"--finish": s.Finish != "", "--detail": s.Detail != nil}),
		refuseWithout("--energy", s.Energy.given, flagSet{
			"--fracture-energy": s.FractureEnergy.given, "--surface-energy": s.SurfaceEnergy.given, "--fault-distance": s.FaultDistance.given,
			"--min-mass": s.MinMass.given, "--min-radius": s.MinRadius.given, "--max-pieces": s.MaxPieces != nil,
		}),
	)
}

func (s *shatterCommand) checkPattern() error {
	pattern := s.changed(s.Inside.Made.general(), matter.ByDefault).Pattern
	uniform := s.Sites != "" || !s.Energy.given && (pattern == fracture.Even || pattern == fracture.Bricks)
	switch {
	case s.At.given && uniform && !s.Bake.given && s.Sites != "":
		return errors.New("--at changes nothing with --sites, unless there is --bake")
	case s.At.given && uniform && !s.Bake.given:
		return fmt.Errorf("--at changes nothing with --pattern %s, unless there is --energy or --bake", s.Pattern)
	case s.Levels != nil && !isGLTF(s.Output.format()):
		return fmt.Errorf("--levels needs glb or gltf; %s has no parents and children", s.Output.format())
	}
	return nil
}

func (s *shatterCommand) checkBake() error {
	switch {
	case !s.Bake.given:
		return refuseWithout("--bake", false, flagSet{"--burst": s.Burst.given, "--preview FILE.gif": s.Output.previewsMotion()})
	case s.Bake.value == 0 || s.Bake.value > bake.MaxSeconds:
		return fmt.Errorf("--bake is %g; it must be above zero and at most %d", s.Bake.value, bake.MaxSeconds)
	case !isGLTF(s.Output.format()):
		return fmt.Errorf("--bake needs glb or gltf; %s can't hold an animation", s.Output.format())
	case s.Output.Engine.Physics:
		return errors.New("--bake and --physics would both move the pieces; give only one")
	}
	return nil
}

// changed returns a part's material as the flags change it.
func (s *shatterCommand) changed(m fracture.Material, basis matter.Basis) fracture.Material {
	switch {
	case s.Energy.given:
	case s.At.given:
		m.Pattern = fracture.Dense
	default:
		m.Pattern = fracture.Even
	}
	_ = cmp.Or(choose(&m.Pattern, "pattern", s.Pattern, patternNames), choose(&m.Finish, "finish", s.Finish, finishNames)) // checkChanges reports these
	if basis == matter.ByDefault && s.Finish == "" && m.Pattern == fracture.Splinters {
		m.Finish = fracture.Fibrous
	}
	m.Roughness, m.Grain = s.Roughness.value, s.Inside.Grain.at.Unit().Vec3()
	// Unless it is given too, the surface energy stays the same share of the fracture energy.
	m.SurfaceEnergy = s.SurfaceEnergy.or(m.SurfaceEnergy * s.FractureEnergy.or(m.FractureEnergy) / m.FractureEnergy)
	m.FractureEnergy, m.FaultDistance = s.FractureEnergy.or(m.FractureEnergy), s.FaultDistance.or(m.FaultDistance)
	m.Density, m.MinMass, m.MinRadius = s.Density.or(m.Density), s.MinMass.or(m.MinMass), s.MinRadius.or(m.MinRadius)
	return m
}

func (s *shatterCommand) checkChanges() error {
	m := s.changed(s.Inside.Made.general(), matter.ByDefault)
	err := cmp.Or(
		choose(&m.Pattern, "pattern", s.Pattern, patternNames), choose(&m.Finish, "finish", s.Finish, finishNames),
		refuseWith("--density", s.Density.given, flagSet{"--mass": s.Inside.Made.Mass.given}),
	)
	switch {
	case err != nil:
		return err
	case m.FractureEnergy == 0:
		return errors.New("--fracture-energy must be above zero")
	case m.FaultDistance == 0:
		return errors.New("--fault-distance must be above zero")
	case m.SurfaceEnergy > m.FractureEnergy:
		return fmt.Errorf("--surface-energy is %g, but it is a part of the fracture energy, which is %g", m.SurfaceEnergy, m.FractureEnergy)
	}
	return checkDensity(m.Density)
}

// choose sets a constant from its name, if one is given.
func choose[T ~uint8](constant *T, flag, name string, names []string) error {
	at := slices.Index(names, strings.ToLower(name))
	switch {
	case name == "":
	case at < 0:
		return fmt.Errorf("--%s: there is no %s %q: choose from %s", flag, flag, name, strings.Join(names, ", "))
	default:
		*constant = T(at)
	}
	return nil
}

// countsFlag is the pieces that each level breaks a chunk into.
type countsFlag []int

func (f *countsFlag) UnmarshalText(text []byte) error {
	const mostLevels = 8
	*f = nil
	total := 1
	for field := range strings.SplitSeq(string(text), ",") {
		count, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || count < 1 {
			return fmt.Errorf("%q is not counts with commas between, such as 8,4", text)
		}
		total *= min(count, fracture.MaxPieces+1)
		*f = append(*f, count)
		if total > fracture.MaxPieces || len(*f) > mostLevels {
			return fmt.Errorf("%q is over the limit of %d pieces in %d levels", text, fracture.MaxPieces, mostLevels)
		}
	}
	return nil
}
