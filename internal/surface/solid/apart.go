package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// widthShare is the most that a sheet is thickened, as a share of twice its area over the length of its rim: a tile is no wall.
	widthShare = 0.12
	// narrowestWall is the width, in thicknesses of a thin sheet, below which that share dwindles, so that a tile's edges don't show.
	narrowestWall = 50
	// leastLayer is the least side, in thicknesses of a thin sheet, of a patch that is parted from the shell around it.
	leastLayer = 10
	// deepestInlay is how far a patch is set into a solid, in the same thicknesses.
	deepestInlay = 2.5
)

// Fabric is what the faces of one material are built of.
type Fabric struct {
	Kind int     // materials of one kind stay together
	Wall float64 // how thick a large sheet of it is
}

// Part is one closed solid.
type Part struct {
	Soup     *poly.Soup
	Material uint16 // that covers most of it
}

// splitter takes one model apart.
type splitter struct {
	*maker
	fabrics []Fabric // per material
	model   *view
	pieces  []piece

	thinnest float64 // that a narrow sheet is made
}

// piece is a [Part] that is still in the model's soup.
type piece struct {
	faces    []face
	material uint16
}

// Apart closes shells as [Make] does, but merges none: it returns a solid for each kind of fabric in each shell. It spoils the soup.
// The options' Thickness is for sheets that are seen from both sides.
func Apart(soup *poly.Soup, options Options, fabrics []Fabric) []Part {
	options.AllSheets = true
	s := splitter{maker: newMaker(soup, options), fabrics: fabrics}
	solids, sheets := s.sort()
	for _, sheet := range sheets {
		s.addSheet(sheet)
	}
	for _, solid := range solids {
		s.addSolid(solid.faces)
	}
	parts := make([]Part, len(s.pieces))
	for i, p := range s.pieces {
		parts[i] = Part{s.soupOf(p.faces), p.material}
	}
	return parts
}

// sort returns the model's solids, closed and with their cavities, and its sheets.
func (s *splitter) sort() (solids, sheets []*shell) {
	single, sheets := s.partTwins(s.whole.faces)
	shells, model := s.withoutOutlines(s.findShellsParting(single, true), sheets, s.whole)
	solids, more := s.closeShells(shells, model)
	s.model = model
	sheets = s.sortSheets(append(sheets, more...), solids)
	return s.withCavities(solids), sheets
}

// withCavities gives each shell that faces in to the smallest solid whose bounds hold it. One that is in none is turned.
func (s *splitter) withCavities(shells []*shell) (solids []*shell) {
	var cavities []*shell
	var boxes []geom.Box
	for _, one := range shells {
		if s.measure(one.faces).volume < 0 {
			cavities = append(cavities, one)
		} else {
			solids, boxes = append(solids, one), append(boxes, s.boxOf(one.faces))
		}
	}
	for _, cavity := range cavities {
		box, owner := s.boxOf(cavity.faces), none
		for i := range boxes {
			if boxes[i].Holds(box) && (owner == none || boxes[i].Size().Len2() < boxes[owner].Size().Len2()) {
				owner = i
			}
		}
		if owner == none {
			solids = append(solids, &shell{faces: s.reversed(cavity.faces)})
		} else {
			solids[owner].faces, solids[owner].lined = slices.Concat(solids[owner].faces, cavity.faces), true
		}
	}
	return solids
}

// addSheet gives each patch of a sheet a back of its own. They meet in mitres.
func (s *splitter) addSheet(sheet *shell) {
	// Of a sheet that has two sides, one that is never seen is only an exporter's copy.
	switch {
	case sheet.back == nil:
	case !s.showsBack(sheet.faces):
		sheet = asShell(sheet.faces)
	case !s.showsBack(sheet.back):
		sheet = asShell(sheet.back)
	default:
		s.add(s.thicken(sheet, s.model).faces, s.commonest(sheet.faces))
		return
	}
	most := max(s.mostThickness(sheet), s.thinnest)
	main, patches := s.patches(sheet.faces)
	layers := s.newLayering(sheet)
	for _, faces := range append(patches, main) {
		material := s.commonest(faces)
		wall := min(s.fabrics[material].Wall, most)
		backs := layers.behind(faces, func(back *face) float64 { return s.model.roomAhead(back, wall) })
		s.add(slices.Concat(faces, layers.lining(faces, backs)), material)
	}
}

// mostThickness keeps a sheet thin if it is narrow, or if its back is drawn and can be seen.
func (s *splitter) mostThickness(sheet *shell) float64 {
	_, rim := s.alongRim(sheet)
	width := 2 * s.measure(sheet.faces).area / rim
	wide := min(width/(narrowestWall*s.Thickness), 1)
	most := widthShare * width * wide * wide
	if most <= s.Thickness || !s.finish(&sheet.faces[0]).TwoSided {
		return most
	}
	if s.showsBack(sheet.faces) {
		return s.Thickness
	}
	return most
}

// showsBack reports whether more than a glimpse of the back of some faces can be had from outside.
func (s *splitter) showsBack(faces []face) bool {
	const looks, glimpses = 32, 2
	seen := 0
	for i, at := range s.samples(faces, looks) {
		// Nobody looks up from under the ground.
		way := at.way(i).Neg()
		if s.model.seen(at.at.AddScaled(way, 16*s.slack), way) == nil && (way.Y >= 0 || !s.overFloor(at.at.AddScaled(way, (s.box.Min.Y-at.at.Y)/way.Y))) {
			seen++
		}
	}
	return seen > glimpses
}

