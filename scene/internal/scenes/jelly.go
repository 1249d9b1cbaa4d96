package scenes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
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

func init() {
	stage.Register(stage.Scene{
		Name: "jelly", Order: 7, Summary: "Soft bodies in a tank, to slice and stretch",
		Hint:   "Drag to slice the jellies. Space drops more, and G stretches one.",
		Home:   play.Camera{Target: mgl32.Vec3{0, 1.95, 0}, Pitch: 0.04, Distance: 4.3},
		Planar: true, Build: func(s *stage.Stage) { s.Add(buildJelly(s)) },
	})
}

// tank holds soft bodies in a plane.
type tank struct {
	stage *stage.Stage
	tankState
	hands
}

func buildJelly(s *stage.Stage) *tank {
	landscape.Room{
		Area: landscape.Area{Low: mgl32.Vec2{-7.2, -1.1}, High: mgl32.Vec2{7.2, 8.5}}, Backdrop: 3,
		Wall: mgl32.Vec3{0.2, 0.42, 0.45}, Floor: mgl32.Vec3{0.5, 0.42, 0.36}, Paving: 0.6,
	}.Settle(s)
	block := func(name string, at, size mgl32.Vec3, r, g, b float32) {
		s.Place(assets.Block(name, size, stage.Paint(name, r, g, b, 0.5), assets.Plain), stone, stage.Placing{At: at, Hold: stage.Always})
	}
	block("stand", mgl32.Vec3{}, mgl32.Vec3{2*tankHalfWidth + 0.1, tankFloor - 0.1, 0.5}, 0.25, 0.11, 0.05)
	block("counter", mgl32.Vec3{0, tankFloor - 0.1, 0}, mgl32.Vec3{2*tankHalfWidth + 0.4, 0.1, 0.7}, 0.85, 0.8, 0.72)
	t := &tank{stage: s}
	t.Soft.World = soft.NewWorld(soft.WorldOptions{Low: mgl32.Vec2{-tankHalfWidth, tankFloor}, High: mgl32.Vec2{tankHalfWidth, tankCeiling}})
	const columns, rows, apart = 5, 6, 0.86
	for i := range columns * rows {
		column, row := float32(i%columns), i/columns
		t.drop(mgl32.Vec2{float32((column-2)*apart) + float32(0.3*float32(row%2)) - 0.15, tankFloor + 0.6 + float32(apart*float32(row))})
	}
	s.Views = []stage.View{{Name: "nodes and contacts", Draw: t.drawContacts}}
	return t
}

// onTank returns where the ray from eye through a point meets the tank's plane.
func onTank(eye, through mgl32.Vec3) (mgl32.Vec2, bool) {
	ray := through.Sub(eye)
	along := -eye[2] / ray[2]
	at := fmath.AddScaled(eye, ray, along)
	return at.Vec2(), along > 0 && fmath.Len(at) < 1e4
}

func strokeOnTank(c play.Command) (from, to mgl32.Vec2, ok bool) {
	from, starts := onTank(c.Eye, c.From)
	to, ends := onTank(c.Eye, c.To)
	return from, to, starts && ends && from != to
}

func (t *tank) Do(c play.Command) bool {
	at, pointed := onTank(c.Eye, c.To)
	switch c.Action {
	case play.Aim, play.Sheathe:
		t.aim = c
		return false // the blade draws itself
	case play.Cut:
		t.aim = play.Command{}
		t.slice(c)
		return false
	case play.Throw:
		if t.full() {
			t.stage.Tell("The tank is full: R starts again")
		} else if pointed {
			t.stage.Remember()
			t.drop(at)
		}
	case play.Grab:
		t.Held = soft.Node{}
		if pointed {
			t.grab(at)
		}
	case play.Drag:
		if pointed {
			t.Hand = insideTank(at, 0)
		}
	case play.Release:
		t.Held = soft.Node{}
	case play.Charge, play.Dig, play.Build, play.ResizeBrush: // they mean nothing here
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
		at[1] += jellyRoom / 2
		if at[1] > tankCeiling-jellyRoom {
			return
		}
	}
	random := t.stage.Random
	outline := jellyOutline(t.Dropped+t.Dropped/5, at, 0.26+float64(0.09*random.Float64()), 2*math.Pi*random.Float64())
	id := stage.Must(t.Soft.Add(soft.BodyDef{Outline: outline, Wobble: 5, Friction: 0.2}))
	t.Jellies = append(t.Jellies, jelly{ID: id, Color: jellyFlavours[t.Dropped%len(jellyFlavours)]})
	t.Dropped++
}

func (t *tank) area() (sum float32) {
	for _, j := range t.Jellies {
		state, _ := t.Soft.State(j.ID)
		sum += state.Area
	}
	return sum
}

// full reports whether the pile is as many as can be afforded, or would heap well over the rim.
func (t *tank) full() bool {
	return len(t.Jellies) >= mostJellies || t.area() > 2*tankHalfWidth*(tankRim-tankFloor)
}

