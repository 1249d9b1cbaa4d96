package samebits

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sunder/sunder/internal/system/state"
)

const pinned = "testdata/hashes.txt"

var repin = flag.Bool("repin", false, "write the hashes to "+pinned)

// trace lists hashes by name, in the order that they were made.
type trace struct {
	*testing.T
	lines   []string
	digests state.Digests
}

// note adds the hash of every bit of a value.
func note[T any](t *trace, name string, value T) {
	whole := struct {
		Value T `state:"shared"`
	}{value}
	t.lines = append(t.lines, fmt.Sprintf("%016x %s", t.digests.Hash(&whole), name))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func TestResultsAreThePinnedOnes(t *testing.T) {
	got := &trace{T: t}
	for _, part := range []func(*trace){functions, builtInAssets, interiors, breaks, files, siege, gunfire, rockfall, jellies} {
		part(got)
	}
	if *repin || !testing.Short() { // they take most of the time, which counts under emulation
		scenes(got)
	}
	if *repin {
		check(os.WriteFile(pinned, []byte(strings.Join(got.lines, "\n")+"\n"), 0o644))
	}
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(must(os.ReadFile(pinned))), "\r", "")), "\n")
	for i, line := range got.lines {
		if i >= len(want) || line != want[i] {
			t.Errorf("%s is not pinned", line)
		}
	}
	if t.Failed() || len(want) != len(got.lines) && !testing.Short() {
		t.Error("If results were meant to change, run: go test ./internal/samebits -repin")
	}
}
