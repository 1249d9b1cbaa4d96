package destruct

import (
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/sunder/sunder/internal/system/state"
)

var update = flag.Bool("update", false, "write testdata/layout.txt again")

// A field that is added, or newly left out of snapshots, hashes and saves, shows here. docs/saves.md says what to do then.
func TestTheLayoutOfTheStateIsAsPinned(t *testing.T) {
	const path = "testdata/layout.txt"
	layout := state.Layout[systems]()
	if *update {
		if err := os.WriteFile(path, []byte(layout), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if pinned, err := os.ReadFile(path); err != nil || string(pinned) != layout {
		t.Errorf("the state is not laid out as %s says (%v); -update writes it again, for git to show the difference", path, err)
	}
}

func TestEverySystemHasAName(t *testing.T) {
	if named, fields := len(new(systems).named()), reflect.TypeFor[systems]().NumField(); named != fields {
		t.Errorf("%d of %d systems have a hash of their own and are checked when loaded", named, fields)
	}
}
