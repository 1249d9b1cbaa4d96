package meshio

import (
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
	if m.Texture != nil {
		file, err := to.attachTexture(m.Texture)
		if err != nil {
			return nil, err
		}
		text = append(text, "\nmap_Kd "+file...)
	}
	return append(text, '\n'), nil
}
