// Package credit finds what a model says of its author and licence.
package credit

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Mark starts the comment that holds a credit, in the formats with no place for one.
const Mark = "Credit: "

// fields are the extras in which sites such as Sketchfab credit a model, with those that a licence needs most first.
var fields = []string{"author", "creator", "artist", "copyright", "license", "licence", "attribution", "credit", "title", "source"}

// Of returns one line with a glTF file's copyright and what its extras add to that.
func Of(copyright string, extras json.RawMessage) string {
	var stated map[string]any
	_ = json.Unmarshal(extras, &stated) // extras that are not an object hold no credit
	keys := slices.Sorted(maps.Keys(stated))
	credit := copyright
	for _, wanted := range fields {
		for _, key := range keys {
			if value, _ := stated[key].(string); strings.EqualFold(key, wanted) {
				credit = with(credit, value)
			}
		}
	}
	return strings.Join(strings.Fields(credit), " ")
}

var crediting = regexp.MustCompile(`^(?i:(?:credit|author|licen[cs]e)s?\s*:|copyright\b|©|\(c\))`)

// WithComment adds a comment to a credit, if it names an author or a licence.
func WithComment(credit string, comment []byte) string {
	const longest = 4 << 10
	if len(credit) >= longest || !crediting.Match(comment) {
		return credit
	}
	return with(credit, strings.TrimPrefix(strings.ToValidUTF8(string(comment), ""), Mark))
}

// with adds to a credit, unless it says as much already.
func with(credit, more string) string {
	if credit == "" || strings.Contains(credit, more) {
		return cmp.Or(credit, more)
	}
	return credit + "; " + more
}
