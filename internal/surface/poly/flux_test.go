package poly

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestFluxSumsAgreeWithThePortableLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() geom.Vec { return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	for groups := range 20 {
		triangles, origin := make([][3]Point, groups*laneCount), draw()
		for i := range triangles {
			triangles[i] = [3]Point{Round(draw()), Round(draw()), Round(draw())}
		}
		var got, want fluxSums
		got.add(triangles, &origin)
		want.addPortable(triangles, &origin)
		if got != want {
			t.Fatalf("%d triangles sum to %v, want %v", len(triangles), got, want)
		}
	}
}

func TestAPrismHasTheMomentsOfItsFormula(t *testing.T) {
	const height = 3
	for sides := 3; sides <= 9; sides++ {
		var p Patch
		var bottom, top []Corner
		addFace := func(ring ...Corner) {
			p.Corners = append(p.Corners, ring...)
			p.Faces = append(p.Faces, Face{End: int32(len(p.Corners))})
		}
		turn := 2 * math.Pi / float64(sides)
		for i := range sides {
			y, x := math.Sincos(turn * float64(i))
			p.Points = append(p.Points, Round(geom.V(x, y, 0)), Round(geom.V(x, y, height)))
			low, next := int32(2*i), int32(2*(i+1)%(2*sides))
			addFace(Corner{Point: low}, Corner{Point: next}, Corner{Point: next + 1}, Corner{Point: low + 1})
			bottom = append(bottom, Corner{Point: int32(2 * (sides - 1 - i))})
			top = append(top, Corner{Point: low + 1})
		}
		addFace(bottom...)
		addFace(top...)
		p.Box = BoundPoints(p.Points)

		m := SolidMoments([]*Patch{&p}, geom.V(1, 2, -1))
		across := (2 + math.Cos(turn)) / 12
		off := m.Spread().Add(geom.Diagonal(across, across, height*height/12.0).Scale(-1))
		volume := height * float64(sides) * math.Sin(turn) / 2
		worst := max(math.Abs(m.Zeroth-volume), m.Centre().Sub(geom.V(0, 0, height/2.0)).Len(), off.X.Len(), off.Y.Len(), off.Z.Len())
		if !(worst < 1e-6) {
			t.Errorf("%d sides: volume %v, centre %v and spread %v are off by %v", sides, m.Zeroth, m.Centre(), m.Spread(), worst)
		}
	}
}
