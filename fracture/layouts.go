package fracture

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// slivers are Voronoi cells that were laid out in a space squeezed along the grain, and so are long.
type slivers struct {
	*diagram
	squeeze geom.Mat // symmetric
	room    geom.Box // around the squeezed solid
}

func newSlivers(solid *poly.Solid, sites []geom.Vec, grain geom.Vec) slivers {
	const stretch = 7
	squeeze := geom.Diagonal(1, 1, 1).Add(geom.Outer(grain, grain).Scale(1.0/stretch - 1))
	squeezed := make([]geom.Vec, len(sites))
	for i, site := range sites {
		squeezed[i] = squeeze.Apply(site)
	}
	room := geom.BoxOf(squeeze.Apply(solid.Box.Centre())).Padded(solid.Box.Size().Len())
	return slivers{newDiagram(squeezed), squeeze, room}
}

func (s slivers) shape(c *cell, i int) geom.Vec {
	squeezed := boxCell(s.room)
	site := s.diagram.shape(squeezed, i)
	for wall, corner := range squeezed.firstCorners() {
		if wall >= boxWalls && corner >= 0 {
			plane := squeezed.walls[wall]
			c.clip(geom.Plane{Normal: s.squeeze.Apply(plane.Normal), Offset: plane.Offset}.Unit())
		}
	}
	return site
}

// cobweb is sectors around a hub, each crossed by its own rings. The outermost cells have no outer wall.
type cobweb struct {
	spokes []geom.Plane   // each faces the next
	rings  [][]geom.Plane // per sector, facing out
	hub    geom.Vec
}

// newCobweb lays about count cells over a solid, seen along an axis.
func newCobweb(solid *poly.Solid, hub, axis geom.Vec, count float64, random *rand.Rand) *cobweb {
	const fewestSpokes = 4 // with fewer, a sector could pass half a turn, and not be convex
	spokes := max(int(math.Round(math.Sqrt(2.5*count))), fewestSpokes)
	u, v := axis.Basis()
	frame := web{u: u, v: v}
	first, step := float64(2*math.Pi*random.Float64()), 2*math.Pi/float64(spokes)
	angles := make([]float64, spokes)
	for i := range angles {
		angles[i] = first + float64(step*(float64(i)+float64(0.6*random.Float64())))
	}
	angles = append(angles, angles[0]+2*math.Pi)

	w := &cobweb{hub: hub, rings: make([][]geom.Plane, spokes)}
	radius, cells := radiusAbout(solid, hub, axis), count/float64(spokes)
	for i := range spokes {
		w.spokes = append(w.spokes, geom.PlaneThrough(hub, frame.heading(angles[i]+math.Pi/2)))
		middle := float64((angles[i] + angles[i+1]) / 2)
		for ring := 1.0; ring+random.Float64() <= cells; ring++ {
			// Rings widen outwards.
			distance := radius * fmath.Pow((ring+float64(0.5*(random.Float64()-0.5)))/(cells+0.3), 1.5)
			tilt := float64(0.4 * (random.Float64() - 0.5))
			w.rings[i] = append(w.rings[i], geom.PlaneThrough(hub.AddScaled(frame.heading(middle), distance), frame.heading(middle+tilt)))
		}
	}
	return w
}

func radiusAbout(solid *poly.Solid, hub, axis geom.Vec) float64 {
	farthest := 0.0
	for _, patch := range solid.Patches {
		for _, p := range patch.Points {
			farthest = max(farthest, p.Vec().Sub(hub).Cross(axis).Len2())
		}
	}
	return math.Sqrt(farthest)
}

func (w *cobweb) count() int {
	most := 0
	for _, rings := range w.rings {
		most = max(most, len(rings))
	}
	return len(w.spokes) * (most + 1)
}

func (w *cobweb) shape(c *cell, i int) geom.Vec {
	sector, ring := i%len(w.spokes), i/len(w.spokes)
	rings := w.rings[sector]
	if ring > len(rings) {
		c.live = c.live[:0]
		return w.hub
	}
	c.clip(w.spokes[sector].Flipped())
	c.clip(w.spokes[(sector+1)%len(w.spokes)])
	if ring < len(rings) {
		c.clip(rings[ring])
	}
	// Tilted rings may cross, so the cell must lie outside all the earlier ones.
	for inner := ring - 1; inner >= 0; inner-- {
		c.clip(rings[inner].Flipped())
	}
	return c.middle()
}

