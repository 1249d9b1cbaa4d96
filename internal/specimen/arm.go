package specimen

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// Tube returns a closed rod along x, with this many sides and segments.
func Tube(from, to, radius float32, sides, segments int) Faces {
	at := func(segment, side int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
		return mgl32.Vec3{from + (to-from)*float32(segment)/float32(segments), radius * float32(cos), radius * float32(sin)}
	}
	var faces Faces
	for side := range sides {
		for segment := range segments {
			faces = append(faces, []mgl32.Vec3{at(segment, side), at(segment, side+1), at(segment+1, side+1), at(segment+1, side)})
		}
		faces = append(faces, []mgl32.Vec3{{from, 0, 0}, at(0, side+1), at(0, side)}, []mgl32.Vec3{{to, 0, 0}, at(segments, side), at(segments, side+1)})
	}
	return faces
}

// Chain skins faces to a row of bones along x, each 1 m long. Weights blend over
// this far on each side of a joint. Its one animation bends each joint but the first by 90° about z, in a second.
func Chain(faces Faces, bones int, blend float32) *mesh.Rig {
	d := faces.Data()
	for _, p := range d.Positions {
		joint := min(max(int(p[0]+0.5), 1), bones-1)
		outer := mgl32.Clamp(0.5+(p[0]-float32(joint))/(2*blend), 0, 1)
		d.Joints, d.Weights = append(d.Joints, [4]uint16{uint16(joint - 1), uint16(joint)}), append(d.Weights, mgl32.Vec4{1 - outer, outer})
	}
	skin, err := mesh.New(d)
	if err != nil {
		panic(err)
	}
	rig := &mesh.Rig{Mesh: skin, Animations: []mesh.Animation{{Name: "bend"}}}
	for joint := range bones {
		rest := mesh.NoTransform()
		if joint > 0 {
			rest.Translation[0] = 1
			rig.Animations[0].Channels = append(rig.Animations[0].Channels, mesh.Channel{
				Joint: joint, Property: mesh.Rotation, Times: []float32{0, 1},
				Values: []mgl32.Vec4{{0, 0, 0, 1}, {0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}},
			})
		}
		rig.Skeleton = append(rig.Skeleton, mesh.Joint{Parent: joint - 1, Rest: rest, InverseBind: mgl32.Translate3D(-float32(joint), 0, 0)})
	}
	return rig
}
