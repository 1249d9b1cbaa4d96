package destruct_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

// solid adds an unbreakable box of stone.
func (y *yard) solid(size point, state physics.State) destruct.ID {
	y.t.Helper()
	return y.block(size.Mul(-0.5), size.Mul(0.5), destruct.PropDef{Unbreakable: true, State: state})
}

// told returns the player's events of one kind.
func (y *yard) told(kind destruct.EventKind) (events []destruct.Event) {
	for _, e := range y.events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (y *yard) piece(id destruct.ID) destruct.Piece {
	y.t.Helper()
	p, found := y.Piece(id)
	if !found {
		y.t.Fatal("a piece has gone")
	}
	return p
}

// level returns a level unit vector.
func level(r *rand.Rand) point {
	sin, cos := math.Sincos(2 * math.Pi * r.Float64())
	return point{float32(cos), 0, float32(sin)}
}

func TestAPlankBearsALightMoverAndNotAHeavyOne(t *testing.T) {
	for mass, holds := range map[float32]bool{20: true, 200: false} {
		y := newYard(t, destruct.MoverDef{Position: point{0, 2.05, 0}, Mass: mass})
		y.block(point{-2.2, 0, -1}, point{-1.8, 2, 1}, destruct.PropDef{Scenery: true})
		y.block(point{1.8, 0, -1}, point{2.2, 2, 1}, destruct.PropDef{Scenery: true})
		y.block(point{-2.1, 2, -0.1}, point{2.1, 2.045, 0.1}, destruct.PropDef{Material: fracture.Wood()})
		if m := y.run(180); m.Position[1] > 2 != holds || !m.OnGround {
			t.Errorf("a mover of %g kg ends at %v", mass, m.Position)
		}
	}
}

func TestAMoverBreaksALedgeByWalkingOutOnIt(t *testing.T) {
	y := newYard(t, destruct.MoverDef{Position: point{-1, 2, 0}})
	_, err := y.AddStructure([]destruct.PropDef{
		{Mesh: specimen.Box(point{-2, 0, -1}, point{0, 2, 1}).Mesh(), Scenery: true},
		{Mesh: specimen.Box(point{0, 1.9, -0.25}, point{2, 2, 0.25}).Mesh(), Material: fracture.Wood(), Unbreakable: true},
	}, destruct.Mortar{Tension: 1.5e6, Shear: 1e7, Compression: 1e8}) // its own weight takes 0.7 MPa, and a person at its end 1.7 more
	y.check(y.player, err)
	y.Walk(y.player, point{1.2, 0, 0})
	y.run(60)
	y.Walk(y.player, point{})
	if m := y.run(90); m.Position[1] < 1.99 {
		t.Fatalf("it gave way under a mover at its root, who is at %v", m.Position)
	}
	y.Walk(y.player, point{1.6, 0, 0})
	y.run(60)
	y.Walk(y.player, point{})
	if m := y.run(150); m.Position[1] > 1.5 {
		t.Errorf("it holds a mover at %v", m.Position)
	}
}

func TestAMoverTipsASeesawOnlyIfItIsTheHeavier(t *testing.T) {
	for mass, tips := range map[float32]bool{50: false, 120: true} {
		y := newYard(t, destruct.MoverDef{Position: point{1.5, 0.6, 0}, Mass: mass})
		y.block(point{-3, 0, -1}, point{-1.9, 0.5, 1}, destruct.PropDef{Scenery: true})
		board := y.block(point{-2, 0.5, -0.3}, point{2, 0.53, 0.3}, destruct.PropDef{Material: fracture.Wood(), Unbreakable: true})
		y.solid(point{0.4, 0.2, 0.4}, physics.State{Position: point{-1.5, 0.63, 0}}) // 80 kg
		if _, err := y.Join(board, destruct.ID{}, point{0, 0.5, 0}, point{0, 0, 1}, physics.JointDef{Kind: physics.Hinge}); err != nil {
			t.Fatal(err)
		}
		if m := y.run(240); m.Position[1] < 0.3 != tips || m.Ground.Piece != board || y.Stats().Awake > 0 {
			t.Errorf("a mover of %g kg ends at %v, with %d bodies awake", mass, m.Position, y.Stats().Awake)
		}
	}
}

func TestWhatHitsAMoverSharesItsMomentum(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 1))
	for range 40 {
		y := newYard(t, destruct.MoverDef{Tag: 7})
		y.run(60 * r.IntN(2)) // it may be asleep
		way, side, speed := level(r), 0.04+0.3*r.Float32(), 6+60*r.Float32()*r.Float32()
		stone := y.solid(point{side, side, side}, physics.State{Position: way.Mul(-1.5).Add(point{0, 1.2, 0}), Velocity: way.Mul(speed)})
		mass, fastest := y.piece(stone).Mass.Total, float32(0)
		for range 20 {
			fastest = max(fastest, y.run(1).Velocity.Dot(way))
		}
		struck, shared := y.told(destruct.Struck), speed*mass/(mass+80)
		if len(struck) == 0 || struck[0].Other != stone || struck[0].Tag != 7 || struck[0].Material == nil || struck[0].Normal.Dot(way) > 0 {
			t.Fatalf("%g kg at %g m/s gives %+v", mass, speed, struck)
		}
		if fastest > 1.3*shared || fastest < 0.4*shared-0.4 || len(y.told(destruct.Crushed)) > 0 {
			t.Errorf("%g kg at %g m/s sets it going at %g m/s, want about %g", mass, speed, fastest, shared)
		}
		if m := y.run(150); m.Velocity.Len() > 0.01 || !m.OnGround {
			t.Errorf("after %g kg at %g m/s, it goes on at %v", mass, speed, m.Velocity)
		}
	}
}

