package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

// partsOf takes apart faces of which those with some indices are of a second kind.
func partsOf(t *testing.T, faces specimen.Faces, second ...int) []mesh.Part {
	t.Helper()
	data := faces.Data()
	data.Materials, data.FaceMaterials = []mesh.Material{{Name: "wall"}, {Name: "roof"}}, make([]uint16, len(faces))
	for _, face := range second {
		data.FaceMaterials[face] = 1
	}
	m, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	parts, err := m.Parts([]mesh.Fabric{{Kind: 0, Wall: 0.2}, {Kind: 1, Wall: 0.04}}, 0.02)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if part.Mesh.OpenEdges() > 0 || part.Mesh.Volume() <= 0 {
			t.Fatalf("a part has %d open edges, and a volume of %g", part.Mesh.OpenEdges(), part.Mesh.Volume())
		}
	}
	return parts
}

func TestPartsAreTheShellsAsTheyWereDrawn(t *testing.T) {
	house := specimen.Box(mgl32.Vec3{}, mgl32.Vec3{4, 3, 5})
	beam := specimen.Box(mgl32.Vec3{-1, 1, 1}, mgl32.Vec3{1, 1.5, 1.5})
	quad := func(side float32) specimen.Faces {
		return specimen.Faces{{{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0}}}
	}
	for name, c := range map[string]struct {
		faces   specimen.Faces
		second  []int
		volumes []float64
	}{
		"shells that cross stay whole": {house.With(beam), nil, []float64{0.5, 60}},
		"a hole is filled":             {beam[1:], nil, []float64{0.5}},
		"a cavity stays":               {house.With(specimen.Box(mgl32.Vec3{1, 1, 1}, mgl32.Vec3{2, 2, 2}).Inverted()), nil, []float64{59}},
		"a lid is inlaid":              {house, []int{2}, []float64{0.79, 59.21}},
		"a large sheet is a wall":      {quad(4), nil, []float64{16 * 0.2}},
		"a small sheet is a tile":      {quad(0.5), nil, []float64{0.25 * 0.001875}},
		"a two-sided sheet is thin":    {quad(4).With(quad(4).Inverted()), nil, []float64{16 * 0.02}},
	} {
		var volumes []float64
		for _, part := range partsOf(t, c.faces, c.second...) {
			volumes = append(volumes, part.Mesh.Volume())
		}
		slices.Sort(volumes)
		if !slices.EqualFunc(volumes, c.volumes, func(got, want float64) bool { return math.Abs(got/want-1) < 0.01 }) {
			t.Errorf("%s: the volumes are %v, and not %v", name, volumes, c.volumes)
		}
	}
}

func TestPartsOfAnyMessAreClosed(t *testing.T) {
	for seed := range uint64(40) {
		faces := specimen.Mess(rand.New(rand.NewPCG(seed, 0)))
		var second []int
		for face := range len(faces) / 3 {
			second = append(second, face)
		}
		partsOf(t, faces, second...)
	}
}
