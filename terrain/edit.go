package terrain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// MaxEditCells is the most cells across an edit of endless ground, and across what can fall from it.
const MaxEditCells = 256

// Change is the outcome of an edit. Show all of it at once, and the ground never has a crack.
type Change struct {
	Volume *Volume
	Chunks []Chunk // those that were rebuilt
	// Fallen are closed meshes of the ground that the edit left with no way down to the volume's
	// floor, or to endless ground that is 256 cells away. They are no longer in the volume.
	Fallen []mesh.Data
	Origin mgl32.Vec3 // from which the fallen meshes are measured: see [Volume.OriginNear]
}

// editor makes a new volume from an old one. Its probe sees the changes at once, and its volume only once they are committed.
type editor struct {
	*probe
	drafts  map[index]*draft
	last    *draft
	flipped []index // samples that changed between air and rock
}

// draft is a chunk that is being edited.
type draft struct {
	chunk         index
	values        [chunkSamples]float32
	edited, signs Signs

	changed, flipped bool
	low, high        index // of the samples that have changed
}

func (v *Volume) edit() *editor { return &editor{probe: v.probe(), drafts: map[index]*draft{}} }

func (e *editor) draft(chunk index) *draft {
	if e.last != nil && e.last.chunk == chunk {
		return e.last
	}
	if e.last = e.drafts[chunk]; e.last != nil {
		return e.last
	}
	d := &draft{chunk: chunk, low: firstSample(shifted(chunk, 1)), high: firstSample(chunk)}
	e.err = e.readWorked(d.values[:], firstSample(chunk), shifted(index{}, ChunkCells))
	markSolid(d.signs[:], d.values[:], 0)
	if b := e.edits.find(chunk); b != nil {
		d.edited = b.edited
	}
	e.drafts[chunk], e.last = d, d
	e.known[chunk], e.probe.last = &d.signs, nil
	return d
}

// change replaces a sample with a function of it. The border stays air.
func (e *editor) change(at index, to func(old float32) float32) {
	if !e.sampler.inside(at) || e.err != nil {
		return
	}
	d, i := e.draft(chunkOf(at)), inChunk(at)
	old := d.values[i]
	if d.values[i] = to(old); d.values[i] == old {
		return
	}
	d.edited.set(i, true)
	d.changed, d.low, d.high = true, lower(d.low, at), higher(d.high, at)
	if solid := d.values[i] < 0; solid != (old < 0) {
		d.signs.set(i, solid)
		d.flipped, e.flipped = true, append(e.flipped, at)
	}
}

// commit moves on to a volume that has the changes so far.
func (e *editor) commit() {
	var edits bricks
	for _, d := range e.drafts {
		if !d.changed {
			continue
		}
		b := &brick{chunk: d.chunk, edited: d.edited}
		for i := range d.edited.places() {
			b.values = append(b.values, d.values[i])
		}
		edits = append(edits, b)
	}
	if len(edits) > 0 {
		e.Volume = newVolume(e.sampler, e.layers, e.edits.with(edits))
	}
}

func (e *editor) finish() (Change, error) {
	var change Change
	if e.commit(); len(e.flipped) > 0 {
		change.Origin = e.OriginNear(e.sampler.position(e.flipped[0]))
	}
	if change.Fallen = e.dropIslands(change.Origin); len(change.Fallen) > 0 {
		e.commit()
	}
	if e.err != nil {
		return Change{}, e.err
	}
	mayHaveEmptied := map[index]bool{} // for each chunk that reads a changed sample
	for _, d := range e.drafts {
		if !d.changed {
			continue
		}
		// A chunk reads from one sample before its first to one past its last cell.
		low, high := higher(shifted(d.low, -2), e.sampler.low), lower(shifted(d.high, 1), shifted(e.sampler.high, -1))
		for reader := range within(chunkOf(low), chunkOf(high)) {
			mayHaveEmptied[reader] = mayHaveEmptied[reader] || d.flipped
		}
	}
	chunks, err := e.chunks(slices.SortedFunc(maps.Keys(mayHaveEmptied), compareIndices))
	if err != nil {
		return Change{}, err
	}
	change.Volume = e.Volume
	change.Chunks = slices.DeleteFunc(chunks, func(c Chunk) bool { return c.empty() && !mayHaveEmptied[c.Index] })
	return change, nil
}

// CheckEdit reports why there can be no edit within a ball. Endless ground refuses one that is too large, or out of its bounds.
func (v *Volume) CheckEdit(centre mgl32.Vec3, radius float32) error {
	switch widest := MaxEditCells * v.sampler.CellSize; {
	case !geom.From(centre).Finite() || !geom.Finite(radius) || radius <= 0:
		return fmt.Errorf("an edit needs a finite centre and a positive radius, not %v and %g", centre, radius)
	case !v.Endless():
		return nil
	case 2*radius > widest:
		return fmt.Errorf("an edit that is %g m across is too large: the most is %d cells, or %g m", 2*radius, MaxEditCells, widest)
	}
	return v.CheckRange(centre)
}

// CheckRange reports a point that is past the end of endless ground.
func (v *Volume) CheckRange(p mgl32.Vec3) error {
	if _, end := v.Bounds(); v.Endless() && geom.From(p).Abs().Largest() > float64(end[0]) {
		return fmt.Errorf("%v is out of range: the ground ends %g m from the origin", p, end[0])
	}
	return nil
}

// Clear turns some samples to air.
func (v *Volume) Clear(samples [][3]int) (Change, error) {
	e := v.edit()
	for _, at := range samples {
		e.change(at, e.cleared)
	}
	return e.finish()
}

// cleared returns a value for air, unless the old one is that already.
func (e *editor) cleared(old float32) float32 {
	if old >= 0 {
		return old
	}
	return max(-old, e.sampler.CellSize)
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
	if err := v.CheckEdit(centre, radius); err != nil {
		return Change{}, err
	}
	if !geom.Finite(depth) || depth < 0 {
		return Change{}, fmt.Errorf("a brush needs a finite depth that is not negative, not %g", depth)
	}
	e, reach := v.edit(), radius+float32(1.5*v.sampler.CellSize) // samples just outside the ball shape its wall
	box := geom.BoxOf(geom.From(centre)).Padded(float64(reach))
	for at := range within(v.cellAt(box.Min), shifted(v.cellAt(box.Max), 1)) {
		distance := fmath.Len(v.sampler.position(at).Sub(centre))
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
