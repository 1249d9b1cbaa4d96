package joint

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// windingSlack is how many radians past a limit a joint may be found, and not be taken for a whole turn inside it.
const windingSlack = 0.5

// winding follows a joint's twist through whole turns, so that its limits may lie anywhere.
type winding struct {
	angle    float64
	counting bool // the bodies have turned smoothly since the angle was found
}

// spansATurn reports whether one pose might be at either end of a range of angles.
func (r Range) spansATurn() bool { return r.High-r.Low > 2*math.Pi-windingSlack/10 }

// seeks reports whether a spring or a servo needs the joint's position.
func (d *Def) seeks() bool { return d.Spring.Frequency > 0 || d.Motor.Servo }

// hasAngle reports whether the twist is followed.
func (d *Def) hasAngle() bool { return d.Twist != Range{} || d.Kind == Hinge && d.seeks() }

// countsTurns reports whether the bodies' poses don't tell the angle.
func (d *Def) countsTurns() bool {
	return d.Twist.spansATurn() || d.Twist == Range{} && d.hasAngle()
}

// wind finds the angle from a twist that is known only up to whole turns.
func (t *winding) wind(twist float64, limits Range) {
	low, high := float64(limits.Low), float64(limits.High)
	near := float64((low + high) / 2)
	switch {
	case t.counting || limits == Range{}:
		near = t.angle
	case limits.spansATurn():
		near = geom.Clamp(t.angle, low+math.Pi-windingSlack, high-math.Pi+windingSlack)
	}
	t.angle, t.counting = near+math.Remainder(twist-near, 2*math.Pi), true
}
