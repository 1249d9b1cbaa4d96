package slicer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// bar returns a box of this size around a point.
func bar(centre, size v3) specimen.Faces {
	return specimen.Box(centre.Sub(size.Mul(0.5)), centre.Add(size.Mul(0.5)))
}

func TestKnownHoles(t *testing.T) {
	cube, ring := specimen.Cube(1), specimen.Torus(0.5, 0.2, 8)
	hollow := cube.With(specimen.Cube(0.5).Inverted())
	drill, crossDrill := bar(v3{}, v3{0.5, 0.5, 4}), bar(v3{}, v3{4, 0.5, 0.5})
	for _, c := range []struct {
		name         string
		solid, tool  specimen.Faces
		pieces       int
		volume, wall float64
	}{
		{"a hole through", cube, drill, 1, 7.5, 4},
		{"a dent", cube, bar(v3{0, 1, 0}, v3{1, 1, 1}), 1, 7.5, 3},
		{"a flush corner", cube, specimen.Box(v3{}, v3{1, 1, 1}), 1, 7, 3},
		{"a slot", cube, bar(v3{}, v3{0.25, 4, 4}), 2, 7, 8},
		{"a flush slot", cube, bar(v3{}, v3{0.25, 2, 2}), 2, 7, 8},
		{"a diamond that reaches each side", cube, specimen.Prism(-2, 2, []mgl32.Vec2{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}...), 4, 4, 8 * math.Sqrt2},
		{"a cavity", cube, specimen.Cube(0.5), 1, 7, 6},
		{"a ring-shaped cavity", cube, ring, 1, 8 - ring.Mesh().Volume(), ring.Mesh().Area()},
		{"a hollow tool, which leaves a loose core", specimen.Cube(2), hollow, 2, 57, 30},
		{"a cavity that is opened", hollow, drill, 1, 6.75, 2},
		{"a dent beside a cavity", hollow, bar(v3{0, 1, 0}, v3{1, 0.5, 1}), 1, 6.75, 2},
		{"a slot through a cavity", hollow, bar(v3{}, v3{0.25, 4, 4}), 2, 6.25, 6},
		{"a slot beside a cavity", hollow, bar(v3{0.75, 0, 0}, v3{0.25, 4, 4}), 2, 6, 8},
		{"a tool in a cavity", hollow, specimen.Cube(0.5), 1, 7, 0},
		{"a tool that is inside out", cube, drill.Inverted(), 1, 7.5, 4},
		{"tools that cross", cube, drill.With(crossDrill), 1, 7.125, 6.5},
		{"tools that cross, with a corner in common", cube, specimen.Box(v3{}, v3{2, 2, 0.5}).With(specimen.Box(v3{}, v3{0.5, 2, 2})), 1, 7.25, 3.75},
		{"shells that overlap", cube.With(bar(v3{0.3, 0.4, 0.1}, v3{2, 2, 2})), drill, 1, 15, 8},
		{"a tool that only touches", cube, bar(v3{2, 0, 0}, v3{2, 2, 2}), 1, 8, 0},
		{"a tool that misses", cube, bar(v3{9, 0, 0}, v3{1, 1, 1}), 1, 8, 0},
		{"itself", cube, cube, 0, 0, 0},
		{"a tool around it", cube, specimen.Cube(50), 0, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, turn := range []mgl32.Mat4{mgl32.Ident4(), mgl32.HomogRotate3D(1, v3{0.6, 0, 0.8})} {
				m := c.solid.Moved(turn).Mesh()
				left := checkWhole(t, m, c.tool.Moved(turn).Mesh())
				if len(left.Pieces) != c.pieces || math.Abs(left.volume-c.volume) > 2e-5 || math.Abs(left.Area-c.wall) > 1e-4 {
					t.Fatalf("%d pieces of volume %g with walls of %g, want %d, %g and %g", len(left.Pieces), left.volume, left.Area, c.pieces, c.volume, c.wall)
				}
				if unchanged := c.pieces == 1 && c.wall == 0; left.Severed == unchanged || unchanged && left.largest != m {
					t.Errorf("severed is %v", left.Severed)
				}
			}
		})
	}
}

