package flat

import (
	"errors"
	"slices"

	"github.com/sunder/sunder/assets"
)

// AssetName names a built-in model.
type AssetName uint32

type builtIn struct {
	name, material string
	build          func() assets.Prop
}

var builtIns = []builtIn{
	{"arch", "stone", assets.Arch}, {"bamboo", "wood", assets.Bamboo}, {"crate", "wood", assets.Crate},
	{"gallows", "wood", assets.Gallows}, {"gem", "glass", assets.Gem}, {"lantern", "glass", assets.Lantern},
	{"link", "steel", assets.Link}, {"log", "wood", assets.Log}, {"melon", "melon", assets.Melon},
	{"pipe", "steel", assets.Pipe}, {"ring", "steel", assets.Ring}, {"rope", "wood", assets.Rope},
	{"sign", "wood", assets.Sign}, {"star", "stone", assets.Star}, {"statue", "stone", assets.Statue},
	{"vase", "ceramic", assets.Vase},
}

// Names follow builtIns.
func (AssetName) Names() []string { return each(builtIns, func(b builtIn) string { return b.name }) }

// Grain names a solid texture, for a renderer that would colour a model's inside by one.
type Grain uint32

// Names follow [assets.Pattern].
func (Grain) Names() []string { return []string{"plain", "flesh", "rings", "veins", "speckle"} }

// Asset is a built-in model: closed, at true size, and with an interior.
type Asset struct {
	Mesh      *Mesh
	Material  string // that suits it
	Grain     Grain
	GrainSize Vec3 // its half extents about the origin
}

// Asset makes a built-in model.
func (*Sunder) Asset(name AssetName) Asset {
	prop := builtIns[name].build()
	return Asset{&Mesh{native: prop.Mesh}, builtIns[name].material, Grain(prop.Grain.Pattern), prop.Grain.Size}
}

// Block makes a box with small chamfers, centred on the origin, with a look that has no textures. Its UVs are in metres.
func (*Sunder) Block(size Vec3, options Look) (*Mesh, error) {
	look, err := options.native(nil)
	if err = errors.Join(err, checkSizes(size[:]...)); err != nil {
		return nil, err
	}
	return &Mesh{native: assets.Block("block", size, look, assets.Plain).Mesh}, nil
}

// Ball makes a sphere, centred on the origin, with a look that has no textures.
func (*Sunder) Ball(radius float32, options Look) (*Mesh, error) {
	look, err := options.native(nil)
	if err = errors.Join(err, checkSizes(radius)); err != nil {
		return nil, err
	}
	return &Mesh{native: assets.Ball("ball", radius, look).Mesh}, nil
}

func checkSizes(sizes ...float32) error {
	if slices.Min(sizes) <= 0 || slices.Max(sizes) > 1e6 {
		return errors.New("a size must be positive, and at most 1,000 km")
	}
	return nil
}
