package level

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// thinSheet is the thickness, in metres at life size, of a sheet that is seen from both sides.
const thinSheet = 0.02

// design is a mesh that is taken apart once, for all the objects that are alike.
type design struct {
	objects []*object
	solids  []solid // those that are yet to be divided, and in the end the parts
	ground  []solid
	trim    []solid
}

// makeStructures gives parts to each object that is a structure.
func (s *site) makeStructures() error {
	designs := s.designs()
	err := s.eachDesign(designs, 0.1, 0.35, s.takeApart)
	if err != nil {
		return err
	}
	s.partGround(designs)
	for _, d := range designs {
		d.solids, d.trim = partTrim(d.solids, min(s.Panel, usualPanel*s.scale))
	}
	if err := s.eachSolid(designs, 0.35, 0.6, s.divide); err != nil {
		return err
	}
	if err := s.eachSolid(designs, 0.6, 0.85, withShape); err != nil {
		return err
	}
	for _, d := range designs {
		d.solids = gatherTrim(d.solids, d.trim, min(s.Panel, usualPanel*s.scale))
	}
	if err := s.eachSolid(designs, 0.85, 1, withTrim); err != nil {
		return err
	}
	for _, d := range designs {
		for _, o := range d.objects {
			s.furnish(o, d)
		}
	}
	return nil
}

// designs groups the structures by their meshes and materials.
func (s *site) designs() (designs []*design) {
	ofMesh := map[*mesh.Mesh][]*design{}
	for i := range s.objects {
		o := &s.objects[i]
		if o.role != Structure && o.role != Anchored {
			continue
		}
		at := slices.IndexFunc(ofMesh[o.Mesh], func(d *design) bool {
			other := d.objects[0].makeup
			return other.Form == o.makeup.Form && slices.EqualFunc(other.Choices, o.makeup.Choices, func(a, b matter.Choice) bool { return a.Material == b.Material })
		})
		if at < 0 {
			at, designs = len(ofMesh[o.Mesh]), append(designs, new(design))
			ofMesh[o.Mesh] = append(ofMesh[o.Mesh], designs[len(designs)-1])
		}
		ofMesh[o.Mesh][at].objects = append(ofMesh[o.Mesh][at].objects, o)
	}
	return designs
}

func (s *site) eachDesign(designs []*design, from, to float64, do func(*design) error) error {
	return s.each(len(designs), from, to, func(i int) error { return named(designs[i].objects[0].Name, do(designs[i])) })
}

// eachSolid puts what a function makes of each solid in its place.
func (s *site) eachSolid(designs []*design, from, to float64, do func(solid) ([]solid, error)) error {
	var owners []*design
	var solids []solid
	for _, d := range designs {
		owners = append(owners, slices.Repeat([]*design{d}, len(d.solids))...)
		solids, d.solids = append(solids, d.solids...), nil
	}
	made := make([][]solid, len(solids))
	err := s.each(len(solids), from, to, func(i int) (err error) {
		made[i], err = do(solids[i])
		return named(owners[i].objects[0].Name, err)
	})
	for i, d := range owners {
		d.solids = append(d.solids, made[i]...)
	}
	return err
}

// takeApart splits a design's mesh by connected shell and material.
func (s *site) takeApart(d *design) error {
	o := d.objects[0]
	choices := o.makeup.Choices
	if s.Matter.AsDrawn {
		material := s.part(o).Material
		d.solids = []solid{{mesh: o.mesh, material: &material, inside: material.Interior, filled: 1}}
		return nil
	}
	fabrics, kinds := make([]mesh.Fabric, len(choices)), map[fracture.Material]int{}
	for i, c := range choices {
		if _, found := kinds[c.Material]; !found {
			kinds[c.Material] = i
		}
		fabrics[i] = mesh.Fabric{Kind: kinds[c.Material], Wall: s.wallOf(o, c)}
	}
	parts, err := o.mesh.Parts(fabrics, thinSheet*s.scale)
	// The parts of one look have one inside, unless they are large, and may be of different colours in a texture.
	looks, insides := o.mesh.Materials(), map[int]mesh.Material{}
	for _, part := range parts {
		if _, found := insides[part.Fabric]; !found || looks[part.Fabric].Texture != nil && boxOf(part.Mesh).longest() > usualPanel*s.scale {
			insides[part.Fabric] = s.makeup.Inside(o.index, part.Fabric, part.Mesh)
		}
		fabric := fabrics[part.Fabric]
		d.solids = append(d.solids, solid{mesh: part.Mesh, material: &choices[fabric.Kind].Material, wall: fabric.Wall, filled: 1, inside: insides[part.Fabric]})
	}
	return err
}

