package fracture

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/cut"
)

// cell is a convex polyhedron in which three walls meet at each corner, as in
// Ray, Sokolov, Lefebvre and Lévy, "Meshless Voronoi on the GPU" (2018). A clip
// then only replaces corners, and never rebuilds a face.
type cell struct {
	walls   []geom.Plane
	corners []corner
	live    []int32
	slack   float64

	height   []float64 // per corner, above the wall being added
	lost     []int32
	free     []int32
	startsAt []int32 // per wall: the new corner whose first wall it is
}

type corner struct {
	at    geom.Vec
	walls [3]int32 // counter-clockwise from outside
	next  [3]int32 // next[i] is along the edge between walls i and i+1
}

const boxWalls = 6

func boxCell(box geom.Box) *cell {
	c := &cell{slack: 1e-10 * box.Size().Len()}
	for _, axis := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		c.walls = append(c.walls, geom.PlaneThrough(box.Min, axis.Neg()), geom.PlaneThrough(box.Max, axis))
	}
	for i := range int32(8) {
		x, y, z := i&1, i>>1&1, i>>2
		at := box.Min.Add(box.Size().Mul(geom.V(float64(x), float64(y), float64(z))))
		if (x+y+z)%2 == 1 {
			c.corners = append(c.corners, corner{at, [3]int32{x, 2 + y, 4 + z}, [3]int32{i ^ 4, i ^ 1, i ^ 2}})
		} else {
			c.corners = append(c.corners, corner{at, [3]int32{x, 4 + z, 2 + y}, [3]int32{i ^ 2, i ^ 1, i ^ 4}})
		}
		c.live = append(c.live, i)
	}
	return c
}

func (c *cell) copyFrom(other *cell) {
	c.walls, c.corners = append(c.walls[:0], other.walls...), append(c.corners[:0], other.corners...)
	c.live, c.free, c.slack = append(c.live[:0], other.live...), append(c.free[:0], other.free...), other.slack
}

// clip keeps what lies behind a wall with a unit normal, and reports whether that changed the cell.
func (c *cell) clip(wall geom.Plane) bool {
	c.height, c.lost = sets.Resize(c.height, len(c.corners)), sets.Resize(c.lost, len(c.live))
	height, live, lost, kept, losses := c.height, c.live, c.lost, 0, 0
	for _, i := range live {
		h, above := wall.Distance(c.corners[i].at), 0
		if h > c.slack {
			above = 1
		}
		height[i], live[kept], lost[losses] = h, i, i
		kept, losses = kept+1-above, losses+above
	}
	if losses == 0 {
		return false
	}
	c.live, lost = live[:kept], lost[:losses]
	added := int32(len(c.walls))
	c.walls, c.startsAt = append(c.walls, wall), sets.Resize(c.startsAt, int(added))
	for _, gone := range lost {
		for edge := range 3 {
			if stays := c.corners[gone].next[edge]; height[stays] <= c.slack {
				c.addCorner(gone, stays, edge, added)
			}
		}
	}
	for _, i := range c.live[kept:] {
		following := c.startsAt[c.corners[i].walls[1]]
		c.corners[i].next[1], c.corners[following].next[2] = following, i
	}
	c.free = append(c.free, lost...)
	return true
}

func (c *cell) addCorner(gone, stays int32, edge int, wall int32) {
	i := int32(len(c.corners))
	if last := len(c.free) - 1; last >= 0 {
		i, c.free = c.free[last], c.free[:last]
	} else {
		c.corners = append(c.corners, corner{})
	}
	old, kept, made := &c.corners[gone], &c.corners[stays], &c.corners[i]
	made.at = kept.at.Lerp(old.at, max(c.height[stays]/(c.height[stays]-c.height[gone]), 0))
	made.walls, made.next[0] = [3]int32{old.walls[edge], old.walls[(edge+1)%3], wall}, stays
	kept.next[kept.slot(made.walls[1])] = i
	c.startsAt[made.walls[0]], c.live = i, append(c.live, i)
}

// slot returns where a corner lists one of its walls.
func (c *corner) slot(wall int32) int {
	switch wall {
	case c.walls[0]:
		return 0
	case c.walls[1]:
		return 1
	}
	return 2
}

// reach2 returns the squared distance from a point to the farthest corner.
func (c *cell) reach2(from geom.Vec) float64 {
	farthest := 0.0
	for _, i := range c.live {
		if d := c.corners[i].at.Sub(from).Len2(); d > farthest {
			farthest = d
		}
	}
	return farthest
}

// firstCorners returns, for each wall, a corner on it, or −1 if later walls cut it all away.
func (c *cell) firstCorners() []int32 {
	c.startsAt = sets.Filled(c.startsAt, len(c.walls), -1)
	for _, i := range c.live {
		for _, wall := range c.corners[i].walls {
			c.startsAt[wall] = i
		}
	}
	return c.startsAt
}

// describe writes out the cell with only the walls that still bound it.
func (c *cell) describe(out *cut.Cell) {
	out.Walls, out.Corners, out.Beams = out.Walls[:0], out.Corners[:0], out.Beams[:0]
	wallOf := c.firstCorners()
	for wall, corner := range wallOf {
		if corner >= 0 {
			wallOf[wall], out.Walls = int32(len(out.Walls)), append(out.Walls, c.walls[wall])
		}
	}
	cornerOf := c.numberCorners()
	for _, i := range c.live {
		at := &c.corners[i]
		out.Corners = append(out.Corners, at.at)
		for edge, next := range at.next {
			if i < next {
				out.Beams = append(out.Beams, cut.Beam{From: cornerOf[i], To: cornerOf[next], Left: wallOf[at.walls[(edge+1)%3]], Right: wallOf[at.walls[edge]]})
			}
		}
	}
}

// numberCorners returns each live corner's place among them.
func (c *cell) numberCorners() []int32 {
	c.lost = sets.Resize(c.lost, len(c.corners))
	for place, i := range c.live {
		c.lost[i] = int32(place)
	}
	return c.lost
}

// middle returns the mean of the corners, or zero if there are none.
func (c *cell) middle() (mean geom.Vec) {
	for _, i := range c.live {
		mean = mean.AddScaled(c.corners[i].at, 1/float64(len(c.live)))
	}
	return mean
}
