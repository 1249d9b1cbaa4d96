package statics

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestABeamBendsAsCalculated(t *testing.T) {
	const length, depth, width, mass, g = 4.0, 0.1, 0.2, 40.0, 10.0
	const modulus = width * depth * depth / 6
	end := func(x float64) Bond {
		face := []geom.Vec{geom.V(x, -depth/2, -width/2), geom.V(x, depth/2, -width/2), geom.V(x, depth/2, width/2), geom.V(x, -depth/2, width/2)}
		if x < 0 {
			slices.Reverse(face)
		}
		return Bond{B: Ground, Section: NewSection(face), Mortar: &Mortar{Tension: 1e12, Shear: 1e12, Compression: 1e12}}
	}
	inertia := geom.Diagonal(depth*depth+width*width, length*length+width*width, length*length+depth*depth).Scale(mass / 12)
	for name, c := range map[string]struct {
		bonds  []Bond
		loads  []Load
		moment float64
	}{
		"a cantilever's weight": {[]Bond{end(-2)}, nil, mass * g * length / 2},
		"a load at its tip":     {[]Bond{end(2)}, []Load{{Point: geom.V(-2, 0, 0), Force: geom.V(0, -1000, 0)}}, mass*g*length/2 + 1000*length},
		"a load in mid-span":    {[]Bond{end(-2), end(2)}, []Load{{Force: geom.V(0, -1000, 0)}}, mass*g*length/8 + 1000*length/4},
	} {
		island := &Island{Parts: []Part{{Key: 7, Mass: mass, Inertia: inertia}}, Bonds: c.bonds, Grounded: true}
		loading := Loading{Gravity: geom.V(0, -g, 0), Loads: c.loads}
		island.Solve(loading, 1e-6)
		// A clamp's moment is taken up over the first span.
		if beams := island.Beams(loading); len(beams) != 1 || math.Abs(beams[0].Stress*modulus/c.moment-1) > 0.12 {
			t.Errorf("%s: the beams are %+v, and the stress should be %g", name, beams, c.moment/modulus)
		}
	}
	block := &Island{Parts: []Part{{Mass: 1, Inertia: geom.Diagonal(1, 2, 2)}}, Bonds: []Bond{end(1)}, Grounded: true}
	if len(block.Beams(Loading{})) != 0 {
		t.Error("a block is a beam")
	}
}
