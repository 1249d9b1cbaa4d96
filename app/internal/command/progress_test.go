package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestProgressShowsEachStageAndIsWiped(t *testing.T) {
	var screen strings.Builder
	bar := newProgress(&screen, "baking")
	bar.show(0.25)
	bar.begin("writing", 0.5)
	bar.finish()
	shown := screen.String()
	for _, want := range []string{"baking", "25%", "writing", "50%"} {
		if !strings.Contains(shown, want) {
			t.Errorf("%q is not in %q", want, shown)
		}
	}
	if bar.finish(); !strings.HasSuffix(shown, " \r") || screen.String() != shown {
		t.Errorf("the bar was not wiped just once: %q", screen.String())
	}
}

func TestProgressStaysOutOfLogs(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	bar := (&console{notes: log}).startProgress("baking")
	bar.show(0.5)
	bar.finish()
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	if written, err := os.ReadFile(log.Name()); err != nil || len(written) > 0 {
		t.Errorf("the log holds %q: %v", written, err)
	}
}
