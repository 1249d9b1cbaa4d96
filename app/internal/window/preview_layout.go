package window

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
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

// explodedView spreads pieces apart above a floor, and frames them.
func explodedView(meshes []*mesh.Mesh, width, height int) (*scene.Frame, render.View) {
	whole := boxAround(meshes[0])
	for _, m := range meshes {
		box := boxAround(m)
		whole = geom.BoxOf(whole.Min, whole.Max, box.Min, box.Max)
	}
	scale, middle := float32(previewSize/whole.Size().Largest()), whole.Centre().Vec3()
	fit := mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(-middle[0], -middle[1], -middle[2]))
	grain := assets.Grain{Pattern: assets.Plain, Size: whole.Size().Vec3().Mul(scale / 2)}

	frame := &scene.Frame{}
	var corners []geom.Vec
	for _, m := range meshes {
		m = m.Transformed(fit)
		shift, box := m.Mass(1).Centre.Mul(previewSpread), boxAround(m)
		frame.Pieces = append(frame.Pieces, scene.Piece{Mesh: m, Pose: scene.Pose{Position: shift, Rotation: mgl32.QuatIdent()}, Grain: grain})
		ends := [2]geom.Vec{box.Min, box.Max}
		for i := range 8 {
			corners = append(corners, geom.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z).Add(geom.From(shift)))
		}
	}
	lift := geom.V(0, -geom.BoxOf(corners...).Min.Y, 0)
	for i := range frame.Pieces {
		frame.Pieces[i].Pose.Position[1] += float32(lift.Y)
	}
	for i := range corners {
		corners[i] = corners[i].Add(lift)
	}
	paving := mesh.Material{Name: "paving", Color: mgl32.Vec4{0.36, 0.33, 0.28, 1}, Roughness: 0.9}
	frame.Pieces = append(frame.Pieces, scene.Piece{
		Mesh: assets.Block("ground", mgl32.Vec3{400, 4, 400}, paving, assets.Plain).Mesh,
		Pose: scene.Pose{Position: mgl32.Vec3{0, -2.002, 0}, Rotation: mgl32.QuatIdent()}, Ground: true,
	})
	return frame, framing(corners, width, height)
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
