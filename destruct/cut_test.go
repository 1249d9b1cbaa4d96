package destruct_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func TestACutSharesMassAndKeepsMomentum(t *testing.T) {
	w, timber := weightless(t), fracture.Wood()
	timber.Density = 800
	state := physics.State{Velocity: point{1, 2, 3}, Spin: point{0.5, -1, 2}}
	bar := w.put(destruct.PropDef{Mesh: specimen.Box(point{}, point{1, 0.1, 0.1}).Mesh(), Material: timber, State: state, Tag: 7})
	linear, angular, _ := w.motion()
	w.swipe(slicer.Auto, point{0.25, -1, 0}, point{0.25, 1, 0})
	w.land()

	var masses []float64
	severed := w.logged(destruct.Severed)[0]
	for _, id := range severed.Children {
		masses = append(masses, math.Round(float64(w.piece(id).Mass.Total)*1000)/1000)
	}
	slices.Sort(masses)
	if !slices.Equal(masses, []float64{2, 6}) || severed.Piece != bar || severed.Tag != 7 || w.loose()[0].Tag != 7 {
		t.Errorf("the masses are %v, want 2 and 6, after %+v", masses, severed)
	}
	if l, a, _ := w.motion(); l.Sub(linear).Len() > 1e-3 || a.Sub(angular).Len() > 1e-2 {
		t.Errorf("momenta %v and %v became %v and %v", linear, angular, l, a)
	}
}

func TestRandomCutsKeepMassAndMomentumAndLeaveClosedPieces(t *testing.T) {
	for seed := range uint64(20) {
		w, random := weightless(t), rand.New(rand.NewPCG(seed, 0))
		state := physics.State{Velocity: specimen.Direction(random), Spin: specimen.Direction(random)}
		w.put(destruct.PropDef{Mesh: specimen.Torus(0.6, 0.25, 12).Mesh(), State: state})
		mass := w.accounted()
		linear, _, _ := w.motion()
		for range 3 {
			w.must(w.Cut(slicer.Plane{Normal: specimen.Direction(random), Offset: 0.2 * random.Float32()}))
		}
		w.land()
		after, _, _ := w.motion()
		open := slices.ContainsFunc(w.loose(), func(p destruct.Piece) bool { return !p.Mesh.Closed() })
		if open || len(w.loose()) < 4 || math.Abs(w.accounted()-mass) > 1e-4*mass || after.Sub(linear).Len() > 1e-3*mass {
			t.Errorf("seed %d: %g kg with momentum %v became %g with %v; open: %t", seed, mass, linear, w.accounted(), after, open)
		}
	}
}

func TestTheAnchoredPartStays(t *testing.T) {
	w := onFloor(t)
	foot := destruct.Box{Low: point{-1, -0.01, -1}, High: point{1, 0.01, 1}}
	w.put(destruct.PropDef{Mesh: specimen.Box(point{-0.1, 0, -0.1}, point{0.1, 1.2, 0.1}).Mesh(), Material: fracture.Steel(), Anchors: []destruct.Box{foot}})
	w.swipe(slicer.Auto, point{-1, 1, 0}, point{1, 0.2, 0})
	w.run(3)
	if loose := w.loose(); w.Stats().Bodies != 3 || len(loose) != 1 || loose[0].Centre().Y() > 0.35 {
		t.Errorf("there are %d bodies, %d of them loose, or the top didn't fall", w.Stats().Bodies, len(loose))
	}
}

func TestALowTierIsRefusedAndPreviewedSo(t *testing.T) {
	w := weightless(t)
	pipe := w.put(destruct.PropDef{Mesh: assets.Pipe().Mesh})
	blade, before := destruct.Blade{Plane: slicer.Plane{Normal: point{0, 1, 0}}, Tier: slicer.Convex}, w.Hash()
	preview, err := w.Preview(blade)
	w.must(err)
	if s := preview.Sections; len(s) != 1 || !s[0].Refused || s[0].Tier != slicer.Holes || len(s[0].Outlines) != 2 || w.Hash() != before {
		t.Errorf("the preview is %+v", preview)
	}
	w.must(w.CutWith(blade))
	w.land()
	if refused := w.logged(destruct.Refused); len(refused) != 1 || refused[0].Piece != pipe || refused[0].Tier != slicer.Holes || !w.has(pipe) {
		t.Errorf("the refusals are %+v", refused)
	}
}

func TestABladeSparesSceneryItsOwnLayersAndWhatItOnlyGrazes(t *testing.T) {
	w := weightless(t)
	scenery, holder := cubeDef(fracture.Stone(), 1, physics.State{Position: point{-2, 0, 0}}), cubeDef(fracture.Stone(), 1, physics.State{})
	scenery.Scenery, holder.Filter.Layers = true, 4
	w.put(scenery)
	w.put(holder)
	target := w.cube(fracture.Stone(), 1, physics.State{Position: point{2, 0, 0}})
	w.cube(fracture.Stone(), 1, physics.State{Position: point{4, 0, 0}})
	plane, limits := slicer.Stroke(point{0, 0, 10}, point{-4, 0, 0}, point{4, 0, 0})
	w.must(w.CutWith(destruct.Blade{Plane: plane, Limits: limits, Ignores: 4}))
	w.land()
	if severed := w.logged(destruct.Severed); len(severed) != 1 || severed[0].Piece != target {
		t.Errorf("%d pieces were severed", len(severed))
	}
}

func TestAShardKeepsTheRope(t *testing.T) {
	w := onFloor(t)
	pot := w.cube(fracture.Ceramic(), 0.4, physics.State{Position: point{0, 3, 0}})
	_, err := w.Join(pot, destruct.ID{}, point{0, 3.15, 0}, point{0, 1, 0}, physics.JointDef{})
	w.must(err)
	w.cube(fracture.Steel(), 0.15, physics.State{Position: point{-1, 2.9, 0}, Velocity: point{15, 0, 0}})
	w.run(2)
	joints := slices.Collect(w.Joints())
	if w.has(pot) || len(joints) != 1 || w.piece(joints[0].A).Centre().Y() < 2.5 {
		t.Errorf("the pot is whole: %v; the joints are %+v", w.has(pot), joints)
	}
}

func TestTheBladesPushBreaksNothing(t *testing.T) {
	w := onFloor(t)
	o, x, y, z := point{}, point{1, 0, 0}, point{0, 1, 0}, point{0, 0, 1}
	w.put(destruct.PropDef{Mesh: specimen.Faces{{o, y, x}, {o, x, z}, {o, z, y}, {x, y, z}}.Mesh(), Material: fracture.Ceramic()})
	w.swipe(slicer.Auto, point{-2, 0.3, 0}, point{2, 0.3, 0})
	w.run(0.2)
	if pieces := len(w.loose()); pieces != 2 {
		t.Errorf("there are %d pieces", pieces)
	}
}

func TestThePiecesOfASheetWeighWhatItDid(t *testing.T) {
	w := weightless(t)
	w.put(destruct.PropDef{Mesh: specimen.Faces{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}.Mesh()})
	mass := w.accounted()
	for _, normal := range []point{{1, 0, 0}, {0, 1, 0}} {
		w.must(w.Cut(slicer.Plane{Normal: normal}))
		w.run(0.5)
	}
	if math.Abs(w.accounted()-mass) > 1e-5*mass || len(w.loose()) != 4 {
		t.Errorf("%g kg became %g, in %d pieces", mass, w.accounted(), len(w.loose()))
	}
}
