package lod

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/terrain"
)

// batch is how many families are made between one view and the next. An edit or a move waits for no more than these.
const batch = 12

// Viewer makes views in the background, each from the last. It runs only while it has work, so it needs no closing.
// Its methods are safe for concurrent use.
type Viewer struct {
	options Options
	tree    octree // the worker's alone

	mutex   sync.Mutex
	changed sync.Cond
	wanted  viewpoint
	working bool
	view    *View
	fault   error
}

type viewpoint struct {
	ground *terrain.Volume
	eye    mgl32.Vec3
}

// NewViewer returns a viewer that has yet to look at anything.
func NewViewer(options Options) (*Viewer, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	v := &Viewer{options: options, view: &View{}}
	v.changed.L = &v.mutex
	return v, nil
}

// Look names the ground and the viewpoint, and returns at once with the latest view, which may be of earlier ones, or empty.
// The error is that of the latest attempt, such as a field that gave NaN or an eye that is out of range.
func (v *Viewer) Look(ground *terrain.Volume, eye mgl32.Vec3) (*View, error) {
	return v.await(viewpoint{ground, eye}, func() bool { return true })
}

// Current is like [Viewer.Look], but waits until the view is of this ground, so that an edit shows in the
// same frame as what falls from it. Only what the edit changed is waited for; ground that is new comes coarse.
func (v *Viewer) Current(ground *terrain.Volume, eye mgl32.Vec3) (*View, error) {
	return v.await(viewpoint{ground, eye}, func() bool { return v.view.Ground == ground })
}

// Whole is like [Viewer.Look], but waits for all the detail.
func (v *Viewer) Whole(ground *terrain.Volume, eye mgl32.Vec3) (*View, error) {
	return v.await(viewpoint{ground, eye}, func() bool { return false })
}

// await also returns when the work ends, or when another call names other ground.
func (v *Viewer) await(wanted viewpoint, enough func() bool) (*View, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if err := wanted.check(); err != nil {
		return v.view, err
	}
	if wanted != v.wanted && !v.working {
		v.working = true
		go v.work()
	}
	v.wanted = wanted
	for v.working && v.wanted.ground == wanted.ground && !enough() {
		v.changed.Wait()
	}
	return v.view, v.fault
}

func (p viewpoint) check() error {
	if p.ground == nil || !p.ground.Endless() {
		return errors.New("a view needs endless ground")
	}
	if low, high := p.ground.Bounds(); !geom.From(p.eye).Finite() || geom.From(p.eye).Max(geom.From(low)).Min(geom.From(high)) != geom.From(p.eye) {
		return fmt.Errorf("the eye is at %v, outside the ground's range of %v to %v", p.eye, low, high)
	}
	return nil
}

func (v *Viewer) work() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for v.working {
		wanted := v.wanted
		v.mutex.Unlock()
		var view *View
		var err error
		if fault := task.Try(func() { view, err = v.advance(wanted) }); fault != nil {
			err = fault
		}
		v.mutex.Lock()
		if v.fault = err; err == nil {
			v.view = view
		}
		v.working = wanted != v.wanted || err == nil && !view.Whole
		v.changed.Broadcast()
	}
}

// advance takes in any edits, adds a batch of the most needed detail, and returns the view that results.
func (v *Viewer) advance(wanted viewpoint) (*View, error) {
	t, top := &v.tree, rootLevel(v.options.Reach, wanted.ground.Grid().CellSize)
	t.follow(wanted.ground, top)
	p := newPlan(t, v.options, wanted.eye, top)
	edited := len(p.stale) > 0
	spare := batch
	if edited {
		spare = 0 // a frame is waiting
	}
	for ; ; p = newPlan(t, v.options, wanted.eye, top) {
		work := p.stale
		for _, n := range p.missing {
			urgent := n.level == top || edited && t.edited[n] // or there would be a hole, or an edit would show coarse at first
			if (spare > 0 || urgent) && !slices.Contains(work, n) {
				work = append(work, n)
				spare--
			}
		}
		if len(work) == 0 {
			break
		}
		if err := t.grow(work); err != nil {
			return nil, err
		}
	}
	t.prune(p.used)
	view := &View{Ground: wanted.ground, Eye: wanted.eye, Whole: len(p.missing) == 0}
	view.Parts, view.Triangles = p.parts()
	return view, nil
}
