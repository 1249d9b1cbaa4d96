package matter

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/matter/internal/words"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

const (
	// leastMetalness is above the 0.4 to 0.6 that converters from older formats give to everything.
	leastMetalness = 0.75
	// fullMetalness is the least that outweighs a name. Converters give less to whatever is glossy.
	fullMetalness     = 0.95
	leastTransmission = 0.3
	mostGlassAlpha    = 0.85
	// mostPolish is the roughness up to which an author who gave no metalness is taken to have meant glTF's default.
	mostPolish = 0.7
)

var builtIn = func() map[string]fracture.Material {
	all := map[string]fracture.Material{}
	for _, material := range fracture.Materials() {
		all[material.Name] = material
	}
	return all
}()

// finding is what one kind of evidence says. The zero value says nothing.
type finding struct {
	material string
	basis    Basis
	why      string
}

// surface is one material of one object.
type surface struct {
	*chooser
	mesh.Material
	index  int
	object meshio.Object
	form   verdict
}

// choices takes each surface by its own evidence. Those that have none are like most of the object, or like its kind of thing.
func (c *chooser) choices(object meshio.Object, form verdict) []Choice {
	materials, sizes := poly.MaterialsOf(object.Mesh), c.survey(object.Mesh)
	choices := make([]Choice, len(materials))
	var known []Choice
	outer := 0.0
	for i, material := range materials {
		choices[i] = surface{c, material, i, object, form}.choose()
		choices[i].Surface, choices[i].Area = material.Name, sizes.areas[i]
		if !material.Interior {
			outer += sizes.areas[i]
			if choices[i].Basis > ByDefault && choices[i].Material.Name != "glass" {
				known = append(known, choices[i])
			}
		}
	}
	main, area := widest(known)
	for i := range choices {
		if choice := &choices[i]; choice.Basis == ByDefault && area > outer/2 {
			choice.Material, choice.Basis, choice.Why = main.Material, ByGuess, "most of its object is"
		}
	}
	return choices
}

func (s surface) choose() Choice {
	if rule := s.rules.find(s.Name, s.object.Name); rule != nil {
		return Choice{Material: rule.Material, Basis: ByRule, Why: fmt.Sprintf("the rule %q", rule)}
	}
	for _, evidence := range []func() finding{s.byAuthor, s.byShading, s.byOwnName, s.byHints, s.byObjectName, s.byKind, s.byColour} {
		if f := evidence(); f.material != "" && (f.basis > ByGuess || !s.character) {
			return Choice{Material: builtIn[f.material], Basis: f.basis, Why: f.why}
		}
	}
	return Choice{Material: fracture.Stone(), Why: "nothing says otherwise"}
}

// byAuthor takes a material's own extras before its object's. They may use any word that a name could, such as "oak".
func (s surface) byAuthor() finding {
	for _, extras := range []json.RawMessage{json.RawMessage(s.Extras), s.object.Extras} {
		var fields struct{ Material string }
		if len(extras) > 0 && json.Unmarshal(extras, &fields) == nil && fields.Material != "" {
			name := s.read(fields.Material).Material
			if material, err := fracture.Named(fields.Material); err == nil {
				name = material.Name
			}
			if name != "" {
				return finding{name, ByAuthor, fmt.Sprintf("the author's extras say %q", fields.Material)}
			}
		}
	}
	return finding{}
}

func (s surface) byShading() finding {
	named := s.read(s.Name).Material
	switch {
	case s.Transmission >= leastTransmission && named != "ice" && named != "plastic": // those are clear too
		return finding{"glass", ByShading, fmt.Sprintf("its transmission is %.2g", s.Transmission)}
	case s.MetallicUnstated || s.allMetal || s.Unlit || s.Metallic < leastMetalness:
	case s.Metallic < fullMetalness && s.read(s.Name).Certain && named != "steel":
	case s.isFaint() || named == "glass": // artists make glass metallic for its shine
	case s.MetallicRoughnessTexture == nil:
		return finding{"steel", ByShading, fmt.Sprintf("its metalness is %.2g", s.Metallic)}
	case s.swatch().Metallic > 0.5:
		return finding{"steel", ByShading, "its texture is mostly metal"}
	}
	return finding{}
}

func (s surface) isFaint() bool {
	return s.AlphaCutoff == 0 && 0 < s.Color[3] && s.Color[3] <= mostGlassAlpha
}

