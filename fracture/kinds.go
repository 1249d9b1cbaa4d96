package fracture

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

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

// Brick comes apart along its courses.
func Brick() Material {
	return Material{
		Name: "brick", Density: 1900, Friction: 0.7, Restitution: 0.05,
		FractureEnergy: 2200, SurfaceEnergy: 250, FaultDistance: 0.12, MinMass: 1, MinRadius: 0.12,
		Strength: 1e6, Pattern: Bricks, Interior: inside("brick", 0.5, 0.17, 0.09, 1, 0.95),
	}
}

// Concrete crumbles where it is hit, and cracks into slabs farther off.
func Concrete() Material {
	return Material{
		Name: "concrete", Density: 2400, Friction: 0.75, Restitution: 0.05,
		FractureEnergy: 6000, SurfaceEnergy: 500, FaultDistance: 0.14, MinMass: 1, MinRadius: 0.12,
		Strength: 2.5e6, Pattern: Dense, Interior: inside("concrete", 0.46, 0.46, 0.45, 1, 0.95),
	}
}

// Plaster is a light, rendered wall, which crumbles easily.
func Plaster() Material {
	return Material{
		Name: "plaster", Density: 1100, Friction: 0.7, Restitution: 0.02,
		FractureEnergy: 1000, SurfaceEnergy: 100, FaultDistance: 0.13, MinMass: 0.5, MinRadius: 0.14,
		Strength: 6e5, Pattern: Dense, Interior: inside("plaster", 0.8, 0.77, 0.7, 1, 1),
	}
}

// RoofTile falls into plates of much the same size.
func RoofTile() Material {
	return Material{
		Name: "rooftile", Density: 1900, Friction: 0.6, Restitution: 0.1,
		FractureEnergy: 900, SurfaceEnergy: 120, FaultDistance: 0.14, MinMass: 0.5, MinRadius: 0.14,
		Strength: 1e6, Pattern: Even, Interior: inside("rooftile", 0.6, 0.25, 0.12, 1, 0.9),
	}
}

// Thatch is bundled straw, which tears into sheaves.
func Thatch() Material {
	return Material{
		Name: "thatch", Density: 130, Friction: 0.8,
		FractureEnergy: 1500, SurfaceEnergy: 50, FaultDistance: 0.12, MinMass: 0.1, MinRadius: 0.2,
		Strength: 2e5, Pattern: Splinters, Finish: Fibrous, Interior: inside("thatch", 0.68, 0.52, 0.2, 1, 1),
	}
}

// Earth falls into clods.
func Earth() Material {
	return Material{
		Name: "earth", Density: 1600, Friction: 0.8,
		FractureEnergy: 1200, SurfaceEnergy: 50, FaultDistance: 0.2, MinMass: 1, MinRadius: 0.25,
		Strength: 3e5, Pattern: Even, Interior: inside("earth", 0.2, 0.12, 0.07, 1, 1),
	}
}

// Plastic bounces, and cracks under a hard blow.
func Plastic() Material {
	return Material{
		Name: "plastic", Density: 1050, Friction: 0.4, Restitution: 0.3,
		FractureEnergy: 12000, SurfaceEnergy: 2000, FaultDistance: 0.1, MinMass: 0.05, MinRadius: 0.08,
		Strength: 2e7, Pattern: Bisection, Finish: Conchoidal, Interior: inside("plastic", 0.75, 0.75, 0.73, 1, 0.5),
	}
}

// Rubber grips and bounces, and only an explosion tears it.
func Rubber() Material {
	return Material{
		Name: "rubber", Density: 1100, Friction: 1, Restitution: 0.6,
		FractureEnergy: 2e6, FaultDistance: 0.3, MinMass: 0.5, MinRadius: 0.1,
		Strength: 2e7, Pattern: Bisection, Interior: inside("rubber", 0.03, 0.03, 0.03, 1, 0.9),
	}
}

// Cloth is fabric with its stuffing, as in a cushion or a sack. It deadens a blow, and is hard to tear.
func Cloth() Material {
	return Material{
		Name: "cloth", Density: 120, Friction: 0.8,
		FractureEnergy: 4e4, FaultDistance: 0.25, MinMass: 0.05, MinRadius: 0.12,
		Strength: 5e6, Pattern: Bisection, Finish: Fibrous, Interior: inside("cloth", 0.78, 0.74, 0.66, 1, 1),
	}
}

// Paper is books and card, which tear into leaves.
func Paper() Material {
	return Material{
		Name: "paper", Density: 500, Friction: 0.6, Restitution: 0.05,
		FractureEnergy: 8000, SurfaceEnergy: 200, FaultDistance: 0.08, MinMass: 0.03, MinRadius: 0.1,
		Strength: 2e6, Pattern: Splinters, Finish: Fibrous, Interior: inside("paper", 0.82, 0.78, 0.68, 1, 1),
	}
}

// Foliage is leaves and twigs with the air between them, as in the crown of a tree. It falls into clumps.
func Foliage() Material {
	return Material{
		Name: "foliage", Density: 30, Friction: 0.8,
		FractureEnergy: 600, SurfaceEnergy: 10, FaultDistance: 0.25, MinMass: 0.05, MinRadius: 0.3,
		Strength: 2e5, Pattern: Even, Interior: inside("foliage", 0.08, 0.22, 0.04, 1, 0.9),
	}
}

// Materials lists the built-in materials.
func Materials() []Material {
	return []Material{
		Glass(), Ceramic(), Stone(), Wood(), Ice(), Melon(), Steel(),
		Brick(), Concrete(), Plaster(), RoofTile(), Thatch(), Earth(),
		Plastic(), Rubber(), Cloth(), Paper(), Foliage(),
	}
}

// Named returns a built-in material, whatever the case of its name, and with or without a gap, as in "Roof Tile".
func Named(name string) (Material, error) {
	joined := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(name)
	var names []string
	for _, m := range Materials() {
		if strings.EqualFold(m.Name, joined) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return Material{}, fmt.Errorf("there is no material %q: choose from %s", name, strings.Join(names, ", "))
}

// Rough returns a material that breaks raggedly, such as stone or wood, with the roughness that suits a prop
// about a metre across. It goes by the name. Other materials, and any that are rough already, come back unchanged.
func (m Material) Rough() Material {
	if m.Roughness == 0 {
		m.Roughness = map[string]float64{
			"stone": 0.016, "wood": 0.013, "melon": 0.015, "concrete": 0.016, "plaster": 0.012, "thatch": 0.016, "earth": 0.02, "foliage": 0.025,
		}[m.Name]
	}
	return m
}
