package scenes

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestMotionFollowsAFallASpinAndASquash(t *testing.T) {
	before := jellyOutline(1, mgl32.Vec2{1, 2}, 0.3, 0)
	var outline []mgl32.Vec2
	for _, p := range before {
		turned := mgl32.Rotate2D(0.1).Mul2x1(p)
		outline = append(outline, mgl32.Vec2{1.05 * turned[0], turned[1] - 0.07})
	}
	motion := motionOf(outline, before)
	for i, p := range outline {
		if was := p.Sub(motion.Mul3x1(p.Vec3(1)).Vec2()); was.Sub(before[i]).Len() > 1e-4 {
			t.Fatalf("node %d was at %v, not %v", i, before[i], was)
		}
	}
	if motionOf(outline, nil) != (mgl32.Mat3{}) {
		t.Error("a new jelly has moved")
	}
}
