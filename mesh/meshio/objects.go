package meshio

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// Object is one thing in a file: a glTF node or one of its instances, an OBJ object (or
// group, if the file has no objects), a solid of an ASCII STL, or a piece of Sunder's own PLY.
//
// Only glTF has transforms. Elsewhere, and for a skinned node, the mesh is in world space.
type Object struct {
	Name     string     // others may have the same; where the file gives none, it follows the file's name
	Mesh     *mesh.Mesh // mended, at rest, with scale and mirroring baked in; equal instances share one
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Extras   json.RawMessage // the glTF node's own data, or nil
	Body     *mesh.Body      // the rigid body that the glTF file makes it part of, or nil
	Report   mesh.Report
}

// Transform returns the matrix that takes the object's mesh to world space.
func (o Object) Transform() mgl32.Mat4 {
	return mesh.Transform{Translation: o.Position, Rotation: o.Rotation, Scale: mgl32.Vec3{1, 1, 1}}.Mat4()
}

// mendedShape is a mesh that any number of objects may use.
type mendedShape struct {
	mesh   *mesh.Mesh
	report mesh.Report
	fault  error
}

func mendShapes(shapes []mesh.Data) []mendedShape {
	mended := make([]mendedShape, len(shapes))
	task.For(len(shapes), func(i int) {
		data, m := shapes[i], &mended[i]
		shapes[i] = mesh.Data{} // free it as soon as it is mended
		m.mesh, m.report, m.fault = mesh.Mend(data)
	})
	return mended
}

// withShapes gives each object its mesh, and leaves out those that have none: one bad prop should not cost a level.
func (s *source) withShapes(objects []Object, shapeOf func(object int) mendedShape) ([]Object, error) {
	kept := objects[:0]
	var fault error
	for i, object := range objects {
		shape := shapeOf(i)
		if shape.fault != nil {
			fault = shape.fault
			s.warn("the object %s was left out: %v", quoted([]byte(object.Name)), fault)
			continue
		}
		object.Mesh, object.Report = shape.mesh, shape.report
		kept = append(kept, object)
	}
	if len(kept) == 0 {
		return nil, fault
	}
	return kept, nil
}

// candidate is something in a file that can be chosen by name.
type candidate struct {
	name   string
	parent int  // an earlier candidate, or −1
	empty  bool // it has no faces of its own
	hidden bool
}

// colliderName matches the meshes that Godot and Unreal import without drawing them. Blender numbers copies, as in "a-colonly.001".
var colliderName = regexp.MustCompile(`(?i)[-_$](colonly|convcolonly|occonly|navmesh|noimp)[\d\s._]*$|^(UCX|UBX|USP|UCP|MCDCX)_`)

func (c candidate) unseen() bool { return c.hidden || colliderName.MatchString(c.name) }

// choose says which candidates to load. One that is not meant to be seen is loaded only if it is
// asked for by its full name, or if there is nothing else.
func (s *source) choose(all []candidate) ([]bool, error) {
	chosen, err := matching(all, s.options.Only)
	if err != nil {
		return nil, err
	}
	var unseen []int
	seen := 0
	for i, c := range all {
		switch {
		case !chosen[i]:
		case c.unseen() && !slices.Contains(s.options.Only, c.name):
			unseen = append(unseen, i)
		default:
			seen++
		}
	}
	if seen == 0 || len(unseen) == 0 {
		return chosen, nil
	}
	var names []string
	for _, i := range unseen {
		chosen[i] = false
		names = append(names, all[i].name)
	}
	s.warn("colliders and hidden objects were left out: %s", someOf(names))
	return chosen, nil
}

func matching(all []candidate, patterns []string) ([]bool, error) {
	chosen, under := make([]bool, len(all)), make([]bool, len(all))
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	for _, pattern := range patterns {
		parts, found := strings.Split(pattern, "*"), false
		for i, c := range all {
			under[i] = c.parent >= 0 && under[c.parent] || matches(parts, c.name)
			if under[i] && !c.empty {
				chosen[i], found = true, true
			}
		}
		if !found {
			return nil, noSuchObject(all, pattern)
		}
	}
	return chosen, nil
}

// matches reports whether a name is the parts in order, with any text between them.
func matches(parts []string, name string) bool {
	rest, ok := strings.CutPrefix(name, parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}

var errNoTriangles = errors.New("the scene has no triangles")

func noSuchObject(all []candidate, pattern string) error {
	var names []string
	for _, c := range all {
		if !c.empty {
			names = append(names, c.name)
		}
	}
	if names == nil {
		return errNoTriangles
	}
	return fmt.Errorf("there is no object %q; it has %s", pattern, someOf(names))
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 8
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, quoted([]byte(name)))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}
