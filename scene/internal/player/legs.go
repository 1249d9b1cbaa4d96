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
	hurt float32 // from 0 to 1, for show
}

type stride struct {
	Walking  bool
	Start    mgl32.Vec3 // where to come back to, after falling off the world
	Feet     mgl32.Vec3
	Velocity mgl32.Vec3
	Walker   play.Walker
}

func newLegs(s *stage.Stage) *legs {
	l := &legs{stage: s}
	if s.Afoot != nil {
		l.Start = *s.Afoot
		l.standAt(l.Start)
	}
	return l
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
	case play.Reset:
		if l.Walking && l.stage.Afoot != nil {
			l.standAt(*l.stage.Afoot)
		}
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

// standAt puts the player at a place. It leaves the world as it is if they are there already.
func (l *legs) standAt(feet mgl32.Vec3) {
	const near = 1e-3 // m
	var err error
	if mover, present := l.stage.World.Mover(l.mover); !present {
		l.mover, err = l.stage.World.AddMover(destruct.MoverDef{Position: feet})
	} else if fmath.Len(mover.Position.Sub(feet)) > near {
		mover.Position = feet
		err = l.stage.World.SetMover(l.mover, mover.MoverDef)
	}
	l.Walking, l.Feet = l.stage.Check("walking", err), feet
	eye := feet.Add(vec.Up(eyeHeight))
	l.Walker = play.Walker{Eye: eye, PreviousEye: eye}
}

func (l *legs) Step(dt float32) {
	const longestFall = 100 // m
	mover, walking := l.stage.World.Mover(l.mover)
	if !walking {
		return
	}
	if crushed := l.feel(); crushed || mover.Position[1] < l.Start[1]-longestFall {
		l.standAt(l.Start)
		return
	}
	l.stage.World.Walk(l.mover, l.Velocity)
	eye := mover.Position.Add(vec.Up(eyeHeight))
	if mover.OnGround {
		eye[1] = vec.Lerp(l.Walker.Eye, eye, min(eyeEase*dt, 1))[1]
	}
	l.Feet, l.Walker = mover.Position, play.Walker{Eye: eye, PreviousEye: l.Walker.Eye}
}

// walker returns nil while the camera orbits.
func (l *legs) walker() *play.Walker {
	if !l.Walking {
		return nil
	}
	return new(l.Walker)
}

func (l *legs) Draw(f *play.Frame) {
	if l.Walking {
		f.Walker, f.Hurt, f.Jolt = l.walker(), l.hurt, l.hurt*l.hurt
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
	if l.Walking {
		l.standAt(l.Feet)
	} else {
		l.stop()
	}
}
