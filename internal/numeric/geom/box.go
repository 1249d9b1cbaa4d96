package geom

import "math"

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// EmptyBox returns the box that holds nothing, to grow from.
func EmptyBox() Box {
	const far = math.MaxFloat64
	return Box{Vec{far, far, far}, Vec{-far, -far, -far}}
}

// BoxOf returns the smallest box around the points.
func BoxOf(points ...Vec) Box {
	box := EmptyBox()
	for _, p := range points {
		box = box.With(p)
	}
	return box
}

// With returns b grown to hold p.
func (b Box) With(p Vec) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the smallest box around both.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Padded returns b grown by margin on every side.
func (b Box) Padded(margin float64) Box {
	pad := Vec{margin, margin, margin}
	return Box{b.Min.Sub(pad), b.Max.Add(pad)}
}

// Centre returns the middle of b.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of b along each axis.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Corners returns b's corners. Bits 0, 1 and 2 of an index choose the high side in x, y and z.
func (b Box) Corners() (corners [8]Vec) {
	ends := [2]Vec{b.Min, b.Max}
	for i := range corners {
		corners[i] = Vec{ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z}
	}
	return corners
}

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Holds reports whether all of c lies in b.
func (b Box) Holds(c Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// Plane is the points p with Normal·p = Offset.
type Plane struct {
	Normal Vec
	Offset float64
}

// PlaneThrough returns the plane with this normal through a point.
func PlaneThrough(point, normal Vec) Plane { return Plane{normal, normal.Dot(point)} }

// Distance returns how far v lies in front of the plane, in lengths of its normal.
func (p Plane) Distance(v Vec) float64 { return p.Normal.Dot(v) - p.Offset }

// Flipped returns the same plane, facing the other way.
func (p Plane) Flipped() Plane { return Plane{p.Normal.Neg(), -p.Offset} }

// Unit returns the same plane with a normal of length one.
func (p Plane) Unit() Plane {
	scale := 1 / p.Normal.Len()
	return Plane{p.Normal.Scale(scale), float64(p.Offset * scale)}
}

// Span returns the lowest and highest distance of any point in the box.
func (p Plane) Span(b Box) (low, high float64) {
	middle, reach := p.Distance(b.Centre()), float64(p.Normal.Abs().Dot(b.Size())/2)
	return middle - reach, middle + reach
}

// Triangle is three corners, counter-clockwise seen from the front.
type Triangle struct{ A, B, C Vec }

// AreaVector returns the normal, as long as the triangle's area.
func (t Triangle) AreaVector() Vec { return t.B.Sub(t.A).Cross(t.C.Sub(t.A)).Scale(0.5) }

// Centre returns the centroid.
func (t Triangle) Centre() Vec { return t.A.Add(t.B).Add(t.C).Scale(1.0 / 3) }

// Box returns the triangle's bounds.
func (t Triangle) Box() Box { return Box{t.A.Min(t.B).Min(t.C), t.A.Max(t.B).Max(t.C)} }

// Hit returns where the line origin + at·direction meets either face of the
// triangle (Möller and Trumbore, 1997).
func (t Triangle) Hit(origin, direction Vec) (at float64, ok bool) {
	ab, ac := t.B.Sub(t.A), t.C.Sub(t.A)
	p := direction.Cross(ac)
	det := ab.Dot(p)
	if det == 0 {
		return 0, false
	}
	from := origin.Sub(t.A)
	q := from.Cross(ab)
	u, v := from.Dot(p)/det, direction.Dot(q)/det
	return ac.Dot(q) / det, u >= 0 && v >= 0 && u+v <= 1
}

// Nearest returns the point of the triangle that is nearest p.
func (t Triangle) Nearest(p Vec) Vec {
	normal := t.AreaVector()
	best, least := Vec{}, math.Inf(1)
	for _, edge := range [3][2]Vec{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}} {
		if edge[1].Sub(edge[0]).Cross(p.Sub(edge[0])).Dot(normal) > 0 {
			continue
		}
		if q := NearestOnSegment(edge[0], edge[1], p); q.Sub(p).Len2() < least {
			best, least = q, q.Sub(p).Len2()
		}
	}
	if math.IsInf(least, 1) {
		return p.AddScaled(normal, -normal.Dot(p.Sub(t.A))/normal.Len2())
	}
	return best
}

// AreaVector returns a flat polygon's normal, as long as its area.
func AreaVector(polygon []Vec) Vec {
	var sum Vec
	for i := 2; i < len(polygon); i++ {
		sum = sum.Add(Triangle{A: polygon[0], B: polygon[i-1], C: polygon[i]}.AreaVector())
	}
	return sum
}

// NearestOnSegment returns the point from a to b that is nearest p.
func NearestOnSegment(a, b, p Vec) Vec {
	along := b.Sub(a)
	if along.Len2() == 0 {
		return a
	}
	return a.AddScaled(along, Clamp(p.Sub(a).Dot(along)/along.Len2(), 0, 1))
}
