package fracture

// Check reports what is wrong with a material that was put together by hand.
func (m Material) Check() error { return m.check() }
