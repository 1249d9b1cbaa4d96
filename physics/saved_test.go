package physics_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	fields "github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// scene is all that a game would save.
type scene struct {
	World  *physics.World `state:"required"`
	Mover  physics.Mover
	Shapes []*physics.Shape `state:"shared"`
}

// busyScene has a surface, compounds, rods, sleepers, a sensor, a crowd and every kind of joint, among some loose bodies.
func busyScene(t *testing.T, loose int) *scene {
	l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
	s := &scene{World: l.World, Mover: physics.Mover{Position: vec{-2, 0.5, 0}}}
	pair := must(physics.Compound(physics.Part{Shape: box(0.2, 0.1, 0.1)}, physics.Part{Shape: ball(0.15), Position: vec{0.3}}))
	s.Shapes = []*physics.Shape{box(0.2, 0.15, 0.1), ball(0.15), must(physics.Capsule(0.1, 0.2)), pair, box(0.6, 0.01, 0.01)}
	corners := []vec{{-9, 0.3, -9}, {-9, 0, 9}, {9, 0.3, 9}, {9, 0, -9}, {}}
	l.add(def{Kind: physics.Static, Shape: must(physics.Surface(corners, []uint32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}))})
	l.add(def{Kind: physics.Static, Shape: box(1, 0.3, 1), State: at(4, 0, 4)})
	l.add(def{Kind: physics.Static, Shape: ball(1), Sensor: true})
	l.add(def{Kind: physics.Kinematic, Shape: pair, State: state{Position: vec{2, 0.2, 0}, Velocity: vec{-0.3}}})
	for i := range 3 {
		l.add(def{Shape: s.Shapes[0], State: at(4, 0.45+0.3*float32(i), 4)})
	}
	for range 8 {
		l.add(def{Shape: s.Shapes[1], State: at(-4, 0.3, -4)})
	}
	var above physics.BodyID
	for i, kind := range []physics.JointKind{physics.Ball, physics.Hinge, physics.Slider, physics.Weld, physics.Distance} {
		link := l.add(def{Shape: s.Shapes[i], State: at(0.6*float32(i), 2, 3), Density: 100 * float32(1+20*i)})
		joint := l.JointAt(link, above, vec{0.6*float32(i) - 0.3, 2, 3}, vec{0, 0, 1})
		joint.Kind, joint.Friction, joint.BreakForce, above = kind, 0.1, 3e3*float32(i), link
		if kind == physics.Hinge {
			joint.Twist, joint.Motor = physics.Range{Low: -4, High: 4}, physics.Motor{Speed: 1, MaxForce: 5}
		}
		if kind == physics.Slider || kind == physics.Distance {
			joint.Travel, joint.Spring = physics.Range{High: 0.5}, physics.Spring{Frequency: 2}
			joint.Motor = physics.Motor{Speed: 1, MaxForce: 5, Servo: true, Target: 0.2}
		}
		must(l.AddJoint(joint))
	}
	l.dropShards(loose, 0.2)
	return s
}

// play meddles, steps and queries, and returns what the queries found.
func (s *scene) play(seed uint64) (found []any) {
	w, r := s.World, rand.New(rand.NewPCG(seed, 1))
	ids := slices.Collect(w.Bodies())
	if len(ids) > 8 && len(s.Shapes) > 0 {
		id, shape, way := ids[7+r.IntN(len(ids)-7)], s.Shapes[r.IntN(len(s.Shapes))], randomDirection(r)
		switch r.IntN(24) {
		case 0:
			w.Remove(id)
		case 1, 2:
			_, _ = w.Add(def{Shape: shape, State: state{Position: way.Add(vec{0, 1.5}), Spin: way.Mul(40)}, Asleep: r.IntN(3) == 0})
		case 3:
			w.SetEnabled(id, r.IntN(2) == 0)
		case 4:
			_ = w.SetKind(id, physics.Kind(r.IntN(5)%3))
		case 5:
			_ = w.SetShape(id, shape, mesh.Mass{})
		case 6:
			w.SetFilter(id, physics.Filter{Layers: 1 << r.IntN(2), Ignores: 2})
		case 7:
			_ = w.SetState(id, state{Position: way})
		case 8:
			w.ApplyImpulse(id, way.Mul(30), way)
		}
	}
	w.Step(tick)
	_ = w.Move(&s.Mover, vec{1.5}, tick)
	for _, shape := range s.Shapes {
		from := randomDirection(r).Add(vec{0, 2})
		ray, _ := w.Raycast(from, vec{0.1, -1}, 9)
		cast, _ := w.Cast(shape, from, mgl32.Quat{}, vec{0, -1, 0.2}, 9, physics.Filter{})
		found = append(found, ray.Point, ray.Normal, cast.Point, cast.Normal, len(w.Overlap(shape, cast.Point, mgl32.Quat{})))
	}
	for c := range w.Contacts() {
		found = append(found, c.Point, c.Force)
	}
	return append(found, len(w.SensorsAround(&s.Mover)))
}

