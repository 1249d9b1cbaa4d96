// Package fracture breaks meshes: by the energy of an impact, under a steady
// load, into a count of pieces, or into Voronoi cells.
//
// A closed mesh gives closed pieces with the same total volume, in its own
// coordinates. The same arguments give the same pieces on any processor and any
// number of cores. All functions are safe for concurrent use.
package fracture

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// MaxPieces is the most that one call may ask for.
const MaxPieces = 100_000

// Impact is a blow to a mesh, in the mesh's coordinates.
type Impact struct {
	Point  mgl32.Vec3 // on or near the surface
	Energy float64    // J; see [ImpactEnergy]
}

// ImpactEnergy returns the joules that a collision loses, from the pair's
// effective mass, their speed of approach and their restitution.
func ImpactEnergy(mass, speed, restitution float64) float64 {
	return mass * speed * speed * (1 - float64(restitution*restitution)) / 2
}

// Load is a steady force on a mesh, in the mesh's coordinates.
type Load struct {
	Point mgl32.Vec3
	Force mgl32.Vec3 // N
}

// Options adjust a break. Nil and the zero value work.
type Options struct {
	Seed uint64
	// MaxPieces bounds [Shatter] and [Crush]; zero means 200. A mesh whose parts don't touch may still give more.
	MaxPieces int
	// MinSize joins to a neighbour each piece that would pass through a sieve with holes this wide, in metres.
	MinSize float64
	// Detail is about the most triangles that rough cracks may have in all; zero means 80,000.
	// Their features grow wider to keep within it, and to split the mesh's edges no more often than that.
	Detail int
	// Progress, if set, hears the share of the work that is done, from one goroutine at a time.
	Progress func(share float64)
}

// Result is the outcome of a break. Spent and Left add up to the energy that went in.
type Result struct {
	// Pieces are the connected parts. If nothing broke, the only one is the mesh itself.
	Pieces []*mesh.Mesh
	// Flat has each piece as it would be with flat cracks, to fit hulls to. It is Pieces if they are not rough.
	Flat  []*mesh.Mesh
	Area  float64 // m² of new cracks, each counted once, and as if it were flat
	Spent float64 // J that the cracks cost
	Left  float64 // J
}