func TestWhatStartsInAMoverPassesOut(t *testing.T) {
	r, eye := rand.New(rand.NewPCG(26, 2)), point{0, 1.6, 0}
	ball, _ := physics.Sphere(0.2)
	for range 30 {
		y := newYard(t, destruct.MoverDef{})
		y.run(60 * r.IntN(2))
		aim := level(r).Add(point{0, 2*r.Float32() - 1, 0}).Normalize()
		for _, from := range []point{eye, y.run(0).Position} {
			ray, _ := y.Raycast(from, aim, 9, physics.Filter{})
			cast, _ := y.Cast(ball, from, mgl32.QuatIdent(), aim, 9, physics.Filter{})
			if ray.Piece == y.player || cast.Piece == y.player {
				t.Errorf("from %v along %v, it meets itself: %v, %v", from, aim, ray, cast)
			}
		}
		ray, _ := y.Raycast(aim.Mul(0.8).Add(point{0, 1, 0}), aim.Mul(-1), 9, physics.Filter{})
		cast, _ := y.Cast(ball, aim.Mul(0.9).Add(point{0, 1, 0}), mgl32.QuatIdent(), aim.Mul(-1), 9, physics.Filter{})
		if ray.Piece != y.player || cast.Piece != y.player {
			t.Errorf("from outside along %v, it is missed: %v, %v", aim, ray, cast)
		}
		if len(y.Overlap(ball, eye, mgl32.QuatIdent(), physics.Filter{})) != 0 || len(y.OverlapMovers(ball, eye, mgl32.QuatIdent(), physics.Filter{})) != 1 {
			t.Error("only OverlapMovers should list it")
		}
		velocity := aim.Mul(3 + 20*r.Float32())
		stone := y.solid(point{0.1, 0.1, 0.1}, physics.State{Position: eye.Add(aim.Mul(0.5*r.Float32() - 0.1)), Velocity: velocity})
		y.run(4)
		if change := y.piece(stone).Velocity.Sub(velocity).Sub(y.Gravity().Mul(4.0 / 60)); change.Len() > 0.01 || len(y.events) > 0 || y.run(0).Position.Len() > 0.002 {
			t.Errorf("a throw at %v is changed by %v, with events %v", velocity, change, y.events)
		}
	}
}

