//go:build cgo

package render_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

// floorWith is level ground, with a wall 300 m high across −z at some distance.
type floorWith struct{ wall float32 }

func (floorWith) Heights() (low, high float32) { return -1, 301 }

func (f floorWith) Row(values, xs []float32, y, z float32) {
	for i := range xs {
		values[i] = min(y, max(z+f.wall, y-300))
	}
}

// layered returns a frame of green turf on red soil on blue rock.
func layered(t *testing.T, f terrain.Field) *scene.Frame {
	t.Helper()
	ground, err := terrain.NewEndless(f, 0.25)
	if err == nil {
		ground, err = ground.WithLayers(terrain.Layer{Depth: 0.15, Steepest: 0.7}, terrain.Layer{Depth: 0.7, Steepest: 0.9})
	}
	if err != nil {
		t.Fatal(err)
	}
	palette := scene.Palette{Layers: [terrain.MaxLayers]mgl32.Vec3{{0, 0.3, 0}, {0.3, 0, 0}}, Scrub: mgl32.Vec3{0, 0.3, 0}, Bed: 1}
	for i := range palette.Strata {
		palette.Strata[i] = mgl32.Vec3{0, 0, 0.3}
	}
	return &scene.Frame{Landscape: &scene.Landscape{Ground: ground, Palette: palette}}
}

func dug(t *testing.T, frame *scene.Frame, at mgl32.Vec3) *scene.Frame {
	t.Helper()
	change, err := frame.Landscape.Ground.Dig(at, 1.5, 50)
	if err != nil {
		t.Fatal(err)
	}
	return &scene.Frame{Landscape: &scene.Landscape{Ground: change.Volume, Palette: frame.Landscape.Palette}}
}

// strongest returns the channel that is brightest where a point appears.
func strongest(s shot, v render.View, point mgl32.Vec3) byte {
	pixel, _ := v.Project(point)
	switch c := s.RGBAAt(int(pixel[0]), int(pixel[1])); max(c.R, c.G, c.B) {
	case c.R:
		return 'r'
	case c.G:
		return 'g'
	}
	return 'b'
}

func TestAHoleShowsTheLayersAtOnceEvenFarFromTheOrigin(t *testing.T) {
	at := mgl32.Vec3{9000, 0, 9000}
	v := render.View{Eye: at.Add(mgl32.Vec3{0, 4, 3}), Target: at, Width: width, Height: height}
	r, whole := newRenderer(t, render.Low), layered(t, floorWith{})
	drawFrame(t, r, whole, v)
	holed := dug(t, whole, at)
	v.Live = true
	kept := drawFrame(t, r, holed, v)
	for offset, want := range map[mgl32.Vec3]byte{{0, 0, -1.8}: 'g', {0, -0.4, -1.45}: 'r', {0, -1.2, -0.9}: 'b'} {
		if got := strongest(kept, v, at.Add(offset)); got != want {
			t.Errorf("%v from the hole's middle is %c, and not %c", offset, got, want)
		}
	}
	v.Live = false
	kept = drawFrame(t, r, holed, v)
	drawFrame(t, r, &scene.Frame{}, v)
	if wrong := kept.unlike(drawFrame(t, r, holed, v)); wrong > 10 {
		t.Errorf("%d pixels were out of date", wrong)
	}
}

func TestAGamesOwnGroundHasItsOwnLooks(t *testing.T) {
	def := destruct.TerrainDef{
		Field: floorWith{}, Grid: terrain.Grid{CellSize: 0.25}, Endless: true, Look: mesh.Material{Color: mgl32.Vec4{0, 0.3, 0, 1}},
	}
	for i, color := range []mgl32.Vec4{{0, 0, 0.3, 1}, {0, 0.3, 0, 1}, {0.3, 0, 0, 1}, {0, 0, 0.3, 1}} {
		def.Layers = append(def.Layers, destruct.TerrainLayer{Layer: terrain.Layer{Depth: 0.3 * float32(i+1)}, Look: mesh.Material{Color: color}})
	}
	ground, err := destruct.NewTerrain(def)
	if err != nil {
		t.Fatal(err)
	}
	world := destruct.NewWorld(destruct.Options{})
	world.SetTerrain(ground)
	shown, err := scene.New(scene.Config{World: world})
	if err != nil {
		t.Fatal(err)
	}
	at := mgl32.Vec3{0, 0, 100}
	v := render.View{Eye: at.Add(mgl32.Vec3{0, 3, 2}), Target: at, Width: width, Height: height}
	s := drawFrame(t, newRenderer(t, render.Low), dug(t, shown.Frame(), at), v)
	for offset, want := range map[mgl32.Vec3]byte{
		{0, 0, -1.8}: 'b', {0, -0.45, -1.43}: 'g', {0, -0.75, -1.3}: 'r', {0, -1.05, -1.07}: 'b', {0, -1.42, -0.48}: 'g',
	} {
		if got := strongest(s, v, at.Add(offset)); got != want {
			t.Errorf("%v from the hole's middle is %c, and not %c", offset, got, want)
		}
	}
}

