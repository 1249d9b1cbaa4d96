// Package matter says what each part of a loaded model is made of, and makes those parts.
//
// [Choose] goes by the user's rules, then the author's extras, then transmission and metalness, then names, and last by colour.
// It also tells a house or a vehicle, which is a shell with walls, from a statue or a prop, which is solid. [Add] does all that and
// puts the model in a world. All functions and methods are safe for concurrent use.
package matter

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/matter/internal/words"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// Options are the user's word on a model. Nil and the zero value leave all to the model.
type Options struct {
	Rules []Rule  // one with a pattern outweighs one without, and a later one an earlier
	Mass  float64 // kg of the whole model, which its parts share as their densities do; zero leaves it to those
	Form  Form

	Solid   *mesh.SolidOptions // as for [mesh.Mesh.Solidify]; with a Hollow, that is the only wall
	AsDrawn bool               // close, merge and hollow nothing
}

// Makeup is what a model is made of.
type Makeup struct {
	// Objects has one for each of the model's. A model that was loaded without them is one object.
	Objects []Object

	model   *meshio.Model
	options Options
	sampler interior.Sampler
	weights func() ([]float64, error) // what each object's densities are multiplied by
	guard   sync.Mutex
	shapes  map[*mesh.Mesh][]shape
}

// Object is what one object is made of.
type Object struct {
	Name    string
	Form    Form     // never [Auto]
	Why     string   // it has that form, such as `the word "inn" in its name`
	Choices []Choice // for each of its mesh's materials

	source meshio.Object
	scale  float64 // of its walls, which are thinner if it is under life size
}

// Choice is what lies behind the faces that have one of a mesh's materials.
type Choice struct {
	Surface  string // the name of the mesh's material
	Area     float64
	Material fracture.Material
	Basis    Basis
	Why      string  // such as `the word "oak" in its name`
	Wall     float64 // m that a wall of it is thick, in this object
}

// Basis is the kind of evidence for a choice.
type Basis uint8

// The kinds of evidence, from the weakest.
const (
	ByDefault Basis = iota // there was none
	ByGuess                // its colour, or what such a thing is usually made of
	ByName                 // a name says what it is made of
	ByShading              // its transmission or its metalness
	ByAuthor               // the extra "material"
	ByRule                 // the user's
)

// Choose says what a model is made of. It changes no mesh, and is quick. Objects are told apart only if the model was loaded
// with [meshio.LoadOptions.Objects] or Several. It is an error if a rule's pattern matches nothing.
func Choose(model *meshio.Model, options *Options) (*Makeup, error) {
	m := &Makeup{model: model, shapes: map[*mesh.Mesh][]shape{}}
	if options != nil {
		m.options = *options
	}
	if err := m.options.Check(); err != nil {
		return nil, err
	}
	sources, err := objectsOf(model)
	if err != nil {
		return nil, err
	}
	c := newChooser(m, sources)
	m.Objects = make([]Object, len(sources))
	for i, source := range sources {
		m.Objects[i] = c.object(source)
	}
	m.weights = sync.OnceValues(m.weighObjects)
	if err := c.rules.checkUsed(model, sources); err != nil {
		return nil, err
	}
	return m, nil
}

// Check reports what is wrong with the options, whatever the model.
func (o Options) Check() error {
	switch {
	case !(o.Mass >= 0 && geom.Finite(o.Mass)):
		return fmt.Errorf("the mass is %g; it must be finite, and not negative", o.Mass)
	case o.Form > Vehicle:
		return fmt.Errorf("there is no form %d", o.Form)
	}
	for _, rule := range o.Rules {
		if err := rule.Material.Check(); err != nil {
			return fmt.Errorf("material %q: %w", rule.Material.Name, err)
		}
	}
	return nil
}

// objectsOf makes one object of a model that has none.
func objectsOf(model *meshio.Model) ([]meshio.Object, error) {
	if model == nil {
		return nil, errors.New("there is no model")
	}
	objects := model.Objects
	if len(objects) == 0 {
		whole := meshio.Object{Name: model.Name, Mesh: model.Mesh, Rotation: geom.NoTurn().Quat32(), Extras: model.Extras}
		if len(model.ObjectNames) == 1 {
			whole.Name = model.ObjectNames[0]
		}
		if model.Mass > 0 {
			whole.Mass = &model.Mass
		}
		objects = []meshio.Object{whole}
	}
	if slices.ContainsFunc(objects, func(o meshio.Object) bool { return o.Mesh == nil || o.Mesh.TriangleCount() == 0 }) {
		return nil, fmt.Errorf("%q has no triangles", model.Name)
	}
	return objects, nil
}

// Main returns the choice for the material that covers most of the model.
func (m *Makeup) Main() Choice {
	var choices []Choice
	for _, object := range m.Objects {
		choices = append(choices, object.Choices...)
	}
	main, _ := widest(choices)
	return main
}

// widest returns the first choice of the material with the most area, and that area.
func widest(choices []Choice) (main Choice, area float64) {
	areas := map[string]float64{}
	for _, c := range choices {
		areas[c.Material.Name] += c.Area
	}
	area = -1
	for _, c := range choices {
		if areas[c.Material.Name] > area {
			main, area = c, areas[c.Material.Name]
		}
	}
	return main, area
}

// Plain reports whether the model is all one solid material, so that its only part is what [mesh.Mesh.Solidify] makes.
func (m *Makeup) Plain() bool {
	main := m.Main()
	return !slices.ContainsFunc(m.Objects, func(o Object) bool {
		return o.Form != Solid || slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Area > 0 && c.Material != main.Material })
	})
}

// chooser is the state of one [Choose].
type chooser struct {
	*Makeup
	rules     rulebook
	title     words.Meaning // of the file's name
	whole     verdict       // on the form of the model as one thing
	allMetal  bool          // the file's metalness is its exporter's, and says nothing
	character bool          // it is a skinned figure, of which nothing is guessed
	surveys   map[*mesh.Mesh]*survey
	meanings  map[string]words.Meaning
}

func newChooser(m *Makeup, sources []meshio.Object) *chooser {
	c := &chooser{Makeup: m, rules: newRulebook(m.options.Rules), surveys: map[*mesh.Mesh]*survey{}, meanings: map[string]words.Meaning{}}
	c.title = words.Read(m.model.Name)
	c.allMetal = c.isAllMetal(sources)
	c.whole = c.judge(c.title, "the file's name", sources)
	c.character = c.whole.Form <= Solid && slices.ContainsFunc(sources, func(o meshio.Object) bool { return o.Mesh.Skinned() })
	return c
}

func (c *chooser) read(name string) words.Meaning {
	meaning, known := c.meanings[name]
	if !known {
		meaning = words.Read(name)
		c.meanings[name] = meaning
	}
	return meaning
}

func (c *chooser) object(source meshio.Object) Object {
	form := c.formOf(source)
	o := Object{Name: source.Name, Form: form.Form, Why: form.why, source: source, scale: form.scale()}
	o.Choices = c.choices(source, form)
	for i := range o.Choices {
		o.Choices[i].Wall = form.wall(o.Choices[i].Material)
	}
	return o
}
