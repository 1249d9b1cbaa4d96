package destruct

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// CharacterDef describes a character to add. Only Rig is required.
type CharacterDef struct {
	Rig       *mesh.Rig
	Animation *mesh.Animation // it loops; nil holds the rest pose
	// Fit takes the rig's units to metres, with the feet at the origin. Zero means that they are so already.
	Fit mgl32.Mat4
	// State is where its feet are, and how it goes along.
	physics.State

	Material fracture.Material // for its weight and friction, since nothing shatters it; zero means flesh
	Tag      uint64
	Data     any
	Filter   physics.Filter
	Watched  bool // as in [PropDef]

	// Steadiness is the speed in m/s that a blow's momentum must give the whole character to fell it. Zero means 0.5.
	Steadiness float32
	// Airborne keeps it alive with nothing under its feet, for one that jumps or flies.
	Airborne bool
	// AsDrawn leaves the holes in its skin open. Otherwise they are filled, by [mesh.Rig.Solidify].
	AsDrawn bool
}

func flesh() fracture.Material {
	material := fracture.Wood()
	material.Name = "flesh"
	material.Density, material.Friction, material.Restitution = 900, 0.7, 0.05
	material.Interior, material.Finish = mesh.Material{}, fracture.Grainy
	return material
}

// AddCharacter adds a character that is alive: it plays its animation, keeps the motion that
// [World.SetState] gives it, and pushes loose things aside. It goes on living with the loss of an arm.
// It falls as a ragdoll if it loses a foot, half of its mass or its ground, or if it is hit hard.
func (w *World) AddCharacter(def CharacterDef) (ID, error) {
	w.start()
	if def.Rig == nil {
		return ID{}, mesh.ErrNoSkeleton
	}
	if err := errors.Join(checkAnimation(def.Rig, def.Animation), checkMaterial(def.Material), checkState(def.State)); err != nil {
		return ID{}, err
	}
	fit := cmp.Or(def.Fit, mgl32.Ident4())
	if scale := float32(geom.FromMat(fit.Mat3()).Det()); !geom.Finite(fit[:]...) || !geom.Finite(scale) || scale == 0 {
		return ID{}, fmt.Errorf("the character's fit must be finite, and leave it a volume; it is %v", [16]float32(fit))
	}
	if !def.AsDrawn {
		solid, _, err := def.Rig.Solidify(nil)
		if err != nil {
			return ID{}, err
		}
		def.Rig = solid
	}
	t := PropDef{Material: cmp.Or(def.Material, flesh()), Tag: def.Tag, Data: def.Data, Filter: def.Filter, Watched: def.Watched, Unbreakable: true}.traits()
	t.DustSize = w.bodies.DustSize
	gait := character.Gait{
		Animation: def.Animation, Fit: fit, Motion: dynamics.Body{State: def.State}.Motion(), Steadiness: cmp.Or(def.Steadiness, 0.5), Airborne: def.Airborne,
	}
	first, err := w.characters.Add(def.Rig, t, gait, geom.FromPose(def.Position, def.Rotation))
	if err != nil {
		return ID{}, err
	}
	w.bodies.NoteDepth(first)
	return ID{first.ID}, nil
}

func checkAnimation(rig *mesh.Rig, animation *mesh.Animation) error {
	playing := mesh.Rig{Mesh: rig.Mesh, Skeleton: rig.Skeleton}
	if animation != nil {
		playing.Animations = []mesh.Animation{*animation}
	}
	return playing.Check()
}

// Animate has a living character play an animation from a time in seconds. Nil holds the rest pose.
func (w *World) Animate(id ID, animation *mesh.Animation, time float32) error {
	c := w.characters.Of(w.find(id))
	switch {
	case c == nil || !c.Alive:
		return errors.New("the piece is not a living character")
	case !geom.Finite(time) || time < 0:
		return errors.New("the time must be finite, and not negative")
	}
	if err := checkAnimation(c.Rig, animation); err != nil {
		return err
	}
	c.Gait.Animation, c.Gait.Time = animation, float64(time)
	return nil
}
