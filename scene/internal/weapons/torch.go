package weapons

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	torchDepth    = 0.55 // m: through a brick wall at a slant
	torchLead     = 0.3  // m in front of it
	toppleTime    = 0.15 // s after a loop is cut, by which its last bonds have given way
	toppleReach   = 1.2  // m
	toppleSpeed   = 3    // m/s
	stretchTime   = 0.04 // s that the flame takes over each stretch of its line
	mostStretches = 400  // that wait for the flame
	emberTime     = 1.5  // s for which a cut glows
)

// line is what the player has drawn. The flame follows at its own pace, so a flick cuts as well as a slow hand does.
type line struct {
	First, Last mark
	Middle      mark    // the mean of its marks
	Drawn       int     // marks since the line was last broken
	Range       float32 // m from the eye to the last of them
	Waiting     []stretch
	Burning     float32 // s until the flame takes the next
	Loop        *mark   // the middle of one that has just been cut
}

// stretch is a straight part of the line.
type stretch struct {
	From, To mark
	Kerf     float32 // m wide
	Closes   bool    // it is the last of a loop
	Middle   mark    // of that loop
}

// ember is a stretch that has been cut, and cools.
type ember struct {
	stretch
	age float32
}

// kerfAt returns the width of a cut, which must show from where it is made.
func kerfAt(distance float32) float32 { return max(0.025, 0.003*distance) }

// spacingAt returns the distance between a line's marks.
func spacingAt(distance float32) float32 { return 4 * kerfAt(distance) }

func (a *arsenal) light() {
	a.Line.Drawn = 0
	if hit, met := a.target(); met {
		a.Line.Range = hit.Distance
		a.mark(a.Aim.Eye, a.ahead())
	}
}

// trace carries the line on from an earlier aim to the present one.
func (a *arsenal) trace(before play.Command) {
	const turnPerRay, mostRays = 0.01, 200
	from, to := vec.Unit(before.To.Sub(before.Eye)), a.ahead()
	rays := min(1+int(fmath.Len(to.Sub(from))/turnPerRay), mostRays)
	for i := 1; i <= rays; i++ {
		share := float32(i) / float32(rays)
		a.mark(vec.Lerp(before.Eye, a.Aim.Eye, share), vec.Unit(vec.Lerp(from, to, share)))
	}
}

// mark carries the line on to where a ray meets something, if that is far enough along.
func (a *arsenal) mark(eye, way mgl32.Vec3) {
	l := &a.Line
	level := mark{fmath.AddScaled(eye, way, l.Range), way} // as far off as the last
	if l.Drawn > 0 && fmath.Len(level.Point.Sub(l.Last.Point)) < spacingAt(l.Range) {
		return
	}
	distance, met := a.surface(eye, way)
	if l.Drawn > 0 && (!met || mgl32.Abs(distance-l.Range) > torchDepth) {
		a.drawTo(level) // past the edge, so that what it was on is cut right across
		l.Drawn = 0
	}
	if !met {
		return
	}
	next := mark{fmath.AddScaled(eye, way, distance), way}
	if l.Drawn == 0 {
		l.First, l.Last = next, next
	}
	l.Range = distance
	a.drawTo(next)
}

// surface returns the distance to the nearest thing about a ray, which may itself pass through a cut.
func (a *arsenal) surface(eye, way mgl32.Vec3) (distance float32, met bool) {
	u, v := vec.Basis(way)
	distance, apart := a.reach(), 1.5*kerfAt(a.Line.Range)/max(a.Line.Range, 0.3)
	for _, aside := range []mgl32.Vec3{{}, u, v, fmath.Scale(u.Add(v), -0.7)} {
		if hit, ok := a.stage.World.Raycast(eye, fmath.AddScaled(way, aside, apart), distance, physics.Filter{}); ok {
			distance, met = hit.Distance, true
		}
	}
	return distance, met
}

func (a *arsenal) drawTo(next mark) {
	l := &a.Line
	a.remember()
	if len(l.Waiting) < mostStretches {
		l.Waiting = append(l.Waiting, stretch{From: l.Last, To: next, Kerf: kerfAt(l.Range)})
	}
	l.Last = next
	l.Drawn++
	share := 1 / float32(l.Drawn)
	l.Middle = mark{vec.Lerp(l.Middle.Point, next.Point, share), vec.Lerp(l.Middle.Way, next.Way, share)}
}

