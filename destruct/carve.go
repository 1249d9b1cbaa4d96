package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/destruct/internal/carving"
	"github.com/sunder/sunder/destruct/internal/sight"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// hardestBlow is the most joules that a shot or a strike may have.
const hardestBlow = 1e10

// Carve takes a tool's volume out of all that can be cut: props, parts of structures, characters and the terrain.
// The tool is any closed mesh, put at a position and a rotation.
//
// Pieces change at once. Each that loses anything is replaced by what is left of it, with new IDs as after a cut, and
// has a [Carved] event. What is carved free falls. The terrain changes within four steps, and is no finer than its cells.
func (w *World) Carve(tool *mesh.Mesh, at physics.State) error {
	w.start()
	if err := cmp.Or(slicer.CheckTool(tool), checkState(at)); err != nil {
		return err
	}
	frame := geom.FromPose(at.Position, at.Rotation)
	reached := func() []*store.Body {
		return slices.DeleteFunc(w.sight.Within(poly.SolidOf(tool).Box.Moved(frame)), func(b *store.Body) bool { return !carving.Yields(b) })
	}
	if err := w.ground.Carve(tool, frame); err != nil {
		return err
	}
	w.structures.Regroup()
	targets := reached()
	for w.await(targets) {
		targets = reached()
	}
	w.carver.Carve(tool, frame, targets)
	w.structures.Regroup()
	return nil
}

// Shot is a bullet that takes no time to fly.
type Shot struct {
	Origin, Direction mgl32.Vec3
	Energy            float32 // J; a rifle's is about 3,500, a pistol's 500 and a shotgun pellet's 250

	Calibre float32        // m across. Zero means 8 mm, and more for more than a rifle's energy.
	Reach   float32        // m. Zero means 1 km.
	Filter  physics.Filter // it meets what a body with this filter would collide with
}

// Shoot follows a bullet along a ray, at once, until the things in its way have taken its energy. Each has a [Struck] event,
// and a [Pierced] one too if the bullet comes out of it. What the bullet leaves goes by the material, and adds up:
// a narrow hole with splinters in wood, a chip in stone, a dent in steel, and cracks in a pane of glass.
//
// A prop that it marks is replaced, as by [World.Carve]. It pushes what is loose, bursts what is small and brittle,
// and fells characters. Scenery, terrain, movers and what is unbreakable stop it. It passes out of a solid that it starts in.
func (w *World) Shoot(shot Shot) error {
	const usualReach, finest, widest = 1000, 0.001, 1 // m
	w.start()
	if err := checkBlow(shot.Origin, shot.Direction, shot.Energy); err != nil {
		return fmt.Errorf("the shot can't be fired: %w", err)
	}
	if !(shot.Reach >= 0) || shot.Calibre != 0 && !(shot.Calibre >= finest && shot.Calibre <= widest) {
		return fmt.Errorf("the shot has a reach of %g and a calibre of %g; the reach may not be negative, and the calibre must be zero or from %g to %g m", shot.Reach, shot.Calibre, finest, float64(widest))
	}
	ray := sight.Ray{
		Origin: geom.From(shot.Origin), Direction: geom.From(shot.Direction).Unit(), Reach: float64(cmp.Or(shot.Reach, usualReach)), Filter: shot.Filter,
	}
	bullet := ballistics.Bullet{Energy: float64(shot.Energy), Calibre: cmp.Or(float64(shot.Calibre), ballistics.CalibreFor(float64(shot.Energy)))}
	w.structures.Regroup()
	w.weapons.Shoot(ray, bullet, w.await)
	return nil
}

// Strike gives one piece or mover a blow of some joules, as a hammer would, where its surface is nearest a point. A sledgehammer's is about 400.
// The piece has a [Struck] event, and is pushed if it is loose. It shatters if it can; a part may be knocked out of its structure;
// and a wall loses a chip to each blow, as by [World.Carve], until it has a hole.
//
// If a cut or a break of the piece is under way, that lands first, and the blow falls on the nearest of its pieces.
func (w *World) Strike(piece ID, point, direction mgl32.Vec3, energy float32) error {
	w.start()
	if err := checkBlow(point, direction, energy); err != nil {
		return fmt.Errorf("the blow can't be struck: %w", err)
	}
	w.structures.Regroup()
	b := w.bodies.Find(w.ground.Lay(piece.key))
	if b == nil || b.PieceID() != b.ID || b.Role == store.Sensor || b.Role == store.Compound {
		return ErrNoPiece
	}
	if told := len(w.bodies.Events); w.await([]*store.Body{b}) && w.bodies.Find(b.ID) == nil {
		b = w.nearestChild(b.ID, w.bodies.Events[told:], geom.From(point))
	}
	if b != nil && b.Phase != store.Disabled {
		w.weapons.Strike(b, geom.From(point), geom.From(direction).Unit(), float64(energy))
		w.structures.Regroup()
	}
	return nil
}

// nearestChild returns the piece that is nearest a point, of those that some events say a whole became. It is nil if all are dust.
func (w *World) nearestChild(whole store.ID, events []store.Event, point geom.Vec) (nearest *store.Body) {
	least := math.Inf(1)
	for _, e := range events {
		for _, id := range e.Children {
			child := w.bodies.Find(id)
			if e.Piece != whole || child == nil {
				continue
			}
			if gap := w.sight.Nearest(child, point, geom.Vec{}).Point.Sub(point).Len(); gap < least {
				nearest, least = child, gap
			}
		}
	}
	return nearest
}

func checkBlow(point, direction mgl32.Vec3, energy float32) error {
	switch {
	case !finite(point, direction) || direction == (mgl32.Vec3{}):
		return errors.New("its point and direction must be finite, and the direction not zero")
	case !(energy > 0 && energy <= hardestBlow):
		return fmt.Errorf("its energy is %g J; that must be above zero and at most %g", energy, float64(hardestBlow))
	}
	return nil
}
