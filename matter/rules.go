package matter

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh/meshio"
)

// Rule gives a material to some of a model.
type Rule struct {
	// Pattern matches the whole name of a mesh's material or of an object, in either case. In it * stands for any
	// text, and ? for any one character. Empty is for the whole model.
	Pattern  string
	Material fracture.Material
}

// ParseRule reads a built-in material's name, such as "ice", or a pattern and a name, such as "Oak*=ice".
func ParseRule(text string) (Rule, error) {
	at := strings.LastIndex(text, "=")
	material, err := fracture.Named(text[at+1:])
	rule := Rule{Pattern: strings.TrimSpace(text[:max(at, 0)]), Material: material}
	if err == nil && at >= 0 && rule.Pattern == "" {
		err = fmt.Errorf("%q has no pattern before its =", text)
	}
	return rule, err
}

// String returns the rule as [ParseRule] reads it.
func (r Rule) String() string {
	if r.Pattern == "" {
		return r.Material.Name
	}
	return r.Pattern + "=" + r.Material.Name
}

// rulebook is rules that remember whether they have matched.
type rulebook struct {
	rules    []Rule
	patterns []*regexp.Regexp
	used     []bool
}

func newRulebook(rules []Rule) rulebook {
	book := rulebook{rules: rules, used: make([]bool, len(rules))}
	for _, rule := range rules {
		wild := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(rule.Pattern, "?")))
		book.patterns = append(book.patterns, regexp.MustCompile("(?is)^"+wild+"$"))
	}
	return book
}

// find returns the rule for a material of an object, or nil.
func (b rulebook) find(surface, object string) (found *Rule) {
	for i := range b.rules {
		switch rule := &b.rules[i]; {
		case rule.Pattern == "":
			b.used[i] = true
			if found == nil || found.Pattern == "" {
				found = rule
			}
		case b.patterns[i].MatchString(surface) || b.patterns[i].MatchString(object):
			b.used[i], found = true, rule
		}
	}
	return found
}

func (b rulebook) checkUsed(model *meshio.Model, objects []meshio.Object) error {
	unused := slices.Index(b.used, false)
	if unused < 0 {
		return nil
	}
	pattern := b.rules[unused].Pattern
	if len(model.Objects) == 0 && slices.ContainsFunc(model.ObjectNames, b.patterns[unused].MatchString) {
		return fmt.Errorf("%q matches an object, but the model's objects are not apart", pattern)
	}
	var surfaces, names []string
	for _, object := range objects {
		names = append(names, object.Name)
		for _, material := range poly.MaterialsOf(object.Mesh) {
			surfaces = append(surfaces, material.Name)
		}
	}
	if len(model.ObjectNames) > 0 {
		names = model.ObjectNames
	}
	return fmt.Errorf("%q matches no name; the materials are %s, and the objects %s", pattern, listed(surfaces), listed(names))
}

// listed quotes each name once, up to a screenful.
func listed(names []string) string {
	const most = 60
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, strconv.Quote(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}
