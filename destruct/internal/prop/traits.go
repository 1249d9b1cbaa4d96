// Package prop describes what a piece is made of: the traits that it inherits, and its mesh, mass and hulls.
// None of it changes once it is made, so it may be made and read on any goroutine.
package prop

import (
	"cmp"
	"math"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// A crack that hasn't opened still holds by its roughness, with these shares of the material's strength.
const seamTension, seamShear, seamCompression = 0.25, 0.5, 10

// Traits are what every piece of a prop inherits.
type Traits struct {
	Tag      uint64
	Data     any    `state:"local"`
	DataOf   uint64 // if there is Data: the ID of the prop that was given it, by which a save asks for it back
	Material fracture.Material
	Anchors  []geom.Box
	Filter   physics.Filter

	Scenery, Platform, Rooted, Unbreakable, Watched bool
	Joined                                          bool // it is a part of one prop, and so breaks even while a compound carries it

	Cushion              float64
	MaxHulls             int
	DustSize             float32
	Damping, SpinDamping float32
	Locked               physics.Axes
}

// Supports returns the parts of the anchors that a piece's bounds reach.
func (t *Traits) Supports(bounds geom.Box) []geom.Box {
	var boxes []geom.Box
	for _, anchor := range t.Anchors {
		if anchor.Overlaps(bounds) {
			boxes = append(boxes, geom.Box{Min: anchor.Min.Max(bounds.Min), Max: anchor.Max.Min(bounds.Max)})
		}
	}
	return boxes
}

// InteriorFor returns the look of a mesh's cut faces, or nil if the slicer's own choice is right.
func (t *Traits) InteriorFor(m *mesh.Mesh) *mesh.Material {
	_, hasOwn := interior.Of(m)
	if hasOwn || t.Material.Interior == (mesh.Material{}) {
		return nil
	}
	return &t.Material.Interior
}

// Seam returns the mortar that the cracks around a hole amount to.
func (t *Traits) Seam() *statics.Mortar {
	strength := cmp.Or(t.Material.Strength, math.Inf(1))
	return &statics.Mortar{Tension: seamTension * strength, Shear: seamShear * strength, Compression: seamCompression * strength, Friction: t.Material.Friction}
}

// OpenSeam returns what lies between pieces that only bear on each other.
func (t *Traits) OpenSeam() *statics.Mortar {
	return &statics.Mortar{Compression: t.Seam().Compression, Friction: t.Material.Friction}
}
