package solid

import "slices"

// roomy is the least volume over area, in thicknesses of its wall, of a body that has a room in it.
// That leaves full a slab of up to three walls, and a post of up to six.
const roomy = 1.5

// hasRoom reports whether a solid is to keep only its walls. One with a cavity has its walls drawn already.
func (p *partitioner) hasRoom(solid *shell) bool {
	material, size := p.commonest(solid.faces), p.measure(solid.faces)
	return p.walled[material] && !solid.lined && size.volume > roomy*p.fabrics[material].Wall*size.area
}

// addWalls thickens each patch of a solid inward. Its fillings get no wall: a doorway stays open, and a house gets no floor that wasn't drawn.
func (p *partitioner) addWalls(solid *shell) {
	layers := p.newLayering(solid)
	layers.mayCross = true
	outside := slices.DeleteFunc(slices.Clone(solid.faces), func(f face) bool { return f.role == filling })
	layers.ways = p.newLayering(asShell(outside)).ways
	main, patches := p.patches(outside)
	for _, faces := range append(patches, main) {
		material := p.commonest(faces)
		backs := layers.behind(faces, func(*face) float64 { return p.fabrics[material].Wall })
		p.add(slices.Concat(faces, layers.lining(faces, backs)), material)
	}
	p.rank(wallRank)
	p.did(Hollowed, p.placeOf(solid.faces))
}
