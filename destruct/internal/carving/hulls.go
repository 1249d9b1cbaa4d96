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

// fitHulls gives shapes to the pieces of a prop, of which a tool, whose shape may be nil, took some m³. The widest keeps the prop's hulls,
// less the room that the tool and the other pieces take. So a small hole changes none, and a frame is clear of the plug that is cut from it.
func fitHulls(whole *store.Body, pieces []*prop.Geometry, tool *physics.Shape, taken float64) {
	others := slices.Clone(pieces)
	slices.SortStableFunc(others, func(a, b *prop.Geometry) int { return cmp.Compare(b.Bounds.Size().Len(), a.Bounds.Size().Len()) })
	if len(others) == 0 || others[0].Size() < whole.DustSize {
		return
	}
	frame, others := others[0], others[1:]
	frame.Shape, frame.LooseFit, frame.Worn, frame.Openings = whole.Shape, whole.LooseFit, whole.Worn+taken, whole.Openings
	parted := len(others) > 0 && isLarge(others[0], whole)
	if parted {
		open(frame, tool, physics.AllHoles) // or the pieces would rest on what fills the kerf
	} else {
		open(frame, tool, physics.LargeHoles)
	}
	carved := frame.Shape
	for _, g := range others {
		if g.Size() >= whole.DustSize {
			refit(whole, g, carved, tool)
		}
		frame.Worn += float64(g.Mass.Total) / whole.Material.Density
		if isLarge(g, whole) {
			open(frame, g.Shape, physics.LooseHoles)
		}
	}
	if frame.Shape != whole.Shape || parted {
		frame.Shape = frame.Shape.Trim(frame.Mesh)
	}
	if frame.Shape == nil {
		refit(whole, frame, nil, tool)
	}
	splintered := frame.Shape != whole.Shape && frame.Shape.PartCount() > 2*prop.MostCarvedHulls
	frame.LooseFit = frame.LooseFit || splintered || isWornOut(frame, whole.Material.Density)
}

// open takes a shape, which may be nil, out of a piece's hulls.
func open(g *prop.Geometry, hole *physics.Shape, holes physics.Holes) {
	left, followed := g.Shape.Subtract(hole, holes)
	if left != g.Shape {
		g.Openings = append(slices.Clip(g.Openings[max(len(g.Openings)+1-mostOpenings, 0):]), hole)
	}
	g.Shape, g.Worn = left, max(g.Worn-followed, 0)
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
