package terrain

import (
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// MaxCells is the most cells along any side of a grid that is not endless.
const MaxCells = 512

// Grid says where a field is sampled: at the corners of a box of cubic cells.
type Grid struct {
	Cells    [3]int
	CellSize float32    // m; zero means 1
	Origin   mgl32.Vec3 // the lowest corner
	Level    float32    // the iso-level
}

func (g Grid) checked() (Grid, error) {
	if g.CellSize == 0 {
		g.CellSize = 1
	}
	switch {
	case min(g.Cells[0], g.Cells[1], g.Cells[2]) < 1 || max(g.Cells[0], g.Cells[1], g.Cells[2]) > MaxCells:
		return g, fmt.Errorf("a grid of %d x %d x %d cells is refused: each side must be from 1 to %d", g.Cells[0], g.Cells[1], g.Cells[2], MaxCells)
	case !geom.Finite(g.CellSize*MaxCells, g.Level) || !geom.From(g.Origin).Finite() || g.CellSize < 0:
		return g, fmt.Errorf("a grid needs a finite origin and level and a positive cell size, not %v, %g and %g", g.Origin, g.Level, g.CellSize)
	}
	return g, nil
}

// coordinate works from the whole grid's origin, so every chunk gets the same bits for a shared point.
func coordinate(origin, cellSize, cells float32) float32 { return origin + float32(cells*cellSize) }

func (g *Grid) position(at index) (p mgl32.Vec3) {
	for axis := range p {
		p[axis] = coordinate(g.Origin[axis], g.CellSize, float32(at[axis]))
	}
	return p
}

func notFinite(value float32, at mgl32.Vec3) error {
	return fmt.Errorf("the field is %g at (%g, %g, %g); its values must be finite", value, at[0], at[1], at[2])
}

// firstError runs the work on all cores, and returns the error of the lowest index that had one.
func firstError(n int, work func(i int) error) error {
	errs := make([]error, n)
	task.For(n, func(i int) { errs[i] = work(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Bake returns a field's surface as triangles with shared vertices and smooth
// normals. The grid's border closes it. If progress isn't nil, it hears the share that is done, from one goroutine at a time.
func Bake(f Field, g Grid, progress func(share float64)) (mesh.Data, error) {
	s, err := newSampler(f, g, false)
	if err != nil {
		return mesh.Data{}, err
	}
	width, height, depth := g.Cells[0]+1, g.Cells[1]+1, g.Cells[2]+1
	values := make([]float32, width*height*depth)
	var mutex sync.Mutex
	done := 0
	err = firstError(depth, func(z int) error {
		if err := s.fill(values[z*height*width:][:height*width], index{0, 0, z}, index{width, height, 1}, 1); err != nil {
			return err
		}
		if progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			progress(float64(done) / float64(depth))
		}
		return nil
	})
	if err != nil {
		return mesh.Data{}, err
	}
	g.Level = 0
	return Extract(values, g)
}

// Extract returns the surface through samples that the caller already has:
// Cells+1 along each side, x fastest and z slowest. It is open where it meets the border.
func Extract(values []float32, g Grid) (mesh.Data, error) {
	g, err := g.checked()
	if err != nil {
		return mesh.Data{}, err
	}
	size := index{g.Cells[0] + 1, g.Cells[1] + 1, g.Cells[2] + 1}
	if len(values) != size[0]*size[1]*size[2] {
		return mesh.Data{}, fmt.Errorf("a grid of %v cells needs %d values, not %d", g.Cells, size[0]*size[1]*size[2], len(values))
	}
	return march(&block{values: values, size: size}, 0, g)
}
