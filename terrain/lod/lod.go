// Package lod gives the ground as it is seen from a viewpoint: in chunks that are coarser with distance, out to a horizon,
// with no cracks between them. It only reads a [terrain.Volume], so nothing that it does can change a simulation.
//
// Chunks are the leaves of an octree. The one that would look most wrong from the viewpoint is split first, so
// detail goes to cliffs, arches and edits, and level ground has few triangles.
package lod

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/terrain"
)

// Options say how much ground a view has. The zero value suits a GPU.
type Options struct {
	Reach     float32 // m to the horizon; zero means 4,000, and the most is 100,000
	Tolerance float32 // radians by which a surface may seem out of place; zero means 0.0015, about a pixel
	Triangles int     // the most in a view, which comes before the tolerance; zero means 900,000, and the least is 50,000
}

func (o Options) checked() (Options, error) {
	o = Options{cmp.Or(o.Reach, 4000), cmp.Or(o.Tolerance, 0.0015), cmp.Or(o.Triangles, 900_000)}
	if !(o.Reach > 0 && o.Reach <= 100_000 && o.Tolerance > 0) || !geom.Finite(o.Tolerance) || o.Triangles < 50_000 {
		return o, fmt.Errorf("a view needs a reach of up to 100,000 m, a positive tolerance and 50,000 triangles or more, not %g, %g and %d", o.Reach, o.Tolerance, o.Triangles)
	}
	return o, nil
}

// View is the ground from one viewpoint. It never changes, and has no cracks within the reach.
type View struct {
	Ground    *terrain.Volume
	Eye       mgl32.Vec3
	Parts     []Part
	Triangles int
	Whole     bool // no more detail is on its way; such a view follows from the ground, the eye and the options alone
}

// Chunk is the surface in a cube of [terrain.ChunkCells] cells a side. It never changes, and
// later views have the same pointer while they can, so a renderer can key its buffers by that.
type Chunk struct {
	Level     int        // its cells are 2^Level times as wide as the ground's
	Index     [3]int     // among the cubes of that level
	Low, High mgl32.Vec3 // the bounds of its vertices

	Positions []mgl32.Vec3 // in the world
	Normals   []mgl32.Vec3
	Cover     []mgl32.Vec2 // as [terrain.Volume.Cover] gives it, for choosing a layer at each pixel

	// Indices holds the surface's triangles, and then those of a seam for each side that may meet a coarser chunk.
	Indices []uint32
	ends    [1 + sides]int // of the surface, and of each seam
}

// sides are numbered −x, +x, −y, +y, −z, +z.
const sides = 6

// Part is a chunk in a view.
type Part struct {
	*Chunk
	seams uint8 // a bit for each side that meets a coarser chunk
}

// Ranges yields the start and end of each run of the chunk's indices that is to be drawn in this view.
func (p Part) Ranges() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		if p.ends[0] > 0 && !yield(0, p.ends[0]) {
			return
		}
		for side := range sides {
			if p.seams>>side&1 == 1 && !yield(p.ends[side], p.ends[side+1]) {
				return
			}
		}
	}
}
