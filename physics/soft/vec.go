package soft

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type vec struct{ x, y float64 }

func from(v mgl32.Vec2) vec { return vec{float64(v[0]), float64(v[1])} }

func (a vec) public() mgl32.Vec2             { return mgl32.Vec2{float32(a.x), float32(a.y)} }
func (a vec) add(b vec) vec                  { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec                  { return vec{a.x - b.x, a.y - b.y} }
func (a vec) scale(s float64) vec            { return vec{float64(a.x * s), float64(a.y * s)} }
func (a vec) addScaled(b vec, s float64) vec { return vec{a.x + float64(b.x*s), a.y + float64(b.y*s)} }
func (a vec) lerp(b vec, t float64) vec      { return a.addScaled(b.sub(a), t) }
func (a vec) dot(b vec) float64              { return float64(a.x*b.x) + float64(a.y*b.y) }
func (a vec) cross(b vec) float64            { return float64(a.x*b.y) - float64(a.y*b.x) }
func (a vec) length() float64                { return math.Sqrt(a.dot(a)) }

// right returns a turned a quarter clockwise: for an edge of an outline, the way out.
func (a vec) right() vec { return vec{a.y, -a.x} }

// turned rotates a by the angle whose cosine and sine are given.
func (a vec) turned(by vec) vec {
	return vec{float64(a.x*by.x) - float64(a.y*by.y), float64(a.x*by.y) + float64(a.y*by.x)}
}

type box struct{ low, high vec }

// signs gathers sign bits. One test of several spares the guesses that a test of each would get wrong.
func signs(a, b float64) int64 { return int64(math.Float64bits(a) | math.Float64bits(b)) }

func (b *box) has(p vec) bool {
	return signs(p.x-b.low.x, b.high.x-p.x)|signs(p.y-b.low.y, b.high.y-p.y) >= 0
}

func (b *box) holds(c box) bool { return b.has(c.low) && b.has(c.high) }

func (b *box) meets(c *box) bool {
	return b.low.x <= c.high.x && c.low.x <= b.high.x && b.low.y <= c.high.y && c.low.y <= b.high.y
}

func (b *box) distance2(p vec) float64 {
	// Sums of absolute values clamp at zero with no branch.
	beyond := func(x, low, high float64) float64 { return math.Abs(x-low) + math.Abs(x-high) - (high - low) }
	x, y := beyond(p.x, b.low.x, b.high.x), beyond(p.y, b.low.y, b.high.y)
	return (float64(x*x) + float64(y*y)) / 4
}

func (b *box) padded(by float64) box { return box{b.low.sub(vec{by, by}), b.high.add(vec{by, by})} }

func (b *box) include(p vec) {
	if p.x < b.low.x {
		b.low.x = p.x
	} else if p.x > b.high.x {
		b.high.x = p.x
	}
	if p.y < b.low.y {
		b.low.y = p.y
	} else if p.y > b.high.y {
		b.high.y = p.y
	}
}

func areaOf(outline []vec) (area float64) {
	for i := 2; i < len(outline); i++ {
		area += float64(outline[i-1].sub(outline[0]).cross(outline[i].sub(outline[0])) / 2)
	}
	return area
}

// crossing returns two edges of an outline that meet and aren't neighbours, if there are any.
func crossing(outline []vec) (first, second int, found bool) {
	n := len(outline)
	for i := range n {
		a, b := outline[i], outline[(i+1)%n]
		span := box{a, a}
		span.include(b)
		for j := i + 2; j < n && (j+1)%n != i; j++ {
			c, d := outline[j], outline[(j+1)%n]
			other := box{c, c}
			other.include(d)
			if span.meets(&other) && b.sub(a).cross(c.sub(a))*b.sub(a).cross(d.sub(a)) <= 0 && d.sub(c).cross(a.sub(c))*d.sub(c).cross(b.sub(c)) <= 0 {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}
