package bake_test

import (
	"math"
	"reflect"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/bake"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

func pillar(t *testing.T, foot mgl32.Vec3, height float32) (pieces []*mesh.Mesh) {
	t.Helper()
	whole := specimen.Box(foot, foot.Add(mgl32.Vec3{0.2, 1, 0.2}.Mul(height))).Mesh()
	chunks, err := fracture.Divide(whole, fracture.Plan{Pieces: 14}, fracture.Ice(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, chunk := range chunks {
		pieces = append(pieces, chunk.Mesh)
	}
	return pieces
}

func simulate(t *testing.T, pieces []*mesh.Mesh, o bake.Options) [][]meshio.Key {
	t.Helper()
	motion, err := bake.Motion(pieces, o)
	if err != nil {
		t.Fatal(err)
	}
	return motion
}

func posed(m *mesh.Mesh, key meshio.Key) *mesh.Mesh {
	return m.Transformed(mgl32.Translate3D(key.Position.Elem()).Mul4(key.Rotation.Mat4()))
}

func TestPiecesOfAnySizeStartInPlaceAndEndOnTheFloor(t *testing.T) {
	for _, height := range []float32{0.02, 0.3, 3, 40} {
		foot := mgl32.Vec3{3, -2, 1}.Mul(height)
		pieces := pillar(t, foot, height)
		seconds := 3 * math.Sqrt(float64(height))
		for i, keys := range simulate(t, pieces, bake.Options{Seconds: seconds}) {
			first, last := keys[0], keys[len(keys)-1]
			if first.Time != 0 || first.Position.Len() > 1e-5*height || first.Rotation.V.Len() > 1e-6 || last.Time != float32(seconds) {
				t.Fatalf("a pillar of %g m has keys from %v to %v", height, first, last)
			}
			low, _ := posed(pieces[i], last).Bounds()
			if above := (low[1] - foot[1]) / height; above < -0.01 || above > 0.4 {
				t.Errorf("a piece of a pillar of %g m ends %g of that above the floor", height, above)
			}
		}
	}
}

func TestASmallModelFallsAtTheTrueRate(t *testing.T) {
	pieces := []*mesh.Mesh{
		specimen.Box(mgl32.Vec3{}, mgl32.Vec3{0.01, 0.01, 0.01}).Mesh(),
		specimen.Box(mgl32.Vec3{0, 0.09, 0}, mgl32.Vec3{0.01, 0.1, 0.01}).Mesh(),
	}
	key := simulate(t, pieces, bake.Options{Seconds: 1, Speed: -1})[1][6]
	if want := -9.81 / 2 * key.Time * key.Time; mgl32.Abs(key.Position[1]/want-1) > 0.05 {
		t.Errorf("after %g s it has moved by %v, want %g", key.Time, key.Position, want)
	}
}

func TestAnyNumberOfCoresGivesTheSameMotion(t *testing.T) {
	pieces, options := pillar(t, mgl32.Vec3{}, 2), bake.Options{Seconds: 1.5, Blow: &mgl32.Vec3{0, 1, 0}, Seed: 3}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := simulate(t, pieces, options)
	runtime.GOMAXPROCS(3)
	if !reflect.DeepEqual(one, simulate(t, pieces, options)) {
		t.Error("they differ")
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	cube := []*mesh.Mesh{specimen.Cube(1).Mesh()}
	for _, o := range []bake.Options{{}, {Seconds: math.NaN()}, {Seconds: bake.MaxSeconds + 1}, {Seconds: 1, Speed: math.Inf(1)}} {
		if _, err := bake.Motion(cube, o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
	if _, err := bake.Motion([]*mesh.Mesh{nil}, bake.Options{Seconds: 1}); err == nil {
		t.Error("a nil mesh is accepted")
	}
}
