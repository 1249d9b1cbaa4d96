package command

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// interiorFlags say what the model is made of, and how that looks.
type interiorFlags struct {
	Material string     `group:"The inside" placeholder:"NAME" help:"One of glass, ceramic, stone, wood, ice, melon or steel. Without it, the inside takes the colour of the surface."`
	Grain    pointFlag  `group:"The inside" placeholder:"X,Y,Z" help:"The direction of wood's fibres, of splinters and of bricks (default: the model's length)."`
	Color    colorFlag  `group:"The inside" name:"interior-color" placeholder:"RRGGBB" help:"Its colour: in hexadecimal sRGB, or as linear R,G,B from 0 to 1."`
	Texture  string     `group:"The inside" name:"interior-texture" placeholder:"FILE" help:"An image to tile it with."`
	Tile     numberFlag `group:"The inside" name:"interior-scale" placeholder:"M" help:"The width of one tile (default 1 for an image, and a material's true scale)."`
	Atlas    areaFlag   `group:"The inside" name:"interior-atlas" placeholder:"U,V,U,V" help:"Use the area between two corners of the model's own texture, so that pieces need no second material. 0,0 is its top left."`

	material fracture.Material // the named one, or stone
}

func (f *interiorFlags) check() error {
	f.material = fracture.Stone()
	if f.Material != "" {
		var err error
		f.material, err = fracture.Named(f.Material)
		if err != nil {
			return fmt.Errorf("--material: %w", err)
		}
	}
	switch {
	case f.Grain.given && f.Grain.at.Unit() == (geom.Vec{}):
		return errors.New("--grain is a direction, and can't be zero")
	case f.Tile.given && !(f.Tile.value >= 1e-6 && f.Tile.value <= 1e6):
		return errors.New("--interior-scale must be from 1e-6 to 1e6")
	case f.Tile.given && f.Texture == "" && f.Material == "":
		return errors.New("--interior-scale needs a texture to scale: give --interior-texture or --material")
	}
	f.material.Grain = f.Grain.at.Unit().Vec3()
	return refuseWith("--interior-atlas", f.Atlas.area != nil, flagSet{
		"--interior-color": f.Color.color != nil, "--interior-texture": f.Texture != "", "--interior-scale": f.Tile.given,
	})
}

// dress gives the model the interior that the flags ask for. One that it has already stays, unless they describe another.
// A rough crack gets the texture of its finish even if no material is named.
func (f *interiorFlags) dress(model *meshio.Model, otherwise string) error {
	_, has := interior.Of(model.Mesh)
	if has && f.Color.color == nil && f.Texture == "" && !f.Tile.given || f.Atlas.area != nil {
		return nil
	}
	look, err := f.look(model.Mesh, cmp.Or(f.Material, otherwise))
	if err != nil {
		return err
	}
	model.Mesh, err = interior.With(model.Mesh, look)
	if err == nil && model.Rig != nil {
		model.Rig.Mesh, err = interior.With(model.Rig.Mesh, look)
	}
	return err
}

func (f *interiorFlags) look(m *mesh.Mesh, substance string) (look mesh.Material, err error) {
	switch {
	case f.Material != "":
		look = f.material.Interior
		if look.Color[3] < 1 { // see-through faces on an opaque model would look like holes
			surface := interior.FromSurface(m)
			look.Color[3], look.Transmission = surface.Color[3], surface.Transmission
		}
	case f.Color.color != nil || f.Texture != "":
		look = mesh.DefaultInterior()
	default:
		look = interior.FromSurface(m)
	}
	if f.Texture != "" {
		look.Color = mgl32.Vec3{1, 1, 1}.Vec4(look.Color[3])
	}
	if f.Color.color != nil {
		look.Color = f.Color.color.Vec4(look.Color[3])
	}
	switch {
	case f.Texture != "":
		look.Texture, err = readTexture(f.Texture)
	case substance != "":
		look, err = interior.Textured(look, substance)
	}
	if err != nil || !f.Tile.given {
		return look, err
	}
	return interior.Tiled(look, f.Tile.value)
}

