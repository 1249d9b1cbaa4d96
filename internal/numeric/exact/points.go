package exact

import (
	"math"
	"math/big"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// A point's estimate is its coordinates rounded down to this many binary places.
const (
	places = 26
	blur   = 1.0 / (1 << places)
)

const (
	none     = -1
	allWhole = 0b111
)

// Points numbers grid points and rational points, so that equal points get the same number
// however they were found. It is not safe for concurrent use.
type Points struct {
	// At holds each point's estimate, which is exact for a grid point.
	At []geom.Vec

	details []detail
	latest  map[[3]int64]int32 // by estimate
	recent  [256]crossing      // by a hash

	// Working memory.
	made    ratio
	loaded  [3]ratio
	rows    [3][4]big.Int
	minors  [4]big.Int
	product big.Int
	rest    big.Int
}

// crossing is a point where a line met a plane.
type crossing struct {
	a, b  geom.Vec
	plane Plane
	point int32
}

type detail struct {
	ratio   *ratio // nil for a grid point
	earlier int32  // another point with the same estimate, or none
	whole   uint8  // a bit for each coordinate that is a whole number
}

// ratio is x, y and z over a positive w.
type ratio [4]big.Int

const w = 3

// NewPoints has room for about this many points.
func NewPoints(expected int) *Points {
	return &Points{
		At:      make([]geom.Vec, 0, expected),
		details: make([]detail, 0, expected),
		latest:  make(map[[3]int64]int32, expected),
	}
}

// Add returns the number of a grid point.
func (p *Points) Add(v geom.Vec) int32 {
	return p.number([3]int64{int64(v.X) << places, int64(v.Y) << places, int64(v.Z) << places}, allWhole)
}

// Crossing returns the point where the line through two grid points meets a plane that it isn't parallel to.
func (p *Points) Crossing(a, b geom.Vec, plane Plane) int32 {
	// Both triangles at an edge ask for it, usually one soon after the other.
	hash := geom.V(1, 3, 5).Dot(a) + geom.V(7, 11, 13).Dot(b) + geom.V(17, 19, 23).Dot(plane.Through) + plane.Normal.X + plane.Normal.Y
	recent := &p.recent[uint64(int64(hash))*0x9e3779b97f4a7c15>>56]
	if recent.a != a || recent.b != b || recent.plane != plane {
		*recent = crossing{a, b, plane, p.findCrossing(a, b, plane)}
	}
	return recent.point
}

func (p *Points) findCrossing(a, b geom.Vec, plane Plane) int32 {
	from, to, row := &p.loaded[0], &p.loaded[1], &p.rows[0]
	from.set(a)
	to.set(b)
	p.setRow(row, plane)
	fromHeight, toHeight := &p.minors[0], &p.minors[1]
	p.dot(fromHeight, row, from)
	p.dot(toHeight, row, to)
	for i := range p.made {
		p.cross(&p.made[i], &to[i], fromHeight, &from[i], toHeight)
	}
	return p.keepMade()
}

// Meeting returns the one point that three planes share.
func (p *Points) Meeting(a, b, c Plane) int32 {
	for i, plane := range [3]Plane{a, b, c} {
		p.setRow(&p.rows[i], plane)
	}
	// By Cramer's rule, each coordinate is the determinant of the other columns, with alternate signs.
	rows := [3]*[4]big.Int{&p.rows[0], &p.rows[1], &p.rows[2]}
	for i, columns := range [4][3]int{{1, 2, 3}, {2, 0, 3}, {0, 1, 3}, {1, 0, 2}} {
		p.determinant(&p.made[i], rows, columns)
	}
	return p.keepMade()
}

// Turn returns 1 if three points run counter-clockwise seen from an axis's positive end,
// −1 if they run clockwise, and 0 if they are seen in a line.
func (p *Points) Turn(a, b, c int32, axis int) int {
	u, v := (axis+1)%3, (axis+2)%3
	ab, ac := p.At[b].Sub(p.At[a]), p.At[c].Sub(p.At[a])
	bu, bv, cu, cv := ab.Axis(u), ab.Axis(v), ac.Axis(u), ac.Axis(v)
	turn := float64(bu*cv) - float64(bv*cu)
	doubt := float64(2*blur*(math.Abs(bu)+math.Abs(bv)+math.Abs(cu)+math.Abs(cv)+1)) + float64(rounding*(math.Abs(bu*cv)+math.Abs(bv*cu)))
	if math.Abs(turn) > doubt {
		return sign(turn)
	}
	whole := p.details[a].whole & p.details[b].whole & p.details[c].whole
	wholeU, wholeV := whole>>u&1 == 1, whole>>v&1 == 1
	switch {
	case wholeU && wholeV:
		return sign(turn)
	case a == b, b == c, a == c, wholeU && bu == 0 && cu == 0, wholeV && bv == 0 && cv == 0:
		return 0
	}
	rows := [3]*[4]big.Int{}
	for i, point := range [3]int32{a, b, c} {
		rows[i] = (*[4]big.Int)(p.ratioOf(point, &p.loaded[i]))
	}
	p.determinant(&p.rest, rows, [3]int{u, v, w})
	return p.rest.Sign()
}

// Centre is the centroid of three points.
type Centre struct {
	At      geom.Vec // an estimate
	corners [3]int32
}

// Centre returns the centroid of three points.
func (p *Points) Centre(corners [3]int32) Centre {
	return Centre{p.At[corners[0]].Add(p.At[corners[1]]).Add(p.At[corners[2]]).Scale(1.0 / 3), corners}
}

// Side returns 1 if a centroid is in front of a plane, −1 if it is behind, and 0 if it is on it.
func (p *Points) Side(plane Plane, c *Centre) int {
	// The estimate is off by one blur, and rounding here and in the mean adds under seven more.
	size := plane.Normal.Abs()
	height := plane.Normal.Dot(c.At.Sub(plane.Through))
	if math.Abs(height) > 8*blur*(size.X+size.Y+size.Z) {
		return sign(height)
	}
	p.setRow(&p.rows[0], plane)
	sum, over, term := p.minors[0].SetInt64(0), p.minors[1].SetInt64(1), &p.minors[2]
	for _, corner := range c.corners {
		point := p.ratioOf(corner, &p.loaded[0])
		p.dot(term, &p.rows[0], point)
		p.rest.Mul(sum, &point[w])
		sum.Add(&p.rest, p.product.Mul(term, over))
		over.Set(p.product.Mul(over, &point[w]))
	}
	return sum.Sign()
}

// keepMade returns the number of the point that was just worked out.
func (p *Points) keepMade() int32 {
	if p.made[w].Sign() < 0 {
		for i := range p.made {
			p.made[i].Neg(&p.made[i])
		}
	}
	var key [3]int64
	var whole uint8
	for axis := range key {
		quotient, _ := p.minors[0].QuoRem(p.product.Lsh(&p.made[axis], places), &p.made[w], &p.rest)
		key[axis] = quotient.Int64()
		switch {
		case p.rest.Sign() < 0:
			key[axis]--
		case p.rest.Sign() == 0 && key[axis]%(1<<places) == 0:
			whole |= 1 << axis
		}
	}
	return p.number(key, whole)
}

// number finds or adds the point with this estimate. Unless it is a grid point, it is the one just made.
func (p *Points) number(key [3]int64, whole uint8) int32 {
	earlier, found := p.latest[key]
	if !found {
		earlier = none
	}
	for i := earlier; i != none; i = p.details[i].earlier {
		if known := &p.details[i]; known.whole == whole && (whole == allWhole || p.isMade(known.ratio)) {
			return i
		}
	}
	added := detail{earlier: earlier, whole: whole}
	if whole != allWhole {
		added.ratio = p.made.clone()
	}
	p.latest[key] = int32(len(p.At))
	p.At = append(p.At, geom.V(float64(key[0]), float64(key[1]), float64(key[2])).Scale(blur))
	p.details = append(p.details, added)
	return int32(len(p.At) - 1)
}

func (p *Points) isMade(r *ratio) bool {
	for axis := range w {
		p.cross(&p.rest, &r[axis], &p.made[w], &p.made[axis], &r[w])
		if p.rest.Sign() != 0 {
			return false
		}
	}
	return true
}

// ratioOf returns a point's exact value, in room if it is a grid point.
func (p *Points) ratioOf(point int32, room *ratio) *ratio {
	if r := p.details[point].ratio; r != nil {
		return r
	}
	room.set(p.At[point])
	return room
}

func (r *ratio) set(v geom.Vec) {
	for axis := range w {
		r[axis].SetInt64(int64(v.Axis(axis)))
	}
	r[w].SetInt64(1)
}

// clone puts all four numbers in one allocation.
func (r *ratio) clone() *ratio {
	stored := new(struct {
		ratio
		words [4][3]big.Word
	})
	for i := range r {
		stored.ratio[i].SetBits(append(stored.words[i][:0], r[i].Bits()...))
		if r[i].Sign() < 0 {
			stored.ratio[i].Neg(&stored.ratio[i])
		}
	}
	return &stored.ratio
}

// setRow writes a plane as the four numbers whose product with a point is its height.
func (p *Points) setRow(row *[4]big.Int, plane Plane) {
	row[w].SetInt64(0)
	for axis := range w {
		row[axis].SetInt64(int64(plane.Normal.Axis(axis)))
		p.rest.SetInt64(int64(plane.Through.Axis(axis)))
		row[w].Sub(&row[w], p.product.Mul(&row[axis], &p.rest))
	}
}

func (p *Points) dot(result *big.Int, row *[4]big.Int, point *ratio) {
	result.SetInt64(0)
	for i := range row {
		result.Add(result, p.product.Mul(&row[i], &point[i]))
	}
}

// cross sets result to a·b − c·d.
func (p *Points) cross(result, a, b, c, d *big.Int) {
	result.Mul(a, b)
	result.Sub(result, p.product.Mul(c, d))
}

func (p *Points) determinant(result *big.Int, rows [3]*[4]big.Int, columns [3]int) {
	result.SetInt64(0)
	minor := &p.minors[3]
	for i, column := range columns {
		j, k := columns[(i+1)%3], columns[(i+2)%3]
		p.cross(minor, &rows[1][j], &rows[2][k], &rows[1][k], &rows[2][j])
		result.Add(result, p.product.Mul(&rows[0][column], minor))
	}
}
