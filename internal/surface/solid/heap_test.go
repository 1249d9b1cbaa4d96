package solid_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

var many = flag.Int("many", 1, "how many times as many random models to try")

// heap returns boxes and prisms pushed into each other, each with up to this many faces deleted.
// On a lattice, their faces, edges and corners keep falling on each other.
func heap(random *rand.Rand, lattice bool, mostDeleted int) (all faces) {
	for range 2 + random.IntN(6) {
		whole := func(n int) float32 { return float32(random.IntN(n)) }
		part := box(0, 0, 0, 1+whole(2), 1+whole(2), 1+whole(2))
		place := mgl32.Translate3D(whole(3), whole(3), whole(3))
		switch prism := random.IntN(3) == 0; {
		case prism && lattice:
			part = specimen.Prism(0, 1+whole(2), mgl32.Vec2{0, 0}, mgl32.Vec2{1 + whole(2), 0}, mgl32.Vec2{whole(2), 1 + whole(2)})
		case prism:
			part = rod(3+random.IntN(8), 0.2+random.Float32(), 0, 1+2*random.Float32())
		}
		if !lattice {
			place = mgl32.Translate3D(random.Float32(), random.Float32(), random.Float32()).Mul4(randomTurn(random))
		}
		for range random.IntN(mostDeleted + 1) {
			gone := random.IntN(len(part))
			part = slices.Delete(part, gone, gone+1)
		}
		all = all.With(part.Moved(place))
	}
	return all
}

func randomTurn(random *rand.Rand) mgl32.Mat4 {
	return mgl32.HomogRotate3D(6*random.Float32(), specimen.Direction(random))
}

// checkSolid fails unless a mesh is closed, and holds each point once or not at all.
func checkSolid(t *testing.T, name string, m *mesh.Mesh) {
	t.Helper()
	if !m.Closed() {
		t.Errorf("%s: %d edges are open", name, m.OpenEdges())
		return
	}
	s, random := surfaceOf(m), rand.New(rand.NewPCG(1, 5))
	for range 40 {
		p := s.randomPoint(random)
		if winding := math.Round(s.winding(p)); winding != 0 && winding != 1 && s.depth(p) > 1e-5*s.size() {
			t.Errorf("%s: the winding number at %v is %g", name, p, winding)
			return
		}
	}
}

// eachHeap visits heaps that are on a lattice, on a slanted lattice, and anyhow.
func eachHeap(count, mostDeleted int, visit func(name string, random *rand.Rand, m *mesh.Mesh)) {
	for seed := range uint64(count * *many) {
		random := rand.New(rand.NewPCG(seed, uint64(mostDeleted)))
		all := heap(random, seed%3 != 0, mostDeleted)
		if seed%3 == 2 {
			all = all.Moved(randomTurn(random))
		}
		visit(fmt.Sprint("seed ", seed), random, all.Mesh())
	}
}

func TestHeapsBecomeSolidsWhateverIsDeleted(t *testing.T) {
	eachHeap(300, 4, func(name string, _ *rand.Rand, m *mesh.Mesh) {
		made, report := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true})
		checkSolid(t, name, made)
		if report.Left != nil {
			t.Errorf("%s: %s", name, report)
		}
		made, report = solidify(t, m, nil)
		if !made.Closed() && report.Left == nil {
			t.Errorf("%s: it is open, but the report is %q", name, report)
		}
	})
}

func TestClosedHeapsBecomeTheirUnion(t *testing.T) {
	eachHeap(200, 0, func(name string, random *rand.Rand, m *mesh.Mesh) {
		made, _ := solidify(t, m, nil)
		checkSolid(t, name, made)
		before, after := surfaceOf(m), surfaceOf(made)
		for range 60 {
			p := before.randomPoint(random)
			if inside := before.winding(p) > 0.5; inside != (after.winding(p) > 0.5) && before.depth(p) > 1e-4 {
				t.Errorf("%s: %v was inside: %v", name, p, inside)
				return
			}
		}
		again, _ := solidify(t, rebuilt(t, made), nil)
		if !near(again.Volume(), made.Volume(), 1e-4) {
			t.Errorf("%s: a second time, the volume went from %g to %g", name, made.Volume(), again.Volume())
		}
	})
}

// rebuilt returns a copy that knows nothing of its past.
func rebuilt(t *testing.T, m *mesh.Mesh) *mesh.Mesh {
	copied, err := mesh.New(m.Triangles())
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestHeapsWithHolesKeepWhatIsPlainlyInside(t *testing.T) {
	eachHeap(200, 1, func(name string, random *rand.Rand, m *mesh.Mesh) {
		made, report := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true})
		least, most := surfaceOf(m).volumeRange(random, m.Area(), 300)
		if volume := made.Volume(); volume < least || volume > most {
			t.Errorf("%s: the volume is %g, not from %g to %g: %s", name, volume, least, most, report)
		}
	})
}

