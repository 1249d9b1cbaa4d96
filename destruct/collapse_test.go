package destruct_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func TestWhatFallsBreaksUpWhenItLands(t *testing.T) {
	for mortar, breaks := range map[destruct.Mortar]bool{lime: true, unyielding: false} {
		w := newWorks(t, destruct.Options{})
		parts := w.tower(2, 8)
		for i := range parts {
			parts[i].Position[1] += 6
		}
		w.build(parts, mortar)
		whole := len(w.bonds())
		w.run(55)
		if len(w.bonds()) != whole {
			t.Fatal("it broke while it fell freely")
		}
		w.run(40)
		if (len(w.bonds()) < whole/2) != breaks {
			t.Errorf("in %+v, %d of %d bonds are left, and it reaches %g m", mortar, len(w.bonds()), whole, w.top())
		}
	}
}

func TestCutPartsHandOnTheBondsThatTheyTouch(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.build(w.beam(4), unyielding)
	w.check(w.Cut(slicer.Plane{Normal: mgl32.Vec3{0, 0, 1}, Offset: 0.1}))
	w.run(30)
	var intact, cracked float64
	for _, bond := range w.bonds() {
		if bond.Cracked {
			cracked += float64(bond.Area)
		} else {
			intact += float64(bond.Area)
		}
	}
	if !w.stands() || w.count(destruct.Severed) != 4 {
		t.Errorf("split along its length, the beam stands: %v", w.stands())
	}
	w.expect("the area in mortar", intact, 4*0.25, 1e-4)
	w.expect("the area of the cut", cracked, 4*0.25, 1e-4)
}

func TestACutFreesAllBeyondIt(t *testing.T) {
	for name, c := range map[string]struct {
		plane slicer.Plane
		falls float64
	}{
		"through a part": {slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 1.1}, 690},
		"along a joint":  {slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 1.25}, 600},
		"beside a joint": {slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 1.255}, 597},
		"across a joint": {slicer.Plane{Normal: mgl32.Vec3{1, 0.1, 0}, Offset: 1.75}, 600},
	} {
		w := newWorks(t, destruct.Options{})
		w.build(w.beam(4), unyielding)
		w.check(w.Cut(c.plane))
		w.run(3)
		_, loose := w.weigh()
		w.expect("the mass freed "+name, loose, c.falls, 1e-3)
	}
}

func TestTwoCutsInOneStepAndOneInTheAir(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.build(w.beam(6), unyielding)
	w.check(w.Cut(slicer.Plane{Normal: mgl32.Vec3{0, 0, 1}}))
	w.check(w.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 1}))
	w.run(10)
	standing, _ := w.weigh()
	w.expect("what stands", standing, 450, 1e-3)
	w.Remove(ids[0])
	w.run(5)
	before := len(w.bonds())
	w.check(w.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 2.8}))
	w.run(5)
	_, loose := w.weigh()
	w.expect("what falls", loose+w.Stats().MassRemoved, 1800, 1e-3)
	if len(w.bonds()) != before {
		t.Errorf("%d bonds became %d, though the cut met none", before, len(w.bonds()))
	}
}

// A chimney breaks as it topples, and the part below the break may rock back upright. How long that part is depends on
// the last bit of the cut: over 14 cuts it reached from 1.8 to 5.2 m. So what is left is judged by the median of some.
func TestAChimneyCutAtASlantFallsDownhill(t *testing.T) {
	var heights, tops []float32
	for _, offset := range []float32{1.4, 1.41, 1.42, 1.43, 1.44} {
		w := newWorks(t, destruct.Options{})
		ids := w.build(w.founded(w.tower(1, 28)), lime)
		w.run(5)
		w.check(w.Cut(slicer.Plane{Normal: mgl32.Vec3{0.4, 1, 0}, Offset: offset}))
		w.run(420)
		var height float32
		for _, id := range ids[:len(ids)-1] {
			if p, found := w.Piece(id); found {
				height += p.Centre().Y() / float32(len(ids)-1)
			}
		}
		heights, tops = append(heights, height), append(tops, w.top())
		if crown := w.piece(ids[len(ids)-2]).Centre(); crown[0] < 8 || len(w.bonds()) > 150 {
			t.Errorf("cut at %g, its crown is at %v, and it has %d bonds", offset, crown, len(w.bonds()))
		}
	}
	slices.Sort(heights)
	slices.Sort(tops)
	if heights[2] > 1.2 || tops[2] > 5 {
		t.Errorf("its blocks stood 7 m up on average; they lie %g m up, and reach %g m", heights, tops)
	}
}

