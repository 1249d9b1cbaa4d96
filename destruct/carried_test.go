package destruct_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
)

// drop builds a beam, and takes away its support. It returns the cubes.
func (w *works) drop(beam []destruct.PropDef) []destruct.ID {
	ids := w.build(beam, unyielding)
	w.Remove(ids[0])
	w.run(2)
	return ids[1:]
}

func TestPartsThatFallAsOneKeepTheirLayers(t *testing.T) {
	const debris, ghosts = 2, 4
	w := newWorks(t, destruct.Options{DebrisLayers: debris})
	beam := w.beam(3)
	beam[2].Filter.Ignores = ghosts
	ids := w.drop(beam)
	w.SetFilter(ids[2], physics.Filter{Ignores: ghosts})
	ball, _ := physics.Sphere(2)
	seen := func(filter physics.Filter) []destruct.ID {
		return w.Overlap(ball, point{1, 5, 0}, mgl32.Quat{}, filter)
	}
	if all, byGhost, byPlayer := seen(physics.Filter{}), seen(physics.Filter{Layers: ghosts}), seen(physics.Filter{Ignores: debris}); len(all) != 3 ||
		!slices.Equal(byGhost, ids[:1]) || len(byPlayer) != 0 {
		t.Errorf("anyone sees %v, a ghost %v, and one who ignores debris %v", all, byGhost, byPlayer)
	}
}

func TestPartsThatFallAsOneKeepTheirFriction(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	beam := w.beam(4)
	for i := range beam {
		beam[i].Position[1], beam[i].Material.Friction = 0.3, 0.4
	}
	beam[3].Material.Friction = 0.025
	w.drop(beam)
	w.run(30)
	for x, friction := range map[float32]float64{1: 0.4, 1.5: 0.1} {
		def := w.ashlar(x, 0.51, -0.2, point{0.05, 0.02, 0.05})
		def.Material.Friction, def.Velocity = 0.4, point{0, 0, 1.5}
		puck := w.put(def)
		w.run(12)
		w.expect("the speed that is left", float64(w.piece(puck).Velocity.Z()), 1.5-0.2*9.81*friction, 0.03)
		w.Remove(puck)
	}
}

func TestASensorSeesEachPartOnceHoweverTheyAreGrouped(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	region, _ := physics.Box(point{1.1, 1, 1}) // it takes in all but the last two cubes
	_, err := w.AddSensor(destruct.SensorDef{Shape: region, Position: point{1, 3, 0}})
	w.check(err)
	ids := w.drop(w.beam(6))
	w.run(32)
	if entered := w.count(destruct.Entered); entered != 4 {
		t.Fatalf("%d parts have entered", entered)
	}
	w.Remove(ids[1]) // that leaves a lone cube, and a smaller compound
	w.run(3)
	if entered, left := w.count(destruct.Entered), w.count(destruct.Left); entered != 4 || left != 1 {
		t.Errorf("after the regrouping, %d have entered and %d left", entered, left)
	}
	w.run(30)
	if entered, left := w.count(destruct.Entered), w.count(destruct.Left); entered != 4 || left != 4 {
		t.Errorf("in the end, %d have entered and %d left", entered, left)
	}
}
