package command

import (
	"errors"
	"fmt"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// poseFlags say in which pose a character is cut.
type poseFlags struct {
	Animation string     `group:"The cut" placeholder:"NAME|INDEX" help:"Cut a character in a pose of this animation, and not at rest."`
	Time      numberFlag `group:"The cut" placeholder:"S" help:"The seconds into that animation (default 0)."`
}

func (f poseFlags) check() error {
	if f.Animation == "" && f.Time.value != 0 {
		return errors.New("--time needs --animation")
	}
	return nil
}

// apply returns the model's mesh in the pose, which is nil if it has no skeleton.
func (f poseFlags) apply(c *console, model *meshio.Model) (posed *mesh.Mesh, pose mesh.Pose, err error) {
	if model.Rig == nil {
		if f.Animation != "" {
			err = fmt.Errorf("--animation %s: %w, and so no animations", f.Animation, mesh.ErrNoSkeleton)
		}
		return model.Mesh, nil, err
	}
	var animation *mesh.Animation
	if f.Animation != "" {
		animation, err = model.Rig.Animation(f.Animation)
		if err != nil {
			return nil, nil, fmt.Errorf("--animation: %w", err)
		}
		if length := animation.Duration(); float32(f.Time.value) > length {
			c.note("the animation lasts %g s, so its last pose is cut", length)
		}
	}
	pose = model.Rig.Pose(animation, float32(f.Time.value))
	posed, err = model.Rig.Mesh.Posed(pose)
	return posed, pose, err
}
