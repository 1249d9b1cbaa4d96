package meshio

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// mtlLibrary is the file that holds the materials of a whole save.
type mtlLibrary struct {
	file  string
	names map[mesh.Material]string
}

// mtl stores each distinct material once.
func (o *output) mtl() (_ *mtlLibrary, err error) {
	if o.library != nil {
		return o.library, nil
	}
	library, taken := &mtlLibrary{names: map[mesh.Material]string{}}, nameSet{}
	text := []byte("# Written by Sunder\n")
	for _, material := range materialsOf(leavesOf(o.pieces)) {
		library.names[material] = taken.claim(label(material.Name, "material"))
		if text, err = appendMaterial(text, o, library.names[material], material); err != nil {
			return nil, err
		}
	}
	if library.file, err = o.attach(fileName(o.stem, "materials"), ".mtl", text); err != nil {
		return nil, err
	}
	o.library = library
	return library, nil
}

func appendMaterial(text []byte, to *output, name string, m mesh.Material) ([]byte, error) {
	text = append(text, "\nnewmtl "+name+"\n"...)
	if m.Interior {
		text = append(text, interiorMark+"\n"...)
	}
	text = append(text, "Kd"...)
	for _, channel := range m.Color[:3] {
		text = sRGB.appendNumber(text, geom.Clamp(channel, 0, 1))
	}
	text = appendNumber(append(text, "\nd"...), m.Color[3])
	text = shininess.appendNumber(append(text, "\nNs"...), geom.Clamp(m.Roughness, 0, 1))
	text = appendNumber(append(text, "\nPr"...), m.Roughness)
	text = appendNumber(append(text, "\nPm"...), m.Metallic)
	if m.Emissive != (mgl32.Vec3{}) || m.EmissiveTexture != nil {
		text = appendVector(append(text, "\nKe"...), m.Emissive)
	}
	if m.AlphaCutoff > 0 {
		text = appendNumber(append(text, "\n"+cutoffMark...), m.AlphaCutoff)
	}
	return appendMaps(text, to, m)
}

func appendMaps(text []byte, to *output, m mesh.Material) ([]byte, error) {
	var alpha *mesh.Texture
	if m.Blend || m.AlphaCutoff > 0 {
		alpha = m.Texture
	}
	// Blender looks for normals under map_Bump, and most others under norm.
	keywords := [...]string{"map_Kd", "map_d", "map_Ke", "map_Bump", "norm"}
	for i, texture := range [...]*mesh.Texture{m.Texture, alpha, m.EmissiveTexture, m.NormalTexture, m.NormalTexture} {
		if texture == nil {
			continue
		}
		file, err := to.attachTexture(texture)
		if err != nil {
			return nil, err
		}
		if texture.Wrap == [2]mesh.Wrap{mesh.Clamp, mesh.Clamp} {
			file = "-clamp on " + file
		}
		text = append(text, "\n"+keywords[i]+" "+file...)
	}
	return append(text, '\n'), nil
}
