package flat

import (
	"cmp"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// TerrainDef describes ground that noise raises into hills, and that can be dug, cratered and sliced.
type TerrainDef struct {
	Low, High Vec3    // corners of the box that it fills, of up to 512 cells a side
	Endless   bool    // it has no box, and is drawn as [ViewOptions] say
	CellSize  float32 // m; zero means 1
	Height    float32 // m; the mean level of the ground
	Amplitude float32 // m that hills rise above that
	Caves     float32 // m; the radius of tunnels
	Frequency float32 // hills per metre; zero means 0.05
	Octaves   uint32  // zero means 4
	Seed      uint32
	Material  string  // of the rock
	Bare      bool    // it has no turf and soil over the rock
	Cushion   float32 // as in [PropDef]
	Tag       Tag
	Filter
}

// SetTerrain replaces the world's ground. Its chunks are pieces; if it is endless, only those near bodies and movers are.
func (w *World) SetTerrain(def TerrainDef) error {
	material, err := w.sunder.material(def.Material)
	if err != nil {
		return err
	}
	noise := terrain.Noise{Seed: uint64(def.Seed), Frequency: def.Frequency, Octaves: int(def.Octaves)}
	layers := []destruct.TerrainLayer{destruct.Turf(), destruct.Soil()}
	if def.Bare {
		layers = nil
	}
	ground, err := destruct.NewTerrain(destruct.TerrainDef{
		Field: terrain.Land{Noise: noise, Height: def.Height, Amplitude: def.Amplitude, Caves: def.Caves},
		Grid:  def.grid(), Endless: def.Endless, Layers: layers,
		Material: material, Cushion: def.Cushion, Tag: uint64(def.Tag), Filter: physics.Filter(def.Filter),
	})
	if err != nil {
		return err
	}
	w.native.SetTerrain(ground)
	w.drawing.noteAll()
	return nil
}

func (d TerrainDef) grid() terrain.Grid {
	grid := terrain.Grid{Origin: d.Low, CellSize: cmp.Or(d.CellSize, 1)}
	for axis := range grid.Cells {
		const tooMany = 1 << 30 // keeps the conversion defined
		grid.Cells[axis] = int(min(max((d.High[axis]-d.Low[axis])/grid.CellSize+0.5, 0), tooMany))
	}
	return grid
}

// Dig wears the terrain back by up to a depth, within a ball.
func (w *World) Dig(centre Vec3, radius, depth float32) error {
	return w.native.Dig(centre, radius, depth)
}

// Build heaps the terrain up by up to a depth, within a ball.
func (w *World) Build(centre Vec3, radius, depth float32) error {
	return w.native.Build(centre, radius, depth)
}
