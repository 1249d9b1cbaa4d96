package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// engineFlags say what a game engine gets with the pieces.
type engineFlags struct {
	Physics   bool `group:"For an engine (glb and gltf)" help:"Make each piece a rigid body with convex hulls, by the OMI extensions that Godot 4.3 or later reads."`
	Colliders bool `group:"For an engine (glb and gltf)" help:"Give each piece convex hulls as child nodes, named for Godot's static bodies."`
	Hulls     *int `group:"For an engine (glb and gltf)" placeholder:"N" help:"The most hulls for a piece (default: 64 shared among the pieces, and 3 to 16 each)."`
}

func (e engineFlags) check(format string) error {
	const mostHulls = 256
	switch gltf := isGLTF(format); {
	case e.Physics && e.Colliders:
		return errors.New("--physics and --colliders are two ways to save hulls; give only one")
	case e.Colliders && !gltf:
		return fmt.Errorf("--colliders needs glb or gltf; %s can't hold them", format)
	case e.Physics && !gltf:
		return fmt.Errorf("--physics needs glb or gltf; %s can't hold bodies", format)
	case e.Hulls != nil && (*e.Hulls < 1 || *e.Hulls > mostHulls):
		return fmt.Errorf("--hulls is %d; it must be from 1 to %d", *e.Hulls, mostHulls)
	case e.Hulls != nil && !e.Physics && !e.Colliders:
		return errors.New("--hulls needs --physics or --colliders")
	}
	return nil
}

func isGLTF(format string) bool { return format == "glb" || format == "gltf" }

func (e engineFlags) addHulls(c *console, pieces []*meshio.Piece) error {
	if !e.Physics && !e.Colliders {
		pieces = slices.DeleteFunc(slices.Clone(pieces), func(p *meshio.Piece) bool { return p.Body == nil || p.Body.Colliders != nil })
	}
	if len(pieces) == 0 {
		return nil
	}
	budget := geom.Clamp(64/len(pieces), 3, 16)
	if e.Hulls != nil {
		budget = *e.Hulls
	}
	bar := c.startProgress("colliders")
	defer bar.finish()
	var (
		counting sync.Mutex
		done     int
	)
	failures := make([]error, len(pieces))
	task.For(len(pieces), func(i int) {
		shape, err := physics.Decompose(fracture.ForHulls(pieces[i].Mesh, pieces[i].Flat), budget)
		if err != nil {
			failures[i] = fmt.Errorf("the hulls of %s: %w", pieces[i].Name, err)
			return
		}
		pieces[i].Colliders = shape.Hulls()
		counting.Lock()
		defer counting.Unlock()
		done++
		bar.show(float64(done) / float64(len(pieces)))
	})
	return cmp.Or(failures...)
}
