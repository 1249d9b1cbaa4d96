package scene

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/physics"
)

func TestDebugViewsCycleAndSuitTheScene(t *testing.T) {
	for name, want := range map[string][]string{
		"sandbox": {"wireframe", "hulls", "contacts", "chunk borders"},
		"gallery": {"wireframe", "hulls", "contacts"},
		"cell":    {"wireframe"},
		"jelly":   {"nodes and contacts"},
	} {
		w := open(t, Config{Scene: name})
		run(w, 3)
		plain, hash := len(w.Frame().Lines), w.Stats().StateHash
		for _, view := range append(slices.Clone(want), "") {
			w.Do(Command{Action: Debug})
			f := w.Frame()
			if f.Debug != view || f.Wireframe != (view == "wireframe") {
				t.Errorf("%s shows %q, with wireframe %t; want %q", name, f.Debug, f.Wireframe, view)
			}
			if added := len(f.Lines) - plain; name != "jelly" && (added > 0) != (view != "" && view != "wireframe") {
				t.Errorf("%s: view %q adds %d lines", name, view, added)
			}
		}
		if w.Stats().StateHash != hash {
			t.Errorf("looking changed the %s", name)
		}
	}
}

func TestHullsShowABoxAsTwelveLinesAndAreBounded(t *testing.T) {
	w := bare()
	box := fittedForm(&kind{material: steel}, assets.Crate().Mesh, 0)
	box.shape = surely(physics.Box(v3{0.1, 0.1, 0.1}))
	w.add(box, physics.State{})
	w.Do(Command{Action: Debug})
	w.Do(Command{Action: Debug})
	if lines := len(w.Frame().Lines); lines != 12 {
		t.Errorf("a box has %d lines", lines)
	}
	for i := range mostDebugLines / 10 {
		w.add(box, physics.State{Position: v3{float32(i), 1, 0}})
	}
	if lines := len(w.Frame().Lines); lines > mostDebugLines || lines < mostDebugLines-12 {
		t.Errorf("there are %d lines", lines)
	}
}
