//go:build cgo

package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// shard is a tetrahedron, which is the least that software must draw.
func shard(t testing.TB, size float32, material mesh.Material) *mesh.Mesh {
	t.Helper()
	m, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{}, {size, 0, 0}, {0, size, 0}, {0, 0, size}},
		Indices:   []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
		Materials: []mesh.Material{material},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// field strews pieces over 60 m square, in no order. One in four shares a mesh.
func field(t testing.TB, count int) []scene.Piece {
	random, shared, inside := rand.New(rand.NewPCG(1, 2)), shard(t, 0.3, red), blue
	inside.Interior = true
	pieces := make([]scene.Piece, count)
	for i := range pieces {
		m := shared
		if i%4 > 0 {
			m = shard(t, 0.1+0.2*random.Float32(), []mesh.Material{white, inside}[i%2])
		}
		pieces[i] = placed(m, mgl32.Vec3{60*random.Float32() - 30, random.Float32(), 60*random.Float32() - 30})
	}
	return pieces
}

// step moves a piece as a step of the world does.
func step(p *scene.Piece, by mgl32.Vec3) {
	p.Previous = p.Pose
	p.Pose.Position = p.Pose.Position.Add(by)
}

// away sees nothing, and has no piece in its shadow maps.
var away = render.View{Eye: mgl32.Vec3{500, 1, 0}, Target: mgl32.Vec3{504, 1, 0}, Width: 16, Height: 16}

// settle draws frames from afar, where they cost little, until what is at rest has been merged.
func settle(t testing.TB, r *render.Renderer, pieces []scene.Piece) {
	t.Helper()
	for range render.SettlingFrames + 2 + len(pieces)/300 {
		drawFrame(t, r, &scene.Frame{Pieces: pieces}, away)
	}
}

func TestPiecesOfOneMeshShareItsVertices(t *testing.T) {
	r, first := newRenderer(t, render.Low), cube(red, mgl32.Vec3{-1, 1, 0})
	second := placed(first.Mesh, mgl32.Vec3{1, 1, 0})
	draw(t, r, first)
	one := r.Usage().Vertices
	draw(t, r, first, second).expect(t, "the second", second.Pose.Position, "red")
	if two := r.Usage().Vertices; two != one || r.Uploaded() != 0 {
		t.Errorf("one piece has %d vertices and two have %d, of which %d are new", one, two, r.Uploaded())
	}
	draw(t, r, second).expect(t, "the one that stays", second.Pose.Position, "red")
	if draw(t, r); r.Usage().Vertices != 0 {
		t.Errorf("%d vertices outlive their pieces", r.Usage().Vertices)
	}
}

func TestTwentyThousandSettledPiecesTakeFewDrawsAndLeaveNothing(t *testing.T) {
	r, frame := newRenderer(t, render.Low), &scene.Frame{Pieces: field(t, 20_000)}
	above := render.View{Eye: mgl32.Vec3{0, 70, 60}, Width: 64, Height: 48}
	drawFrame(t, r, &scene.Frame{Pieces: frame.Pieces[:4]}, above) // compiles the shaders
	settle(t, r, nil)
	empty := r.Usage()

	settle(t, r, frame.Pieces)
	drawFrame(t, r, frame, above) // with both cascades
	if settled, most := r.Settled(); settled != 20_000 || most > 512 || r.Drawn() != 4*20_000 || r.Usage().DrawCalls > 12 || r.Ranges() > 300 {
		t.Errorf("%d pieces have settled, up to %d together; %d triangles take %d calls and %d ranges",
			settled, most, r.Drawn(), r.Usage().DrawCalls, r.Ranges())
	}
	drawFrame(t, r, frame, render.View{Eye: mgl32.Vec3{20, 5, 20}, Target: mgl32.Vec3{24, 0, 24}, Width: 64, Height: 48})
	if r.Drawn() == 0 || r.Drawn() > 4*20_000/8 {
		t.Errorf("a corner takes %d triangles", r.Drawn())
	}

	for i := range 1000 { // some from every cluster
		step(&frame.Pieces[i], mgl32.Vec3{0, 0.1, 0})
	}
	drawFrame(t, r, frame, above)
	if settled, _ := r.Settled(); settled != 19_000 || r.Drawn() != 4*20_000 || r.Usage().DrawCalls > 12 || r.Ranges() > 6000 || r.Uploaded() > 0 {
		t.Errorf("with 1,000 awake, %d are settled; %d triangles take %d calls, %d ranges and %d new vertices",
			settled, r.Drawn(), r.Usage().DrawCalls, r.Ranges(), r.Uploaded())
	}

	settle(t, r, nil)
	if r.Usage() != empty {
		t.Errorf("after the pieces left: %+v, want %+v", r.Usage(), empty)
	}
}

// jumble returns pieces of every look, on ground. None passes through another, so their order can't show.
func jumble(t *testing.T) []scene.Piece {
	glass, inside, masked, lamp := white, blue, redOverBlue(t), red
	glass.Color[3] = 0.3
	inside.Interior = true
	masked.AlphaCutoff = 0.5
	lamp.Emissive = mgl32.Vec3{1, 0.5, 0}
	block := func(m mesh.Material) *mesh.Mesh {
		return assets.Block("block", mgl32.Vec3{0.3, 0.3, 0.3}, m, assets.Plain).Mesh
	}
	small := mgl32.Scale3D(0.15, 0.15, 0.15)
	meshes := []*mesh.Mesh{
		block(red), block(redOverBlue(t)), block(glass), block(lamp), shard(t, 0.3, inside),
		torus(t, 12).Transformed(small), card(t, masked).Mesh.Transformed(small),
	}
	pieces := []scene.Piece{ground()}
	for i := range 60 {
		p := placed(meshes[i%len(meshes)], mgl32.Vec3{float32(i%10)*0.5 - 2.25, 0.2 + float32(i/10)*0.4, -0.5 * float32(i%3)})
		p.Grain = assets.Grain{Pattern: []assets.Pattern{assets.Plain, assets.Veins}[i/7%2], Size: mgl32.Vec3{0.2, 0.2, 0.2}}
		p.Cut, p.Heat = mgl32.Vec4{0, 1, 0, 0}, float32(1-i%2)
		pieces = append(pieces, p)
	}
	pieces[29].Paving = 0.1
	return pieces
}

