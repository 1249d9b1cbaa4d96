//go:build cgo

package render_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

func newSandbox(t *testing.T) (*scene.World, render.View) {
	t.Helper()
	world, err := scene.New(scene.Config{Scene: "sandbox", Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	home := world.Frame().Home
	return world, render.View{Eye: home.Target.Add(mgl32.Vec3{0, 0.3, 1}.Mul(home.Distance)), Target: home.Target, Width: width, Height: height}
}

// wreak cuts across the view, throws at its middle and digs in front of it, and calls watch every few steps.
func wreak(world *scene.World, v render.View, watch func()) {
	aside, down := mgl32.Vec3{3, 0, 0}, mgl32.Vec3{0, -1.5, 0}
	for _, command := range []scene.Command{
		{Action: scene.Cut, From: v.Target.Sub(aside), To: v.Target.Add(aside)},
		{Action: scene.Throw, To: v.Target},
		{Action: scene.Dig, To: v.Target.Add(down)},
		{Action: scene.LiftBrush},
	} {
		command.Eye = v.Eye
		world.Do(command)
		for step := range 18 {
			if world.Step(); step%6 == 5 {
				watch()
			}
		}
	}
}

func TestWhatIsHeldLevelsOffOverRoundsOfPlay(t *testing.T) {
	r := newRenderer(t, render.Low)
	world, v := newSandbox(t)
	watch := func() { drawFrame(t, r, world.Frame(), v) }
	var first render.Usage
	for round := range 3 {
		wreak(world, v, watch)
		if stats := world.Stats(); stats.Slices == 0 || stats.TerrainRebuilds == 0 {
			t.Fatalf("too little happened: %+v", stats)
		}
		world.Do(scene.Command{Action: scene.Reset})
		for range 6 { // long enough for every coarser mesh to be made
			watch()
		}
		now := r.Usage()
		if round == 0 {
			first = now
		}
		// A shader that is first needed in a later round is kept.
		if now.Objects > first.Objects+3 || now.Textures != first.Textures || now.Vertices != first.Vertices ||
			now.Indices != first.Indices || now.Bytes > 2*first.Bytes {
			t.Fatalf("round %d leaves %+v, and the first left %+v", round, now, first)
		}
	}
}

func TestKeptBackdropMatchesAFreshOne(t *testing.T) {
	r := newRenderer(t, render.Low)
	world, v := newSandbox(t)
	for range 3 * scene.Rate { // while many props settle, the backdrop is drawn coarser
		world.Step()
	}
	for range 6 {
		drawFrame(t, r, world.Frame(), v)
	}
	world.Do(scene.Command{Action: scene.Throw, Eye: v.Eye, To: v.Target.Add(mgl32.Vec3{0, -3, 0})}) // at the ground, so that nothing breaks
	var kept shot
	for range 14 {
		world.Step()
		kept = drawFrame(t, r, world.Frame(), v)
	}
	tinted := v
	tinted.Slow = 1
	drawFrame(t, r, world.Frame(), tinted)
	if wrong := kept.unlike(drawFrame(t, r, world.Frame(), v)); wrong > 10 {
		t.Errorf("%d pixels were out of date", wrong)
	}
}

func TestWhatSleepsInAWorldSettlesInTheRenderer(t *testing.T) {
	r := newRenderer(t, render.High)
	world, _ := newSandbox(t)
	for range 3 * scene.Rate {
		world.Step()
	}
	for range render.SettlingFrames + 1 {
		world.Step()
		drawFrame(t, r, world.Frame(), away)
	}
	props := slices.DeleteFunc(slices.Clone(world.Frame().Pieces), func(p scene.Piece) bool { return p.Ground })
	if settled, _ := r.Settled(); settled < len(props)*3/4 {
		t.Errorf("%d of %d props have settled", settled, len(props))
	}
}

func TestThreeHundredShardsTakeAsManyDrawCallsAsOne(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		drawCalls := func(shards int) int {
			pieces := []scene.Piece{ground()}
			for i := range shards {
				material := mesh.Material{Color: mgl32.Vec4{float32(i) / 300, 0.2, 0.2, 1}, Roughness: 1}
				shard := assets.Block("shard", mgl32.Vec3{0.1, 0.1, 0.1}, material, assets.Plain).Mesh
				pieces = append(pieces, placed(shard, mgl32.Vec3{float32(i%20)*0.15 - 1.5, float32(i/20) * 0.15, 0}))
			}
			draw(t, r, pieces...)
			return r.Usage().DrawCalls
		}
		if one, many := drawCalls(1), drawCalls(300); one != many {
			t.Errorf("one shard takes %d draw calls, and 300 take %d", one, many)
		}
	})
}

func TestWireframeDrawsEdgesOverDimmedFaces(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		pieces, face := []scene.Piece{ground(), card(t, red)}, centre.Add(mgl32.Vec3{-0.5, 0.5, 0})
		plain, wired := draw(t, r, pieces...), drawFrame(t, r, &scene.Frame{Pieces: pieces, Wireframe: true}, view)
		if wired.at(face).R > plain.at(face).R-40 {
			t.Errorf("a face is %v, and %v without the wireframe", wired.at(face), plain.at(face))
		}
		var brightest uint8
		for x := width/2 - 3; x <= width/2+3; x++ { // across the card's diagonal
			brightest = max(brightest, wired.RGBAAt(x, height/2).G)
		}
		if brightest < wired.at(face).G+30 {
			t.Errorf("an edge has %d of green, on a face of %v", brightest, wired.at(face))
		}
	})
}
