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
	grabReach = 80  // m
	steepView = 0.6 // the sine of the pitch above which a body is dragged square to the view, not upright
)

// grip drags a point on a piece towards a point under the pointer.
type grip struct {
	stage *stage.Stage
	grasp
}

type grasp struct {
	Hold   destruct.Grip // zero while nothing is held
	Target mgl32.Vec3
	// The target moves in a plane, so that a lifted body comes down where it looks to be.
	Origin, Facing mgl32.Vec3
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

func (g *grip) release() { g.Hold = destruct.Grip{} }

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
		g.Hold = g.stage.World.Grab(piece.ID, hit.Point)
		g.Target, g.Origin = hit.Point, hit.Point
		g.Facing = vec.Unit(c.From.Sub(c.Eye))
		if mgl32.Abs(g.Facing[1]) < steepView {
			g.Facing[1] = 0
		}
	}
}

func (g *grip) drag(c play.Command) {
	ahead, ok := play.Ray(c)
	along := fmath.Dot(g.Facing, g.Origin.Sub(c.Eye)) / fmath.Dot(g.Facing, ahead)
	if ok && along > 0 {
		g.Target = fmath.AddScaled(c.Eye, ahead, min(along, grabReach))
	}
}

func (g *grip) Step(float32) { g.stage.World.Pull(g.Hold, g.Target) }

func (g *grip) Draw(f *play.Frame) {
	if point, held := g.stage.World.GripPoint(g.Hold); held {
		f.Lines = append(f.Lines, stage.Tether(point, g.Target)...)
	}
}

func (g *grip) State() stage.State { return stage.State{Name: "grip", Hand: &g.grasp} }
