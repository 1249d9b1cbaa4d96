//go:build cgo

package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

var (
	view   = render.View{Eye: mgl32.Vec3{0, 1, 4}, Target: mgl32.Vec3{0, 1, 0}, Width: width, Height: height}
	centre = view.Target

	red   = mesh.Material{Color: mgl32.Vec4{0.8, 0.01, 0.01, 1}, Roughness: 1}
	blue  = mesh.Material{Color: mgl32.Vec4{0.01, 0.01, 0.8, 1}, Roughness: 1}
	green = mesh.Material{Color: mgl32.Vec4{0.1, 0.3, 0.05, 1}, Roughness: 1}
	white = mesh.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Roughness: 1}
)

func placed(m *mesh.Mesh, at mgl32.Vec3) scene.Piece {
	pose := scene.Pose{Position: at, Rotation: mgl32.QuatIdent()}
	return scene.Piece{Mesh: m, Pose: pose, Previous: pose}
}

func cube(material mesh.Material, at mgl32.Vec3) scene.Piece {
	return placed(assets.Block("cube", mgl32.Vec3{1, 1, 1}, material, assets.Plain).Mesh, at)
}

func ground() scene.Piece {
	piece := placed(assets.Block("ground", mgl32.Vec3{400, 1, 400}, green, assets.Plain).Mesh, mgl32.Vec3{0, -0.5, 0})
	piece.Ground = true
	return piece
}

// card is an open square in the plane z = 0 that faces the camera.
func card(t *testing.T, material mesh.Material) scene.Piece {
	t.Helper()
	m, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Materials: []mesh.Material{material},
	})
	if err != nil {
		t.Fatal(err)
	}
	return placed(m, centre)
}

// redOverBlue is a material whose texture has a red top half and a blue bottom half.
func redOverBlue(t *testing.T) mesh.Material {
	t.Helper()
	picture := image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}})
	copy(picture.Pix[32:], bytes.Repeat([]byte{1}, 32))
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	material := white
	material.Texture = &mesh.Texture{Name: "halves.png", Data: file.Bytes()}
	return material
}

type shot struct {
	*image.RGBA
	view render.View
}

func drawFrame(t testing.TB, r *render.Renderer, frame *scene.Frame, view render.View) shot {
	t.Helper()
	if err := r.Draw(frame, view, nil); err != nil {
		t.Fatal(err)
	}
	return shot{r.Screenshot(), view}
}

func draw(t *testing.T, r *render.Renderer, pieces ...scene.Piece) shot {
	t.Helper()
	return drawFrame(t, r, &scene.Frame{Pieces: pieces}, view)
}

func (s shot) at(point mgl32.Vec3) color.RGBA {
	pixel, _ := s.view.Project(point)
	return s.RGBAAt(int(pixel[0]), int(pixel[1]))
}

// expect checks which of red, green and blue is clearly the strongest at a point.
func (s shot) expect(t *testing.T, what string, point mgl32.Vec3, want string) {
	t.Helper()
	c := s.at(point)
	r, g, b := int(c.R), int(c.G), int(c.B)
	if lead := map[string]int{"red": r - max(g, b), "green": g - max(r, b), "blue": b - max(r, g)}; lead[want] < 15 {
		t.Errorf("%s is %v, want %s", what, c, want)
	}
}

func atBothQualities(t *testing.T, test func(*testing.T, *render.Renderer)) {
	t.Run("low", func(t *testing.T) { test(t, newRenderer(t, render.Low)) })
	t.Run("high", func(t *testing.T) { test(t, newRenderer(t, render.High)) })
}

func TestPieceStandsOnGroundUnderSkyAndCastsAShadow(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		bare, s := draw(t, r, ground()), draw(t, r, ground(), cube(red, mgl32.Vec3{0, 0.5, 0}))
		s.expect(t, "the cube", mgl32.Vec3{0, 0.5, 0.5}, "red")
		s.expect(t, "the ground", mgl32.Vec3{-1.5, 0, 0.5}, "green")
		s.expect(t, "the sky", mgl32.Vec3{0, 2.55, 0}, "blue")
		if shaded := (mgl32.Vec3{1, 0, -0.4}); int(s.at(shaded).G) > int(bare.at(shaded).G)-35 {
			t.Errorf("the shadow is %v on ground of %v", s.at(shaded), bare.at(shaded))
		}
	})
}

