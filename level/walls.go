package level

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/slicer"
)

const (
	// leastRoom is the radius, in metres at life size, of the ball that has as much volume for its area as the smallest room.
	leastRoom = 0.85
	// thickestWall is a share of a room's own such radius.
	thickestWall = 0.125
	// densestHouse is the kg in each m³ of the bounds of walls around a room. Real ones have doors, windows and hollows.
	densestHouse = 350
)

// room returns the radius of the ball that has as much volume for its area as a solid.
func (s solid) room() float32 { return float32(3 * s.mesh.Volume() / s.mesh.Area()) }

// isLump reports whether a solid is the crown of a tree, a mound, or a rock, which has few faces that are upright or level.
func (s solid) isLump() bool {
	const slant, angularShare = 0.05, 0.35
	switch s.material.Name {
	case fracture.Foliage().Name, fracture.Earth().Name:
		return true
	case fracture.Stone().Name, fracture.Ice().Name:
	default:
		return false
	}
	// Any of the mesh's axes may be the upright one.
	var angular [3]float32
	for t := range trianglesOf(s.mesh) {
		area := fmath.Len(t.facing())
		for axis, along := range t.facing() {
			if along = mgl32.Abs(along); along < slant*area || along > (1-slant*slant)*area {
				angular[axis] += area
			}
		}
	}
	return float64(slices.Max(angular[:])) < angularShare*s.mesh.Area()
}

// hollow cuts each panel of a filled solid off a thickness behind all that was drawn of it. That leaves walls around a
// room, at a cost that follows the triangles: moving a detailed surface inward would make it cross itself without end.
func hollow(panels []solid, thickness float32) {
	for i := range panels {
		p := &panels[i]
		looks := p.mesh.Materials()
		var drawn []triangle
		var outward mgl32.Vec3
		for t, material := range trianglesOf(p.mesh) {
			if !looks[material].Interior {
				drawn, outward = append(drawn, t), outward.Add(t.facing())
			}
		}
		back := slicer.Plane{Normal: fmath.Normalize(outward), Offset: math.MaxFloat32}
		for _, t := range drawn {
			back.Offset = min(back.Offset, fmath.Dot(t[0], back.Normal), fmath.Dot(t[1], back.Normal), fmath.Dot(t[2], back.Normal))
		}
		back.Offset -= thickness
		// One that faces no way in particular stays whole.
		if cut, err := slicer.Cut(p.mesh, back, &slicer.Options{MaxPieces: 2}); err == nil && cut.Pieces[0].Side == slicer.Front {
			p.mesh = cut.Pieces[0].Mesh
		}
	}
}

// lighten has the panels of a solid weigh what they stand for. A roof that is drawn as a slab is
// tiles on battens, steel is plate on a frame, and walls around a room are no denser than a house.
func (s solid) lighten(panels []solid, hasRoom bool, scale float32) {
	var volume float64
	for _, p := range panels {
		volume += p.mesh.Volume()
	}
	filled, sheet := 1.0, s.mesh.Area()/2
	switch s.material.Name {
	case fracture.RoofTile().Name, fracture.Glass().Name:
		filled = float64(s.wall) * sheet / volume
	case fracture.Steel().Name:
		filled = 2 * matter.PlateThickness * float64(scale) * sheet / volume
	}
	size := boxOf(s.mesh).size()
	if hasRoom || min(size.Elem()) > 2*leastRoom*scale && volume < float64(s.wall)*s.mesh.Area() {
		filled = min(filled, densestHouse*float64(size[0]*size[1]*size[2])/(volume*s.material.Density))
	}
	for i := range panels {
		panels[i].filled = min(filled, 1)
	}
}
