package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Sides of the plane, as bits, so that a face's are the union of its points'.
const (
	front = 1 << iota
	back
	on

	bothSides = front | back
)

// sign returns 1 for the front alone, −1 for the back alone, and otherwise 0.
func sign(sides uint8) int8 { return int8(sides&front) - int8(sides&back)/back }

// sidedPatches lists the patches that the blade leaves whole, and after packing the new ones too.
type sidedPatches struct {
	list  []*poly.Patch
	sides []uint8
}

func (w *sidedPatches) reset() {
	clear(w.list)
	w.list, w.sides = w.list[:0], w.sides[:0]
}

// gather unpacks the patches that touch the plane into the soup, and lists the others. It returns the sides that those lie on.
func (w *sidedPatches) gather(s *poly.Soup, patches []*poly.Patch, blade Blade, patchSize int) (occupied uint8) {
	w.reset()
	fused := 0 // faces since the last break
	for _, p := range patches {
		side := sideOfPatch(p, &blade)
		if side != on {
			w.list = append(w.list, p)
			w.sides = append(w.sides, side)
			occupied |= side
			continue
		}
		// Fusing small neighbours keeps repeated cuts from grinding patches down.
		if fused+len(p.Faces) > patchSize {
			fused = 0
		}
		s.Add(p, fused == 0)
		fused += len(p.Faces)
	}
	return occupied
}

// sideOfPatch returns front or back for a patch that is clear of the plane, and otherwise on. The
// slack is doubled so that rounding can't leave it a point that a neighbour finds on the plane.
func sideOfPatch(p *poly.Patch, blade *Blade) uint8 {
	plane, margin := blade.Plane, 2*blade.Slack
	middle := float64(plane.Normal.Dot(p.Box.Min.Add(p.Box.Max))/2) - plane.Offset
	radius := float64(plane.Normal.Abs().Dot(p.Box.Max.Sub(p.Box.Min))/2) + margin
	switch {
	case middle > radius:
		return front
	case middle < -radius:
		return back
	}
	side := uint8(front)
	if plane.Distance(p.Points[0].Vec()) < 0 {
		plane = plane.Flipped()
		side = back
	}
	for _, point := range p.Points {
		if plane.Distance(point.Vec()) <= margin {
			return on
		}
	}
	return side
}

// classification says where each point of a soup lies.
type classification struct {
	distance []float64 // of the points that were there before splitting
	side     []uint8   // of those, and of the points that splitting makes
	occupied uint8     // the sides that the solid had points on
}

// classify measures each point once. No point is ever moved. Occupied is the sides that are known to have points already.
func (c *classification) classify(points []poly.Point, blade Blade, occupied uint8) {
	c.distance = sets.Resize(c.distance, len(points))
	c.side = sets.Resize(c.side, len(points))
	distances, sides, known := c.distance, c.side, occupied
	for i, p := range points {
		distance, side := blade.Plane.Distance(p.Vec()), uint8(on)
		if distance > blade.Slack {
			side = front
		}
		if distance < -blade.Slack {
			side = back
		}
		distances[i] = distance
		sides[i] = side
		occupied |= side
	}
	c.occupied = occupied
	for _, side := range [...]uint8{front, back} {
		if known&side == 0 && occupied&bothSides == bothSides {
			c.spareFilm(side, 2*blade.Slack)
		}
	}
}

// spareFilm puts a side's points on the plane if none is past a depth. Rounding warps a face by
// that much, so the plane would wander in and out of it, and shave off a film with a folded outline.
func (c *classification) spareFilm(side uint8, depth float64) {
	outward := float64(sign(side))
	if slices.ContainsFunc(c.distance, func(distance float64) bool { return distance*outward > depth }) {
		return
	}
	for i := range c.side {
		if c.side[i] == side {
			c.side[i] = on
		}
	}
	c.occupied = c.occupied&^side | on
}

// anyOnPlane reports whether a point was on the plane before splitting. Usually none is, and later stages take short cuts.
func (c *classification) anyOnPlane() bool { return c.occupied&on != 0 }

func (c *classification) sidesOf(ring []poly.Corner) (sides uint8) {
	if len(ring) == 3 {
		return c.side[ring[0].Point] | c.side[ring[1].Point] | c.side[ring[2].Point]
	}
	for _, corner := range ring {
		sides |= c.side[corner.Point]
	}
	return sides
}

// share returns how far along the edge between two points the plane is.
func (c *classification) share(from, to int32) float64 {
	return c.distance[from] / (c.distance[from] - c.distance[to])
}
