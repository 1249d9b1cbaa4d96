package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// What tells a sheet from a solid. All are ratios, so they hold at any scale.
const (
	flatShare    = 0.999 // of its area, all facing one way
	thinVolume   = 0.002 // the volume that it would enclose, over its area to the power of 1.5
	wideFilling  = 0.8   // its filling's area over its own, from which it may be just a bent sheet
	sharpCosine  = -0.8  // a filling meets the rim at under 37°
	sharpShare   = 0.4   // of the rim's length
	hiddenShare  = 0.12  // the area of filling that hides drawn faces, over its own
	glaringShare = 0.04  // the same, over the whole model's
	plainShare   = 0.003 // the same, for what may be just a bent sheet
	smallFilling = 0.1   // with less filling than this, a shell that faces in is inside out, and not a room
)

// body is shells that holes join, with what fills those.
type body struct {
	shells []*shell
	holes  []*hole
}

// closeShells fills the holes of the shells that are meant as solids, and returns the others as they are.
func (m *maker) closeShells(shells []*shell, view *view) (solids, sheets []*shell) {
	var open []*shell
	for _, s := range shells {
		size := m.measure(s.faces)
		switch {
		case len(s.rim) > 0 && size.facing.Len() >= flatShare*size.area:
			sheets = append(sheets, s)
		case len(s.rim) > 0:
			open = append(open, s)
		case m.enclosesNothing(s.faces, size):
			sheets = append(sheets, m.twoSided(s))
		default:
			solids = append(solids, m.oriented(s, size.volume, view))
		}
	}
	for _, b := range bodiesOf(open, m.fillHoles(open, view)) {
		faces := facesOf(b.shells)
		volume, isSolid := m.judge(b, faces, view)
		if !isSolid {
			sheets = append(sheets, b.shells...)
			continue
		}
		for _, h := range b.holes {
			faces = append(faces, m.dress(h)...)
			m.did(Filled, h.box.Centre())
		}
		solids = append(solids, m.oriented(&shell{faces: faces}, volume, view))
	}
	return solids, sheets
}

// enclosesNothing reports whether a closed shell is a sheet with two sides, and not one whose lobes cancel.
func (m *maker) enclosesNothing(faces []face, size measure) bool {
	if math.Abs(size.volume) > m.slack*size.area {
		return false
	}
	own := &view{maker: m, faces: faces}
	for i, s := range m.samples(faces, 8) {
		if own.winding(s.at.AddScaled(s.normal, -16*m.slack), i) > 0.5 {
			return false
		}
	}
	return true
}

func bodiesOf(shells []*shell, holes []*hole) []body {
	var joined sets.Forest
	joined.Reset(len(shells))
	for _, h := range holes {
		for _, s := range h.shells {
			joined.Join(h.shells[0], s)
		}
	}
	bodies := make([]body, joined.Number())
	for i, s := range shells {
		b := &bodies[joined[i]]
		b.shells = append(b.shells, s)
	}
	for _, h := range holes {
		b := &bodies[joined[h.shells[0]]]
		b.holes = append(b.holes, h)
	}
	return bodies
}

// judge returns the volume that a body would enclose, and whether it is meant to.
func (m *maker) judge(b body, faces []face, view *view) (volume float64, isSolid bool) {
	area := m.measure(faces).area
	closed := slices.Clip(faces)
	var filled, hiding float64
	for _, h := range b.holes {
		closed = append(closed, bareFaces(h.triangles)...)
		filled += h.area
		hiding += h.hiding
	}
	volume = m.measure(closed).volume
	switch {
	case hiding > hiddenShare*area, hiding > glaringShare*view.area():
		return volume, false
	case filled < smallFilling*area:
		return volume, true
	case filled > wideFilling*area && hiding > plainShare*view.area():
		return volume, false
	case filled > wideFilling*area && (math.Abs(volume) < thinVolume*math.Pow(area, 1.5) || meetsSharply(b.holes)):
		return volume, false
	}
	return volume, volume > 0 || view.enclosed(faces)
}

// meetsSharply reports whether fillings and the faces around them close like the edge of a blade.
func meetsSharply(holes []*hole) bool {
	var sharp, all float64
	for _, h := range holes {
		next := map[int32]int32{}
		for _, o := range h.loops {
			for i := range o {
				next[o[i].point] = o[(i+1)%len(o)].point
			}
		}
		for _, t := range h.triangles {
			normal := outline(t[:]).facing().Unit()
			for i, from := range t {
				to := t[(i+1)%3]
				if next[from.point] != to.point {
					continue
				}
				length := to.at.Sub(from.at).Len()
				all += length
				if from.beyond.Dot(normal) < sharpCosine {
					sharp += length
				}
			}
		}
	}
	return sharp > sharpShare*all
}

// oriented turns a closed shell that faces in, unless it is a cavity.
func (m *maker) oriented(s *shell, volume float64, view *view) *shell {
	switch {
	case volume >= 0:
	case view.enclosed(s.faces):
		for i := range s.faces {
			s.faces[i].role = max(s.faces[i].role, lining)
		}
	default:
		s.faces = m.reversed(s.faces)
		m.did(Turned, m.placeOf(s.faces))
	}
	return s
}
