package fracture

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Pattern is the way that cracks run.
type Pattern uint8

// The patterns. With any of them, a hit too light to crack through a body takes a chip.
const (
	Bisection Pattern = iota // each piece is halved again near the impact, while energy lasts
	Even                     // Voronoi cells of much the same size
	Dense                    // Voronoi cells that are smallest at the impact
	Radial                   // spokes and rings in a pane; a thick body breaks as Dense
	Splinters                // along the grain, which follows the body's length
	Bricks                   // level courses, each set off from the last by half a brick
)

// Finish is the character of a rough crack.
type Finish uint8

// The finishes.
const (
	Grainy     Finish = iota // facets of all sizes, as in stone
	Conchoidal               // smooth scoops like a shell's, as in glass
	Fibrous                  // grooves along the grain and teeth across it, as in wood
)

// Material says how a body weighs, slides and breaks.
type Material struct {
	Name        string
	Density     float64 // kg/m³
	Friction    float64
	Restitution float64 // 0 to 1

	// FractureEnergy is the toughness: the J/m² that must be at hand to open a crack.
	FractureEnergy float64
	// SurfaceEnergy is the part of that which the crack gives back, in J/m².
	SurfaceEnergy float64
	FaultDistance float64 // mean metres from an impact to the flaw where a crack starts
	MinMass       float64 // kg; a lighter piece breaks no further
	MinRadius     float64 // m; an impact that couldn't crack a disc this wide is ignored
	Strength      float64 // Pa of steady stress that it bears; zero bears any
	Pattern       Pattern

	// Roughness is how far, in metres, a crack typically strays from its plane, up to a
	// twentieth of the mesh's size. Zero, which all the built-in materials have, is flat.
	Roughness float64
	Finish    Finish
	// Grain is the direction of splinters, fibres and bricks, in the mesh's coordinates. Zero means along its length.
	Grain mgl32.Vec3

	// Interior is how cracks look on a mesh that has no interior material. Zero means [mesh.DefaultInterior].
	Interior mesh.Material
}

func inside(name string, r, g, b, alpha, roughness float32) mesh.Material {
	return mesh.Material{Name: name + " interior", Color: mgl32.Vec4{r, g, b, alpha}, Roughness: roughness, Interior: true}
}

// The built-in materials have true densities. Their toughness and strength are
// chosen to break as people expect in a game, and are no engineering data.

// Glass bursts into spokes and rings.
func Glass() Material {
	return Material{
		Name: "glass", Density: 2500, Friction: 0.4, Restitution: 0.15,
		FractureEnergy: 120, SurfaceEnergy: 20, FaultDistance: 0.07, MinMass: 0.03, MinRadius: 0.08,
		Strength: 2e6, Pattern: Radial, Finish: Conchoidal, Interior: inside("glass", 0.45, 0.85, 0.75, 0.65, 0.15),
	}
}

// Ceramic breaks into shards.
func Ceramic() Material {
	return Material{
		Name: "ceramic", Density: 2300, Friction: 0.5, Restitution: 0.1,
		FractureEnergy: 700, SurfaceEnergy: 100, FaultDistance: 0.09, MinMass: 0.2, MinRadius: 0.1,
		Strength: 6e5, Pattern: Dense, Interior: inside("ceramic", 0.75, 0.55, 0.4, 1, 0.9),
	}
}

// Stone chips, and splits under a heavy blow.
func Stone() Material {
	return Material{
		Name: "stone", Density: 2600, Friction: 0.7, Restitution: 0.05,
		FractureEnergy: 5000, SurfaceEnergy: 500, FaultDistance: 0.12, MinMass: 1, MinRadius: 0.12,
		Strength: 1.5e6, Pattern: Bisection, Interior: inside("stone", 0.55, 0.53, 0.5, 1, 0.95),
	}
}

// Wood snaps and splinters.
func Wood() Material {
	return Material{
		Name: "wood", Density: 600, Friction: 0.5, Restitution: 0.15,
		FractureEnergy: 4000, SurfaceEnergy: 1500, FaultDistance: 0.05, MinMass: 0.05, MinRadius: 0.09,
		Strength: 5e6, Pattern: Splinters, Finish: Fibrous, Interior: inside("wood", 0.75, 0.52, 0.27, 1, 0.85),
	}
}

