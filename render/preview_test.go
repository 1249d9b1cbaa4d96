//go:build cgo

package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

func hills() scene.Preview {
	return scene.Preview{
		Land: terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.11, Octaves: 3}, Amplitude: 0.6},
		Grid: terrain.Grid{Cells: [3]int{40, 21, 37}, CellSize: 0.5, Origin: mgl32.Vec3{-10, -5.2, -9}},
	}
}

func areaAndVolume(corners []mgl32.Vec3) (area, volume float64) {
	for i := 0; i < len(corners); i += 3 {
		a, b, c := geom.From(corners[i]), geom.From(corners[i+1]), geom.From(corners[i+2])
		area, volume = area+b.Sub(a).Cross(c.Sub(a)).Len()/2, volume+a.Dot(b.Cross(c))/6
	}
	return area, volume
}

// farthest returns how far one of points can be from the nearest of others, or reach if that is less.
func farthest(points, others []mgl32.Vec3, reach float32) (worst float32) {
	binOf := func(p mgl32.Vec3) (bin [3]int) {
		for axis := range bin {
			bin[axis] = int(math.Floor(float64(p[axis] / reach)))
		}
		return bin
	}
	bins := map[[3]int][]mgl32.Vec3{}
	for _, p := range others {
		bins[binOf(p)] = append(bins[binOf(p)], p)
	}
	for _, p := range points {
		nearest, bin := reach, binOf(p)
		for i := range 27 {
			for _, q := range bins[[3]int{bin[0] + i%3 - 1, bin[1] + i/3%3 - 1, bin[2] + i/9 - 1}] {
				nearest = min(nearest, p.Sub(q).Len())
			}
		}
		worst = max(worst, nearest)
	}
	return worst
}

func TestPreviewMatchesTheCPU(t *testing.T) {
	caves, sponge := hills(), hills()
	caves.Land.Seed, caves.Land.Height, caves.Land.Amplitude, caves.Land.Caves, caves.Grid.Level = 1<<40+7, 1.5, 4, 1, 0.2
	sponge.Land.Frequency, sponge.Land.Amplitude = 0.6, 60 // it overflows the buffer that the others leave
	r := newRenderer(t, render.Low)
	for i, p := range []scene.Preview{hills(), caves, sponge, hills()} {
		drawFrame(t, r, &scene.Frame{Preview: &p}, view)
		got, _ := r.PreviewTriangles()
		baked, err := terrain.Bake(p.Land, p.Grid, nil)
		if err != nil {
			t.Fatal(err)
		}
		var want []mgl32.Vec3
		for _, index := range baked.Indices {
			want = append(want, baked.Positions[index])
		}
		gotArea, gotVolume := areaAndVolume(got)
		area, volume := areaAndVolume(want)
		cell := p.Grid.CellSize
		apart := max(farthest(got, baked.Positions, cell/4), farthest(baked.Positions, got, cell/4)) / cell
		t.Logf("land %d, GPU and CPU: %d and %d triangles, area %g and %g, volume %g and %g, vertices within %.2g cells",
			i, len(got)/3, len(want)/3, gotArea, area, gotVolume, volume, apart)
		// Rounding may put a sample on the other side of the level, which changes a few triangles.
		if math.Abs(float64(len(got))/float64(len(want))-1) > 1e-3 ||
			math.Abs(gotArea/area-1) > 1e-3 || math.Abs(gotVolume/volume-1) > 1e-3 || apart > 0.02 {
			t.Errorf("land %d differs", i)
		}
	}
}

func TestPreviewNormalsFaceTheAir(t *testing.T) {
	r := newRenderer(t, render.Low)
	drawFrame(t, r, &scene.Frame{Preview: new(hills())}, view)
	corners, normals := r.PreviewTriangles()
	for i := 0; i < len(corners); i += 3 {
		face := corners[i+1].Sub(corners[i]).Cross(corners[i+2].Sub(corners[i]))
		if face.Dot(normals[i].Add(normals[i+1]).Add(normals[i+2])) < 0 {
			t.Fatalf("the triangle at %v faces %v, against its normals %v", corners[i], face, normals[i:i+3])
		}
	}
}

func TestPreviewStandsInForTheGround(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		floor, spot := cube(red, mgl32.Vec3{0, 0.5, 0}), mgl32.Vec3{0, 0.1, 0.5}
		floor.Ground = true
		plain := &scene.Frame{Pieces: []scene.Piece{floor, cube(blue, mgl32.Vec3{1.2, 1, 0})}}
		live := &scene.Frame{Pieces: plain.Pieces, Preview: new(hills())}

		s := drawFrame(t, r, live, view)
		s.expect(t, "the preview", spot, "green")
		s.expect(t, "the prop", mgl32.Vec3{1.2, 1, 0.5}, "blue")
		building := r.Usage().DrawCalls
		if drawFrame(t, r, live, view); r.Usage().DrawCalls > building-live.Preview.Grid.Cells[2] {
			t.Errorf("the same settings took %d draws, after %d to build", r.Usage().DrawCalls, building)
		}
		drawFrame(t, r, plain, view).expect(t, "the ground", spot, "red")

		objects := r.Usage().Objects
		drawFrame(t, r, live, view)
		if drawFrame(t, r, plain, view); r.Usage().Objects != objects {
			t.Errorf("a preview took the GL objects from %d to %d", objects, r.Usage().Objects)
		}
	})
}

func TestPreviewOfTheLargestGridKeepsItsVolume(t *testing.T) {
	r, p := newRenderer(t, render.Low), hills()
	p.Grid.Cells = [3]int{terrain.MaxCells, terrain.MaxCells, terrain.MaxCells}
	p.Grid.CellSize, p.Grid.Origin = 20.0/terrain.MaxCells, mgl32.Vec3{-10, -10, -10}
	drawFrame(t, r, &scene.Frame{Preview: &p}, view)
	corners, _ := r.PreviewTriangles()
	if _, volume := areaAndVolume(corners); math.Abs(volume/4000-1) > 0.15 {
		t.Errorf("half of a 20 m cube has a volume of %g", volume)
	}
	p.Grid.Cells[0]++
	if err := r.Draw(&scene.Frame{Preview: &p}, view, nil); err == nil {
		t.Error("a grid past the limit was accepted")
	}
}