func TestASlabCrushesAMoverAndLeavesItWhereItIs(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 3))
	for i := range 36 {
		y := newYard(t, destruct.MoverDef{Position: point{0, 0.3, 0}})
		deck := y.block(point{-6, 0, -6}, point{6, 0.3, 6}, destruct.PropDef{Scenery: i%2 == 0, Unbreakable: true})
		y.run(1 + 60*r.IntN(2))
		y.events = nil
		size := point{2 + 3*r.Float32(), 0.1 + 2*r.Float32()*r.Float32(), 2 + 3*r.Float32()}
		from := physics.State{Position: level(r).Mul(0.5 * r.Float32()).Add(point{0, 2.5 + size[1], 0}), Velocity: point{0, -20 * r.Float32() * r.Float32(), 0}}
		slab := y.block(size.Mul(-0.5), size.Mul(0.5), destruct.PropDef{State: from, Unbreakable: i%3 > 0, Material: fracture.Stone()})
		for range 100 {
			if m := y.run(1); mgl32.Abs(m.Position[1]-0.3) > 0.05 {
				t.Fatalf("case %d: under a slab of %v, the mover gets to %v", i, size, m.Position)
			}
		}
		if crushed := y.told(destruct.Crushed); len(crushed) != 1 || crushed[0].Other != slab || crushed[0].Normal[1] < 0.9 {
			t.Errorf("case %d: a slab of %v gives %+v", i, size, crushed)
		}
		p, whole := y.Piece(slab)
		if !whole {
			continue
		}
		if mgl32.Abs(p.Position[1]-0.3-size[1]/2) > 0.02 || !y.run(0).Crushed {
			t.Errorf("case %d: a slab of %v ends at %v", i, size, p.Position)
		}
		y.Walk(y.player, point{5, 0, 0})
		if m := y.run(60); m.Position[0] < 4 || m.Crushed || m.Ground.Piece != deck {
			t.Errorf("case %d: it walks out to %v", i, m.Position)
		}
	}
}

func TestARoofOfBlocksComesDownAroundAMover(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 7))
	for i := range 6 {
		y := newYard(t, destruct.MoverDef{Position: level(r).Mul(r.Float32())})
		parts := []destruct.PropDef{{Mesh: specimen.Box(point{2, 0, -2}, point{3, 4, 2}).Mesh(), Scenery: true}}
		for j := range 64 {
			low := point{0.5*float32(j%8) - 2, 3, 0.5*float32(j/8) - 2}
			parts = append(parts, destruct.PropDef{Mesh: specimen.Box(low, low.Add(point{0.5, 0.3, 0.5})).Mesh()})
		}
		ids, err := y.AddStructure(parts, destruct.Mortar{Tension: 1e5 * float64(1+i*i*i), Shear: 1e7, Compression: 1e9})
		y.check(y.player, err)
		y.Remove(ids[0])
		for range 150 {
			if m := y.run(1); m.Position[1] < -0.01 || m.Position[1] > 0.35 || m.Position.Len() > 4 {
				t.Fatalf("case %d: the mover gets to %v", i, m.Position)
			}
		}
		if crushed := y.told(destruct.Crushed); len(crushed) != 1 || !slices.Contains(ids, crushed[0].Other) {
			t.Errorf("case %d: the mover has %v", i, y.crossings)
		}
		if end := y.climbTo(5); end[0] < 5 {
			t.Errorf("case %d: it gets out only as far as %v", i, end)
		}
	}
}

