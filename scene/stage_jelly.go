package scene

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/physics/soft"
)

// The tank stands in the plane z = 0, around x = 0.
const (
	tankHalfWidth = 2.3
	tankHalfDepth = 0.14
	tankFloor     = 0.7
	tankRim       = 3.2
	tankCeiling   = 9 // out of sight, so that jellies can drop in
)

const (
	mostJellies   = 150 // Space adds none beyond this, though cuts may
	smallestJelly = 0.003
	jellyRoom     = 0.4 // the radius that a new jelly needs clear
	jellyParting  = 0.7 // m/s
)

func jellyStage() stage {
	return stage{
		name: "jelly", hint: "Drag to slice the jellies. Space drops more, and G stretches one.",
		home:  Camera{Target: mgl32.Vec3{0, 1.95, 0}, Pitch: 0.04, Distance: 4.3},
		build: buildJelly,
	}
}

// tank holds soft bodies in a plane.
type tank struct {
	world   *World
	soft    *soft.World
	jellies []jelly // oldest first
	dropped int
	held    soft.Node // of no body while nothing is held
	hand    mgl32.Vec2
}

type jelly struct {
	id    soft.BodyID
	color mgl32.Vec3
}

func buildJelly(w *World) {
	w.flatGround(paint("floor", 0.5, 0.42, 0.36, 0.9))
	block := func(name string, at, size mgl32.Vec3, r, g, b float32) {
		w.place(assets.Block(name, size, paint(name, r, g, b, 0.5), assets.Plain), stone, placing{at: at, scenery: true})
	}
	block("wall", mgl32.Vec3{0, 0, -1.2}, mgl32.Vec3{14, 6, 0.2}, 0.2, 0.42, 0.45)
	block("stand", mgl32.Vec3{}, mgl32.Vec3{2*tankHalfWidth + 0.1, tankFloor - 0.1, 0.5}, 0.25, 0.11, 0.05)
	block("counter", mgl32.Vec3{0, tankFloor - 0.1, 0}, mgl32.Vec3{2*tankHalfWidth + 0.4, 0.1, 0.7}, 0.85, 0.8, 0.72)
	t := &tank{world: w, soft: soft.NewWorld(soft.WorldOptions{
		Low: mgl32.Vec2{-tankHalfWidth, tankFloor}, High: mgl32.Vec2{tankHalfWidth, tankCeiling},
	})}
	const columns, rows, apart = 5, 6, 0.86
	for i := range columns * rows {
		column, row := float32(i%columns), i/columns
		t.drop(mgl32.Vec2{(column-2)*apart + 0.3*float32(row%2) - 0.15, tankFloor + 0.6 + apart*float32(row)})
	}
	w.toy = t
}

// onTank returns where the ray from eye through a point meets the tank's plane.
func onTank(eye, through mgl32.Vec3) (mgl32.Vec2, bool) {
	ray := through.Sub(eye)
	along := -eye[2] / ray[2]
	at := eye.Add(ray.Mul(along)).Vec2()
	return at, along > 0 && geom.Finite(at[0], at[1])
}

func strokeOnTank(s *blade) (from, to mgl32.Vec2, ok bool) {
	if s == nil {
		return from, to, false
	}
	from, starts := onTank(s.eye.Vec3(), s.eye.Add(s.from).Vec3())
	to, ends := onTank(s.eye.Vec3(), s.eye.Add(s.to).Vec3())
	return from, to, starts && ends
}

func (t *tank) do(c Command) bool {
	at, pointed := onTank(c.Eye, c.To)
	switch c.Action {
	case Cut:
		t.world.aim = nil
		t.slice(newBlade(c))
	case Throw:
		if t.full() {
			t.world.tell("The tank is full: R starts again")
		} else if pointed {
			t.drop(at)
		}
	case Grab:
		if t.held = (soft.Node{}); pointed {
			t.grab(at)
		}
	case Drag:
		if pointed {
			t.hand = insideTank(at, 0)
		}
	case Release:
		t.held = soft.Node{}
	case Charge, Dig, Build, ResizeBrush: // they mean nothing here
	default:
		return false
	}
	return true
}

func insideTank(at mgl32.Vec2, margin float32) mgl32.Vec2 {
	return mgl32.Vec2{
		mgl32.Clamp(at[0], margin-tankHalfWidth, tankHalfWidth-margin),
		mgl32.Clamp(at[1], tankFloor+margin, tankCeiling-margin),
	}
}

// drop adds a jelly at the first clear place at or above a point.
func (t *tank) drop(at mgl32.Vec2) {
	for at = insideTank(at, jellyRoom); t.crowded(at); {
		if at[1] += jellyRoom / 2; at[1] > tankCeiling-jellyRoom {
			return
		}
	}
	random := t.world.random
	outline := jellyOutline(t.dropped+t.dropped/5, at, 0.26+0.09*random.Float64(), 2*math.Pi*random.Float64())
	id := surely(t.soft.Add(soft.BodyDef{Outline: outline, Wobble: 5, Friction: 0.2}))
	t.jellies = append(t.jellies, jelly{id, jellyFlavours[t.dropped%len(jellyFlavours)]})
	t.dropped++
	t.world.handled++
}

