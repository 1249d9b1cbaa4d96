package level

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// Role is what an object is in a level.
type Role uint8

// The roles. An author gives one by its name, in a node's extras: {"role": "scenery"}.
const (
	Auto      Role = iota // go by its extras, its rigid body, its name, and then its shape and place
	Scenery               // it stays put, and is never cut or broken
	Prop                  // it is one loose body
	Structure             // it is taken apart and bonded, to itself and to all that it touches, and stands by statics
	Anchored              // it is a structure whose lowest parts stay put, even in mid-air
	Omitted               // it is left out
)

var roleNames = []string{"auto", "scenery", "prop", "structure", "anchored", "omitted"}

func (r Role) String() string {
	if int(r) >= len(roleNames) {
		return fmt.Sprintf("role %d", uint8(r))
	}
	return roleNames[r]
}

// sceneryName matches a name that is only a word for the ground or the sky, and a number. "Ground_Floor" and "Water_Tower" are built.
var sceneryName = regexp.MustCompile(`(?i)^(sm_)?(ground|terrain|landscape|water|sea|ocean|river|lake|sky|skybox|skydome|backdrop)(_?plane)?[-_ .\d]*$`)

// givenRole returns what the options, the author or the name say that an object is, or else [Auto].
func (o Options) givenRole(object meshio.Object) Role {
	if o.Role != nil {
		if role := o.Role(object); role != Auto {
			return role
		}
	}
	// Extras are free for any use, so a role that is none of ours is no error.
	var extras struct{ Role string }
	if json.Unmarshal(object.Extras, &extras) == nil {
		if role := slices.Index(roleNames, strings.ToLower(strings.TrimSpace(extras.Role))); role > 0 {
			return Role(role)
		}
	}
	switch body := object.Body; {
	case body != nil && body.Kind == mesh.Dynamic:
		return Prop
	case body != nil, sceneryName.MatchString(object.Name):
		return Scenery
	}
	return Auto
}
