package scenes

// A file doesn't say whether a rig is a creature, which way it faces or how fast it walks. Its skin and its feet do.

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
)

// slowestWalk is in m/s, at a person's size. Feet that go slower are only shifting.
const slowestWalk = 0.15

// isCharacter tells a creature from a machine, whose parts are rigid and are not legs.
func isCharacter(rig *mesh.Rig) bool {
	return rig != nil && rig.Check() == nil && (animationLike(rig, "walk") != nil || movesLegs(rig) || bends(rig.Mesh))
}

func movesLegs(rig *mesh.Rig) bool {
	legs := map[int]bool{}
	for _, animation := range rig.Animations {
		for _, channel := range animation.Channels {
			name := strings.ToLower(rig.Skeleton[channel.Joint].Name)
			if channel.Property == mesh.Rotation && (strings.Contains(name, "leg") || strings.Contains(name, "thigh")) {
				legs[channel.Joint] = true
			}
		}
	}
	return len(legs) >= 2
}

// bends reports whether more of a skin than an aerial or a cable would make up is stretched between joints.
func bends(skin *mesh.Mesh) bool {
	const leastShare = 0.05
	d := skin.Triangles()
	var whole, bending float32
	for corners := range slices.Chunk(d.Indices, 3) {
		a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
		area := fmath.Len(fmath.Cross(b.Sub(a), c.Sub(a)))
		whole += area
		if spansJoints(&d, corners) {
			bending += area
		}
	}
	return bending > leastShare*whole
}

func spansJoints(d *mesh.Data, corners []uint32) bool {
	first := -1
	for _, corner := range corners {
		for i, joint := range d.Joints[corner] {
			switch {
			case d.Weights[corner][i] == 0:
			case first < 0:
				first = int(joint)
			case first != int(joint):
				return true
			}
		}
	}
	return false
}

// gait is a walk on the spot, and the velocity over the ground at which its feet don't slide.
type gait struct {
	walk     *mesh.Animation // nil for a character that has none
	velocity mgl32.Vec3
}

// gaitOf finds a rig's walk, by name or else by how its usual animation steps. Fit takes the rig to metres.
func gaitOf(rig *mesh.Rig, fit mgl32.Mat4) gait {
	walk := animationLike(rig, "walk")
	if walk == nil && animationLike(rig, "idle") == nil {
		walk = idling(rig)
	}
	if walk == nil || walk.Duration() == 0 {
		return gait{}
	}
	walk = onTheSpot(walk)
	velocity := fmath.Scale(footVelocity(rig, walk, fit), -1)
	if !(fmath.Len(velocity) > slowestWalk) {
		return gait{}
	}
	return gait{walk, velocity}
}

// heading returns the way that the walk goes, in radians about y from +z. One near an axis is taken to be along it.
func (g gait) heading() float32 {
	const quarter, slack = math.Pi / 2, 0.25
	if g.walk == nil {
		return 0
	}
	angle := fmath.Atan2(float64(g.velocity[0]), float64(g.velocity[2]))
	if axis := float64(quarter * math.Round(angle/quarter)); math.Abs(angle-axis) < slack {
		angle = axis
	}
	return float32(angle)
}

// onTheSpot takes out an animation's travel, which would otherwise snap back each time that it loops.
func onTheSpot(a *mesh.Animation) *mesh.Animation {
	looped := &mesh.Animation{Name: a.Name, Channels: slices.Clone(a.Channels)}
	for i := range looped.Channels {
		c := &looped.Channels[i]
		keys := len(c.Times)
		if c.Property != mesh.Translation || keys < 2 || c.Times[keys-1] == c.Times[0] {
			continue
		}
		perKey := len(c.Values) / keys // a cubic key has a tangent on each side of its value
		travel := fmath.Scale(c.Values[len(c.Values)-1-perKey/2].Sub(c.Values[perKey/2]), 1/(c.Times[keys-1]-c.Times[0]))
		c.Values = slices.Clone(c.Values)
		for j := range c.Values {
			if j%perKey == perKey/2 {
				c.Values[j] = c.Values[j].Sub(fmath.Scale(travel, c.Times[j/perKey]-c.Times[0]))
			} else {
				c.Values[j] = c.Values[j].Sub(travel)
			}
		}
	}
	return looped
}

// footVelocity returns the median velocity of the lowest point of the skin, which passes over the moments when no foot is planted.
func footVelocity(rig *mesh.Rig, walk *mesh.Animation, fit mgl32.Mat4) mgl32.Vec3 {
	const samples = 61
	skin, dt := rig.Mesh.Triangles(), walk.Duration()/samples
	before := posedPoints(&skin, rig.Pose(walk, 0), fit)
	var xs, zs [samples]float32
	for i := range samples {
		after := posedPoints(&skin, rig.Pose(walk, float32(i+1)*dt), fit)
		lowest := 0
		for p := range after {
			if before[p][1]+after[p][1] < before[lowest][1]+after[lowest][1] {
				lowest = p
			}
		}
		xs[i], _, zs[i] = fmath.Scale(after[lowest].Sub(before[lowest]), 1/dt).Elem()
		before = after
	}
	slices.Sort(xs[:])
	slices.Sort(zs[:])
	return mgl32.Vec3{xs[samples/2], 0, zs[samples/2]}
}

// posedPoints returns a few thousand of a skin's positions in a pose.
func posedPoints(skin *mesh.Data, pose mesh.Pose, fit mgl32.Mat4) (points []mgl32.Vec3) {
	const most = 4000
	for p := 0; p < len(skin.Positions); p += len(skin.Positions)/most + 1 {
		var sum mgl32.Vec4
		for i, joint := range skin.Joints[p] {
			if weight := skin.Weights[p][i]; weight > 0 {
				sum = fmath.AddScaled(sum, fmath.Mul4x1(pose[joint], skin.Positions[p].Vec4(1)), weight)
			}
		}
		points = append(points, fmath.Mul4x1(fit, sum).Vec3())
	}
	return points
}
