package solid

func (m *maker) hollow(faces []face) []face { return faces }
