package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	rushGravity    = 2.2 // m/s², so that things float at the top of their arc
	rushDrag       = 1   // per second, so that they come fast and then linger within reach
	flightTime     = 2.1 // s from the gate to the player's reach
	volleyInterval = 3.4 // s
	volleysInRound = 8
	roundRest      = 5   // s after the last volley's time is up
	lingering      = 1.2 // s that a piece lies on the ground

	hurledLayer = 1 << 1
	hurledTag   = 1
)

var (
	rushGate  = mgl32.Vec3{0, 1.1, -12}
	rushReach = mgl32.Vec3{0, 1.95, 0.9} // where the volleys are aimed
)

func init() {
	stage.Register(stage.Scene{
		Name: "rush", Order: 9, Summary: "Things are hurled at you: slow time, and cut them all",
		Hint:       "Hold Shift as they come, and slash again and again. Every part scores.",
		Home:       play.Camera{Target: mgl32.Vec3{0, 1.85, 0}, Pitch: 0.03, Distance: 5.4},
		LongLayers: hurledLayer,
		Options: destruct.Options{
			Physics: physics.WorldOptions{Gravity: &mgl32.Vec3{0, -rushGravity, 0}}, MaxBodies: 700, DustSize: 0.04,
			Cuts: destruct.CutOptions{PartingSpeed: 0.9, DragSpeed: 0.4}, Breaks: destruct.BreakOptions{MaxPieces: 20, Generations: 1},
		},
		Build: func(s *stage.Stage) { s.Add(buildRush(s)) },
	})
}

// rush hurls volleys at the player, and keeps the score.
type rush struct {
	stage *stage.Stage
	props []destruct.PropDef
	robot destruct.CharacterDef
	best  int32 // undo and a reset leave it
	round
}

type round struct {
	Volleys int32   // so far
	Wait    float32 // s until the next
	Parts   int32
}

func buildRush(s *stage.Stage) *rush {
	buildAvenue(s)
	r := &rush{stage: s, round: round{Wait: 1.6}}
	hurled := physics.Filter{Layers: hurledLayer}
	add := func(prop assets.Prop, material fracture.Material) {
		def := stage.Def(prop, material)
		def.Tag, def.Filter, def.Debris = hurledTag, hurled, true
		def.MaxHulls, def.Damping = 2, rushDrag
		r.props = append(r.props, stage.Must(destruct.Prepare(def)))
	}
	add(assets.Melon(), melon)
	add(stage.Scaled(assets.Crate(), 0.85), wood)
	add(assets.Block("pillar", mgl32.Vec3{0.36, 1.7, 0.36}, stage.Paint("marble", 0.78, 0.75, 0.7, 0.35), assets.Veins), stone)
	robot := assets.Robot()
	r.robot = destruct.CharacterDef{
		Rig: robot.Rig, Animation: animationLike(robot.Rig, "idle"), Airborne: true, AsDrawn: true,
		Data: &stage.Look{Name: robot.Name, Grain: robot.Grain}, Tag: hurledTag, Filter: hurled,
	}
	return r
}

// buildAvenue lines the way from the gate with lanterns on posts.
func buildAvenue(s *stage.Stage) {
	avenue := play.Court{Low: mgl32.Vec2{-5, -16}, High: mgl32.Vec2{5, 8}, Color: mgl32.Vec3{0.2, 0.2, 0.22}, Paving: 1}
	landscape.Meadow{Clearing: landscape.Around(18), CellSize: 0.5, Court: avenue, Hard: true}.Settle(s)
	red, black := stage.Paint("vermilion", 0.62, 0.05, 0.02, 0.45), stage.Paint("lacquer", 0.03, 0.025, 0.025, 0.4)
	gate, post := vec.Level(rushGate), mgl32.Vec3{0.5, 5, 0.5}
	for _, side := range [2]float32{-1, 1} {
		s.Fixture("gatepost", gate.Add(mgl32.Vec3{float32(side * 3.4), 0, 0}), post, red, wood)
		for i := range 4 {
			top := s.Plinth(mgl32.Vec3{side * 4.4, 0, 0.5 - float32(3*float32(i))}, 0.55, 1.1)
			s.Place(stage.Scaled(assets.Lantern(), 1.5), wood, stage.Placing{At: top, Hold: stage.Foot, Set: true})
		}
	}
	lintel := assets.Block("lintel", mgl32.Vec3{8.4, 0.45, 0.5}, red, assets.Plain)
	top := s.Place(lintel, wood, stage.Placing{At: gate.Add(vec.Up(post[1])), Hold: stage.Ends, Set: true})
	s.Fixture("lintel", top, mgl32.Vec3{9.6, 0.28, 0.8}, black, wood)
}

