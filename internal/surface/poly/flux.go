package poly

import (
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// flux holds a patch's share of the integrals over a solid. By the divergence theorem, each
// of those is an integral over the surface, weighted by the x of its normal (Mirtich, 1996).
type flux struct {
	plain  quadratic // weighted by the normal's x
	timesX quadratic // and by the position's x too
	area   geom.Vec  // the sum of the faces' area vectors
	cone   float64   // the volume between the faces and the patch's centre
}

func (p *Patch) flux() *flux {
	f := p.fluxes.Load()
	if f == nil {
		work := integrators.Get().(*integrator)
		f = work.integrate(p)
		integrators.Put(work)
		p.fluxes.Store(f)
	}
	return f
}

// A cubic's mean over a triangle is 25/48 of its value at each point (3a + b + c)/5, less 27/48 of that at the centroid
// (Strang and Fix, 1973). Points are taken 15 times as far out, so that nothing is rounded for a shape with simple coordinates.
const (
	cornerWeight   = 25
	centroidWeight = -27
	weightScale    = 2 * 48 // since a normal is twice as long as its triangle's area
	pointScale     = 15
)

const laneCount = 4

// lanes is a sum in parts, each of which takes every fourth triangle.
type lanes [laneCount]float64

func (l *lanes) total() float64 { return (l[0] + l[1]) + (l[2] + l[3]) }

// fluxSums are a patch's integrals, without their divisors.
type fluxSums struct {
	areaX, areaY, areaZ, cone    lanes
	x, y, z                      lanes
	xx, xy, xz, yy, yz, zz       lanes
	xxx, xxy, xxz, xyy, xyz, xzz lanes
}

// integrator is the working memory for one patch at a time.
type integrator struct {
	triangles [][3]Point
	sums      fluxSums
	room      []flux // for the next patches
}

var integrators = sync.Pool{New: func() any { return new(integrator) }}

func (w *integrator) integrate(p *Patch) *flux {
	const (
		first  = 1.0 / (weightScale * pointScale)
		second = first / pointScale
		third  = second / pointScale
	)
	w.fan(p)
	s := &w.sums
	*s = fluxSums{}
	centre := p.Box.Centre()
	s.add(w.triangles, &centre)

	f := &takeRoom(&w.room, 1, 16)[0]
	f.area = geom.V(s.areaX.total(), s.areaY.total(), s.areaZ.total()).Scale(0.5)
	f.cone = s.cone.total() / 6
	f.plain = quadratic{
		f.area.X, s.x.total() * first, s.y.total() * first, s.z.total() * first,
		s.xx.total() * second, s.xy.total() * second, s.xz.total() * second,
		s.yy.total() * second, s.yz.total() * second, s.zz.total() * second,
	}
	f.timesX = quadratic{
		f.plain.x, f.plain.xx, f.plain.xy, f.plain.xz,
		s.xxx.total() * third, s.xxy.total() * third, s.xxz.total() * third,
		s.xyy.total() * third, s.xyz.total() * third, s.xzz.total() * third,
	}
	return f
}

// fan lists a patch's triangles, and fills the last lanes with some that have no area.
func (w *integrator) fan(p *Patch) {
	count := p.triangleCount()
	triangles := sets.Resize(w.triangles, count+laneCount)
	points, made, start := p.Points, 0, int32(0)
	for _, face := range p.Faces {
		ring := p.Corners[start:face.End]
		start = face.End
		// A cut mixes triangles and quads unpredictably, so each face is first written as a quad.
		apex, third := &points[ring[0].Point], &points[ring[2].Point]
		pair := triangles[made : made+2]
		pair[0][0], pair[0][1], pair[0][2] = *apex, points[ring[1].Point], *third
		pair[1][0], pair[1][1], pair[1][2] = *apex, *third, points[ring[min(3, len(ring)-1)].Point]
		for i := 4; i < len(ring); i++ {
			triangles[made+i-2] = [3]Point{*apex, points[ring[i-1].Point], points[ring[i].Point]}
		}
		made += len(ring) - 2
	}
	clear(triangles[count:])
	w.triangles = triangles[:(count+laneCount-1)/laneCount*laneCount]
}

func (s *fluxSums) addPortable(triangles [][3]Point, origin *geom.Vec) {
	for i := range triangles {
		t, lane := &triangles[i], i%laneCount
		a, b, c := t[0].Vec().Sub(*origin), t[1].Vec().Sub(*origin), t[2].Vec().Sub(*origin)
		normal := b.Sub(a).Cross(c.Sub(a))
		s.areaX[lane] += normal.X
		s.areaY[lane] += normal.Y
		s.areaZ[lane] += normal.Z
		s.cone[lane] += a.Dot(normal)

		sum := a.Add(b).Add(c)
		s.addPoint(lane, sum.Scale(5), centroidWeight*normal.X)
		s.addPoint(lane, a.Add(a).Add(sum).Scale(3), cornerWeight*normal.X)
		s.addPoint(lane, b.Add(b).Add(sum).Scale(3), cornerWeight*normal.X)
		s.addPoint(lane, c.Add(c).Add(sum).Scale(3), cornerWeight*normal.X)
	}
}

func (s *fluxSums) addPoint(lane int, p geom.Vec, weight float64) {
	lane &= laneCount - 1 // which spares the bounds checks
	x, y, z := float64(weight*p.X), float64(weight*p.Y), float64(weight*p.Z)
	xx, xy, xz := float64(x*p.X), float64(x*p.Y), float64(x*p.Z)
	s.x[lane] += x
	s.y[lane] += y
	s.z[lane] += z
	s.xx[lane] += xx
	s.xy[lane] += xy
	s.xz[lane] += xz
	s.yy[lane] += float64(y * p.Y)
	s.yz[lane] += float64(y * p.Z)
	s.zz[lane] += float64(z * p.Z)
	s.xxx[lane] += float64(xx * p.X)
	s.xxy[lane] += float64(xx * p.Y)
	s.xxz[lane] += float64(xx * p.Z)
	s.xyy[lane] += float64(xy * p.Y)
	s.xyz[lane] += float64(xy * p.Z)
	s.xzz[lane] += float64(xz * p.Z)
}
