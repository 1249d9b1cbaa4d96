package feedback

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	mostSunbeams = 96
	beamReach    = 7    // m
	clearance    = 0.03 // m from a surface at which a ray starts
)

var beamColor = mgl32.Vec3{1, 0.85, 0.55}

// sunbeams are the shafts of light that fall through bullet holes, which are too small for the shadow map.
type sunbeams struct {
	all  []sunbeam
	next int // to be looked at again
}

type sunbeam struct {
	sunny, shady mgl32.Vec3 // the hole's two mouths
	out          mgl32.Vec3 // the wall's normal on the sunny side
	landing      destruct.Hit
	lit          bool
}

// step adds the holes that shots have just made, and looks at an old one again.
func (s *sunbeams) step(world *destruct.World, events []destruct.Event) {
	var entry destruct.Event
	for _, e := range events {
		if e.Kind == destruct.Struck {
			entry = e
		}
		if e.Kind != destruct.Pierced || entry.Material == nil || seeThrough(entry) {
			continue
		}
		b := sunbeam{sunny: entry.Point, shady: e.Point, out: entry.Normal}
		if fmath.Dot(b.out, play.Sun()) < 0 {
			b = sunbeam{sunny: e.Point, shady: entry.Point, out: fmath.Scale(entry.Normal, -1)}
		}
		beside := func(old sunbeam) bool { return fmath.Len(old.shady.Sub(b.shady)) < 2*clearance }
		if !slices.ContainsFunc(s.all, beside) && b.look(world) { // or steady fire would make a bar of light
			s.all = append(s.all, b)
		}
	}
	s.all = slices.Delete(s.all, 0, max(len(s.all)-mostSunbeams, 0))
	for range min(len(s.all), 4) {
		s.next = (s.next + 1) % len(s.all)
		if !s.all[s.next].look(world) {
			s.all = slices.Delete(s.all, s.next, s.next+1)
		}
	}
}

// look finds where a beam lands, and reports whether its hole is still open and in a wall that stands.
func (b *sunbeam) look(world *destruct.World) bool {
	const rim = 0.08 // m from the hole
	cast := func(from, way mgl32.Vec3, reach float32) (destruct.Hit, bool) {
		return world.Raycast(from, way, reach, physics.Filter{})
	}
	outside, inward, bore := fmath.AddScaled(b.sunny, b.out, clearance), fmath.Scale(b.out, -1), b.shady.Sub(b.sunny)
	aside, _ := vec.Basis(b.out)
	wall, _ := cast(fmath.AddScaled(outside, aside, rim), inward, 2*clearance)
	_, plugged := cast(fmath.AddScaled(b.sunny, vec.Unit(bore), -clearance), bore, fmath.Len(bore)+clearance)
	if piece, _ := world.Piece(wall.Piece); plugged || !piece.Fixed {
		return false
	}
	inside := fmath.AddScaled(b.shady, inward, clearance)
	_, shaded := cast(outside, play.Sun(), beamReach)
	_, roofed := cast(fmath.AddScaled(inside, inward, rim), vec.Up(1), beamReach) // in the open, the sky outshines a beam
	b.landing, b.lit = cast(inside, fmath.Scale(play.Sun(), -1), beamReach)
	b.lit = b.lit && roofed && !shaded
	return true
}

// draw makes each beam of ribbons that cross, and fade to their edges, and ends it in a spot.
func (s *sunbeams) draw(f *play.Frame) {
	const mouth, foot, spot = 0.018, 0.04, 0.035 // m, of their radii
	bright, dim, none := beamColor.Vec4(0.3), beamColor.Vec4(0.06), beamColor.Vec4(0)
	u, v := vec.Basis(play.Sun())
	for _, b := range s.all {
		if !b.lit {
			continue
		}
		from, to := b.shady, b.landing.Point
		for _, side := range [4]mgl32.Vec3{u, v, fmath.Scale(u, -1), fmath.Scale(v, -1)} {
			near, far := fmath.AddScaled(from, side, mouth), fmath.AddScaled(to, side, foot)
			f.Sheets = append(f.Sheets,
				play.Sheet{Corners: [3]mgl32.Vec3{from, to, far}, Colors: [3]mgl32.Vec4{bright, dim, none}},
				play.Sheet{Corners: [3]mgl32.Vec3{from, far, near}, Colors: [3]mgl32.Vec4{bright, none, none}})
		}
		const sides, turn = 8, 0.7854 // radians
		x, y := vec.Basis(b.landing.Normal)
		edge := func(i int) mgl32.Vec3 {
			p := vec.Turned(mgl32.Vec2{spot, 0}, turn*float32(i))
			return fmath.AddScaled(fmath.AddScaled(to, x, p[0]), y, p[1])
		}
		for i := range sides {
			f.Sheets = append(f.Sheets, play.Sheet{Corners: [3]mgl32.Vec3{to, edge(i), edge(i + 1)}, Colors: [3]mgl32.Vec4{beamColor.Vec4(1), dim, dim}})
		}
	}
}
