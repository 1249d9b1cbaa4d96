package castle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
)

// TowerRadius is that of the tower's wall, outside, in metres.
const TowerRadius = 3.7

const (
	towerInner   = 3.1
	towerUnits   = 72
	towerCourse  = 0.35 // m
	towerCourses = 50
	storey       = 12   // courses
	ledge        = 0.3  // m by which the course under a floor stands in from the wall
	overhang     = 0.45 // m by which the crown stands out from it
	doorUnit     = 54   // it faces −x
)

// Tower returns a round stone tower with timber floors, battlements and a roof, whose lowest course starts at a point.
func Tower(foot mgl32.Vec3) []destruct.PropDef {
	m, y := newMason(foot), stuffs()
	r := ring{height: towerCourse, units: towerUnits}
	for course := range towerCourses {
		r.bottom, r.inner, r.outer, r.flare = float32(towerCourse*float32(course)), towerInner, TowerRadius, 0
		of := y.ashlar
		switch {
		case course < 2:
			of, r.outer, r.flare = y.trim, TowerRadius+float32(0.15*float32(2-course)), -0.15
		case course%storey == storey-1:
			of, r.inner, r.outer = y.trim, towerInner-ledge, TowerRadius+0.08
			m.floor(r.bottom + towerCourse)
		}
		m.course(of, r, course, func(unit int) bool { return isOpening(course, unit) })
	}
	m.crown(towerCourse * towerCourses)
	return m.parts
}

// isOpening reports whether the door or a window is at a place in the wall.
func isOpening(course, unit int) bool {
	const windows = 4
	level, height := course/storey, course%storey
	if level == 0 && height > 0 && height <= 7 {
		half := min(2, 8-height)
		if unit >= doorUnit-half && unit < doorUnit+half {
			return true
		}
	}
	place := (unit + level*towerUnits/windows/2 + 1) % (towerUnits / windows)
	return level > 0 && level < towerCourses/storey && height >= 4 && height < 8 && place < 2
}

// floor lays planks from ledge to ledge. They don't touch each other, or the wall.
func (m *mason) floor(height float32) {
	const planks, gap, thickness, reach = 11, 0.06, 0.12, towerInner - 0.06
	const width = 2 * (reach - 0.2) / planks
	chord := func(z float32) float32 { return float32(math.Sqrt(float64(reach*reach - float32(z*z)))) }
	for i := range planks {
		back := float32(width * (float32(i) - planks/2.0))
		front := back + width - gap
		m.prism(stuffs().timber, [4]mgl32.Vec2{{-chord(front), front}, {chord(front), front}, {chord(back), back}, {-chord(back), back}}, height, height+thickness)
	}
}

// crown corbels out to battlements, and roofs the tower within them.
func (m *mason) crown(height float32) {
	y := stuffs()
	r := ring{bottom: height, height: towerCourse, inner: towerInner, outer: TowerRadius, flare: overhang / 2, units: towerUnits}
	for course := range 2 {
		m.course(y.trim, r, course, nil)
		r.bottom += towerCourse
		r.outer += overhang / 2
	}
	m.roof(r.bottom)
	r.inner, r.flare = r.outer-0.4, 0
	for course := range 2 {
		m.course(y.ashlar, r, course, nil)
		r.bottom += towerCourse
	}
	r.height = 2 * towerCourse
	for unit := 0; unit < towerUnits; unit += 4 {
		m.wedge(y.ashlar, r, unit, unit+2)
	}
}

// roof is a cone of panels, with a flag on top.
func (m *mason) roof(eaves float32) {
	const tiers, thickness, rise, apex = 6, 0.25, 1, 0.3
	y := stuffs()
	r := ring{bottom: eaves, height: rise, outer: towerInner + 0.4}
	r.narrowing = (r.outer - apex) / tiers
	for range tiers {
		r.inner, r.units = r.outer-thickness, 32
		m.course(y.slate, r, 0, nil)
		r.bottom += rise
		r.outer -= r.narrowing
	}
	m.box(y.trim, mgl32.Vec3{-apex, r.bottom, -apex}, mgl32.Vec3{apex, r.bottom + 0.2, apex})
	m.box(y.timber, mgl32.Vec3{-0.07, r.bottom + 0.2, -0.07}, mgl32.Vec3{0.07, r.bottom + 2.2, 0.07})
	m.box(y.cloth, mgl32.Vec3{0.07, r.bottom + 1.3, -0.015}, mgl32.Vec3{1.5, r.bottom + 2.1, 0.015})
}

// Chimney returns a round brick chimney that tapers, on a stone plinth that starts at a point.
func Chimney(foot mgl32.Vec3) []destruct.PropDef {
	const courses, plinth, bottomRadius, topRadius, wall = 54, 3, 1.05, 0.68, 0.3
	m, y := newMason(foot), stuffs()
	r := ring{height: 0.32, units: 16, narrowing: (bottomRadius - topRadius) / courses}
	for course := range courses {
		radius := bottomRadius - float32(r.narrowing*float32(course))
		r.bottom, r.inner, r.outer = float32(r.height*float32(course)), radius-wall, radius
		of := y.brick
		if course < plinth || course == courses-4 || course >= courses-2 {
			of, r.outer = y.trim, radius+0.14
		}
		m.course(of, r, course, nil)
	}
	return m.parts
}
