package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/kong"
)

func (c *console) note(format string, args ...any) { c.say("note: " + fmt.Sprintf(format, args...)) }
func (c *console) warn(path, warning string)       { c.say("warning: " + path + ": " + warning) }
func (c *console) fail(err error)                  { c.say("sunder: " + err.Error()) }

// say writes one line, whatever names are in it.
func (c *console) say(line string) { fmt.Fprintln(c.notes, printable(line, "")) }

// report prints a command's result, for a program or for a person. Only then are its saves final.
func (c *console) report(result fmt.Stringer, asJSON bool) error {
	var text string
	if asJSON {
		encoded, err := json.MarshalIndent(result, "", "  ")
		if err != nil {
			return err
		}
		text = string(encoded) + "\n"
	} else {
		text = result.String()
	}
	// A reader that stops early, as head does, is no failure.
	if _, err := io.WriteString(c.results, printable(text, "\n")); err != nil && !errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("can't print the result: %w", err)
	}
	return c.commitSaves()
}

// printable spells out what a terminal would obey, except for some allowed characters. JSON keeps its meaning.
func printable(text, allowed string) string {
	var shown strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&shown, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !strings.ContainsRune(allowed, r):
			fmt.Fprintf(&shown, `\u%04x`, r)
		default:
			shown.WriteRune(r)
		}
		text = text[size:]
	}
	return shown.String()
}

// rawStrings takes arguments byte for byte. Kong's own way goes through JSON, which spoils a file name that is not UTF-8.
func rawStrings() kong.Option {
	return kong.KindMapper(reflect.String, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		token, err := ctx.Scan.PopValue("string")
		if err != nil {
			return err
		}
		target.SetString(fmt.Sprint(token.Value))
		return nil
	}))
}
