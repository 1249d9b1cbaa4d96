package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/scenes"
	"github.com/sunder/sunder/scene/internal/stage"
)

// Names lists the scenes in the order of play.
func Names() []string {
	var names []string
	for _, s := range stage.Scenes() {
		names = append(names, s.Name)
	}
	return names
}

// Summary returns a line that says what a scene is, or nothing for a name that is not among [Names].
func Summary(name string) string {
	at := slices.Index(Names(), name)
	if at < 0 {
		return ""
	}
	return stage.Scenes()[at].Summary
}

// firstScene returns the scene that a configuration opens, and whether it is the user's own.
func firstScene(config Config) (first stage.Scene, solo bool, err error) {
	switch at := slices.Index(Names(), config.Scene); {
	case config.World != nil:
		return scenes.Own(config.World, config.AfterStep), true, nil
	case config.Level && len(config.Models) == 0:
		return first, false, errors.New("a level needs a model")
	case config.Level:
		return scenes.Level(), true, nil
	case config.Scene == "":
		return sceneFor(config.Models...), false, nil
	case at < 0:
		return first, false, fmt.Errorf("there is no scene %q: choose from %s", config.Scene, strings.Join(Names(), ", "))
	default:
		return stage.Scenes()[at], false, nil
	}
}

// sceneFor returns the first of the scenes that show some models best.
func sceneFor(models ...*meshio.Model) stage.Scene {
	return slices.MaxFunc(stage.Scenes(), func(a, b stage.Scene) int { return cmp.Compare(a.Fitness(models...), b.Fitness(models...)) })
}

// preparation is a stage that is being built in the background.
type preparation struct {
	index int
	done  chan struct{}
	stage *stage.Stage
}

// Prepare starts the slow part of a command, which is building the scene that it leads to, and returns a
// channel that is closed once [World.Do] would be quick. Play can go on meanwhile. It changes no outcome.
func (w *World) Prepare(c Command) <-chan struct{} {
	if next := w.prepare(c); next != nil {
		return next.done
	}
	ready := make(chan struct{})
	close(ready)
	return ready
}

// prepare returns nil for a command that leads to no scene.
func (w *World) prepare(c Command) *preparation {
	all := stage.Scenes()
	var index int
	switch {
	case w.solo:
		return nil
	case c.Action == NextScene:
		index = (slices.Index(Names(), w.stage.Name) + 1) % len(all)
	case c.Action == ChooseScene && c.Value >= 0 && c.Value < float32(len(all)):
		index = int(c.Value)
	default:
		return nil
	}
	if w.prepared == nil || w.prepared.index != index {
		next, config := &preparation{index: index, done: make(chan struct{})}, w.config.forStage()
		w.prepared = next
		go func() {
			defer close(next.done)
			next.stage = stage.Build(all[index], config)
		}()
	}
	return w.prepared
}
