package level

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// Lengths in metres at life size.
const (
	// A model that is built lower than a house is taken to be one at a small scale, and so is one that is higher than any tower.
	lowHouse, usualHouse, tallestTower = 5, 10, 200

	usualPanel = 1.5
	usualReach = 0.3
)

// object is one of a model's, and what has been made of it so far.
type object struct {
	meshio.Object
	thing
	role   Role
	index  int // among the model's
	makeup matter.Object
	given  bool // its role was not found by its shape
	rests  bool // it was found lying on something
	parts  []Part
}

// site is a model that is being prepared.
type site struct {
	Options
	makeup  *matter.Makeup
	objects []object
	scale   float32 // of the model, as far as its height tells
	floor   float32
}

func prepare(model *meshio.Model, options Options) (*Level, error) {
	if !(options.Panel >= 0) {
		return nil, fmt.Errorf("the panels are %g m across; that can't be negative", options.Panel)
	}
	s := &site{Options: options}
	if err := s.survey(model); err != nil {
		return nil, err
	}
	if s.objects == nil {
		return new(Level), nil
	}
	s.castRoles()
	s.Panel = cmp.Or(s.Panel, usualPanel*s.scale)
	s.Building.Reach = cmp.Or(s.Building.Reach, float64(usualReach*s.scale))
	if err := s.makeWholes(); err != nil {
		return nil, err
	}
	if err := s.makeStructures(); err != nil {
		return nil, err
	}
	s.weigh()
	level, bounds := &Level{Building: s.Building, Floor: s.floor}, noBox
	for _, o := range s.objects {
		for _, part := range o.parts {
			level.Parts, bounds = append(level.Parts, part), bounds.union(part.bounds())
		}
	}
	if level.Parts != nil {
		level.Bounds, level.Sight = destruct.Box(bounds), destruct.Box(sightOf(level.Parts))
	}
	return level, nil
}

// survey lists the model's objects, with their materials and any roles that they are given.
func (s *site) survey(model *meshio.Model) error {
	makeup, err := matter.Choose(model, &s.Matter)
	if err != nil {
		return err
	}
	s.makeup = makeup
	sources := model.Objects
	if len(sources) == 0 {
		sources = []meshio.Object{{Name: makeup.Objects[0].Name, Mesh: model.Mesh, Extras: model.Extras, Body: model.Body, Mass: &model.Mass}}
	}
	for i, source := range sources {
		at := physics.State{Position: source.Position, Rotation: cmp.Or(source.Rotation, mgl32.QuatIdent())}
		o := object{Object: source, thing: newThing(source.Mesh.Rigid(), at), role: s.givenRole(source), index: i, makeup: makeup.Objects[i]}
		o.given = o.role != Auto
		switch size := float64(o.box.longest()); {
		case o.role > Omitted:
			return fmt.Errorf("%s is given %v, and there is no such role", o.Name, o.role)
		case !(size > 0) || math.IsInf(size, 0):
			return fmt.Errorf("%s has no size, or one that is not finite", o.Name)
		case o.role != Omitted:
			s.objects = append(s.objects, o)
		}
	}
	return nil
}

// castRoles gives each object that has no role one, and finds the scale.
func (s *site) castRoles() {
	var open []*object
	var things []thing
	for i := range s.objects {
		if o := &s.objects[i]; o.role != Scenery {
			open, things = append(open, o), append(things, o.thing)
		}
	}
	built := noBox
	for i, isGround := range findGround(things) {
		if o := open[i]; isGround && o.role == Auto {
			o.role = Scenery
		} else {
			built = built.union(o.box)
		}
	}
	s.scale = scaleOf(built)
	things, undecided := make([]thing, len(s.objects)), make([]bool, len(s.objects))
	for i, o := range s.objects {
		things[i], undecided[i] = o.thing, o.role == Auto
	}
	s.floor = floorOf(things, restingGap*s.scale)
	for i, isLoose := range findLoose(things, undecided, built, s.floor, s.scale) {
		if isLoose {
			s.objects[i].role, s.objects[i].rests = Prop, true
		} else if undecided[i] {
			s.objects[i].role = Structure
		}
	}
}

// scaleOf returns how many times life size all that is built seems to be.
func scaleOf(built box) float32 {
	switch height := max(built.height(), built.narrowest()/100); {
	case height > tallestTower:
		return height / usualHouse
	case height > 0:
		return min(height/lowHouse, 1)
	}
	return 1
}

