package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

var (
	grassColor = mgl32.Vec3{0.16, 0.25, 0.07}
	soilColor  = mgl32.Vec3{0.17, 0.095, 0.045}
	heapColor  = mgl32.Vec3{0.27, 0.165, 0.075}
	strata     = []mgl32.Vec3{
		{0.33, 0.22, 0.13}, {0.28, 0.14, 0.07}, {0.39, 0.29, 0.18}, {0.19, 0.15, 0.12}, {0.33, 0.19, 0.095}, {0.27, 0.21, 0.155},
	}

	sandstone = mesh.Material{Name: "sandstone", Color: strata[2].Vec4(1), Roughness: 0.95, Interior: true}
	// The outside is white, so that the vertices give the colour.
	groundMaterials = []mesh.Material{stage.Paint("ground", 1, 1, 1, 0.95), sandstone}
)

// painted colours a surface by its slope and by how far it lies from the ground as it was.
func (s *Site) painted(surface mesh.Data) mesh.Data {
	surface.Materials, surface.Colors = groundMaterials, make([]mgl32.Vec4, len(surface.Positions))
	for i, p := range surface.Positions {
		surface.Colors[i] = s.color(p, surface.Normals[i][1]).Vec4(1)
	}
	return surface
}

func (s *Site) color(p mgl32.Vec3, up float32) mgl32.Vec3 {
	rock, depth := stratum(p), -terrain.At(s.cover, p)
	color := vec.Lerp(vec.Lerp(rock, soilColor, vec.Ramp(0.58, 0.66, up)), grassColor, vec.Ramp(0.66, 0.72, up))
	if depth >= 0 {
		return vec.Lerp(vec.Lerp(color, soilColor, vec.Ramp(0.03, 0.1, depth)), rock, vec.Ramp(0.45, 0.75, depth))
	}
	if depth > -0.03 {
		return color
	}
	// Above the turf there are only outcrops, and what the player has heaped up.
	above := vec.Lerp(rock, heapColor, vec.Ramp(0.03, 0.08, terrain.At(s.field, p)))
	return vec.Lerp(color, above, vec.Ramp(0.03, 0.12, -depth))
}

// strataLevel counts the layers of rock up to a point.
func strataLevel(p mgl32.Vec3) float32 {
	const thickness = 0.42 // m
	return (p[1] + float32(0.12*vec.Sin(float32(0.7*p[0])+float32(0.4*p[2]))) + float32(0.04*p[0])) / thickness
}

func stratum(p mgl32.Vec3) mgl32.Vec3 {
	level := float64(strataLevel(p))
	layer, n := math.Floor(level), len(strata)
	i := (int(layer)%n + n) % n
	return vec.Lerp(strata[i], strata[(i+1)%n], vec.Ramp(0.55, 1, float32(level-layer)))
}
