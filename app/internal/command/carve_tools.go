package command

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// roundSides is how many sides a sphere or a cylinder has.
const roundSides = 48

// toolFlags say what is taken out of a model.
type toolFlags struct {
	Files     []string  `group:"The tools" name:"tool" sep:"none" placeholder:"FILE" help:"A closed model, read with the same --scale and --up. Every kind of tool may repeat."`
	At        pointFlag `group:"The tools" placeholder:"X,Y,Z" help:"Move each --tool so that its origin is here."`
	Boxes     shapeList `group:"The tools" name:"box" placeholder:"X,Y,Z,X,Y,Z" help:"The box between two opposite corners."`
	Spheres   shapeList `group:"The tools" name:"sphere" placeholder:"X,Y,Z,R" help:"The sphere of radius R around a point."`
	Cylinders shapeList `group:"The tools" name:"cylinder" placeholder:"X,Y,Z,X,Y,Z,R" help:"The cylinder of radius R from one point to another."`
}

func (f toolFlags) check() error {
	if len(f.Files)+len(f.Boxes)+len(f.Spheres)+len(f.Cylinders) == 0 {
		return errors.New("there is no tool: give --tool FILE, --box, --sphere or --cylinder")
	}
	return refuseWithout("--tool", len(f.Files) > 0, flagSet{"--at": f.At.given})
}

// load returns all the tools, with those of files read as the models are.
func (f toolFlags) load(c *console, input modelFlags) ([]tool, error) {
	options := meshio.LoadOptions{Scale: input.Scale.value, ZUp: input.Up == "z", Recentre: true}
	var tools []tool
	for _, path := range f.Files {
		model, err := c.loadWith(options, path)
		if err != nil {
			return nil, fmt.Errorf("--tool: %w", err)
		}
		if !model.Mesh.Closed() {
			return nil, fmt.Errorf("--tool %s is not closed, and so has no inside: it has %s", path, phrase.Counted(model.Mesh.OpenEdges(), "open edge"))
		}
		tools = append(tools, tool{"--tool " + path, func(origin geom.Vec) (*mesh.Mesh, error) {
			shift := originOf(model).Add(f.At.at).Sub(origin)
			return model.Mesh.Transformed(mgl32.Translate3D(shift.Vec3().Elem())), nil
		}})
	}
	return slices.Concat(tools, f.Boxes, f.Spheres, f.Cylinders), nil
}

// tool is a closed shape, with the words that asked for it.
type tool struct {
	name string
	// around returns its mesh in the coordinates of a model that has this origin, so that it loses no detail far from zero.
	around func(origin geom.Vec) (*mesh.Mesh, error)
}

// shapeList is a repeated flag that names a ready tool. Its value may begin with a minus sign.
type shapeList []tool

func (l *shapeList) Decode(ctx *kong.DecodeContext) error {
	token, flag := ctx.Scan.Pop(), ctx.Value.Flag
	if token.IsEOL() {
		return fmt.Errorf("it needs a value: %s", flag.PlaceHolder)
	}
	text := fmt.Sprint(token.Value)
	n, err := parseNumbers(text, flag.PlaceHolder)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(n, func(x float64) bool { return !geom.Finite(float32(4 * x)) }) {
		return fmt.Errorf("%q is too far from the origin", text)
	}
	var made shape
	var width float64
	switch from, radius := geom.V(n[0], n[1], n[2]), n[len(n)-1]; flag.Name {
	case "sphere":
		made, width = sphereShape(from, radius), radius
	case "box":
		box := geom.BoxOf(from, geom.V(n[3], n[4], n[5]))
		made, width = boxShape(box), min(box.Size().X, box.Size().Y, box.Size().Z)
	default:
		axis := geom.V(n[3], n[4], n[5]).Sub(from)
		made, width = turnedShape(from, axis.Unit(), []circle{{0, radius}, {axis.Len(), radius}}), min(radius, axis.Len())
	}
	if float32(width) <= 0 {
		return fmt.Errorf("the %s %q has no volume", flag.Name, text)
	}
	*l = append(*l, tool{"--" + flag.Name + " " + text, made.around})
	return nil
}

// shape is the faces of a ready tool.
type shape struct {
	points         []geom.Vec
	indices, sizes []uint32
}

func (s shape) around(origin geom.Vec) (*mesh.Mesh, error) {
	d := mesh.Data{Indices: s.indices, Sizes: s.sizes}
	for _, p := range s.points {
		d.Positions = append(d.Positions, p.Sub(origin).Vec3())
	}
	return mesh.New(d)
}

func boxShape(box geom.Box) shape {
	corners := box.Corners()
	return shape{corners[:], []uint32{0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5}, slices.Repeat([]uint32{4}, 6)}
}

func sphereShape(centre geom.Vec, radius float64) shape {
	profile := []circle{{-radius, 0}}
	for i := 1; i < roundSides/2; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / roundSides)
		profile = append(profile, circle{-radius * cos, radius * sin})
	}
	return turnedShape(centre, geom.V(0, 1, 0), append(profile, circle{radius, 0}))
}

// circle lies around an axis, some way along it.
type circle struct{ along, radius float64 }

// turnedShape joins rising circles with quads, and closes both ends.
func turnedShape(from, axis geom.Vec, profile []circle) (s shape) {
	u, v := axis.Basis()
	for _, c := range profile {
		for side := range roundSides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / roundSides)
			s.points = append(s.points, from.AddScaled(axis, c.along).AddScaled(u, c.radius*cos).AddScaled(v, c.radius*sin))
		}
	}
	at := func(level, side int) uint32 { return uint32(level*roundSides + side%roundSides) }
	var base, lid []uint32
	for side := range roundSides {
		base, lid = append(base, at(0, roundSides-side)), append(lid, at(len(profile)-1, side))
		for level := range len(profile) - 1 {
			s.indices = append(s.indices, at(level, side), at(level, side+1), at(level+1, side+1), at(level+1, side))
			s.sizes = append(s.sizes, 4)
		}
	}
	s.indices, s.sizes = slices.Concat(s.indices, base, lid), append(s.sizes, roundSides, roundSides)
	return s
}
