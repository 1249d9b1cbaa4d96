package soft

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/system/state"
)

// saveVersion is the first byte of a saved world.
const saveVersion = 1

// MarshalBinary returns bytes from which a world goes on exactly as this one would, with the same IDs.
// They are neither compressed nor checksummed, which is left to the file that holds them.
func (w *World) MarshalBinary() ([]byte, error) {
	return state.Format{Version: saveVersion}.Append([]byte{saveVersion}, w), nil
}

// UnmarshalBinary replaces the world with one from [World.MarshalBinary]. The bytes may
// come from a stranger: if they are no world, that is an error, and this one is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	const memoryPerByte = 8
	if len(data) == 0 || data[0] == 0 || data[0] > saveVersion {
		return errors.New("soft: the saved world is newer than this release, or damaged")
	}
	read := World{unsettled: true}
	if _, err := (state.Format{Version: int(data[0])}).Read(data[1:], &read, memoryPerByte*int64(len(data))); err != nil {
		return fmt.Errorf("soft: the saved world is damaged: %w", err)
	}
	if !read.valid() {
		return errors.New("soft: the saved world is not as any would be left")
	}
	*w = read
	return nil
}

func (w *World) valid() bool {
	var last BodyID
	for _, b := range w.bodies {
		if b == nil || b.id <= last || !b.valid() {
			return false
		}
		last = b.id
	}
	return last <= w.lastID && w.lastID < math.MaxInt64/2 && moderate(w.gravity) && (w.tank == nil || moderate(w.tank.low, w.tank.high))
}

func (b *body) valid() bool {
	n := len(b.nodes)
	wildNode := func(n node) bool { return !moderate(n.at, n.before, n.velocity, n.rest, vec{x: n.spacing}) }
	wildBox := func(b box) bool { return !moderate(b.low, b.high) }
	return n >= 3 && len(b.arcs) == (n+arcEdges-1)/arcEdges && b.held >= none && b.held < n &&
		!slices.ContainsFunc(b.nodes, wildNode) && !slices.ContainsFunc(b.arcs, wildBox) && !wildBox(b.box) &&
		moderate(b.hand, vec{b.mass, b.lightness}, vec{b.restArea, b.size}, vec{b.wobble, b.friction}, vec{x: b.swell}) &&
		min(b.mass, b.lightness, b.restArea, b.size) > 0
}

// moderate reports whether vectors are within a float32's range, where their products can't overflow.
func moderate(vectors ...vec) bool {
	return !slices.ContainsFunc(vectors, func(v vec) bool { return !(max(math.Abs(v.x), math.Abs(v.y)) <= math.MaxFloat32) })
}
