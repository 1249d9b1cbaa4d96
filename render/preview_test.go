//go:build cgo

package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

// hills has turf on caves, and a hole, away from the origin.
func hills(t *testing.T) (*scene.Frame, render.View) {
	t.Helper()
	at := mgl32.Vec3{-300, 0, 170}
	frame := dug(t, layered(t, terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.11, Octaves: 1}, Amplitude: 0.6, Caves: 1}), at)
	frame.Preview = true
	return frame, render.View{Eye: at.Add(mgl32.Vec3{0, 4, 3}), Target: at, Width: 16, Height: 12, Live: true}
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

func TestPreviewHasTheGroundsSurface(t *testing.T) {
	r := newRenderer(t, render.Low)
	frame, v := hills(t)
	drawFrame(t, r, frame, v)
	got, normals, low, high := r.PreviewTriangles()
	ground := frame.Landscape.Ground
	cell := ground.Grid().CellSize
	if off := low.Add(high).Mul(0.5).Sub(v.Target).Len(); off > terrain.ChunkCells*cell {
		t.Errorf("the box's middle is %g m from the target", off)
	}
	var vertices []mgl32.Vec3
	corners := 0
	inset := mgl32.Vec3{cell, cell, cell}
	first, last := ground.ChunkAt(low.Add(inset)), ground.ChunkAt(high.Sub(inset))
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			for z := first[2]; z <= last[2]; z++ {
				chunk, err := ground.Chunk([3]int{x, y, z})
				if err != nil {
					t.Fatal(err)
				}
				for _, p := range chunk.Surface.Positions {
					vertices = append(vertices, p.Add(chunk.Origin))
				}
				corners += len(chunk.Surface.Indices)
			}
		}
	}
	apart := max(farthest(got, vertices, cell/4), farthest(vertices, got, cell/4)) / cell
	if len(got) == 0 || len(got) != corners || apart > 0.02 {
		t.Errorf("the GPU made %d triangles and the CPU %d, with vertices up to %.2g cells apart", len(got)/3, corners/3, apart)
	}
	var facing, area float32
	for i := 0; i < len(got); i += 3 {
		face := got[i+1].Sub(got[i]).Cross(got[i+2].Sub(got[i]))
		facing, area = facing+face.Dot(normals[i]), area+face.Len()
	}
	if facing < 0.98*area {
		t.Errorf("the mean cosine between a triangle and its normals is %g", facing/area)
	}
}

func TestPreviewLooksLikeTheGroundAndFollowsItsEdits(t *testing.T) {
	at := mgl32.Vec3{9000, 0, 9000}
	v := render.View{Eye: at.Add(mgl32.Vec3{0, 4, 3}), Target: at, Width: width, Height: height}
	r, whole := newRenderer(t, render.Low), layered(t, floorWith{})
	holed := dug(t, whole, at)
	want := drawFrame(t, r, holed, v)
	objects := r.Usage().Objects - r.Programs()

	whole.Preview, holed.Preview = true, true
	drawFrame(t, r, whole, v)
	if wrong := drawFrame(t, r, holed, v).unlike(want); wrong > width*height/100 {
		t.Errorf("%d pixels differ", wrong)
	}
	holed.Preview = false
	if drawFrame(t, r, holed, v); r.Usage().Objects-r.Programs() != objects {
		t.Errorf("a preview took the GL objects from %d to %d", objects, r.Usage().Objects-r.Programs())
	}
}
