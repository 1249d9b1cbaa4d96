package hud

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sunder/sunder/render"
)

// wrap breaks text into a few lines no wider than limit, and returns the widest one's width.
func (h hud) wrap(text string, style render.Style, limit float32) (lines []string, width float32) {
	const mostLines = 4
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for len(rest) > 0 && len(lines) < mostLines {
		end := h.lineEnd(rest, style, limit)
		line := string(rest[:end])
		rest = rest[end:]
		if len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
		if len(rest) > 0 && len(lines) == mostLines-1 {
			line += "…"
		}
		lines = append(lines, line)
		width = max(width, h.Measure(line, style))
	}
	return lines, width
}

// lineEnd returns how much of text goes on one line. A word too long for it, such as a path, is split.
func (h hud) lineEnd(text []rune, style render.Style, limit float32) int {
	width := float32(0)
	for end, char := range text {
		width += h.Measure(string(char), style)
		if width <= limit {
			continue
		}
		for space, earlier := range slices.Backward(text[:end+1]) {
			if earlier == ' ' && space > 0 {
				return space
			}
		}
		return max(end, 1)
	}
	return len(text)
}

func cutTime(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%d µs", d.Microseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func capitalised(text string) string {
	chars := []rune(text)
	if len(chars) > 0 {
		chars[0] = unicode.ToUpper(chars[0])
	}
	return string(chars)
}