// restless returns pieces that are drawn in the same places when there is no lag, but never settle.
func restless(pieces []scene.Piece) []scene.Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].Previous.Position[0]++
	}
	return pieces
}

func TestSettledPiecesLookAsLooseOnesDoInTheFrameOfEachChange(t *testing.T) {
	small := render.View{Eye: mgl32.Vec3{1, 2, 5}, Target: centre, Width: 128, Height: 96}
	changes := []struct {
		name   string
		change func(*scene.Frame)
	}{
		{"nothing changes", func(*scene.Frame) {}},
		{"some wake", func(f *scene.Frame) {
			step(&f.Pieces[1], mgl32.Vec3{0, 0, 1})
			step(&f.Pieces[6], mgl32.Vec3{0, 0, 1})
		}},
		{"some fade, cool and change grain", func(f *scene.Frame) {
			f.Pieces[8].Fade, f.Pieces[5].Heat, f.Pieces[12].Grain.Pattern = 0.6, 0, assets.Plain
		}},
		{"one is cut and some go", func(f *scene.Frame) {
			parted := halves(t, f.Pieces[15])
			f.Pieces = append(slices.Delete(f.Pieces, 15, 19), parted...)
		}},
		{"their order turns round", func(f *scene.Frame) { slices.Reverse(f.Pieces) }},
		{"the wireframe shows", func(f *scene.Frame) { f.Wireframe = true }},
	}
	for name, quality := range map[string]render.Quality{"low": render.Low, "high": render.High} {
		// Two renderers can't share a context, so the loose pictures are all drawn first.
		var want []shot
		t.Run(name+" loose", func(t *testing.T) {
			r, frame := newRenderer(t, quality), scene.Frame{Pieces: jumble(t)}
			for _, each := range changes {
				each.change(&frame)
				loose := &scene.Frame{Pieces: restless(frame.Pieces), Wireframe: frame.Wireframe}
				drawFrame(t, r, loose, small) // loose pieces of one mesh may swap places, and the backdrop is coarser while they do
				want = append(want, drawFrame(t, r, loose, small))
			}
		})
		t.Run(name+" settled", func(t *testing.T) {
			r, frame := newRenderer(t, quality), scene.Frame{Pieces: jumble(t)}
			for range 2*render.SettlingFrames + 4 { // until every cluster is merged
				drawFrame(t, r, &frame, small)
			}
			for i, each := range changes {
				each.change(&frame)
				wrong := drawFrame(t, r, &frame, small).unlike(want[i])
				if settled, _ := r.Settled(); wrong > 0 || settled != []int{60, 58, 55, 51, 51, 51}[i] {
					t.Errorf("when %s, %d pixels are wrong and %d pieces are settled", each.name, wrong, settled)
				}
			}
		})
	}
}

func TestAPieceThatRollsPastSettledOnesLeavesTheirShadowsWhole(t *testing.T) {
	r, small := newRenderer(t, render.Low), render.View{Eye: mgl32.Vec3{3, 4, 2}, Width: 128, Height: 96}
	roll := func(others []scene.Piece) (last shot) {
		drawFrame(t, r, &scene.Frame{}, small)
		frame := &scene.Frame{Pieces: append(others, placed(shard(t, 0.2, red), mgl32.Vec3{-1, 0, -0.9}))}
		for range render.SettlingFrames + 4 {
			step(&frame.Pieces[len(others)], mgl32.Vec3{0.1, 0, 0})
			last = drawFrame(t, r, frame, small)
		}
		return last
	}
	if wrong := roll(restless(jumble(t))).unlike(roll(jumble(t))); wrong > 0 {
		t.Errorf("%d pixels differ from those among loose pieces", wrong)
	}
}

// BenchmarkRubble is the CPU's work for a frame of 20,000 pieces. They are out of view, so that software draws none.
// The draws and ranges are those of a view of them all, with its shadows. While some move,
// twenty come to rest and twenty wake in each frame, all over the field.
func BenchmarkRubble(b *testing.B) {
	for name, moving := range map[string]int{"settled": 0, "1000-moving": 1000} {
		b.Run(name, func(b *testing.B) {
			r, frame := newRenderer(b, render.Low), &scene.Frame{Pieces: field(b, 20_000)}
			first := 0
			play := func() {
				for i := range moving {
					rise := 0.001 * float32(min(i/20, 1))
					step(&frame.Pieces[(first+i)%len(frame.Pieces)], mgl32.Vec3{0, rise, 0})
				}
				first += 20
				r.Prepare(frame)
				drawFrame(b, r, frame, away)
			}
			for range 80 {
				play()
			}
			b.ReportAllocs()
			for b.Loop() {
				play()
			}
			drawFrame(b, r, frame, render.View{Eye: mgl32.Vec3{0, 70, 60}, Width: 16, Height: 16})
			b.ReportMetric(float64(r.Usage().DrawCalls), "draws")
			b.ReportMetric(float64(r.Ranges()), "ranges")
		})
	}
}
