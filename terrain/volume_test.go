package terrain

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// ground follows a volume through its changes, as a game would.
type ground struct {
	*Volume
	t      *testing.T
	chunks map[index]mesh.Data
}

func newGround(t *testing.T, f Field, g Grid) *ground {
	v, chunks, err := NewVolume(f, g)
	shown := &ground{t: t, chunks: map[index]mesh.Data{}}
	shown.apply(Change{Volume: v, Chunks: chunks}, err)
	return shown
}

func (g *ground) apply(change Change, err error) Change {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
	g.Volume = change.Volume
	for _, chunk := range change.Chunks {
		if g.chunks[chunk.Index] = chunk.Surface; chunk.Surface.Indices == nil {
			delete(g.chunks, chunk.Index)
		}
	}
	return change
}

func (g *ground) closedVolume() float64 {
	g.t.Helper()
	return checkClosed(g.t, slices.Collect(maps.Values(g.chunks))...)
}

func TestChunksMatchOneBake(t *testing.T) {
	land, g := Land{Noise{2, 0.2, 3}, 6, 3, 0.8}, Grid{Cells: [3]int{48, 41, 33}, CellSize: 0.3, Origin: v3{-7, 0, 3}, Level: 0.1}
	if got, want := newGround(t, land, g).closedVolume(), checkClosed(t, bake(t, land, g)); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("the chunks hold %g m³, and one bake %g", got, want)
	}
}

func TestDiggingThroughACornerOfEightChunks(t *testing.T) {
	g := newGround(t, Func(func(p v3) float32 { return p[1] - 20.3 - 100*min(12-max(mgl32.Abs(p[0]-16), mgl32.Abs(p[2]-16)), 0) }), Grid{Cells: [3]int{64, 32, 32}})
	before, start := g.Volume, g.closedVolume()
	for frame := range 300 {
		sin, cos := math.Sincos(float64(frame) / 9)
		centre, stroke := v3{16 + 2*float32(sin), 21 - float32(frame)/35, 16 + 2*float32(cos)}, g.Dig
		if frame%7 == 6 {
			stroke = g.Build
		}
		for _, chunk := range g.apply(stroke(centre, 3, 0.6)).Chunks {
			if chunk.Index[0] > 1 {
				t.Fatalf("chunk %v was rebuilt, far from the brush", chunk.Index)
			}
		}
		g.closedVolume()
	}
	const margin = ChunkCells + 2
	var samples block
	if err := g.read(&samples, index{-margin, -margin, -margin}, shifted(g.Grid().Cells, margin)); err != nil {
		t.Fatal(err)
	}
	fresh := newGround(t, Func(func(p v3) float32 {
		return samples.values[samples.offset(shifted(index{int(p[0]), int(p[1]), int(p[2])}, margin))]
	}), g.Grid())
	if !reflect.DeepEqual(g.chunks, fresh.chunks) || g.closedVolume() > start-200 {
		t.Errorf("the dug ground, of %g m³ from %g, differs from a fresh build", g.closedVolume(), start)
	}
	if hole := (v3{16, 16, 16}); g.Solid(hole) || !before.Solid(hole) {
		t.Error("the hole is not in the new volume alone")
	}
}

// mushroom has a stem 1 m wide and a cap 6 m wide, over a floor at 1 m.
func mushroom(p v3) float32 {
	out := float32(math.Hypot(float64(p[0]), float64(p[2])))
	return min(p[1]-1.03, max(out-0.5, p[1]-4), float32(math.Hypot(float64(out/3), float64(p[1]-4)))-1)
}

func TestUnsupportedGroundFalls(t *testing.T) {
	level := func(y float32) mgl32.Vec4 { return mgl32.Vec4{0.2, 1, 0.1, y} }
	across := []mgl32.Vec4{{1, 0, 0, -1}, {-1, 0, 0, -1}, {0, 0, 1, -1}}
	for name, fell := range map[string]func(*Volume) (Change, error){
		"blade": func(v *Volume) (Change, error) { return v.Slash(level(2.2), across) },
		"brush": func(v *Volume) (Change, error) { return v.Dig(v3{0, 2, 0}, 0.6, 100) },
	} {
		g := newGround(t, Func(mushroom), Grid{Cells: [3]int{50, 30, 50}, CellSize: 0.2, Origin: v3{-5, 0, -5}})
		before := g.closedVolume()
		if short := g.apply(g.Slash(level(2.2), []mgl32.Vec4{{1, 0, 0, 0}})); len(short.Chunks) > 0 {
			t.Errorf("a stroke that ends in the stem rebuilt %d chunks", len(short.Chunks))
		}
		for _, segment := range g.Outline(level(2.2), across) {
			if out := math.Hypot(float64(segment[0][0]), float64(segment[0][2])); math.Abs(out-0.5) > 0.05 {
				t.Errorf("the outline passes %g m from the stem's axis", out)
			}
		}
		fallen := g.apply(fell(g.Volume)).Fallen
		if len(fallen) != 1 {
			t.Fatalf("%s: %d bodies fell", name, len(fallen))
		}
		if got, left := checkClosed(t, fallen[0]), before-g.closedVolume(); got < 30 || math.Abs(got/left-1) > 0.03 {
			t.Errorf("%s: %g m³ fell, and %g left the ground", name, got, left)
		}
	}
}

func TestRaycast(t *testing.T) {
	g := newGround(t, Sphere{v3{10, 10, 10}, 5}, Grid{Cells: [3]int{80, 80, 80}, CellSize: 0.25})
	point, normal, ok := g.Raycast(v3{10, 310, 410}, v3{0, -3, -4}, 1000)
	if !ok || point.Sub(v3{10, 13, 14}).Len() > 0.01 || normal.Sub(v3{0, 0.6, 0.8}).Len() > 0.05 {
		t.Errorf("got %v, %v and %v", point, normal, ok)
	}
	if _, _, ok := g.Raycast(v3{10, 20, 10}, v3{0, -1, 0}, 4.9); ok {
		t.Error("it hit beyond its reach")
	}
}
