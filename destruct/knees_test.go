package destruct_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// jointedRig is a rig with what one sees of it in its rest pose. Each hinge's next joint is the end of its bone.
type jointedRig struct {
	file          string // or else rig is set
	rig           *mesh.Rig
	scale         float32
	forward       mgl32.Vec3
	knees, elbows []int
}

func jointedRigs() map[string]jointedRig {
	builtIn := func(rig *mesh.Rig) jointedRig {
		return jointedRig{rig: rig, scale: 1, forward: mgl32.Vec3{0, 0, 1}, knees: []int{8, 14}, elbows: []int{5, 11}}
	}
	bare := mesh.Rig{Mesh: assets.Figure().Rig.Mesh, Skeleton: slices.Clone(assets.Figure().Rig.Skeleton)}
	for i := range bare.Skeleton {
		bare.Skeleton[i].Name = ""
	}
	return map[string]jointedRig{
		"figure": builtIn(assets.Figure().Rig), "robot": builtIn(assets.Robot().Rig), "no names or animations": builtIn(&bare),
		"Cesium man": {file: "CesiumMan.glb", scale: 1, forward: mgl32.Vec3{1, 0, 0}, knees: []int{14, 18}, elbows: []int{8, 11}},
		"knight":     {file: "Knight.glb", scale: 0.75, forward: mgl32.Vec3{0, 0, 1}, knees: []int{32, 36}, elbows: []int{12, 22}},
		"fox":        {file: "Fox/Fox.gltf", scale: 0.015, forward: mgl32.Vec3{0, 0, 1}, knees: []int{19, 23}, elbows: []int{10, 13}},
	}
}

func (r *jointedRig) load(t *testing.T) {
	t.Helper()
	if r.file == "" {
		return
	}
	if os.Getenv("SUNDER_MODELS") == "" {
		t.Skip("SUNDER_MODELS is not set")
	}
	path := filepath.Join(os.Getenv("SUNDER_MODELS"), "skinned", r.file)
	model, err := meshio.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		t.Fatal(err)
	}
	r.rig = model.Rig
}

// bend returns the sine of a hinge's bend towards a direction that its upper bone carries along.
func (r *jointedRig) bend(skin, rest mesh.Pose, joint int, towards mgl32.Vec3) float32 {
	origin := func(pose mesh.Pose, joint int) mgl32.Vec3 {
		return pose[joint].Mul4(r.rig.Skeleton[joint].InverseBind.Inv()).Col(3).Vec3()
	}
	parent := r.rig.Skeleton[joint].Parent
	upper := origin(rest, joint).Sub(origin(rest, parent)).Normalize()
	towards = skin[parent].Mul4(rest[parent].Inv()).Mat3().Mul3x1(towards.Sub(upper.Mul(towards.Dot(upper))))
	return origin(skin, joint+1).Sub(origin(skin, joint)).Normalize().Dot(towards.Normalize())
}

// tumble throws the rig as a ragdoll onto a floor. It returns the least and the most that a hinge bent, and whether it came to rest.
func (r *jointedRig) tumble(t *testing.T, velocity, spin mgl32.Vec3) (least, most float32, rests bool) {
	t.Helper()
	w, rest := destruct.NewWorld(destruct.Options{}), r.rig.Pose(nil, 0)
	floor := assets.Block("floor", mgl32.Vec3{40, 1, 40}, mesh.Material{}, assets.Plain).Mesh
	if _, err := w.Add(destruct.PropDef{Mesh: floor, Scenery: true, State: physics.State{Position: mgl32.Vec3{0, -2, 0}}}); err != nil {
		t.Fatal(err)
	}
	_, err := w.AddCharacter(destruct.CharacterDef{
		Rig: r.rig, AsDrawn: true, Fit: mgl32.Scale3D(r.scale, r.scale, r.scale), State: physics.State{Velocity: velocity, Spin: spin},
	})
	if err != nil {
		t.Fatal(err)
	}
	for step := 0; step < 480 && !rests; step++ {
		w.Step(1.0 / 60)
		for p := range w.Pieces() {
			if p.Skin == nil || p.Alive {
				continue
			}
			rests = p.Asleep
			for _, joint := range slices.Concat(r.knees, r.elbows) {
				bend := r.bend(p.Skin, rest, joint, r.forward)
				if slices.Contains(r.knees, joint) {
					bend = -bend
				}
				least, most = min(least, bend), max(most, bend)
			}
		}
	}
	return least, most, rests
}

func TestRagdollKneesAndElbowsBendOneWay(t *testing.T) {
	for name, r := range jointedRigs() {
		t.Run(name, func(t *testing.T) {
			r.load(t)
			random := rand.New(rand.NewPCG(3, 4))
			within := func(size float32) mgl32.Vec3 {
				return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(size)
			}
			for throw := range 6 {
				least, most, rests := r.tumble(t, within(4), within(5))
				if least < -0.25 || most < 0.3 || !rests {
					t.Errorf("in throw %d they bend from %.2f to %.2f; it comes to rest: %v", throw, least, most, rests)
				}
			}
		})
	}
}
