package destruct

import (
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// ID names a piece, a sensor or a mover. The zero ID names none.
//
// Worlds that are given the same calls give the same IDs, in any process.
// One that is stale, or from a world that has had other calls, is harmless.
type ID struct{ key store.ID }

// String returns the ID's text.
func (id ID) String() string { return fmt.Sprintf("%016x", uint64(id.key)) }

// MarshalText returns sixteen hexadecimal digits, which name the same thing in a world that is loaded from a save.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what [ID.MarshalText] gave.
func (id *ID) UnmarshalText(text []byte) error {
	key, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("%.40q is not an ID, which is sixteen hexadecimal digits", text)
	}
	id.key = store.ID(key)
	return nil
}

func idsOf(keys []store.ID) []ID {
	if len(keys) == 0 {
		return nil
	}
	ids := make([]ID, len(keys))
	for i, key := range keys {
		ids[i] = ID{key}
	}
	return ids
}

// find returns nil for an ID that names no piece or sensor here.
func (w *World) find(id ID) *store.Body {
	w.start()
	if b := w.bodies.Find(id.key); b != nil && b.Role != store.Mover {
		return b
	}
	return nil
}

// limbAt returns a piece's body, or the limb of a character that is nearest a point.
func (w *World) limbAt(id ID, point mgl32.Vec3) *store.Body {
	b := w.find(id)
	if b == nil {
		return nil
	}
	return store.Nearest(w.bodies.Limbs(b), geom.From(point))
}
