package destruct

import (
	"io"

	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/mesh"
)

// Art is meshes and rigs that a game keeps outside its world and doesn't ship, such as models that its player brought.
type Art struct {
	Meshes []*mesh.Mesh `state:"shared"`
	Rigs   []*mesh.Rig  `state:"shared"`
}

// Save writes them exactly, with their textures, in the format of [World.Save]. Any of them may be nil.
func (a Art) Save(to io.Writer) error {
	return writeSave(to, nil, state.Format{Version: saveVersion}, &a)
}

// LoadArt reads what [Art.Save] wrote, and nothing past its end. It refuses what [Load] would, and takes about 2 GiB at most.
func LoadArt(from io.Reader) (Art, error) {
	r, err := openSave(from, Assets{}, defaultMaxMemory)
	if err != nil {
		return Art{}, err
	}
	var art Art
	if _, err := r.Read(r.contents, &art, r.most); err != nil {
		return Art{}, err
	}
	return art, nil
}
