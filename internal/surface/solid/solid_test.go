package solid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

type faces = specimen.Faces

func box(x0, y0, z0, x1, y1, z1 float32) faces {
	return specimen.Box(mgl32.Vec3{x0, y0, z0}, mgl32.Vec3{x1, y1, z1})
}

// without deletes the faces that look any of these ways.
func without(all faces, ways ...mgl32.Vec3) faces {
	return slices.DeleteFunc(slices.Clone(all), func(f []mgl32.Vec3) bool {
		normal := f[1].Sub(f[0]).Cross(f[2].Sub(f[0])).Normalize()
		return slices.ContainsFunc(ways, func(way mgl32.Vec3) bool { return normal.Dot(way) > 0.999 })
	})
}

var up, down, ahead, behind = mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, -1}

// rod is a regular prism along z.
func rod(sides int, radius, from, to float32) faces {
	outline := make([]mgl32.Vec2, sides)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		outline[i] = mgl32.Vec2{float32(cos), float32(sin)}.Mul(radius)
	}
	return specimen.Prism(from, to, outline...)
}

// sleeve is a rod of twelve sides, with no ends. Its section is 3·radius².
func sleeve(radius, from, to float32) faces { return without(rod(12, radius, from, to), ahead, behind) }

// panel is a rectangle at this z that looks ahead.
func panel(x0, y0, x1, y1, z float32) faces {
	return faces{{{x0, y0, z}, {x1, y0, z}, {x1, y1, z}, {x0, y1, z}}}
}

func frame() faces {
	return slices.Concat(box(0, 0, 0, 3, 1, 1), box(0, 2, 0, 3, 3, 1), box(0, 0, 0, 1, 3, 1), box(2, 0, 0, 3, 3, 1))
}

func solidify(t testing.TB, m *mesh.Mesh, options *mesh.SolidOptions) (*mesh.Mesh, mesh.SolidReport) {
	t.Helper()
	made, report, err := m.Solidify(options)
	if err != nil {
		t.Fatal(err)
	}
	return made, report
}

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

// placings move a model without changing its shape, and scale lengths by the cube root of their determinant.
func placings() map[string]mgl32.Mat4 {
	turn := mgl32.HomogRotate3D(0.7, mgl32.Vec3{1, 2, 3}.Normalize())
	return map[string]mgl32.Mat4{
		"as drawn": mgl32.Ident4(), "turned": turn, "tiny": mgl32.Scale3D(1e-3, 1e-3, 1e-3),
		"mirrored": mgl32.Scale3D(-37, 37, 37), "far": mgl32.Translate3D(60, 7, -40).Mul4(turn),
	}
}

func TestKnownSolids(t *testing.T) {
	unit, pit := box(0, 0, 0, 1, 1, 1), without(box(0, 0, 0, 1, 1, 1), ahead).Inverted()
	for _, c := range []struct {
		name   string
		faces  faces
		volume float64
		report string
	}{
		{"cubes that overlap by half", unit.With(box(0.5, 0, 0, 1.5, 1, 1)), 1.5, "merged 2 overlapping shells"},
		{"cubes face to face", unit.With(box(1, 0.5, 0.25, 2, 1.5, 1.25)), 2, "merged 2 overlapping shells"},
		{"cubes that share a face", unit.With(box(1, 0, 0, 2, 1, 1)), 2, "merged"},
		{"a buried cube", specimen.Cube(2).With(unit), 64, "merged 1 overlapping shell"},
		{"a box with no bottom", without(unit, down), 1, "filled 1 hole"},
		{"a box with neither top nor bottom", without(unit, down, up), 1, "filled 2 holes"},
		{"a box with no bottom or back", without(unit, down, behind), 1, "filled 1 hole"},
		{"a long box with no bottom or back", without(box(0, 0, 0, 12, 1, 0.5), down, behind), 6, "filled 1 hole"},
		{"a box that is inside out", unit.Inverted(), 1, "turned 1 inside-out shell"},
		{"a box drawn on both sides", unit.With(unit.Inverted()), 1, "merged"},
		{"a pipe with no ends", sleeve(1, 0, 3).With(sleeve(0.5, 0, 3).Inverted()), 3 * 3 * 0.75, "filled 2 holes"},
		{"a rod in a pipe", slices.Concat(sleeve(1, 0, 3), sleeve(0.75, 0, 3).Inverted(), sleeve(0.25, 0, 3)), 4.5, "filled 4 holes"},
		{"a cavity in an open box", without(specimen.Cube(2), down).With(unit.Inverted()), 63, "filled 1 hole"},
		{"a window", frame(), 8, "merged 4 overlapping shells"},
		{"a cup with no lip", without(box(-1, -1, -1, 2, 2, 1), ahead).With(pit), 17, "filled 1 hole"},
		{"a leg with no top", box(-2, 1, -2, 2, 2, 2).With(without(unit, up)), 17, "filled 1 hole"},
	} {
		for placing, matrix := range placings() {
			made, report := solidify(t, c.faces.Mesh().Transformed(matrix), nil)
			volume := made.Volume() / math.Abs(float64(matrix.Det()))
			if !made.Closed() || !near(volume, c.volume, 1e-4) || !strings.Contains(report.String(), c.report) || report.Left != nil {
				t.Errorf("%s, %s: closed %v, volume %g, %q; want %g, %q", c.name, placing, made.Closed(), volume, report, c.volume, c.report)
			}
		}
	}
}

