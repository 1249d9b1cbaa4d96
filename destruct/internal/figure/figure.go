// Package figure divides a posed character into rigid limbs, and carries poses between the limbs and the skin.
package figure

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

const (
	limbMassRatio = 3.9  // the solver can't hold a heavy limb by a much lighter one
	thinnestLimb  = 0.08 // m, as far as inertia goes, so that a sliver doesn't whirl
)

// Figure is a rig divided into limbs in one pose. It never changes.
type Figure struct {
	Rig    *mesh.Rig `state:"required"`
	Pose   mesh.Pose
	Limbs  []Limb
	LimbOf []int   // for each joint
	Mass   float32 // kg
}

// Limb is one rigid body. Its shape is centred on its origin, along the figure's axes.
type Limb struct {
	Shape         *physics.Shape `state:"required"`
	Mass          mesh.Mass
	Bounds        geom.Box
	Joint, Parent int      // the joint that it follows, and the limb that it hangs from or −1
	Centre, Pivot geom.Vec // in the figure's pose
}

// New divides a rig, whose mesh in the pose is posed. It may run on any goroutine.
func New(rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, mass float32) (*Figure, error) {
	limbs, err := slicer.Limbs(rig, pose, posed, newAnatomy(rig).hinges()...)
	if err != nil {
		return nil, err
	}
	f := &Figure{Rig: rig, Pose: pose, LimbOf: make([]int, len(pose)), Mass: mass}
	for i, share := range evenedShares(limbs) {
		for _, joint := range limbs[i].Joints {
			f.LimbOf[joint] = i
		}
		f.Limbs = append(f.Limbs, newLimb(limbs[i], mass*share))
	}
	return f, nil
}

func evenedShares(limbs []slicer.Limb) []float32 {
	largest := float32(1e-6)
	for _, l := range limbs {
		largest = max(largest, l.Share)
	}
	shares := make([]float32, len(limbs))
	var total float32
	for i, l := range limbs {
		shares[i] = max(l.Share, largest/limbMassRatio)
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

func newLimb(found slicer.Limb, mass float32) Limb {
	var centre geom.Vec
	for _, p := range found.Points {
		centre = centre.AddScaled(geom.From(p), 1/float64(len(found.Points)))
	}
	bounds, points := geom.BoxOf(geom.Vec{}), make([]mgl32.Vec3, len(found.Points))
	for i, p := range found.Points {
		points[i] = p.Sub(centre.Vec3())
		bounds = bounds.With(geom.From(points[i]))
	}
	shape, err := physics.Hull(points)
	if err != nil {
		shape, _ = physics.Sphere(thinnestLimb / 4) // the radius is positive
	}
	size := bounds.Size().Max(geom.V(thinnestLimb, thinnestLimb, thinnestLimb))
	square := size.Mul(size).Scale(float64(mass) / 12)
	inertia := geom.Diagonal(square.Y+square.Z, square.X+square.Z, square.X+square.Y)
	return Limb{
		Shape: shape, Mass: mesh.Mass{Total: mass, Inertia: inertia.Mat3()}, Bounds: bounds,
		Joint: found.Joints[0], Parent: found.Parent, Centre: centre, Pivot: geom.From(found.Pivot),
	}
}

// LimbFrames returns where a skin's pose takes each limb, for a figure that stands in a frame.
func (f *Figure) LimbFrames(frame geom.Pose, skin mesh.Pose) []geom.Pose {
	frames := make([]geom.Pose, len(f.Limbs))
	for i, l := range f.Limbs {
		now, then := skin[l.Joint], f.Pose[l.Joint]
		linear := geom.FromMat(now.Mat3()).Mul(geom.FromMat(then.Mat3()).Inverse())
		centre := linear.Apply(l.Centre.Sub(geom.From(then.Col(3).Vec3()))).Add(geom.From(now.Col(3).Vec3()))
		frames[i] = frame.Mul(geom.Pose{Position: centre, Rotation: rotationOf(linear)})
	}
	return frames
}

// SkinAt is the inverse of LimbFrames: the frame follows the first limb, and the skin's pose follows the others.
func (f *Figure) SkinAt(limbFrames []geom.Pose) (frame geom.Pose, skin mesh.Pose) {
	moved := func(i int) geom.Pose {
		return limbFrames[i].Mul(geom.Pose{Position: f.Limbs[i].Centre.Neg(), Rotation: geom.NoTurn()})
	}
	frame = moved(0)
	motions := make([]mgl32.Mat4, len(f.Limbs))
	for i := range motions {
		motion := frame.Inverse().Mul(moved(i))
		motions[i] = mesh.Transform{Translation: motion.Position.Vec3(), Rotation: motion.Rotation.Quat32(), Scale: mgl32.Vec3{1, 1, 1}}.Mat4()
	}
	skin = make(mesh.Pose, len(f.Pose))
	for joint, i := range f.LimbOf {
		skin[joint] = fmath.Mul4(motions[i], f.Pose[joint])
	}
	return frame, skin
}

// rotationOf drops a matrix's scale.
func rotationOf(linear geom.Mat) geom.Quat {
	axes := geom.Mat{X: linear.X.Unit(), Y: linear.Y.Unit(), Z: linear.Z.Unit()}
	return geom.FromQuat(fmath.Mat4ToQuat(axes.Mat3().Mat4()))
}

func init() { state.OnRead((*Figure).check) }

// check makes sure that a figure from a save fits its rig.
func (f *Figure) check() error {
	joints := len(f.Rig.Skeleton)
	sound := len(f.Limbs) > 0 && len(f.Pose) == joints && len(f.LimbOf) == joints &&
		!slices.ContainsFunc(f.LimbOf, func(limb int) bool { return limb < 0 || limb >= len(f.Limbs) })
	for i, l := range f.Limbs {
		sound = sound && l.Joint >= 0 && l.Joint < joints && l.Parent < i
	}
	if !sound {
		return errors.New("a character is damaged")
	}
	return nil
}
