package weapon

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/destruct/internal/damage"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// hammerSpeed is in m/s. A blow of more energy is from a heavier hammer: one of 400 J from a sledge of 5.5 kg.
const hammerSpeed = 12

// Strike gives a body a blow along a unit direction, at the point of its surface that is nearest some point.
// No job may have the body, and the structures must be regrouped before and after.
func (s *System) Strike(b *store.Body, point, way geom.Vec, energy float64) {
	hit := s.Sight.Nearest(b, point, way)
	blow := damage.Blow{Body: b, Point: hit.Point, Normal: hit.Normal, Way: way, Energy: energy, Mass: 2 * energy / (hammerSpeed * hammerSpeed)}
	s.report(blow, hammerSpeed)
	s.push(blow, hammerSpeed, math.Inf(1))
	if s.Damage.TakeHammer(blow) || !marks(b) {
		return
	}
	mark, shows := ballistics.Crater(siteOf(blow, s.Sight.Thickness(hit, way)), energy, s.random())
	if !shows {
		return
	}
	if heir, thrown := s.mark(b, mark); heir != b {
		s.throw(thrown)
	}
}
