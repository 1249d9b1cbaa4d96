package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// form is a body's kind, shape and mass, and what follows from them.
type form struct {
	Kind                          Kind
	Varied                        bool         `state:"derived"` // as its shape is
	InvMass                       float64      `state:"derived"`
	LocalCentre                   geom.Vec     `state:"derived"`
	Reach                         float64      // from the centre of mass to the farthest point
	RollRadius                    float64      `state:"derived"`
	Shape                         *shape.Shape `state:"shared"` // nil while the slot is free
	LocalInertia, localInvInertia geom.Mat     `state:"derived"`
	Given                         mesh.Mass    // kept for a body that becomes dynamic later
}

// Become sets the body's form. After an error, the form is of no use.
func (b *Body) Become(kind Kind, geometry *shape.Shape, mass mesh.Mass) error {
	if err := b.setForm(kind, geometry, mass); err != nil {
		return err
	}
	for i := range geometry.Parts {
		b.Reach = max(b.Reach, geometry.Parts[i].Centre.Sub(b.LocalCentre).Len()+geometry.Parts[i].Outer)
	}
	return nil
}

// setForm sets all of the form but its reach.
func (b *Body) setForm(kind Kind, geometry *shape.Shape, mass mesh.Mass) error {
	switch {
	case geometry == nil:
		return errors.New("physics: a body needs a shape")
	case kind > Kinematic:
		return fmt.Errorf("physics: unknown kind of body %d", kind)
	case geometry.IsSurface() && (kind != Static || b.Sensor):
		return errors.New("physics: only a static body that is no sensor can be a surface")
	case !geom.Finite(mass.Total) || !geom.Finite(mass.Centre[:]...) || !geom.Finite(mass.Inertia[:]...):
		return fmt.Errorf("physics: mass %v, its centre %v or its inertia is not finite", mass.Total, mass.Centre)
	}
	b.form = form{Kind: kind, Varied: geometry.Varied, Shape: geometry, Given: mass, LocalCentre: geometry.Centre, RollRadius: math.MaxFloat32}
	if kind == Dynamic {
		return b.setMass()
	}
	return nil
}

func (b *Body) setMass() error {
	geometry, given := b.Shape, b.Given
	total := cmp.Or(float64(given.Total), geometry.Volume*float64(b.Density))
	if !(total > 0 && total <= tuning.MaxMass) {
		return fmt.Errorf("physics: mass %v is out of range", total)
	}
	trace := geometry.Spread.Trace()
	gyration := geom.Diagonal(trace, trace, trace).Add(geometry.Spread.Scale(-1))
	if given.Total != 0 && given.Inertia != (mgl32.Mat3{}) {
		if !tuning.InRange(given.Centre) {
			return fmt.Errorf("physics: the centre of mass %v is out of range", given.Centre)
		}
		inertia := geom.FromMat(given.Inertia)
		b.LocalCentre, gyration = geom.From(given.Centre), inertia.Add(inertia.Transposed()).Scale(0.5/total)
	}
	moments, axes := gyration.Eigen()
	if moments.Z <= 0 || moments.X < -0.01*moments.Z {
		return errors.New("physics: the inertia is not positive")
	}
	if moments.Z > tuning.MaxGyration*tuning.MaxGyration {
		return fmt.Errorf("physics: the inertia is too large for a mass of %v", total)
	}
	least := tuning.MinInertiaShare * max(moments.Z, trace)
	total = max(total, tuning.MinMass)
	moments = moments.Max(geom.V(least, least, least))
	b.RollRadius = math.Sqrt(2.5 * moments.X) // exact for a ball
	b.InvMass = 1 / total
	b.LocalInertia = axes.Mul(geom.Diagonal(moments.X, moments.Y, moments.Z)).Mul(axes.Transposed()).Scale(total)
	b.localInvInertia = b.LocalInertia.Inverse()
	return nil
}

// TakeForm copies another body's kind, shape and mass, and keeps the shape's origin where it is.
func (b *Body) TakeForm(from *Body) {
	b.Centre = b.ToWorld(from.LocalCentre)
	b.form = from.form
	b.TurnTo(b.Rotation)
}

// IsRod reports whether the body is so thin that its turning needs checking.
func (b *Body) IsRod() bool { return b.RollRadius < rodShare*b.Reach && !b.Sensor }

// rodShare is the share of its reach below which a body's rolling radius makes it a rod.
const rodShare = 0.045

// Axes is a set of ways to move: three bits for along the world's axes, and then three for about them.
type Axes uint8

// The first of each three, and all of them.
const (
	AlongX   Axes = 1
	AboutX   Axes = 1 << 3
	AllAlong      = 7 * AlongX
	AllAbout      = 7 * AboutX
)

// Free returns 1 for each of three axes from first that is not in the set, and 0 for the others.
func (a Axes) Free(first Axes) geom.Vec {
	return geom.V(float64(simd.Bit(a&first == 0)), float64(simd.Bit(a&(first<<1) == 0)), float64(simd.Bit(a&(first<<2) == 0)))
}

// Mobility returns the velocity along each axis for a unit impulse along it.
func (b *Body) Mobility() geom.Vec {
	return b.Locked.Free(AlongX).Max(geom.V(tuning.LockedShare, tuning.LockedShare, tuning.LockedShare)).Scale(b.InvMass)
}

// InvMassBetween returns the speed along one direction for a unit impulse along another.
func (b *Body) InvMassBetween(u, v geom.Vec) float64 { return b.Mobility().Mul(u).Dot(v) }

// Yield returns the speed that a unit impulse gives the point where it acts, along its direction.
func (b *Body) Yield(offset, direction geom.Vec) float64 {
	arm := offset.Cross(direction)
	return b.InvMassBetween(direction, direction) + arm.Dot(b.InvInertia.Apply(arm))
}

// LockedInverse inverts an inertia along the world's axes, so that the body is all but impossible to turn about its locked ones.
func (b *Body) LockedInverse(inertia geom.Mat) geom.Mat {
	stiff := geom.V(1, 1, 1).Sub(b.Locked.Free(AboutX)).Scale(inertia.Trace() / tuning.LockedShare)
	return inertia.Add(geom.Diagonal(stiff.X, stiff.Y, stiff.Z)).Inverse()
}
