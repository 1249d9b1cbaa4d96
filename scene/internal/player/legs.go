package player

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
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
	stage *stage.Stage
	mover destruct.ID // zero while the camera orbits
	stride
}

type stride struct {
	Walking  bool
	Start    mgl32.Vec3 // where to come back to, after falling off the world
	Velocity mgl32.Vec3
	Walker   play.Walker
}

func (l *legs) Do(c play.Command) bool {
	switch c.Action {
	case play.Walk:
		if l.Walking {
			l.stop()
		} else {
			l.setOut(c)
		}
	case play.Move:
		way := vec.Level(c.To)
		l.Velocity = vec.Unit(way)
		if l.Velocity != (mgl32.Vec3{}) {
			l.Velocity = fmath.Scale(l.Velocity, walkingSpeed*min(fmath.Len(way), 1))
		}
	case play.Jump:
		l.stage.World.Jump(l.mover, jumpSpeed)
	default:
		return false
	}
	return true
}

func (l *legs) stop() {
	l.stage.World.Remove(l.mover)
	l.mover, l.stride = destruct.ID{}, stride{}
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
			l.Start = ground.Point
			l.standAt(l.Start)
			return
		}
	}
	l.stage.Tell("There is no ground under the camera")
}

func (l *legs) standAt(feet mgl32.Vec3) {
	var err error
	l.mover, err = l.stage.World.AddMover(destruct.MoverDef{Position: feet})
	l.Walking = l.stage.Check("walking", err)
	eye := feet.Add(vec.Up(eyeHeight))
	l.Walker = play.Walker{Eye: eye, PreviousEye: eye}
}

func (l *legs) Step(dt float32) {
	const longestFall = 100 // m
	mover, walking := l.stage.World.Mover(l.mover)
	if !walking {
		return
	}
	if mover.Position[1] < l.Start[1]-longestFall {
		l.stage.World.Remove(l.mover)
		l.standAt(l.Start)
		return
	}
	l.stage.World.Walk(l.mover, l.Velocity)
	eye := mover.Position.Add(vec.Up(eyeHeight))
	if mover.OnGround {
		eye[1] = vec.Lerp(l.Walker.Eye, eye, min(eyeEase*dt, 1))[1]
	}
	l.Walker = play.Walker{Eye: eye, PreviousEye: l.Walker.Eye}
}

func (l *legs) Draw(f *play.Frame) {
	if l.Walking {
		f.Walker = new(l.Walker)
	}
}

func (l *legs) State() stage.State {
	return stage.State{Name: "walker", Scene: &l.mover, Kept: &l.stride, Restored: l.valid, Undone: l.stay}
}

func (l *legs) valid() bool {
	return fmath.Len(l.Velocity) < 2*walkingSpeed && vec.Finite(l.Walker.Eye.Sub(l.Walker.PreviousEye))
}

// stay leaves the player where they are now, walking or not: undo takes back what they did, not where they went.
func (l *legs) stay() {
	l.stage.World.Remove(l.mover)
	l.mover = destruct.ID{}
	if l.Walking {
		l.standAt(l.Walker.Eye.Sub(vec.Up(eyeHeight)))
	}
}
