package command

import (
	"math"
	"os"
	"strings"
	"testing"
)

func bakedTerrain(t *testing.T, flags string) measures {
	t.Helper()
	report, notes := commandJSON[terrainReport](t, "terrain -o land.obj "+flags)
	if len(report.Pieces) != 1 || !report.Pieces[0].Closed || *report.Pieces[0].Volume <= 0 || notes != "" {
		t.Fatalf("%s: %+v, %q", flags, report, notes)
	}
	return report.Pieces[0]
}

func TestTerrainCommandBakesASphere(t *testing.T) {
	t.Chdir(t.TempDir())
	ball := bakedTerrain(t, "--field sphere --size 40 --cell-size 0.25 --level -0.2")
	if want := 4 * math.Pi / 3 * 64; math.Abs(*ball.Volume/want-1) > 0.01 {
		t.Errorf("the volume is %g, want %g", *ball.Volume, want)
	}
	if read, _ := commandJSON[measures](t, "info land.obj"); read.Triangles != ball.Triangles || !read.Closed {
		t.Errorf("wrote %+v and read %+v", ball, read)
	}
}

func TestTerrainCommandFollowsItsFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	seen := map[float64]string{}
	for _, field := range []string{"hills", "caves"} {
		bakedTerrain(t, "--size 4 --field "+field)
		for _, change := range []string{"", "--seed 1", "--frequency 0.1", "--amplitude 1", "--level 0.5"} {
			flags := "--size 20 --field " + field + " " + change
			area := bakedTerrain(t, flags).Area
			if earlier, found := seen[area]; found {
				t.Errorf("%q and %q give the same land", earlier, flags)
			}
			seen[area] = flags
		}
	}
}

func TestTerrainCommandRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]struct {
		status int
		names  string
	}{
		"--size 20":                             {exitUsage, "--field"},
		"--field moon":                          {exitUsage, "--field"},
		"--field hills --size 513":              {exitUsage, "512"},
		"--field hills --size 0":                {exitUsage, "--size"},
		"--field hills --cell-size 0":           {exitUsage, "--cell-size"},
		"--field hills --level nan":             {exitUsage, "--level"},
		"--field hills --frequency 50":          {exitUsage, "--frequency"},
		"--field hills --amplitude 1e40":        {exitUsage, "--amplitude"},
		"--field sphere --amplitude 2":          {exitUsage, "--amplitude"},
		"--field sphere --size 8 --level -1000": {exitFailure, "--level"},
	} {
		if o := typeCommand("terrain -o land.obj " + flags); o.status != want.status || !strings.Contains(o.notes, want.names) {
			t.Errorf("%s: %+v", flags, o)
		}
	}
	if _, err := os.Stat("land.obj"); err == nil {
		t.Error("a refused run wrote a file")
	}
}
