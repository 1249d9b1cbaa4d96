package scenes

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// machine returns a row of rigid boxes with these names, of which all but the first turn.
func machine(names ...string) *mesh.Rig {
	rig := &mesh.Rig{Animations: []mesh.Animation{{Name: "go"}}}
	var d mesh.Data
	for i, name := range names {
		box := specimen.Box(v3{2 * float32(i), 0, 0}, v3{2*float32(i) + 1, 1, 1}).Mesh().Triangles()
		for _, index := range box.Indices {
			d.Indices = append(d.Indices, index+uint32(len(d.Positions)))
		}
		for _, p := range box.Positions {
			d.Positions, d.Joints, d.Weights = append(d.Positions, p), append(d.Joints, [4]uint16{uint16(i)}), append(d.Weights, mgl32.Vec4{1})
		}
		rest := mesh.Transform{Rotation: mgl32.QuatIdent(), Scale: v3{1, 1, 1}}
		rig.Skeleton = append(rig.Skeleton, mesh.Joint{Name: name, Parent: min(i-1, 0), Rest: rest, InverseBind: mgl32.Ident4()})
		if i > 0 {
			turn := mesh.Channel{Joint: i, Property: mesh.Rotation, Times: []float32{0, 1}, Values: []mgl32.Vec4{{0, 0, 0, 1}, {1, 0, 0, 0}}}
			rig.Animations[0].Channels = append(rig.Animations[0].Channels, turn)
		}
	}
	rig.Mesh = stage.Must(mesh.New(d))
	return rig
}

// presented shows a rig on a bare floor as the dojo would, and reports whether it would open the dojo.
func presented(rig *mesh.Rig) (s *stage.Stage, suits bool) {
	dojo := stage.Scenes()[slices.IndexFunc(stage.Scenes(), func(s stage.Scene) bool { return s.Name == "dojo" })]
	model := &meshio.Model{Name: "guest", Mesh: stage.Must(rig.Mesh.Posed(rig.Pose(nil, 0))), Rig: rig}
	s = onFloor(func(s *stage.Stage, _ v3) {
		s.AsDrawn = true
		present(s, model, route{radius: 50})
	})
	return s, dojo.Fitness(model) > 0
}

func TestOnlyACreatureIsACharacter(t *testing.T) {
	for rig, want := range map[*mesh.Rig]bool{
		machine("truck", "front wheels", "back wheels"): false,
		machine("torso", "leg-left", "leg-right"):       true,
	} {
		if s, suits := presented(rig); suits != want || named(s, "guest")[0].Alive != want {
			t.Errorf("a %s suits the dojo: %t", rig.Skeleton[0].Name, suits)
		}
	}
}

// restyled returns the built-in figure with its walk alone, unnamed, turned about y, sped up, and travelling if asked.
func restyled(yaw, tempo float32, travels bool) *mesh.Rig {
	rig := *assets.Figure().Rig
	walk := mesh.Animation{Channels: slices.Clone(stage.Must(rig.Animation("walk")).Channels)}
	for i := range walk.Channels {
		c := &walk.Channels[i]
		c.Times, c.Values = slices.Clone(c.Times), slices.Clone(c.Values)
		for key, time := range c.Times {
			c.Times[key] /= tempo
			if travels && c.Property == mesh.Translation {
				c.Values[key][2] += walkingPace * time
			}
			switch value := c.Values[key]; {
			case rig.Skeleton[c.Joint].Parent >= 0:
			case c.Property == mesh.Translation:
				c.Values[key] = vec.Yaw(yaw).Rotate(value.Vec3()).Vec4(0)
			default:
				turned := vec.Yaw(yaw).Mul(value.Quat())
				c.Values[key] = turned.V.Vec4(turned.W)
			}
		}
	}
	rig.Animations = []mesh.Animation{walk}
	return &rig
}

func TestAGaitIsMeasuredFromTheFeet(t *testing.T) {
	for _, c := range []struct {
		yaw, tempo float32
		travels    bool
	}{{0, 1, false}, {math.Pi, 1.6, false}, {math.Pi / 2, 0.5, true}, {-0.8, 1, true}} {
		rig := restyled(c.yaw, c.tempo, c.travels)
		want := vec.Yaw(c.yaw).Rotate(v3{0, 0, walkingPace * c.tempo})
		if got := gaitOf(rig, mgl32.Ident4()).velocity; got.Sub(want).Len() > 0.03*want.Len() {
			t.Errorf("%+v goes at %v, want %v", c, got, want)
		}
		checkFeetHold(t, rig)
	}
}

// checkFeetHold checks that a guest's lowest point slips as often back as forward. Few real walks hold a foot quite still.
func checkFeetHold(t *testing.T, rig *mesh.Rig) {
	t.Helper()
	s, suits := presented(rig)
	var before []v3
	var slips []float32
	for range 120 {
		run(s, 1)
		guest := named(s, "guest")[0]
		skin := guest.Mesh.Triangles()
		after := posedPoints(&skin, guest.Skin, mgl32.Translate3D(guest.Position.Elem()).Mul4(guest.Rotation.Mat4()))
		lowest := slices.Index(after, slices.MinFunc(after, func(a, b v3) int { return int(1e6 * (a[1] - b[1])) }))
		if before != nil {
			slips = append(slips, after[lowest].Sub(before[lowest]).Dot(guest.Velocity)*stage.Rate/guest.Velocity.LenSqr())
		}
		before = after
	}
	slices.Sort(slips)
	if slip := slips[len(slips)/2]; !suits || !(mgl32.Abs(slip) < 0.15) {
		t.Errorf("its feet slide at %.2f of its speed; it suits the dojo: %t", slip, suits)
	}
}

func TestRealCharactersKeepTheirFooting(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS is not set")
	}
	for _, name := range []string{"Knight.glb", "CesiumMan.glb", "Fox/Fox.gltf"} {
		t.Run(name, func(t *testing.T) {
			checkFeetHold(t, stage.Must(meshio.LoadFile(filepath.Join(folder, "skinned", name))).Rig)
		})
	}
}