// Ice falls into even lumps, which slide.
func Ice() Material {
	return Material{
		Name: "ice", Density: 917, Friction: 0.06, Restitution: 0.05,
		FractureEnergy: 150, SurfaceEnergy: 30, FaultDistance: 0.16, MinMass: 0.3, MinRadius: 0.3,
		Strength: 3e5, Pattern: Even, Finish: Conchoidal, Interior: inside("ice", 0.8, 0.92, 1, 0.7, 0.3),
	}
}

// Melon bursts into a few chunks.
func Melon() Material {
	return Material{
		Name: "melon", Density: 950, Friction: 0.5, Restitution: 0.05,
		FractureEnergy: 900, SurfaceEnergy: 300, FaultDistance: 0.15, MinMass: 0.5, MinRadius: 0.28,
		Strength: 1e5, Pattern: Dense, Interior: inside("melon", 0.85, 0.08, 0.12, 1, 0.4),
	}
}

// Steel shrugs off anything short of an explosion.
func Steel() Material {
	steel := Material{
		Name: "steel", Density: 7850, Friction: 0.4, Restitution: 0.25,
		FractureEnergy: 5e7, FaultDistance: 0.3, MinMass: 1, MinRadius: 0.1,
		Strength: 4e8, Pattern: Bisection, Interior: inside("steel", 0.6, 0.62, 0.65, 1, 0.35),
	}
	steel.Interior.Metallic = 1
	return steel
}

// Materials lists the built-in materials.
func Materials() []Material {
	return []Material{Glass(), Ceramic(), Stone(), Wood(), Ice(), Melon(), Steel()}
}

// Named returns a built-in material, whatever the case of its name.
func Named(name string) (Material, error) {
	var names []string
	for _, m := range Materials() {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return Material{}, fmt.Errorf("there is no material %q: choose from %s", name, strings.Join(names, ", "))
}

// Rough returns stone, wood or melon with the roughness that suits a prop about a metre across.
// It goes by the name. Other materials, and any that are rough already, come back unchanged.
func (m Material) Rough() Material {
	if m.Roughness == 0 {
		m.Roughness = map[string]float64{"stone": 0.016, "wood": 0.013, "melon": 0.015}[m.Name]
	}
	return m
}

// Threshold returns the joules below which an impact is ignored.
func (m Material) Threshold() float64 { return m.FractureEnergy * math.Pi * m.MinRadius * m.MinRadius }

// Check reports what is wrong with a material that was put together by hand.
func (m Material) Check() error {
	const lightest, densest = 1e-6, 1e12 // kg/m³, so that masses and inertias fit a float32
	err := errors.Join(
		above("density", m.Density), above("fracture energy", m.FractureEnergy), above("fault distance", m.FaultDistance),
		atLeastZero("surface energy", m.SurfaceEnergy), atLeastZero("minimum mass", m.MinMass),
		atLeastZero("minimum radius", m.MinRadius), atLeastZero("strength", m.Strength), atLeastZero("roughness", m.Roughness),
	)
	switch {
	case err != nil:
		return err
	case m.Density < lightest || m.Density > densest:
		return fmt.Errorf("the density is %g; it must be from %g to %g kg/m³", m.Density, lightest, densest)
	case m.SurfaceEnergy > m.FractureEnergy:
		return fmt.Errorf("the surface energy, %g, can't be more than the fracture energy, %g, of which it is a part", m.SurfaceEnergy, m.FractureEnergy)
	case m.Pattern > Bricks:
		return fmt.Errorf("there is no pattern %d", m.Pattern)
	case m.Finish > Fibrous:
		return fmt.Errorf("there is no finish %d", m.Finish)
	case !geom.Finite(m.Grain[:]...):
		return errors.New("the grain is not finite")
	}
	return nil
}

func above(name string, value float64) error {
	if value > 0 && !math.IsInf(value, 0) {
		return nil
	}
	return fmt.Errorf("the %s is %g; it must be finite and above zero", name, value)
}

func atLeastZero(name string, value float64) error {
	if value >= 0 && !math.IsInf(value, 0) {
		return nil
	}
	return fmt.Errorf("the %s is %g; it must be finite and not negative", name, value)
}
