package weapons

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/vec"
)

// mark is a point on a surface, and the unit direction in which a cut goes in there.
type mark struct{ Point, Way mgl32.Vec3 }

// section returns the outline of a slot at a mark. Aside reaches from the slot's middle to its wall.
// It starts some metres in front of the surface, to take in what stands proud of that.
func (m mark) section(aside mgl32.Vec3, proud, depth float32) []mgl32.Vec3 {
	near, far := fmath.AddScaled(m.Point, m.Way, -proud), fmath.AddScaled(m.Point, m.Way, depth)
	return []mgl32.Vec3{near.Sub(aside), near.Add(aside), far.Add(aside), far.Sub(aside)}
}

// carve takes the solid within some faces out of the world.
func (a *arsenal) carve(name string, faces []joinery.Face) {
	origin := faces[0].Corners[0]
	tool, err := joinery.Mesh(faces, origin)
	if err == nil {
		err = a.stage.World.Carve(tool, physics.State{Position: origin})
	}
	a.stage.Check(name, err)
}

// shove gives a velocity to what a cut around a mark may have freed: all that is loose, and lies in its wall within some metres.
// It tips each piece over too.
func (a *arsenal) shove(m mark, across float32, velocity mgl32.Vec3) {
	const deep = 0.5 // m from the mark
	for p := range a.stage.World.Pieces() {
		offset := p.Centre().Sub(m.Point)
		if p.Fixed || p.Alive || fmath.Len(offset) > across || mgl32.Abs(fmath.Dot(offset, m.Way)) > deep {
			continue
		}
		low, high := p.Mesh.Bounds()
		a.stage.World.ApplyImpulse(p.ID, fmath.Scale(velocity, p.Mass.Total), p.Centre().Add(vec.Up((high[1]-low[1])/12)))
	}
}
