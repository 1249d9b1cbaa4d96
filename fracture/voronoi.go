package fracture

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Voronoi returns the connected parts of the mesh that lie nearest each site, in
// the sites' order. Interior is the caps' material if the mesh has none; it may be nil.
// For rough cracks, give the sites to [Divide].
func Voronoi(m *mesh.Mesh, sites []mgl32.Vec3, interior *mesh.Material, o *Options) ([]*mesh.Mesh, error) {
	b, err := newBreaking(m, interior, o)
	if err != nil {
		return nil, err
	}
	distinct, err := distinctSites(sites)
	if err != nil {
		return nil, err
	}
	if err := afford(len(distinct), b.trianglesIn(len(distinct))*bytesPerTriangle); err != nil {
		return nil, err
	}
	pieces, err := b.givenCells(b.whole, distinct)
	if err != nil {
		return nil, err
	}
	return b.meshes(b.sift(pieces)), nil
}

func distinctSites(sites []mgl32.Vec3) ([]geom.Vec, error) {
	if len(sites) == 0 || len(sites) > MaxPieces {
		return nil, fmt.Errorf("there are %d sites; there must be from 1 to %d", len(sites), MaxPieces)
	}
	distinct, seen := make([]geom.Vec, 0, len(sites)), make(map[mgl32.Vec3]bool, len(sites))
	for _, site := range sites {
		if !geom.From(site).Finite() {
			return nil, errors.New("a site is not finite")
		}
		if !seen[site] {
			distinct = append(distinct, geom.From(site))
			seen[site] = true
		}
	}
	return distinct, nil
}

// voronoi takes sites that are all different.
func (b *breaking) voronoi(solid *poly.Solid, sites []geom.Vec) []poly.Solid {
	return b.cutCells(solid, newDiagram(sites))
}

// givenCells is [breaking.voronoi] for a caller's sites, which may lie in any way.
func (b *breaking) givenCells(solid *poly.Solid, sites []geom.Vec) ([]poly.Solid, error) {
	cells := newDiagram(sites)
	if err := b.affordCells(solid, cells); err != nil {
		return nil, err
	}
	return b.cutCells(solid, cells), nil
}