func TestAMoverBearsWhatItCanEndure(t *testing.T) {
	for endurance, crushes := range map[float32]int{0: 0, 200: 1} {
		y := newYard(t, destruct.MoverDef{Endurance: endurance})
		box := y.solid(point{0.4, 0.15, 0.4}, physics.State{Position: point{0, 2, 0}})
		m := y.run(120)
		if height := y.piece(box).Position[1]; height > 1.8 != (crushes == 0) || len(y.told(destruct.Crushed)) != crushes || m.Position[1] > 0.01 {
			t.Errorf("with an endurance of %g, the box is %g m up, the mover is at %v, and it has %v", endurance, height, m.Position, y.crossings)
		}
	}
}

func TestAPlatformSweepsAMoverAlongAndCrushesItOnlyAgainstSomething(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	y.block(point{3, 0, -3}, point{4, 3, 3}, destruct.PropDef{Scenery: true})
	ram := y.block(point{-2, 0.01, -2}, point{-1, 2, 2}, destruct.PropDef{Platform: true, State: physics.State{Velocity: point{2, 0, 0}}})
	if m := y.run(90); mgl32.Abs(m.Position[0]-2.3) > 0.05 || len(y.told(destruct.Struck)) != 1 || m.Crushed {
		t.Errorf("it is swept to %v, with %v", m.Position, y.crossings)
	}
	m := y.run(30)
	if crushed := y.told(destruct.Crushed); len(crushed) != 1 || crushed[0].Other != ram || m.Position.Sub(point{2.7, 0, 0}).Len() > 0.01 {
		t.Errorf("it ends at %v, with %v", m.Position, y.crossings)
	}
}

func TestABlastThrowsAMoverUnlessItHasCover(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 4))
	for i := range 12 {
		y, way := newYard(t, destruct.MoverDef{}), level(r)
		y.run(60 * r.IntN(2))
		if i == 0 {
			way = point{1, 0, 0}
			y.block(point{-0.8, 0, -2}, point{-0.6, 3, 2}, destruct.PropDef{Scenery: true})
		}
		y.check(y.player, y.Explode(way.Mul(-2+float32(i%3)*0.95).Add(point{0, 0.2, 0}), 1e5))
		m, struck := y.run(200), y.told(destruct.Struck)
		if i == 0 != (len(struck) == 0) || i == 0 != (m.Position.Dot(way) < 1) || !m.OnGround || m.Velocity.Len() > 0.01 {
			t.Errorf("case %d: it ends at %v, going at %v, with %v", i, m.Position, m.Velocity, y.crossings)
		}
	}
}

func TestAShotLeavesItsShooterAndHitsAnotherMover(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	shooter := y.check(y.AddMover(destruct.MoverDef{Position: point{-5, 0, 0}}))
	y.run(60)
	y.check(shooter, y.Shoot(destruct.Shot{Origin: point{-5, 1.6, 0}, Direction: point{1, -0.1, 0}, Energy: 3500}))
	y.run(1)
	if slices.ContainsFunc(y.Events(), func(e destruct.Event) bool { return e.Piece == shooter }) {
		t.Error("the shot hits its shooter")
	}
	y.check(y.player, y.Strike(y.player, point{-0.3, 1, 0}, point{1, 0, 0}, 400))
	y.check(y.player, y.Carve(specimen.Box(point{-1, 0.5, -1}, point{1, 1, 1}).Mesh(), physics.State{}))
	m, struck := y.run(60), y.told(destruct.Struck)
	if len(struck) != 2 || struck[0].Energy != 3500 || mgl32.Abs(struck[0].Point[0]+0.3) > 0.01 || struck[1].Energy != 400 || !m.OnGround || m.Position[0] <= 0 {
		t.Errorf("it is at %v, and has %+v", m.Position, struck)
	}
}