func (t *tank) area() (sum float32) {
	for _, j := range t.jellies {
		state, _ := t.soft.State(j.id)
		sum += state.Area
	}
	return sum
}

// full reports whether the pile is as many as can be afforded, or would heap well over the rim.
func (t *tank) full() bool {
	return len(t.jellies) >= mostJellies || t.area() > 2*tankHalfWidth*(tankRim-tankFloor)
}

func (t *tank) crowded(at mgl32.Vec2) bool {
	_, inside := t.soft.BodyAt(at)
	return inside || slices.ContainsFunc(t.jellies, func(j jelly) bool {
		nearest, _ := t.soft.ClosestPoint(j.id, at)
		return nearest.Sub(at).Len() < jellyRoom
	})
}

// jellyOutline returns a disc, star, rounded square, bean or cross that reaches about radius from its centre.
func jellyOutline(shape int, centre mgl32.Vec2, radius, turn float64) []mgl32.Vec2 {
	const shapes, star, bean = 5, 1, 3
	nodes := 24
	if shape %= shapes; shape == star {
		nodes = 30 // the same number on each arm
	}
	outline, rotation := make([]mgl32.Vec2, nodes), mgl32.Rotate2D(float32(turn))
	for i := range outline {
		angle := 2 * math.Pi * float64(i) / float64(nodes)
		y, x := math.Sincos(angle)
		reach := radius * [shapes]float64{
			0.85,
			0.84 + 0.22*math.Cos(5*angle),
			0.78 / math.Pow(x*x*x*x+y*y*y*y, 0.25),
			1 / math.Cbrt(math.Abs(x*x*x)+math.Abs(y*y*y)),
			0.84 + 0.22*math.Cos(4*angle),
		}[shape]
		if x, y = x*reach, y*reach; shape == bean { // a blunt oval, wrapped round an arc
			arc := 1.05 * radius
			sin, cos := math.Sincos(x / arc)
			x, y = (arc+0.5*y)*sin, (arc+0.5*y)*cos-0.85*arc
		}
		outline[i] = centre.Add(rotation.Mul2x1(mgl32.Vec2{float32(x), float32(y)}))
	}
	return outline
}

func (t *tank) slice(stroke *blade) {
	from, to, ok := strokeOnTank(stroke)
	if !ok {
		return
	}
	w, across := t.world, leftOf(to.Sub(from))
	w.trails = append(w.trails, trail{stroke, w.steps})
	var whole, pieces []jelly
	for _, j := range t.jellies {
		ids := t.soft.Slice(j.id, from, to)
		if ids == nil {
			whole = append(whole, j)
			continue
		}
		w.tally.Slices++
		for _, id := range ids {
			state, _ := t.soft.State(id)
			middle := middleOf(state.Outline)
			droplet := speck{position: geom.From(middle.Vec3(0)), velocity: geom.V(0, 1, 0.6), color: j.color, radius: 0.014, life: 0.5}
			if w.specks.burst(6, droplet, 0.05, 1.5); state.Area < smallestJelly {
				w.tally.MassRemoved += float64(state.Mass)
				t.soft.Remove(id)
				continue
			}
			t.soft.Push(id, across.Mul(float32(math.Copysign(jellyParting, float64(middle.Sub(from).Dot(across))))))
			pieces = append(pieces, jelly{id, j.color})
		}
		if t.held.Body == j.id {
			t.held = soft.Node{}
		}
	}
	t.jellies = slices.Concat(whole, pieces)
}

func (t *tank) grab(at mgl32.Vec2) {
	id, found := t.soft.BodyAt(at)
	if !found {
		t.world.tell("Point at a jelly, then hold G")
		return
	}
	state, _ := t.soft.State(id)
	t.held, t.hand = soft.Node{Body: id}, at
	t.world.handled++
	for i, p := range state.Outline {
		if p.Sub(at).Len() < state.Outline[t.held.Index].Sub(at).Len() {
			t.held.Index = i
		}
	}
}

func (t *tank) step(dt float32) {
	if t.held.Body != 0 {
		t.soft.Pull(t.held, t.hand)
	}
	t.soft.Step(dt)
}

func (t *tank) hash(to io.Writer) {
	for _, j := range t.jellies {
		state, _ := t.soft.State(j.id)
		// Values of fixed size always encode, and a hash never fails to take them.
		_ = binary.Write(to, binary.LittleEndian, append(state.Outline, state.Velocity))
	}
}

// leftOf returns the unit vector a quarter turn left of v, or zero if v is.
func leftOf(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{-v[1], v[0]}.Mul(1 / max(v.Len(), 1e-9)) }

func middleOf(points []mgl32.Vec2) (middle mgl32.Vec2) {
	for _, p := range points {
		middle = middle.Add(p.Mul(1 / float32(len(points))))
	}
	return middle
}
