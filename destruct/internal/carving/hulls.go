package carving

import (
	"sync"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Small holes leave the hulls alone until they add up to this many m³, or this share of the piece. Then it gets new ones in the background.
const mostWear, mostWearShare = 0.01, 0.1

// toolHulls gives the collider of a tool, which is fitted only once some piece needs it. The result may be nil.
type toolHulls func() *physics.Shape

func hullsOf(tool *mesh.Mesh) toolHulls {
	return sync.OnceValue(func() *physics.Shape {
		shape, _ := physics.Decompose(tool, 0) // one that is out of range changes hulls only by wear
		return shape
	})
}

func (h toolHulls) at(pose geom.Pose) toolHulls {
	return func() *physics.Shape {
		moved, _ := physics.Compound(physics.Part{Shape: h(), Position: pose.Position.Vec3(), Rotation: pose.Rotation.Quat32()})
		return moved
	}
}

// fitHulls gives shapes to the pieces of a prop, of which a tool took some m³. The heaviest comes first. It keeps
// the prop's hulls, less the room that the tool and the other pieces take, so a small hole changes none.
func fitHulls(whole *store.Body, pieces []*prop.Geometry, tool toolHulls, taken float64) {
	if len(pieces) == 0 || pieces[0].Size() < whole.DustSize {
		return
	}
	heir, shape, worn := pieces[0], whole.Shape, whole.Worn+taken
	subtract := func(other *physics.Shape, holes physics.Holes) {
		var followed float64
		shape, followed = shape.Subtract(other, holes)
		worn -= followed
	}
	parted := len(pieces) > 1 && isLarge(pieces[1], whole)
	switch {
	case tool != nil && parted:
		subtract(tool(), physics.AllHoles) // or the pieces would rest on what fills the kerf
	case tool != nil:
		subtract(tool(), physics.LargeHoles)
	}
	carved := shape
	for _, g := range pieces[1:] {
		if g.Size() >= whole.DustSize {
			whole.Refit(g, carved)
		}
		worn += float64(g.Mass.Total) / whole.Material.Density
		subtract(g.Shape, physics.LargeHoles)
	}
	heir.Shape, heir.LooseFit, heir.Worn = shape, whole.LooseFit, max(worn, 0)
	if shape == nil || parted && heir.Bounds != whole.Bounds {
		whole.Refit(heir, shape)
	}
	volume := float64(heir.Mass.Total) / whole.Material.Density
	heir.LooseFit = heir.LooseFit || heir.Worn > min(mostWear, mostWearShare*volume) || heir.Shape.PartCount() > 2*prop.MostCarvedHulls
}

// isLarge reports whether a piece is more than a crumb of a whole.
func isLarge(piece *prop.Geometry, whole *store.Body) bool {
	return piece.Size() > min(0.1, whole.Size()/5)
}
