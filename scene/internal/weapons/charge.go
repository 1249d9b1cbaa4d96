package weapons

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	fuseTime    = 2.5 // s
	beeps       = 8   // in that time, ever faster
	mostCharges = 8   // that wait to go off

	blastEnergy  = 40_000 // J
	breachSpeed  = 6      // m/s
	breachDepth  = 0.4    // m to each side of the surface
	breachHeight = 2.1    // m
)

// doorway is the outline that a charge cuts, about its middle.
var doorway = []mgl32.Vec2{
	{0, -1.05}, {0.5, -1.05}, {0.62, -0.6}, {0.56, -0.2}, {0.66, 0.2}, {0.56, 0.6}, {0.42, 0.98},
	{0, 1.08}, {-0.42, 0.98}, {-0.6, 0.6}, {-0.56, 0.2}, {-0.66, -0.2}, {-0.58, -0.6}, {-0.5, -1.05},
}

// charge is stuck to something, with its fuse alight.
type charge struct {
	mark
	Host  destruct.ID // it moves with this piece, for as long as that lasts
	Local mark        // in the host's coordinates
	Fuse  float32     // s
}

func (a *arsenal) plant() {
	if len(a.charges) == mostCharges {
		a.stage.Tell("%d charges are ticking already", mostCharges)
		return
	}
	hit, met := a.target()
	if !met {
		return
	}
	a.remember()
	c := charge{mark: mark{hit.Point, fmath.Scale(hit.Normal, -1)}, Fuse: fuseTime}
	if host, present := a.stage.World.Piece(hit.Piece); present {
		back := fmath.QuatInverse(host.Rotation)
		c.Host, c.Local = host.ID, mark{fmath.Rotate(back, c.Point.Sub(host.Position)), fmath.Rotate(back, c.Way)}
	}
	a.charges, a.motion.lowered = append(a.charges, c), 2
	a.stage.Play(play.Sound{Kind: play.WieldSound, Position: hit.Point})
	a.stage.Tell("Stand back")
}

// progress returns how many beeps a charge has given, and the share of the way to the next.
func (c charge) progress() float32 {
	burnt := 1 - c.Fuse/fuseTime
	return float32(beeps * burnt * (0.3 + float32(0.7*burnt)))
}

func (a *arsenal) countDown(dt float32) {
	for i := range a.charges {
		c := &a.charges[i]
		if host, present := a.stage.World.Piece(c.Host); present {
			c.mark = mark{host.Position.Add(fmath.Rotate(host.Rotation, c.Local.Point)), fmath.Rotate(host.Rotation, c.Local.Way)}
		}
		beeped := int(c.progress())
		c.Fuse -= dt
		if c.Fuse <= 0 {
			a.detonate(c.mark)
		} else if int(c.progress()) > beeped {
			a.stage.Play(play.Sound{Kind: play.BeepSound, Position: c.Point})
		}
	}
	a.charges = slices.DeleteFunc(a.charges, func(c charge) bool { return c.Fuse <= 0 })
}

// detonate cracks what a charge is on. If that stands, it then cuts round a doorway and drives it in.
func (a *arsenal) detonate(at mark) {
	const standOff = 0.3 // m, so that the blast starts in the open
	name, world, outside := play.BreachingCharge.String(), a.stage.World, fmath.AddScaled(at.Point, at.Way, -standOff)
	hit, _ := world.Raycast(outside, at.Way, 2*standOff, physics.Filter{})
	host, _ := world.Piece(hit.Piece)
	middle := a.downToTheFloor(at)
	a.stage.Check(name, world.Explode(outside, blastEnergy))
	if host.Fixed && !host.Scenery && !host.Terrain {
		a.carve(name, a.breach(middle))
		a.shove(middle, breachHeight/2, fmath.Scale(at.Way, breachSpeed))
		dust := specks.Speck{Position: middle.Point, Velocity: fmath.Scale(at.Way, -0.6), Color: mgl32.Vec3{0.55, 0.45, 0.36}, Radius: 0.35, Life: 2, Billows: true}
		a.stage.Specks.Burst(14, dust, 1, 1.5)
	}
}

// downToTheFloor returns the middle of a doorway at a mark. In a wall, it stands on the higher of the floors to either side, if one is near.
func (a *arsenal) downToTheFloor(at mark) mark {
	const threshold, lowest = 0.06, 0.7 // m over the floor; and under the mark, above which is only furniture
	if mgl32.Abs(at.Way[1]) > 0.4 {
		return at
	}
	drop := float32(breachHeight)
	for _, side := range []float32{-breachDepth, breachDepth} {
		floor, met := a.stage.World.Raycast(fmath.AddScaled(at.Point, at.Way, side).Sub(vec.Up(lowest)), vec.Up(-1), drop-lowest, physics.Filter{})
		if met {
			drop = lowest + floor.Distance
		}
	}
	if drop < breachHeight {
		at.Point[1] += threshold + breachHeight/2 - drop
	}
	return at
}

// breach returns the faces of a ragged ring about a mark.
func (a *arsenal) breach(at mark) (faces []joinery.Face) {
	const kerf, ragged = 0.05, 0.07
	right := cmp.Or(vec.Unit(fmath.Cross(at.Way, vec.Up(1))), mgl32.Vec3{1, 0, 0})
	up := fmath.Cross(right, at.Way)
	var sections [][]mgl32.Vec3
	for _, p := range doorway {
		p[0] += float32(ragged * (2*a.stage.Random.Float32() - 1))
		spoke := fmath.AddScaled(fmath.Scale(right, p[0]), up, p[1])
		sections = append(sections, mark{at.Point.Add(spoke), at.Way}.section(fmath.Scale(vec.Unit(spoke), kerf/2), breachDepth, breachDepth))
	}
	for i, section := range sections {
		sides := joinery.Faces(joinery.Block{Ends: [2][]mgl32.Vec3{section, sections[(i+1)%len(sections)]}})
		faces = append(faces, sides[:len(section)]...)
	}
	return faces
}

func (a *arsenal) drawCharges(f *play.Frame) {
	for _, c := range a.charges {
		out := fmath.Scale(c.Way, -1)
		pose := play.Pose{Position: c.Point, Rotation: facing(out)}
		f.Pieces = append(f.Pieces, play.Piece{Name: "charge", Mesh: models().planted, Pose: pose, Previous: pose, Scenery: true})
		if beat := c.progress(); beat-float32(int(beat)) < 0.5 {
			lamp := c.Point.Add(fmath.Rotate(pose.Rotation, chargeLamp))
			f.Lines = append(f.Lines, stage.Dot(lamp, mgl32.Vec4{5, 0.1, 0.05, 1}, 9))
		}
	}
}

// facing returns the turn that takes +z to a unit direction, and keeps x level.
func facing(way mgl32.Vec3) mgl32.Quat {
	yaw := fmath.Atan2(float64(way[0]), float64(way[2]))
	rise := fmath.Atan2(float64(way[1]), float64(vec.Hypot(way[0], way[2])))
	return fmath.QuatMul(vec.Yaw(float32(yaw)), fmath.QuatRotate(float32(-rise), mgl32.Vec3{1, 0, 0}))
}