func (s *scene) save() []byte { return fields.Format{}.Append(nil, s) }

func load(file []byte) (*scene, error) {
	s := new(scene)
	_, err := fields.Format{}.Read(file, s, 64<<20)
	return s, err
}

func TestAWorldThatIsReadOrCopiedGoesOnTheSame(t *testing.T) {
	for seed, loose := range []int{10, 30, 120} {
		plain, other := busyScene(t, loose), busyScene(t, loose)
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		var digests fields.Digests
		for step := range 6000 / (10 + loose) {
			switch r.IntN(8) {
			case 0:
				var err error
				if other, err = load(other.save()); err != nil {
					t.Fatalf("%d bodies, step %d: %v", loose, step, err)
				}
			case 1:
				other = fields.Clone(other)
			}
			other.World.SetWorkers(r.IntN(3))
			turn := r.Uint64()
			if !slices.Equal(plain.play(turn), other.play(turn)) || digests.Hash(plain) != digests.Hash(other) {
				t.Fatalf("%d bodies: the worlds part at step %d", loose, step)
			}
		}
	}
}

func TestAnIdleStepLeavesTheHashAlone(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	l.add(def{Kind: physics.Static, Shape: ball(1), Sensor: true})
	l.settle(2, l.add(def{Shape: box(0.2, 0.2, 0.2), State: at(0, 0.3, 0)}))
	l.Step(tick)
	var digests fields.Digests
	before := digests.Hash(l.World)
	if l.Step(2 * tick); digests.Hash(l.World) != before {
		t.Error("the hash has changed")
	}
}

var tamperings = flag.Int("tamperings", 1000, "random changes to try on a saved world")

func TestADamagedWorldIsRefusedOrHarmless(t *testing.T) {
	s, r := busyScene(t, 4), rand.New(rand.NewPCG(uint64(*tamperings), 3))
	for turn := range uint64(45) {
		s.play(turn)
	}
	file, refused := s.save(), 0
	for range *tamperings {
		changed, at := slices.Clone(file), r.IntN(len(file))
		changed[at] = [...]byte{0, 0xff, 0x7f, 0x48, file[at] + 1, file[at] - 1, byte(r.Uint32())}[r.IntN(7)]
		damaged, err := load(changed)
		if panicked := new(task.Panic); errors.As(err, &panicked) {
			t.Errorf("with byte %d as %#x, a check fails: %v", at, changed[at], err)
		}
		if err != nil {
			refused++
			continue
		}
		if err := task.Try(func() { damaged.exercise(r.Uint64()) }); err != nil {
			t.Fatalf("with byte %d as %#x: %v", at, changed[at], err)
		}
	}
	if refused == 0 || refused == *tamperings {
		t.Errorf("%d were refused", refused)
	}
}

// exercise plays a little and takes the world apart. It panics if a body has no place.
func (s *scene) exercise(seed uint64) {
	for turn := range uint64(3) {
		s.play(seed + turn)
	}
	for id := range s.World.Bodies() {
		if now, _ := s.World.State(id); !geom.Finite(now.Position.Len(), now.Rotation.Len(), now.Velocity.Len(), now.Spin.Len()) {
			panic(fmt.Sprintf("a body has come to %+v", now))
		}
		s.World.Remove(id)
	}
	s.World.Step(tick)
}
