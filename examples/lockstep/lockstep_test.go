package main

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sunder/sunder/examples/game/courtyard"
)

// TestMain lets the test's binary stand in for the program, which starts itself.
func TestMain(m *testing.M) {
	if os.Getenv("LOCKSTEP_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestThreeProcessesAgree(t *testing.T) {
	host := exec.Command(must(os.Executable()))
	host.Env = append(os.Environ(), "LOCKSTEP_MAIN=1")
	output, err := host.CombinedOutput()
	for _, want := range []string{
		"host: the guest's cut for step 60 came at step 70", "watcher: the guest's cut for step 60", "from a save of step 50", "all three worlds agree",
	} {
		if err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("want %q, and got error %v after:\n%s", want, err, output)
		}
	}
	if strings.Contains(string(output), "guest: the guest's") {
		t.Errorf("the guest rolled back too, so nothing was compared with a game that didn't:\n%s", output)
	}
}

func TestALostCommandIsFoundAndAnAncientOneRefused(t *testing.T) {
	told, untold := newGame(must(courtyard.New())), newGame(must(courtyard.New()))
	check(told.hear(script[0].command))
	check(told.playTo(30))
	check(untold.playTo(30))
	if systems := told.differences(maps.Collect(untold.world.Hashes())); !slices.Contains(systems, "bodies") || slices.Contains(systems, "movers") {
		t.Errorf("the worlds differ in %q", systems)
	}
	if err := untold.hear(script[0].command); err == nil {
		t.Error("a command from 20 steps ago was taken")
	}
}
