package command

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// withWindow writes one object of 0.1 m³ of glass over 0.2 m³ of oak, which weigh 250 and 120 kg.
func withWindow(t *testing.T) {
	t.Helper()
	inModelFolder(t)
	var text strings.Builder
	for _, part := range []struct {
		material       string
		low, high, far float64
	}{{"OakWood.001", 0, 1, 0.2}, {"M_Glass", 1, 2, 0.1}} {
		for i := range 8 {
			fmt.Fprintf(&text, "v %g %g %g\n", float64(i&1)+part.low/100, []float64{part.low, part.high}[i>>1&1], float64(i>>2)*part.far)
		}
		fmt.Fprintf(&text, "usemtl %s\nf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n", part.material)
	}
	putFile(t, "a.obj", "mtllib a.mtl\n"+text.String())
	putFile(t, "a.mtl", "newmtl OakWood.001\nKd 1 1 1\nnewmtl M_Glass\nKd 1 1 1\n")
}

func TestEveryCommandKeepsEachPartsMaterialAndMass(t *testing.T) {
	withWindow(t)
	type masses = map[string]float64
	for _, c := range []struct {
		line string
		want masses
	}{
		{"slice a.obj --plane 1,0,0,0.5", masses{"wood": 120, "glass": 250}},
		{"slice a.obj --plane 1,0,0,0.5 --solid off --material Oak*=ice", masses{"ice": 183.4, "glass": 250}},
		{"carve a.obj --box -1,-1,-1,2,0.5,1", masses{"wood": 60, "glass": 250}},
		{"carve a.obj --box -1,-1,-1,2,1.5,1 --mass 37", masses{"glass": 12.5}},
		{"shatter a.obj --pieces 1 --exact", masses{"wood": 370}},
		{"shatter a.obj --levels 3,2 --density 10", masses{"wood": 2, "glass": 1}},
		{"shatter a.obj --at 0.5,1.7,0.1 --energy 500 --bake 0.1", masses{"wood": 120, "glass": 250}},
		{"shatter a.obj --pieces 6 --material ice --material *glass=brick --mass 373.4", masses{"ice": 183.4, "brick": 190}},
		{"slice out.glb --plane 0,0,1,0.05", masses{"ice": 183.4, "brick": 190}},
	} {
		report, _ := commandJSON[savedPieces](t, c.line+" -o out.glb")
		got := masses{}
		for _, piece := range report.Pieces {
			got[piece.Material] += *piece.Mass
		}
		for material, mass := range c.want {
			if len(got) != len(c.want) || math.Abs(got[material]-mass) > 1e-4*mass {
				t.Errorf("%s gives %v", c.line, got)
			}
		}
	}
}

func TestACountIsSharedAndABlowBreaksWhatItHits(t *testing.T) {
	withWindow(t)
	counts := func(flags string) map[string]int {
		report, _ := commandJSON[savedPieces](t, "shatter a.obj -o out.stl "+flags)
		counts := map[string]int{}
		for _, piece := range report.Pieces {
			counts[piece.Material]++
		}
		return counts
	}
	if got := counts("--pieces 10"); got["wood"]+got["glass"] != 10 || got["glass"] < 4 || got["wood"] < 4 {
		t.Errorf("ten pieces are %v", got)
	}
	if got := counts("--at 0.5,1.7,0.1 --energy 500"); got["wood"] != 1 || got["glass"] < 10 {
		t.Errorf("a blow to the glass gives %v", got)
	}
}

func TestInfoSaysWhatWasChosenAndAPatternMustMatch(t *testing.T) {
	withWindow(t)
	o := typeCommand("info a.obj --material *Glass=ice")
	for _, want := range []string{`wood      for "OakWood.001": the word "wood" in its name`, `ice       for "M_Glass": the rule "*Glass=ice"`, "211.7 kg"} {
		if !strings.Contains(o.results, want) {
			t.Errorf("info lacks %q:\n%s", want, o.results)
		}
	}
	if o := typeCommand("slice a.obj --plane 1,0,0,0.5 -o out.glb --material Pine*=ice"); o.status != exitFailure || !strings.Contains(o.notes, `"M_Glass", "OakWood.001"`) {
		t.Errorf("got %+v", o)
	}
	for _, flags := range []string{"--material Oak*=cheese", "--mass 0", "--mass 1 --density 2", "--solid shell --hollow 0.1"} {
		if o := typeCommand("slice a.obj --plane 1,0,0,0.5 -o out.glb " + flags); o.status != exitUsage {
			t.Errorf("with %s, got %+v", flags, o)
		}
	}
}
