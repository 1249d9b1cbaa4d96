package gltf

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

// glossiness is a material in the older specular-glossiness terms. Many viewers no longer read those, so
// besides passing through they are converted, by solving for the metalness that gives the same brightness.
type glossiness struct {
	diffuse, specular       mgl32.Vec4 // their fourth numbers are opacity and glossiness
	diffuseMap, specularMap *mesh.Texture
}

func (r *reader) fromGlossiness(m *mesh.Material, extension jsonObject, texture textureReader) {
	stated := struct {
		DiffuseFactor                             mgl32.Vec4
		SpecularFactor                            mgl32.Vec3
		GlossinessFactor                          float32
		DiffuseTexture, SpecularGlossinessTexture *textureInfoJSON
	}{DiffuseFactor: mgl32.Vec4{1, 1, 1, 1}, SpecularFactor: mgl32.Vec3{1, 1, 1}, GlossinessFactor: 1}
	recode(extension, &stated)
	g := glossiness{stated.DiffuseFactor, stated.SpecularFactor.Vec4(stated.GlossinessFactor), texture(stated.DiffuseTexture), texture(stated.SpecularGlossinessTexture)}
	if g.diffuseMap == nil && m.Texture != nil && g.diffuse.Vec3() != (mgl32.Vec3{}) {
		g.diffuseMap = m.Texture
	}
	// Exporters leave the default, a white mirror, on materials that only ever had a diffuse colour.
	if g.specularMap == nil && extension["specularFactor"] == nil {
		g.specular = mgl32.Vec4{3: g.specular[3]}
	}
	if r.converted[g] == nil {
		r.converted[g] = g.convert(r.Source)
	}
	to := r.converted[g]
	m.Color, m.Metallic, m.Roughness = to.Color, to.Metallic, to.Roughness
	m.Texture, m.MetallicRoughnessTexture, m.MetallicUnstated = to.Texture, to.MetallicRoughnessTexture, false
}

// dielectric is the share of light that a surface which is not metal reflects.
const dielectric = 0.04

func brightness(c mgl32.Vec3) float32 {
	return float32(math.Sqrt(float64(float32(0.299*c[0]*c[0]) + float32(0.587*c[1]*c[1]) + float32(0.114*c[2]*c[2]))))
}

// metalOf finds the metalness m and base colour c for which diffuse light is (1 − m)(1 − dielectric)·c
// and specular light is (1 − m)·dielectric + m·c. In brightness, that is a quadratic in m.
func metalOf(diffuse, specular mgl32.Vec3) (base mgl32.Vec3, metallic float32) {
	shine := brightness(specular)
	if shine <= dielectric {
		return diffuse, 0
	}
	diffuse = fmath.Scale(diffuse, (1-max(specular[0], specular[1], specular[2]))/(1-dielectric))
	b, c := brightness(diffuse)+shine-2*dielectric, dielectric-shine
	metallic = geom.Clamp((float32(math.Sqrt(float64(float32(b*b)-float32(4*dielectric*c))))-b)/(2*dielectric), 0, 1)
	for i := range base {
		base[i] = geom.Clamp(diffuse[i]+specular[i]-float32((1-metallic)*dielectric), 0, 1)
	}
	return base, metallic
}

func (g glossiness) convert(from *input.Source) *mesh.Material {
	for i := range 4 {
		g.diffuse[i], g.specular[i] = geom.Clamp(g.diffuse[i], 0, 1), geom.Clamp(g.specular[i], 0, 1)
	}
	plain := &mesh.Material{Color: g.diffuse, Texture: g.diffuseMap, Roughness: 1 - g.specular[3]}
	switch {
	case g.diffuseMap == nil && g.specularMap == nil:
		base, metallic := metalOf(g.diffuse.Vec3(), g.specular.Vec3())
		plain.Color, plain.Metallic = base.Vec4(g.diffuse[3]), metallic
		return plain
	case g.specularMap == nil && brightness(g.specular.Vec3()) <= dielectric:
		return plain
	case g.diffuseMap != nil && g.specularMap != nil && !look.Alike(g.diffuseMap, g.specularMap):
		return plain
	}
	converted, err := g.convertMaps(from)
	if err != nil {
		from.Warn("a specular-glossiness material was taken as not metal: %v", err)
		return plain
	}
	return converted
}

func (g glossiness) convertMaps(from *input.Source) (*mesh.Material, error) {
	if err := from.AffordTexels(g.diffuseMap, g.specularMap); err != nil {
		return nil, err
	}
	maps, size, err := look.Open(g.diffuseMap, g.specularMap)
	if err != nil {
		return nil, err
	}
	colors, finishes := image.NewNRGBA(size), image.NewNRGBA(size)
	look.EachTexel(size, func(x, y int) {
		diffuse, specular := look.LinearOf(maps[0].At(x, y), g.diffuse), look.LinearOf(maps[1].At(x, y), g.specular)
		base, metallic := metalOf(diffuse.Vec3(), specular.Vec3())
		colors.SetNRGBA(x, y, color.NRGBA{look.ScreenLevel(base[0]), look.ScreenLevel(base[1]), look.ScreenLevel(base[2]), look.Level(diffuse[3])})
		finishes.SetNRGBA(x, y, color.NRGBA{math.MaxUint8, look.Level(1 - specular[3]), look.Level(metallic), math.MaxUint8})
	})
	like := cmp.Or(g.diffuseMap, g.specularMap)
	return &mesh.Material{
		Color: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1,
		Texture: look.TextureLike(like, "_base", colors), MetallicRoughnessTexture: look.TextureLike(like, "_metal_rough", finishes),
	}, nil
}
