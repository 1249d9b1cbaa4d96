package matter

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// A sheet that is no wall is this share of its mesh's size thick, as in [mesh.SolidOptions]. But a sign is no thicker in metres for being in a large village.
const sheetShare, thickestSheet = 0.003, 0.02

// Part is all of a model, or of an object, that is of one material. It may be several solids, and it overlaps no other part.
type Part struct {
	Mesh     *mesh.Mesh        // made solid already, and with its interior
	Material fracture.Material // with the density that gives the part its mass
	Basis    Basis             // the best evidence for that material
	Wall     float64           // m; as in [Choice]
	Weighed  bool              // its density follows from a mass that the user or the author gave

	kind kind
}

// Mass returns the part's kilograms.
func (p Part) Mass() float64 { return float64(p.Mesh.Mass(1).Total) * p.Material.Density }

// Solids returns a part for each of its connected solids.
func (p Part) Solids() ([]Part, error) {
	meshes, err := fracture.Voronoi(p.Mesh, []mgl32.Vec3{{}}, nil, nil)
	solids := slices.Repeat([]Part{p}, len(meshes))
	for i := range solids {
		solids[i].Mesh = meshes[i]
	}
	return solids, err
}

// kind is what faces must have in common to be of one part.
type kind struct {
	material fracture.Material
	weight   int     // which of the author's masses it shares in, from one
	sheet    Form    // for steel in a shell, which stands for thin plate on a frame: the form of that shell
	scale    float64 // and the scale of its walls
}

// filling is what lies behind the faces of one material of a mesh.
type filling struct {
	kind
	basis  Basis
	wall   float64
	walled bool
}

func (o *Object) fillings(weight int) []filling {
	fillings := make([]filling, len(o.Choices))
	for i, c := range o.Choices {
		f := filling{kind: kind{material: c.Material, weight: weight}, basis: c.Basis, wall: c.Wall}
		// The ground and the trees that come with a house are no part of it.
		landscape := c.Basis < ByRule && (c.Material.Name == "earth" || c.Material.Name == "foliage")
		f.walled = o.Form != Solid && !landscape
		if f.walled && c.Material.Name == "steel" {
			f.sheet, f.scale = o.Form, o.scale
		}
		fillings[i] = f
	}
	return fillings
}

// Parts makes the whole model, in world space, into a part for each material. Objects that overlap are merged.
// Objects whose author gave them different densities are different parts.
func (m *Makeup) Parts() ([]Part, mesh.SolidReport, error) {
	weights, masses := m.weightClasses()
	whole, fillings, err := m.whole(weights)
	if err != nil {
		return nil, mesh.SolidReport{}, err
	}
	parts, report, err := m.divide(whole, fillings)
	if err != nil {
		return nil, report, err
	}
	for class, mass := range masses {
		reweigh(parts, mass, func(p Part) bool { return p.kind.weight == class+1 })
	}
	if m.options.Mass > 0 {
		reweigh(parts, m.options.Mass, func(Part) bool { return true })
	}
	return parts, report, checkDensities(parts)
}

// PartsOf is [Makeup.Parts] for one of the Objects, in the coordinates of its mesh. Instances that are alike share their parts' meshes.
func (m *Makeup) PartsOf(object int) ([]Part, error) {
	if object < 0 || object >= len(m.Objects) {
		return nil, fmt.Errorf("there is no object %d", object)
	}
	parts, err := m.unweighed(object)
	if err != nil || m.options.Mass == 0 && m.Objects[object].authorsMass() == nil {
		return slices.Clone(parts), err
	}
	factors, err := m.weights()
	if err != nil {
		return nil, err
	}
	parts = slices.Clone(parts)
	for i := range parts {
		parts[i].Material.Density *= factors[object]
		parts[i].Weighed = true
	}
	return parts, checkDensities(parts)
}

// Whole takes a mesh that stands for the model, such as its skin in a pose, as it is. It returns that as one part, of the main material.
func (m *Makeup) Whole(standIn *mesh.Mesh) (Part, error) {
	main := m.Main()
	part := Part{Material: main.Material, Basis: main.Basis, Wall: main.Wall}
	fillings := slices.Repeat([]filling{{kind: kind{material: main.Material}, basis: main.Basis}}, len(poly.MaterialsOf(standIn)))
	part.Material.Interior = m.inside(fillings[0], standIn, standIn, fillings)
	var err error
	if part.Mesh, err = interior.With(standIn, part.Material.Interior); err != nil {
		return part, err
	}
	parts, mass := []Part{part}, m.options.Mass
	if main.Basis != ByRule {
		mass = cmp.Or(mass, m.model.Mass)
	}
	if mass > 0 {
		reweigh(parts, mass, func(Part) bool { return true })
	}
	return parts[0], checkDensities(parts)
}

