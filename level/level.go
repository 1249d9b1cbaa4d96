// Package level turns a loaded model into scenery, loose props, and buildings that stand by statics.
//
// It takes a kit of many objects, or a building that is one object with nothing inside. It uses only what any game can import.
// The same model and options give the same level on any processor and any number of cores.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// preparingShare is about how much of [Add]'s time goes to [Prepare].
const preparingShare = 0.75

// Options overrule what a model would get by itself. Nil and the zero value work.
type Options struct {
	Tag uint64 // for every part

	// Role, if not nil, has the last word on each object, unless it answers [Auto].
	Role func(meshio.Object) Role
	// Matter says what the model is made of, what it weighs, and whether anything is hollow.
	Matter matter.Options
	// Building says how strong the bonds are. Its Reach is by default 0.3 m at life size.
	Building destruct.BuildingOptions
	// Panel is about how many metres across walls and roofs are divided. Zero means 1.5 at life size, and infinity divides nothing.
	Panel float32

	// Progress, if not nil, is called on the caller's goroutine with the share of the work that is done. It never falls.
	Progress func(done float64)
}

// Level is a model that is ready to be added. A game may change its parts first. Any number of worlds may then add it at once.
type Level struct {
	Parts    []Part
	Building destruct.BuildingOptions

	Bounds destruct.Box // of all the parts
	Floor  float32      // the height at which most of its objects start, and so where to lay ground under it if it has none
	Sight  destruct.Box // of what is most worth seeing: the largest of what is built, and its surroundings
}

// Part is one thing to add to a world.
type Part struct {
	destruct.PropDef
	Role   Role   // never [Auto] or [Omitted]
	Object string // the name of the one that it is from
}

// Add puts a model that was loaded with [meshio.LoadOptions.Objects] into the world, each part as what it is, and returns their IDs.
// One that was loaded without them is taken as one object. Scenery and terrain that are in the world already are its
// foundations; if there is nothing under it, it stands on its own lowest parts. After an error, nothing has been added.
func Add(world *destruct.World, model *meshio.Model, options *Options) ([]destruct.ID, error) {
	o := *cmp.Or(options, new(Options))
	if progress := o.Progress; progress != nil {
		o.Progress = func(done float64) { progress(preparingShare * done) }
		defer progress(1)
	}
	level, err := Prepare(model, &o)
	if err != nil {
		return nil, err
	}
	return level.Add(world)
}

// Prepare does the part of [Add] that needs no world, on all cores. It is safe on any goroutine, such as a loader's.
func Prepare(model *meshio.Model, options *Options) (*Level, error) {
	if model == nil {
		return nil, errors.New("there is no model")
	}
	level, err := prepare(model, *cmp.Or(options, new(Options)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.Name, err)
	}
	return level, nil
}

// Add puts the level in a world, and returns an ID for each of its Parts. See the function [Add].
func (l *Level) Add(world *destruct.World) (ids []destruct.ID, err error) {
	ids = make([]destruct.ID, len(l.Parts))
	undo := func(cause error) error {
		for _, id := range ids {
			world.Remove(id)
		}
		return cause
	}
	founded := l.hasGround(world)
	var built []destruct.PropDef
	var places []int
	for i, part := range l.Parts {
		if part.Role == Structure || part.Role == Anchored {
			if !founded && part.Anchors == nil && l.isLowest(part) {
				part.Anchors = []destruct.Box{footOf(part.PropDef)}
			}
			built, places = append(built, part.PropDef), append(places, i)
		} else if ids[i], err = world.Add(part.PropDef); err != nil {
			return nil, undo(fmt.Errorf("%s: %w", part.Object, err))
		}
	}
	if built == nil {
		return ids, nil
	}
	bonded, err := world.AddBuilding(built, l.Building)
	if err != nil {
		return nil, undo(err)
	}
	for i, id := range bonded {
		ids[places[i]] = id
	}
	return ids, nil
}

// hasGround reports whether there is anything under what is built, in the level or in a world.
func (l *Level) hasGround(world *destruct.World) bool {
	const deepest = 1000 // m
	built := noBox
	for _, part := range l.Parts {
		if part.Role == Structure {
			built = built.union(part.bounds())
		}
	}
	bears := func(part Part) bool {
		bounds := part.bounds()
		return (part.Role == Scenery || part.Role == Anchored) && bounds.overlapsInPlan(built) && bounds.Low[1] < built.centre()[1]
	}
	if built == noBox || slices.ContainsFunc(l.Parts, bears) {
		return true
	}
	from := built.centre()
	from[1] = built.High[1]
	_, met := world.Raycast(from, mgl32.Vec3{0, -1, 0}, built.height()+deepest, physics.Filter{})
	return met
}

func (l *Level) isLowest(part Part) bool {
	const share = 0.01 // of the level's height
	return part.bounds().Low[1] <= l.Floor+float32(share*box(l.Bounds).height())
}

func (p Part) bounds() box { return boxOf(p.Mesh).placed(p.State) }

// footOf returns the side of a prop's bounds that faces down, in its mesh's coordinates.
func footOf(def destruct.PropDef) destruct.Box {
	const share = 0.01 // of its height
	foot, up, axis := boxOf(def.Mesh), upIn(def.State), 1
	for other := range up {
		if math.Abs(float64(up[other])) > math.Abs(float64(up[axis])) {
			axis = other
		}
	}
	if depth := float32(share * foot.size()[axis]); up[axis] > 0 {
		foot.High[axis] = foot.Low[axis] + depth
	} else {
		foot.Low[axis] = foot.High[axis] - depth
	}
	return destruct.Box(foot)
}
