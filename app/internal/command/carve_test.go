package command

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestCarveCommandVolumes(t *testing.T) {
	inModelFolder(t)
	disc := roundSides / 2 * math.Sin(2*math.Pi/roundSides) // of radius one
	for flags, want := range map[string][]float64{
		"--box -1,1,-1,4,2,2":                         {1, 1, 3},
		"--box 2,1,1,1,0,0":                           {3, 3},
		"--box -1e4,2.5,-1e4,1e4,1e4,1e4":             {6},
		"--cylinder 0.5,0.5,-1,0.5,0.5,2,0.25":        {7 - disc/16},
		"--sphere 0.5,0.5,0.5,0.2":                    {7 - 0.0333},
		"--tool u.obj --at 0,0,0.5":                   {3.5},
		"--tool u.obj --at -2,0,0 --scale 1":          {4},
		"--tool u.obj --at 0,0,1 --scale 2":           {28},
		"--box 0,2,0,3,3,1 --box 1,0,0,2,1,1 --up y":  {2, 2},
		"--sphere 9,9,9,1":                            {7},
		"--box 0,0,0,3,1,1 --material wood --physics": {2, 2},
	} {
		report, notes := commandJSON[carveReport](t, "carve u.obj -o out.glb "+flags)
		var got []float64
		left := 7.0
		for _, piece := range report.Pieces {
			got = append(got, *piece.Volume)
			left -= *piece.Volume
		}
		for _, hole := range report.Holes {
			left -= *hole.Volume
		}
		slices.Sort(got)
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) ||
			strings.Contains(notes, "takes nothing") != (want[0] == 7) || want[0] < 28 && math.Abs(left) > 1e-5 {
			t.Errorf("%s gave %v, holes %v and %q, want %v", flags, got, report.Holes, notes, want)
		}
	}
}

func TestCarveCommandRefusals(t *testing.T) {
	inModelFolder(t)
	for flags, want := range map[string]struct {
		status int
		note   string
	}{
		"":                               {exitUsage, "there is no tool"},
		"--box 0,0,0,1,1":                {exitUsage, "is not 6 numbers"},
		"--box 0,0,0,1,0,1":              {exitUsage, "has no volume"},
		"--sphere 0,0,0,-1":              {exitUsage, "has no volume"},
		"--cylinder 1,1,1,1,1,1,1":       {exitUsage, "has no volume"},
		"--sphere 0,0,0,1e60":            {exitUsage, "too far"},
		"--sphere 0,0,0,1 --at 1,1,1":    {exitUsage, "--at needs --tool"},
		"--tool gone.obj":                {exitFailure, "gone.obj"},
		"--tool open.obj":                {exitFailure, "--tool open.obj is not closed"},
		"--tool u.obj":                   {exitFailure, "leaves nothing"},
		"--sphere 0,0,0,1 --animation 0": {exitFailure, "no animations"},
	} {
		o := typeCommand("carve u.obj -o out.glb " + flags)
		if _, err := os.Stat("out.glb"); o.status != want.status || !strings.Contains(o.notes, want.note) || err == nil {
			t.Errorf("%s gave %+v, want %+v and no file", flags, o, want)
		}
	}
}
