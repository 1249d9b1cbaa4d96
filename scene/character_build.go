package scene

import (
	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

const (
	limbMassRatio = 3.9  // the solver can't hold a heavy limb by a much lighter one
	thinnestLimb  = 0.08 // m, as far as inertia goes, so that a sliver doesn't whirl
)

func characterKind(name string, grain assets.Grain) *kind {
	material := wood
	material.Name, material.Density, material.Friction, material.Restitution = "character", 900, 0.7, 0.05
	return &kind{name: name, grain: grain, material: material, tough: true}
}

// build is a rig divided into limbs in one pose. It never changes.
type build struct {
	*kind
	rig    *mesh.Rig
	pose   mesh.Pose
	limbs  []limb
	limbOf []int   // for each joint
	mass   float32 // kg
}

// limb is a body of a build. Its form is centred on its origin, and its mesh is the whole build's.
type limb struct {
	form          *form
	lead, parent  int      // its own joint, and the limb that it hangs from
	centre, pivot geom.Vec // in the build's pose
}

// newBuild may run on any goroutine. Posed is the rig's mesh in the pose. The limbs of a living build yield to nothing.
func newBuild(k *kind, rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, mass float32, living bool) (*build, error) {
	found, err := slicer.Limbs(rig, pose, posed)
	if err != nil {
		return nil, err
	}
	b := &build{kind: k, rig: rig, pose: pose, limbOf: make([]int, len(pose)), mass: mass}
	for i, share := range evenedShares(found) {
		for _, joint := range found[i].Joints {
			b.limbOf[joint] = i
		}
		l := newLimb(found[i], mass*share)
		l.form.kind, l.form.mesh, l.form.anchored = k, posed, living
		b.limbs = append(b.limbs, l)
	}
	return b, nil
}

func evenedShares(limbs []slicer.Limb) []float32 {
	largest, total := float32(1e-6), float32(0)
	for _, l := range limbs {
		largest = max(largest, l.Share)
	}
	shares := make([]float32, len(limbs))
	for i, l := range limbs {
		shares[i] = max(l.Share, largest/limbMassRatio)
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

// newLimb uses up the points that it is given.
func newLimb(found slicer.Limb, mass float32) limb {
	centre, box := mean(found.Points), geom.EmptyBox()
	for i, p := range found.Points {
		found.Points[i] = p.Sub(centre.Vec3())
		box = box.With(geom.From(found.Points[i]))
	}
	shape, err := physics.Hull(found.Points)
	if err != nil {
		shape, _ = physics.Sphere(dustSize) // the radius is positive
	}
	size := box.Size().Max(geom.V(thinnestLimb, thinnestLimb, thinnestLimb))
	square := size.Mul(size).Scale(float64(mass) / 12)
	inertia := geom.Diagonal(square.Y+square.Z, square.X+square.Z, square.X+square.Y)
	return limb{
		form: &form{shape: shape, box: box, mass: mesh.Mass{Total: mass, Inertia: inertia.Mat3()}},
		lead: found.Joints[0], parent: found.Parent, centre: centre, pivot: geom.From(found.Pivot),
	}
}

// remnant is what a piece of a character becomes: a build, or else a rigid form.
type remnant struct {
	build *build
	form  *form
	side  slicer.Side
	alive bool
}

// lifeless makes a ragdoll of a piece that has several limbs, and a rigid body of any other.
func lifeless(k *kind, rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, mass float32) remnant {
	const smallestRagdoll = 0.15 // m
	if low, high := posed.Bounds(); rig != nil && high.Sub(low).Len() > smallestRagdoll {
		if b, err := newBuild(k, rig, pose, posed, mass, false); err == nil && len(b.limbs) > 1 {
			return remnant{build: b}
		}
	}
	f := fittedForm(k, posed, 12)
	if f.mass.Total > 0 {
		// A pose changes the volume, so the piece needs a density of its own for later cuts to keep its mass.
		own, ratio := *k, mass/f.mass.Total
		own.material.Density *= float64(ratio)
		f.kind, f.mass.Total, f.mass.Inertia = &own, mass, f.mass.Inertia.Mul(ratio)
	}
	return remnant{form: f}
}