func TestCleanSolidComesBackAsItIs(t *testing.T) {
	for name, clean := range map[string]faces{
		"a cube": specimen.Cube(1), "a large blob": specimen.Blob(1, 0.2, 40), "a torus": specimen.Torus(1, 0.3, 12),
		"a cavity": specimen.Cube(2).With(specimen.Cube(1).Inverted()), "two apart": box(0, 0, 0, 1, 1, 1).With(box(2, 0, 0, 3, 1, 1)),
	} {
		m := clean.Mesh()
		made, report := solidify(t, m, &mesh.SolidOptions{ThickenSheets: true})
		if made != m || report.Done != nil || report.Left != nil {
			t.Errorf("%s: %s", name, report)
		}
	}
}

func TestLargeClosedMeshThatCrossesItselfIsMerged(t *testing.T) {
	ball := specimen.Blob(1, 0, 30)
	// A coil whose two laps run into each other.
	coil := specimen.Tube(0, 12, 0.3, 12, 150)
	for _, face := range coil {
		for i, p := range face {
			face[i] = mgl32.Rotate3DZ(-p.X()).Mul3x1(mgl32.Vec3{0, 1 + p.Y(), p.Z() + 0.06*p.X()})
		}
	}
	for name, m := range map[string]*mesh.Mesh{
		"two balls": ball.With(ball.Moved(mgl32.Translate3D(1.9, 0, 0))).Mesh(),
		"a coil":    coil.Mesh(),
	} {
		made, report := solidify(t, m, nil)
		if !strings.Contains(report.String(), "merged") {
			t.Errorf("%s: %s", name, report)
		}
		checkSolid(t, name, made)
	}
}

func TestFlagIsASheetUnlessAsked(t *testing.T) {
	flag, pole := panel(0, 2, 2, 3, 0), box(-0.1, 0, -0.05, 0, 3, 0.05)
	for name, cloth := range map[string]faces{"one side": flag, "both sides": flag.With(flag.Inverted())} {
		m := cloth.With(pole).Mesh()
		made, report := solidify(t, m, nil)
		if made != m || !strings.HasPrefix(report.String(), "left 1 sheet with no thickness, at (") {
			t.Errorf("%s: %s", name, report)
		}
		made, _ = solidify(t, m, &mesh.SolidOptions{ThickenSheets: true, Thickness: 0.02})
		if !made.Closed() || !near(made.Volume(), 0.03+2*0.02, 1e-4) {
			t.Errorf("%s, thickened: closed %v, volume %g", name, made.Closed(), made.Volume())
		}
	}
	made, _ := solidify(t, flag.Mesh(), &mesh.SolidOptions{ThickenSheets: true})
	low, high := made.Bounds()
	if high.Z() != 0 || !near(float64(-low.Z()), 0.003*math.Sqrt(5), 1e-4) {
		t.Errorf("the flag reaches from z = %g to %g; want 0.3%% of its size, behind its front", low.Z(), high.Z())
	}
}

func TestPaneInAFrameIsPartOfTheSolid(t *testing.T) {
	made, report := solidify(t, frame().With(panel(1, 1, 2, 2, 0.5)).Mesh(), &mesh.SolidOptions{Thickness: 0.1})
	if !made.Closed() || !near(made.Volume(), 8.1, 1e-4) {
		t.Errorf("volume %g: %s", made.Volume(), report)
	}
}

func TestThickeningCoversNoFront(t *testing.T) {
	door := panel(0, 0, 1, 2, 0.002).With(panel(0, 0, 1, 2, 0).Inverted())
	made, _ := solidify(t, door.Mesh(), &mesh.SolidOptions{ThickenSheets: true, Thickness: 0.05})
	if !made.Closed() || !near(made.Volume(), 2*0.002, 1e-3) {
		t.Errorf("the door's volume is %g, want 0.004", made.Volume())
	}
}

func TestOpenEndOfABarStopsInTheSheetThatItEndsIn(t *testing.T) {
	options := &mesh.SolidOptions{ThickenSheets: true, Thickness: 0.01}
	for _, c := range []struct {
		bar  faces
		back float32
	}{{sleeve(0.05, -0.1, 1), -0.01}, {rod(12, 0.05, -0.1, 1), -0.1}, {sleeve(0.05, -1, 1), -1}} {
		made, _ := solidify(t, panel(-2, -1, 2, 3, 0).With(c.bar).Mesh(), options)
		low, _ := made.Bounds()
		if !made.Closed() || !near(float64(low.Z()), float64(c.back), 1e-4) {
			t.Errorf("closed %v, and reaching back to %g; want %g", made.Closed(), low.Z(), c.back)
		}
	}
}

func TestHairIsLeftAlone(t *testing.T) {
	m := hair(3000).Mesh()
	made, report := solidify(t, m, nil)
	if made != m || report.Left[0].Count != 3000 {
		t.Error(report)
	}
}

