// Pictures remakes the manual's pictures of breaks, by running sunder on the built-in models.
//
//	go run ./scripts/pictures ./sunder docs/pictures
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

const width, height = 520, 360

// middle is the part of a preview that holds the pieces.
var middle = image.Rect(90, 0, 1130, 720)

// picture is a model, and the flags that docs/command-line.md gives for it.
type picture struct {
	name  string
	model assets.Prop
	flags string
}

func block(x, y, z float32, color mgl32.Vec4, roughness float32) assets.Prop {
	return assets.Block("block", mgl32.Vec3{x, y, z}, mesh.Material{Name: "outside", Color: color, Roughness: roughness}, assets.Plain)
}

func pictures() []picture {
	slab := block(1.6, 0.9, 0.3, mgl32.Vec4{0.08, 0.1, 0.14, 1}, 0.6)
	pane := block(1.6, 0.9, 0.03, mgl32.Vec4{0.03, 0.2, 0.26, 1}, 0.15)
	wall := block(2, 1.1, 0.2, mgl32.Vec4{0.42, 0.13, 0.07, 1}, 0.9)
	post := block(0.5, 1.2, 0.5, mgl32.Vec4{0.22, 0.11, 0.05, 1}, 0.7)
	return []picture{
		{"even", slab, "--pieces 24 --pattern even --material stone"},
		{"dense", slab, "--pieces 70 --pattern dense --at -0.3,0.1,0.15 --material ceramic"},
		{"bisection", slab, "--pieces 30 --pattern bisection --material stone"},
		{"radial", pane, "--pieces 70 --pattern radial --at -0.2,0.1,0 --material glass"},
		{"splinters", post, "--pieces 24 --pattern splinters --material wood"},
		{"bricks", wall, "--pieces 60 --pattern bricks"},
		{"grainy", block(1.2, 0.7, 0.7, mgl32.Vec4{0.08, 0.1, 0.14, 1}, 0.6), "--pieces 9 --material stone --roughness 0.015"},
		{"shell", block(1.2, 0.7, 0.7, mgl32.Vec4{0.03, 0.2, 0.26, 1}, 0.15), "--pieces 9 --material glass --roughness 0.014"},
		{"torn", post, "--pieces 6 --material wood --roughness 0.012"},
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: pictures SUNDER FOLDER")
	}
	for _, p := range pictures() {
		if err := p.make(os.Args[1], os.Args[2]); err != nil {
			log.Fatalf("%s: %v", p.name, err)
		}
	}
}

func (p picture) make(sunder, folder string) error {
	scratch, err := os.MkdirTemp("", "sunder-picture")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	model, preview := filepath.Join(scratch, "model.glb"), filepath.Join(scratch, "preview.png")
	if err := meshio.Save(model, []meshio.Piece{{Name: p.name, Mesh: p.model.Mesh}}); err != nil {
		return err
	}
	args := slices.Concat([]string{"shatter", model, "-o", filepath.Join(scratch, "pieces.stl"), "--preview", preview}, strings.Fields(p.flags))
	if output, err := exec.Command(sunder, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return shrink(preview, filepath.Join(folder, p.name+".jpg"))
}

func shrink(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	large, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return err
	}
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.CatmullRom.Scale(small, small.Bounds(), large, middle, draw.Src, nil)
	return safefile.Write(to, func(w io.Writer) error { return jpeg.Encode(w, small, &jpeg.Options{Quality: 88}) })
}
