package flat

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sunder/sunder/fracture"
)

// Pattern is the way that cracks run.
type Pattern uint32

// Names follow [fracture.Pattern], after the default.
func (Pattern) Names() []string {
	return []string{"", "bisection", "even", "dense", "radial", "splinters", "bricks"}
}

func (p Pattern) or(usual fracture.Pattern) fracture.Pattern {
	if p == 0 {
		return usual
	}
	return fracture.Pattern(p - 1)
}

// Material says how a body weighs, slides and breaks. Calls take one by its name, and no name means stone.
type Material struct {
	Name           string  `wire:"required"`
	Density        float64 // kg/m³
	Friction       float64
	Restitution    float64 // 0 to 1
	FractureEnergy float64 // J/m² that open a crack
	Strength       float64 // Pa of steady stress that it bears
	Roughness      float64 // m that a crack strays from its plane
	Pattern        Pattern
}

// Materials lists the built-in materials, and then those that have been defined.
func (s *Sunder) Materials() []Material {
	return each(slices.Concat(fracture.Materials(), s.defined), func(m fracture.Material) Material {
		return Material{m.Name, m.Density, m.Friction, m.Restitution, m.FractureEnergy, m.Strength, m.Roughness, Pattern(m.Pattern + 1)}
	})
}

// DefineMaterial adds a material, or replaces one of the same name for later calls. What it leaves zero is as in the one that it is like.
func (s *Sunder) DefineMaterial(like string, material Material) error {
	m, err := s.material(like)
	if err != nil {
		return err
	}
	if material.Name == "" {
		return errors.New("the material has no name")
	}
	m.Name = material.Name
	m.Density = cmp.Or(material.Density, m.Density)
	m.Friction = cmp.Or(material.Friction, m.Friction)
	m.Restitution = cmp.Or(material.Restitution, m.Restitution)
	m.Strength = cmp.Or(material.Strength, m.Strength)
	m.Roughness = cmp.Or(material.Roughness, m.Roughness)
	m.Pattern = material.Pattern.or(m.Pattern)
	if material.FractureEnergy != 0 {
		m.SurfaceEnergy *= material.FractureEnergy / m.FractureEnergy
		m.FractureEnergy = material.FractureEnergy
	}
	if err := m.Check(); err != nil {
		return err
	}
	s.defined = append(slices.DeleteFunc(s.defined, named(m.Name)), m)
	return nil
}

func named(name string) func(fracture.Material) bool {
	return func(m fracture.Material) bool { return strings.EqualFold(m.Name, name) }
}

func (s *Sunder) material(name string) (fracture.Material, error) {
	name = cmp.Or(name, "stone")
	if at := slices.IndexFunc(s.defined, named(name)); at >= 0 {
		return s.defined[at], nil
	}
	return fracture.Named(name)
}

func nameOf(m *fracture.Material) string {
	if m == nil {
		return ""
	}
	return m.Name
}
