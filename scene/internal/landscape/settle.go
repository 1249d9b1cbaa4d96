package landscape

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
)

const (
	rimCells    = 2   // the plain covers this much of the volume's sides
	turfCushion = 3.5 // m/s of any blow that the ground soaks up

	// PlainReach is how far the plain goes from the middle of the world, in metres.
	PlainReach = 200
)

// Def returns the definition of the site's terrain.
func (s *Site) Def() destruct.TerrainDef {
	rock := fracture.Stone().Rough()
	rock.Interior = sandstone
	return destruct.TerrainDef{
		Field: s.field, Grid: s.grid, Material: rock, Cushion: turfCushion, Paint: s.painted, Shows: s.shows,
		Data: &stage.Look{Name: "rock", Grain: assets.Grain{Pattern: assets.Speckle, Size: mgl32.Vec3{1, 1, 1}}},
	}
}

// Terrain samples and meshes a site, on any goroutine.
func (s *Site) Terrain() (*destruct.Terrain, error) { return destruct.NewTerrain(s.Def()) }

// shows is false on the surface that closes the volume underneath, and inside the plain.
func (s *Site) shows(p mgl32.Vec3) bool {
	inner := float32(s.grid.CellSize * (rimCells - 0.5))
	low, high := s.bounds()
	inRim := min(p[0]-low[0], high[0]-p[0], p[2]-low[2], high[2]-p[2]) < inner
	return p[1] > low[1]+inner && (!inRim || p[1] > 0.01)
}

// Settle stands a stage on the site, in a plain whose top is at zero.
func (s *Site) Settle(on *stage.Stage) {
	low, high := s.bounds()
	rim := rimCells * s.grid.CellSize
	west, east, north, south := low[0]+rim, high[0]-rim, low[2]+rim, high[2]-rim
	reach := max(PlainReach, 8*on.Home.Distance)
	plain := &stage.Look{Name: "plain", Ground: true}
	for _, r := range [][4]float32{{-reach, -reach, reach, north}, {-reach, south, reach, reach}, {-reach, north, west, south}, {east, north, reach, south}} {
		on.Put(destruct.PropDef{Mesh: slab(mgl32.Vec3{r[0], low[1], r[1]}, mgl32.Vec3{r[2], 0, r[3]}), Scenery: true, Cushion: turfCushion, Data: plain})
	}
	ground, err := s.Terrain()
	on.Check("terrain", err)
	on.World.SetTerrain(ground)
	on.Ground = s.Def()
}

// slab returns a box of soil with grass on top. Its edges are sharp, so that slabs meet without a seam.
func slab(low, high mgl32.Vec3) *mesh.Mesh {
	d := mesh.Data{Materials: groundMaterials[:1]}
	ends := [2]mgl32.Vec3{low, high}
	for side, corners := range [6][4]int{{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		color := soilColor
		if side == 0 {
			color = grassColor
		}
		for _, i := range corners {
			d.Indices = append(d.Indices, uint32(len(d.Positions)))
			d.Positions = append(d.Positions, mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
			d.Colors = append(d.Colors, color.Vec4(1))
		}
		d.Sizes = append(d.Sizes, 4)
	}
	return stage.Must(mesh.New(d))
}
