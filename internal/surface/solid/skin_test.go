package solid_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func posedVolumes(t *testing.T, rig *mesh.Rig) (rest, bent float64) {
	t.Helper()
	made, _, err := rig.Solidify(nil)
	if err != nil {
		t.Fatal(err)
	}
	var volumes [2]float64
	for seconds := range volumes {
		posed, err := made.Mesh.Posed(made.Pose(&made.Animations[0], 0.999*float32(seconds)))
		if err != nil {
			t.Fatal(err)
		}
		if !rebuilt(t, posed).Closed() {
			t.Errorf("it is open after %d s", seconds)
		}
		volumes[seconds] = posed.Volume()
	}
	return volumes[0], volumes[1]
}

func TestCharactersHolesAreFilledInEveryPose(t *testing.T) {
	arm := specimen.Tube(0, 3, 0.2, 8, 12)
	open := slices.DeleteFunc(slices.Clone(arm), func(f []mgl32.Vec3) bool { return len(f) == 3 })
	wantRest, wantBent := posedVolumes(t, specimen.Chain(arm, 3, 0.3))
	rest, bent := posedVolumes(t, specimen.Chain(open, 3, 0.3))
	if !near(rest, wantRest, 1e-5) || !near(bent, wantBent, 1e-5) {
		t.Errorf("the volumes are %g and %g, want %g and %g", rest, bent, wantRest, wantBent)
	}
}

// jointed has each of two boxes follow one joint alone.
func jointed(t *testing.T, first, second faces, joint uint16) *mesh.Rig {
	rig, d := specimen.Chain(specimen.Cube(1), 2, 0.1), first.With(second).Data()
	for i := range d.Positions {
		joints := [4]uint16{}
		if i >= 4*len(first) {
			joints[0] = joint
		}
		d.Joints, d.Weights = append(d.Joints, joints), append(d.Weights, mgl32.Vec4{1})
	}
	var err error
	rig.Mesh, err = mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	return rig
}

func TestOnlyShellsThatMoveTogetherAreMerged(t *testing.T) {
	body, limb := box(0, -1, -1, 2, 1, 1), without(box(1, -0.5, -0.5, 3, 0.5, 0.5), mgl32.Vec3{-1, 0, 0})
	for joint, want := range []float64{9, 10} {
		rest, bent := posedVolumes(t, jointed(t, body, limb, uint16(joint)))
		if !near(rest, want, 1e-5) || !near(bent, want, 1e-5) {
			t.Errorf("with the limb on joint %d, the volumes are %g and %g, want %g", joint, rest, bent, want)
		}
	}
}
