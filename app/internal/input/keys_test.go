package input

import (
	"strings"
	"testing"

	"github.com/sunder/sunder/scene"
)

const usRows = "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./"

// keyboards give what is typed at each place of usRows.
var keyboards = map[string]string{
	"QWERTY":  "qwertyuiop[]asdfghjkl;'zxcvbnm,./",
	"QWERTZ":  "qwertzuiopü+asdfghjklöäyxcvbnm,.-",
	"AZERTY":  "azertyuiop^$qsdfghjklmùwxcvbn,;:!",
	"Dvorak":  "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
	"Russian": "йцукенгшщзхъфывапролджэячсмитьбю.",
}

func layoutOf(name string) Layout {
	return NewLayout(func(place Key) string {
		if at := strings.IndexRune(usRows, rune(place)); at >= 0 {
			return string([]rune(keyboards[name])[at])
		}
		return ""
	})
}

func TestEveryKeyHasOnePlaceOnEveryLayout(t *testing.T) {
	for name := range keyboards {
		l := layoutOf(name)
		places := map[Key]int{}
		for place := range Key(128) {
			places[l.meaning(place, 0)]++
		}
		for _, k := range markedKeys {
			if places[Key(k)] != 1 {
				t.Errorf("%s has %d places for %c", name, places[Key(k)], k)
			}
		}
		for _, k := range movementKeys {
			if got := l.meaning(Key(k), 0); got != Key(k) {
				t.Errorf("on %s, the place of %c means %c", name, k, got)
			}
		}
	}
}

func TestTheKeyMarkedZUndoes(t *testing.T) {
	for _, c := range []struct {
		keyboard string
		place    Key
		mods     Modifiers
	}{{"QWERTY", 'Z', 0}, {"QWERTZ", 'Y', 0}, {"Dvorak", '/', 0}, {"Russian", 'Z', 0}, {"AZERTY", 'W', modControl}, {"AZERTY", 'W', modSuper}} {
		r := recordControls()
		r.Layout = layoutOf(c.keyboard)
		r.PressKey(c.place, c.mods)
		r.expect(t, scene.Undo)
	}
}

func TestHintsShowTheMarksOnTheKeys(t *testing.T) {
	for keys, want := range map[string]string{"WASD": "ZQSD", "Q": "A", "Z": "W", "M": "M", "Shift": "Shift", "F3": "F3"} {
		if got := layoutOf("AZERTY").Marked(keys); got != want {
			t.Errorf("%s is shown as %s, want %s", keys, got, want)
		}
	}
}