func TestAShotKnocksBlocksOutAndAPebbleDoesNot(t *testing.T) {
	for side, knocks := range map[float32]bool{0.3: true, 0.05: false} {
		w := newWorks(t, destruct.Options{})
		w.build(w.founded(w.tower(5, 12)), lime)
		w.shoot(side, mgl32.Vec3{0.2, 2.2, 5}, mgl32.Vec3{0, 0, -35})
		w.run(120)
		standing, loose := w.weigh()
		if (loose > 0) != knocks || loose > standing/5 {
			t.Errorf("a shot %g m wide left %g kg standing and %g loose", side, standing, loose)
		}
	}
}

func TestABlowSnapsACantileverAtItsRoot(t *testing.T) {
	for speed, snaps := range map[float32]bool{2: false, 12: true} {
		w := newWorks(t, destruct.Options{Physics: physics.WorldOptions{Gravity: &mgl32.Vec3{}}})
		w.build(w.beam(4), megapascal)
		w.shoot(0.2, mgl32.Vec3{2, 5, 1}, mgl32.Vec3{0, 0, -speed})
		w.run(60)
		cracked := len(w.bonds()) < 4 || w.bonds()[0].Cracked
		if cracked != snaps {
			t.Errorf("at %g m/s, the bonds are %+v", speed, w.bonds())
		}
	}
}

func (w *works) wall() (mass float64) {
	def := w.ashlar(0, 2, 0, mgl32.Vec3{6, 4, 0.2})
	def.Unbreakable, def.Anchors = false, []destruct.Box{{Low: mgl32.Vec3{-4, -2.1, -1}, High: mgl32.Vec3{4, -1.9, 1}}}
	return float64(w.piece(w.put(def)).Mass.Total)
}

func TestAWallTakesAHoleWhereItIsHit(t *testing.T) {
	for seed := range uint64(6) {
		w := newWorks(t, destruct.Options{Seed: seed})
		whole := w.wall()
		at := mgl32.Vec3{float32(seed%3)*1.5 - 1.5, 1.3 + float32(seed%2), 2}
		ball := w.shoot(0.24, at, mgl32.Vec3{0, 0, -35 - 5*float32(seed)})
		w.run(150)
		standing, loose := w.weigh()
		_, blocked := w.Raycast(at, mgl32.Vec3{0, 0, -1}, 2.5, physics.Filter{})
		if share := standing / whole; share < 0.8 || share > 0.995 || blocked || w.piece(ball).Position[2] > -0.3 {
			t.Errorf("seed %d: %.3f of it stands, the hole is blocked: %v, and the shot is at %v", seed, share, blocked, w.piece(ball).Position)
		}
		w.expect("the mass", standing+loose+w.Stats().MassRemoved, whole, 1e-3)
	}
}

func TestEnoughHolesBringAWallDown(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	whole := w.wall()
	for i, x := range []float32{0, -2.4, 2.4, -1.2, 1.2, -1.8, 1.8, -0.6, 0.6} {
		w.shoot(0.24, mgl32.Vec3{x, 1.2, 2}, mgl32.Vec3{0, 0, -60})
		w.run(40)
		if standing, _ := w.weigh(); i < 2 && standing < 0.7*whole {
			t.Fatalf("after %d holes, %g of it stands", i+1, standing/whole)
		}
	}
	w.run(60)
	if standing, _ := w.weigh(); standing > 0.35*whole {
		t.Errorf("%g of it stands", standing/whole)
	}
}

