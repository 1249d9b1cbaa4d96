package mesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

// partitioned returns the volume of each kind, given the faces of each. All the parts must be closed.
func partitioned(t *testing.T, walls []float32, options *mesh.SolidOptions, kinds ...specimen.Faces) (volumes []float64) {
	t.Helper()
	var all specimen.Faces
	var materials []uint16
	fabrics := make([]mesh.Fabric, len(kinds))
	for kind, faces := range kinds {
		all, fabrics[kind].Kind = all.With(faces), kind
		if walls != nil {
			fabrics[kind].Wall = walls[kind]
		}
		for range faces {
			materials = append(materials, uint16(kind))
		}
	}
	data := all.Data()
	data.Materials, data.FaceMaterials = make([]mesh.Material, len(kinds)), materials
	m, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	parts, _, err := m.Partition(fabrics, options)
	if err != nil {
		t.Fatal(err)
	}
	volumes = make([]float64, len(parts))
	for kind, part := range parts {
		if part == nil {
			continue
		}
		if volumes[kind] = part.Volume(); part.OpenEdges() > 0 {
			t.Fatalf("kind %d has %d open edges", kind, part.OpenEdges())
		}
	}
	return volumes
}

// where parts faces by whether all their corners pass a test.
func where(faces specimen.Faces, test func(mgl32.Vec3) bool) (passed, others specimen.Faces) {
	for _, face := range faces {
		all := true
		for _, corner := range face {
			all = all && test(corner)
		}
		if all {
			passed = append(passed, face)
		} else {
			others = append(others, face)
		}
	}
	return passed, others
}

func TestEachKindGetsWhatItsShapeSuggests(t *testing.T) {
	type v = mgl32.Vec3
	box := specimen.Box
	house, beam := box(v{}, v{6, 4, 5}), box(v{-1, 1, 1}, v{1, 1.5, 1.5})
	roof, walls := where(house, func(p v) bool { return p[1] == 4 })
	_, unfloored := where(walls, func(p v) bool { return p[1] == 0 })
	edge, pane := where(box(v{}, v{1, 1, 0.02}), func(p v) bool { return p[2] == 0 })
	edge, pane = pane, edge
	front, edge := where(edge, func(p v) bool { return p[2] > 0 })
	_, handle := where(box(v{}, v{0.1, 1, 0.1}), func(p v) bool { return p[1] == 1 })
	_, head := where(box(v{0, 1, 0}, v{0.1, 1.3, 0.1}), func(p v) bool { return p[1] == 1 })
	bevelled := specimen.Prism(0, 4, mgl32.Vec2{0.02, 0}, mgl32.Vec2{5.98, 0}, mgl32.Vec2{6, 0.02}, mgl32.Vec2{6, 5}, mgl32.Vec2{0, 5}, mgl32.Vec2{0, 0.02})
	for name, c := range map[string]struct {
		kinds   []specimen.Faces
		walls   []float32
		hollow  float32
		volumes []float64
	}{
		"a beam is set in a block":    {kinds: []specimen.Faces{house, beam}, volumes: []float64{119.75, 0.5}},
		"and goes through a wall":     {kinds: []specimen.Faces{house, beam}, walls: []float32{0.2, 0.1}, volumes: []float64{120 - 5.6*3.6*4.6 - 0.05, 0.5}},
		"a hollow is of all kinds":    {kinds: []specimen.Faces{house, beam}, hollow: 0.3, volumes: []float64{120 - 5.4*3.4*4.4 - 0.075, 0.325}},
		"a roof is thin, on no floor": {kinds: []specimen.Faces{unfloored, roof}, walls: []float32{0.2, 0.05}, volumes: []float64{16.5, 1.47}},
		"a bevel thins no wall":       {kinds: []specimen.Faces{bevelled}, walls: []float32{0.2}, volumes: []float64{120 - 5.6*3.6*4.6}},
		"a pane goes right through":   {kinds: []specimen.Faces{edge, pane.With(front)}, volumes: []float64{0, 0.02}},
		"a head is a lump":            {kinds: []specimen.Faces{handle, head}, volumes: []float64{0.01, 0.003}},
	} {
		for _, turn := range []mgl32.Mat4{mgl32.Ident4(), mgl32.HomogRotate3DY(0.7)} {
			var kinds []specimen.Faces
			for _, faces := range c.kinds {
				kinds = append(kinds, faces.Moved(turn))
			}
			for kind, got := range partitioned(t, c.walls, &mesh.SolidOptions{Hollow: c.hollow}, kinds...) {
				if math.Abs(got-c.volumes[kind]) > 0.03*c.volumes[kind]+1e-4 {
					t.Errorf("%s: kind %d has %.4g m³, want %.4g", name, kind, got, c.volumes[kind])
				}
			}
		}
	}
}

func TestASmallSheetIsAsThickAsWasAsked(t *testing.T) {
	block, sign := specimen.Box(mgl32.Vec3{}, mgl32.Vec3{4, 4, 4}), specimen.Faces{{{1, 1, 5}, {1.5, 1, 5}, {1.5, 1.5, 5}, {1, 1.5, 5}}}
	if got := partitioned(t, nil, &mesh.SolidOptions{Thickness: 0.04}, block, sign)[1]; math.Abs(got-0.01) > 1e-4 {
		t.Errorf("it has %g m³", got)
	}
}

func TestKindsShareOutTheUnion(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		turn := mgl32.HomogRotate3D(float32(seed%2), specimen.Direction(random))
		kinds := make([]specimen.Faces, 3)
		cells := map[mgl32.Vec3]bool{}
		for i := range 6 {
			low := mgl32.Vec3{float32(random.IntN(3)), float32(random.IntN(3)), float32(random.IntN(3))}
			// No two boxes share a corner, so that each is a shell of its own.
			shift := mgl32.Vec3{0, 0, float32(i) / 8}
			kinds[i%3] = kinds[i%3].With(specimen.Box(low.Add(shift), low.Add(shift).Add(mgl32.Vec3{2, 1, 1})).Moved(turn))
			for cell := range 16 {
				cells[low.Add(shift).Add(mgl32.Vec3{float32(cell / 8), 0, float32(cell%8) / 8})] = true
			}
		}
		volumes := partitioned(t, nil, nil, kinds...)
		if got, want := volumes[0]+volumes[1]+volumes[2], float64(len(cells))/8; math.Abs(got-want) > 1e-3 {
			t.Errorf("seed %d: the kinds have %v m³, and their union %g", seed, volumes, want)
		}
	}
}

func TestAnyMessPartitionsIntoClosedSolids(t *testing.T) {
	for seed := range uint64(8) {
		faces := specimen.Mess(rand.New(rand.NewPCG(seed, 0)))
		partitioned(t, [][]float32{nil, {0.05, 0.01}}[seed%2], &mesh.SolidOptions{ThickenSheets: true}, faces[:len(faces)/3], faces[len(faces)/3:])
	}
}
