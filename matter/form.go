package matter

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/matter/internal/words"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// Form says whether a thing is filled.
type Form uint8

// The forms.
const (
	Auto     Form = iota // go by names, materials and shape
	Solid                // filled, as a statue, a rock or a prop is
	Building             // a shell with walls as thick as their materials suggest; beams, posts and slabs stay full
	Vehicle              // a shell with thin walls
)

func (f Form) String() string {
	if f > Vehicle {
		return fmt.Sprintf("form %d", uint8(f))
	}
	return [...]string{"auto", "solid", "building", "vehicle"}[f]
}

// Sizes in metres. Packs are often made under life size, and then have thinner walls.
const (
	houseDiagonal, carDiagonal = 10, 4.5
	toyDiagonal                = 0.5 // what is smaller is solid, whatever it looks like
	longestVehicle             = 25  // a larger model with wheels in it is a street
	storey                     = 2.4
	thickestPanel              = 0.04 // of a vehicle
)

// Wall returns how many metres thick a wall of a material is in a building at life size. It goes by the name.
func Wall(material fracture.Material) float64 { return cmp.Or(walls[material.Name], 0.1) }

var walls = map[string]float64{
	"earth": 0.4, "stone": 0.35, "ice": 0.3, "brick": 0.25, "thatch": 0.25, "concrete": 0.2, "plaster": 0.2, "wood": 0.08, "rooftile": 0.05, "foliage": 0.05,
	"rubber": 0.03, "melon": 0.03, "ceramic": 0.03, "steel": 0.02, "glass": 0.01, "plastic": 0.01, "cloth": 0.01, "paper": 0.01,
}

// verdict is a form, and what it was judged on.
type verdict struct {
	Form
	why      string
	named    words.Meaning // if a name gave it
	diagonal float64
}

// usual returns what such a thing is mostly made of.
func (v verdict) usual() string {
	if v.Form == Vehicle {
		return cmp.Or(v.named.Material, "steel")
	}
	return cmp.Or(v.named.Material, "plaster")
}

func (v verdict) scale() float64 {
	switch v.Form {
	case Building:
		return min(1, v.diagonal/houseDiagonal)
	case Vehicle:
		return min(1, v.diagonal/carDiagonal)
	default:
		return 1
	}
}

func (v verdict) wall(material fracture.Material) float64 {
	if v.Form == Vehicle {
		return v.scale() * min(Wall(material), thickestPanel)
	}
	return v.scale() * Wall(material)
}

// formOf judges an object by itself, and then as a part of the model.
func (c *chooser) formOf(object meshio.Object) verdict {
	o, meaning := c.options, c.read(object.Name)
	own := c.judge(meaning, "its name", []meshio.Object{object})
	switch {
	case o.AsDrawn || o.Solid != nil && o.Solid.Hollow > 0 || o.Form == Solid:
		return verdict{Form: Solid, why: "the options say so"}
	case o.Form != Auto && own.Form == o.Form:
		return own
	case o.Form != Auto && c.whole.Form == o.Form:
		return c.whole
	case o.Form != Auto:
		return verdict{Form: o.Form, why: "the options say so", diagonal: c.whole.diagonal}
	case c.whole.Form == Vehicle && own.Form != Building && meaning.Class != words.Figure && meaning.Class != words.Plant:
		return c.whole
	case own.named.Class != words.None || own.Form == Solid:
		return own
	case c.whole.Form == Building && (len(c.Objects) == 1 || own.Form == Building || meaning.Class == words.Fabric || c.survey(object.Mesh).isAngular()):
		return c.whole
	case c.whole.Form == Solid && len(c.Objects) == 1:
		return c.whole
	case own.Form != Auto:
		return own
	}
	return verdict{Form: Solid, why: "nothing says that it has room inside"}
}

// judge returns the form of some objects with one name, which is Auto if nothing tells.
func (c *chooser) judge(name words.Meaning, where string, objects []meshio.Object) verdict {
	all := c.gather(objects)
	v := verdict{diagonal: all.box.Size().Len(), why: fmt.Sprintf("the word %q in %s", cmp.Or(name.Thing, name.Word), where)}
	size := all.box.Size()
	switch {
	case v.diagonal < toyDiagonal:
	case name.Class == words.Building:
		v.Form, v.named = Building, name
	case name.Class == words.Vehicle:
		v.Form, v.named = Vehicle, name
	case name.Class == words.Figure || name.Class == words.Plant || name.Class == words.Prop && name.Material != "":
		v.Form = Solid
	case all.wheels && v.diagonal < longestVehicle && name.Class != words.Wheel:
		v.Form, v.why = Vehicle, "it has wheels"
	case all.roof:
		v.Form, v.why = Building, "it has a roof"
	case name.Class == words.None && name.Word == "" && min(size.X, size.Y, size.Z) >= storey && all.upright > uprightShare*all.area && all.detailed:
		v.Form, v.why = Building, "it has the size and the upright walls of one"
	}
	return v
}