func (r *rush) Step(dt float32) {
	for _, e := range r.stage.World.Events() {
		if e.Kind == destruct.Severed && e.Tag == hurledTag {
			r.score(e)
		}
	}
	if dt == 0 {
		return
	}
	r.tend(dt)
	r.Wait -= dt
	switch {
	case r.Wait > 0:
	case r.Volleys < volleysInRound:
		r.hurlVolley()
	default:
		r.stage.Tell("Round over: %s, and your best is %d", stage.Count(int(r.Parts), "part"), r.best)
		r.round = round{Wait: roundRest, Parts: r.Parts}
	}
}

// score counts the parts that a cut adds.
func (r *rush) score(e destruct.Event) {
	r.Parts += int32(max(len(e.Children)-1, 0))
	r.best = max(r.best, r.Parts)
}

// tend lets the robots fall, since a living character keeps its velocity, and clears away what has landed.
func (r *rush) tend(dt float32) {
	world := r.stage.World
	for p := range world.Pieces() {
		switch landed := p.Centre()[1] < 0.6 && p.Age > lingering; {
		case p.Tag != hurledTag || p.Fade > 0:
		case p.Alive && p.Position[1] <= 0.1 && p.Velocity[1] < 0:
			r.stage.Check("robot", world.SetKind(p.ID, physics.Dynamic))
		case p.Alive:
			p.Velocity = fmath.Scale(p.Velocity, 1-float32(rushDrag*dt)).Sub(vec.Up(float32(rushGravity * dt)))
			r.stage.Check("robot", world.SetState(p.ID, p.State))
		case landed || p.Asleep:
			world.Fade(p.ID)
		}
	}
}

// hurlVolley sends more things as the round goes on, side by side so that they don't meet.
func (r *rush) hurlVolley() {
	const lane = 1.45 // m
	if r.Volleys == 0 {
		r.Parts = 0
	}
	random, count := r.stage.Random, min(2+int(r.Volleys)/2, 4)
	robotLane := -1
	if r.Volleys%2 == 1 {
		robotLane = random.IntN(count)
	}
	for i := range count {
		aside := mgl32.Vec3{float32(lane * (float32(i) - float32(float32(count-1)/2))), 0, 0}
		from, to := rushGate.Add(aside), rushReach.Add(aside).Add(vec.Up(float32(0.6*random.Float32())-0.3))
		state := physics.State{Position: from, Velocity: launch(to.Sub(from))}
		if i == robotLane {
			robot := r.robot
			robot.State = state
			robot.Position[1] -= 0.95 // from its middle to its feet
			r.stage.Cast(robot)
			continue
		}
		def := r.props[(i+int(r.Volleys))%len(r.props)]
		def.State = state
		def.Spin = mgl32.Vec3{0.5 + float32(1.5*random.Float32()), 2*random.Float32() - 1, 0}
		r.stage.Put(def)
	}
	r.stage.Play(play.Sound{Kind: play.SwishSound, Position: rushGate, Size: 3, Speed: 8})
	r.Volleys++
	r.Wait = volleyInterval
}

// launch returns the velocity that covers a path in the flight's time, against gravity and linear drag.
func launch(path mgl32.Vec3) mgl32.Vec3 {
	terminal := vec.Up(-rushGravity / rushDrag)
	coast := float32(1-fmath.Exp(-rushDrag*flightTime)) / rushDrag
	return fmath.AddScaled(terminal, path.Sub(fmath.Scale(terminal, flightTime)), 1/coast)
}

func (*rush) Do(play.Command) bool { return false }

func (r *rush) Draw(f *play.Frame) {
	f.Counters = []play.Counter{{Name: "Parts", Value: int(r.Parts)}, {Name: "Best", Value: int(r.best)}, {Name: "Volleys left", Value: int(volleysInRound - r.Volleys)}}
}

func (r *rush) State() stage.State {
	return stage.State{Name: "round", Scene: &r.round, Kept: &r.best, Restored: func() bool { return r.Volleys >= 0 }}
}
