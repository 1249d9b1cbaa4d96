package window

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

const (
	previewWidth, previewHeight = 1280, 720

	previewSize   = 2.0 // metres across the pieces before they are spread, which suits the shadows and the haze
	previewSpread = 0.6 // how much farther from the middle each piece moves
	previewMargin = 0.04
)

// fitted returns a frame with the pieces in place on a floor, scaled to the preview's size, and the matrix that did so.
func fitted(meshes []*mesh.Mesh) (*scene.Frame, mgl32.Mat4) {
	whole := geom.EmptyBox()
	for _, m := range meshes {
		whole = whole.Union(boxAround(m))
	}
	scale, middle := float32(previewSize/whole.Size().Largest()), whole.Centre().Vec3()
	fit := mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(-middle[0], -float32(whole.Min.Y), -middle[2]))
	grain := assets.Grain{Pattern: assets.Plain, Size: whole.Size().Vec3().Mul(scale / 2)}
	frame := &scene.Frame{}
	for _, m := range meshes {
		frame.Pieces = append(frame.Pieces, scene.Piece{Mesh: m.Transformed(fit), Pose: scene.Pose{Rotation: mgl32.QuatIdent()}, Grain: grain})
	}
	paving := mesh.Material{Name: "paving", Color: mgl32.Vec4{0.36, 0.33, 0.28, 1}, Roughness: 0.9}
	frame.Pieces = append(frame.Pieces, scene.Piece{
		Mesh: assets.Block("ground", mgl32.Vec3{400, 4, 400}, paving, assets.Plain).Mesh,
		Pose: scene.Pose{Position: mgl32.Vec3{0, -2.002, 0}, Rotation: mgl32.QuatIdent()}, Ground: true,
	})
	return frame, fit
}

// explodedView spreads pieces apart above a floor, and frames them.
func explodedView(meshes []*mesh.Mesh, width, height int) (*scene.Frame, render.View) {
	frame, _ := fitted(meshes)
	pieces := frame.Pieces[:len(meshes)]
	for i := range pieces {
		pieces[i].Pose.Position = pieces[i].Mesh.Mass(1).Centre.Mul(previewSpread)
	}
	lowest := geom.BoxOf(cornersOf(pieces)...).Min.Y
	for i := range pieces {
		pieces[i].Pose.Position[1] -= float32(lowest)
	}
	return frame, framing(cornersOf(pieces), width, height)
}

// cornersOf returns the corners of each piece's box, as it is posed.
func cornersOf(pieces []scene.Piece) (corners []geom.Vec) {
	for _, piece := range pieces {
		box, pose := boxAround(piece.Mesh), geom.FromPose(piece.Pose.Position, piece.Pose.Rotation)
		for _, corner := range box.Corners() {
			corners = append(corners, pose.Apply(corner))
		}
	}
	return corners
}

func boxAround(m *mesh.Mesh) geom.Box {
	low, high := m.Bounds()
	return geom.BoxOf(geom.From(low), geom.From(high))
}

// framing backs away, on the sunny side, until all the points are in the picture.
func framing(points []geom.Vec, width, height int) render.View {
	box := geom.BoxOf(points...)
	back := mgl32.Vec3{-0.45, 0.42, 0.8}
	if size := box.Size(); size.Z > 1.3*size.X { // a long model is seen from its side
		back = mgl32.Vec3{-0.8, 0.42, 0.45}
	}
	view := render.View{Target: box.Centre().Vec3(), Width: width, Height: height}
	fits := func() bool {
		for _, point := range points {
			pixel, ahead := view.Project(point.Vec3())
			if !ahead || max(mgl32.Abs(pixel[0]/float32(width)-0.5), mgl32.Abs(pixel[1]/float32(height)-0.5)) > 0.5-previewMargin {
				return false
			}
		}
		return true
	}
	for distance := float32(previewSize / 2); distance < 20*previewSize; distance *= 1.03 {
		view.Eye = view.Target.Add(back.Mul(distance))
		if fits() {
			break
		}
	}
	return view
}
