package damage

import (
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
)

// A chip under a slab is ground to dust, as a real one is. Otherwise it would jitter there, and keep the heap awake.
const (
	largestGrit = 0.003 // m³
	millRatio   = 100   // times its mass that the debris on it must have
)

// isGrit reports whether a body is a chip that some other debris could grind.
func isGrit(b, by *store.Body) bool {
	return millRatio*b.Mass.Total < by.Mass.Total && float64(b.Mass.Total) < largestGrit*b.Material.Density &&
		b.Breaks > 0 && b.Role == store.Prop && b.Phase == store.Active && b.IsDebris() && by.IsDebris() && !b.Unbreakable && b.Material.Strength > 0
}

// grind turns a chip to dust if it is squeezed past its strength.
func (s *System) grind(b *store.Body) {
	side := fmath.Cbrt(float64(b.Mass.Total) / b.Material.Density)
	if s.forceOn(b)/2 > b.Material.Strength*side*side {
		s.Bodies.Report(store.Crumbled, b)
		s.Bodies.Discard(b)
	}
}
