package render

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

// headStart is the longest that the picture waits for the detail of a new landscape.
const headStart = time.Second

// survey gets views of a frame's landscape. Ground that is new, and not just edited, gets a viewer of
// its own, so that the old landscape can be drawn until the new one is fit to be seen.
type survey struct {
	options lod.Options
	viewer  *lod.Viewer                   // the one that is drawn from
	next    atomic.Pointer[startedViewer] // for ground that has yet to be drawn
	eye     atomic.Pointer[mgl32.Vec3]    // of the last view

	// Of the last frame to be prepared. Only prepare uses these.
	ground *terrain.Volume
	visit  int
}

// prepare may run on another goroutine.
func (s *survey) prepare(frame *scene.Frame) {
	if frame.Landscape == nil || frame.Landscape.Ground == s.ground || frame.Landscape.Ground == nil {
		return
	}
	ground, eye := frame.Landscape.Ground, s.eye.Load()
	_, related := ground.Changed(s.ground)
	if eye == nil || frame.Visit != s.visit {
		eye = &cmp.Or(frame.View, &frame.Home).Target
	}
	s.ground, s.visit = ground, frame.Visit
	if related {
		return
	}
	viewer := s.newViewer()
	whole := make(chan struct{})
	go func() {
		defer close(whole)
		_, _ = viewer.Whole(ground, *eye) // drawing reports any fault
	}()
	select {
	case <-whole:
	case <-time.After(headStart):
	}
	s.next.Store(&startedViewer{viewer, ground})
}

func (s *survey) newViewer() *lod.Viewer {
	viewer, _ := lod.NewViewer(s.options) // which are a profile's, and sound
	return viewer
}

// startedViewer is one that has looked at some ground.
type startedViewer struct {
	*lod.Viewer
	ground *terrain.Volume
}

// look returns the ground from a view, with its edits. It waits for all the detail unless the view is live.
func (s *survey) look(ground *terrain.Volume, view View) (*lod.View, error) {
	s.eye.Store(&view.Eye)
	if next := s.next.Load(); next != nil {
		if _, related := ground.Changed(next.ground); related && s.next.CompareAndSwap(next, nil) {
			s.viewer = next.Viewer
		}
	}
	if s.viewer == nil {
		s.viewer = s.newViewer()
	}
	if view.Live {
		return s.viewer.Current(ground, view.Eye)
	}
	return s.viewer.Whole(ground, view.Eye)
}
