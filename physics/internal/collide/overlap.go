package collide

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
)

// Overlaps reports whether a part of each of two bodies share a point.
func (k *Collider) Overlaps(a, b *rigid.Body, partA, partB *shape.Part) bool {
	if Leads(partB, partA) {
		a, b, partA, partB = b, a, partB, partA
	}
	if partB.Surface != nil {
		return false
	}
	k.begin(partA, partB, a.ToLocal(b.ToWorld(partB.Centre)), a.Rotation.Inverse().Mul(b.Rotation), 0, geom.Vec{})
	if partA.Surface != nil {
		return k.overlapsSurface()
	}
	k.separate(0)
	return k.gap <= 0
}

func (k *Collider) overlapsSurface() (met bool) {
	s := k.a.Surface
	s.Tree.Overlapping(k.placeB(), func(item int) bool {
		var f shape.Facet
		// A facet only knows how far things are from its front.
		f.Load(&s.Triangles[item])
		if f.Height(k.centre) < 0 {
			f.Points[1], f.Points[2], f.Normal = f.Points[2], f.Points[1], f.Normal.Neg()
		}
		f.FindSides()
		_, gap := k.separateFacet(&f, 0)
		met = met || gap <= 0
		return !met
	})
	return met
}
