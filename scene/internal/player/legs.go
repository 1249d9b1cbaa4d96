package player

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	walkingSpeed = 3.6  // m/s
	jumpSpeed    = 4.6  // m/s
	eyeHeight    = 1.65 // m
	eyeEase      = 18   // per second: how fast the eye follows the feet up a stair
	groundReach  = 500  // m under the camera
)

// legs walk the player through the world.
type legs struct {
	inHand
	stage    *stage.Stage
	mover    destruct.ID // zero while the camera orbits
	start    mgl32.Vec3  // where to come back to, after falling off the world
	velocity mgl32.Vec3
	walker   play.Walker
}

func (l *legs) Do(c play.Command) bool {
	switch c.Action {
	case play.Walk:
		if l.walking() {
			l.stop()
		} else {
			l.setOut(c)
		}
	case play.Move:
		way := vec.Level(c.To)
		l.velocity = vec.Unit(way)
		if l.velocity != (mgl32.Vec3{}) {
			l.velocity = l.velocity.Mul(walkingSpeed * min(way.Len(), 1))
		}
	case play.Jump:
		l.stage.World.Jump(l.mover, jumpSpeed)
	default:
		return false
	}
	return true
}

func (l *legs) walking() bool { return l.mover != destruct.ID{} }

func (l *legs) stop() {
	l.stage.World.Remove(l.mover)
	l.mover, l.velocity = destruct.ID{}, mgl32.Vec3{}
}

// setOut stands the player on the first ground under the line from the camera to what it looks at.
func (l *legs) setOut(c play.Command) {
	const tries = 20
	if _, ok := play.Ray(c); !ok || l.stage.Planar {
		l.stage.Tell("There is nowhere to walk here")
		return
	}
	for i := range tries + 1 {
		if ground, met := l.stage.World.Raycast(vec.Lerp(c.Eye, c.To, float32(i)/tries), vec.Up(-1), groundReach, physics.Filter{}); met {
			l.start = ground.Point
			l.standAt(l.start)
			return
		}
	}
	l.stage.Tell("There is no ground under the camera")
}

func (l *legs) standAt(feet mgl32.Vec3) {
	var err error
	l.mover, err = l.stage.World.AddMover(destruct.MoverDef{Position: feet})
	l.stage.Check("walking", err)
	eye := feet.Add(vec.Up(eyeHeight))
	l.walker = play.Walker{Eye: eye, PreviousEye: eye}
}

func (l *legs) Step(dt float32) {
	const longestFall = 100 // m
	mover, walking := l.stage.World.Mover(l.mover)
	if !walking {
		return
	}
	if mover.Position[1] < l.start[1]-longestFall {
		l.stage.World.Remove(l.mover)
		l.standAt(l.start)
		return
	}
	l.stage.World.Walk(l.mover, l.velocity)
	eye := mover.Position.Add(vec.Up(eyeHeight))
	if mover.OnGround {
		eye[1] = vec.Lerp(l.walker.Eye, eye, min(eyeEase*dt, 1))[1]
	}
	l.walker = play.Walker{Eye: eye, PreviousEye: l.walker.Eye}
}

func (l *legs) Draw(f *play.Frame) {
	if l.walking() {
		f.Walker = new(l.walker)
	}
}

// Save leaves the player where they are now, walking or not: undo takes back what they did, not where they went.
func (l *legs) Save() func() {
	then := l.mover
	return func() {
		l.stage.World.Remove(then)
		if l.walking() {
			l.standAt(l.walker.Eye.Sub(vec.Up(eyeHeight)))
		}
	}
}
