package slicer_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bent(rig *mesh.Rig, time float32) mesh.Pose { return rig.Pose(&rig.Animations[0], time) }

func TestABentArmIsCutInItsPose(t *testing.T) {
	arm := specimen.Chain(specimen.Tube(0, 2, 0.1, 8, 20), 2, 0.2)
	for tier := slicer.SkinnedToRigid; tier <= slicer.BonesFirst; tier++ {
		pieces := must(slicer.CutRig(arm, bent(arm, 1), plane(0, 1, 0, 0.55), &slicer.Options{Tier: tier})).Pieces
		low, high := pieces[0].Mesh.Bounds()
		if len(pieces) != 2 || low.Sub(v3{0.9, 0.55, -0.1}).Len() > 1e-5 || high.Sub(v3{1.1, 1, 0.1}).Len() > 1e-5 {
			t.Fatalf("tier %d: %d pieces, the first from %v to %v", tier, len(pieces), low, high)
		}
		if skinned := tier > slicer.SkinnedToRigid; pieces[0].Root || pieces[1].Root != skinned || pieces[1].Rig != nil != skinned {
			t.Fatalf("tier %d: the wrong piece holds the root", tier)
		} else if !skinned {
			continue
		}
		if _, high := must(pieces[1].Rig.Mesh.Posed(bent(arm, 0))).Bounds(); math.Abs(float64(high[0])-1.55) > 1e-5 {
			t.Errorf("tier %d: straightened, the stump reaches %v", tier, high)
		}
		for i, want := range []int{1, 2} {
			if limbs := must(slicer.Limbs(pieces[i].Rig, bent(arm, 1), pieces[i].Mesh)); len(limbs) != want {
				t.Errorf("tier %d: piece %d has %d limbs, want %d", tier, i, len(limbs), want)
			}
		}
	}
}

func TestNothingPopsOrOpensOverManyCuts(t *testing.T) {
	seeded(t, 60, func(t *testing.T, random *rand.Rand) {
		rig := specimen.Chain(specimen.Tube(0, 4, 0.2, 7, 24).With(specimen.Tube(0.2, 0.8, 0.3, 5, 2)), 4, 0.4)
		for range 4 {
			pose := bent(rig, 0.7*random.Float32())
			posed := must(rig.Mesh.Posed(pose))
			result := must(slicer.CutRig(rig, pose, randomPlane(random, posed), &slicer.Options{Tier: slicer.SkinnedToSkinned + slicer.Tier(random.IntN(2))}))
			volume := 0.0
			for _, piece := range result.Pieces {
				again, shown := must(piece.Rig.Mesh.Posed(pose)).Triangles(), piece.Mesh.Triangles().Positions
				for i, p := range again.Positions {
					if w := again.Weights[i]; math.Abs(float64(w[0]+w[1]+w[2]+w[3]-1)) > 1e-6 || !slices.ContainsFunc(shown, func(q v3) bool { return q.Sub(p).Len() < 1e-5 }) {
						t.Fatalf("a vertex with the weights %v jumped to %v", w, p)
					}
				}
				if volume += piece.Mesh.Volume(); must(mesh.New(must(piece.Rig.Mesh.Posed(bent(rig, 1))).Triangles())).OpenEdges() > 0 {
					t.Fatal("a piece opens in a later pose")
				}
				if piece.Root {
					rig = piece.Rig
				}
			}
			if math.Abs(volume-posed.Volume()) > 1e-5 {
				t.Fatalf("the posed volume %g became %g", posed.Volume(), volume)
			}
		}
	})
}

func TestBonesFirstKeepsLoosePartsTogether(t *testing.T) {
	var parts specimen.Faces
	for _, x := range []float32{0, 1, 2} {
		parts = parts.With(specimen.Box(v3{x + 0.1, 0, 0}, v3{x + 0.9, 0.2, 0.2})).With(specimen.Box(v3{x + 0.7, 0.3, 0}, v3{x + 0.8, 0.4, 0.1}))
	}
	robot := specimen.Chain(parts, 3, 0.01)
	for _, c := range []struct {
		at     float32
		tier   slicer.Tier
		pieces int
		front  float64
	}{
		{1.5, slicer.SkinnedToSkinned, 7, 0}, {1.5, slicer.Auto, 2, 0.05}, {1.95, slicer.BonesFirst, 2, 0.033}, {2.5, slicer.BonesFirst, 2, 0.017},
	} {
		pieces := must(slicer.CutRig(robot, bent(robot, 0), plane(1, 0, 0, c.at), &slicer.Options{Tier: c.tier})).Pieces
		if len(pieces) != c.pieces || c.pieces == 2 && math.Abs(pieces[0].Mesh.Volume()-c.front) > 1e-6 {
			t.Errorf("tier %d at %g: %d pieces, the first of %g m³", c.tier, c.at, len(pieces), pieces[0].Mesh.Volume())
		}
	}
}

