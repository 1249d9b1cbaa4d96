package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
)

func TestACutThrowsWhatSuitsTheMaterial(t *testing.T) {
	effects := map[string]func(speck) bool{
		"sparks":    func(p speck) bool { return p.color == sparkColor },
		"splinters": func(p speck) bool { return p.length > 0 },
		"juice":     func(p speck) bool { return !p.glows && !p.floats && p.color[0] > 5*p.color[1] },
		"glints":    func(p speck) bool { return p.color == glintColor },
		"dust":      func(p speck) bool { return p.floats },
	}
	for _, c := range []struct {
		want  string
		build func(*World)
	}{
		{"sparks", func(w *World) { w.place(assets.Pipe(), steel, placing{}) }},
		{"sparks", func(w *World) { w.cast(assets.Robot(), mgl32.Ident4(), route{}) }},
		{"dust", func(w *World) { w.cast(assets.Figure(), mgl32.Ident4(), route{}) }},
		{"splinters", func(w *World) { w.place(assets.Log(), wood, placing{}) }},
		{"juice", func(w *World) { w.place(assets.Melon(), melon, placing{}) }},
		{"glints", func(w *World) { w.place(iceBlock(0.5), ice, placing{}) }},
		{"dust", func(w *World) { w.place(assets.Gem(), stone, placing{}) }},
	} {
		w := bare()
		c.build(w)
		name := w.bodies[1].name
		cutNow(w, v3{-2, 0.25, 0}, v3{2, 0.27, 0})
		for effect, is := range effects {
			mist := effect == "dust" && c.want == "juice"
			if thrown := slices.ContainsFunc(w.specks.all, is); thrown != (effect == c.want || mist) {
				t.Errorf("the %s throws %s: %t", name, effect, thrown)
			}
		}
	}
}

func TestAHardBlowOnSteelSparks(t *testing.T) {
	w := bare()
	w.place(steelWeight(), steel, placing{})
	w.Do(Command{Action: Throw, Eye: v3{0, 0.5, 2}, To: v3{0, 0.2, 0}})
	if run(w, 10); !slices.ContainsFunc(w.specks.all, func(p speck) bool { return p.color == sparkColor }) {
		t.Error("there are no sparks")
	}
}
