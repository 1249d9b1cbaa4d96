package matter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// ErrMass says that a mass is too great or too small for the size of a model.
var ErrMass = errors.New("the model can't have that mass")

// PlateThickness is the metres of solid steel that weigh what a panel of a building or a vehicle does, with its frame and fittings.
const PlateThickness = 0.006

const (
	// vehicleDensity is the kg of steel in each m³ of a vehicle's bounds. With the rest, cars, vans, lorries and buses all come to about 110.
	vehicleDensity = 90
	// sameDensity is the ratio within which the author's masses for two objects are taken to be of one substance.
	sameDensity = 1.01
)

// plateShare returns how much of a part's volume is matter. The steel of a shell is drawn far thicker than it is built.
func plateShare(part Part, bounds geom.Box) float64 {
	if part.kind.sheet == Auto {
		return 1
	}
	most := PlateThickness * part.kind.scale * part.Mesh.Area() / 2
	if size := bounds.Size(); part.kind.sheet == Vehicle && size.X*size.Y*size.Z > 0 {
		most = min(most, vehicleDensity*size.X*size.Y*size.Z/part.Material.Density)
	}
	return min(1, most/float64(part.Mesh.Mass(1).Total))
}

// authorsMass is nil if there is none, or if the user has said what the object is made of.
func (o *Object) authorsMass() *float64 {
	if slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Basis == ByRule }) {
		return nil
	}
	return o.source.Mass
}

// weightClasses numbers from one the objects that have the author's mass, by the density that this implies, and returns each class's mass.
func (m *Makeup) weightClasses() (classes []int, masses []float64) {
	var groups []*float64
	nominal := map[*float64]float64{}
	for i := range m.Objects {
		if mass := m.Objects[i].authorsMass(); mass != nil {
			if _, known := nominal[mass]; !known {
				groups = append(groups, mass)
			}
			main, _ := widest(m.Objects[i].Choices)
			nominal[mass] += float64(float64(m.Objects[i].source.Mesh.Mass(1).Total) * main.Material.Density)
		}
	}
	ratio := func(mass *float64) float64 { return *mass / nominal[mass] }
	slices.SortStableFunc(groups, func(a, b *float64) int { return cmp.Compare(ratio(a), ratio(b)) })
	classOf, least := map[*float64]int{}, 0.0
	for _, mass := range groups {
		if masses == nil || ratio(mass) > sameDensity*least {
			masses, least = append(masses, 0), ratio(mass)
		}
		classOf[mass] = len(masses)
		masses[len(masses)-1] += *mass
	}
	classes = make([]int, len(m.Objects))
	for i := range classes {
		classes[i] = classOf[m.Objects[i].authorsMass()]
	}
	return classes, masses
}

// reweigh changes the densities of some parts alike, so that together they have a mass.
func reweigh(parts []Part, mass float64, chosen func(Part) bool) {
	total := 0.0
	for _, part := range parts {
		if chosen(part) {
			total += float64(part.Mass())
		}
	}
	for i := range parts {
		if chosen(parts[i]) {
			parts[i].Material.Density *= mass / total
			parts[i].Weighed = true
		}
	}
}

// weighObjects returns what each object's densities must be multiplied by, to give the author's masses and then the user's.
func (m *Makeup) weighObjects() ([]float64, error) {
	own, groups := make([]float64, len(m.Objects)), map[*float64]float64{}
	for i := range m.Objects {
		group := m.Objects[i].authorsMass()
		if group == nil && m.options.Mass == 0 {
			continue
		}
		parts, err := m.unweighed(i)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			own[i] += float64(part.Mass())
		}
		groups[group] += own[i]
	}
	factors, total := slices.Repeat([]float64{1}, len(own)), 0.0
	for i := range factors {
		if group := m.Objects[i].authorsMass(); group != nil {
			factors[i] = *group / groups[group]
		}
		total += float64(factors[i] * own[i])
	}
	for i := range factors {
		if m.options.Mass > 0 {
			factors[i] *= m.options.Mass / total
		}
	}
	return factors, nil
}

func checkDensities(parts []Part) error {
	for _, part := range parts {
		if err := part.Material.Check(); err != nil {
			return fmt.Errorf("%w: in its %s, %w", ErrMass, part.Material.Name, err)
		}
	}
	return nil
}
