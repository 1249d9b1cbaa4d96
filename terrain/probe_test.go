package terrain_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

func TestAProbeAgreesWithSolid(t *testing.T) {
	ball := terrain.Func(func(p mgl32.Vec3) float32 { return p.Sub(mgl32.Vec3{4, 4, 4}).Len() - 3 })
	v, _, err := terrain.NewVolume(ball, terrain.Grid{Cells: [3]int{16, 16, 16}, CellSize: 0.5})
	if err != nil {
		t.Fatal(err)
	}
	probe, random, inside := v.Probe(), rand.New(rand.NewPCG(1, 1)), 0
	for range 20_000 {
		p := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(8)
		if probe(p) != v.Solid(p) {
			t.Fatalf("they differ at %v", p)
		}
		if probe(p) {
			inside++
		}
	}
	if inside < 4100 || inside > 4600 { // the ball is 22% of the box
		t.Errorf("%d points are inside", inside)
	}
}