func TestALandscapeHidesWhatIsBehindItAndNoMoreAtTwoKilometres(t *testing.T) {
	v := render.View{Eye: mgl32.Vec3{0, 2, 0}, Target: mgl32.Vec3{0, 2, -10}, Width: width, Height: height}
	r, frame := newRenderer(t, render.Low), layered(t, floorWith{2000})
	lamp := red
	lamp.Unlit = true
	sign := card(t, lamp).Mesh.Transformed(mgl32.Scale3D(60, 60, 60))
	before, behind := mgl32.Vec3{-100, 100, -1980}, mgl32.Vec3{100, 100, -2020}
	frame.Pieces = []scene.Piece{placed(sign, before), placed(sign, behind)}
	if s := drawFrame(t, r, frame, v); strongest(s, v, before) != 'r' || strongest(s, v, behind) != 'b' {
		t.Errorf("a sign before the wall is %c, and one behind it %c", strongest(s, v, before), strongest(s, v, behind))
	}
}

func TestAClodFarFromItsOriginSpinsInPlaceBetweenSteps(t *testing.T) {
	far, turn := mgl32.Vec3{50, 0, 0}, mgl32.QuatRotate(0.6, mgl32.Vec3{0, 0, 1})
	clod := placed(cube(red, far).Mesh.Transformed(mgl32.Translate3D(far.Elem())), centre.Sub(far))
	clod.Previous = scene.Pose{Position: centre.Sub(turn.Rotate(far)), Rotation: turn}
	between := view
	between.Lag = 0.5
	if s := drawFrame(t, newRenderer(t, render.Low), &scene.Frame{Pieces: []scene.Piece{clod}}, between); strongest(s, view, centre) != 'r' {
		t.Error("it has left its place")
	}
}

// BenchmarkLandscape times a scene's first frame from nothing, and then each frame of a flight at 30 m/s and 60 frames a second.
// The pictures are tiny, so that this is the cost of triangles and not of pixels.
func BenchmarkLandscape(b *testing.B) {
	for name, quality := range map[string]render.Quality{"low": render.Low, "high": render.High} {
		for _, place := range []string{"sandbox", "quarry"} {
			b.Run(place+"/"+name, func(b *testing.B) {
				start := time.Now()
				world, err := scene.New(scene.Config{Scene: place, Seed: 1})
				if err != nil {
					b.Fatal(err)
				}
				r, frame := newRenderer(b, quality), world.Frame()
				r.Prepare(frame)
				v := render.View{Eye: mgl32.Vec3{0, 20, 30}, Target: mgl32.Vec3{0, 18, 20}, Width: width, Height: height, Live: true}
				fly := func() {
					if err := r.Draw(frame, v, nil); err != nil {
						b.Fatal(err)
					}
					r.Screenshot() // which waits for the driver
					v.Eye[2], v.Target[2] = v.Eye[2]-0.5, v.Target[2]-0.5
				}
				fly()
				first, most := time.Since(start), 0
				for b.Loop() {
					fly()
					most = max(most, r.Usage().LandBytes)
				}
				b.ReportMetric(first.Seconds()*1e3, "ms-to-first")
				b.ReportMetric(float64(most)/1e6, "GPU-MB")
			})
		}
	}
}

func TestALiveLandscapeDissolvesWithNoGapAndEndsAsAWholeOne(t *testing.T) {
	r, frame := newRenderer(t, render.Low), layered(t, floorWith{5000})
	down := func(x float32) render.View {
		return render.View{Eye: mgl32.Vec3{x, 3, 0}, Target: mgl32.Vec3{x, 0, -3}, Width: 64, Height: 48}
	}
	want := drawFrame(t, r, frame, down(60))
	held := r.Usage().Land
	drawFrame(t, r, frame, down(0))
	live := down(60)
	live.Live = true
	dissolved := false
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		got := drawFrame(t, r, frame, live)
		for i := 0; i < len(got.Pix); i += 4 {
			if got.Pix[i+2] > got.Pix[i+1] {
				t.Fatalf("the sky shows through the ground at pixel %d", i/4)
			}
		}
		if dissolved = dissolved || r.Dissolving(); dissolved && r.Usage().Land == held && got.unlike(want) == 0 {
			return
		}
	}
	t.Errorf("%d vertices are held, and a whole view has %d", r.Usage().Land, held)
}
