package solid_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func TestHollowLeavesAWall(t *testing.T) {
	ball := specimen.Blob(1, 0, 40)
	for _, c := range []struct {
		name          string
		faces         faces
		wall          float32
		volume, share float64
	}{
		{"a cube", specimen.Cube(1), 0.1, 8 - 1.8*1.8*1.8, 1e-4},
		{"a cube with a thin wall", specimen.Cube(1), 0.001, 8 - 1.998*1.998*1.998, 2e-3},
		{"a cube with a thick wall", specimen.Cube(1), 0.9, 8 - 0.008, 1e-4},
		{"a box with no bottom", without(specimen.Cube(1), down), 0.1, 8 - 1.8*1.8*1.8, 1e-4},
		{"a cube with a cavity", specimen.Cube(1).With(specimen.Cube(0.5).Inverted()), 0.1, 7 - (1.8*1.8*1.8 - 1.2*1.2*1.2), 1e-4},
		{"a fine ball", ball, 0.01, ball.Mesh().Volume() * (1 - 0.99*0.99*0.99), 0.01},
		{"a fine ball with a thick wall", ball, 0.3, ball.Mesh().Volume() * (1 - 0.7*0.7*0.7), 0.02},
	} {
		made, report := solidify(t, c.faces.Mesh(), &mesh.SolidOptions{Hollow: c.wall})
		checkSolid(t, c.name, made)
		if !near(made.Volume(), c.volume, c.share) || !strings.HasSuffix(report.String(), "hollowed 1 solid") {
			t.Errorf("%s: volume %g, want %g: %s", c.name, made.Volume(), c.volume, report)
		}
	}
}

func TestThinPartsStayFull(t *testing.T) {
	stick := box(2, 0, 0, 2.1, 0.1, 3)
	made, report := solidify(t, specimen.Cube(1).With(stick).Mesh(), &mesh.SolidOptions{Hollow: 0.1})
	if !near(made.Volume(), 8-1.8*1.8*1.8+0.03, 1e-4) || !strings.HasPrefix(report.String(), "hollowed 1 solid; left 1 thin solid with no room for a hollow, at (2") {
		t.Errorf("volume %g: %s", made.Volume(), report)
	}
	made, _ = solidify(t, specimen.Cube(1).With(stick.Moved(mgl32.Translate3D(-2, 0, 0))).Mesh(), &mesh.SolidOptions{Hollow: 0.1})
	checkSolid(t, "a cube with a handle", made)
	checkPieces(t, "a cube with a handle", made)
}

func TestHollowHeapsKeepTheirWalls(t *testing.T) {
	eachHeap(12, 1, func(name string, random *rand.Rand, m *mesh.Mesh) {
		wall := []float32{0.02, 0.1, 0.25}[random.IntN(3)]
		full, _ := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true})
		made, _ := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true, Hollow: wall})
		checkSolid(t, name, made)
		before, after := surfaceOf(full), surfaceOf(made)
		for range 150 {
			p := before.randomPoint(random)
			depth, was, is := before.depth(p)/float64(wall), before.winding(p) > 0.5, after.winding(p) > 0.5
			if is && (!was || depth > 3) || was && !is && depth < 0.6 {
				t.Errorf("%s: a point %.2f walls of %g deep was inside: %v, and is: %v", name, depth, wall, was, is)
				return
			}
		}
	})
}
