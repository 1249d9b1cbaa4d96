package hull

import (
	"errors"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func init() { state.OnRead((*Hull).restore) }

// restore completes a hull from a save, or refuses it.
func (h *Hull) restore() error {
	if !h.validIndices() || !h.validNumbers() {
		return errors.New("a hull is damaged")
	}
	h.box = boxOf(h.Points)
	return nil
}

func (h *Hull) validIndices() bool {
	points, faces := len(h.Points), len(h.Planes)
	if min(points, faces, len(h.Edges)) < 3 || points > MaxPoints || faces > MaxFaces || len(h.Edges) > MaxEdges ||
		len(h.starts) != faces+1 || h.starts[0] != 0 || int(h.starts[faces]) != len(h.corners) || len(h.corners) > 4*MaxEdges {
		return false
	}
	for face := range faces {
		if int(h.starts[face+1])-int(h.starts[face]) < 3 {
			return false
		}
	}
	stray := func(e Edge) bool { return int(max(e.From, e.To)) >= points || int(max(e.Left, e.Right)) >= faces }
	return int(slices.Max(h.corners)) < points && !slices.ContainsFunc(h.Edges, stray)
}

func (h *Hull) validNumbers() bool {
	const area = tuning.Farthest * tuning.Farthest
	for _, plane := range h.Planes {
		if !tuning.IsUnit(plane.Normal.Len2()) || !(math.Abs(plane.Offset) <= tuning.Farthest) {
			return false
		}
	}
	return tuning.Within(tuning.Farthest, h.Points...) && tuning.Within(tuning.Farthest, h.Centre, geom.V(h.Inner, h.Outer, 0)) &&
		tuning.Within(area, h.Spread.X, h.Spread.Y, h.Spread.Z) && math.Abs(h.Volume) <= area*tuning.Farthest && h.Outer > 0
}