func TestAnImpulseThrowsAMoverAndAWallStopsIt(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	wall := y.block(point{2, 0, -2}, point{2.1, 4, 2}, destruct.PropDef{Scenery: true})
	y.ApplyImpulse(y.player, point{800, 400, 0}, point{})
	if m := y.run(6); m.Position.Sub(point{1, 0.45, 0}).Len() > 0.01 {
		t.Errorf("after 0.1 s at 10 m/s along and 5 up, it is at %v", m.Position)
	}
	y.run(120)
	y.standsAt(point{1.7, 0, 0}, y.floor)
	if struck := y.told(destruct.Struck); len(struck) != 2 || struck[0].Other != wall || struck[1].Other != y.floor || mgl32.Abs(struck[1].Speed-5) > 0.3 {
		t.Errorf("it has %+v, want the wall and then the floor", struck)
	}
}

func TestCrouchingLetsARayAndAStoneOver(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	for _, height := range []float32{1, 1.8, 1} {
		y.check(y.player, y.SetMover(y.player, destruct.MoverDef{Position: y.run(40).Position, Height: height}))
		y.events = nil
		hit, _ := y.Raycast(point{-3, 1.4, 0}, point{1, 0, 0}, 9, physics.Filter{})
		y.solid(point{0.05, 0.05, 0.05}, physics.State{Position: point{-1, 1.4, 0}, Velocity: point{20, 0, 0}})
		y.run(10)
		if tall := height > 1.4; hit.Piece == y.player != tall || len(y.told(destruct.Struck)) > 0 != tall {
			t.Errorf("at a height of %g, the ray meets %v, and it has %v", height, hit.Piece, y.events)
		}
		y.standsAt(point{}, y.floor)
	}
}

func TestAMoverIsNoPieceAndLeavesNothingBehind(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	box := y.solid(point{0.3, 0.1, 0.3}, physics.State{Position: point{0, 1.86, 0}})
	y.Fade(y.player)
	y.SetEnabled(y.player, false)
	if _, found := y.Piece(y.player); found || y.SetState(y.player, physics.State{}) == nil || y.run(120).Position.Len() > 0.002 || y.piece(box).Position[1] < 1.8 {
		t.Error("calls for pieces reach a mover")
	}
	y.events = nil
	y.Remove(y.player)
	y.run(60)
	hit, _ := y.Raycast(point{-3, 1, 0}, point{1, 0, 0}, 9, physics.Filter{})
	if hit.Piece == y.player || y.piece(box).Position[1] > 0.1 || len(y.events) > 0 || y.Stats().MassRemoved > 0 {
		t.Errorf("after its removal the box is at %v, and it has %v", y.piece(box).Position, y.events)
	}
}

func TestAMoverThatHasStoodStillHeedsEveryChange(t *testing.T) {
	for steps := 26; steps < 36; steps++ { // it falls asleep among these
		y := newYard(t, destruct.MoverDef{})
		y.run(steps)
		step := y.block(point{-1, 0, -1}, point{1, 0.2, 1}, destruct.PropDef{Scenery: true})
		y.run(steps)
		y.standsAt(point{0, 0.2, 0}, step)
		y.SetFilter(step, physics.Filter{Ignores: 1})
		y.run(steps + 12)
		y.standsAt(point{}, y.floor)
	}
}

func TestAWatchedPlateFeelsAMover(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	plate := y.block(point{1, 0, -1}, point{2, 0.05, 1}, destruct.PropDef{Scenery: true, Watched: true})
	y.Walk(y.player, point{2, 0, 0})
	var felt []destruct.EventKind
	for range 120 {
		y.run(1)
		for _, e := range y.Events() {
			if e.Piece == plate && e.Other == y.player {
				felt = append(felt, e.Kind)
			}
		}
	}
	if !slices.Equal(felt, []destruct.EventKind{destruct.Touched, destruct.Parted}) {
		t.Errorf("the plate has %v", felt)
	}
}