// closeLine draws the last of the line, and joins it to its start if it has come round to near there.
func (a *arsenal) closeLine() {
	const fewestMarks, near = 8, 3 // the second in spacings
	l := &a.Line
	if l.Drawn == 0 {
		return
	}
	if end := (mark{fmath.AddScaled(a.Aim.Eye, a.ahead(), l.Range), a.ahead()}); fmath.Len(end.Point.Sub(l.Last.Point)) > kerfAt(l.Range) {
		a.drawTo(end)
	}
	if l.Drawn >= fewestMarks && fmath.Len(l.Last.Point.Sub(l.First.Point)) < near*spacingAt(l.Range) {
		a.drawTo(l.First)
		last := &l.Waiting[len(l.Waiting)-1]
		last.Closes, last.Middle = true, l.Middle
	}
	l.Drawn = 0
}

func (a *arsenal) lit() bool {
	return a.held == play.Torch && (a.Pulled || len(a.Line.Waiting) > 0)
}

// burn cuts the next stretch when that is due.
func (a *arsenal) burn(dt float32) {
	const hissSteps = 5
	l := &a.Line
	if a.lit() && dt > 0 && a.stage.Steps%hissSteps == 0 {
		a.stage.Play(play.Sound{Kind: play.TorchSound, Position: a.muzzle()})
	}
	l.Burning = max(l.Burning-dt, 0)
	if l.Burning == 0 && l.Loop != nil { // or what is inside would only drop by the kerf, and stand in its hole
		a.shove(*l.Loop, toppleReach, fmath.Scale(vec.Unit(vec.Level(l.Loop.Way)), toppleSpeed))
		l.Loop = nil
	}
	if l.Burning > 0 || len(l.Waiting) == 0 {
		return
	}
	s := l.Waiting[0]
	l.Waiting, l.Burning = l.Waiting[1:], stretchTime
	a.carve(play.Torch.String(), joinery.Faces(s.slot()))
	if s.Closes {
		l.Loop, l.Burning = &s.Middle, toppleTime
	}
	a.embers = append(a.embers, ember{stretch: s})

	spark := specks.Spark(s.To.Point, fmath.Scale(s.To.Way, -1.2))
	spark.Radius = s.Kerf / 7
	a.stage.Specks.Burst(16, spark, s.Kerf, 2.5)
	a.stage.Specks.Burst(1, specks.Speck{Position: s.To.Point, Velocity: vec.Up(1.2), Color: mgl32.Vec3{0.2, 0.2, 0.2}, Radius: 3 * s.Kerf, Life: 1, Floats: true}, s.Kerf, 0.3)
}

// slot returns what a stretch takes out. It runs a little past both ends, so that no web is left at a corner.
func (s stretch) slot() joinery.Block {
	anyWay, _ := vec.Basis(s.To.Way)
	aside := cmp.Or(vec.Unit(fmath.Cross(s.To.Point.Sub(s.From.Point), s.To.Way)), anyWay)
	past := fmath.Scale(fmath.Cross(s.To.Way, aside), s.Kerf/2)
	aside = fmath.Scale(aside, s.Kerf/2)
	s.From.Point, s.To.Point = s.From.Point.Sub(past), s.To.Point.Add(past)
	return joinery.Block{Ends: [2][]mgl32.Vec3{s.From.section(aside, torchLead, torchDepth), s.To.section(aside, torchLead, torchDepth)}}
}

func (a *arsenal) drawLine(f *play.Frame) {
	for _, e := range a.embers {
		heat := 1 - e.age/emberTime
		f.Lines = append(f.Lines, play.Line{From: e.From.Point, To: e.To.Point, Color: mgl32.Vec4{4, 2.2 * heat * heat, 0.3 * heat * heat, min(2*heat, 1)}, Width: 4})
	}
	for _, s := range a.Line.Waiting {
		f.Lines = append(f.Lines, play.Line{From: s.From.Point, To: s.To.Point, Color: mgl32.Vec4{1, 1, 1, 0.8}, Width: 2, XRay: true})
	}
	if len(a.embers) == 0 {
		return
	}
	if newest := a.embers[len(a.embers)-1]; newest.age <= 2*stretchTime {
		at := fmath.AddScaled(newest.To.Point, newest.To.Way, -2*newest.Kerf)
		f.Particles = append(f.Particles,
			play.Particle{Position: at, Color: mgl32.Vec4{3, 1.2, 0.2, 0.4}, Radius: 3 * newest.Kerf, Glows: true},
			play.Particle{Position: at, Color: mgl32.Vec4{8, 8, 8, 1}, Radius: newest.Kerf, Glows: true})
	}
}
