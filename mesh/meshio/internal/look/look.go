// Package look has the conventions for materials that formats share, and makes textures from others.
package look

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Alike reports whether two textures lie on a surface in the same way.
func Alike(a, b *mesh.Texture) bool { return a.UVSet == b.UVSet && a.Transform == b.Transform }

// Untinted returns a material that shows a texture or vertex colours as they are.
func Untinted() mesh.Material {
	material := mesh.DefaultMaterial()
	material.Color = mgl32.Vec4{1, 1, 1, 1}
	return material
}

// LeadingTexture is the one that shows most, whose mapping a format with one set of UVs follows. It may be nil.
func LeadingTexture(m *mesh.Material) *mesh.Texture {
	return cmp.Or(m.Texture, m.EmissiveTexture, m.NormalTexture, m.MetallicRoughnessTexture)
}

// NearlyZero stands for a stated zero, in the fields where zero means one.
const NearlyZero = math.SmallestNonzeroFloat32

// FactorOf takes a factor that the file may state to a field where zero means one.
func FactorOf(stated *float32) float32 {
	if stated == nil || *stated == 1 {
		return 0
	}
	return cmp.Or(*stated, NearlyZero)
}

// TransformedUV keeps its result finite.
func TransformedUV(m *mgl32.Mat3, uv mgl32.Vec2) (moved mgl32.Vec2) {
	for axis := range moved {
		exact := float64(float64(m[axis])*float64(uv[0])) + float64(float64(m[3+axis])*float64(uv[1])) + float64(m[6+axis])
		moved[axis] = Finite32(exact)
	}
	return moved
}

// Finite32 rounds a number to the nearest float32 that is finite.
func Finite32(x float64) float32 { return float32(geom.Clamp(x, -math.MaxFloat32, math.MaxFloat32)) }

// StatedFactor undoes [FactorOf].
func StatedFactor(factor float32) *float32 {
	switch factor {
	case 0:
		return nil
	case NearlyZero:
		return new(float32)
	}
	return &factor
}