func TestDistantPiecesCastShadowsThatLeaveWithThem(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		near := render.View{Eye: mgl32.Vec3{0, 4, 4}, Target: mgl32.Vec3{0, 3, 1}, Width: width, Height: height}
		land, tower := ground(), placed(assets.Block("tower", mgl32.Vec3{3, 3, 3}, red, assets.Plain).Mesh, mgl32.Vec3{0, 1.5, -10})
		green := func(pieces ...scene.Piece) int {
			return int(drawFrame(t, r, &scene.Frame{Pieces: pieces}, near).at(mgl32.Vec3{2.7, 0, -10.8}).G)
		}
		if before, shaded, after := green(land), green(land, tower), green(land); shaded > before-30 || after != before {
			t.Errorf("the ground's green goes from %d to %d to %d", before, shaded, after)
		}
	})
}

func TestGroundHidesWhatIsBuried(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		s := draw(t, r, ground(), cube(red, mgl32.Vec3{}))
		s.expect(t, "the upper half", mgl32.Vec3{0, 0.25, 0.5}, "red")
		s.expect(t, "the lower half", mgl32.Vec3{0, -0.25, 0.5}, "green")
	})
}

func TestShadowsFollowPiecesThatMoveAndGo(t *testing.T) {
	r, land := newRenderer(t, render.Low), ground()
	still, moving := cube(red, mgl32.Vec3{-1, 0.5, 0}), cube(blue, mgl32.Vec3{0.5, 0.5, 0})
	alone, both := draw(t, r, land, still), draw(t, r, land, still, moving)
	draw(t, r, land, still, placed(moving.Mesh, mgl32.Vec3{-0.5, 1.6, 0}))
	if draw(t, r, land, still, moving).unlike(both) > 0 {
		t.Error("a piece that moved away and back left a trace")
	}
	if draw(t, r, land, still).unlike(alone) > 0 {
		t.Error("a piece that went left a trace")
	}
}

func TestSlantedEdgesAreAntialiased(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		diamond := card(t, red)
		diamond.Pose.Rotation = mgl32.QuatRotate(0.3, mgl32.Vec3{0, 0, 1})
		s, between := draw(t, r, diamond), 0
		for i := 2; i < len(s.Pix); i += 4 {
			if s.Pix[i] > 80 && s.Pix[i] < 150 { // the card has less blue, and the sky more
				between++
			}
		}
		if between < 60 {
			t.Errorf("only %d pixels are between the card and the sky", between)
		}
	})
}

func TestSharedMeshIsDrawnAtEachPoseBetweenSteps(t *testing.T) {
	still := cube(red, mgl32.Vec3{-1.5, 0.5, 0})
	moving := placed(still.Mesh, mgl32.Vec3{3, 0.5, 0})
	moving.Previous.Position[0] = -1
	halfway := view
	halfway.Lag = 0.5
	s := drawFrame(t, newRenderer(t, render.Low), &scene.Frame{Pieces: []scene.Piece{ground(), still, moving}}, halfway)
	s.expect(t, "the still piece", still.Pose.Position, "red")
	s.expect(t, "the moving piece", mgl32.Vec3{1, 0.5, 0}, "red")
	s.expect(t, "the gap", mgl32.Vec3{-0.2, 0.3, 0}, "green")
}

func TestTexturesAreUprightAndOpenMeshesHaveABack(t *testing.T) {
	r, piece := newRenderer(t, render.Low), card(t, redOverBlue(t))
	for _, turn := range []float32{0, 3.14} {
		piece.Pose.Rotation = mgl32.QuatRotate(turn, mgl32.Vec3{0, 1, 0})
		s := draw(t, r, ground(), piece)
		s.expect(t, "the top", mgl32.Vec3{0, 1.5, 0}, "red")
		s.expect(t, "the bottom", mgl32.Vec3{0, 0.5, 0}, "blue")
	}
}

func TestBrokenTextureIsReportedOnceAndLeftOut(t *testing.T) {
	r, material := newRenderer(t, render.Low), red
	material.Texture = &mesh.Texture{Name: "torn.png", Data: []byte("not an image")}
	piece := card(t, material)
	if err := r.Draw(&scene.Frame{Pieces: []scene.Piece{piece}}, view, nil); err == nil || !strings.Contains(err.Error(), "torn.png") {
		t.Errorf("got error %v", err)
	}
	draw(t, r, piece).expect(t, "the card", centre, "red")
}

func TestAKTX2TextureLeavesTheBaseColour(t *testing.T) {
	r, material := newRenderer(t, render.Low), red
	packed := &mesh.Texture{KTX2: []byte("for a GPU")}
	material.Texture, material.EmissiveTexture, material.Emissive = packed, packed, mgl32.Vec3{0, 1, 1}
	draw(t, r, card(t, material)).expect(t, "the card", centre, "red")
}

