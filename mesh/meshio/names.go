package meshio

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// maxNameBytes leaves room for a number and an extension within any file system's limit.
const maxNameBytes = 200

// label makes a name safe as the rest of a line: it can't start another line, or continue onto one.
func label(name, otherwise string) string {
	name = strings.Map(func(r rune) rune {
		if r == '\\' || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, strings.TrimSpace(name))
	return cmp.Or(name, otherwise)
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// fileName makes a name safe as the stem of a file on any system, and as one word in a statement that refers to it.
func fileName(name, otherwise string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, name)
	name = strings.Trim(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], ""), ".-")
	if windowsDevice.MatchString(name) {
		return "_" + name
	}
	return cmp.Or(name, otherwise)
}

func numbered(name string, attempt int) string {
	if attempt == 1 {
		return name
	}
	return name + "-" + strconv.Itoa(attempt)
}

// nameSet hands out names that differ in more than case. It holds how often each was asked for.
type nameSet map[string]int

func (s nameSet) claim(name string) string {
	key := strings.ToLower(name)
	for {
		s[key]++
		if s[key] == 1 {
			return name
		}
		if other := numbered(key, s[key]); s[other] == 0 {
			s[other] = 1
			return numbered(name, s[key])
		}
	}
}
