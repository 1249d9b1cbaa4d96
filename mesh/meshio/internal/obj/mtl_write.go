package obj

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// mtlWriter builds a library's text, and keeps its first error.
type mtlWriter struct {
	to       *output.Save
	text     []byte
	fault    error
	finishes map[*mesh.Texture]*[2]finishMap
}

// writeMTL stores each distinct material of a save once, and returns the name that it gave each.
func writeMTL(to *output.Save) (file string, names map[mesh.Material]string, err error) {
	names, taken := map[mesh.Material]string{}, naming.Set{}
	w := mtlWriter{to: to, text: []byte("# Written by Sunder\n" + linearMark + "\n"), finishes: map[*mesh.Texture]*[2]finishMap{}}
	for _, material := range output.MaterialsOf(output.LeavesOf(to.Pieces)) {
		names[material] = taken.Claim(naming.Label(material.Name, "material"))
		w.material(names[material], material)
	}
	if w.fault != nil {
		return "", nil, w.fault
	}
	file, err = to.Attach(naming.File(to.Stem, "materials"), ".mtl", w.text)
	return file, names, err
}

func (w *mtlWriter) statement(keyword string, numbers ...float32) {
	w.text = append(w.text, keyword...)
	for _, number := range numbers {
		w.text = lex.AppendNumber(w.text, number)
	}
	w.text = append(w.text, '\n')
}

func (w *mtlWriter) material(name string, m mesh.Material) {
	w.statement("\nnewmtl " + name)
	if m.EmissiveTexture.OnlyKTX2() { // without its map, the whole surface would glow
		m.Emissive = mgl32.Vec3{}
	}
	if m.Interior {
		w.statement(interiorMark)
		bakeTint(&m)
	}
	w.statement("Kd", geom.Clamp(m.Color[0], 0, 1), geom.Clamp(m.Color[1], 0, 1), geom.Clamp(m.Color[2], 0, 1))
	w.statement("Ks", 0.5, 0.5, 0.5) // Blender's value for glTF's 4%
	w.statement("d", m.Color[3])
	if m.Transmission > 0 {
		w.statement("Tf", m.Transmission, m.Transmission, m.Transmission)
	}
	if m.Emissive != (mgl32.Vec3{}) || m.EmissiveTexture != nil {
		w.statement("Ke", m.Emissive[:]...)
	}
	if m.AlphaCutoff > 0 {
		w.statement(cutoffMark, m.AlphaCutoff)
	}
	w.finish(&m)
	w.texture("map_Kd", &m, m.Texture)
	if m.Blend || m.AlphaCutoff > 0 {
		w.texture("map_d", &m, m.Texture)
	}
	w.texture("map_Ke", &m, m.EmissiveTexture)
	strength := ""
	if stated := look.StatedFactor(m.NormalScale); stated != nil {
		strength = string(lex.AppendNumber([]byte(" -bm"), *stated))
	}
	// Blender looks for normals under map_Bump, and most others under norm.
	w.texture("map_Bump"+strength, &m, m.NormalTexture)
	w.texture("norm"+strength, &m, m.NormalTexture)
	if m.OcclusionTexture != nil || m.Unlit || m.Extensions != nil {
		w.to.Warn("OBJ has no place for occlusion maps or most material extensions; glb and gltf keep them")
	}
}

// bakeTint multiplies the colour into the texture, as Blender shows a texture in place of the colour.
// An author's textures are left as they are.
func bakeTint(m *mesh.Material) {
	if m.Texture == nil || m.Color.Vec3() == (mgl32.Vec3{1, 1, 1}) {
		return
	}
	maps, size, err := look.Open(m.Texture)
	if err != nil {
		return
	}
	tinted := image.NewNRGBA(size)
	look.EachTexel(size, func(x, y int) {
		texel := maps[0].At(x, y)
		c := look.LinearOf(texel, m.Color)
		tinted.SetNRGBA(x, y, color.NRGBA{look.ScreenLevel(c[0]), look.ScreenLevel(c[1]), look.ScreenLevel(c[2]), texel.A})
	})
	m.Texture, m.Color = look.TextureLike(m.Texture, "", tinted), mgl32.Vec4{1, 1, 1, m.Color[3]}
}

