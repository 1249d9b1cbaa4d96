package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

type (
	vec   = mgl32.Vec3
	def   = physics.BodyDef
	state = physics.State
)

const tick = 1.0 / 60

// lab is a world that fails its test on any error.
type lab struct {
	*physics.World
	t      *testing.T
	ground physics.BodyID
}

// must unwraps a result that a test's own constants can't get wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func box(x, y, z float32) *physics.Shape { return must(physics.Box(vec{x, y, z})) }
func ball(radius float32) *physics.Shape { return must(physics.Sphere(radius)) }
func at(x, y, z float32) state           { return state{Position: vec{x, y, z}} }

func inSpace(t *testing.T) lab {
	t.Helper()
	return lab{World: physics.NewWorld(physics.WorldOptions{Gravity: &vec{}}), t: t}
}

func onGround(t *testing.T, options physics.WorldOptions) lab {
	t.Helper()
	l := lab{World: physics.NewWorld(options), t: t}
	l.ground = l.add(def{Kind: physics.Static, Shape: box(50, 1, 50), State: at(0, -1, 0)})
	return l
}

func (l lab) add(d def) physics.BodyID {
	l.t.Helper()
	id, err := l.Add(d)
	if err != nil {
		l.t.Fatal(err)
	}
	return id
}

func (l lab) state(id physics.BodyID) state {
	l.t.Helper()
	s, ok := l.State(id)
	if !ok {
		l.t.Fatal("the body is gone")
	}
	return s
}

func (l lab) run(seconds float64) {
	for range int(math.Round(seconds / tick)) {
		l.Step(tick)
	}
}

// settle steps until the bodies sleep, which they must in time.
func (l lab) settle(seconds float64, ids ...physics.BodyID) {
	l.t.Helper()
	steps := 0
	for _, id := range ids {
		for ; !l.Asleep(id); steps++ {
			if float64(steps)*tick > seconds {
				l.t.Fatalf("still awake after %g s: %+v", seconds, l.state(id))
			}
			l.Step(tick)
		}
	}
}

func (l lab) near(what string, got float32, want, tolerance float64) {
	l.t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		l.t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func randomDirection(r *rand.Rand) vec {
	return vec{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
}

func randomRotation(r *rand.Rand) mgl32.Quat {
	return mgl32.QuatRotate(r.Float32()*2*math.Pi, randomDirection(r))
}

// dropShards adds a column of random hulls of about this radius.
func (l lab) dropShards(count int, radius float32) ([]physics.BodyID, []*physics.Shape) {
	r := rand.New(rand.NewPCG(7, 8))
	ids, shapes := make([]physics.BodyID, count), make([]*physics.Shape, count)
	for i := range ids {
		points := make([]vec, 8+r.IntN(8))
		for j := range points {
			d := randomDirection(r).Mul(radius)
			points[j] = vec{d[0], 0.7 * d[1], 0.5 * d[2]}
		}
		place := vec{float32(i % 4), float32(i/16) + 0.5, float32(i / 4 % 4)}.Mul(2 * radius)
		shapes[i] = must(physics.Hull(points))
		ids[i] = l.add(def{Shape: shapes[i], State: state{Position: place, Rotation: randomRotation(r)}})
	}
	return ids, shapes
}

// lowest returns the height of the lowest point of a body's hulls.
func (l lab) lowest(id physics.BodyID, shape *physics.Shape) float32 {
	s, low := l.state(id), float32(math.MaxFloat32)
	for _, hull := range shape.Hulls() {
		for _, p := range hull.Positions {
			low = min(low, s.Position.Y()+s.Rotation.Rotate(p).Y())
		}
	}
	return low
}
