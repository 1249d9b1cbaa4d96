package destruct_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

// lay gives the world terrain 12.8 m across, around the origin.
func (w *trial) lay(field terrain.Field) {
	w.Helper()
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: field, Grid: terrain.Grid{Cells: [3]int{64, 40, 64}, CellSize: 0.2, Origin: point{-6.4, -2.5, -6.4}}, Cushion: 3.5})
	w.must(err)
	w.SetTerrain(ground)
}

func meadow(t testing.TB) *trial {
	w := newTrial(t, destruct.Options{})
	w.lay(terrain.Func(point.Y))
	return w
}

// withMushroom returns a meadow with a ball of rock, of radius 1, on a stem.
func withMushroom(t testing.TB) *trial {
	w := newTrial(t, destruct.Options{})
	w.lay(terrain.Func(func(p point) float32 {
		stem := max(mgl32.Vec2{p[0], p[2]}.Len()-0.4, p[1]-2.5)
		return min(p[1], stem, p.Sub(point{0, 2.5, 0}).Len()-1)
	}))
	return w
}

func (w *trial) groundAt(x, z float32) float32 {
	hit, _ := w.Raycast(point{x, 5, z}, point{0, -1, 0}, 20, physics.Filter{})
	return hit.Point.Y()
}

func (w *trial) buried(p destruct.Piece) bool {
	return w.Terrain().Solid(p.Centre().Add(point{0, 0.03, 0}))
}

func TestADigLandsInTwoStepsAndNeverGoesThroughTheFloor(t *testing.T) {
	w := meadow(t)
	w.must(w.Dig(point{}, 0.7, 0.15))
	w.run(2.0 / stepsPerSecond)
	if y := w.groundAt(0.01, 0.02); y > -0.05 || len(w.logged(destruct.Dug)) != 1 {
		t.Errorf("the collider is at %g", y)
	}
	for range 20 {
		w.must(w.Dig(point{0, w.groundAt(0.01, 0.02), 0}, 1, 0.5))
		w.land()
	}
	if y := w.groundAt(0.01, 0.02); y > -1.5 || y < -2.5 {
		t.Errorf("the pit's floor is at %g", y)
	}
}

func TestCutGroundFallsAsAnOrdinaryPiece(t *testing.T) {
	w := withMushroom(t)
	plane, limits := slicer.Stroke(point{0, 1, 10}, point{-1.2, 1, 0}, point{1.2, 1, 0})
	if preview, _ := w.Preview(destruct.Blade{Plane: plane, Limits: limits}); len(preview.Terrain) == 0 {
		t.Error("the preview shows no outline")
	}
	w.must(w.Cut(plane, limits...))
	w.land()
	slashed := w.logged(destruct.Slashed)[0]
	top := w.piece(slashed.Children[0])
	if volume := top.Mesh.Volume(); len(slashed.Children) != 1 || volume < 4.1 || volume > 4.6 || !top.Mesh.Closed() || slashed.Mass != top.Mass.Total {
		t.Fatalf("%d pieces fell, the first of %g m³", len(slashed.Children), volume)
	}
	w.swipe(slicer.Auto, point{0, 4.5, 0}, point{0, 0.9, 0})
	w.run(3)
	if w.has(top.ID) || len(w.loose()) < 2 || slices.ContainsFunc(w.loose(), func(p destruct.Piece) bool { return p.Centre().Y() > 1.5 }) {
		t.Error("the rock can't be sliced, or didn't fall")
	}
}

func TestDiggingThroughAStemFellsIt(t *testing.T) {
	w := withMushroom(t)
	w.must(w.Dig(point{0, 0.8, 0}, 0.9, 0.9))
	w.land()
	if loose := w.loose(); len(loose) != 1 || loose[0].Mesh.Volume() < 3.5 {
		t.Errorf("%d pieces fell", len(loose))
	}
}

func TestDiggingWakesASleeperAndBuildingLiftsItGently(t *testing.T) {
	w := meadow(t)
	id := w.cube(fracture.Wood(), 0.3, physics.State{Position: point{0, 0.15, 0}})
	w.run(2)
	if p := w.piece(id); !p.Asleep || mgl32.Abs(p.Centre().Y()-0.15) > 0.02 {
		t.Fatalf("it is not at rest on the terrain, but at %v", p.Centre())
	}
	w.must(w.Dig(point{}, 1, 0.4))
	w.run(1.5)
	sunk := w.piece(id).Centre().Y()
	for range 15 {
		w.must(w.Build(point{}, 2, 0.04))
		w.run(2.0 / stepsPerSecond)
		if p := w.piece(id); p.Velocity.Len() > 3 || w.buried(p) {
			t.Fatalf("it is at %v, moving at %v", p.Centre(), p.Velocity)
		}
	}
	if risen := w.piece(id).Centre().Y(); sunk > 0 || risen < sunk+0.3 {
		t.Errorf("it sank to %g, and rose to %g", sunk, risen)
	}
}

func TestOnlyAHardImpactLeavesACraterAndRubble(t *testing.T) {
	for speed, hard := range map[float32]bool{2: false, 25: true} {
		w := meadow(t)
		w.cube(fracture.Steel(), 0.2, physics.State{Position: point{0, 0.5, 0}, Velocity: point{0, -speed, 0}})
		w.run(3)
		if craters := len(w.logged(destruct.Cratered)); craters > 0 != hard || len(w.loose()) > 3 != hard || slices.ContainsFunc(w.loose(), w.buried) {
			t.Errorf("at %g m/s there are %d craters and %d pieces, or one is buried", speed, craters, len(w.loose()))
		}
	}
}

func TestAFastShardStaysAboveGroundAndASliderCrossesChunks(t *testing.T) {
	w, slick := meadow(t), fracture.Wood()
	slick.Friction = physics.Frictionless
	shard := w.cube(fracture.Steel(), 0.05, physics.State{Position: point{0.3, 2, -4}, Velocity: point{0, -50, 0}})
	slider := w.cube(slick, 0.3, physics.State{Position: point{-1.5, 0.15, 0.5}, Velocity: point{3, 0, 0}})
	w.run(1)
	if p := w.piece(shard); p.Centre().Y() < -1 || w.buried(p) || mgl32.Abs(w.piece(slider).Velocity.X()-3) > 0.03 {
		t.Errorf("the shard is at %v, and the slider goes at %v", p.Centre(), w.piece(slider).Velocity)
	}
}

func TestRootedPropsFallWithWhatHoldsThem(t *testing.T) {
	w := meadow(t)
	post := cubeDef(fracture.Wood(), 0.4, physics.State{Position: point{0, 0.2, 0}})
	post.Rooted, post.Anchors = true, []destruct.Box{{Low: point{-0.2, -0.21, -0.2}, High: point{0.2, -0.19, 0.2}}}
	w.put(post)
	post.Position[1] += 0.4
	w.put(post)
	for i, x := range []float32{3, 0} {
		w.must(w.Dig(point{x, 0, 0}, 0.8, 0.5))
		w.run(0.2)
		if loosened := len(w.logged(destruct.Loosened)); loosened != 2*i || len(w.loose()) != 2*i {
			t.Errorf("a hole at x = %g loosened %d", x, loosened)
		}
	}
}
