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
	grabReach = 80  // m
	steepView = 0.6 // the sine of the pitch above which a body is dragged square to the view, not upright
)

// grip drags a point on a piece towards a point under the pointer.
type grip struct {
	inHand
	stage  *stage.Stage
	hold   destruct.Grip // zero while nothing is held
	target mgl32.Vec3
	// The target moves in a plane, so that a lifted body comes down where it looks to be.
	origin, facing mgl32.Vec3
}

func (g *grip) Do(c play.Command) bool {
	switch c.Action {
	case play.Grab:
		g.release()
		g.grab(c)
	case play.Drag:
		g.drag(c)
	case play.Release:
		g.release()
	default:
		return false
	}
	return true
}

func (g *grip) release() { g.hold = destruct.Grip{} }

func (g *grip) grab(c play.Command) {
	ahead, ok := play.Ray(c)
	if !ok {
		return
	}
	hit, _ := g.stage.World.Raycast(c.Eye, ahead, grabReach, physics.Filter{})
	piece, met := g.stage.World.Piece(hit.Piece)
	switch look := stage.LookOf(piece.Data, piece.Material); {
	case !met || piece.Terrain || look.Ground:
		g.stage.Tell("Point at something loose, then hold G")
	case piece.Alive:
		g.stage.Tell("Knock the %s down first", look.Name)
	case piece.Fixed:
		g.stage.Tell("The %s is fixed in place", look.Name)
	default:
		g.stage.Remember()
		g.hold = g.stage.World.Grab(piece.ID, hit.Point)
		g.target, g.origin = hit.Point, hit.Point
		g.facing = vec.Unit(c.From.Sub(c.Eye))
		if mgl32.Abs(g.facing[1]) < steepView {
			g.facing[1] = 0
		}
	}
}

func (g *grip) drag(c play.Command) {
	ahead, ok := play.Ray(c)
	along := g.facing.Dot(g.origin.Sub(c.Eye)) / g.facing.Dot(ahead)
	if ok && along > 0 {
		g.target = c.Eye.Add(ahead.Mul(min(along, grabReach)))
	}
}

func (g *grip) Step(float32) { g.stage.World.Pull(g.hold, g.target) }

func (g *grip) Draw(f *play.Frame) {
	if point, held := g.stage.World.GripPoint(g.hold); held {
		f.Lines = append(f.Lines, stage.Tether(point, g.target)...)
	}
}

func (g *grip) Save() func() { return g.release }
