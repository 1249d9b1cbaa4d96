package level

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	mostPanels   = 400 // of one solid; past that they are made larger
	widestBeam   = 2   // panels, around its girth
	beamLength   = 2.5 // panels
	leastDivided = 1.5 // times the spacing that a solid must be long

	triesPerPanel = 12   // places that are drawn at random
	closestSites  = 0.85 // of the spacing

	hullsPerPart = 3 // any more take several times as long to find
)

// solid is a closed mesh of one material, in its object's coordinates.
type solid struct {
	mesh     *mesh.Mesh
	material *fracture.Material
	wall     float32 // m that a wall of its material is thick
	filled   float64 // the share of its volume that is matter
	inside   mesh.Material
	shape    *physics.Shape
	trim     []*mesh.Mesh // that is to be joined to it
}

// substance returns what a solid's part is made of.
func (s solid) substance() fracture.Material {
	material := *s.material
	material.Density, material.Interior = material.Density*s.filled, s.inside
	return material
}

// panels divides a solid along Voronoi cracks, into panels of about a size or lengths of beam. A pane of glass stays whole.
func (s solid) panels(size float32) ([]solid, error) {
	area, length := float32(s.mesh.Area()), boxOf(s.mesh).longest()
	spacing := max(size, float32(math.Sqrt(float64(area/2/mostPanels))))
	if area < widestBeam*size*length {
		spacing *= beamLength
	}
	if s.material.Pattern == fracture.Radial {
		spacing *= beamLength
	}
	if length < leastDivided*spacing {
		return []solid{s}, nil
	}
	meshes, err := fracture.Voronoi(s.mesh, sitesOn(s.mesh, spacing), &s.inside, nil)
	panels := make([]solid, len(meshes))
	for i, m := range meshes {
		panels[i] = s
		panels[i].mesh = m
	}
	return panels, err
}

// sitesOn throws darts at a mesh's surface, and keeps those that land well clear of the others.
func sitesOn(m *mesh.Mesh, spacing float32) (sites []mgl32.Vec3) {
	random := rand.New(rand.NewPCG(uint64(m.TriangleCount()), math.Float64bits(m.Area())))
	each := min(spacing*spacing/triesPerPanel, float32(m.Area())/(4*triesPerPanel))
	var darts []mgl32.Vec3
	var passed float32
	for t := range trianglesOf(m) {
		for passed += fmath.Len(t.facing()); passed > each; passed -= each {
			u, v := random.Float32(), random.Float32()
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			darts = append(darts, fmath.AddScaled(fmath.AddScaled(t[0], t[1].Sub(t[0]), u), t[2].Sub(t[0]), v))
		}
	}
	random.Shuffle(len(darts), func(i, j int) { darts[i], darts[j] = darts[j], darts[i] })
	grid := map[cell][]mgl32.Vec3{}
	for _, dart := range darts {
		home, apart := cellOf(dart, spacing), true
		for c := range home.around() {
			apart = apart && !slices.ContainsFunc(grid[c], func(site mgl32.Vec3) bool { return fmath.Len(site.Sub(dart)) < closestSites*spacing })
		}
		if apart {
			grid[home], sites = append(grid[home], dart), append(sites, dart)
		}
	}
	return sites
}
