package weapon

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/destruct/internal/damage"
	"github.com/sunder/sunder/destruct/internal/sight"
	"github.com/sunder/sunder/destruct/internal/store"
)

const (
	mostLayers     = 64    // that one bullet goes through
	sheetThickness = 0.002 // m that a surface with no inside counts as
	smallestHoled  = 3     // calibres; a piece that is smaller is knocked aside
)

// Shoot follows a bullet along a ray until it stops. The structures must be regrouped before and after.
func (s *System) Shoot(ray sight.Ray, bullet ballistics.Bullet, await Await) {
	var chips []debris
	for layers := 0; layers < mostLayers && bullet.Energy > 0; {
		hit, met := s.Sight.Cast(ray)
		if !met {
			hit.Distance = ray.Reach
		}
		if s.Damage.Ground.NeedAlong(ray.Origin, ray.Direction, hit.Distance) {
			hit, met = s.Sight.Cast(ray)
		}
		if !met {
			break
		}
		if await([]*store.Body{hit.Body}) {
			continue
		}
		layers++
		// The ray goes on from just before the hole, and so meets whatever lies flush behind, or overlaps.
		gone := max(hit.Distance-sheetThickness, 0)
		ray.Origin, ray.Reach = ray.Origin.AddScaled(ray.Direction, gone), ray.Reach-gone
		if hit.Body.Phase == store.Fading {
			ray.Spared = append(ray.Spared, hit.Body.ID)
			continue
		}
		unholed, thrown := s.pierce(hit, ray, &bullet)
		ray.Spared, chips = append(ray.Spared, unholed...), append(chips, thrown)
	}
	for _, thrown := range chips {
		s.throw(thrown)
	}
}

// pierce spends a bullet's energy on one stretch of one body. It returns that body if it is still in the way.
func (s *System) pierce(hit sight.Hit, ray sight.Ray, bullet *ballistics.Bullet) (unholed []store.ID, thrown debris) {
	b, entering := hit.Body, *bullet
	thickness, spent := 0.0, bullet.Energy
	if b.Role == store.Limb || marks(b) {
		if thickness = s.Sight.Thickness(hit, ray.Direction); thickness == 0 {
			thickness = sheetThickness
		}
		spent = min(spent, float64(bullet.Drag(&b.Material)*thickness))
	}
	bullet.Energy -= spent
	blow := damage.Blow{Body: b, Point: hit.Point, Normal: hit.Normal, Way: ray.Direction, Energy: spent, Mass: bullet.Mass()}
	s.report(blow, entering.Speed())
	if bullet.Energy > 0 {
		e := s.Bodies.Describe(store.Pierced, b)
		e.Point, e.Normal = hit.Point.AddScaled(ray.Direction, thickness).Vec3(), ray.Direction.Vec3()
		e.Speed, e.Energy = float32(bullet.Speed()), bullet.Energy
		s.Bodies.Events.Add(e)
	}
	pushed := s.push(blow, entering.Speed(), entering.Speed()-bullet.Speed())
	if s.Damage.TakeBullet(blow) || b.Role == store.Limb {
		return store.PieceIDs(pushed), debris{}
	}
	if !marks(b) || float64(b.Size()) < smallestHoled*bullet.Calibre || slices.Contains(s.chips, b.ID) {
		return []store.ID{b.ID}, debris{}
	}
	mark, shows := entering.Hole(siteOf(blow, thickness), s.random())
	if !shows {
		return []store.ID{b.ID}, debris{}
	}
	heir, thrown := s.mark(b, mark)
	if heir == b {
		return []store.ID{b.ID}, debris{}
	}
	s.Damage.Structures.Regroup()
	return nil, thrown
}