func (s *splitter) overFloor(p geom.Vec) bool {
	return s.box.Min.X <= p.X && p.X <= s.box.Max.X && s.box.Min.Z <= p.Z && p.Z <= s.box.Max.Z
}

// addSolid adds a solid, with a shallow pocket under each patch of another kind, and those patches as the inlays that fill them.
func (s *splitter) addSolid(faces []face) {
	main, patches := s.patches(faces)
	material := s.commonest(main)
	if len(patches) > 0 {
		layers, inlaid := s.newLayering(&shell{faces: faces}), slices.Concat(patches...)
		backs := layers.behind(inlaid, func(f *face) float64 { return min(s.fabrics[f.material].Wall, deepestInlay*s.Thickness) })
		for _, patch := range patches {
			s.add(slices.Concat(patch, layers.lining(patch, backs)), s.commonest(patch))
		}
		like := main[slices.IndexFunc(main, func(f face) bool { return f.material == material })]
		main = append(main, s.dressedAs(s.reversed(layers.lining(inlaid, backs)), like)...)
	}
	s.add(main, material)
}

// dressedAs gives faces the look of another, in place, but for those that are seen through.
func (s *splitter) dressedAs(faces []face, like face) []face {
	for i := range faces {
		if f := &faces[i]; !s.finish(f).Clear {
			look := s.withNormal(like.looks[0], s.normal(f))
			f.material, f.looks = like.material, [3]int32{look, look, look}
		}
	}
	return faces
}

// patches parts from a shell's faces each connected patch that is not of its commonest kind, and is large or clear.
func (s *splitter) patches(faces []face) (main []face, patches [][]face) {
	return s.patchesBeside(s.fabrics[s.commonest(faces)].Kind, faces)
}

// patchesBeside is patches, given the kind that stays. Fillings are taken to be of that.
func (s *splitter) patchesBeside(usual int, faces []face) (main []face, patches [][]face) {
	kindOf := func(f *face) int {
		if f.role == filling {
			return usual
		}
		return s.fabrics[f.material].Kind
	}
	if !slices.ContainsFunc(faces, func(f face) bool { return kindOf(&f) != usual }) {
		return faces, nil
	}
	side := leastLayer * s.Thickness
	for _, patch := range connected(faces, kindOf) {
		if kindOf(&patch[0]) != usual && (s.finish(&patch[0]).Clear || s.measure(patch).area > side*side) {
			patches = append(patches, patch)
		} else {
			main = append(main, patch...)
		}
	}
	return main, patches
}

// connected returns the sets of faces of one kind that edges join.
func connected(faces []face, kindOf func(*face) int) [][]face {
	var joined sets.Forest
	joined.Reset(len(faces))
	halfedge.Edges(compact(cornersOf(faces)), func(halves []int32) {
		for _, h := range halves[1:] {
			if kindOf(&faces[h/3]) == kindOf(&faces[halves[0]/3]) {
				joined.Join(halves[0]/3, h/3)
			}
		}
	})
	all := make([][]face, joined.Number())
	for i, patch := range joined {
		all[patch] = append(all[patch], faces[i])
	}
	return all
}

// commonest returns the material of the most area, among those of the kind with the most. Fillings don't count.
func (s *splitter) commonest(faces []face) uint16 {
	best := faces[0].material
	if !slices.ContainsFunc(faces, func(f face) bool { return f.material != best }) {
		return best
	}
	ofKind, ofMaterial := map[int]float64{}, map[uint16]float64{}
	for i := range faces {
		if f := &faces[i]; f.role != filling {
			area := s.shape(f).AreaVector().Len()
			ofKind[s.fabrics[f.material].Kind] += area
			ofMaterial[f.material] += area
		}
	}
	for i := range faces {
		other := faces[i].material
		lead := ofKind[s.fabrics[other].Kind] - ofKind[s.fabrics[best].Kind]
		if lead > 0 || lead == 0 && ofMaterial[other] > ofMaterial[best] {
			best = other
		}
	}
	return best
}

// add keeps closed faces as a piece, unless they enclose nothing.
func (s *splitter) add(faces []face, material uint16) {
	if size := s.measure(faces); size.volume > s.slack*size.area/4 {
		s.pieces = append(s.pieces, piece{faces, material})
	}
}

// soupOf copies faces into a soup of their own.
func (s *splitter) soupOf(faces []face) *poly.Soup {
	soup := &poly.Soup{Layout: s.Layout}
	points, looks := map[int32]int32{}, map[int32]int32{}
	for _, f := range faces {
		start := int32(len(soup.Corners))
		for i, point := range f.points {
			if _, found := points[point]; !found {
				points[point] = soup.AddPoint(s.Points[point])
			}
			look := f.looks[i]
			if _, found := looks[look]; !found {
				looks[look] = int32(len(soup.Vertices))
				soup.Vertices = append(soup.Vertices, s.Vertices[look])
				soup.Extras = append(soup.Extras, s.Layout.Of(s.Extras, look)...)
			}
			soup.Corners = append(soup.Corners, poly.Corner{Point: points[point], Vertex: looks[look]})
		}
		soup.Faces = append(soup.Faces, poly.Polygon{Start: start, End: start + 3, Material: f.material})
	}
	return soup
}