func TestAFiniteBladeTakesOneEndOfACharacter(t *testing.T) {
	hook := specimen.Chain(specimen.Tube(0, 3, 0.1, 8, 30), 3, 0.2) // bent, both its ends cross x = 0.5
	for tier := slicer.SkinnedToRigid; tier <= slicer.BonesFirst; tier++ {
		p, limits := slicer.Stroke(v3{0.55, 1, 9}, v3{0.55, 0.5, 0}, v3{0.55, 1.5, 0})
		pieces := must(slicer.CutRig(hook, bent(hook, 1), p, &slicer.Options{Tier: tier, Limits: limits})).Pieces
		if !slices.ContainsFunc(pieces, func(p slicer.Piece) bool { low, _ := p.Mesh.Bounds(); return low[1] > 0.8 && !p.Root }) || len(pieces) != 2 {
			t.Errorf("tier %d gave %d pieces, with no tip among them", tier, len(pieces))
		}
	}
}

func TestAShieldAlongAnArmDoesNotHoldItOn(t *testing.T) {
	d := specimen.Chain(specimen.Tube(0, 3, 0.1, 8, 30).With(specimen.Box(v3{0.8, 0.05, 0.05}, v3{2.6, 2, 0.2})), 3, 0.1)
	skin := d.Mesh.Triangles()
	for i, p := range skin.Positions {
		if p[2] == 0.2 || p[2] == 0.05 { // the shield hangs from the last bone, and reaches far past the stroke
			skin.Joints[i], skin.Weights[i] = [4]uint16{2}, [4]float32{1}
		}
	}
	d.Mesh = must(mesh.New(skin))
	p, limits := slicer.Stroke(v3{1.45, 0, 9}, v3{1.45, -0.5, 0}, v3{1.45, 0.5, 0})
	for tier := slicer.SkinnedToRigid; tier <= slicer.BonesFirst; tier++ {
		if pieces := must(slicer.CutRig(d, bent(d, 0), p, &slicer.Options{Tier: tier, Limits: limits})).Pieces; len(pieces) != 2 {
			t.Errorf("tier %d gave %d pieces", tier, len(pieces))
		}
	}
}

func TestCharacterTiersNeedASkeleton(t *testing.T) {
	cube := specimen.Cube(1).Mesh()
	_, plainErr := slicer.Cut(cube, plane(0, 1, 0, 0), &slicer.Options{Tier: slicer.SkinnedToSkinned})
	_, rigErr := slicer.CutRig(&mesh.Rig{Mesh: cube}, nil, plane(0, 1, 0, 0), nil)
	if !errors.Is(plainErr, mesh.ErrNoSkeleton) || !errors.Is(rigErr, mesh.ErrNoSkeleton) {
		t.Errorf("got %v and %v", plainErr, rigErr)
	}
}

// BenchmarkCharacter takes three of eight bones off a skin of 5,000 triangles.
func BenchmarkCharacter(b *testing.B) {
	rig := specimen.Chain(specimen.Tube(0, 8, 0.4, 40, 62), 8, 0.4)
	pose, p := bent(rig, 0.1), plane(1, 0.7, 0.1, 5.6)
	d := must(rig.Mesh.Posed(pose)).Triangles()
	d.Joints, d.Weights = nil, nil
	static := must(mesh.New(d))
	b.Run("pose", func(b *testing.B) {
		for b.Loop() {
			must(rig.Mesh.Posed(pose))
		}
	})
	b.Run("static_cut", func(b *testing.B) {
		for b.Loop() {
			must(slicer.Cut(static, p, nil))
		}
	})
	b.Run("static_cut_with_body", func(b *testing.B) {
		for b.Loop() {
			piece, world := must(slicer.Cut(static, p, nil)).Pieces[0].Mesh, physics.NewWorld(physics.WorldOptions{})
			must(world.Add(physics.BodyDef{Shape: must(physics.Decompose(piece, 0)), Mass: piece.Mass(1000)}))
		}
	})
	b.Run("tier_7_with_limbs", func(b *testing.B) {
		for b.Loop() {
			piece := must(slicer.CutRig(rig, pose, p, nil)).Pieces[0]
			must(slicer.Limbs(piece.Rig, pose, piece.Mesh))
		}
	})
	b.Run("tier_7_with_ragdoll", func(b *testing.B) {
		for b.Loop() {
			piece, world := must(slicer.CutRig(rig, pose, p, nil)).Pieces[0], physics.NewWorld(physics.WorldOptions{})
			var bodies []physics.BodyID
			for i, limb := range must(slicer.Limbs(piece.Rig, pose, piece.Mesh)) {
				if bodies = append(bodies, must(world.Add(physics.BodyDef{Shape: must(physics.Hull(limb.Points))}))); i > 0 {
					must(world.AddJoint(world.JointAt(bodies[i], bodies[limb.Parent], limb.Pivot, v3{1, 0, 0})))
				}
			}
		}
	})
}