// bond is brickwork in a running bond. The outermost bricks have no outer walls.
type bond struct {
	axes   [3]geom.Vec // along a brick, up, and through the wall
	low    geom.Vec    // along each of those
	brick  geom.Vec    // its size
	counts [3]int      // in a course that starts with a whole brick
}

// newBond fits about count bricks to a solid's box.
func newBond(solid *poly.Solid, along geom.Vec, count float64) *bond {
	axes := brickAxes(solid, along)
	box := boxAlong(solid, axes)
	shape := geom.V(2.6, 1, 1.5) // of a brick
	countsAt := func(height float64) (counts [3]int) {
		for i := range counts {
			counts[i] = int(geom.Clamp(math.Round(box.Size().Axis(i)/(height*shape.Axis(i))), 1, MaxPieces))
		}
		return counts
	}
	b, miss := &bond{axes: axes, low: box.Min, counts: [3]int{1, 1, 1}}, math.Inf(1)
	for height := box.Size().Largest(); height > 0; height *= 0.98 {
		counts := countsAt(height)
		bricks := float64((counts[0]*counts[1] + counts[1]/2) * counts[2])
		if math.Abs(bricks-count) < miss {
			b.counts, miss = counts, math.Abs(bricks-count)
		}
		if bricks >= min(count, MaxPieces) {
			break
		}
	}
	b.brick = box.Size().Mul(geom.V(1/float64(b.counts[0]), 1/float64(b.counts[1]), 1/float64(b.counts[2])))
	return b
}

// brickAxes follow the grain if there is one, and otherwise the level direction in which the solid is longest.
func brickAxes(solid *poly.Solid, along geom.Vec) [3]geom.Vec {
	from := func(along geom.Vec) [3]geom.Vec {
		through, _ := along.Basis()
		if level := along.Cross(geom.V(0, 1, 0)); level.Len() > 1e-3 {
			through = level.Unit()
		}
		return [3]geom.Vec{along, through.Cross(along), through}
	}
	if along != (geom.Vec{}) {
		return from(along.Unit())
	}
	square := from(geom.V(1, 0, 0))
	if size := solid.Box.Size(); size.Z > size.X {
		square = from(geom.V(0, 0, 1))
	}
	spread := poly.SurfaceMoments(solid.Patches, solid.Box.Centre()).Spread()
	sin, cos := fmath.Sincos(float64(fmath.Atan2(2*spread.X.Z, spread.X.X-spread.Z.Z) / 2))
	turned := from(geom.V(cos, 0, sin))
	footprint := func(axes [3]geom.Vec) float64 {
		size := boxAlong(solid, axes).Size()
		return size.X * size.Z
	}
	if footprint(turned) < 0.9*footprint(square) {
		return turned
	}
	return square
}

func boxAlong(solid *poly.Solid, axes [3]geom.Vec) geom.Box {
	frame, box := geom.Mat{X: axes[0], Y: axes[1], Z: axes[2]}, geom.EmptyBox()
	for _, patch := range solid.Patches {
		for _, p := range patch.Points {
			box = box.With(frame.ApplyTransposed(p.Vec()))
		}
	}
	return box
}

func (b *bond) count() int { return (b.counts[0] + 1) * b.counts[1] * b.counts[2] }

func (b *bond) shape(c *cell, i int) geom.Vec {
	perRow := b.counts[0] + 1
	place, row := i%perRow, i/perRow
	course, leaf := row/b.counts[2], row%b.counts[2]
	offset := course % 2
	if place >= b.counts[0]+offset {
		c.live = c.live[:0]
		return geom.Vec{}
	}
	between := func(axis, index, count int, shift float64) {
		wall := func(at int) geom.Plane {
			return geom.Plane{Normal: b.axes[axis], Offset: b.low.Axis(axis) + float64((float64(at)-shift)*b.brick.Axis(axis))}
		}
		if index > 0 {
			c.clip(wall(index).Flipped())
		}
		if index+1 < count {
			c.clip(wall(index + 1))
		}
	}
	between(0, place, b.counts[0]+offset, float64(float64(offset)/2))
	between(1, course, b.counts[1], 0)
	between(2, leaf, b.counts[2], 0)
	return c.middle()
}
