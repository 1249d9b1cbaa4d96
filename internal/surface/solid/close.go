package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// What tells a sheet from a solid. All are ratios, so they hold at any scale.
const (
	flatShare    = 0.999 // of its area, all facing one way
	bulkyShare   = 0.7   // with less facing one way, it curls around some space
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

	faces  []face // of all the shells
	box    geom.Box
	area   float64 // of those faces
	filled float64 // the area of the fillings
	hiding float64 // and how much of that hides the front of drawn faces
	volume float64 // once it is filled
}

// verdict is what a body is meant as.
type verdict uint8

const (
	asSolid verdict = iota
	asCavity
	asInsideOut
	asSheet
	asVessel // its backs are around a space that can be seen
	asRoom   // its fronts are
)

// closeShells fills the holes of the shells that are meant as solids, and returns the others as they are.
func (m *maker) closeShells(shells []*shell, view *view) (solids, sheets []*shell) {
	var bodies []body
	var open, bulky []*shell
	for _, s := range shells {
		size := m.measure(s.faces)
		switch {
		case len(s.rim) > 0 && size.facing.Len() >= flatShare*size.area:
			sheets = append(sheets, s)
		case len(s.rim) > 0:
			open, bulky = append(open, s), append(bulky, s)
		case m.enclosesNothing(s.faces, size):
			sheets = append(sheets, m.twoSided(s))
		default:
			bodies, bulky = append(bodies, body{shells: []*shell{s}}), append(bulky, s)
		}
	}
	bodies = append(bodies, bodiesOf(open, m.fillHoles(open, view))...)

	// All are judged as drawn, before any is changed.
	for i := range bodies {
		bodies[i].measure(m)
	}
	verdicts := m.judgeAll(bodies, view, &inventory{maker: m, shells: bulky})
	for i, b := range bodies {
		if verdicts[i] < asSheet {
			solids = append(solids, m.closed(b, verdicts[i]))
			continue
		}
		for _, s := range b.shells {
			s.wall = verdicts[i] != asSheet
			if verdicts[i] == asRoom {
				withRole(s.faces, lining)
			}
		}
		sheets = append(sheets, b.shells...)
	}
	return solids, sheets
}

// closed fills a body's holes, and has it face the right way.
func (m *maker) closed(b body, meant verdict) *shell {
	faces := slices.Clip(b.faces)
	for _, h := range b.holes {
		faces = append(faces, m.dress(h)...)
		m.did(Filled, h.box.Centre())
	}
	switch meant {
	case asCavity:
		for i := range faces {
			faces[i].role = max(faces[i].role, lining)
		}
	case asInsideOut:
		faces = m.reversed(faces)
		m.did(Turned, m.placeOf(faces))
	default:
	}
	return &shell{faces: faces}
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

func (b *body) measure(m *maker) {
	b.faces = b.shells[0].faces
	if len(b.shells) > 1 {
		b.faces = facesOf(b.shells)
	}
	b.box = m.boxOf(b.faces)
	size := m.measureFrom(b.box.Centre(), b.faces)
	b.area, b.volume = size.area, size.volume
	for _, h := range b.holes {
		b.volume += m.measureFrom(b.box.Centre(), bareFaces(h.triangles)).volume
		b.filled += h.area
		b.hiding += h.hiding
	}
}

// appendFilled appends the body's faces and its bare fillings.
func (b *body) appendFilled(faces []face) []face {
	faces = append(faces, b.faces...)
	for _, h := range b.holes {
		faces = append(faces, bareFaces(h.triangles)...)
	}
	return faces
}

// judgeAll takes the bodies that face out first, since the others may be cavities in them.
func (m *maker) judgeAll(bodies []body, model *view, things *inventory) []verdict {
	verdicts := make([]verdict, len(bodies))
	solids := &view{maker: m}
	var inward []int
	for i := range bodies {
		switch b := &bodies[i]; {
		case b.isBentSheet():
			verdicts[i] = asSheet
		case b.volume < 0:
			inward = append(inward, i)
		case m.isVessel(b, things):
			verdicts[i] = asVessel
		case b.hides(model):
			verdicts[i] = asSheet
		}
	}
	for i := range bodies {
		if inward != nil && verdicts[i] == asSolid && bodies[i].volume >= 0 {
			solids.faces = bodies[i].appendFilled(solids.faces)
		}
	}
	for _, i := range inward {
		switch b, hides := &bodies[i], bodies[i].hides(model); {
		case !hides && (model.enclosed(b.faces) || solids.surround(b.faces)):
			verdicts[i] = asCavity
		case things.furnish(b) || m.isHabitable(b):
			verdicts[i] = asRoom
		case !hides && b.filled < smallFilling*b.area, !b.isWide() && !slices.ContainsFunc(b.holes, b.isOpening):
			verdicts[i] = asInsideOut
		case b.isWide():
			verdicts[i] = asSheet
		default:
			verdicts[i] = asRoom
		}
	}
	return verdicts
}

func (b *body) isWide() bool { return b.filled > wideFilling*b.area }

func (b *body) isBentSheet() bool {
	return b.isWide() && (math.Abs(b.volume) < thinVolume*fmath.Pow(b.area, 1.5) || meetsSharply(b.holes))
}

// hides reports whether the fillings would cover too much that was drawn.
func (b *body) hides(model *view) bool {
	return b.hiding > hiddenShare*b.area || b.hiding > glaringShare*model.area() || b.isWide() && b.hiding > plainShare*model.area()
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
