package rigid

import "github.com/sunder/sunder/physics/internal/shape"

// Filter is the layers that a body is in, and those that it ignores.
type Filter = shape.Filter

// FilterOf returns what one of the body's parts collides with. It reads the part only if it must.
func (b *Body) FilterOf(part *shape.Part) Filter {
	if b.Varied && part.Traits != nil {
		return part.Traits.Filter
	}
	return b.Filter
}

// TraitsOf returns those that hold for one of the body's parts.
func (b *Body) TraitsOf(part *shape.Part) shape.Traits {
	if b.Varied && part.Traits != nil {
		return *part.Traits
	}
	return shape.Traits{Friction: b.Friction, Restitution: b.Restitution, Filter: b.Filter}
}
