package poly

import "github.com/sunder/sunder/internal/numeric/geom"

// Encloses reports whether the patches wrap around p, facing either way. It
// looks along +x and −x and asks for both, so a mere sheet to one side is not enough.
func Encloses(patches []*Patch, p geom.Vec) bool {
	ahead, behind := Winding(patches, p)
	return ahead != 0 && behind != 0
}

// Winding returns how many times the patches wrap around p, as seen along +x and along −x.
func Winding(patches []*Patch, p geom.Vec) (ahead, behind int) {
	for _, patch := range patches {
		b := &patch.Box
		if p.Y < b.Min.Y || p.Y > b.Max.Y || p.Z < b.Min.Z || p.Z > b.Max.Z {
			continue
		}
		start := int32(0)
		for _, face := range patch.Faces {
			ring := patch.Corners[start:face.End]
			start = face.End
			turns := turnsAroundX(patch.Points, ring, p)
			if turns == 0 {
				continue
			}
			if AreaVector(patch.Points, ring).Dot(patch.Points[ring[0].Point].Vec().Sub(p))*float64(turns) > 0 {
				ahead += turns
			} else {
				behind -= turns
			}
		}
	}
	return ahead, behind
}

// turnsAroundX returns the ring's winding number about the line through p along x.
// Both faces on an edge get the same answer for it, so a line through the edge meets just one.
func turnsAroundX(points []Point, ring []Corner, p geom.Vec) int {
	turns, a := 0, points[ring[len(ring)-1].Point].Vec().Sub(p)
	for _, c := range ring {
		b := points[c.Point].Vec().Sub(p)
		if a.Z <= 0 && b.Z > 0 && a.Y*b.Z > a.Z*b.Y {
			turns++
		} else if b.Z <= 0 && a.Z > 0 && b.Y*a.Z > b.Z*a.Y {
			turns--
		}
		a = b
	}
	return turns
}
