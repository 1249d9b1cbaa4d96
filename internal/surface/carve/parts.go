package carve

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
)

// keepParts returns the pieces that are left of a solid of several bodies. It has no more of them than the tool has made.
func (c *carver) keepParts(whole *poly.Solid, left poly.Solid, maxPieces int) []poly.Solid {
	// Two shells that overlap part only if the tool takes all that they share, and a fine one would split them first.
	const fineShare = 0.02
	if !c.split && (c.carved == 1 || c.tool.girth < fineShare*whole.Box.Size().Largest()) {
		return []poly.Solid{left}
	}
	pieces := cut.Bodies(&left, true, maxPieces)
	if !c.split && len(pieces) <= len(cut.Bodies(whole, true, maxPieces)) {
		return []poly.Solid{left}
	}
	fresh := map[*poly.Patch]bool{}
	for _, patch := range c.made {
		fresh[patch] = true
	}
	var carved, spared []poly.Solid
	for _, piece := range pieces {
		if slices.ContainsFunc(piece.Patches, func(p *poly.Patch) bool { return fresh[p] }) {
			carved = append(carved, piece)
		} else {
			spared = append(spared, piece)
		}
	}
	if len(carved) == 0 {
		return pieces
	}
	joined := slices.Clone(carved)
	for i := range joined {
		joined[i].Patches = slices.Clip(joined[i].Patches)
	}
	for _, part := range spared {
		host := &joined[hostOf(&part, carved)]
		host.Patches = append(host.Patches, part.Patches...)
		host.Box, host.Connected = host.Box.Union(part.Box), false
	}
	return joined
}

// hostOf returns the piece that is nearest a part. A crumb is passed over, since it can't have been what held it.
func hostOf(part *poly.Solid, pieces []poly.Solid) (host int) {
	const crumbShare = 0.1 // of the largest's size
	size := func(s poly.Solid) float64 { return s.Box.Size().Len() }
	largest := size(slices.MaxFunc(pieces, func(a, b poly.Solid) int { return cmp.Compare(size(a), size(b)) }))
	centre, least := part.Box.Centre(), -1.0
	for i, piece := range pieces {
		if size(piece) < crumbShare*largest {
			continue
		}
		nearest, _ := poly.Nearest(piece.Patches, centre)
		if gap := nearest.Sub(centre).Len(); least < 0 || gap < least {
			host, least = i, gap
		}
	}
	return host
}
