package meshio

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// writeMTL stores each distinct material once. It returns the library's name and, for each piece, those of its materials.
func writeMTL(to *output, pieces []Piece) (library string, names [][]string, err error) {
	text := []byte("# Written by Sunder\n")
	written, taken := map[mesh.Material]string{}, nameSet{}
	names = make([][]string, len(pieces))
	for i, piece := range pieces {
		for _, material := range piece.Mesh.Materials() {
			name, done := written[material]
			if !done {
				name = taken.claim(label(material.Name, "material"))
				written[material] = name
				if text, err = appendMaterial(text, to, name, material); err != nil {
					return "", nil, err
				}
			}
			names[i] = append(names[i], name)
		}
	}
	library, err = to.attach(fileName(to.stem, "materials"), ".mtl", text)
	return library, names, err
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
