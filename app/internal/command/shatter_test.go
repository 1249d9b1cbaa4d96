package command

import (
	"math"
	"strings"
	"testing"
)

func TestShatterAccountsForMassAndEnergy(t *testing.T) {
	inModelFolder(t)
	type result struct {
		Pieces []struct {
			Volume, Mass float64
			Centre       [3]float64
		}
		Energy struct{ Spent, Left float64 }
	}
	for flags, energy := range map[string]float64{"--at -0.01,0.5,0.5 --energy 50000": 50000, "--pieces 12 --material ice": 0} {
		got, _ := commandJSON[result](t, "shatter u.obj --density 100 -o out.obj "+flags)
		var volume, mass, moment float64
		for _, p := range got.Pieces {
			volume, mass, moment = volume+p.Volume, mass+p.Mass, moment+p.Mass*p.Centre[0]
		}
		if len(got.Pieces) < 3 || math.Abs(volume-7) > 1e-3 || math.Abs(mass-700) > 0.1 || math.Abs(moment/mass-1.5) > 1e-3 {
			t.Errorf("%s: %d pieces of %g m³ and %g kg, centred at x = %g", flags, len(got.Pieces), volume, mass, moment/mass)
		}
		if math.Abs(got.Energy.Spent+got.Energy.Left-energy) > 1e-3 {
			t.Errorf("%s: the energy is %+v", flags, got.Energy)
		}
	}
}

func TestShatterNamesTheWrongFlag(t *testing.T) {
	inModelFolder(t)
	for flags, want := range map[string]string{
		"":                                  "--pieces N",
		"--energy 5":                        "--at",
		"--at 0,0,0 --energy -5":            "--energy",
		"--at 0,0,0 --energy NaN":           "--energy",
		"--at 0,0 --energy 5":               "--at",
		"--pieces 0":                        "--pieces",
		"--pieces 3 --energy 5":             "only one",
		"--pieces 3 --material cheese":      "glass",
		"--pieces 3 --density 0":            "--density",
		"--at 0,0,0 --energy 5 --pattern x": "radial",
		"--at 0,0,0 --energy 5 --surface-energy 1e9": "--surface-energy",
	} {
		if o := typeCommand("shatter u.obj -o out.obj " + flags); o.status != exitUsage || !strings.Contains(o.notes, want) {
			t.Errorf("%q gave %+v", flags, o)
		}
	}
}