// finishMap is the roughness or the metalness of a glTF texture, which holds both.
type finishMap struct {
	mean    float32
	texture *mesh.Texture // grey, or nil if it is the same everywhere
}

// finish writes a map's mean as the number, since that is all that many readers see.
func (w *mtlWriter) finish(m *mesh.Material) {
	maps := w.finishMaps(m.MetallicRoughnessTexture)
	roughness, metallic := m.Roughness*maps[0].mean, m.Metallic*maps[1].mean
	w.text = append(shininess.AppendNumber(append(w.text, "Ns"...), geom.Clamp(roughness, 0, 1)), '\n')
	w.statement("Pr", roughness)
	w.statement("Pm", metallic)
	if metallic > 0 { // as Blender says it, where Pm is not known
		w.statement("Ka", metallic, metallic, metallic)
		w.statement("illum", illumMetal)
	} else {
		w.statement("illum", illumShiny)
	}
	// A map takes the number's place, so it is right only with a factor of one.
	if m.Roughness == 1 {
		w.texture("map_Pr", m, maps[0].texture)
	}
	if m.Metallic == 1 {
		w.texture("map_Pm", m, maps[1].texture)
	}
}

func (w *mtlWriter) finishMaps(packed *mesh.Texture) *[2]finishMap {
	if known := w.finishes[packed]; known != nil {
		return known
	}
	split := &[2]finishMap{{mean: 1}, {mean: 1}}
	w.finishes[packed] = split
	maps, size, err := look.Open(packed)
	if err != nil {
		w.to.Warn("the texture %q was left out: %v", packed.Name, err)
		split[1].mean = 0
	}
	if size.Empty() {
		return split
	}
	greys := [2]*image.Gray{image.NewGray(size), image.NewGray(size)}
	look.EachTexel(size, func(x, y int) {
		texel := maps[0].At(x, y)
		greys[0].SetGray(x, y, color.Gray{texel.G})
		greys[1].SetGray(x, y, color.Gray{texel.B})
	})
	for i, suffix := range [2]string{"_roughness", "_metallic"} {
		levels, sum := greys[i].Pix, 0.0
		for _, level := range levels {
			sum += float64(level)
		}
		split[i].mean = float32(sum / math.MaxUint8 / float64(len(levels)))
		if slices.Min(levels) < slices.Max(levels) {
			split[i].texture = look.TextureLike(packed, suffix, greys[i])
		}
	}
	return split
}

// texture writes nothing for nil.
func (w *mtlWriter) texture(keyword string, m *mesh.Material, t *mesh.Texture) {
	if !w.to.CanUse(t) {
		return
	}
	placement, fits := placementBetween(look.LeadingTexture(m), t)
	if !fits {
		w.to.Warn("the texture %q was left out: OBJ has one set of UVs, and can't turn a texture on it", t.Name)
		return
	}
	file, err := w.to.AttachTexture(t)
	if err != nil {
		w.fault = err
		return
	}
	w.text = append(w.text, keyword...)
	if t.Wrap == [2]mesh.Wrap{mesh.Clamp, mesh.Clamp} {
		w.text = append(w.text, " -clamp on"...)
	}
	if placement != unplaced {
		w.text = lex.AppendVector(append(w.text, " -s"...), placement.scale.Vec3(1))
		w.text = lex.AppendVector(append(w.text, " -o"...), placement.offset.Vec3(0))
	}
	w.statement(" " + file)
}

// placementBetween returns what takes the places in one texture to those in another, if MTL can say it.
func placementBetween(from, to *mesh.Texture) (_ uvPlacement, fits bool) {
	if look.Alike(from, to) {
		return unplaced, true
	}
	a, b := from.Transform.Mat3(), to.Transform.Mat3()
	var p uvPlacement
	for axis := range 2 {
		p.scale[axis] = b[4*axis] / a[4*axis]
		p.offset[axis] = b[6+axis] - float32(p.scale[axis]*a[6+axis])
	}
	unturned := from.Transform.Rotation == 0 && to.Transform.Rotation == 0
	return p.flipped(), unturned && from.UVSet == to.UVSet && geom.Finite(p.offset[:]...)
}
