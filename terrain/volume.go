package terrain

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

const (
	chunkShift = 4
	chunkSize  = 1 << chunkShift
)

// Volume is ground that can be edited, kept in chunks of 16 cells a side. It never
// changes: an edit returns a new volume, which shares the untouched chunks with the old.
type Volume struct {
	sampler *sampler `state:"required"`
	grid    Grid
	counts  index
	bricks  []brick
}

// brick is a chunk's samples. One that is all air or all rock, and was never edited, asks the field again when it must.
type brick struct {
	values  *[chunkSize * chunkSize * chunkSize]float32
	solid   bool // with no values
	surface bool // its chunk has triangles
}

// Chunk is the surface in one chunk, in the grid's space. Neighbours have the very same positions and normals where they meet.
type Chunk struct {
	Index   [3]int
	Surface mesh.Data // it has no indices if the chunk is empty
}

// within yields each index from low to high, both included, x fastest.
func within(low, high index) iter.Seq[index] {
	return func(yield func(index) bool) {
		for z := low[2]; z <= high[2]; z++ {
			for y := low[1]; y <= high[1]; y++ {
				for x := low[0]; x <= high[0]; x++ {
					if !yield(index{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

func shifted(at index, by int) index { return index{at[0] + by, at[1] + by, at[2] + by} }

func lower(a, b index) index { return index{min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])} }

func higher(a, b index) index { return index{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])} }

func chunkOf(at index) index {
	return index{at[0] >> chunkShift, at[1] >> chunkShift, at[2] >> chunkShift}
}

func chunksIn(g Grid) index { return shifted(chunkOf(shifted(g.Cells, -1)), 1) }

func firstSample(chunk index) index {
	return index{chunk[0] * chunkSize, chunk[1] * chunkSize, chunk[2] * chunkSize}
}

func inBrick(at index) int {
	const mask = chunkSize - 1
	return (at[2]&mask<<chunkShift|at[1]&mask)<<chunkShift | at[0]&mask
}

// number returns a chunk's place in the list of bricks, or −1 outside the volume.
func (v *Volume) number(chunk index) int {
	if uint(chunk[0]) >= uint(v.counts[0]) || uint(chunk[1]) >= uint(v.counts[1]) || uint(chunk[2]) >= uint(v.counts[2]) {
		return -1
	}
	return (chunk[2]*v.counts[1]+chunk[1])*v.counts[0] + chunk[0]
}

func (v *Volume) brick(chunk index) brick {
	if i := v.number(chunk); i >= 0 {
		return v.bricks[i]
	}
	return brick{}
}

// NewVolume samples a field on all cores, and returns the chunks that have a surface. The grid's border closes it.
func NewVolume(f Field, g Grid) (*Volume, []Chunk, error) {
	s, err := newSampler(f, g)
	if err != nil {
		return nil, nil, err
	}
	v := &Volume{sampler: s, grid: s.Grid, counts: chunksIn(g)}
	v.bricks = make([]brick, v.counts[0]*v.counts[1]*v.counts[2])
	if err := firstError(v.counts[1]*v.counts[2], v.sampleStrip); err != nil {
		return nil, nil, err
	}
	chunks, err := v.rebuild(slices.Collect(within(index{}, shifted(v.counts, -1))))
	if err != nil {
		return nil, nil, err
	}
	return v, chunks, nil
}

// sampleStrip fills a line of bricks along x, because fields are quickest in long rows.
func (v *Volume) sampleStrip(strip int) error {
	bricks := v.bricks[strip*v.counts[0]:][:v.counts[0]]
	row, first := make([]float32, len(bricks)*chunkSize), firstSample(index{0, strip % v.counts[1], strip / v.counts[1]})
	for i := range bricks {
		bricks[i].values = new([chunkSize * chunkSize * chunkSize]float32)
	}
	for at := range within(first, index{0, first[1] + chunkSize - 1, first[2] + chunkSize - 1}) {
		if err := v.sampler.row(row, at); err != nil {
			return err
		}
		for i := range bricks {
			copy(bricks[i].values[inBrick(at):][:chunkSize], row[i*chunkSize:])
		}
	}
	for i, b := range bricks {
		if solid := b.values[0] < 0; !slices.ContainsFunc(b.values[:], func(value float32) bool { return value < 0 != solid }) {
			bricks[i] = brick{solid: solid}
		}
	}
	return nil
}

// read copies out the samples from low to high.
func (v *Volume) read(low, high index) (*block, error) {
	b := &block{first: low, size: index{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}}
	b.values = make([]float32, b.size[0]*b.size[1]*b.size[2])
	for chunk := range within(chunkOf(low), chunkOf(high)) {
		from, to := higher(low, firstSample(chunk)), lower(high, shifted(firstSample(chunk), chunkSize-1))
		stored := v.brick(chunk).values
		for at := range within(from, index{from[0], to[1], to[2]}) {
			row := b.values[b.offset(index{at[0] - low[0], at[1] - low[1], at[2] - low[2]}):][:to[0]-from[0]+1]
			if stored != nil {
				copy(row, stored[inBrick(at):])
			} else if err := v.sampler.row(row, at); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

// surface meshes the cells between two samples, reading one more on each side for the normals.
func (v *Volume) surface(low, high index, adjust func(*block)) (mesh.Data, error) {
	b, err := v.read(shifted(low, -1), shifted(high, 1))
	if err != nil {
		return mesh.Data{}, err
	}
	if adjust != nil {
		adjust(b)
	}
	g := v.grid
	g.Level = 0
	return march(b, 1, g)
}

// rebuild meshes chunks on all cores, and returns those that have or had a surface.
func (v *Volume) rebuild(indices []index) ([]Chunk, error) {
	chunks := make([]Chunk, len(indices))
	err := firstError(len(indices), func(i int) (err error) {
		chunk, own := indices[i], v.brick(indices[i])
		chunks[i].Index = chunk
		for next := range within(chunk, shifted(chunk, 1)) {
			if b := v.brick(next); b.values != nil || b.solid != own.solid {
				chunks[i].Surface, err = v.surface(firstSample(chunk), firstSample(shifted(chunk, 1)), nil)
				break
			}
		}
		return err
	})
	return slices.DeleteFunc(chunks, func(c Chunk) bool {
		b := &v.bricks[v.number(c.Index)]
		had := b.surface
		b.surface = c.Surface.Indices != nil
		return !had && !b.surface
	}), err
}

func (v *Volume) solid(at index) bool {
	b := v.brick(chunkOf(at))
	if b.values == nil {
		return b.solid
	}
	return b.values[inBrick(at)] < 0
}

// inCells returns a point's place in the grid, in cells.
func (v *Volume) inCells(p geom.Vec) geom.Vec {
	return p.Sub(geom.From(v.grid.Origin)).Scale(1 / float64(v.grid.CellSize))
}

// cellAt returns the cell that holds a point, or one just outside the grid.
func (v *Volume) cellAt(p geom.Vec) (cell index) {
	for axis := range cell {
		cell[axis] = int(math.Floor(geom.Clamp(v.inCells(p).Axis(axis), -2, float64(v.grid.Cells[axis]+1))))
	}
	return cell
}

// blend returns the value between the samples, and its slope. In a cell that is all air or all rock it gives only the sign.
func (v *Volume) blend(p geom.Vec) (value float64, gradient geom.Vec) {
	cell, solids := v.cellAt(p), 0
	for at := range within(cell, shifted(cell, 1)) {
		if v.solid(at) {
			solids++
		}
	}
	if solids%8 == 0 {
		return float64(4 - solids), geom.Vec{}
	}
	b, err := v.read(cell, shifted(cell, 1))
	if err != nil { // only a field that changes its answers gets here
		return 1, geom.Vec{}
	}
	t := v.inCells(p).Sub(geom.V(float64(cell[0]), float64(cell[1]), float64(cell[2])))
	for i, sample := range b.values {
		sign := geom.V(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1))
		w := geom.V(0.5, 0.5, 0.5).Add(sign.Mul(t.Sub(geom.V(0.5, 0.5, 0.5))))
		value += float64(float64(sample) * w.X * w.Y * w.Z)
		gradient = gradient.AddScaled(sign.Mul(geom.V(w.Y*w.Z, w.X*w.Z, w.X*w.Y)), float64(sample))
	}
	return value, gradient
}

// Solid reports whether a point is in the ground.
func (v *Volume) Solid(p mgl32.Vec3) bool {
	if !geom.From(p).Finite() {
		return false
	}
	value, _ := v.blend(geom.From(p))
	return value < 0
}

// Raycast returns where a ray first enters the ground, within reach metres.
func (v *Volume) Raycast(origin, direction mgl32.Vec3, reach float32) (point, normal mgl32.Vec3, ok bool) {
	from, heading, step := geom.From(origin), geom.From(direction).Unit(), float64(v.grid.CellSize)/2
	if !from.Finite() || !heading.Finite() || heading == (geom.Vec{}) {
		return point, normal, false
	}
	box := geom.BoxOf(geom.From(v.grid.Origin), geom.From(v.grid.position(v.grid.Cells)))
	nearest, radius := box.Centre().Sub(from).Dot(heading), float64(box.Size().Len()/2)
	start := max(nearest-radius, 0)
	solid := func(t float64) bool { value, _ := v.blend(from.AddScaled(heading, t)); return value < 0 }
	for i := range int(2*radius/step) + 2 {
		air, rock := start+float64(float64(i)*step), start+float64(float64(i+1)*step)
		if !(air <= float64(reach)) {
			break
		}
		if !solid(rock) || solid(air) {
			continue
		}
		for range 12 {
			if middle := (air + rock) / 2; solid(middle) {
				rock = middle
			} else {
				air = middle
			}
		}
		_, gradient := v.blend(from.AddScaled(heading, rock))
		return from.AddScaled(heading, rock).Vec3(), gradient.Unit().Vec3(), rock <= float64(reach)
	}
	return point, normal, false
}

// Grid returns the grid that the volume was made on.
func (v *Volume) Grid() Grid { return v.grid }