func TestAHoleKeepsTheLookAndShowsTheInterior(t *testing.T) {
	colourAt := func(p v3) mgl32.Vec4 { return p.Add(v3{1, 1, 1}).Mul(0.5).Vec4(1) }
	d := withAttributes(specimen.Cube(1))
	for _, p := range d.Positions {
		d.Colors = append(d.Colors, colourAt(p))
	}
	d.Materials, d.FaceMaterials = []mesh.Material{{Name: "side"}, {Name: "end"}}, []uint16{0, 0, 0, 0, 1, 1}
	m, random := must(mesh.New(d)), rand.New(rand.NewPCG(1, 1))
	for range 12 {
		tool := bar(v3{0.4, 0.3, 0}, v3{0.05, 0.08, 5}).Moved(randomTurn(random)).Mesh()
		m = must(slicer.Subtract(m, tool, &slicer.Options{Interior: &mesh.Material{Name: "core"}})).Pieces[0].Mesh
	}
	checkAttributes(t, m)
	carved := m.Triangles()
	if len(carved.Materials) != 3 {
		t.Fatalf("the materials are %v", carved.Materials)
	}
	for face, material := range carved.FaceMaterials {
		corners := carved.Indices[3*face:][:3]
		a, b, c := carved.Positions[corners[0]], carved.Positions[corners[1]], carved.Positions[corners[2]]
		facing := b.Sub(a).Cross(c.Sub(a))
		for _, i := range corners {
			p, normal := carved.Positions[i], carved.Normals[i]
			ok := facing.Len() < 1e-4 || normal.Dot(facing.Normalize()) > 0.999
			if name := carved.Materials[material].Name; name == "core" {
				ok = ok && math.Abs(float64(carved.UVs[i].Sub(carved.UVs[corners[0]]).Len()-p.Sub(a).Len())) < 1e-4
			} else {
				ok = ok && (name == "end") == (normal[2] != 0) && carved.Colors[i].Sub(colourAt(p)).Len() < 1e-3 &&
					carved.UVs[i].Sub(mgl32.Vec2{p.Dot(v3{1, 0.3, 0.5}), p.Dot(v3{-0.2, 1, 0.7})}).Len() < 1e-4
			}
			if !ok {
				t.Fatalf("at %v, %s has normal %v, UV %v and colour %v", p, carved.Materials[material].Name, normal, carved.UVs[i], carved.Colors[i])
			}
		}
	}
}

func TestAHoleInASkinMovesWithIt(t *testing.T) {
	rig := specimen.Chain(specimen.Tube(0, 3, 0.3, 12, 12), 3, 0.1)
	low, high := rig.Mesh.Bounds()
	centre := low.Add(high).Mul(0.5)
	for name, tool := range map[string]specimen.Faces{
		"a hole": bar(centre, v3{0.1, 0.1, 2}), "a dent": bar(centre.Add(v3{0, 0, 0.3}), v3{0.1, 0.1, 0.3}), "a cavity": bar(centre, v3{0.1, 0.1, 0.1}),
	} {
		left := checkWhole(t, rig.Mesh, tool.Mesh())
		for _, weights := range left.largest.Triangles().Weights {
			if sum := weights[0] + weights[1] + weights[2] + weights[3]; mgl32.Abs(sum-1) > 1e-5 {
				t.Fatalf("%s: weights are %v", name, weights)
			}
		}
		// The tool is around the middle bone alone, so the hole keeps its size in any pose.
		pose := bent(rig, 1)
		whole, posed := must(rig.Mesh.Posed(pose)), must(left.largest.Posed(pose))
		if taken, want := whole.Volume()-posed.Volume(), rig.Mesh.Volume()-left.volume; posed.OpenEdges() > 0 || want < 9e-4 || math.Abs(taken/want-1) > 1e-2 {
			t.Errorf("%s: it takes %g at rest and %g in the pose, with %d open edges", name, want, taken, posed.OpenEdges())
		}
	}
}

func TestAHoleSharesWhatItDoesNotTouch(t *testing.T) {
	wall := specimen.Box(v3{-2, -1.5, -0.1}, v3{2, 1.5, 0.1}).Mesh()
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 400 {
		drill := bar(v3{3.8*random.Float32() - 1.9, 2.8*random.Float32() - 1.4, 0}, v3{0.03, 0.03, 1})
		before := poly.SolidOf(wall).Patches
		wall = checkSubtract(t, wall, drill.Mesh()).largest
		made := 0
		for _, patch := range poly.SolidOf(wall).Patches {
			if !slices.Contains(before, patch) {
				made += len(patch.Faces)
			}
		}
		if made > 500 {
			t.Fatalf("hole %d makes patches of %d faces", i, made)
		}
	}
	if triangles := wall.TriangleCount(); triangles > 400*40 {
		t.Errorf("400 holes take %d triangles", triangles)
	}
}