func (t *tank) crowded(at mgl32.Vec2) bool {
	_, inside := t.Soft.BodyAt(at)
	return inside || slices.ContainsFunc(t.Jellies, func(j jelly) bool {
		nearest, _ := t.Soft.ClosestPoint(j.ID, at)
		return fmath.Len(nearest.Sub(at)) < jellyRoom
	})
}

// jellyOutline returns a disc, star, rounded square, bean or cross that reaches about radius from its centre.
func jellyOutline(shape int, centre mgl32.Vec2, radius, turn float64) []mgl32.Vec2 {
	const shapes, star, bean = 5, 1, 3
	nodes := 24
	shape %= shapes
	if shape == star {
		nodes = 30 // the same number on each arm
	}
	outline := make([]mgl32.Vec2, nodes)
	for i := range outline {
		angle := 2 * math.Pi * float64(i) / float64(nodes)
		y, x := fmath.Sincos(angle)
		reach := radius * [shapes]float64{
			0.85,
			0.84 + float64(0.22*fmath.Cos(float64(5*angle))),
			0.78 / fmath.Pow(float64(x*x*x*x)+float64(y*y*y*y), 0.25),
			1 / fmath.Cbrt(math.Abs(x*x*x)+math.Abs(y*y*y)),
			0.84 + float64(0.22*fmath.Cos(float64(4*angle))),
		}[shape]
		x, y = x*reach, y*reach
		if shape == bean { // a blunt oval, wrapped round an arc
			arc := float64(1.05 * radius)
			sin, cos := fmath.Sincos(x / arc)
			x, y = (arc+float64(0.5*y))*sin, float64((arc+float64(0.5*y))*cos)-float64(0.85*arc)
		}
		outline[i] = centre.Add(vec.Turned(mgl32.Vec2{float32(x), float32(y)}, float32(turn)))
	}
	return outline
}

func (t *tank) slice(c play.Command) {
	from, to, ok := strokeOnTank(c)
	crossed := func(j jelly) bool {
		state, _ := t.Soft.State(j.ID)
		return len(chords(state.Outline, from, to)) > 0
	}
	if !ok || !slices.ContainsFunc(t.Jellies, crossed) {
		return
	}
	t.stage.Remember()
	t.stage.Play(play.Sound{Kind: play.BiteSound, Material: melon.Name, Position: fmath.Scale(from.Add(to), 0.5).Vec3(0), Size: 0.5, Energy: 10})
	across := leftOf(to.Sub(from))
	var whole, pieces []jelly
	for _, j := range t.Jellies {
		ids := t.Soft.Slice(j.ID, from, to)
		if ids == nil {
			whole = append(whole, j)
			continue
		}
		t.stage.Tally.Slices++
		for _, id := range ids {
			state, _ := t.Soft.State(id)
			middle := middleOf(state.Outline)
			droplet := specks.Speck{Position: middle.Vec3(0), Velocity: mgl32.Vec3{0, 1, 0.6}, Color: j.Color, Radius: 0.014, Life: 0.5}
			t.stage.Specks.Burst(6, droplet, 0.05, 1.5)
			if state.Area < smallestJelly {
				t.MassRemoved += float64(state.Mass)
				t.Soft.Remove(id)
				continue
			}
			t.Soft.Push(id, fmath.Scale(across, float32(math.Copysign(jellyParting, float64(fmath.Dot(middle.Sub(from), across))))))
			pieces = append(pieces, jelly{ID: id, Color: j.Color})
		}
		if t.Held.Body == j.ID {
			t.Held = soft.Node{}
		}
	}
	t.Jellies = slices.Concat(whole, pieces)
}

func (t *tank) grab(at mgl32.Vec2) {
	id, found := t.Soft.BodyAt(at)
	if !found {
		t.stage.Tell("Point at a jelly, then hold G")
		return
	}
	state, _ := t.Soft.State(id)
	t.stage.Remember()
	t.Held, t.Hand = soft.Node{Body: id}, at
	for i, p := range state.Outline {
		if fmath.Len(p.Sub(at)) < fmath.Len(state.Outline[t.Held.Index].Sub(at)) {
			t.Held.Index = i
		}
	}
}

func (t *tank) Step(dt float32) {
	if t.Held.Body != 0 {
		t.Soft.Pull(t.Held, t.Hand)
	}
	for i, j := range t.Jellies {
		state, _ := t.Soft.State(j.ID)
		t.Jellies[i].before = state.Outline
	}
	t.Soft.Step(dt)
}

func (t *tank) Holdings() (bodies int, massRemoved float64) { return len(t.Jellies), t.MassRemoved }

// leftOf returns the unit vector a quarter turn left of v, or zero if v is.
func leftOf(v mgl32.Vec2) mgl32.Vec2 {
	return fmath.Scale(mgl32.Vec2{-v[1], v[0]}, 1/max(fmath.Len(v), 1e-9))
}

func middleOf(points []mgl32.Vec2) (middle mgl32.Vec2) {
	for _, p := range points {
		middle = fmath.AddScaled(middle, p, 1/float32(len(points)))
	}
	return middle
}
