package castle

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/texture"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

// yard is all that the buildings are made of.
type yard struct{ ashlar, trim, brick, timber, slate, cloth *stuff }

var stuffs = sync.OnceValue(func() yard {
	// Masonry fails at its joints, so only a shot or a long fall breaks a block itself.
	stone, wood := fracture.Stone(), fracture.Wood()
	stone.Density, stone.MinRadius, stone.MinMass, stone.Strength = 2300, 1.4, 20, 0
	wood.MinRadius, wood.MinMass, wood.Strength = 0.7, 5, 0
	clay := stone
	clay.Name, clay.Density = "brick", 1800
	dressed, bricks, grain := texture.Paint("ashlar.png", 64, ashlarAt), texture.Paint("bricks.png", 64, bricksAt), texture.Paint("timber.png", 64, timberAt)
	of := func(name string, material fracture.Material, picture *mesh.Texture, tint, inside mgl32.Vec3, variety float32) *stuff {
		s := &stuff{look: speckled(name), material: material, variety: variety}
		s.outside = mesh.Material{Name: name, Color: tint.Vec4(1), Roughness: 0.9, Texture: picture}
		s.inside = mesh.Material{Name: name + " inside", Color: inside.Vec4(1), Roughness: 0.95, Interior: true}
		s.material.Interior = s.inside
		return s
	}
	y := yard{
		ashlar: of("stone", stone, dressed, mgl32.Vec3{0.72, 0.63, 0.49}, mgl32.Vec3{0.55, 0.49, 0.39}, 0.35),
		trim:   of("stone", stone, dressed, mgl32.Vec3{0.42, 0.37, 0.33}, mgl32.Vec3{0.42, 0.39, 0.35}, 0.25),
		brick:  of("brickwork", clay, bricks, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{0.5, 0.2, 0.11}, 0.25),
		timber: of("plank", wood, grain, mgl32.Vec3{0.42, 0.24, 0.11}, mgl32.Vec3{0.7, 0.5, 0.27}, 0.35),
		slate:  of("roof", wood, dressed, mgl32.Vec3{0.1, 0.17, 0.3}, mgl32.Vec3{0.2, 0.22, 0.26}, 0.35),
		cloth:  of("flag", wood, nil, mgl32.Vec3{0.75, 0.04, 0.03}, mgl32.Vec3{0.75, 0.04, 0.03}, 0),
	}
	y.cloth.material.Density = 30
	y.timber.look = &stage.Look{Name: "plank"}
	return y
})

// mottle strays a little either side of one.
func mottle(u, v float32) float32 {
	return 1 + float32(0.2*terrain.At(terrain.Noise{Seed: 5, Frequency: 1, Octaves: 3}, mgl32.Vec3{u, v, 0.5}))
}

// inset runs from zero at the edge of a unit square to one at some distances inside it.
func inset(u, v, across, down float32) float32 {
	return vec.Ramp(0, across, min(u, 1-u)) * vec.Ramp(0, down, min(v, 1-v))
}

func ashlarAt(u, v float32) mgl32.Vec3 {
	return fmath.Scale(mgl32.Vec3{1, 1, 1}, 0.85*mottle(7*u, 4*v)*(0.4+float32(0.6*inset(u, v, 0.04, 0.08))))
}

// bricksAt shows each part as two courses of bricks.
func bricksAt(u, v float32) mgl32.Vec3 {
	course := float32(int(2 * v))
	along := 2*u + float32(course/2)
	brick := float32(int(along))
	fired := fmath.Scale(mgl32.Vec3{0.46, 0.12, 0.06}, mottle(9*u, 9*v)*(1-float32(0.12*float32(int(brick+course)%2))))
	return vec.Lerp(mgl32.Vec3{0.42, 0.35, 0.28}, fired, inset(along-brick, 2*v-course, 0.06, 0.12))
}

func timberAt(u, v float32) mgl32.Vec3 {
	return fmath.Scale(mgl32.Vec3{1, 1, 1}, 0.8*mottle(2*u, 14*v)*mottle(3*u, 5*v)*(0.5+float32(0.5*inset(u, v, 0.01, 0.08))))
}
