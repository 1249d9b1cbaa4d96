package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

func TestASubtractedShapeIsSolidOnlyWhereTheOtherIsNot(t *testing.T) {
	const slack = 0.05
	for seed := range uint64(20) {
		random, block := rand.New(rand.NewPCG(seed, 1)), must(physics.Box(vec{1, 1, 1}))
		tool := [...]*physics.Shape{must(physics.Box(vec{0.3, 0.5, 2})), must(physics.Capsule(0.3, 2))}[seed%2]
		place := physics.Part{Shape: tool, Position: specimen.Direction(random).Mul(0.7), Rotation: mgl32.QuatRotate(1, specimen.Direction(random))}
		tool = must(physics.Compound(place))
		left, taken := block.Subtract(tool, physics.LargeHoles)
		inLeft, inTool := touches(left), touches(tool)
		for range 200 {
			p := vec{random.Float32(), random.Float32(), random.Float32()}.Mul(1.8).Sub(vec{0.9, 0.9, 0.9})
			if !inTool(p, 2*slack) && !inLeft(p, 0.01) {
				t.Fatalf("seed %d: %v has gone, and is clear of the tool", seed, p)
			}
		}
		for i := range 41 {
			along := [...]vec{{0, 0, 1}, {0, 1, 0}}[seed%2].Mul(float32(i-20) / 15)
			if p := place.Position.Add(place.Rotation.Rotate(along)); inLeft(p, 0.3-slack) || taken < 0.2 {
				t.Fatalf("seed %d: %g m³ have gone, and the tool's middle is blocked at %v", seed, taken, p)
			}
		}
	}
}

func TestOnlyAllHolesCutsASlit(t *testing.T) {
	wall, slit := must(physics.Box(vec{2, 1.5, 0.1})), must(physics.Box(vec{0.01, 2, 1}))
	if same, taken := wall.Subtract(slit, physics.LargeHoles); same != wall || taken != 0 {
		t.Errorf("%g m³ have gone", taken)
	}
	halves, _ := wall.Subtract(slit, physics.AllHoles)
	if _, met := halves.Raycast(vec{0, 0, 1}, vec{0, 0, -1}, 2); met || halves.PartCount() != 2 {
		t.Errorf("it is in %d parts", halves.PartCount())
	}
	if left := halves.Trim(specimen.Box(vec{0.01, -1.5, -0.1}, vec{2, 1.5, 0.1}).Mesh()); left.PartCount() != 1 {
		t.Errorf("one half keeps %d parts", left.PartCount())
	}
	if left, _ := slit.Subtract(must(physics.Box(vec{3, 3, 3})), physics.LargeHoles); left != nil {
		t.Error("something is left of what the tool covers")
	}
}