func readTexture(path string) (*mesh.Texture, error) {
	const mostBytes, widest = 256 << 20, 16384
	content, err := readInput(path, mostBytes)
	if err != nil {
		return nil, fmt.Errorf("--interior-texture: %w", err)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case err != nil:
		return nil, fmt.Errorf("--interior-texture: %s is not a PNG, JPEG, GIF, BMP, TIFF or WebP image", path)
	case max(size.Width, size.Height) > widest:
		return nil, fmt.Errorf("--interior-texture: %s is %dx%d; the limit is %d pixels a side", path, size.Width, size.Height, widest)
	}
	return &mesh.Texture{Name: filepath.Base(path), Data: content}, nil
}

// readInput reads a file that a flag names.
func readInput(path string, mostBytes int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("can't read %s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	case info.Size() > mostBytes:
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, mostBytes>>20)
	}
	return os.ReadFile(path)
}

// remap lays the texture on the pieces' new faces, where the cut's own mapping won't do.
func (f *interiorFlags) remap(whole *mesh.Mesh, pieces []meshio.Piece, rough bool) (err error) {
	leaves := slices.DeleteFunc(leavesOf(pieces), func(p *meshio.Piece) bool { return p.Mesh == whole && f.Atlas.area == nil })
	if f.Atlas.area != nil {
		return f.inAtlas(whole, leaves)
	}
	if rough || f.material.Finish != fracture.Fibrous && !f.Grain.given {
		return nil
	}
	grain := f.material.Grain
	if !f.Grain.given {
		_, axes := geom.FromMat(whole.Mass(1).Inertia).Eigen()
		grain = axes.X.Vec3()
	}
	for _, leaf := range leaves {
		leaf.Mesh, err = interior.AlongGrain(leaf.Mesh, grain)
		if err == nil && leaf.Rig != nil {
			leaf.Rig.Mesh, err = interior.AlongGrain(leaf.Rig.Mesh, grain)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *interiorFlags) inAtlas(whole *mesh.Mesh, leaves []*meshio.Piece) error {
	var (
		slots  []**mesh.Mesh
		meshes []*mesh.Mesh
	)
	for _, leaf := range leaves {
		leaf.Flat = cmp.Or(leaf.Flat, leaf.Mesh)
		slots, meshes = append(slots, &leaf.Mesh), append(meshes, leaf.Mesh)
		if leaf.Rig != nil {
			slots, meshes = append(slots, &leaf.Rig.Mesh), append(meshes, leaf.Rig.Mesh)
		}
	}
	mapped, err := interior.InAtlas(whole, meshes, *f.Atlas.area)
	if err != nil {
		return fmt.Errorf("--interior-atlas: %w", err)
	}
	for i, slot := range slots {
		*slot = mapped[i]
	}
	return nil
}

// colorFlag is an optional linear colour.
type colorFlag struct{ color *mgl32.Vec3 }

func (c *colorFlag) UnmarshalText(text []byte) error {
	channels, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err == nil && len(channels) == 3 {
		c.color = new(mgl32.Vec3)
		for i, channel := range channels {
			c.color[i] = float32(srgb.Decode(float64(channel) / 255))
		}
		return nil
	}
	n, err := parseNumbers(string(text), "R,G,B")
	if err != nil || slices.Min(n) < 0 || slices.Max(n) > 1 {
		return fmt.Errorf("%q is not a colour such as c8a070, or 0.6,0.35,0.16 with each from 0 to 1", text)
	}
	c.color = new(geom.V(n[0], n[1], n[2]).Vec3())
	return nil
}

// areaFlag is an optional rectangle of a texture.
type areaFlag struct{ area *interior.Area }

func (a *areaFlag) UnmarshalText(text []byte) error {
	n, err := parseNumbers(string(text), "U,V,U,V")
	if err != nil {
		return err
	}
	if slices.Min(n) < 0 || slices.Max(n) > 1 {
		return fmt.Errorf("the corners in %q must be from 0 to 1, as shares of the texture's width and height", text)
	}
	a.area = &interior.Area{
		Low:  mgl32.Vec2{float32(min(n[0], n[2])), float32(min(n[1], n[3]))},
		High: mgl32.Vec2{float32(max(n[0], n[2])), float32(max(n[1], n[3]))},
	}
	return nil
}