func TestCrossedBarsGainOnlyThePointsThatTheirShapeNeeds(t *testing.T) {
	made, _ := solidify(t, box(-3, -1, -1, 3, 1, 1).With(box(-0.5, -3, -0.5, 0.7, 3, 0.6)).Mesh(), nil)
	// A ball with 16 + 8 corners.
	if made.TriangleCount() != 2*24-4 {
		t.Errorf("there are %d triangles, want 44", made.TriangleCount())
	}
}

// painted gives each corner a look of its own, and each face one of three materials.
func painted(t *testing.T, random *rand.Rand, f faces) *mesh.Mesh {
	d := f.Mesh().Triangles()
	d.Materials = []mesh.Material{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	d.UVs, d.Colors, d.ExtraUVs = nil, nil, [][]mgl32.Vec2{nil}
	for range d.Positions {
		d.UVs = append(d.UVs, mgl32.Vec2{random.Float32(), random.Float32()})
		d.ExtraUVs[0] = append(d.ExtraUVs[0], mgl32.Vec2{random.Float32(), random.Float32()})
		d.Colors = append(d.Colors, mgl32.Vec4{random.Float32(), random.Float32(), random.Float32(), 1})
	}
	for i := range d.FaceMaterials {
		d.FaceMaterials[i] = uint16(random.IntN(3))
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// lookAlong returns the material and the blended numbers of what a ray meets first.
func (s *surface) lookAlong(r ray) (material string, numbers [9]float64) {
	first := s.crossings(r)[0]
	t, at := s.triangles[first.triangle], r.from.AddScaled(r.way, first.far)
	for i, part := range [3]geom.Triangle{{A: at, B: t.B, C: t.C}, {A: t.A, B: at, C: t.C}, {A: t.A, B: t.B, C: at}} {
		v := s.Indices[3*first.triangle+i]
		for n, value := range slices.Concat(s.UVs[v][:], s.ExtraUVs[0][v][:], s.Colors[v][:2], s.Normals[v][:]) {
			numbers[n] += float64(value) * part.AreaVector().Len() / t.AreaVector().Len()
		}
	}
	return s.Materials[s.FaceMaterials[first.triangle]].Name, numbers
}

func TestWhatCouldBeSeenKeepsItsLook(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		m := painted(t, random, heap(random, false, 0))
		made, _ := solidify(t, m, nil)
		before, after := surfaceOf(m), surfaceOf(made)
		for _, r := range before.sightLines(random, 50) {
			wantMaterial, want := before.lookAlong(r)
			material, got := after.lookAlong(r)
			within := func(most float64) func(a, b float64) bool {
				return func(a, b float64) bool { return math.Abs(a-b) < most }
			}
			// A new point's normal is made unit, so a blend of those is a little longer.
			if material != wantMaterial || !slices.EqualFunc(got[:6], want[:6], within(1e-3)) || !slices.EqualFunc(got[6:], want[6:], within(0.05)) {
				t.Fatalf("seed %d: %s %.4f became %s %.4f", seed, wantMaterial, want, material, got)
			}
		}
	}
}

func TestUntouchedTrianglesStayTheVerySame(t *testing.T) {
	m := painted(t, rand.New(rand.NewPCG(1, 4)), without(rod(9, 1, 0, 2), behind))
	made, _ := solidify(t, m, nil)
	after := surfaceOf(made)
	for _, want := range surfaceOf(m).triangles {
		same := func(got geom.Triangle) bool {
			return got.Box() == want.Box() && got.Centre().Sub(want.Centre()).Len() < 1e-9
		}
		if !slices.ContainsFunc(after.triangles, same) {
			t.Errorf("%v is gone", want)
		}
	}
}

func TestPiecesOfAnOpenPropAreClosedAndAddUp(t *testing.T) {
	made, _ := solidify(t, fence(4).Mesh(), nil)
	checkPieces(t, "a fence", made)
}

func checkPieces(t *testing.T, name string, solid *mesh.Mesh) {
	t.Helper()
	sites, err := fracture.Sites(solid, 20, nil, 3)
	if err != nil {
		t.Fatal(err)
	}
	pieces, err := fracture.Voronoi(solid, sites, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for _, piece := range pieces {
		sum += piece.Volume()
		if !piece.Closed() {
			t.Errorf("%s: a piece is open", name)
		}
	}
	if len(pieces) < 20 || !near(sum, solid.Volume(), 1e-4) {
		t.Errorf("%s: %d pieces have a volume of %g, of %g", name, len(pieces), sum, solid.Volume())
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var shares []float64
	solidify(t, scan(30).Mesh(), &mesh.SolidOptions{Hollow: 0.2, Progress: func(done float64) { shares = append(shares, done) }})
	if len(shares) < 10 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress went %.2f", shares)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	for _, options := range []mesh.SolidOptions{{Thickness: -1}, {Thickness: nan}, {Hollow: -1}, {Hollow: nan}, {Hollow: 1e-9}} {
		_, _, err := specimen.Cube(1).Mesh().Solidify(&options)
		if err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}
