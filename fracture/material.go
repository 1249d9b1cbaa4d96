package fracture

import (
	"errors"
	"fmt"
	"math"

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
