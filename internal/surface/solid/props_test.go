package solid_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// Each file in testdata once came out wrong. Its first line gives its volume.
func TestPastFailures(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.obj")
	if len(files) == 0 {
		t.Fatal("there is no test data")
	}
	for _, file := range files {
		text, readErr := os.ReadFile(file)
		model, loadErr := meshio.LoadFile(file)
		var want float64
		_, scanErr := fmt.Sscanf(string(text), "# volume %g", &want)
		err := errors.Join(readErr, loadErr, scanErr)
		if err != nil {
			t.Fatal(err)
		}
		made, report := solidify(t, model.Mesh, nil)
		checkSolid(t, file, made)
		if !near(made.Volume(), want, 1e-5) {
			t.Errorf("%s: volume %g, want %g: %s", file, made.Volume(), want, report)
		}
	}
}

func TestRealPropsBecomeSolidsThatLookTheSame(t *testing.T) {
	models := os.Getenv("SUNDER_MODELS")
	if models == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	files, _ := filepath.Glob(filepath.Join(models, "..", "props", "*", "*.[go][lb][bj]"))
	if len(files) == 0 {
		t.Skip("there are no props beside SUNDER_MODELS")
	}
	for _, file := range files {
		model, err := meshio.LoadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name, m := filepath.Base(file), model.Mesh
		made, report := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true})
		checkSolid(t, name, made)
		checkPieces(t, name, made)
		// Some lines see in through a missing bottom, and now meet its filling.
		moved, doubled := compare(surfaceOf(m), surfaceOf(made), rand.New(rand.NewPCG(1, 7)), 100)
		if moved > 0.08 || doubled > 0 || report.Left != nil || made.TriangleCount() > 6*m.TriangleCount() {
			t.Errorf("%s: %.2f moved and %.2f doubled, in %d triangles: %s", name, moved, doubled, made.TriangleCount(), report)
		}
		for _, placing := range []string{"mirrored", "far"} {
			matrix := placings()[placing]
			placed, _ := solidify(t, m.Transformed(matrix), &mesh.SolidOptions{ThickenSheets: true, Thickness: thicknessOf(m, matrix)})
			if volume := placed.Transformed(matrix.Inv()).Volume(); !placed.Closed() || !near(volume, made.Volume(), 0.01) {
				t.Errorf("%s, %s: closed %v, and its volume went from %g to %g", name, placing, placed.Closed(), made.Volume(), volume)
			}
		}
	}
}

// thicknessOf returns the default for a mesh as it is, after a transform that may widen its bounds.
func thicknessOf(m *mesh.Mesh, matrix mgl32.Mat4) float32 {
	low, high := m.Bounds()
	return 0.003 * matrix.Mat3().Mul3x1(high.Sub(low)).Len()
}
