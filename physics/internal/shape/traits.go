package shape

import (
	"cmp"
	"math"
	"slices"
)

// Filter is the layers that something is in, and those that it ignores.
type Filter struct {
	Layers, Ignores uint32
	Nests           bool // it passes through another that does, if they begin inside each other
}

// Meets reports whether things with these filters collide.
func (f Filter) Meets(other Filter) bool {
	return f.Ignores&cmp.Or(other.Layers, 1) == 0 && other.Ignores&cmp.Or(f.Layers, 1) == 0
}

// Traits are what a part has in place of its body's.
type Traits struct {
	Friction, Restitution float64
	Filter                Filter
}

func (t *Traits) damaged() bool {
	return t != nil && !(t.Friction >= 0 && t.Friction <= math.MaxFloat32 && t.Restitution >= 0 && t.Restitution <= 1)
}

// WithTraits returns a shape whose parts from one source have other traits. It shares the hulls.
func (s *Shape) WithTraits(source int32, traits *Traits) *Shape {
	changed := *s
	changed.Parts, changed.Varied = slices.Clone(s.Parts), false
	for i := range changed.Parts {
		if changed.Parts[i].Source == source {
			changed.Parts[i].Traits = traits
		}
		changed.Varied = changed.Varied || changed.Parts[i].Traits != nil
	}
	return &changed
}