func (s *site) wallOf(o *object, c matter.Choice) float32 {
	switch asked := s.Matter.Solid; {
	case asked != nil && max(asked.Hollow, asked.Thickness) > 0:
		return max(asked.Hollow, asked.Thickness)
	case o.makeup.Form == matter.Vehicle:
		return float32(c.Wall)
	}
	return float32(matter.Wall(c.Material)) * s.scale
}

// partGround finds the ground that is drawn in one object with what stands on it.
func (s *site) partGround(designs []*design) {
	var things []thing
	for _, d := range designs {
		for _, o := range d.objects[1:] {
			things = append(things, o.thing)
		}
	}
	first := len(things)
	for _, d := range designs {
		for _, solid := range d.solids {
			things = append(things, newThing(solid.mesh, d.objects[0].at))
		}
	}
	ground := findGround(things)[first:]
	for _, d := range designs {
		solids := d.solids
		d.solids = nil
		for i, solid := range solids {
			if ground[i] && len(d.objects) == 1 && len(solids) > 1 && !d.objects[0].given {
				d.ground = append(d.ground, solid)
			} else {
				d.solids = append(d.solids, solid)
			}
		}
		ground = ground[len(solids):]
	}
}

// divide returns a solid's panels, which are only its walls if it has room inside.
func (s *site) divide(whole solid) ([]solid, error) {
	panels, err := whole.panels(s.Panel)
	if err != nil || s.Matter.Form == matter.Solid || s.Matter.AsDrawn {
		return panels, err
	}
	hasRoom := whole.room() >= leastRoom*s.scale && !whole.isLump()
	if hasRoom && len(panels) > 1 {
		hollow(panels, min(whole.wall, thickestWall*whole.room()))
	}
	whole.lighten(panels, hasRoom, s.scale)
	return panels, nil
}

// hasBulk reports whether a mesh has a mass and an inertia that a body can. A sliver hasn't, nor has a solid that is much turned through itself.
func hasBulk(m *mesh.Mesh) bool {
	mass := m.Mass(1)
	var i [9]float64
	for k, moment := range mass.Inertia {
		i[k] = float64(moment)
	}
	minor := func(a, b, c, d int) float64 { return float64(i[a]*i[b]) - float64(i[c]*i[d]) }
	determinant := float64(i[0]*minor(4, 8, 5, 7)) - float64(i[1]*minor(3, 8, 5, 6)) + float64(i[2]*minor(3, 7, 4, 6))
	return mass.Total > 0 && i[0] > 0 && minor(0, 4, 1, 3) > 0 && determinant > 0 // Sylvester's criterion
}

// withShape gives a solid its collider. It merges one that has no bulk, and leaves it out if that gives it none.
func withShape(s solid) (_ []solid, err error) {
	if !hasBulk(s.mesh) {
		if s.mesh, _, err = s.mesh.Solidify(nil); err != nil || !hasBulk(s.mesh) {
			return nil, nil
		}
	}
	s.shape, err = physics.Decompose(s.mesh, hullsPerPart)
	return []solid{s}, err
}

// withTrim makes one mesh of a solid and its trim. Its collider is made anew only if the trim stands well out.
func withTrim(s solid) (_ []solid, err error) {
	const relief = 0.05 // of its length
	bare := boxOf(s.mesh)
	if s.mesh, err = mesh.Join(append(s.trim, s.mesh)...); err != nil {
		return nil, fmt.Errorf("joining its trim: %w", err)
	}
	growth := boxOf(s.mesh).size().Sub(bare.size())
	if s.shape == nil || max(growth.Elem()) > relief*bare.longest() || !hasBulk(s.mesh) {
		return withShape(s)
	}
	return []solid{s}, nil
}

// furnish gives an object the parts of its design.
func (s *site) furnish(o *object, d *design) {
	whole := Part{destruct.PropDef{Mesh: o.mesh, State: o.at, Tag: s.Tag}, o.role, o.Name}
	for _, solid := range d.ground {
		part := whole
		part.Role, part.Scenery, part.Mesh, part.Material = Scenery, true, solid.mesh, solid.substance()
		o.parts = append(o.parts, part)
	}
	for _, solid := range d.solids {
		part := whole
		part.Mesh, part.Material, part.Shape, part.AsDrawn = solid.mesh, solid.substance(), solid.shape, true
		if o.role == Anchored {
			part.Anchors = []destruct.Box{footOf(whole.PropDef)}
		}
		o.parts = append(o.parts, part)
	}
}
