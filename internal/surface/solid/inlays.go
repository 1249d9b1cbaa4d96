package solid

import (
	"math"
	"slices"
)

// Artists paint several materials on one closed surface, and draw no face between them. What lies under a patch follows from its shape.

// neckShare is the most area across the rim of a patch that is a lump of its own, such as the head of an axe, over its own area.
const neckShare = 0.4

// addInlaid adds a solid of its main kind, and a piece for each patch of another.
func (p *partitioner) addInlaid(faces []face) {
	material := p.mainMaterial(faces)
	p.add(faces, material)
	p.rank(solidRank)
	_, patches := p.patchesBeside(p.fabrics[material].Kind, faces)
	whole := &view{maker: p.maker, faces: faces}
	for _, patch := range patches {
		sheet := asShell(patch)
		closing := p.neck(sheet, whole)
		if closing == nil {
			layers := p.newLayering(sheet)
			closing = layers.lining(patch, layers.behind(patch, func(back *face) float64 { return p.inlayDepth(back, whole) }))
		}
		p.add(slices.Concat(patch, closing), p.commonest(patch))
	}
	p.rank(inlayRank)
}

// mainMaterial is the commonest, but for flat patches: a pane is set in its frame, however wide it is.
func (p *partitioner) mainMaterial(faces []face) uint16 {
	if !slices.ContainsFunc(faces, func(f face) bool { return p.kindOf(&f) != p.kindOf(&faces[0]) }) {
		return p.commonest(faces)
	}
	var curled []face
	for _, patch := range connected(slices.DeleteFunc(slices.Clone(faces), func(f face) bool { return f.role == filling }), p.kindOf) {
		if size := p.measure(patch); size.facing.Len() < flatShare*size.area {
			curled = append(curled, patch...)
		}
	}
	if curled == nil {
		return p.commonest(faces)
	}
	return p.commonest(curled)
}

// neck returns the faces across a patch's rim, if it is a lump that they close. A hoop has two rims, and a lining faces in.
func (p *partitioner) neck(patch *shell, whole *view) []face {
	loops := patch.loops()
	if len(loops) != 1 {
		return nil
	}
	rim := p.outline(patch, loops[0])
	across := &hole{loops: []outline{rim}, triangles: p.span(nil, rim)}
	if spannedArea(across.triangles) > neckShare*p.measure(patch.faces).area {
		return nil
	}
	faces := p.dress(across)
	outside := func(s sample) bool { return !whole.holds(s.at.AddScaled(s.normal, -16*p.slack)) }
	if p.measure(slices.Concat(patch.faces, faces)).volume <= 0 || slices.ContainsFunc(p.samples(faces, 16), outside) {
		return nil
	}
	return faces
}

// inlayDepth is past the middle of a solid that is of the face's kind on the far side too, as a pane is. Otherwise it is shallow.
func (p *partitioner) inlayDepth(back *face, whole *view) float64 {
	const pastMiddle, shortOfMiddle = 0.6, 0.4
	from, way := p.shape(back).Centre(), p.normal(back)
	far, room := none, math.MaxFloat64
	whole.index().Along(from, way, room, func(i int) float64 {
		if at, hit := p.shape(&whole.faces[i]).Hit(from, way); hit && 4*p.slack < at && at < room {
			far, room = i, at
		}
		return room
	})
	// The two windows of a house are no pane.
	if far != none && p.kindOf(&whole.faces[far]) == p.kindOf(back) && room < paneDepth*p.Thickness {
		return pastMiddle * room
	}
	return min(shortOfMiddle*room, deepestInlay*p.Thickness)
}

// paneDepth is the most, in thicknesses of a thin sheet, between the two faces of a pane.
const paneDepth = 25