func TestGlassAndFadingPiecesShowWhatIsBehind(t *testing.T) {
	r, behind, glass := newRenderer(t, render.Low), cube(red, mgl32.Vec3{0, 1, -2}), white
	glass.Color[3] = 0.15
	fading := cube(blue, centre)
	draw(t, r, fading, behind).expect(t, "a solid cube", centre, "blue")
	fading.Fade = 0.8
	bare := draw(t, r, behind).at(centre)
	for name, piece := range map[string]scene.Piece{"glass": cube(glass, centre), "a fading cube": fading} {
		s := draw(t, r, piece, behind)
		if s.expect(t, name, centre, "red"); s.at(centre).B < bare.B+10 {
			t.Errorf("%s can't be seen: %v over %v", name, s.at(centre), bare)
		}
	}
}

func TestEveryGrainColoursInteriorFaces(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		piece := card(t, mesh.Material{Color: mgl32.Vec4{0.4, 0.4, 0.4, 1}, Roughness: 1, Interior: true})
		seen := map[string]assets.Pattern{}
		for _, pattern := range []assets.Pattern{assets.Plain, assets.Rings, assets.Veins, assets.Speckle, assets.Flesh} {
			piece.Grain = assets.Grain{Pattern: pattern, Size: mgl32.Vec3{1, 1, 1}}
			pixels := string(draw(t, r, piece).Pix)
			if other, same := seen[pixels]; same {
				t.Errorf("patterns %d and %d look the same", other, pattern)
			}
			seen[pixels] = pattern
		}
		melon := draw(t, r, piece)
		melon.expect(t, "the flesh", centre, "red")
		melon.expect(t, "the rind", centre.Add(mgl32.Vec3{0.96, 0, 0}), "green")
	})
}

func TestOnlyTheLatestCutGlows(t *testing.T) {
	r, inside := newRenderer(t, render.Low), blue
	inside.Interior = true
	piece := card(t, inside)
	piece.Heat, piece.Cut = 1, mgl32.Vec4{0, 0, -2, 0}
	if c := draw(t, r, piece).at(centre); c.R < 150 {
		t.Errorf("a fresh cut is %v", c)
	}
	piece.Cut[3] = 0.1
	if c := draw(t, r, piece).at(centre); c.R > 80 {
		t.Errorf("an older cut is %v", c)
	}
}

func TestEffectsAreHiddenByPiecesUnlessXRay(t *testing.T) {
	r, pure := newRenderer(t, render.Low), mgl32.Vec4{0, 1, 0, 1}
	for _, z := range []float32{-2, 2} {
		for _, xRay := range []bool{false, true} {
			left, right, top := mgl32.Vec3{-1, 1, z}, mgl32.Vec3{1, 1, z}, mgl32.Vec3{0, 2, z}
			frames := map[string]*scene.Frame{
				"a line":  {Lines: []scene.Line{{From: left, To: right, Color: pure, Width: 15, XRay: xRay}}},
				"a sheet": {Sheets: []scene.Sheet{{Corners: [3]mgl32.Vec3{left, {1, 0, z}, top}, Colors: [3]mgl32.Vec4{pure, pure, pure}, XRay: xRay}}},
			}
			if !xRay {
				frames["a particle"] = &scene.Frame{Particles: []scene.Particle{{Position: mgl32.Vec3{0, 1, z}, Color: pure, Radius: 0.2}}}
			}
			for name, frame := range frames {
				frame.Pieces = []scene.Piece{cube(red, centre)}
				want := map[bool]string{true: "green", false: "red"}[xRay || z > 0]
				drawFrame(t, r, frame, view).expect(t, name, centre, want)
			}
		}
	}
}

func TestFaintLineLooksTheSameInManyShortParts(t *testing.T) {
	r, backdrop := newRenderer(t, render.Low), []scene.Piece{cube(red, centre)}
	drawnIn := func(parts int) int {
		frame := &scene.Frame{Pieces: backdrop}
		along := func(i int) mgl32.Vec3 { return mgl32.Vec3{2*float32(i)/float32(parts) - 1, 1, 1} }
		for i := range parts {
			frame.Lines = append(frame.Lines, scene.Line{From: along(i), To: along(i + 1), Color: mgl32.Vec4{0, 1, 0, 0.3}, Width: 20})
		}
		return int(drawFrame(t, r, frame, view).at(centre).G)
	}
	if whole, chain := drawnIn(1), drawnIn(2000); whole < 70 || max(whole-chain, chain-whole) > 20 {
		t.Errorf("green is %d for one line and %d for a chain", whole, chain)
	}
}

