package hull

// This is Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on an integer grid,
// where orientation tests are exact and so the topology is always valid.

import (
	"cmp"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

const (
	gridSize  = 1 << 20 // cells along each axis; a determinant of differences still fits in 64 bits
	flatness  = 2e-5    // of the length: a point nearer than this to a face adds nothing
	thickness = 1e-3    // metres that flat input is thickened to, if it is not tiny or huge
	none      = -1
)

type cell struct{ x, y, z int64 }

func (a cell) sub(b cell) cell  { return cell{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a cell) dot(b cell) int64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a cell) vec() geom.Vec    { return geom.V(float64(a.x), float64(a.y), float64(a.z)) }
func (a cell) cross(b cell) cell {
	return cell{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// facet is a triangle of the growing hull.
type facet struct {
	corner    [3]int32
	beside    [3]int32 // the facet across the edge that starts at each corner
	normal    cell
	offset    int64
	perHeight float64 // metres per unit of height
	outside   int32   // the first of the points in front, linked through builder.next
	farthest  int32
	height    int64 // of farthest
	face      int32 // the polygon that it is merged into
	dead      bool
}

func (f *facet) heightOf(p cell) int64 { return f.normal.dot(p) - f.offset }

// builder holds the memory of one construction at a time.
type builder struct {
	low, pitch, perPitch geom.Vec // the grid
	tolerance            float64
	cells                []cell
	next                 []int32
	facets               []facet
	alive                []int32  // once the hull is built
	peaks                []uint64 // per facet: how far its farthest point is, and its index; zero if it has none or is dead
	visible              []int32
	fanFrom              []int32 // per point: the new facet whose horizon edge starts there
	thickened            []geom.Vec
	clipper              clipper
	merger
}

// frame is a rough oriented box around some points.
type frame struct {
	across, normal geom.Vec
	length, width  float64
	depth          float64
	corners        [4]int32 // of a large tetrahedron
}

func frameOf(points []geom.Vec) (f frame) {
	if len(points) == 0 {
		return f
	}
	f.corners[0] = farthestFrom(points, points[0], geom.Vec{})
	end := points[f.corners[0]]
	f.corners[1] = farthestFrom(points, end, geom.Vec{})
	along := points[f.corners[1]].Sub(end)
	f.length = along.Len()
	along = cmp.Or(along.Unit(), geom.V(1, 0, 0))

	f.corners[2] = farthestFrom(points, end, along)
	across := points[f.corners[2]].Sub(end)
	across = across.AddScaled(along, -across.Dot(along))
	f.width, f.across = across.Len(), across.Unit()
	if f.width <= 1e-9*f.length {
		f.across, _ = along.Basis()
	}
	f.normal = along.Cross(f.across)

	lowest, low := Lowest(points, f.normal)
	highest, high := Lowest(points, f.normal.Neg())
	level := end.Dot(f.normal)
	below, above := level-low, -high-level
	f.depth, f.corners[3] = below+above, int32(lowest)
	if above > below {
		f.corners[3] = int32(highest)
	}
	return f
}

// farthestFrom returns which point is farthest from a line with a unit direction, or from a point if that is zero.
func farthestFrom(points []geom.Vec, origin, direction geom.Vec) (index int32) {
	most := 0.0
	for i, p := range points {
		offset := p.Sub(origin)
		if squared := offset.AddScaled(direction, -offset.Dot(direction)).Len2(); squared > most {
			index, most = int32(i), squared
		}
	}
	return index
}

// wrap builds the triangles around one or more points.
func (b *builder) wrap(points []geom.Vec, limit int) {
	f := frameOf(points)
	least := max(min(thickness, f.length/20), 20*flatness*f.length, 1e-6)
	if f.depth < least/2 {
		points = b.thicken(points, f, least)
		f.corners = frameOf(points).corners
	}
	b.tolerance = flatness * f.length
	b.snap(points, boxOf(points))
	b.start(f.corners)
	b.grow(geom.Clamp(limit, 8, MaxPoints)-4, 0)
}

// grow adds up to count of the points that stick out most, while they do so by more than slack.
func (b *builder) grow(count int, slack float64) {
	for range count {
		top := b.tallest()
		if top == none || float64(b.facets[top].height)*b.facets[top].perHeight <= slack {
			break
		}
		b.raise(top)
	}
	b.alive = b.alive[:0]
	for i := range b.facets {
		if !b.facets[i].dead {
			b.alive = append(b.alive, int32(i))
		}
	}
}

// tallest returns the facet that has the point farthest in front of it, or none.
func (b *builder) tallest() int32 {
	// The bits of a distance sort as it does, so one integer can carry it and its index with no branch.
	var best uint64
	for _, key := range b.peaks {
		best = max(best, key)
	}
	if best == 0 {
		return none
	}
	return int32(uint32(best))
}

// notePeaks queues the facets from first on that have a point in front.
func (b *builder) notePeaks(first int) {
	for i := first; i < len(b.facets); i++ {
		f, key := &b.facets[i], uint64(0)
		if distance := float64(f.height) * f.perHeight; distance > b.tolerance {
			key = uint64(math.Float32bits(float32(distance)))<<32 | uint64(i)
		}
		b.peaks = append(b.peaks, key)
	}
}

// thicken doubles the points along each direction in which they are thin.
func (b *builder) thicken(points []geom.Vec, f frame, least float64) []geom.Vec {
	b.thickened = append(b.thickened[:0], points...)
	spread := func(direction geom.Vec, size float64) {
		if size >= least/2 {
			return
		}
		for i, p := range b.thickened {
			b.thickened[i] = p.AddScaled(direction, (size-least)/2)
			b.thickened = append(b.thickened, p.AddScaled(direction, (least-size)/2))
		}
	}
	spread(f.normal, f.depth)
	spread(f.across, f.width)
	spread(f.across.Cross(f.normal), f.length)
	return b.thickened
}

func (b *builder) snap(points []geom.Vec, box geom.Box) {
	b.low, b.pitch = box.Min, box.Size().Scale(1.0/gridSize)
	b.perPitch = geom.V(1/b.pitch.X, 1/b.pitch.Y, 1/b.pitch.Z)
	b.cells = sets.Resize(b.cells, len(points))
	b.next, b.fanFrom = sets.Resize(b.next, len(points)), sets.Resize(b.fanFrom, len(points))
	for i, p := range points {
		at := p.Sub(b.low).Mul(b.perPitch)
		b.cells[i] = cell{int64(at.X + 0.5), int64(at.Y + 0.5), int64(at.Z + 0.5)}
	}
}

func (b *builder) position(point int32) geom.Vec { return b.cells[point].vec().Mul(b.pitch).Add(b.low) }

func (b *builder) plane(f *facet) geom.Plane {
	return geom.PlaneThrough(b.position(f.corner[0]), f.normal.vec().Mul(b.perPitch).Scale(f.perHeight))
}

// start makes a tetrahedron and hands each point to a facet that it is in front of.
func (b *builder) start(corners [4]int32) {
	p, q, r, s := corners[0], corners[1], corners[2], corners[3]
	origin := b.cells[p]
	normal := b.cells[q].sub(origin).cross(b.cells[r].sub(origin))
	if normal.dot(b.cells[s].sub(origin)) > 0 {
		q, r = r, q
	}
	b.facets, b.peaks = b.facets[:0], b.peaks[:0]
	b.addFacet([3]int32{p, q, r}, [3]int32{1, 2, 3})
	b.addFacet([3]int32{q, p, s}, [3]int32{0, 3, 2})
	b.addFacet([3]int32{r, q, s}, [3]int32{0, 1, 3})
	b.addFacet([3]int32{p, r, s}, [3]int32{0, 2, 1})
	for i := range b.cells {
		b.assign(int32(i), b.facets)
	}
	b.notePeaks(0)
}

func (b *builder) addFacet(corner, beside [3]int32) int32 {
	origin := b.cells[corner[0]]
	normal := b.cells[corner[1]].sub(origin).cross(b.cells[corner[2]].sub(origin))
	index := int32(len(b.facets))
	b.facets = append(b.facets, facet{})
	f := &b.facets[index] // filled in place, since a copy would wait for the division
	f.corner, f.beside = corner, beside
	f.normal, f.offset = normal, normal.dot(origin)
	f.outside, f.face = none, none
	f.perHeight = 1 / normal.vec().Mul(b.perPitch).Len()
	return index
}

// assign gives a point to the facet that it is farthest in front of, if any.
func (b *builder) assign(point int32, facets []facet) {
	p, best := b.cells[point], int64(0)
	for i := range facets {
		f := &facets[i]
		// The last bits of the distance give way to the index. A negative one stays negative.
		best = max(best, int64(math.Float64bits(float64(f.heightOf(p))*f.perHeight))&^0xff|int64(i))
	}
	if best <= 0xff {
		return
	}
	owner := &facets[best&0xff]
	b.next[point], owner.outside = owner.outside, point
	if height := owner.heightOf(p); height > owner.height {
		owner.farthest, owner.height = point, height
	}
}

// raise replaces the facets that top's farthest point can see with a fan from that point.
func (b *builder) raise(top int32) {
	apex, first := b.facets[top].farthest, len(b.facets)
	b.facets[top].dead = true
	b.visible = append(b.visible[:0], top)
	for i := 0; i < len(b.visible); i++ {
		seen := b.visible[i]
		corner := b.facets[seen].corner
		for side, other := range b.facets[seen].beside {
			switch f := &b.facets[other]; {
			case f.dead:
			case f.heightOf(b.cells[apex]) > 0:
				f.dead = true
				b.visible = append(b.visible, other)
			default:
				b.standOnHorizon(corner[side], corner[(side+1)%3], apex, other)
			}
		}
	}
	fan := b.facets[first:]
	for i := range fan {
		following := b.fanFrom[fan[i].corner[1]]
		fan[i].beside[1], b.facets[following].beside[2] = following, int32(first+i)
	}
	for _, seen := range b.visible {
		b.peaks[seen] = 0
		for point := b.facets[seen].outside; point != none; {
			following := b.next[point]
			b.assign(point, fan)
			point = following
		}
	}
	b.notePeaks(first)
}

func (b *builder) standOnHorizon(from, to, apex, hidden int32) {
	added := b.addFacet([3]int32{from, to, apex}, [3]int32{hidden, none, none})
	b.fanFrom[from] = added
	f := &b.facets[hidden]
	for side, corner := range f.corner {
		if corner == to {
			f.beside[side] = added
		}
	}
}

// measure returns the volume and centroid of the triangles.
func (b *builder) measure() (volume float64, centre geom.Vec) {
	origin := b.cells[b.facets[b.alive[0]].corner[0]]
	for _, i := range b.alive {
		f := &b.facets[i]
		share := -float64(f.heightOf(origin))
		sum := origin.vec().Add(b.cells[f.corner[0]].vec()).Add(b.cells[f.corner[1]].vec()).Add(b.cells[f.corner[2]].vec())
		volume, centre = volume+share, centre.AddScaled(sum, share/4)
	}
	return volume / 6 * b.pitch.X * b.pitch.Y * b.pitch.Z, centre.Scale(1 / volume).Mul(b.pitch).Add(b.low)
}
