package terrain

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Change is the outcome of an edit. Show all of it at once, and the ground never has a crack.
type Change struct {
	Volume *Volume
	Chunks []Chunk // those that were rebuilt
	// Fallen are closed meshes of the ground that the edit left with no way down
	// to the volume's floor. They are no longer in the volume.
	Fallen []mesh.Data
}

// editor makes a new volume from an old one, copying each brick when it is first changed.
type editor struct {
	*Volume
	owned, stale []bool  // per brick
	flipped      []index // samples that changed between air and rock
	err          error
}

func (v *Volume) edit() *editor {
	return &editor{Volume: &Volume{v.sampler, v.grid, v.counts, slices.Clone(v.bricks)}, owned: make([]bool, len(v.bricks)), stale: make([]bool, len(v.bricks))}
}

// change replaces a sample with a function of it. The border stays air.
func (e *editor) change(at index, to func(old float32) float32) {
	if !e.grid.inside(at) || e.err != nil {
		return
	}
	chunk := chunkOf(at)
	b := &e.bricks[e.number(chunk)]
	if !e.owned[e.number(chunk)] {
		var copied *block
		if copied, e.err = e.read(firstSample(chunk), shifted(firstSample(chunk), chunkSize-1)); e.err != nil {
			return
		}
		b.values, e.owned[e.number(chunk)] = (*[chunkSize * chunkSize * chunkSize]float32)(copied.values), true
	}
	sample := &b.values[inBrick(at)]
	old := *sample
	if *sample = to(old); *sample == old {
		return
	}
	if old < 0 != (*sample < 0) {
		e.flipped = append(e.flipped, at)
	}
	// A chunk reads from one sample before its first to one past its last cell.
	for reader := range within(higher(chunkOf(shifted(at, -2)), index{}), lower(chunkOf(shifted(at, 1)), shifted(e.counts, -1))) {
		e.stale[e.number(reader)] = true
	}
}

func (e *editor) finish() (Change, error) {
	fallen := e.dropIslands()
	if e.err != nil {
		return Change{}, e.err
	}
	stale := slices.DeleteFunc(slices.Collect(within(index{}, shifted(e.counts, -1))), func(chunk index) bool { return !e.stale[e.number(chunk)] })
	chunks, err := e.rebuild(stale)
	if err != nil {
		return Change{}, err
	}
	return Change{e.Volume, chunks, fallen}, nil
}

// Dig wears the surface back by up to depth metres within a ball, most at its
// middle. A depth of many times the radius takes the whole ball.
func (v *Volume) Dig(centre mgl32.Vec3, radius, depth float32) (Change, error) {
	return v.brush(centre, radius, depth, 1)
}

// Build is the opposite of [Volume.Dig].
func (v *Volume) Build(centre mgl32.Vec3, radius, depth float32) (Change, error) {
	return v.brush(centre, radius, depth, -1)
}

func (v *Volume) brush(centre mgl32.Vec3, radius, depth, sign float32) (Change, error) {
	if !geom.From(centre).Finite() || !geom.Finite(radius, depth) || radius <= 0 || depth < 0 {
		return Change{}, fmt.Errorf("a brush needs a finite centre, a positive radius and a depth, not %v, %g and %g", centre, radius, depth)
	}
	e, reach := v.edit(), radius+float32(1.5*v.grid.CellSize) // samples just outside the ball shape its wall
	box := geom.BoxOf(geom.From(centre)).Padded(float64(reach))
	for at := range within(v.cellAt(box.Min), shifted(v.cellAt(box.Max), 1)) {
		distance := fmath.Len(v.grid.position(at).Sub(centre))
		if distance >= reach {
			continue
		}
		e.change(at, func(old float32) float32 {
			// Rock far below the old surface would otherwise take ever longer to wear through.
			moved := max(sign*old, -reach) + float32(depth*(1-distance*distance/(reach*reach)))
			return sign * max(sign*old, min(moved, radius-distance))
		})
	}
	return e.finish()
}
