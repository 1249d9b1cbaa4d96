package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

// XRay returns a line that shows through what is in front of it.
func XRay(from, to mgl32.Vec3, color mgl32.Vec4, width float32) play.Line {
	return play.Line{From: from, To: to, Color: color, Width: width, XRay: true}
}

// Dot returns a spot that shows through what is in front of it: a wide, short line.
func Dot(at mgl32.Vec3, color mgl32.Vec4, width float32) play.Line {
	return XRay(at, at.Add(vec.Up(0.002)), color, width)
}

// Severing returns the line that marks where an aimed blade would cut.
func Severing(from, to mgl32.Vec3) play.Line { return XRay(from, to, mgl32.Vec4{0.1, 3, 3.4, 1}, 5) }

// Tether returns the lines from what the player holds to the hand.
func Tether(from, to mgl32.Vec3) []play.Line {
	color := mgl32.Vec4{3, 1.7, 0.3, 1}
	return []play.Line{XRay(from, to, color, 3), Dot(from, color, 9), Dot(to, color, 9)}
}
