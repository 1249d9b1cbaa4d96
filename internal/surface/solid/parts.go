package solid

import "github.com/sunder/sunder/internal/numeric/sets"

// rigidWeight is the least weight on one joint with which a point is taken to follow it alone.
const rigidWeight = 0.999

// part is faces that stay together in every pose.
type part struct {
	faces []face
	rigid bool // they keep their shape too, so what is buried stays buried
}

// parts makes one part of all the surfaces that follow the same single joint, and one of each that bends.
func (m *maker) parts(faces []face) []part {
	if !m.Skinned {
		return []part{{faces, true}}
	}
	var surfaces sets.Forest
	surfaces.Reset(len(m.Points))
	for _, f := range faces {
		surfaces.Join(f.points[0], f.points[1])
		surfaces.Join(f.points[0], f.points[2])
	}
	bends := make([]bool, len(m.Points))
	for point, skin := range m.Skin {
		root := surfaces.Root(int32(point))
		bends[root] = bends[root] || skin.Weights[0] < rigidWeight || skin.Joints[0] != m.Skin[root].Joints[0]
	}

	type owner struct{ surface, joint int32 }
	var parts []part
	partOf := map[owner]int{}
	for _, f := range faces {
		root := surfaces.Root(f.points[0])
		key := owner{none, int32(m.Skin[root].Joints[0])}
		if bends[root] {
			key = owner{root, none}
		}
		if _, found := partOf[key]; !found {
			partOf[key] = len(parts)
			parts = append(parts, part{rigid: !bends[root]})
		}
		p := &parts[partOf[key]]
		p.faces = append(p.faces, f)
	}
	return parts
}
