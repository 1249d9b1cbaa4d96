package dynamics

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/slicer"
)

// Push is what a blade does to the pieces that it parts.
type Push struct {
	Plane  geom.Plane
	Across float64  // m/s away from the plane
	Along  geom.Vec // m/s with the stroke
	// Hilt is the direction towards whoever holds the blade. If it is set, the cut opens like a book to show its faces.
	Hilt geom.Vec
}

// Parting returns the motions that a blade adds to the pieces of one body, and none is faster than its push.
// The side with the heaviest piece takes the recoil as a whole, unless something fixed takes it.
func Parting(pieces []Body, sides []slicer.Side, push Push) []Motion {
	motions := make([]Motion, len(pieces))
	anchored := slices.ContainsFunc(pieces, func(b Body) bool { return b.Fixed })
	heavySide := sides[heaviest(pieces)]
	var recoiling []int
	for i, piece := range pieces {
		switch {
		case piece.Fixed:
		case !anchored && (sides[i] == heavySide || sides[i] == slicer.Both):
			recoiling = append(recoiling, i)
		default:
			motions[i] = push.on(piece, sides[i])
		}
	}
	if len(recoiling) > 0 {
		recoil(pieces, motions, recoiling)
	}
	limit := push.Along.AddScaled(push.Plane.Normal, push.Across).Len()
	scale(motions, min(1, limit/fastest(motions)))
	return motions
}

func heaviest(bodies []Body) (at int) {
	for i, b := range bodies {
		if b.Mass.Total > bodies[at].Mass.Total {
			at = i
		}
	}
	return at
}

func (p Push) on(piece Body, side slicer.Side) Motion {
	velocity := p.Along.AddScaled(p.Plane.Normal, float64(side)*p.Across)
	if p.Hilt == (geom.Vec{}) {
		return Motion{Velocity: velocity}
	}
	// The push acts a little towards the cut face and the hilt. A thin piece gets a shorter lever, or it would whirl.
	centre, radius := piece.Centre(), piece.gyration()
	point := centre.AddScaled(p.Plane.Normal, -0.15*p.Plane.Distance(centre)).AddScaled(p.Hilt, min(0.6*radius, 6*radius*radius))
	return piece.Response(velocity.Scale(float64(piece.Mass.Total)), point)
}
