package assets

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

func forEachCharacter(t *testing.T, test func(*testing.T, *mesh.Rig)) {
	for _, c := range []Character{Figure(), Robot()} {
		t.Run(c.Name, func(t *testing.T) {
			if err := c.Rig.Check(); err != nil {
				t.Fatal(err)
			}
			test(t, c.Rig)
		})
	}
}

func animation(t *testing.T, rig *mesh.Rig, name string) *mesh.Animation {
	t.Helper()
	a, err := rig.Animation(name)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestCharactersStayClosedAndOnTheGround(t *testing.T) {
	forEachCharacter(t, func(t *testing.T, rig *mesh.Rig) {
		for _, name := range []string{"idle", "walk"} {
			a := animation(t, rig, name)
			for step := range 9 {
				m, err := rig.Mesh.Posed(rig.Pose(a, a.Duration()*float32(step)/9))
				if err != nil {
					t.Fatal(err)
				}
				low, high := m.Bounds()
				kept := m.Volume() / rig.Mesh.Volume()
				if m.OpenEdges() > 0 || math.Abs(kept-1) > 0.05 || mgl32.Abs(low[1]) > 0.015 || mgl32.Abs(high[1]-1.8) > 0.1 {
					t.Errorf("%s, step %d: %d open edges, %.2f of the volume, from y = %.3f to %.3f", name, step, m.OpenEdges(), kept, low[1], high[1])
				}
			}
		}
	})
}

func TestAnimationsLoop(t *testing.T) {
	alike := func(a, b mgl32.Mat4) bool {
		return a.ApproxFuncEqual(b, func(x, y float32) bool { return mgl32.Abs(x-y) < 1e-5 })
	}
	forEachCharacter(t, func(t *testing.T, rig *mesh.Rig) {
		for _, a := range rig.Animations {
			if !slices.EqualFunc(rig.Pose(&a, 0), rig.Pose(&a, a.Duration()), alike) {
				t.Errorf("%s doesn't end as it starts", a.Name)
			}
			for _, c := range a.Channels {
				for key := 1; key < len(c.Values); key++ {
					if jump := c.Values[key].Sub(c.Values[key-1]).Len(); jump > 0.15 {
						t.Errorf("in %s, the %s jumps by %.2f at key %d", a.Name, rig.Skeleton[c.Joint].Name, jump, key)
					}
				}
			}
		}
	})
}

func TestPlantedFootDoesNotSlide(t *testing.T) {
	rig := Figure().Rig
	toe := func(time float32) mgl32.Vec3 {
		pose := rig.Pose(animation(t, rig, "walk"), time)
		return pose[foot].Mul4x1(mgl32.Vec4{0.115, 0, toeReach, 1}).Vec3().Add(mgl32.Vec3{0, 0, 1.1 * time})
	}
	for time := float32(0.2); time < 0.65; time += 0.03 {
		if slip := toe(time).Sub(toe(0.15)).Len(); slip > 0.005 {
			t.Errorf("at %.2f s the toe has slid %.3f m", time, slip)
		}
	}
}

func TestWeightsSumToOneAndKeepToTheirLimb(t *testing.T) {
	forEachCharacter(t, func(t *testing.T, rig *mesh.Rig) {
		d := rig.Mesh.Triangles()
		for i, w := range d.Weights {
			p := d.Positions[i]
			if mgl32.Abs(w[0]+w[1]+w[2]+w[3]-1) > 1e-5 {
				t.Fatalf("the weights at %v are %v", p, w)
			}
			for slot, joint := range d.Joints[i] {
				if w[slot] == 0 || joint <= head {
					continue
				}
				origin := rig.Skeleton[joint].InverseBind.Col(3).Mul(-1)
				arm, waist := mgl32.Abs(origin[0]) > 0.2, p[1] < 1.2 && mgl32.Abs(p[0]) < 0.25
				if origin[0]*p[0] < 0 || arm && waist {
					t.Fatalf("the %s moves the vertex at %v", rig.Skeleton[joint].Name, p)
				}
			}
		}
	})
}

func TestCharactersAreManifoldShells(t *testing.T) {
	forEachCharacter(t, func(t *testing.T, rig *mesh.Rig) {
		faces, points, seen := triangles(rig.Mesh), map[geom.Vec]bool{}, map[[2]geom.Vec]bool{}
		for _, face := range faces {
			for _, edge := range edges(face) {
				if seen[edge] {
					t.Fatalf("more than two faces meet at %v", edge)
				}
				seen[edge], points[edge[0]] = true, true
			}
		}
		shells := (len(points) - len(seen)/2 + len(faces)) / 2
		if single := rig == Figure().Rig; single && shells != 1 || !single && shells < 40 || len(faces) < 4500 || len(faces) > 5500 {
			t.Errorf("it has %d shells and %d triangles", shells, len(faces))
		}
	})
}

func TestRobotIsRigidAndHoldsItsSword(t *testing.T) {
	rig := Robot().Rig
	d, sword := rig.Mesh.Triangles(), len(rig.Skeleton)-1
	if slices.ContainsFunc(d.Weights, func(w mgl32.Vec4) bool { return w[0] != 1 }) {
		t.Error("a vertex follows several joints")
	}
	if !slices.ContainsFunc(d.Joints, func(j [4]uint16) bool { return int(j[0]) == sword }) {
		t.Error("nothing is on the sword's joint")
	}
	if holder := rig.Skeleton[rig.Skeleton[sword].Parent].Name; holder != "right hand" {
		t.Errorf("the sword is on the %s", holder)
	}
}
