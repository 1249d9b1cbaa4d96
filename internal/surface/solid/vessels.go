package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// A box with its lid deleted and a bucket have the same shape. What tells them apart is whether the artist
// drew anything in there: the backs of the walls, or things that stand inside. Failing that, a bucket is round. Models stand with y up.

const (
	openingShare  = 0.025   // of a body's area: the least opening that is more than a small hole
	mouthShare    = 0.003   // the same at its very top, where a bottle has its mouth
	undersideRise = 1.0 / 3 // of its height: how far up the rim of a mere underside may reach
	downCosine    = -0.9    // what faces further down than this is seen only from below
)

// Shares of all the lines of sight to a thing.
const (
	chink       = 0.01 // if fewer reach it from above, it is hidden
	withinWalls = 0.1  // so many must end on the walls, or it only lies under a filling
	plainView   = 0.15 // so many must reach it from below, if that is the only way
)

// isVessel reports whether filling a body that faces out would bury something that can be seen.
func (m *maker) isVessel(b *body, things *inventory) bool {
	glazed := slices.ContainsFunc(b.faces, func(f face) bool { return m.finish(&f).Clear })
	if b.holes == nil && !glazed || b.volume < m.Thickness*b.area { // its walls would meet
		return false
	}
	twoSided := slices.ContainsFunc(b.faces, func(f face) bool { return m.finish(&f).TwoSided })
	shows := twoSided && m.showsBacks(b) || m.isPot(b)
	// Nobody looks up into what stands on the ground, but a lamp that is drawn on both sides may hang.
	raised := twoSided || b.box.Min.Y > m.box.Min.Y+float64(b.box.Size().Y/4)
	for _, t := range things.within(b) {
		if t.closed && t.volume < 0 && things.share(t, b, -1) == 1 { // only a solid has a cavity
			return false
		}
		shows = shows || things.isOnShow(t, b, raised)
	}
	return shows
}

// isOnShow reports whether a thing stands within a body, and can be seen there.
func (n *inventory) isOnShow(t *thing, b *body, raised bool) bool {
	if t.volume <= 0 || t.volume > b.volume/3 || n.share(t, b, -1) < 1 {
		return false
	}
	above, below, walled := n.exposure(t, b)
	// What lies along the walls is part of them, so it must be clear of all but the floor and one more.
	switch apart := n.share(t, b, 1); {
	case b.holes != nil && walled < withinWalls:
		return false
	case above > chink:
		return apart > 0.62
	default:
		return raised && below > plainView && apart > 0.8
	}
}

// isOpening reports whether a hole is more than the body's missing underside.
func (b *body) isOpening(h *hole) bool {
	return h.facing.Unit().Y*math.Copysign(1, b.volume) > downCosine || h.box.Max.Y > b.box.Min.Y+float64(undersideRise*b.box.Size().Y)
}

// isMouth reports whether a hole is the level top of a neck.
func (b *body) isMouth(h *hole) bool {
	flush := func(s stop) bool { return s.beyond.Y > 0.7 }
	return h.box.Min.Y > b.box.Max.Y-float64(0.01*b.box.Size().Y) && !slices.ContainsFunc(h.loops[0], flush)
}

// isPot reports whether a body's only opening is a round mouth under the open sky. Nobody deletes a face that is on show,
// but the blocks of a kit lose their tops so that they can be stacked, and those have corners.
func (m *maker) isPot(b *body) bool {
	const count, mostCovered, sharpestCosine = 16, 4, 0.45
	openings := slices.DeleteFunc(slices.Clone(b.holes), func(h *hole) bool { return h.area < pinhole*b.area })
	if len(openings) != 1 || len(openings[0].loops) > 1 || !b.isMouth(openings[0]) || openings[0].area < mouthShare*b.area {
		return false
	}
	rim := openings[0].loops[0]
	for i := range rim {
		before, at, after := rim[i].at, rim[(i+1)%len(rim)].at, rim[(i+2)%len(rim)].at
		if at.Sub(before).Unit().Dot(after.Sub(at).Unit()) < sharpestCosine {
			return false
		}
	}
	covered := 0
	for _, s := range m.samples(bareFaces(openings[0].triangles), count) {
		if m.whole.seen(s.at.AddScaled(s.normal, -8*m.slack), s.normal) != nil {
			covered++
		}
	}
	return covered <= mostCovered
}

// Room is the measures of a closed shell that faces in.
type Room struct {
	Box    geom.Box
	Volume float64
	floor  float64
}

// Add takes note of a face, given a point of it and its area vector.
func (r *Room) Add(at, facing geom.Vec) {
	if facing.Y > flatShare*facing.Len() && at.Y < r.Box.Min.Y+float64(0.02*r.Box.Size().Y) {
		r.floor += facing.Y
	}
}

// Habitable reports whether it has the height and the level floor of a room, in metres, and so is no block that is inside out.
func (r *Room) Habitable() bool {
	const lowest, highest, widest = 2.2, 8, 400
	height := r.Box.Size().Y
	return lowest <= height && height <= highest && 1.2*height*height <= r.floor && r.floor <= widest && r.floor*height > -0.8*r.Volume
}

func (m *maker) isHabitable(b *body) bool {
	room := Room{Box: b.box, Volume: b.volume}
	for i := range b.faces {
		room.Add(m.At(b.faces[i].points[0]), m.shape(&b.faces[i]).AreaVector())
	}
	return room.Habitable()
}

// showsBacks reports whether the backs of two-sided faces can be seen through enough of a body's holes.
func (m *maker) showsBacks(b *body) bool {
	const count = 32
	shown := 0.0
	for _, h := range b.holes {
		// A hole of several loops is the end of a wall whose inner side is drawn.
		if len(h.loops) > 1 || h.area < pinhole*b.area || !b.isOpening(h) {
			continue
		}
		each := h.area / count / openingShare
		if b.isMouth(h) {
			each = h.area / count / mouthShare
		}
		for i, s := range m.samples(bareFaces(h.triangles), count) {
			if s.normal.Y < downCosine || m.whole.seen(s.at, s.way(i)) != nil {
				continue
			}
			inside := m.whole.seen(s.at, s.way(i).Neg())
			if inside != nil && m.normal(inside).Dot(s.way(i)) < 0 && m.finish(inside).TwoSided {
				shown += each
			}
		}
	}
	return shown > b.area
}

// exposure returns the shares of the lines of sight to a thing that come from above the model, from below it, and from a body's walls.
func (n *inventory) exposure(t *thing, b *body) (above, below, walled float64) {
	const count = 128
	for i, s := range n.samples(t.faces, count) {
		way := s.way(i)
		switch first := n.whole.seen(s.at, way); {
		case first == nil && way.Y > 0:
			above += 1.0 / count
		case first == nil:
			below += 1.0 / count
		default:
			if wall := n.filled(b).seen(s.at, way); wall != nil && wall.points == first.points {
				walled += 1.0 / count
			}
		}
	}
	return above, below, walled
}