func TestASheetIsHoledAndTheSolidBesideItStaysClosed(t *testing.T) {
	flag := specimen.Faces{{{-1, -1, 3}, {1, -1, 3}, {1, 1, 3}, {-1, 1, 3}}}
	m := specimen.Cube(1).With(flag).Mesh()
	result := must(slicer.Subtract(m, bar(v3{}, v3{0.5, 0.5, 9}).Mesh(), nil))
	area, open := 0.0, 0
	for _, piece := range result.Pieces {
		area, open = area+drawnArea(piece.Mesh), open+piece.Mesh.OpenEdges()
	}
	if math.Abs(area-(27.5+3.75)) > 1e-5 || math.Abs(result.Area-4) > 1e-5 || open != 8 {
		t.Errorf("the area is %g, with walls of %g and %d open edges", area, result.Area, open)
	}
}

func TestSubtractKeepsToMaxPieces(t *testing.T) {
	var comb specimen.Faces
	for i := range 7 {
		comb = comb.With(bar(v3{float32(i-3) / 4, 0, 0}, v3{0.1, 4, 4}))
	}
	for limit, want := range map[int]int{0: 8, 3: 3} {
		result, volume := must(slicer.Subtract(specimen.Cube(1).Mesh(), comb.Mesh(), &slicer.Options{MaxPieces: limit})), 0.0
		for _, piece := range result.Pieces {
			volume += piece.Mesh.Volume()
		}
		if len(result.Pieces) != want || math.Abs(volume-5.2) > 1e-5 {
			t.Errorf("with a limit of %d there are %d pieces of volume %g", limit, len(result.Pieces), volume)
		}
	}
}

func TestSubtractRefusesWhatHasNoInside(t *testing.T) {
	cube, lid := specimen.Cube(1).Mesh(), specimen.Cube(1)[:1]
	for want, pair := range map[string][2]*mesh.Mesh{
		"no mesh":                    {nil, cube},
		"tool is empty":              {cube, nil},
		"tool is empty: it":          {cube, new(mesh.Mesh)},
		"encloses no volume":         {cube, lid.With(lid.Inverted()).Mesh()},
		"tool has 4 open edges":      {cube, specimen.Cube(1)[1:].Mesh()},
		"tool has coordinates that ": {cube, cube.Transformed(mgl32.Translate3D(float32(math.NaN()), 0, 0))},
	} {
		if _, err := slicer.Subtract(pair[0], pair[1], nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPartsThatWereApartStayWithTheNearestPiece(t *testing.T) {
	shelf := bar(v3{}, v3{4, 0.2, 1}).With(bar(v3{-1.5, 0.4, 0}, v3{0.4, 0.4, 0.4})).With(bar(v3{1.5, 0.4, 0}, v3{0.2, 0.2, 0.2})).Mesh()
	for name, c := range map[string]struct {
		tool    specimen.Faces
		volumes []float64
	}{
		"a hole in one": {bar(v3{}, v3{0.1, 1, 0.1}), []float64{0.87}},
		"a hole in two": {bar(v3{-1.5, 0, 0}, v3{0.1, 2, 0.1}), []float64{0.866}},
		"one part gone": {bar(v3{1.5, 0.4, 0}, v3{0.3, 0.3, 0.3}), []float64{0.864}},
		"a slot":        {bar(v3{}, v3{0.1, 1, 2}), []float64{0.398, 0.454}},
	} {
		var volumes []float64
		for _, piece := range must(slicer.Subtract(shelf, c.tool.Mesh(), &slicer.Options{KeepParts: true})).Pieces {
			volumes = append(volumes, math.Round(1e4*piece.Mesh.Volume())/1e4)
		}
		if slices.Sort(volumes); !slices.Equal(volumes, c.volumes) {
			t.Errorf("%s leaves %v, not %v", name, volumes, c.volumes)
		}
	}
}

func TestARigIsCarvedInItsPoseAndIsClosedInAnyOther(t *testing.T) {
	rig := assets.Figure().Rig
	walk := must(rig.Animation("walk"))
	pose, tool := rig.Pose(walk, 0.3), bar(v3{0, 1.1, 0}, v3{2, 0.05, 2}).Mesh()
	result, roots := must(slicer.SubtractRig(rig, pose, tool, nil)), 0
	for _, piece := range result.Pieces {
		again, other := must(piece.Rig.Mesh.Posed(pose)), must(piece.Rig.Mesh.Posed(rig.Pose(walk, 0.8)))
		if math.Abs(again.Volume()/piece.Mesh.Volume()-1) > 1e-3 || other.OpenEdges() > 0 {
			t.Errorf("a piece of %g m³ is posed again as %g, and has %d open edges in another pose", piece.Mesh.Volume(), again.Volume(), other.OpenEdges())
		}
		if piece.Root {
			roots++
		}
	}
	if len(result.Pieces) < 2 || roots != 1 {
		t.Errorf("there are %d pieces, and %d roots", len(result.Pieces), roots)
	}
}