func TestATowerOnTerrainFallsWhenItIsUndermined(t *testing.T) {
	w := newEarthworks(t, destruct.Options{})
	w.build(w.tower(2, 16), lime)
	w.check(w.Dig(mgl32.Vec3{5, 0, 0}, 1, 1))
	w.run(30)
	if !w.stands() {
		t.Fatal("it doesn't stand on the terrain")
	}
	w.check(w.Dig(mgl32.Vec3{1.2, 0, 0}, 2.3, 2))
	w.run(360)
	if w.top() > 3.5 {
		t.Errorf("it still reaches %g m", w.top())
	}
}

func TestRubbleKeepsToTheBudget(t *testing.T) {
	w := newWorks(t, destruct.Options{MaxBodies: 20})
	parts := w.tower(3, 12)
	for i := range parts {
		parts[i].Position[1] += 8
	}
	w.build(parts, lime)
	_, whole := w.weigh()
	w.run(300)
	_, left := w.weigh()
	if stats := w.Stats(); stats.Debris > 20 || stats.MassRemoved == 0 || w.count(destruct.Added)-w.count(destruct.Removed) != stats.Bodies {
		t.Errorf("the stats are %+v", stats)
	}
	w.expect("the mass", left+w.Stats().MassRemoved, whole, 1e-5)
}

// besiege does one random thing to a world, and takes a few steps.
func (w *works) besiege(random *rand.Rand) {
	at := specimen.Direction(random).Mul(1.8).Add(mgl32.Vec3{0, 1.5, 0})
	pieces := slices.Collect(w.Pieces())
	id := pieces[random.IntN(len(pieces))].ID
	switch random.IntN(10) {
	case 0, 1:
		normal := specimen.Direction(random)
		w.check(w.Cut(slicer.Plane{Normal: normal, Offset: normal.Dot(at)}))
	case 2:
		w.check(w.Explode(at, 3e5))
	case 3:
		w.check(w.Dig(mgl32.Vec3{at[0], 0, at[2]}, 1.2, 1))
	case 4:
		w.Remove(id)
	case 5:
		w.SetEnabled(id, random.IntN(2) == 0)
	case 6:
		w.Fade(id)
	case 7:
		_ = w.SetKind(id, physics.Kind(random.IntN(2))) // terrain refuses
	default:
		w.shoot(0.25, at.Add(mgl32.Vec3{0, 0, 5}), mgl32.Vec3{0, 0, -40})
	}
	w.run(random.IntN(9))
}

func TestASiegeRepeatsOnAnyCoresAndFromASnapshot(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(2) {
		var hashes []uint64
		for _, workers := range []int{1, 3} {
			runtime.GOMAXPROCS(workers)
			w := newEarthworks(t, destruct.Options{Seed: seed, MaxBodies: 120, Physics: physics.WorldOptions{Workers: workers}, Breaks: destruct.BreakOptions{MaxPieces: 6}})
			parts := w.tower(2, 8)
			for i := range parts {
				parts[i].Unbreakable = i%3 != 0
			}
			parts[0].Anchors = []destruct.Box{{Low: mgl32.Vec3{-1, -1, -1}, High: mgl32.Vec3{0, -0.2, 1}}}
			w.build(parts, lime)
			siege := func(stream uint64) uint64 {
				random := rand.New(rand.NewPCG(seed, stream))
				for range 9 {
					w.besiege(random)
				}
				return w.Hash()
			}
			siege(1)
			snapshot := w.Snapshot()
			hashes = append(hashes, siege(2))
			w.check(w.Restore(snapshot))
			hashes = append(hashes, siege(2))
		}
		if len(slices.Compact(hashes)) != 1 {
			t.Errorf("seed %d: the hashes differ", seed)
		}
	}
}