// byHints is for shading that a name would have outweighed.
func (s surface) byHints() finding {
	switch {
	case s.isFaint():
		return finding{"glass", ByShading, "it is see-through"}
	case s.MetallicUnstated && !s.allMetal && !s.Unlit && s.Roughness <= mostPolish && s.Texture == nil:
		return finding{"steel", ByShading, "it is polished, and has glTF's default metalness of 1"}
	}
	return finding{}
}

func (s surface) byOwnName() finding {
	// A pack's one material is often named after the model, and a house that is made of "house" says nothing new.
	if meaning := s.read(s.Name); meaning.Certain || meaning.Class != words.Building && meaning.Class != words.Vehicle {
		return s.byWord(meaning, "its name")
	}
	return finding{}
}

func (s surface) byObjectName() finding {
	if meaning := s.read(s.object.Name); meaning.Certain || meaning.Class != words.Building && meaning.Class != words.Vehicle {
		return s.byWord(meaning, "its object's name")
	}
	return finding{}
}

// byKind is for what the whole is. The name of a file of many things says little of each.
func (s surface) byKind() finding {
	switch {
	case s.form.Form == Building && !s.form.named.Certain && !s.Interior && isBrown(s.swatch().Color):
		return finding{"wood", ByGuess, "it is brown"}
	case s.form.Form != Solid:
		return finding{s.form.usual(), ByGuess, fmt.Sprintf("it is part of a %s", s.form.Form)}
	case s.title.Class == words.Building || s.title.Class == words.Vehicle:
		return finding{s.title.Material, ByGuess, fmt.Sprintf("the word %q in the file's name", s.title.Word)}
	}
	return s.byWord(s.title, "the file's name")
}

func (s surface) byWord(meaning words.Meaning, where string) finding {
	f := finding{meaning.Material, ByGuess, fmt.Sprintf("the word %q in %s", meaning.Word, where)}
	inVehicle := s.form.Form == Vehicle
	switch {
	case meaning.Class == words.Plant && f.material == "wood" && isGreen(s.swatch().Color):
		return finding{"foliage", ByGuess, "it is the green of a tree"}
	case meaning.Certain:
		f.basis = ByName
	case meaning.Class == words.Wheel && inVehicle && s.form.usual() == "steel":
		f.material = "rubber"
	case inVehicle && !slices.Contains([]string{"glass", "rubber", "cloth", "steel"}, f.material): // its door, roof and trunk are like the rest
		return finding{}
	}
	return f
}

func (s surface) byColour() finding {
	switch {
	case s.Interior:
	case s.survey(s.object.Mesh).isAngular() && isBrown(s.swatch().Color): // a dog is brown too
		return finding{"wood", ByGuess, "it is brown"}
	case s.AlphaCutoff > 0 && isGreen(s.swatch().Color):
		return finding{"foliage", ByGuess, "it is green, and cut out"}
	}
	return finding{}
}

func (s surface) swatch() interior.Swatch {
	sizes := s.survey(s.object.Mesh)
	if sizes.swatches == nil {
		sizes.swatches = s.sampler.Swatches(s.object.Mesh)
	}
	return sizes.swatches[s.index]
}

// isAllMetal reports whether every material has full metalness, even one whose name is of something else.
func (c *chooser) isAllMetal(objects []meshio.Object) bool {
	names, belied := map[string]bool{}, false
	for _, object := range objects {
		for _, material := range poly.MaterialsOf(object.Mesh) {
			if material.Interior {
				continue
			}
			if material.Metallic < 1 || material.MetallicRoughnessTexture != nil {
				return false
			}
			meaning := c.read(material.Name)
			names[material.Name], belied = true, belied || meaning.Certain && meaning.Material != "steel"
		}
	}
	return belied && len(names) > 1
}

func encoded(linear mgl32.Vec3) (r, g, b float64) {
	return srgb.Encode(float64(linear[0])), srgb.Encode(float64(linear[1])), srgb.Encode(float64(linear[2]))
}

// isBrown is for hues of about 15° to 40° that are neither pale, as sand and skin are, nor bright, as an orange is.
func isBrown(colour mgl32.Vec3) bool {
	r, g, b := encoded(colour)
	hue, saturation := 60*(g-b)/(r-b), (r-b)/r
	return r > b && 15 <= hue && hue <= 40 && 0.4 <= saturation && saturation <= 0.85 && 0.15 <= r && r <= 0.72
}

func isGreen(colour mgl32.Vec3) bool {
	r, g, b := encoded(colour)
	return g > 1.05*r && g > 1.1*b
}
