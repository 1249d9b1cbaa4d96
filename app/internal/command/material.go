package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/matter"
)

// materialFlags are the user's word on what a model is made of.
type materialFlags struct {
	Rules []string   `group:"What it is made of" name:"material" sep:"none" placeholder:"[PATTERN=]NAME" help:"For the whole model, or as in 'Oak*=ice' for the materials or objects whose names match. It may repeat. NAME is one of ${materials}. By default each part is of what its file suggests; info shows that."`
	Mass  numberFlag `group:"What it is made of" placeholder:"KG" help:"The whole model's mass (default: its author's, or its materials')."`
}

func materialNames() string {
	var names []string
	for _, material := range fracture.Materials() {
		names = append(names, material.Name)
	}
	return strings.Join(names, ", ")
}

func (f materialFlags) check() error {
	if f.Mass.given && f.Mass.value == 0 {
		return errors.New("--mass must be above zero")
	}
	for _, text := range f.Rules {
		if _, err := matter.ParseRule(text); err != nil {
			return fmt.Errorf("--material: %w", err)
		}
	}
	return nil
}

// options are for flags that have been checked.
func (f materialFlags) options(solid solidFlags) matter.Options {
	o := matter.Options{Mass: f.Mass.value, AsDrawn: solid.asDrawn()}
	if solid.Solid == "all" || solid.Thickness.given || solid.Hollow.given {
		o.Solid = solid.options()
	}
	o.Form = map[string]matter.Form{"all": matter.Solid, "shell": matter.Building}[solid.Solid]
	for _, text := range f.Rules {
		rule, _ := matter.ParseRule(text)
		o.Rules = append(o.Rules, rule)
	}
	return o
}

// general returns the material that is named for the whole model, or else stone.
func (f materialFlags) general() fracture.Material {
	for _, text := range slices.Backward(f.Rules) {
		if material, err := fracture.Named(text); err == nil {
			return material
		}
	}
	return fracture.Stone()
}

// withMaterial adds to a piece's extras what it is made of, so that it is the same when it is cut again. What its author wrote there stays, unless a flag overrules it.
func withMaterial(extras json.RawMessage, part matter.Part) json.RawMessage {
	var fields map[string]json.RawMessage
	if part.Basis == matter.ByDefault || len(extras) > 0 && json.Unmarshal(extras, &fields) != nil || fields["material"] != nil && part.Basis != matter.ByRule {
		return extras
	}
	if fields == nil {
		fields = map[string]json.RawMessage{}
	}
	fields["material"], _ = json.Marshal(part.Material.Name) // text and parsed JSON can always be written
	extras, _ = json.Marshal(fields)
	return extras
}
