package merge

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/halfedge"
	"github.com/sunder/sunder/internal/surface/poly"
)

// surface is triangles whose equal positions are one point.
type surface struct {
	points  []poly.Point
	corners []int32
}

func (s *surface) add(corners ...geom.Vec) {
	for _, v := range corners {
		at := 0
		for at < len(s.points) && s.points[at] != poly.Round(v) {
			at++
		}
		if at == len(s.points) {
			s.points = append(s.points, poly.Round(v))
		}
		s.corners = append(s.corners, int32(at))
	}
}

func (s *surface) addBox(low, high [3]int, turn geom.Mat) {
	for axis := range 3 {
		for side, level := range [2]int{low[axis], high[axis]} {
			u, v := (axis+2-side)%3, (axis+1+side)%3
			var quad [4]geom.Vec
			for i, at := range [4][2]int{{low[u], low[v]}, {high[u], low[v]}, {high[u], high[v]}, {low[u], high[v]}} {
				var p [3]float64
				p[axis], p[u], p[v] = float64(level), float64(at[0]), float64(at[1])
				quad[i] = turn.Apply(geom.V(p[0], p[1], p[2]))
			}
			s.add(quad[0], quad[1], quad[2], quad[0], quad[2], quad[3])
		}
	}
}

// merged returns the union, and fails if it is open.
func (s *surface) merged(t *testing.T) *surface {
	t.Helper()
	result, err := Union(s.points, s.corners, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	union := &surface{points: result.Points}
	for _, facet := range result.Kept {
		union.corners = append(union.corners, facet.Corners[:]...)
	}
	if rim := halfedge.Rim(union.corners); len(rim) > 0 {
		t.Fatalf("the union of %v has %d open edges", *s, len(rim))
	}
	return union
}

func (s *surface) each(visit func(geom.Triangle)) {
	for h := 0; h < len(s.corners); h += 3 {
		visit(geom.Triangle{A: s.points[s.corners[h]].Vec(), B: s.points[s.corners[h+1]].Vec(), C: s.points[s.corners[h+2]].Vec()})
	}
}

func (s *surface) measures() (volume, area float64) {
	s.each(func(t geom.Triangle) {
		volume += t.A.Dot(t.AreaVector()) / 3
		area += t.AreaVector().Len()
	})
	return volume, area
}

// winding sums solid angles (Van Oosterom and Strackee, 1983), and so shares nothing with the code under test.
func (s *surface) winding(p geom.Vec) int {
	sum := 0.0
	s.each(func(t geom.Triangle) {
		a, b, c := t.A.Sub(p).Unit(), t.B.Sub(p).Unit(), t.C.Sub(p).Unit()
		sum += math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
	})
	return int(math.Round(sum / (2 * math.Pi)))
}

func TestLatticeBoxesMergeToTheirCells(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		turn := geom.Diagonal(1, 1, 1)
		if seed%2 == 1 {
			turn = geom.FromQuat(mgl32.QuatRotate(random.Float32()*6, geom.RandomDirection(random).Vec3())).Mat()
		}
		var heap surface
		cells := map[[3]int]bool{}
		for range 2 + random.IntN(6) {
			var low, high [3]int
			for axis := range low {
				low[axis] = random.IntN(3)
				high[axis] = low[axis] + 1 + random.IntN(2)
			}
			heap.addBox(low, high, turn)
			for i := range 8 {
				cells[[3]int{min(low[0]+i&1, high[0]-1), min(low[1]+i>>1&1, high[1]-1), min(low[2]+i>>2, high[2]-1)}] = true
			}
		}
		walls := 0
		for cell := range cells {
			for side := range 6 {
				beyond := cell
				beyond[side/2] += 2*(side%2) - 1
				if !cells[beyond] {
					walls++
				}
			}
		}
		volume, area := heap.merged(t).measures()
		if math.Abs(volume-float64(len(cells))) > 1e-3 || seed%2 == 0 && math.Abs(area-float64(walls)) > 1e-2 {
			t.Errorf("seed %d: volume %g and area %g, want %d and %d", seed, volume, area, len(cells), walls)
		}
	}
}

// Tetrahedra with corners on a small lattice meet in every degenerate way, and half are inside out.
func TestUnionIsWhereTheWindingIsPositive(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 2))
		width, scale := 2+random.IntN(4), []float64{1, 0.1}[seed%2]
		var heap surface
		for range 1 + random.IntN(7) {
			var p [4]geom.Vec
			for i := range p {
				p[i] = geom.V(float64(random.IntN(width)), float64(random.IntN(width)), float64(random.IntN(width))).Scale(scale)
			}
			heap.add(p[0], p[2], p[1], p[0], p[1], p[3], p[1], p[2], p[3], p[2], p[0], p[3])
		}
		union := heap.merged(t)
		for range 30 {
			p := geom.V(random.Float64(), random.Float64(), random.Float64()).Scale(scale * float64(width-1))
			if got, want := union.winding(p), geom.Clamp(heap.winding(p), 0, 1); got != want {
				t.Fatalf("seed %d: the winding number at %v is %d, want %d", seed, p, got, want)
			}
		}
	}
}
