package matter

import (
	"slices"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// colouredThrough are the materials whose inside is as their outside is, whatever colour that may be.
var colouredThrough = []string{"glass", "stone", "concrete", "earth", "plastic", "rubber", "foliage"}

// Inside returns how the cuts look in a piece of one of the Objects, given the index of its choice. Parts have that look already.
func (m *Makeup) Inside(object, choice int, piece *mesh.Mesh) mesh.Material {
	fillings := m.Objects[object].fillings(0)
	return m.inside(fillings[choice], piece, m.Objects[object].source.Mesh, fillings)
}

// inside puts a mesh's own interior first: the one of the piece's material, if it has several.
func (m *Makeup) inside(f filling, piece, whole *mesh.Mesh, fillings []filling) mesh.Material {
	var own []mesh.Material
	for i, material := range poly.MaterialsOf(whole) {
		switch {
		case !material.Interior || slices.Contains(own, material):
		case fillings[i].material == f.material:
			return material
		default:
			own = append(own, material)
		}
	}
	look := f.material.Interior
	switch {
	case len(own) == 1:
		return own[0]
	case f.basis == ByDefault || look == mesh.Material{}:
		return m.sampler.FromSurface(piece)
	case f.basis < ByRule && slices.Contains(colouredThrough, f.material.Name):
		surface := m.sampler.FromSurface(piece)
		surface.Name, surface.Roughness = look.Name, look.Roughness
		return surface
	case look.Color[3] < 1: // see-through faces on an opaque model would look like holes
		surface := m.sampler.FromSurface(piece)
		look.Color[3], look.Transmission = surface.Color[3], surface.Transmission
	}
	return look
}