// shape is the parts of one mesh, when it is filled in one way.
type shape struct {
	fillings []filling
	parts    func() ([]Part, error)
}

// unweighed returns an object's parts at their materials' own densities. They must not be changed.
func (m *Makeup) unweighed(object int) ([]Part, error) {
	source, fillings := m.Objects[object].source.Mesh, m.Objects[object].fillings(0)
	m.guard.Lock()
	at := slices.IndexFunc(m.shapes[source], func(s shape) bool { return slices.Equal(s.fillings, fillings) })
	if at < 0 {
		at = len(m.shapes[source])
		m.shapes[source] = append(m.shapes[source], shape{fillings, sync.OnceValues(func() ([]Part, error) {
			parts, _, err := m.divide(source, fillings)
			return parts, err
		})})
	}
	made := m.shapes[source][at]
	m.guard.Unlock()
	return made.parts()
}

// divide makes a mesh into a part for each kind of filling.
func (m *Makeup) divide(whole *mesh.Mesh, fillings []filling) (parts []Part, report mesh.SolidReport, err error) {
	kinds, fabrics := sortKinds(whole, fillings)
	whole = whole.Rigid()
	meshes := []*mesh.Mesh{whole}
	switch {
	case m.options.AsDrawn && len(kinds) > 1:
		meshes, err = asDrawn(whole, fabrics, len(kinds))
	case m.options.AsDrawn:
	case slices.ContainsFunc(fabrics, func(f mesh.Fabric) bool { return f.Wall > 0 }):
		options := *cmp.Or(m.options.Solid, new(mesh.SolidOptions))
		options.Thickness = cmp.Or(options.Thickness, float32(min(sheetShare*poly.SolidOf(whole).Box.Size().Len(), thickestSheet)))
		meshes, report, err = whole.Partition(fabrics, &options)
	case len(kinds) > 1:
		meshes, report, err = whole.Partition(fabrics, m.options.Solid)
	default:
		meshes[0], report, err = whole.Solidify(m.options.Solid)
	}
	if err != nil {
		return nil, report, err
	}
	for i, made := range meshes {
		if made == nil {
			continue
		}
		f := kinds[i]
		part := Part{Mesh: made, Material: f.material, Basis: f.basis, Wall: f.wall, kind: f.kind}
		part.Material.Interior = m.inside(f, made, whole, fillings)
		part.Mesh, err = interior.With(made, part.Material.Interior)
		if err != nil {
			return nil, report, err
		}
		part.Material.Density *= plateShare(part, poly.SolidOf(whole).Box)
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return nil, report, fmt.Errorf("nothing of %q has any volume", m.model.Name)
	}
	return parts, report, nil
}

// sortKinds returns a filling for each kind that covers any of a mesh, the widest first, and a fabric for each of its materials.
func sortKinds(whole *mesh.Mesh, fillings []filling) (kinds []filling, fabrics []mesh.Fabric) {
	materialAreas, areas := areasOf(whole), map[kind]float64{}
	best := map[kind]Basis{}
	for i, f := range fillings {
		if materialAreas[i] == 0 {
			continue
		}
		if _, known := areas[f.kind]; !known {
			kinds = append(kinds, f)
		}
		areas[f.kind] += materialAreas[i]
		best[f.kind] = max(best[f.kind], f.basis)
	}
	if kinds == nil {
		kinds = slices.Clone(fillings[:1])
	}
	slices.SortStableFunc(kinds, func(a, b filling) int { return cmp.Compare(areas[b.kind], areas[a.kind]) })
	numbers := map[kind]int{}
	for i := range kinds {
		numbers[kinds[i].kind], kinds[i].basis = i, best[kinds[i].kind]
	}
	fabrics = make([]mesh.Fabric, len(fillings))
	for i, f := range fillings {
		fabrics[i].Kind = numbers[f.kind]
		if f.walled {
			fabrics[i].Wall = float32(f.wall)
		}
	}
	return kinds, fabrics
}

func areasOf(m *mesh.Mesh) []float64 {
	areas := make([]float64, len(poly.MaterialsOf(m)))
	for _, patch := range poly.SolidOf(m).Patches {
		for f, face := range patch.Faces {
			areas[face.Material] += poly.AreaVector(patch.Points, patch.Ring(f)).Len()
		}
	}
	return areas
}
