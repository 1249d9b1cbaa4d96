package scenes

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/space/cubes"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

func openCell() (*stage.Stage, *cell) { return openWith("cell", buildCell) }

func turnCell(w *stage.Stage, keys string) {
	for _, key := range keys {
		w.Do(play.Command{Action: play.Knob, Value: float32(key)})
	}
}

func TestCellStepsThroughEveryCase(t *testing.T) {
	w, in := openCell()
	for step := range 256 {
		number := (openingCase + step) % 256
		if got, want := len(in.triangles.Indices)/3, int(cubes.Table()[number].Count); got != want {
			t.Errorf("case %d has %d triangles, want %d", number, got, want)
		}
		caption := fmt.Sprintf("Case %d  =  %04b %04b", number, number>>4, number&15)
		if !slices.ContainsFunc(w.Frame().Labels, func(l play.Label) bool { return strings.HasPrefix(l.Text, caption) }) {
			t.Errorf("no label says %q", caption)
		}
		turnCell(w, "N→→←")
	}
}

func TestCellClickTogglesOneCorner(t *testing.T) {
	w, in := openCell()
	eye := mgl32.Vec3{2.5, 3.5, 5.5}
	for corner := range uint8(8) {
		before := in.Solid
		w.Do(play.Command{Action: play.Click, Eye: eye, To: cellCorner(corner).Add(mgl32.Vec3{0.05, 0, 0})})
		if in.Solid != before^1<<corner {
			t.Errorf("a click on corner %d took %08b to %08b", corner, before, in.Solid)
		}
	}
	before := in.Solid
	w.Do(play.Command{Action: play.Click, Eye: eye, To: mgl32.Vec3{0, 9, 0}})
	if in.Solid != before {
		t.Error("a click on the sky toggled a corner")
	}
}

func TestCellLevelSlidesTheVertices(t *testing.T) {
	w, in := openCell()
	in.Solid = 1
	for _, c := range []struct {
		keys  string
		reach float32
	}{{"↑↑↑↑↑", 1.5}, {strings.Repeat("↓", 30), 0.1}} {
		turnCell(w, c.keys)
		if len(in.triangles.Positions) != 3 {
			t.Fatalf("one corner has %d vertices", len(in.triangles.Positions))
		}
		for _, p := range in.triangles.Positions {
			if got := p.Sub(cellCorner(0)).Len(); mgl32.Abs(got-c.reach) > 1e-3 {
				t.Errorf("at level %g a vertex is %g from the corner, want %g", in.level(), got, c.reach)
			}
		}
	}
}

func TestCellGrowsToASphereAndBack(t *testing.T) {
	w, in := openCell()
	miss := math.Inf(1)
	for range len(cellGrids) - 1 {
		turnCell(w, "B")
		// The surface has two sides.
		now := math.Abs(in.surface.Area()/2/(4*math.Pi*0.8*0.8) - 1)
		if now >= miss {
			t.Errorf("%d cubes a side miss the sphere's area by %g, and fewer by %g", in.cells(), now, miss)
		}
		miss = now
	}
	turnCell(w, "B")
	if miss > 0.01 || in.cells() != 1 || in.Solid != openingCase {
		t.Errorf("the finest sphere missed by %g, and led to case %d on %d cubes", miss, in.Solid, in.cells())
	}
}

func TestCellSwitchesNormals(t *testing.T) {
	w, in := openCell()
	flat := func() bool {
		d := in.surface.Triangles()
		for corners := range slices.Chunk(d.Indices, 3) {
			if d.Normals[corners[0]].Dot(d.Normals[corners[1]]) < 0.999 {
				return false
			}
		}
		return true
	}
	turnCell(w, "BB")
	if !flat() {
		t.Error("the normals start smooth")
	}
	turnCell(w, "N")
	if flat() {
		t.Error("the normals stay flat")
	}
}

func TestEachCaseHasItsOwnHash(t *testing.T) {
	w, _ := openCell()
	hashes := map[uint64]bool{}
	for range 256 {
		hashes[w.Hash()] = true
		turnCell(w, "→")
	}
	if len(hashes) != 256 {
		t.Errorf("256 cases have %d hashes", len(hashes))
	}
}