const (
	uprightShare = 0.35 // of a building's area, at least, is wall
	angularShare = 0.4  // of a part of a building is upright or level, and far less of a boulder
	bodyShare    = 0.1  // of its area is its largest shell
	// A building with fewer materials than this must have at least so many shells.
	leastSurfaces, leastShells = 3, 6
)

// evidence is what some objects have between them.
type evidence struct {
	box                    geom.Box
	area, upright          float64
	wheels, roof, detailed bool
}

func (c *chooser) gather(objects []meshio.Object) evidence {
	e := evidence{box: geom.EmptyBox()}
	surfaces := map[string]bool{}
	var wheels, shells int
	var others, open bool
	largest := 0.0
	for _, object := range objects {
		sizes, class := c.survey(object.Mesh), c.read(object.Name)
		e.box = e.box.Union(boundsOf(object))
		e.area += sizes.area
		e.upright += sizes.upright
		shells += sizes.shells
		largest, open = max(largest, sizes.largestShell), open || poly.SolidOf(object.Mesh).Open
		if class.Class == words.Wheel {
			wheels++
		}
		e.roof = e.roof || len(objects) > 1 && class.Material == "rooftile"
		for i, material := range poly.MaterialsOf(object.Mesh) {
			if sizes.areas[i] == 0 || material.Interior {
				continue
			}
			surfaces[material.Name] = true
			meaning := c.read(material.Name)
			isRoof := meaning.Material == "rooftile" || meaning.Class == words.Fabric && meaning.Material == "thatch"
			e.roof = e.roof || isRoof
			e.wheels = e.wheels || meaning.Class == words.Wheel || meaning.Word == "carpaint" || meaning.Word == "windshield" || meaning.Word == "headlight"
			others = others || class.Class != words.Wheel && meaning.Class != words.Wheel
		}
	}
	e.wheels = (e.wheels || wheels > 1) && others
	// A machine's parts are all closed, and a heap of blocks has no body that is larger than the rest.
	e.detailed = (len(surfaces) >= leastSurfaces || open && shells >= leastShells) && largest > bodyShare*e.area
	return e
}

func boundsOf(object meshio.Object) geom.Box {
	pose, own := geom.FromPose(object.Position, object.Rotation), poly.SolidOf(object.Mesh).Box
	turn := pose.Rotation.Mat()
	centre, reach := pose.Apply(own.Centre()), turn.Reach(own.Size().Scale(0.5))
	return geom.BoxOf(centre.Sub(reach), centre.Add(reach))
}

// survey is the measures of one mesh.
type survey struct {
	areas          []float64 // per material
	area           float64
	upright, level float64 // the area that faces sideways, and up or down
	shells         int
	largestShell   float64           // its area
	swatches       []interior.Swatch // nil until they are needed
}

func (s *survey) isAngular() bool { return s.upright+s.level > angularShare*s.area }

func (c *chooser) survey(m *mesh.Mesh) *survey {
	if s := c.surveys[m]; s != nil {
		return s
	}
	const slant = 0.03
	solid := poly.SolidOf(m)
	s := &survey{areas: areasOf(m)}
	labels, shells := new(poly.Packer).Shells(solid.Patches, solid.SeamCount)
	s.shells = shells
	shellAreas := make([]float64, shells)
	for i, patch := range solid.Patches {
		for f := range patch.Faces {
			facing := poly.AreaVector(patch.Points, patch.Ring(f))
			area, rise := facing.Len(), math.Abs(facing.Y)
			s.area += area
			shellAreas[labels[i]] += area
			if rise < slant*area {
				s.upright += area
			} else if rise > (1-slant*slant)*area {
				s.level += area
			}
		}
		s.largestShell = max(s.largestShell, shellAreas[labels[i]])
	}
	c.surveys[m] = s
	return s
}
