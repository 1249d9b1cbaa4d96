package input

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
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// MendedShape is a mesh that any number of objects may use.
type MendedShape struct {
	Mesh   *mesh.Mesh
	report mesh.Report
	Fault  error
}

// MendShapes mends on all cores, and lets go of the data.
func MendShapes(shapes []mesh.Data) []MendedShape {
	mended := make([]MendedShape, len(shapes))
	task.For(len(shapes), func(i int) {
		data, m := shapes[i], &mended[i]
		shapes[i] = mesh.Data{} // free it as soon as it is mended
		m.Mesh, m.report, m.Fault = mesh.Mend(data)
	})
	return mended
}

// WithShapes gives each object its mesh, and leaves out those that have none: one bad prop should not cost a level.
func (s *Source) WithShapes(objects []Object, shapeOf func(object int) MendedShape) ([]Object, error) {
	kept := objects[:0]
	var fault error
	for i, object := range objects {
		shape := shapeOf(i)
		if shape.Fault != nil {
			fault = shape.Fault
			s.Warn("the object %s was left out: %v", naming.Quoted(object.Name), fault)
			continue
		}
		object.Mesh, object.Report = shape.Mesh, shape.report
		kept = append(kept, object)
	}
	if len(kept) == 0 {
		return nil, fault
	}
	return kept, nil
}

// Candidate is something in a file that can be chosen by name.
type Candidate struct {
	Name   string
	Parent int  // an earlier candidate, or −1
	Empty  bool // it has no faces of its own
	Hidden bool
}

// colliderName matches the meshes that Godot and Unreal import without drawing them. Blender numbers copies, as in "a-colonly.001".
var colliderName = regexp.MustCompile(`(?i)[-_$](colonly|convcolonly|occonly|navmesh|noimp)[\d\s._]*$|^(UCX|UBX|USP|UCP|MCDCX)_`)

func (c Candidate) unseen() bool { return c.Hidden || colliderName.MatchString(c.Name) }

// Choose says which candidates to load. One that is not meant to be seen is loaded only if it is
// asked for by its full name, or if there is nothing else.
func (s *Source) Choose(all []Candidate) ([]bool, error) {
	chosen, err := matching(all, s.Options.Only)
	if err != nil {
		return nil, err
	}
	var unseen []int
	seen := 0
	for i, c := range all {
		switch {
		case !chosen[i]:
		case c.unseen() && !slices.Contains(s.Options.Only, c.Name):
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
		names = append(names, all[i].Name)
	}
	s.Warn("colliders and hidden objects were left out: %s", naming.SomeOf(names))
	return chosen, nil
}

func matching(all []Candidate, patterns []string) ([]bool, error) {
	chosen, under := make([]bool, len(all)), make([]bool, len(all))
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	for _, pattern := range patterns {
		parts, found := strings.Split(pattern, "*"), false
		for i, c := range all {
			under[i] = c.Parent >= 0 && under[c.Parent] || matches(parts, c.Name)
			if under[i] && !c.Empty {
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

// ErrNoTriangles is for a scene with nothing to draw.
var ErrNoTriangles = errors.New("the scene has no triangles")

func noSuchObject(all []Candidate, pattern string) error {
	var names []string
	for _, c := range all {
		if !c.Empty {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return ErrNoTriangles
	}
	return fmt.Errorf("there is no object %q; it has %s", pattern, naming.SomeOf(names))
}

// Object is a meshio.Object, to which it converts.
type Object struct {
	Name     string
	Mesh     *mesh.Mesh
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Extras   json.RawMessage
	Body     *mesh.Body
	Mass     *float64
	Report   mesh.Report
}
