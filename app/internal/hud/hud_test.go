package hud

import (
	"strings"
	"testing"
	"time"

	"github.com/sunder/sunder/render"
)

func TestWrapKeepsTextWithinItsWidth(t *testing.T) {
	canvas, err := render.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	canvas.Begin(render.View{Width: 1280, Height: 720}, 1)
	h := hud{Canvas: canvas}
	for text, joint := range map[string]string{
		"drag across the melon, and watch the halves slide apart": " ",
		"/a/long/path/with/no/spaces/in/it/модель/théière.obj":    "",
	} {
		lines, width := h.wrap(text, bodyStyle, 150)
		if width > 150 || len(lines) < 2 || strings.Join(lines, joint) != text {
			t.Errorf("%q wraps to %q, %v wide", text, lines, width)
		}
	}
	if lines, _ := h.wrap(strings.Repeat("word ", 500), bodyStyle, 150); len(lines) != 4 || !strings.HasSuffix(lines[3], "…") {
		t.Errorf("a very long text wraps to %q", lines)
	}
}

func TestCutTimeSuitsItsSize(t *testing.T) {
	for d, want := range map[time.Duration]string{240 * time.Microsecond: "240 µs", 12340 * time.Microsecond: "12.3 ms"} {
		if got := cutTime(d); got != want {
			t.Errorf("%v reads %q, want %q", d, got, want)
		}
	}
}
