package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
)

func isSpark(p Particle) bool { return p.Glows && p.Color[0] > 2*p.Color[1] }

func TestACutThrowsWhatSuitsTheMaterial(t *testing.T) {
	effects := map[string]func(Particle) bool{
		"sparks":    isSpark,
		"splinters": func(p Particle) bool { return mgl32.Abs(p.Streak.Len()-0.06) < 1e-5 && !p.Glows },
		"juice":     func(p Particle) bool { return !p.Glows && p.Color[3] > 0.5 && p.Color[0] > 5*p.Color[1] },
		"glints":    func(p Particle) bool { return p.Glows && p.Color[2] > p.Color[0] },
		"dust":      func(p Particle) bool { return p.Color[3] < 0.2 },
	}
	character := func(who assets.Character) *World {
		w := bare(t)
		if _, err := w.stage.World.AddCharacter(destruct.CharacterDef{Rig: who.Rig}); err != nil {
			t.Fatal(err)
		}
		return w
	}
	block := assets.Block("ice", v3{0.5, 0.5, 0.5}, mesh.DefaultMaterial(), assets.Plain)
	for i, c := range []struct {
		want  string
		world *World
	}{
		{"sparks", bare(t, standing(assets.Pipe(), fracture.Steel()))},
		{"sparks", character(assets.Robot())},
		{"dust", character(assets.Figure())},
		{"splinters", bare(t, standing(assets.Log(), fracture.Wood()))},
		{"juice", bare(t, standing(assets.Melon(), fracture.Melon()))},
		{"glints", bare(t, standing(block, fracture.Ice()))},
		{"dust", bare(t, standing(assets.Gem(), fracture.Stone()))},
	} {
		c.world.Do(stroke(v3{-2, 0.25, 0}, v3{2, 0.27, 0}))
		run(c.world, 2)
		for effect, is := range effects {
			mist := effect == "dust" && c.want == "juice"
			if thrown := slices.ContainsFunc(c.world.Frame().Particles, is); thrown != (effect == c.want || mist) {
				t.Errorf("case %d throws %s: %t", i, effect, thrown)
			}
		}
	}
}

// listen returns the sounds of some steps.
func listen(w *World, steps int) (sounds []Sound) {
	for range steps {
		w.Step()
		sounds = append(sounds, w.Sounds()...)
	}
	return sounds
}

func heard(sounds []Sound, kind SoundKind, material string) bool {
	return slices.ContainsFunc(sounds, func(s Sound) bool { return s.Kind == kind && s.Material == material })
}

func TestAHardBlowOnSteelSparksAndRings(t *testing.T) {
	w := bare(t, standing(assets.Crate(), fracture.Steel()))
	w.Do(Command{Action: Throw, Eye: v3{0, 0.5, 2}, To: v3{0, 0.2, 0}})
	if sounds := listen(w, 10); !slices.ContainsFunc(w.Frame().Particles, isSpark) || !heard(sounds, StrikeSound, "steel") {
		t.Errorf("there are no sparks, or the sounds are %+v", sounds)
	}
}

func TestCutsAndBreaksAreHeardAndRestIsSilent(t *testing.T) {
	w := bare(t, standing(assets.Vase(), fracture.Ceramic()))
	if sounds := listen(w, Rate); len(sounds) > 0 {
		t.Errorf("at rest there is %+v", sounds)
	}
	w.Do(stroke(v3{-1, 0.8, 0}, v3{1, 0.8, 0}))
	throwAt(w, v3{0, 0.4, 0}, 0)
	sounds := listen(w, 2*Rate)
	if !heard(sounds, SwishSound, "") || !heard(sounds, BiteSound, "ceramic") || !heard(sounds, BreakSound, "ceramic") ||
		!slices.ContainsFunc(sounds, func(s Sound) bool { return s.Kind == RollSound }) {
		t.Errorf("of %d sounds, a kind is missing", len(sounds))
	}
}

func TestWeightsAreInUnitsThatSuitThem(t *testing.T) {
	for kg, want := range map[float32]string{0.25: "250 g", 12.4: "12 kg", 999.7: "1.0 tonnes", 4560: "4.6 tonnes"} {
		if got := stage.Weight(kg); got != want {
			t.Errorf("%g kg is %q, want %q", kg, got, want)
		}
	}
}
