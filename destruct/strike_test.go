package destruct_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
)

// newDeadFloor returns a site, and a floor a metre above its own that gives no bounce.
func newDeadFloor(t *testing.T) (*works, destruct.ID) {
	w := newWorks(t, destruct.Options{})
	def := w.footing(0, 0.5, 0, point{50, 1, 50})
	def.Material.Restitution = 0
	return w, w.put(def)
}

func (w *works) strikesOn(id destruct.ID) []destruct.Event {
	return slices.DeleteFunc(slices.Clone(w.events), func(e destruct.Event) bool { return e.Kind != destruct.Struck || e.Piece != id })
}

// expectOneStrike checks that a piece has been struck once, by some kg that stopped dead.
func (w *works) expectOneStrike(id destruct.ID, mass, speed float64) {
	w.t.Helper()
	strikes := w.strikesOn(id)
	if len(strikes) != 1 || w.count(destruct.Struck) != 2 {
		w.t.Fatalf("it was struck %d times, of %d events", len(strikes), w.count(destruct.Struck))
	}
	w.expect("the speed", float64(strikes[0].Speed), speed, 0.04)
	w.expect("the energy", strikes[0].Energy, mass*speed*speed/2, 0.08)
}

func TestACrateThatRocksDownStrikesOnce(t *testing.T) {
	// One that is tilted far hops, or teeters on an edge, and so lands anew after 0.4 s or more.
	for tilt, steps := range map[float32]int{0: 180, 0.05: 180, 0.1: 66, 0.2: 66, 0.4: 66} {
		w, floor := newDeadFloor(t)
		def := w.cube(0, 4.3, 0)
		def.Rotation, def.Material.Restitution = mgl32.QuatRotate(tilt, point{1, 0, 2}.Normalize()), 0
		w.put(def)
		w.run(steps)
		w.expectOneStrike(floor, ashlarDensity/8, math.Sqrt(2*9.81*3))
	}
}

func TestEachBounceIsAStrike(t *testing.T) {
	w, _ := newDeadFloor(t)
	def := w.cube(0, 6.25, 0)
	def.Material.Restitution = 0.5
	id := w.put(def)
	w.run(240)
	strikes := w.strikesOn(id)
	if len(strikes) != 4 { // the fifth is at 0.6 m/s
		t.Fatalf("there are %d strikes", len(strikes))
	}
	for i, e := range strikes {
		if want := math.Sqrt(2*9.81*5) / float64(int(1)<<i); math.Abs(float64(e.Speed)-want) > 0.2 {
			t.Errorf("bounce %d is at %g m/s, not %g", i, e.Speed, want)
		}
	}
}

func TestEachBlowOfAHammerIsAStrike(t *testing.T) {
	w, _ := newDeadFloor(t)
	def := w.cube(0, 1.3, 0)
	def.Material.Restitution, def.Velocity = 0, point{0, -4, 0}
	id := w.put(def)
	for range 5 {
		w.check(w.SetState(id, def.State))
		w.run(4)
	}
	if strikes := w.strikesOn(id); len(strikes) != 5 {
		t.Errorf("there are %d strikes", len(strikes))
	}
}

func TestPartsThatLandAsOneStrikeOnce(t *testing.T) {
	w, floor := newDeadFloor(t)
	beam := w.beam(6)
	for i := range beam {
		beam[i].Position[1], beam[i].Material.Restitution = 5-0.02*float32(i), 0
	}
	w.drop(beam)
	w.run(120)
	w.expectOneStrike(floor, 6*ashlarDensity/8, math.Sqrt(2*9.81*3.63))
}

func TestABreakDoesNotStrikeAgainWithItsShards(t *testing.T) {
	w, floor := newDeadFloor(t)
	def := w.cube(0, 1.5, 0)
	def.Material, def.Unbreakable, def.Velocity = fracture.Ceramic(), false, point{0, -12, 0}
	w.put(def)
	w.run(10)
	if strikes := w.strikesOn(floor); w.count(destruct.Shattered) != 1 || len(strikes) != 1 || w.count(destruct.Struck) != 2 {
		t.Errorf("%d breaks struck the floor %d times, of %d events", w.count(destruct.Shattered), len(strikes), w.count(destruct.Struck))
	}
}

func TestACharacterThatLandsFlatStrikesOnce(t *testing.T) {
	w := onFloor(t)
	lying := physics.State{Position: point{0, 3, 0}, Rotation: mgl32.QuatRotate(math.Pi/2, point{1, 0, 0})}
	id, err := w.AddCharacter(destruct.CharacterDef{Rig: assets.Robot().Rig, State: lying})
	w.must(err)
	w.must(w.SetKind(id, physics.Dynamic))
	w.run(1)
	struck := w.logged(destruct.Struck)
	if len(struck) != 2 {
		t.Fatalf("there are %d events", len(struck))
	}
	mass, speed := float64(w.loose()[0].Mass.Total), float64(struck[0].Speed)
	if whole := mass * speed * speed / 2; struck[0].Energy < 0.8*whole || struck[0].Energy > 1.01*whole {
		t.Errorf("the energy is %g J of %g", struck[0].Energy, whole)
	}
}
