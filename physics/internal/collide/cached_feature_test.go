package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// widestGap tries every axis that can part two hulls.
func widestGap(k *Collider) float64 {
	a, b, widest := k.a.Hull, k.b.Hull, -tuning.Unlimited
	for _, plane := range a.Planes {
		widest = max(widest, k.gapAlong(plane.Normal))
	}
	for _, plane := range b.Planes {
		widest = max(widest, k.gapAlong(k.axes.Apply(plane.Normal).Neg()))
	}
	for _, e := range a.Edges {
		for _, f := range b.Edges {
			axis := a.Points[e.To].Sub(a.Points[e.From]).Cross(k.axes.Apply(b.Points[f.To].Sub(b.Points[f.From]))).Unit()
			widest = max(widest, k.gapAlong(axis), k.gapAlong(axis.Neg()))
		}
	}
	return widest
}

func TestACachedFeatureIsTheNearest(t *testing.T) {
	const margin = 0.02
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom.Vec { return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }
	shard := func() *shape.Part {
		points := make([]geom.Vec, 12)
		for i := range points {
			points[i] = random().Mul(geom.V(0.2, 0.1, 0.03))
		}
		part := shape.PartOf(hull.New(points, len(points)))
		return &part
	}
	var k Collider
	reused := map[featureKind]int{}
	for range 40 {
		a, b := shard(), shard()
		centre, rotation := random().Scale(0.1), geom.NoTurn().Turned(random())
		for step := range 20 {
			last := k.feature
			k.begin(a, b, centre, rotation, margin, geom.Vec{})
			inA := simd.Placement{Axes: k.axes, Origin: k.fromB(geom.Vec{})}
			inA.Apply(k.points[:], b.Hull.Points)
			slack := 2 * tuning.AxisShare * margin
			if step > 0 {
				k.feature = last
			}
			if k.tryCachedFeature(-tuning.Unlimited) {
				reused[last.kind]++
				if last.kind == edgeCross {
					slack += max(0, -k.gap)
				}
			} else {
				k.feature = feature{}
				k.separateHulls(-tuning.Unlimited, tuning.Unlimited)
			}
			if want := widestGap(&k); k.gap < want-slack || k.gap > want+1e-6 {
				t.Fatalf("%+v gives a gap of %g, want %g", k.feature, k.gap, want)
			}
			// B rolls over A, a little above or below its surface.
			centre = centre.AddScaled(k.normal, -k.gap).AddScaled(random(), 0.003)
			rotation = rotation.Turned(random().Scale(0.03))
		}
	}
	if min(reused[faceOfA], reused[faceOfB], reused[edgeCross]) < 20 {
		t.Errorf("too few features of some kind were reused: %v", reused)
	}
}