func TestAMoverJumpsOnBricksWithoutHarm(t *testing.T) {
	y := newYard(t, destruct.MoverDef{Position: point{0, 1, 0}})
	parts := []destruct.PropDef{{Mesh: specimen.Box(point{-2, 0, -2}, point{2, 0.9, 2}).Mesh(), Scenery: true}}
	for _, x := range []float32{-0.3, -0.1, 0.1} {
		parts = append(parts, destruct.PropDef{Mesh: specimen.Box(point{x, 0.9, -0.05}, point{x + 0.2, 1, 0.05}).Mesh(), Material: fracture.Ceramic()})
	}
	ids, err := y.AddStructure(parts, destruct.Mortar{Tension: 1e5, Shear: 2e5, Compression: 3e6})
	y.check(y.player, err)
	for range 3 {
		y.run(70)
		y.Jump(y.player, 4.6)
	}
	y.run(70)
	if y.standsAt(point{0, 1, 0}, ids[2]); !y.piece(ids[2]).Fixed || len(y.told(destruct.Struck)) != 3 {
		t.Errorf("after three jumps it has %v", y.crossings)
	}
}

func TestACrowdSpreadsOutAndNeverWalksThroughItself(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	crowd := []destruct.ID{y.player}
	for range 99 {
		crowd = append(crowd, y.check(y.AddMover(destruct.MoverDef{})))
	}
	nearest := func() float32 {
		least := float32(math.Inf(1))
		for i, id := range crowd {
			m, _ := y.Mover(id)
			for _, other := range crowd[:i] {
				o, _ := y.Mover(other)
				least = min(least, m.Position.Sub(o.Position).Len())
			}
			if m.Position[1] > 0.01 {
				t.Fatalf("one has climbed to %v", m.Position)
			}
		}
		return least
	}
	if y.run(300); nearest() < 0.55 {
		t.Errorf("two are still %g m apart", nearest())
	}
	for _, id := range crowd {
		m, _ := y.Mover(id)
		y.Walk(id, m.Position.Mul(-1))
	}
	if y.run(60); nearest() < 0.55 {
		t.Errorf("two have walked to %g m apart", nearest())
	}
}

func TestAMoverThatIgnoresDebrisStandsOnALooseFloorOfBricks(t *testing.T) {
	y := newYard(t, destruct.MoverDef{Position: point{0.8, 1.2, 0.3}, Filter: physics.Filter{Ignores: yardDebris}})
	parts := []destruct.PropDef{{Mesh: specimen.Box(point{-2, 0, -2}, point{2, 1, 2}).Mesh(), Scenery: true}}
	for i := range 36 {
		low := point{0.5*float32(i%6) - 1.5, 1, 0.5*float32(i/6) - 1.5}
		parts = append(parts, destruct.PropDef{Mesh: specimen.Box(low, low.Add(point{0.5, 0.2, 0.5})).Mesh()})
	}
	ids, err := y.AddStructure(parts, destruct.Mortar{Tension: 1e8, Shear: 1e8, Compression: 1e9})
	y.check(y.player, err)
	y.run(40)
	y.Remove(ids[0])
	if m := y.run(120); mgl32.Abs(m.Position[1]-0.2) > 0.01 || y.piece(m.Ground.Piece).Fixed {
		t.Errorf("the mover ends at %v", m.Position)
	}
}

// heap pours blocks of some size into a mound around the origin, and lets them come to rest.
func (y *yard) heap(r *rand.Rand, size float32) {
	for i := range 120 {
		extent := point{0.6 + r.Float32(), 0.3 + 0.4*r.Float32(), 0.6 + 0.5*r.Float32()}.Mul(size)
		place := point{float32(i%4) - 1.5, 0.4 + 0.6*float32(i/16), float32(i/4%4) - 1.5}.Mul(1.6 * size)
		y.solid(extent, physics.State{Position: place, Rotation: mgl32.QuatRotate(0.5, level(r)).Mul(mgl32.QuatRotate(3*r.Float32(), point{0, 1, 0}))})
	}
	y.run(240)
}

