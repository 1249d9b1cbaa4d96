package scene

import (
	"math"
	"testing"
)

// siege is a way to bring a building of the keep down.
type siege struct {
	name  string
	steps int
	play  func(w *World, step int)
}

var sieges = []siege{
	{"chimney", 6 * Rate, func(w *World, step int) {
		if step == 10 {
			w.Do(Command{Action: Cut, Eye: v3{11.4, 9.1, 23.7}, From: v3{-14, 2.6, 6.6}, To: v3{-11, 1.4, 4.4}})
		}
	}},
	{"tower", 9 * Rate, func(w *World, step int) {
		const digging = 200
		sin, cos := math.Sincos(-0.5 + 1.9*float64(step)/digging)
		if step < digging {
			w.Do(Command{Action: Dig, Eye: v3{12, 16, 36.6}, To: v3{8 + 4.2*float32(sin), 3.4, -3 + 4.2*float32(cos)}})
		} else {
			w.Do(Command{Action: LiftBrush})
		}
	}},
}

// survey counts the pieces of some stuff that are fixed, and returns the height of the highest, fixed or not.
func survey(w *World, stuff string) (count int, top float32) {
	for _, p := range named(w, stuff) {
		top = max(top, p.Centre()[1])
		if p.Fixed {
			count++
		}
	}
	return count, top
}

func TestTheKeepStandsAndItsChimneyFallsInDust(t *testing.T) {
	w := open(t, Config{Scene: "keep", Seed: 1})
	w.Do(Command{Action: Debug})
	stones, _ := survey(w, "stone")
	if f := w.Frame(); stones < 2200 || w.stage.World.Busy() || f.Debug != "bonds" || len(f.Lines) < 3*stones {
		t.Fatalf("%d stones stand, and the view %q has %d lines", stones, f.Debug, len(f.Lines))
	}
	chimney, dust := sieges[0], 0
	for step := range chimney.steps - Rate {
		chimney.play(w, step)
		w.Step()
		if step%Rate == 0 {
			dust = max(dust, len(w.Frame().Particles))
		}
	}
	if stump, top := survey(w, "brickwork"); stump > 60 || top > 12 || dust < 20 {
		t.Errorf("%d bricks stand and the rest reach %g m, with %d specks of dust", stump, top, dust)
	}
}
