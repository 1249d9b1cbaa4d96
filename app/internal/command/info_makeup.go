package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// makeupReport is what info says that a model is made of.
type makeupReport struct {
	Forms   []formReport   `json:"forms"`
	Choices []choiceReport `json:"made_of"`
	Parts   []partReport   `json:"parts"`
}

// formReport is for all the objects that have one form, for one reason.
type formReport struct {
	Form    string   `json:"form"`
	Why     string   `json:"why"`
	Objects []string `json:"objects"`
}

// choiceReport is for one of the file's materials, on all the objects where it is the same.
type choiceReport struct {
	Surface  string   `json:"name"`
	Material string   `json:"material"`
	Why      string   `json:"why"`
	Objects  []string `json:"objects"`
}

type partReport struct {
	Material string  `json:"material"`
	Density  float64 `json:"density"`
	Mass     float64 `json:"mass"`
}

func describeMakeup(s *subject) (r makeupReport) {
	forms, choices := map[[2]string]int{}, map[[3]string]int{}
	for _, object := range s.makeup.Objects {
		form := [2]string{object.Form.String(), object.Why}
		if _, known := forms[form]; !known {
			forms[form], r.Forms = len(r.Forms), append(r.Forms, formReport{Form: form[0], Why: form[1]})
		}
		r.Forms[forms[form]].Objects = append(r.Forms[forms[form]].Objects, object.Name)
		for _, c := range object.Choices {
			choice := [3]string{c.Surface, c.Material.Name, c.Why}
			if c.Area == 0 {
				continue
			}
			if _, known := choices[choice]; !known {
				choices[choice], r.Choices = len(r.Choices), append(r.Choices, choiceReport{Surface: c.Surface, Material: c.Material.Name, Why: c.Why})
			}
			r.Choices[choices[choice]].Objects = append(r.Choices[choices[choice]].Objects, object.Name)
		}
	}
	for _, part := range s.parts {
		r.Parts = append(r.Parts, partReport{part.Material.Name, part.Material.Density, part.Mass()})
	}
	return r
}

func (r makeupReport) mass() (total float64) {
	for _, part := range r.Parts {
		total += part.Mass
	}
	return total
}

func (r makeupReport) rows(row func(name, format string, args ...any)) {
	const mostRows = 40
	all := 0
	for _, form := range r.Forms {
		all += len(form.Objects)
	}
	where := func(objects []string) string {
		switch objects = slices.Compact(slices.Clone(objects)); {
		case all == 1 || len(objects) == all:
			return ""
		case len(objects) == 1:
			return fmt.Sprintf(" in %q", objects[0])
		}
		return fmt.Sprintf(" in %q and %d more", objects[0], len(objects)-1)
	}
	label := func(name string, i int) string { return map[bool]string{true: name}[i == 0] }
	for i, form := range r.Forms[:min(len(r.Forms), mostRows)] {
		row(label("form", i), "%s%s: %s", form.Form, where(form.Objects), form.Why)
	}
	for i, c := range r.Choices[:min(len(r.Choices), mostRows)] {
		row(label("made of", i), "%-9s for %q%s: %s", c.Material, c.Surface, where(c.Objects), c.Why)
	}
	if len(r.Choices) > mostRows {
		row("", "...; --json lists them all")
	}
	row("mass", "%s%s", massText(r.mass()), r.sharesText())
}

// sharesText lists the mass of each material, if there are several.
func (r makeupReport) sharesText() string {
	var sums []partReport
	for _, part := range r.Parts {
		if at := slices.IndexFunc(sums, func(p partReport) bool { return p.Material == part.Material }); at >= 0 {
			sums[at].Mass += part.Mass
		} else {
			sums = append(sums, part)
		}
	}
	if len(sums) < 2 {
		return ""
	}
	slices.SortStableFunc(sums, func(a, b partReport) int { return cmp.Compare(b.Mass, a.Mass) })
	var shares []string
	for _, sum := range sums {
		shares = append(shares, massText(sum.Mass)+" of "+sum.Material)
	}
	return ": " + strings.Join(shares, ", ")
}

func massText(kg float64) string {
	if kg >= 9999.5 {
		return fmt.Sprintf("%.4g t", kg/1000)
	}
	return fmt.Sprintf("%.4g kg", kg)
}