func TestAMoverCrossesRubbleAndLetsItSleep(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 5))
	for _, size := range []float32{0.2, 0.4, 0.7} {
		y := newYard(t, destruct.MoverDef{Position: point{-7, 0, 0}})
		y.heap(r, size)
		top := y.climbTo(0)
		rested := y.run(240)
		hash := y.Hash()
		if m := y.run(30); m.Position != rested.Position || !m.OnGround || y.Stats().Awake > 0 || y.Hash() != hash {
			t.Errorf("on blocks of %g m it goes from %v to %v, with %d of them awake", size, rested.Position, m.Position, y.Stats().Awake)
		}
		if end := y.climbTo(6); top[0] < 0 || top[1] < size/2 || end[0] < 6 || len(y.told(destruct.Crushed)) > 0 {
			t.Errorf("over blocks of %g m it gets to %v and %v, with %v", size, top, end, y.crossings)
		}
	}
}

// climbTo walks the player along x until it is past a mark, or ten seconds are up. When it is stuck it jumps, and veers as a person would.
func (y *yard) climbTo(x float32) point {
	defer y.Walk(y.player, point{})
	m, veer := y.run(1), float32(0)
	for range 40 {
		before := m.Position
		y.Walk(y.player, point{2, 0, veer})
		for range 15 {
			if m = y.run(1); m.Position[0] >= x {
				return m.Position
			}
		}
		if m.Position[0]-before[0] < 0.1 {
			y.Jump(y.player, 4.6)
			veer += 0.2
		} else {
			veer = 0
		}
	}
	return m.Position
}

func TestAWorldOfMoversGoesOnFromASave(t *testing.T) {
	y := newYard(t, destruct.MoverDef{})
	thrown := y.check(y.AddMover(destruct.MoverDef{Position: point{6, 0, 0}}))
	y.check(y.AddMover(destruct.MoverDef{Position: point{6.1, 0, 0}, Filter: physics.Filter{Ignores: yardDebris}}))
	y.block(point{-1, 2, -1}, point{1, 2.5, 1}, destruct.PropDef{})
	y.solid(point{0.1, 0.1, 0.1}, physics.State{Position: point{6, 1.6, 0}})
	y.run(2)
	y.check(thrown, y.Explode(point{5, 0.5, 1}, 2e4))
	for range 12 {
		var file bytes.Buffer
		y.check(thrown, y.Save(&file))
		loaded, err := destruct.Load(&file, &destruct.LoadOptions{Workers: 3})
		y.check(thrown, err)
		for range 7 {
			y.run(1)
			loaded.Step(1.0 / 60)
		}
		if loaded.Hash() != y.Hash() {
			t.Fatal("the loaded world goes on differently")
		}
	}
	if len(y.told(destruct.Crushed)) != 1 {
		t.Errorf("the saves missed a crush: the mover has %v", y.crossings)
	}
}

// BenchmarkMoverCrowd times a step of a hundred movers who mill about on a floor.
func BenchmarkMoverCrowd(b *testing.B) {
	w := destruct.NewWorld(destruct.Options{})
	_, err := w.Add(destruct.PropDef{Mesh: specimen.Box(point{-30, -1, -30}, point{30, 0, 30}).Mesh(), Scenery: true})
	crowd := make([]destruct.ID, 100)
	for i := range crowd {
		if err != nil {
			b.Fatal(err)
		}
		crowd[i], err = w.AddMover(destruct.MoverDef{Position: point{float32(i%10) - 4.5, 0, float32(i/10) - 4.5}})
	}
	r := rand.New(rand.NewPCG(26, 6))
	for b.Loop() {
		id := crowd[r.IntN(len(crowd))]
		m, _ := w.Mover(id)
		w.Walk(id, level(r).Mul(3).Sub(m.Position.Mul(0.2)))
		w.Step(1.0 / 60)
	}
}
