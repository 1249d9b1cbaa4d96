package mesh_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func arm() *mesh.Rig { return specimen.Chain(specimen.Tube(0, 2, 0.1, 8, 20), 2, 0.2) }

func TestInterpolations(t *testing.T) {
	rig := arm()
	for interpolation, c := range map[mesh.Interpolation]struct {
		values []mgl32.Vec4
		want   float32
	}{
		mesh.Step:   {[]mgl32.Vec4{{2}, {6}}, 2},
		mesh.Linear: {[]mgl32.Vec4{{2}, {6}}, 3},
		mesh.Cubic:  {[]mgl32.Vec4{{99}, {2}, {8}, {-4}, {6}, {99}}, 2 + 4*0.15625 + 2*8*0.140625 + 2*4*0.046875},
	} {
		slide := &mesh.Animation{Channels: []mesh.Channel{{Interpolation: interpolation, Times: []float32{1, 3}, Values: c.values}}}
		for time, want := range map[float32]float32{0: 2, 1.5: c.want, 3: 6, 9: 6} {
			if got := rig.Pose(slide, time)[0].Col(3)[0]; mgl32.Abs(got-want) > 1e-5 {
				t.Errorf("interpolation %d at %g s gives %g, want %g", interpolation, time, got, want)
			}
		}
	}
}

func TestRotationsAreSphericalAndTakeTheShortWay(t *testing.T) {
	rig := arm()
	channel := &rig.Animations[0].Channels[0]
	for range 2 {
		tip := mgl32.TransformCoordinate(v3{2, 0, 0}, rig.Pose(&rig.Animations[0], 1.0/3)[1])
		if tip.Sub(v3{1 + float32(math.Sqrt(3))/2, 0.5, 0}).Len() > 1e-5 {
			t.Errorf("the tip is at %v", tip)
		}
		channel.Values[1] = channel.Values[1].Mul(-1)
	}
}

func TestPosing(t *testing.T) {
	rig := arm()
	bent, err := rig.Mesh.Posed(rig.Pose(&rig.Animations[0], 1))
	if err != nil {
		t.Fatal(err)
	}
	if _, high := bent.Bounds(); high.Sub(v3{1.1, 1, 0.1}).Len() > 1e-5 || bent.OpenEdges() > 0 {
		t.Errorf("it reaches %v, with %d open edges", high, bent.OpenEdges())
	}
	d := bent.Triangles()
	for i, p := range d.Positions {
		if p == (v3{1, 1, 0}) && d.Normals[i].Sub(v3{0, 1, 0}).Len() > 1e-5 {
			t.Errorf("the tip's normal is %v", d.Normals[i])
		}
	}
	if _, err := specimen.Cube(1).Mesh().Posed(nil); !errors.Is(err, mesh.ErrNoSkeleton) {
		t.Errorf("posing a plain mesh gave %v", err)
	}
	if _, err := rig.Mesh.Posed(make(mesh.Pose, 1)); err == nil {
		t.Error("a short pose was accepted")
	}
}

func TestFindingAnimations(t *testing.T) {
	rig := arm()
	for _, name := range []string{"bend", "BEND", "0"} {
		if found, err := rig.Animation(name); err != nil || found != &rig.Animations[0] {
			t.Errorf("%q gave %v", name, err)
		}
	}
	for _, name := range []string{"run", "1", "-1"} {
		if _, err := rig.Animation(name); err == nil || !strings.Contains(err.Error(), `0 "bend"`) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}