func TestLatticeBoxesWithNoBottomsBecomeTheirCells(t *testing.T) {
	for seed := range uint64(150 * *many) {
		random := rand.New(rand.NewPCG(seed, 8))
		whole := func(n int) float32 { return float32(random.IntN(n)) }
		var all faces
		cells := map[[3]float32]bool{}
		for range 2 + random.IntN(4) {
			x, y, z, width, height := whole(3), whole(2), whole(3), whole(2), whole(2)
			all = all.With(without(box(x, y, z, x+1+width, y+1+height, z+1), down))
			for _, cell := range [][3]float32{{x, y, z}, {x + width, y, z}, {x, y + height, z}, {x + width, y + height, z}} {
				cells[cell] = true
			}
		}
		// Mending takes some of them for one surface that is partly flipped.
		mended, _, err := mesh.Mend(all.Data())
		if err != nil {
			t.Fatal(err)
		}
		for name, m := range map[string]*mesh.Mesh{"as drawn": all.Mesh(), "mended": mended, "mended and moved": mended.Transformed(placings()["turned"])} {
			made, report := solidify(t, m, nil)
			if !made.Closed() || !near(made.Volume(), float64(len(cells)), 1e-4) {
				t.Errorf("seed %d, %s: volume %g, want %d: %s", seed, name, made.Volume(), len(cells), report)
			}
		}
	}
}

func TestMessesBecomeSolids(t *testing.T) {
	for seed := range uint64(30 * *many) {
		made, _ := solidify(t, specimen.Mess(rand.New(rand.NewPCG(seed, 6))).Mesh(), &mesh.SolidOptions{ThickenSheets: true})
		checkSolid(t, fmt.Sprint("seed ", seed), made)
	}
}

// FuzzSolidify reads a byte of options, and then boxes with faces deleted and loose triangles, on a small lattice.
func FuzzSolidify(f *testing.F) {
	f.Add([]byte{0, 0, 0, 63, 0, 0, 21, 62, 4})
	f.Add([]byte{1, 1, 0, 1, 4, 1, 0, 4, 1, 1, 0, 16, 1})
	f.Add([]byte{6, 0, 0, 63, 1, 0, 5, 47, 33, 1, 3, 12, 48})
	f.Fuzz(solidifyBytes)
}

func solidifyBytes(t *testing.T, input []byte) {
	if len(input) < 5 || len(input) > 100 {
		return
	}
	point := func(b byte) mgl32.Vec3 { return mgl32.Vec3{float32(b & 3), float32(b >> 2 & 3), float32(b >> 4 & 3)} }
	var all faces
	for rest := input[1:]; len(rest) >= 4; rest = rest[4:] {
		if rest[0]&1 == 1 {
			all = append(all, []mgl32.Vec3{point(rest[1]), point(rest[2]), point(rest[3])})
			continue
		}
		for i, side := range specimen.Box(point(rest[1]), point(rest[2])) {
			if rest[3]>>i&1 == 0 {
				all = append(all, side)
			}
		}
	}
	if input[0]&2 != 0 {
		all = all.Moved(mgl32.HomogRotate3D(float32(input[0]), mgl32.Vec3{1, 2, 3}.Normalize()))
	}
	m, err := mesh.New(all.Data())
	if err != nil {
		return
	}
	made, report, err := m.Solidify(&mesh.SolidOptions{ThickenSheets: input[0]&1 == 0, Hollow: 0.05 * float32(input[0]&4)})
	switch {
	case err != nil && m.Area() > 1e-3:
		t.Error(err)
	case err == nil && !slices.ContainsFunc(report.Left, func(f mesh.Flaw) bool { return f.Kind == mesh.Sheet }):
		checkSolid(t, report.String(), made)
	case err == nil && input[0]&1 == 0:
		t.Error(report)
	}
}

func TestSlantedHeapsKeepTheAreaOfLevelOnes(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 77))
		all := heap(random, true, 0)
		level, _ := solidify(t, all.Mesh(), nil)
		place := randomTurn(random)
		if seed%2 == 0 {
			place = mgl32.Translate3D(60, 7, -40).Mul4(place)
		}
		slanted, _ := solidify(t, all.Moved(place).Mesh(), nil)
		if !near(slanted.Area(), level.Area(), 1e-3) {
			t.Errorf("seed %d: the area went from %g to %g", seed, level.Area(), slanted.Area())
		}
	}
}

func TestPartsWhoseOpenEdgesRunTogetherKeepTheirCorners(t *testing.T) {
	for _, c := range []struct {
		first, second faces
		volume        float64
	}{
		{box(1, 1, 1, 2, 2, 2), box(2, 1, 1, 4, 2, 3), 5},
		{box(0, 1, 0, 1, 3, 2), box(1, 1, 0, 3, 3, 1), 8},
		{box(2, 0, 1, 4, 1, 3), box(0, 0, 1, 2, 2, 3), 12},
		{box(1, 0, 1, 2, 2, 2), box(0, 0, 1, 1, 1, 3), 4},
	} {
		model{plain: without(c.first.With(c.second), down, behind)}.eachVariant(t, upright(), func(variant string, made *mesh.Mesh) {
			if !made.Closed() || !near(made.Volume(), c.volume, 1e-3) {
				t.Errorf("closed %v, volume %g, want %g; %s", made.Closed(), made.Volume(), c.volume, variant)
			}
		})
	}
}
