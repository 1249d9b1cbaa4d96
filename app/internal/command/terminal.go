package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/sunder/sunder/app/internal/phrase"
)

func (c *console) note(format string, args ...any) { c.say("note: " + fmt.Sprintf(format, args...)) }
func (c *console) warn(path, warning string)       { c.say("warning: " + path + ": " + warning) }
func (c *console) fail(err error)                  { c.say("sunder: " + err.Error()) }

// say writes one line, whatever names are in it.
func (c *console) say(line string) { fmt.Fprintln(c.notes, phrase.Printable(line)) }

// report prints a command's result, for a program or for a person. Only then are its saves final.
// The result must spell out any line break in a name, since here that would pass for one of its own.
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
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = phrase.Printable(line)
	}
	// A reader that stops early, as head does, is no failure.
	if _, err := io.WriteString(c.results, strings.Join(lines, "\n")); err != nil && !errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("can't print the result: %w", err)
	}
	return c.commitSaves()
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
