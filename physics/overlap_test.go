package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

func TestOverlapListsEachBodyOnce(t *testing.T) {
	l := onTerrain(t, level(0), physics.WorldOptions{})
	pair := must(physics.Compound(physics.Part{Shape: box(0.1, 0.1, 0.1)}, physics.Part{Shape: box(0.1, 0.1, 0.1), Position: vec{0.2, 0, 0}}))
	sleeper := l.add(def{Shape: pair, State: at(2, 0.1, 2)})
	post := l.add(def{Kind: physics.Static, Shape: capsule(0.05, 0.1), State: at(2, 0.5, 2)})
	l.settle(2, sleeper)
	paddle := l.add(def{Kind: physics.Kinematic, Shape: ball(0.1), State: at(2.3, 0.7, 2)})
	l.add(def{Shape: ball(0.05), State: at(2.4, 0.9, 2.4)}) // within the query's bounds only
	ground, _ := l.Raycast(vec{1, 1, 1}, vec{0, -1, 0}, 2)

	got := l.Overlap(ball(0.55), vec{2, 0.5, 2}, mgl32.Quat{})
	if want := []physics.BodyID{ground.Body, sleeper, post, paddle}; !slices.Equal(got, want) || !l.Asleep(sleeper) {
		t.Errorf("got %v, want %v; asleep %v", got, want, l.Asleep(sleeper))
	}
	l.Remove(post)
	for name, ids := range map[string][]physics.BodyID{
		"a removed body":   l.Overlap(ball(0.05), vec{2, 0.5, 2}, mgl32.Quat{}),
		"under the ground": l.Overlap(pair, vec{2, -0.11, 2}, mgl32.Quat{}),
		"no shape":         l.Overlap(nil, vec{}, mgl32.Quat{}),
		"no place":         l.Overlap(pair, vec{float32(math.NaN())}, mgl32.Quat{}),
	} {
		if len(ids) > 0 {
			t.Errorf("%s: %v", name, ids)
		}
	}
}

// rounded is a box, which may lack any of its dimensions, grown by a radius.
type rounded struct {
	shape  *physics.Shape
	half   vec
	radius float32
}

func (b rounded) nearestInCore(s state, p vec) vec {
	local := s.Rotation.Inverse().Rotate(p.Sub(s.Position))
	for i := range local {
		local[i] = mgl32.Clamp(local[i], -b.half[i], b.half[i])
	}
	return s.Rotation.Rotate(local).Add(s.Position)
}

func TestOverlapAgreesWithAlternatingProjection(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 7))
	square := must(physics.Surface([]vec{{-0.4, 0, -0.4}, {-0.4, 0, 0.4}, {0.4, 0, 0.4}, {0.4, 0, -0.4}}, []uint32{0, 1, 2, 0, 2, 3}))
	kinds := []rounded{
		{ball(0.25), vec{}, 0.25},
		{capsule(0.1, 0.5), vec{0, 0.5, 0}, 0.1},
		{box(0.4, 0.1, 0.25), vec{0.4, 0.1, 0.25}, 0},
		{square, vec{0.4, 0, 0.4}, 0},
	}
	for i := range 3200 {
		a, b := kinds[i%4], kinds[i/4%4]
		if a.shape == square && b.shape == square {
			continue
		}
		here := state{Position: randomDirection(r).Mul(0.2 + 0.5*r.Float32()), Rotation: randomRotation(r)}
		there := state{Rotation: randomRotation(r)}
		var p, q vec
		for range 300 {
			p = a.nearestInCore(here, q)
			q = b.nearestInCore(there, p)
		}
		// The projections close in slowly on shapes that barely meet.
		gap := p.Sub(q).Len() - a.radius - b.radius
		if gap > -1e-3 && gap < 0.01 && p.Sub(q).Len() > 1e-6 {
			continue
		}
		l := inSpace(t)
		l.add(def{Kind: physics.Static, Shape: b.shape, State: there})
		if met := len(l.Overlap(a.shape, here.Position, here.Rotation)) > 0; met != (gap < 0.01) {
			t.Errorf("case %d: overlap %v with a gap of %g", i, met, gap)
		}
	}
}
