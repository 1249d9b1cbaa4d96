package carving

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// mostPieces is how many one tool makes of one piece. The slicer keeps any more together, in groups of neighbours.
const mostPieces = 256

// kerf is what lies between pieces that a tool has parted: a gap, which bears nothing.
var kerf = &statics.Mortar{}

// remains are what a tool leaves of one piece, the heaviest first.
type remains struct {
	changed  bool
	pieces   []*prop.Geometry    // of a prop
	remnants []character.Remnant // of a character
	hole     geom.Box            // in the piece's coordinates: it holds all that has gone
	taken    float64             // kg
	err      error
}

func still(pieces int) []dynamics.Motion { return make([]dynamics.Motion, pieces) }

// subtract changes nothing, and may run on any goroutine. The tool and its hulls are in the piece's coordinates.
func (c *Carver) subtract(b *store.Body, tool *mesh.Mesh, hulls toolHulls) (r remains) {
	if fault := task.Try(func() { r = c.mustSubtract(b, tool, hulls) }); fault != nil {
		return remains{err: fault}
	}
	return r
}

func (c *Carver) mustSubtract(b *store.Body, tool *mesh.Mesh, hulls toolHulls) remains {
	options := &slicer.Options{Interior: b.InteriorFor(b.Mesh), MaxPieces: mostPieces, KeepParts: true}
	if figure := c.Characters.Of(b); figure != nil {
		return subtractFromCharacter(figure, b.Traits, tool, options)
	}
	result, err := slicer.Subtract(b.Mesh, tool, options)
	if err != nil || !result.Severed {
		return remains{err: err}
	}
	r := remains{changed: true, pieces: weigh(b, result.Pieces), hole: common(poly.SolidOf(tool).Box, b.Bounds), taken: float64(b.Mass.Total)}
	for _, g := range r.pieces {
		r.taken -= float64(g.Mass.Total)
	}
	fitHulls(b, r.pieces, hulls(), r.taken/b.Material.Density)
	return r
}

func subtractFromCharacter(c *character.Character, t *prop.Traits, tool *mesh.Mesh, options *slicer.Options) remains {
	result, err := slicer.SubtractRig(c.Rig, c.Skin, tool, options)
	if err != nil || !result.Severed {
		return remains{err: err}
	}
	volume := func(p slicer.Piece) float32 { return p.Mesh.Mass(1).Total }
	slices.SortStableFunc(result.Pieces, func(a, b slicer.Piece) int { return cmp.Compare(volume(b), volume(a)) })
	var left float32
	for _, piece := range result.Pieces {
		left += volume(piece)
	}
	whole := c.Posed()
	mass := float32(c.Mass * min(left/whole.Mass(1).Total, 1))
	return remains{
		changed: true, remnants: c.Remnants(t, result.Pieces, mass),
		hole: common(poly.SolidOf(tool).Box, poly.SolidOf(whole).Box), taken: float64(c.Mass - mass),
	}
}

func common(a, b geom.Box) geom.Box { return geom.Box{Min: a.Min.Max(b.Min), Max: a.Max.Min(b.Max)} }
