//go:build cgo

package render

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// Precompile readies the shaders for what comes up in play, such as caps, sparks and fading debris, so
// that none has to be compiled in the middle of it. Those for a model's own maps are compiled when it is first in view.
// Many drivers finish a shader only when it draws, so this draws: call it before the window is shown.
func (r *Renderer) Precompile() error {
	pieces, err := specimens()
	if err != nil {
		return err
	}
	white := mgl32.Vec4{1, 1, 1, 1}
	frame := &scene.Frame{Pieces: pieces}
	for _, xRay := range []bool{false, true} {
		frame.Lines = append(frame.Lines, scene.Line{To: mgl32.Vec3{1, 0, 0}, Color: white, Width: 1, XRay: xRay})
		frame.Sheets = append(frame.Sheets, scene.Sheet{Corners: [3]mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}, XRay: xRay})
	}
	err = r.Draw(frame, View{Eye: mgl32.Vec3{0, 0, 4}, Width: 16, Height: 16}, nil)
	r.pass.land.precompile()
	return errors.Join(err, r.takeFaults())
}

// specimens returns a piece of each common look.
func specimens() ([]scene.Piece, error) {
	var file bytes.Buffer
	err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2)))
	plain, interior := mesh.DefaultMaterial(), mesh.DefaultInterior()
	textured, lamp, glass, crack := plain, plain, plain, interior
	textured.Texture = &mesh.Texture{Data: file.Bytes()}
	lamp.Emissive[0] = 1
	glass.Color[3] = 0.5
	crack.Color[3] = 0.5

	var pieces []scene.Piece
	add := func(material mesh.Material, piece scene.Piece) {
		var fault error
		piece.Mesh, fault = tetrahedron(material, piece.Skin != nil)
		err = errors.Join(err, fault)
		piece.Pose.Rotation = mgl32.QuatIdent()
		pieces = append(pieces, piece)
	}
	for _, fade := range []float32{0, 0.5} {
		for _, material := range []mesh.Material{plain, textured, lamp, interior} {
			add(material, scene.Piece{Fade: fade})
			add(material, scene.Piece{Fade: fade, Skin: mesh.Pose{mgl32.Ident4()}})
		}
		for pattern := range grainDefines {
			add(interior, scene.Piece{Fade: fade, Grain: assets.Grain{Pattern: pattern}})
		}
	}
	add(glass, scene.Piece{})
	add(crack, scene.Piece{})
	add(plain, scene.Piece{Ground: true})
	add(plain, scene.Piece{Ground: true, Paving: 1})
	return pieces, err
}

func tetrahedron(material mesh.Material, skinned bool) (*mesh.Mesh, error) {
	data := mesh.Data{
		Positions: []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		UVs:       []mgl32.Vec2{{}, {1, 0}, {0, 1}, {1, 1}},
		Indices:   []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
		Materials: []mesh.Material{material},
	}
	if skinned {
		data.Joints = make([][4]uint16, 4)
		data.Weights = []mgl32.Vec4{{1}, {1}, {1}, {1}}
	}
	return mesh.New(data)
}
