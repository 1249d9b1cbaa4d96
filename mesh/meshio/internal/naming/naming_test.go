package naming

import (
	"strings"
	"testing"
)

func TestClaimedNamesDifferInMoreThanCase(t *testing.T) {
	taken := Set{}
	var got []string
	for _, name := range []string{"a", "A", "a-2", "a-3", "a"} {
		got = append(got, taken.Claim(name))
	}
	if want := "a A-2 a-2-2 a-3 a-4"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestFileNamesSuitEverySystem(t *testing.T) {
	for name, want := range map[string]string{"../up": "_up", "NUL.txt": "_NUL.txt", "a b\n": "a_b_", "-.": "piece", "Würfel": "Würfel"} {
		if got := File(name, "piece"); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}
