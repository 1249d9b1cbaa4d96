package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

func trianglesOf(faces specimen.Faces) *physics.Shape {
	data := faces.Mesh().Triangles()
	return must(physics.Surface(data.Positions, data.Indices))
}

// Overlap is the judge, as it works by separating axes and casts work by distances.
func TestCastStopsWhereOverlapBegins(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var points []vec
	for range 20 {
		points = append(points, randomDirection(r).Mul(0.5))
	}
	shapes := []*physics.Shape{
		ball(0.4), box(0.5, 0.1, 0.3), must(physics.Capsule(0.1, 0.5)), must(physics.Hull(points)),
		must(physics.Compound(physics.Part{Shape: ball(0.2), Position: vec{0.4, 0, 0}}, physics.Part{Shape: box(0.1, 0.4, 0.1)})),
	}
	targets := append(slices.Clone(shapes), trianglesOf(specimen.Torus(0.5, 0.2, 10)))
	hits := 0
	for round := range 1500 {
		shape, target := shapes[round%len(shapes)], targets[round/len(shapes)%len(targets)]
		l, centre := inSpace(t), randomDirection(r).Mul(20)
		turn, targetTurn, away := randomRotation(r), randomRotation(r), randomDirection(r)
		if round%7 == 0 { // parallel faces and edges
			turn, targetTurn, away = mgl32.Quat{}, mgl32.Quat{}, vec{0, 1, 0}
		}
		id := l.add(def{Kind: physics.Static, Shape: target, State: state{Position: centre, Rotation: targetTurn}})
		start := centre.Add(away.Mul(3)).Add(randomDirection(r).Mul(r.Float32()))
		overlapsAt := func(distance float32) bool { return len(l.Overlap(shape, start.Sub(away.Mul(distance)), turn)) > 0 }
		hit, met := l.Cast(shape, start, turn, away.Mul(-7), float32(math.Inf(1)), physics.Filter{})
		free := float32(6)
		if met {
			hits++
			free = hit.Distance - 2e-3
			end := start.Sub(away.Mul(hit.Distance))
			if hit.Body != id || len(l.Overlap(ball(1e-3), hit.Point, turn)) == 0 || len(l.Overlap(shape, end.Sub(hit.Normal.Mul(1e-3)), turn)) == 0 {
				t.Fatalf("round %d: nothing is touched at %+v", round, hit)
			}
			if _, met := l.Cast(shape, start, turn, away.Mul(-1), free, physics.Filter{}); met {
				t.Fatalf("round %d: a cast went past its reach", round)
			}
		}
		for distance := free; distance > 0; distance -= 0.1 {
			if overlapsAt(distance) {
				t.Fatalf("round %d: it overlaps after %g m, but the cast gave %+v", round, distance, hit)
			}
		}
	}
	if hits < 700 || hits > 1400 {
		t.Errorf("%d of 1500 casts hit", hits)
	}
}

func TestCastLeavesWhatItStartsIn(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	l.add(def{Kind: physics.Static, Shape: trianglesOf(specimen.Box(vec{10, 1, -5}, vec{20, 2, 5})[2:3])})
	for _, shape := range []*physics.Shape{ball(0.5), box(0.5, 0.5, 0.5)} {
		for _, start := range []vec{{0, 0.5, 0}, {0, 0.49, 0}, {0, -0.1, 0}, {15, 2.45, 0}} {
			for direction, want := range map[vec]bool{{0, -1, 0}: true, {1, -0.1, 0}: true, {1, 0, 0}: false, {0, 1, 0}: false} {
				if hit, met := l.Cast(shape, start, mgl32.Quat{}, direction, 2, physics.Filter{}); met != want || hit.Distance > 1e-4 {
					t.Errorf("from %v along %v: %v, %+v", start, direction, met, hit)
				}
			}
		}
		if hit, met := l.Cast(shape, vec{15, 1, 0}, mgl32.Quat{}, vec{0, 1, 0}, 5, physics.Filter{}); met {
			t.Errorf("the back of a surface was met: %+v", hit)
		}
	}
}

func TestLongCastFindsTheFirstOfMany(t *testing.T) {
	l := inSpace(t)
	var want physics.BodyID
	for i := range 1000 {
		place := vec{float32(i % 10), float32(i / 10 % 10), float32(i / 100)}.Mul(3)
		if id := l.add(def{Kind: physics.Static, Shape: ball(0.5), State: state{Position: place}}); i == 999 {
			want = id
		}
	}
	hit, _ := l.Cast(ball(0.25), vec{127, 127, 127}, mgl32.Quat{}, vec{-1, -1, -1}, 1e9, physics.Filter{})
	l.near("the distance", hit.Distance, 100*math.Sqrt(3)-0.75, 1e-4)
	if hit.Body != want {
		t.Errorf("it met %+v", hit)
	}
}

func TestQueriesHeedFiltersAndNameParts(t *testing.T) {
	l := inSpace(t)
	const player, debris = 2, 4
	pair := must(physics.Compound(physics.Part{Shape: ball(0.5), Position: vec{0, 3, 0}}, physics.Part{Shape: box(0.5, 0.5, 0.5)}))
	l.add(def{Shape: ball(0.5), State: at(1, 0, 0), Sensor: true, Kind: physics.Static})
	shy := l.add(def{Shape: ball(0.5), State: at(3, 0, 0), Filter: physics.Filter{Layers: debris, Ignores: player | 1}})
	wall := l.add(def{Shape: pair, State: at(5, 0, 0)})
	if hit, _ := l.Raycast(vec{}, vec{1, 0, 0}, 9); hit.Body != shy {
		t.Errorf("a plain ray met %+v", hit)
	}
	for filter, want := range map[physics.Filter]physics.Hit{
		{Layers: 8}: {Body: shy}, {Layers: player}: {Body: wall, Part: 1}, {Layers: 8, Ignores: debris}: {Body: wall, Part: 1}, {Ignores: debris | 1}: {},
	} {
		ray, _ := l.RaycastWith(vec{}, vec{1, 0, 0}, 9, filter)
		cast, _ := l.Cast(ball(0.1), vec{}, mgl32.Quat{}, vec{1, 0, 0}, 9, filter)
		first := append(l.OverlapWith(box(9, 0.1, 0.1), vec{}, mgl32.Quat{}, filter), physics.BodyID{})[0]
		if ray.Body != want.Body || ray.Part != want.Part || cast.Body != want.Body || cast.Part != want.Part || first != want.Body {
			t.Errorf("with %+v: the ray met %+v, the cast %+v and the overlap %v", filter, ray, cast, first)
		}
	}
}

func TestBadCastsMeetNothing(t *testing.T) {
	l, nan, up, down := onGround(t, physics.WorldOptions{}), float32(math.NaN()), vec{0, 2, 0}, vec{0, -1, 0}
	met := func(shape *physics.Shape, from, along vec, reach float32) bool {
		_, ok := l.Cast(shape, from, mgl32.Quat{}, along, reach, physics.Filter{})
		return ok
	}
	if !met(ball(1), up, down, 5) {
		t.Error("a good cast missed")
	}
	if met(nil, up, down, 5) || met(trianglesOf(specimen.Cube(1)), up, down, 5) || met(ball(1), vec{nan}, down, 5) ||
		met(ball(1), up, vec{}, 5) || met(ball(1), up, vec{nan, -1, 0}, 5) || met(ball(1), up, down, nan) || met(ball(1), up, down, -5) {
		t.Error("a bad cast hit")
	}
}