// part returns one that is all of an object, and is of the material that covers most of it.
func (s *site) part(o *object) Part {
	choices, areas, main := o.makeup.Choices, map[string]float64{}, 0
	for i, c := range choices {
		if areas[c.Material.Name] += c.Area; c.Area > 0 && areas[c.Material.Name] >= areas[choices[main].Material.Name] {
			main = i
		}
	}
	material := choices[main].Material
	if o.role != Scenery {
		material.Interior = s.makeup.Inside(o.index, main, o.mesh)
	}
	return Part{destruct.PropDef{Mesh: o.mesh, Material: material, State: o.at, Tag: s.Tag}, o.role, o.Name}
}

// makeWholes makes one part of each object that is scenery or a prop. The objects of one rigid body are one prop.
func (s *site) makeWholes() error {
	var wholes []*object
	members := map[*mesh.Body][]*object{}
	for i := range s.objects {
		o := &s.objects[i]
		if o.role == Prop && o.Body != nil {
			if members[o.Body] = append(members[o.Body], o); len(members[o.Body]) > 1 {
				continue
			}
		}
		if o.role == Prop || o.role == Scenery {
			wholes = append(wholes, o)
		}
	}
	type key struct {
		mesh   *mesh.Mesh
		role   Role
		moving bool
	}
	var distinct []destruct.PropDef
	var firsts []*object
	known, uses := map[key]int{}, make([]int, len(wholes))
	for i, o := range wholes {
		part, err := s.whole(o, members[o.Body])
		if err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		k := key{part.Mesh, part.Role, part.Platform}
		if _, found := known[k]; !found {
			known[k], distinct, firsts = len(distinct), append(distinct, part.PropDef), append(firsts, o)
		}
		o.parts, uses[i] = []Part{part}, known[k]
	}
	err := s.each(len(distinct), 0, 0.1, func(i int) (err error) {
		distinct[i], err = destruct.Prepare(distinct[i])
		return named(firsts[i].Name, err)
	})
	for i, o := range wholes {
		def, made := &o.parts[0].PropDef, &distinct[uses[i]]
		def.Mesh, def.Shape, def.AsDrawn = made.Mesh, made.Shape, true
	}
	return err
}

// whole returns the definition of scenery or a prop. Members are all the objects of its body, if it is a prop that has one.
func (s *site) whole(o *object, members []*object) (part Part, err error) {
	part = s.part(o)
	part.Scenery, part.Solid, part.AsDrawn = o.role == Scenery, s.Matter.Solid, s.Matter.AsDrawn
	if o.Body == nil {
		part.Asleep = o.role == Prop && o.rests
		return part, nil
	}
	part.Platform = o.role == Scenery && o.Body.Kind == mesh.Kinematic
	if o.role == Prop || part.Platform {
		part.Velocity, part.Spin = o.Body.Velocity, o.Body.Spin
	}
	if o.role == Prop && len(members) > 1 {
		meshes := make([]*mesh.Mesh, len(members))
		for i, member := range members {
			meshes[i] = member.mesh.Transformed(mesh.Transform{Translation: member.at.Position.Sub(o.at.Position), Rotation: member.at.Rotation, Scale: mgl32.Vec3{1, 1, 1}}.Mat4())
		}
		part.Rotation = mgl32.QuatIdent()
		part.Mesh, err = mesh.Join(meshes...)
	}
	return part, err
}

// weigh changes densities to give the author's masses, and then the user's.
func (s *site) weigh() {
	var all []*Part
	var masses []*float64
	groups := map[*float64][]*Part{}
	for i := range s.objects {
		o := &s.objects[i]
		for j := range o.parts {
			if o.parts[j].Role == Scenery {
				continue
			}
			all = append(all, &o.parts[j])
			if o.Mass != nil && groups[o.Mass] == nil {
				masses = append(masses, o.Mass)
			}
			groups[o.Mass] = append(groups[o.Mass], &o.parts[j])
		}
	}
	for _, mass := range masses {
		reweigh(groups[mass], *mass)
	}
	reweigh(all, s.Matter.Mass)
}

// reweigh does nothing for a mass of zero.
func reweigh(parts []*Part, mass float64) {
	if mass == 0 {
		return
	}
	var total float64
	for _, part := range parts {
		total += float64(part.Mesh.Mass(float32(part.Material.Density)).Total)
	}
	for _, part := range parts {
		part.Material.Density *= mass / total
	}
}

// named puts an object's name before an error, if there is one.
func named(object string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", object, err)
	}
	return nil
}
