// Package naming makes names safe for files, statements and messages.
package naming

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Stem returns a path's last part, with no extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// MaxWarnings keeps a file with one fault on every line from flooding the terminal.
const MaxWarnings = 20

// WithWarning adds a warning to a list, unless that has it already or is full.
func WithWarning(warnings []string, warning string) []string {
	switch {
	case len(warnings) > MaxWarnings || slices.Contains(warnings, warning):
		return warnings
	case len(warnings) == MaxWarnings:
		warning = "there are more warnings than these"
	}
	return append(warnings, warning)
}

// SomeOf lists the first few names.
func SomeOf(names []string) string {
	const most = 8
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, Quoted(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

// Quoted makes part of a file fit to show in a message.
func Quoted[Text string | []byte](word Text) string {
	const longest = 40
	if len(word) > longest {
		return strconv.Quote(string(word[:longest])) + "..."
	}
	return strconv.Quote(string(word))
}

// maxNameBytes leaves room for a number and an extension within any file system's limit.
const maxNameBytes = 200

// Label makes a name safe as the rest of a line: it can't start another line, or continue onto one.
func Label(name, otherwise string) string {
	name = strings.Map(func(r rune) rune {
		if r == '\\' || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, strings.TrimSpace(name))
	return cmp.Or(name, otherwise)
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// File makes a name safe as the stem of a file on any system, and as one word in a statement that refers to it.
func File(name, otherwise string) string {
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

// Numbered gives "a", "a-2", "a-3" and so on.
func Numbered(name string, attempt int) string {
	if attempt == 1 {
		return name
	}
	return name + "-" + strconv.Itoa(attempt)
}

// Set hands out names that differ in more than case. It holds how often each was asked for.
type Set map[string]int

// Claim returns the name, with a number if it is taken.
func (s Set) Claim(name string) string {
	key := strings.ToLower(name)
	for {
		s[key]++
		if s[key] == 1 {
			return name
		}
		if other := Numbered(key, s[key]); s[other] == 0 {
			s[other] = 1
			return Numbered(name, s[key])
		}
	}
}
