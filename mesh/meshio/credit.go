package meshio

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// creditFields are the extras in which sites such as Sketchfab credit a model, with those that a licence needs most first.
var creditFields = []string{"author", "creator", "artist", "copyright", "license", "licence", "attribution", "credit", "title", "source"}

// Credit returns one line with all that a copy of the model must say of its author and licence: its
// Copyright, and what its FileExtras add to that. It is empty if the file says nothing of them.
func (m *Model) Credit() string { return creditOf(m.Copyright, m.FileExtras) }

func creditOf(copyright string, extras json.RawMessage) string {
	var fields map[string]any
	_ = json.Unmarshal(extras, &fields) // extras that are not an object hold no credit
	keys := slices.Sorted(maps.Keys(fields))
	credit := copyright
	for _, wanted := range creditFields {
		for _, key := range keys {
			if value, _ := fields[key].(string); strings.EqualFold(key, wanted) {
				credit = withCredit(credit, value)
			}
		}
	}
	return strings.Join(strings.Fields(credit), " ")
}

// withCredit adds to a credit, unless it says as much already.
func withCredit(credit, more string) string {
	if credit == "" || strings.Contains(credit, more) {
		return cmp.Or(credit, more)
	}
	return credit + "; " + more
}
