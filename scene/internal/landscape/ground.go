package landscape

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/terrain"
)

const turfCushion = 3.5 // m/s of any blow that the ground soaks up

// groundDef returns endless turf on soil on rock. Its looks are for what falls from it, and follow the palette that the rest is drawn with.
func groundDef(f terrain.Field, cellSize float32, palette play.Palette) destruct.TerrainDef {
	rock := fracture.Stone().Rough()
	rock.Interior = mesh.Material{Name: "sandstone", Color: palette.Strata[0].Vec4(1), Roughness: 0.95, Interior: true}
	layers := []destruct.TerrainLayer{destruct.Turf(), destruct.Soil()}
	for i := range layers {
		color := palette.Layers[i]
		layers[i].Look = stage.Paint(layers[i].Material.Name, color[0], color[1], color[2], 0.95)
	}
	return destruct.TerrainDef{
		Field: f, Grid: terrain.Grid{CellSize: cellSize}, Endless: true, Cushion: turfCushion, Layers: layers,
		Material: rock, Look: rock.Interior, // its beds run right through it, so its outside is like any cut
		Data: &stage.Look{Name: "rock", Grain: assets.Grain{Pattern: assets.Strata, Size: mgl32.Vec3{1, 1, 1}}},
	}
}
