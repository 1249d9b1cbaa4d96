//go:build cgo

package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// unlike counts the pixels in which two shots clearly differ.
func (s shot) unlike(other shot) (pixels int) {
	for i := 0; i < len(s.Pix); i += 4 {
		gap := func(channel int) uint8 {
			return max(s.Pix[i+channel], other.Pix[i+channel]) - min(s.Pix[i+channel], other.Pix[i+channel])
		}
		if max(gap(0), gap(1), gap(2)) > 24 {
			pixels++
		}
	}
	return pixels
}

func skinned(m *mesh.Mesh, pose mesh.Pose, at mgl32.Vec3) scene.Piece {
	piece := placed(m, at)
	piece.Skin = pose
	return piece
}

// oneBone is a cube that is all on the second joint.
func oneBone(t *testing.T, material mesh.Material) *mesh.Mesh {
	t.Helper()
	d := cube(material, centre).Mesh.Triangles()
	d.Materials[0] = material
	for range d.Positions {
		d.Joints, d.Weights = append(d.Joints, [4]uint16{1}), append(d.Weights, mgl32.Vec4{1})
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func shifted(x float32) mesh.Pose { return mesh.Pose{mgl32.Ident4(), mgl32.Translate3D(x, 0, 0)} }

func TestSkinningMatchesThePosedMesh(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		var bound, bent, baked []scene.Piece
		for i, c := range []assets.Character{assets.Figure(), assets.Robot()} {
			at, pose := mgl32.Vec3{1.6*float32(i) - 0.8, 0, 0.5}, c.Rig.Pose(&c.Rig.Animations[1], 0.1+0.5*float32(i))
			posed, err := c.Rig.Mesh.Posed(pose)
			if err != nil {
				t.Fatal(err)
			}
			bound, bent, baked = append(bound, placed(c.Rig.Mesh, at)), append(bent, skinned(c.Rig.Mesh, pose, at)), append(baked, placed(posed, at))
		}
		floor := ground()
		rigid, got, want := draw(t, r, append(bound, floor)...), draw(t, r, append(bent, floor)...), draw(t, r, append(baked, floor)...)
		if wrong, moved := got.unlike(want), rigid.unlike(want); wrong > 30 || moved < 1000 {
			t.Errorf("%d pixels are wrong, where posing changes %d", wrong, moved)
		}
	})
}

func TestSkinBlendsByLagAndIsCulledWhereItIsPosed(t *testing.T) {
	r := newRenderer(t, render.Low)
	piece, halfway := skinned(oneBone(t, red), shifted(-55), centre.Add(mgl32.Vec3{50, 0, 0})), view
	piece.PreviousSkin, halfway.Lag = shifted(-35), 0.25
	drawFrame(t, r, &scene.Frame{Pieces: []scene.Piece{piece}}, halfway).expect(t, "the cube", centre, "red")
}

func TestShadowFollowsASkinWhoseBoundsStayTheSame(t *testing.T) {
	r := newRenderer(t, render.Low)
	floor, m := ground(), oneBone(t, red)
	turned := func(angle float32) scene.Piece {
		return skinned(m, mesh.Pose{mgl32.Ident4(), mgl32.HomogRotate3DY(angle).Mul4(mgl32.Scale3D(2, 1, 0.1))}, mgl32.Vec3{0, 0.5, 0})
	}
	draw(t, r, floor, turned(0.7))
	got := draw(t, r, floor, turned(-0.7))
	draw(t, r, floor)
	if wrong := got.unlike(draw(t, r, floor, turned(-0.7))); wrong > 0 {
		t.Errorf("%d pixels keep the old shadow", wrong)
	}
}

func TestTooShortAPoseIsDrawnRigid(t *testing.T) {
	piece := skinned(oneBone(t, red), shifted(9)[1:], centre)
	draw(t, newRenderer(t, render.Low), piece).expect(t, "the cube", centre, "red")
}

func TestHeatLightsEveryInteriorFaceOfASkin(t *testing.T) {
	r, inside := newRenderer(t, render.Low), blue
	inside.Interior = true
	outer, inner := skinned(oneBone(t, blue), shifted(-1), centre), skinned(oneBone(t, inside), shifted(1), centre)
	outer.Heat, inner.Heat = 1, 1
	s := draw(t, r, outer, inner)
	s.expect(t, "the outside", mgl32.Vec3{-1, 1, 0.5}, "blue")
	s.expect(t, "the inside", mgl32.Vec3{1, 1, 0.5}, "red")
}
