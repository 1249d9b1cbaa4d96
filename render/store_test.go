//go:build cgo

package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/slicer"
)

// grid returns a surface of 2·side² triangles.
func grid(t testing.TB, side int, at func(u, v float64) mgl32.Vec3) *mesh.Mesh {
	t.Helper()
	data := mesh.Data{Materials: []mesh.Material{red}}
	for y := range side + 1 {
		for x := range side + 1 {
			data.Positions = append(data.Positions, at(float64(x)/float64(side), float64(y)/float64(side)))
			if corner, row := uint32(len(data.Positions)-1), uint32(side+1); x > 0 && y > 0 {
				data.Indices = append(data.Indices, corner, corner-1, corner-row-1, corner, corner-row-1, corner-row)
			}
		}
	}
	m, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func torus(t testing.TB, side int) *mesh.Mesh {
	return grid(t, side, func(u, v float64) mgl32.Vec3 {
		sinU, cosU := math.Sincos(2 * math.Pi * math.Mod(u, 1))
		sinV, cosV := math.Sincos(2 * math.Pi * math.Mod(v, 1))
		return mgl32.Vec3{float32((0.7 + 0.25*cosV) * cosU), float32((0.7 + 0.25*cosV) * sinU), float32(0.25 * sinV)}
	})
}

// halves cuts a piece down its middle, and moves the two sides apart.
func halves(t testing.TB, whole scene.Piece) (pieces []scene.Piece) {
	t.Helper()
	result, err := slicer.Cut(whole.Mesh, slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 0.013}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, half := range result.Pieces {
		pieces = append(pieces, placed(half.Mesh, whole.Pose.Position.Add(half.Mesh.Mass(1).Centre)))
	}
	return pieces
}

func TestACutAndItsUndoUploadOnlyTheNewPatches(t *testing.T) {
	r, whole := newRenderer(t, render.High), placed(torus(t, 120), centre)
	parted := halves(t, whole)
	want := draw(t, r, parted...)
	draw(t, r)
	first := draw(t, r, whole)
	all := r.Uploaded()
	for _, step := range []struct {
		pieces []scene.Piece
		want   shot
	}{{parted, want}, {[]scene.Piece{whole}, first}} {
		r.Prepare(&scene.Frame{Pieces: step.pieces})
		wrong := draw(t, r, step.pieces...).unlike(step.want)
		if wrong > 0 || r.Uploaded() == 0 || r.Uploaded() > all/5 {
			t.Errorf("%d pieces upload %d of %d vertices, and %d pixels are wrong", len(step.pieces), r.Uploaded(), all, wrong)
		}
	}
}

func TestALargeLevelIsDrawnOnlyWhereItIsInView(t *testing.T) {
	level := grid(t, 200, func(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(600*v - 300), 0, float32(600*u - 300)} })
	r, piece := newRenderer(t, render.High), placed(level, mgl32.Vec3{})
	corner := render.View{Eye: mgl32.Vec3{250, 3, 250}, Target: mgl32.Vec3{260, 0, 260}, Width: width, Height: height}
	drawFrame(t, r, &scene.Frame{Pieces: []scene.Piece{piece}}, corner).expect(t, "the floor", corner.Target, "red")
	if r.Drawn() > level.TriangleCount()/3 {
		t.Errorf("a corner takes %d of %d triangles", r.Drawn(), level.TriangleCount())
	}
	afar := render.View{Eye: mgl32.Vec3{0, 400, 700}, Width: width, Height: height}
	drawFrame(t, r, &scene.Frame{Pieces: []scene.Piece{piece}}, afar).expect(t, "the far side", mgl32.Vec3{0, 0, -250}, "red")
}

func TestPlayNeedsNoShaderThatWasNotPrecompiled(t *testing.T) {
	r := newRenderer(t, render.Low)
	if err := r.Precompile(); err != nil {
		t.Fatal(err)
	}
	world, v := newSandbox(t)
	drawFrame(t, r, world.Frame(), v)
	before := r.Programs()
	wreak(world, v, func() { drawFrame(t, r, world.Frame(), v) })
	if r.Programs() != before {
		t.Errorf("%d shaders were compiled in play", r.Programs()-before)
	}
}

// BenchmarkBricks is the work of a frame of 2,400 pieces in a view so small that pixels cost little.
func BenchmarkBricks(b *testing.B) {
	r, frame := newRenderer(b, render.Low), &scene.Frame{Pieces: []scene.Piece{ground()}}
	for i := range 2400 {
		brick := assets.Block("brick", mgl32.Vec3{0.07, 0.04, 0.04}, red, assets.Plain).Mesh
		frame.Pieces = append(frame.Pieces, placed(brick, mgl32.Vec3{float32(i%50)*0.08 - 2, float32(i/50) * 0.05, 0}))
	}
	small := view
	small.Width, small.Height = 32, 24
	for b.Loop() {
		drawFrame(b, r, frame, small)
	}
}

// BenchmarkUploadCut is the work of converting and uploading a cut of 375,000 triangles and its undo, out of view.
func BenchmarkUploadCut(b *testing.B) {
	r, whole := newRenderer(b, render.High), placed(torus(b, 433), mgl32.Vec3{0, 0, 90})
	frames := []*scene.Frame{{Pieces: []scene.Piece{whole}}, {Pieces: halves(b, whole)}}
	small, turn := view, 0
	small.Width, small.Height = 16, 16
	drawFrame(b, r, frames[0], small)
	for b.Loop() {
		turn++
		r.Prepare(frames[turn%2])
		drawFrame(b, r, frames[turn%2], small)
	}
}
