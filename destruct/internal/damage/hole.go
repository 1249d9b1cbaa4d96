package damage

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

const (
	holeShards = 18
	rimPieces  = 9
)

// holeRadius returns the radius in metres within which a blow of some joules breaks a material loose.
func holeRadius(material *fracture.Material, energy float64) float64 {
	return ballistics.CrackReach(material, energy)
}

// hole breaks a large mesh into shards within a blow's reach, and a few large pieces around
// them. Only the shards' cracks open and cost energy. Way is the direction of the blow.
func hole(m *mesh.Mesh, point, way geom.Vec, energy float64, material fracture.Material, options *fracture.Options) (fracture.Result, error) {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	reach := holeRadius(&material, energy)
	low, high := m.Bounds()
	sites := holeSites(geom.Box{Min: geom.From(low), Max: geom.From(high)}, point, way, reach, min(holeShards, max(options.MaxPieces-rimPieces, 3)), random)
	chunks, err := fracture.Divide(m, fracture.Plan{Sites: sites}, material, options)
	result := fracture.Result{Left: energy}
	for _, chunk := range chunks {
		result.Pieces = append(result.Pieces, chunk.Mesh)
		result.Flat = append(result.Flat, chunk.Flat)
		result.Area += float64(chunk.Flat.Area() / 2)
	}
	result.Area = min(max(result.Area-float64(m.Area()/2), 0), ballistics.CrackArea*reach*reach)
	result.Spent = float64((material.FractureEnergy - material.SurfaceEnergy) * result.Area)
	result.Left -= result.Spent
	return result, err
}

// holeSites lays Voronoi sites in a disc, and in a ring around it. In a wall they lie along the wall, with
// the disc nearer the far side, so that the hole widens the way that its shards must leave.
func holeSites(bounds geom.Box, point, way geom.Vec, reach float64, shards int, random *rand.Rand) (sites []mgl32.Vec3) {
	size := bounds.Size()
	thinnest := size.Neg().LargestAxis()
	thick := size.Axis(thinnest) > 1.5*reach
	if !thick {
		across := [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}[thinnest]
		way = across.Scale(math.Copysign(1, across.Dot(way)))
	}
	u, v := way.Basis()
	place := func(turn, radius, depth float64) {
		sin, cos := fmath.Sincos(float64(2 * math.Pi * turn))
		sites = append(sites, point.AddScaled(u, reach*radius*cos).AddScaled(v, reach*radius*sin).AddScaled(way, reach*depth).Vec3())
	}
	start := random.Float64()
	for i := range shards {
		radius := 0.75 * math.Sqrt((float64(i)+random.Float64())/float64(shards))
		place(start+float64(i)/math.Phi+float64(0.1*random.Float64()), radius, 0.15+float64(0.15*random.Float64()))
	}
	flare := 0.0
	if thick { // it is a crater, which widens towards the blow
		flare = 0.6
		place(0, 0, 1.4)
	}
	for i := range rimPieces {
		place(start+(float64(i)+float64(0.7*random.Float64()))/rimPieces, 1.25+float64(0.2*random.Float64()), flare)
	}
	return sites
}
