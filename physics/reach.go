package physics

// Reach returns the radius of a ball around the shape's origin that holds all of it. It is zero for a nil shape.
func (s *Shape) Reach() float32 {
	if s.inner() == nil {
		return 0
	}
	var reach float64
	for i := range s.geometry.Parts {
		reach = max(reach, s.geometry.Parts[i].Centre.Len()+s.geometry.Parts[i].Outer)
	}
	return float32(reach)
}