func TestCanvasTextIsDrawnOverItsPanel(t *testing.T) {
	r := newRenderer(t, render.Low)
	canvas, err := render.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	canvas.Begin(view, 2)
	textWidth := canvas.Text(mgl32.Vec2{10, 20}, "Théière", render.Style{Size: 16, Color: mgl32.Vec4{1, 1, 1, 1}})
	canvas.Panel(mgl32.Vec2{}, mgl32.Vec2{150, 40}, 4, mgl32.Vec4{0, 0, 0, 1})
	if err := r.Draw(&scene.Frame{}, view, canvas); err != nil {
		t.Fatal(err)
	}
	picture, ink := r.Screenshot(), image.Rectangle{}
	for y := 8; y < 72; y++ {
		for x := 8; x < 292; x++ {
			if picture.RGBAAt(x, y).R > 200 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if want := image.Rect(20, 24, 21+int(2*textWidth), 54); !ink.In(want) || ink.Dx() < want.Dx()-8 || ink.Dy() < 22 {
		t.Errorf("the text covers %v, want about %v", ink, want)
	}
}

func TestDrawCallsStayLevelAndSpaceIsFreedWithItsPieces(t *testing.T) {
	r, textured := newRenderer(t, render.Low), redOverBlue(t)
	keeper, ball := cube(red, mgl32.Vec3{-1.5, 1, 0}), assets.Ball("ball", 0.3, textured).Mesh
	crowd := []scene.Piece{keeper, placed(ball, centre)}
	draw(t, r, crowd...)
	few := r.Usage()
	draw(t, r, keeper)
	alone := r.Usage()
	if few.Textures != 1 || alone.Textures != 0 || alone.Objects != few.Objects-1 || alone.Vertices >= few.Vertices {
		t.Errorf("with a textured ball: %+v; without: %+v", few, alone)
	}

	for range 100_000/(few.Vertices-alone.Vertices) + 1 { // enough that the buffers must grow
		crowd = append(crowd, placed(ball.Transformed(mgl32.Scale3D(0.9, 0.9, 0.9)), centre))
	}
	draw(t, r, crowd...).expect(t, "a piece from before the buffers grew", keeper.Pose.Position, "red")
	if many := r.Usage(); many.DrawCalls > few.DrawCalls || many.Objects != few.Objects {
		t.Errorf("%d pieces use %+v, and two use %+v", len(crowd), many, few)
	}
	draw(t, r, keeper).expect(t, "a piece from before the buffers shrank", keeper.Pose.Position, "red")
	draw(t, r, keeper)                    // by now the GPU has done with the crowd
	alone.DrawCalls = r.Usage().DrawCalls // they follow what has just changed
	if r.Usage() != alone {
		t.Errorf("after the crowd left: %+v, want %+v", r.Usage(), alone)
	}
	if r.Close(); r.Usage().Objects != 0 {
		t.Errorf("%d objects outlive Close", r.Usage().Objects)
	}
}

func TestPiecesOutOfViewAreNotDrawn(t *testing.T) {
	r := newRenderer(t, render.Low)
	draw(t, r)
	draw(t, r) // the sky is kept from the first
	empty := r.Usage().DrawCalls
	draw(t, r, cube(red, mgl32.Vec3{0, 1, 80}))
	if got := r.Usage().DrawCalls; got != empty {
		t.Errorf("%d draw calls, and %d with no pieces", got, empty)
	}
}

func TestCaptureMatchesTheWindowAndHasAnySize(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		frame := &scene.Frame{Pieces: []scene.Piece{ground(), cube(red, mgl32.Vec3{0, 0.5, 0})}}
		inWindow := drawFrame(t, r, frame, view)
		picture, err := r.Capture(frame, view, nil)
		if err != nil {
			t.Fatal(err)
		}
		if wrong := inWindow.unlike(shot{picture, view}); wrong > 20 {
			t.Errorf("%d pixels differ from the window's", wrong)
		}
		large := view
		large.Width, large.Height = 2*width+1, 2*height+1
		picture, err = r.Capture(frame, large, nil)
		if err != nil || picture.Rect.Size() != image.Pt(large.Width, large.Height) {
			t.Fatalf("got %v and error %v", picture.Rect, err)
		}
		shot{picture, large}.expect(t, "the ground at the right", mgl32.Vec3{1.9, 0, 0.3}, "green")
		large.Width = 1 << 20
		if _, err := r.Capture(frame, large, nil); err == nil {
			t.Error("a picture too large for the driver gave no error")
		}
	})
}

func TestSheetsAreDrawnBetweenSteps(t *testing.T) {
	pure, step := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec3{2, 0, 0}
	frame := &scene.Frame{Sheets: []scene.Sheet{{
		Corners: [3]mgl32.Vec3{{0.7, 0.8, 0}, {1.3, 0.8, 0}, {1, 1.3, 0}},
		Colors:  [3]mgl32.Vec4{pure, pure, pure}, Motion: [3]mgl32.Vec3{step, step, step},
	}}}
	halfway := view
	halfway.Lag = 0.5
	drawFrame(t, newRenderer(t, render.Low), frame, halfway).expect(t, "the sheet", centre, "red")
}
