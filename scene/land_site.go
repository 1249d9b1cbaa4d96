package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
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
	groundMaterials = []mesh.Material{paint("ground", 1, 1, 1, 0.95), sandstone}
)

// site is terrain as it was before any edit. It never changes.
type site struct {
	grid  terrain.Grid
	field terrain.Field
	cover terrain.Field // the field without its caves and outcrops: where turf grows
}

func (s *site) bounds() (low, high mgl32.Vec3) {
	cells := mgl32.Vec3{float32(s.grid.Cells[0]), float32(s.grid.Cells[1]), float32(s.grid.Cells[2])}
	return s.grid.Origin, s.grid.Origin.Add(cells.Mul(s.grid.CellSize))
}

// bedrock is the height below which nothing is hollow, since there is nothing under the volume.
func (s *site) bedrock() float32 { return s.grid.Origin[1] + 2.5*s.grid.CellSize }

// newSite returns hills that sink into the plain over a margin at the grid's
// sides. Relief scales them from place to place, from 0 for level ground to 1.
func newSite(grid terrain.Grid, hills terrain.Land, margin float32, relief func(x, z float32) float32, outcrops ...outcrop) *site {
	s := &site{grid: grid}
	low, high := s.bounds()
	weight := func(x, z float32) float32 {
		inside := min(x-low[0], high[0]-x, z-low[2], high[2]-z) - (rimCells+1)*grid.CellSize
		return geom.Ramp(0, margin, inside) * relief(x, z)
	}
	s.field = landscape{hills, s.bedrock(), weight, outcrops}
	hills.Caves = 0
	s.cover = landscape{hills, s.bedrock(), weight, nil}
	return s
}

// landscape is a field of hills, flattened by a weight, with rocks standing on them.
type landscape struct {
	hills    terrain.Land
	bedrock  float32
	weight   func(x, z float32) float32
	outcrops []outcrop
}

// outcrop is a rock, as a signed distance from points given relative to its foot.
type outcrop struct {
	foot     mgl32.Vec3
	reach    float32 // m across the ground, beyond which it has no effect
	distance func(x, y, z float32) float32
}

func (l landscape) Row(values, xs []float32, y, z float32) {
	l.hills.Row(values, xs, y, z)
	for i, x := range xs {
		values[i] = min(y+l.weight(x, z)*(values[i]-y), y-l.bedrock)
	}
	for _, o := range l.outcrops {
		if mgl32.Abs(z-o.foot[2]) > o.reach {
			continue
		}
		for i, x := range xs {
			if mgl32.Abs(x-o.foot[0]) <= o.reach {
				values[i] = min(values[i], o.distance(x-o.foot[0], y-o.foot[1], z-o.foot[2]))
			}
		}
	}
}

// mushroom is a wide cap of rock on a narrow waist.
func mushroom(foot mgl32.Vec3) outcrop {
	const capHeight, capRadius, capDepth = 2.3, 1.6, 0.5
	return outcrop{foot, capRadius + 1, func(x, y, z float32) float32 {
		out := hypot(x, z) * (1 + 0.06*sine(2.3*x+1)*sine(2.9*z+y))
		waist := y - 1.25
		stem := max(out-0.42-0.26*min(waist*waist, 2), y-capHeight)
		return min(stem, (hypot(out/capRadius, (y-capHeight)/capDepth)-1)*capDepth)
	}}
}

// arch is half a ring of rock that spans x, on legs that go down to any ground.
func arch(foot mgl32.Vec3, radius float32) outcrop {
	return outcrop{foot, radius + 3, func(x, y, z float32) float32 {
		thickness := 1.15 - 0.4*mgl32.Clamp(y/radius, -1, 1) + 0.12*sine(1.3*x+z)*sine(1.7*y)
		return hypot(hypot(x, max(y, 0))-radius, 0.8*z) - thickness
	}}
}

// painted colours a surface by its slope and by how far it lies from the ground as it was.
func (s *site) painted(surface mesh.Data) mesh.Data {
	surface.Materials, surface.Colors = groundMaterials, make([]mgl32.Vec4, len(surface.Positions))
	for i, p := range surface.Positions {
		surface.Colors[i] = s.color(p, surface.Normals[i][1]).Vec4(1)
	}
	return surface
}

func (s *site) color(p mgl32.Vec3, up float32) mgl32.Vec3 {
	rock, depth := stratum(p), -terrain.At(s.cover, p)
	color := blend(blend(rock, soilColor, geom.Ramp(0.5, 0.66, up)), grassColor, geom.Ramp(0.66, 0.8, up))
	if depth >= 0 {
		return blend(blend(color, soilColor, geom.Ramp(0.03, 0.1, depth)), rock, geom.Ramp(0.45, 0.75, depth))
	}
	if depth > -0.03 {
		return color
	}
	// Above the turf there are only outcrops, and what the player has heaped up.
	above := blend(rock, heapColor, geom.Ramp(0.03, 0.08, terrain.At(s.field, p)))
	return blend(color, above, geom.Ramp(0.03, 0.12, -depth))
}

func stratum(p mgl32.Vec3) mgl32.Vec3 {
	const thickness = 0.42 // m
	level := float64((p[1] + 0.12*sine(0.7*p[0]+0.4*p[2]) + 0.04*p[0]) / thickness)
	layer, n := math.Floor(level), len(strata)
	i := (int(layer)%n + n) % n
	return blend(strata[i], strata[(i+1)%n], geom.Ramp(0.55, 1, float32(level-layer)))
}

func blend(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

func hypot(a, b float32) float32 { return float32(math.Sqrt(float64(a*a + b*b))) }

func sine(angle float32) float32 { return float32(math.Sin(float64(angle))) }
