package fracture

import (
	"fmt"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/memory"
)

// The memory that a break holds at its height, as measured.
const (
	bytesPerPiece    = 4000
	bytesPerTriangle = 90  // of pieces with flat cracks
	bytesPerCrumpled = 700 // for a triangle of a mesh that breaks rough, which is held as it was, crumpled, restored and flat
	bytesPerRough    = 240 // for a triangle of a rough crack
)

// afford refuses a break that won't fit in memory, given what its triangles need.
func afford(pieces int, bytes float64) error {
	if err := memory.Check(int64(float64(float64(pieces)*bytesPerPiece) + min(bytes, 1<<60))); err != nil {
		return fmt.Errorf("a break into %d pieces %w", pieces, err)
	}
	return nil
}

// trianglesIn returns about how many triangles so many compact pieces have. A crack crosses the square root of those around it.
func (b *breaking) trianglesIn(pieces int) float64 {
	_, triangles := b.whole.Counts()
	return float64(triangles) + float64(8*math.Sqrt(float64(triangles)*float64(pieces)))
}

// affordCells cuts a few of many cells to learn what all would need, since long or flat ones cross far more than compact ones.
func (b *breaking) affordCells(solid *poly.Solid, cells layout) error {
	if cells.count() < 32*sampledCells {
		return nil
	}
	triangles := 0
	for _, piece := range (&breaking{interior: b.interior}).cutCells(solid, sample{cells}) {
		_, own := piece.Counts()
		triangles += own
	}
	return afford(cells.count(), float64(triangles)*float64(cells.count())/sampledCells*bytesPerTriangle)
}

const sampledCells = 16

// sample is a few cells from all through a layout.
type sample struct{ all layout }

func (sample) count() int { return sampledCells }

func (s sample) shape(c *cell, i int) geom.Vec {
	return s.all.shape(c, (2*i+1)*s.all.count()/(2*sampledCells))
}
