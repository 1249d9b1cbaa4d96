package landscape

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/vec"
)

// Outcrop is a rock, as a signed distance from points given relative to its foot.
type Outcrop struct {
	Foot     mgl32.Vec3
	Reach    float32 // m across the ground, beyond which it has no effect
	Distance func(x, y, z float32) float32
}

// Mushroom is a wide cap of rock on a narrow waist.
func Mushroom(foot mgl32.Vec3) Outcrop {
	const capHeight, capRadius, capDepth = 2.3, 1.6, 0.5
	return Outcrop{foot, capRadius + 1, func(x, y, z float32) float32 {
		out := vec.Hypot(x, z) * (1 + 0.06*vec.Sin(2.3*x+1)*vec.Sin(2.9*z+y))
		waist := y - 1.25
		stem := max(out-0.42-0.26*min(waist*waist, 2), y-capHeight)
		return min(stem, (vec.Hypot(out/capRadius, (y-capHeight)/capDepth)-1)*capDepth)
	}}
}

// Arch is half a ring of rock that spans x, on legs that go down to any ground.
func Arch(foot mgl32.Vec3, radius float32) Outcrop {
	return Outcrop{foot, radius + 3, func(x, y, z float32) float32 {
		thickness := 1.15 - 0.4*mgl32.Clamp(y/radius, -1, 1) + 0.12*vec.Sin(1.3*x+z)*vec.Sin(1.7*y)
		return vec.Hypot(vec.Hypot(x, max(y, 0))-radius, 0.8*z) - thickness
	}}
}
