package carving

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Small holes leave the hulls alone until they add up to this many m³, this many m² of
// a thin wall, or this share of the piece. Then it gets new ones in the background.
const mostWear, mostWornArea, mostWornShare = 0.01, 0.05, 0.1

// mostOpenings is how many large holes a piece remembers. New hulls leave any older ones open too, but follow them less closely.
const mostOpenings = 12

// toolHulls gives the collider of a tool, which is fitted only once some piece needs it. The result may be nil.
type toolHulls func() *physics.Shape

// noHulls is for a tool that is too small for them to follow.
func noHulls() *physics.Shape { return nil }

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

// fitHulls gives shapes to the pieces of a prop, of which a tool, whose shape may be nil, took some m³. The heaviest comes first. It keeps
// the prop's hulls, less the room that the tool and the other pieces take, so a small hole changes none.
func fitHulls(whole *store.Body, pieces []*prop.Geometry, tool *physics.Shape, taken float64) {
	if len(pieces) == 0 || pieces[0].Size() < whole.DustSize {
		return
	}
	heir, shape, worn := pieces[0], whole.Shape, whole.Worn+taken
	heir.Openings = whole.Openings
	subtract := func(other *physics.Shape, holes physics.Holes) {
		left, followed := shape.Subtract(other, holes)
		if left != shape {
			heir.Openings = append(slices.Clip(heir.Openings[max(len(heir.Openings)+1-mostOpenings, 0):]), other)
		}
		shape, worn = left, worn-followed
	}
	parted, holes := len(pieces) > 1 && isLarge(pieces[1], whole), physics.LargeHoles
	if parted {
		holes = physics.AllHoles // or the pieces would rest on what fills the kerf
	}
	subtract(tool, holes)
	carved := shape
	for _, g := range pieces[1:] {
		if g.Size() >= whole.DustSize {
			refit(whole, g, carved, tool)
		}
		worn += float64(g.Mass.Total) / whole.Material.Density
		subtract(g.Shape, physics.LargeHoles)
	}
	if shape != whole.Shape || parted {
		shape = shape.Trim(heir.Mesh)
	}
	heir.Shape, heir.LooseFit, heir.Worn = shape, whole.LooseFit, max(worn, 0)
	if shape == nil {
		refit(whole, heir, nil, tool)
	}
	splintered := heir.Shape != whole.Shape && heir.Shape.PartCount() > 2*prop.MostCarvedHulls
	heir.LooseFit = heir.LooseFit || splintered || isWornOut(heir, whole.Material.Density)
}

func isWornOut(g *prop.Geometry, density float64) bool {
	size := g.Bounds.Size()
	volume, face := float64(g.Mass.Total)/density, max(size.X*size.Y, size.Y*size.Z, size.Z*size.X)
	return g.Worn > min(mostWear, volume*min(mostWornArea/face, mostWornShare))
}

// refit gives a piece its own part of a larger shape, which may be nil, or else a few new hulls. Those keep out of the tool too.
func refit(whole *store.Body, g *prop.Geometry, larger, tool *physics.Shape) {
	shape, good := larger.Fit(g.Mesh, whole.CarvedHulls(g, larger))
	outside, _ := shape.Subtract(tool, physics.LargeHoles)
	g.Shape, g.LooseFit = cmp.Or(outside, shape), !good
}

// isLarge reports whether a piece is more than a crumb of a whole.
func isLarge(piece *prop.Geometry, whole *store.Body) bool {
	return piece.Size() > min(0.1, whole.Size()/5)
}
