package contact

import "github.com/sunder/sunder/internal/numeric/geom"

// Near returns the corners of the parts of a's faces that cross b's or come within about a reach of them, at any
// angle. Towards is the way from a to b there, of any length, and may be zero.
func Near(a, b *Posed, reach float64) (points []geom.Vec, towards geom.Vec) {
	var c clipper
	a.near(b.Box.Padded(reach), func(own *posedFace) {
		b.near(own.box.Padded(reach), func(other *posedFace) {
			c.start(own.corners)
			c.keepBehind(other.plane, reach)
			c.keepBehind(other.plane.Flipped(), reach)
			from := other.corners[len(other.corners)-1]
			for _, to := range other.corners {
				if len(c.polygon) == 0 {
					return
				}
				c.keepBehind(geom.PlaneThrough(from, to.Sub(from).Cross(other.plane.Normal).Unit()), reach)
				from = to
			}
			// The margin around a sharp corner reaches far past it.
			for _, axis := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
				c.keepBehind(geom.PlaneThrough(other.box.Max, axis), reach)
				c.keepBehind(geom.PlaneThrough(other.box.Min, axis.Neg()), reach)
			}
			if len(c.polygon) >= 3 {
				points = append(points, c.polygon...)
				towards = towards.AddScaled(own.plane.Normal.Sub(other.plane.Normal), geom.AreaVector(c.polygon).Len())
			}
		})
	})
	return points, towards
}
