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
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// interiorFlags say what the model is made of, and how that looks.
type interiorFlags struct {
	Made materialFlags `embed:""`

	Grain   pointFlag  `group:"The inside" placeholder:"X,Y,Z" help:"The direction of wood's fibres, of splinters and of bricks (default: the model's length)."`
	Color   colorFlag  `group:"The inside" name:"interior-color" placeholder:"RRGGBB" help:"Its colour: in hexadecimal sRGB, or as linear R,G,B from 0 to 1."`
	Texture string     `group:"The inside" name:"interior-texture" placeholder:"FILE" help:"An image to tile it with."`
	Tile    numberFlag `group:"The inside" name:"interior-scale" placeholder:"M" help:"The width of one tile (default 1 for an image, and a material's true scale)."`
	Atlas   areaFlag   `group:"The inside" name:"interior-atlas" placeholder:"U,V,U,V" help:"Use the area between two corners of the model's own texture, so that pieces need no second material. 0,0 is its top left."`
}

func (f *interiorFlags) check() error {
	if err := f.Made.check(); err != nil {
		return err
	}
	switch {
	case f.Grain.given && f.Grain.at.Unit() == (geom.Vec{}):
		return errors.New("--grain is a direction, and can't be zero")
	case f.Tile.given && !(f.Tile.value >= 1e-6 && f.Tile.value <= 1e6):
		return errors.New("--interior-scale must be from 1e-6 to 1e6")
	case f.Tile.given && f.Texture == "" && len(f.Made.Rules) == 0:
		return errors.New("--interior-scale needs a texture to scale: give --interior-texture or --material")
	}
	return refuseWith("--interior-atlas", f.Atlas.area != nil, flagSet{
		"--interior-color": f.Color.color != nil, "--interior-texture": f.Texture != "", "--interior-scale": f.Tile.given,
	})
}

// dress gives each part the interior that the flags ask for, or its material's texture. One that the model has already stays, unless
// they describe another. A rough crack gets the texture of its finish even if nothing says what the model is made of.
func (f *interiorFlags) dress(s *subject, otherwise string) (err error) {
	_, own := interior.Of(s.Mesh)
	described := f.Color.color != nil || f.Texture != "" || f.Tile.given
	for i := range s.parts {
		part := &s.parts[i]
		look, substance := part.Material.Interior, part.Material.Name
		if part.Basis == matter.ByDefault {
			substance = otherwise
		}
		if described && own || part.Basis == matter.ByDefault && (f.Color.color != nil || f.Texture != "") {
			look = mesh.DefaultInterior()
			if material, err := fracture.Named(part.Material.Name); err == nil && part.Basis > matter.ByDefault {
				look.Name, look.Color, look.Roughness = material.Interior.Name, material.Interior.Color.Vec3().Vec4(1), material.Interior.Roughness
			}
		}
		if (described || !own) && f.Atlas.area == nil {
			if look, err = f.look(look, substance); err != nil {
				return err
			}
		}
		part.Material.Interior = look
		if part.Mesh, err = interior.With(part.Mesh, look); err != nil {
			return err
		}
	}
	if s.Rig != nil {
		s.Rig = new(*s.Rig)
		s.Rig.Mesh, err = interior.With(s.Rig.Mesh, s.parts[0].Material.Interior)
	}
	return err
}

func (f *interiorFlags) look(look mesh.Material, substance string) (_ mesh.Material, err error) {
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
func (f *interiorFlags) remap(part matter.Part, pieces []meshio.Piece, rough bool) (err error) {
	whole := part.Mesh
	leaves := slices.DeleteFunc(leavesOf(pieces), func(p *meshio.Piece) bool { return p.Mesh == whole && f.Atlas.area == nil })
	if f.Atlas.area != nil {
		return f.inAtlas(whole, leaves)
	}
	if rough || part.Material.Finish != fracture.Fibrous && !f.Grain.given {
		return nil
	}
	grain := f.Grain.at.Unit().Vec3()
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
