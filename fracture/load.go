package fracture

import (
	"errors"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// strain is the worst that a set of loads does to a body.
type strain struct {
	stress float64    // Pa
	plane  geom.Plane // where it would crack
	point  geom.Vec
	bent   bool
}

// Stress estimates, in pascals, how hard the loads squeeze or bend a mesh.
// Give every contact, supports included. The body's own weight doesn't count:
// whatever part of the loads doesn't cancel is taken to be holding that up.
func Stress(m *mesh.Mesh, loads []Load) float64 {
	if checkMesh(m) != nil || !finite(loads) {
		return 0
	}
	b := &breaking{whole: poly.SolidOf(m), materials: m.Materials(), material: Material{Density: 1}}
	return strainOf(b.newFragment(*b.whole, geom.Vec{}), 1, loads).stress
}

func finite(loads []Load) bool {
	for _, load := range loads {
		if !geom.From(load.Point).Finite() || !geom.From(load.Force).Finite() {
			return false
		}
	}
	return true
}

// opposed scales down the loads that push the way of the net force, until it is gone.
func opposed(loads []Load) (points, forces []geom.Vec) {
	var net geom.Vec
	for _, load := range loads {
		points, forces = append(points, geom.From(load.Point)), append(forces, geom.From(load.Force))
		net = net.Add(geom.From(load.Force))
	}
	with := 0.0
	for _, force := range forces {
		with += max(force.Dot(net.Unit()), 0)
	}
	for i, force := range forces {
		if force.Dot(net) > 0 {
			forces[i] = force.Scale(1 - net.Len()/with)
		}
	}
	return points, forces
}

func strainOf(f *fragment, density float64, loads []Load) (worst strain) {
	volume := f.mass / density
	points, forces := opposed(loads)
	if volume == 0 || len(points) < 2 {
		return worst
	}

	// The mean stress in a body is the sum of force ⊗ position over its volume.
	var sum geom.Mat
	strongest := 0
	for i, force := range forces {
		sum = sum.Add(geom.Outer(force, points[i].Sub(f.centre)))
		if force.Len2() > forces[strongest].Len2() {
			strongest = i
		}
	}
	stresses, axes := sum.Add(sum.Transposed()).Scale(0.5 / volume).Eigen()
	// A squeezed brittle body splits along the load.
	worst = strain{max(-stresses.X, 0), geom.PlaneThrough(f.centre, axes.Z), points[strongest], false}

	// As a beam, its bending stress is M·c/I, and is highest under one of the loads.
	length := f.axes.Z
	section := volume / (2 * f.extents.Z)
	for _, at := range points {
		var before, beyond geom.Vec
		for i, p := range points {
			along := p.Sub(at).Dot(length)
			if moment := length.Cross(forces[i]).Scale(along); along < 0 {
				before = before.Add(moment)
			} else {
				beyond = beyond.Add(moment)
			}
		}
		if before.Len2() < beyond.Len2() { // they differ where an anchor bears a moment
			before = beyond
		}
		stress := 3 * (math.Abs(before.Dot(f.axes.Y))/f.extents.X + math.Abs(before.Dot(f.axes.X))/f.extents.Y) / section
		if stress > worst.stress && f.extents.Z > 2*f.extents.X {
			inside := geom.Clamp(at.Sub(f.centre).Dot(length), -0.8*f.extents.Z, 0.8*f.extents.Z)
			worst = strain{stress, geom.PlaneThrough(f.centre.AddScaled(length, inside), length), at, true}
		}
	}
	return worst
}

// Crush breaks a mesh if its [Stress] is past the material's strength. The
// load pays for the cracks: a beam snaps where it bends most, and a squeezed body crumbles.
func Crush(m *mesh.Mesh, loads []Load, material Material, o *Options) (Result, error) {
	b, err := prepare(m, material, o)
	if err != nil {
		return Result{}, err
	}
	if !finite(loads) {
		return Result{}, errors.New("a load is not finite")
	}
	f := b.newFragment(*b.whole, geom.Vec{})
	s := strainOf(f, material.Density, loads)
	if material.Strength == 0 || s.stress <= material.Strength {
		return b.result(nil, 0, 0), nil
	}
	f.random, f.impact = newRandom(b.Seed), f.centre
	sections := 5.0
	if s.bent {
		sections, f.impact = 2, s.point
	}
	crack := geom.PlaneThrough(f.centre.AddScaled(s.plane.Normal, -s.plane.Distance(f.centre)), s.plane.Normal.AddScaled(geom.RandomDirection(f.random), 0.3).Unit())
	energy := float64(sections * material.FractureEnergy * max(sectionArea(b.whole, crack), f.mass/material.Density/(2*f.extents.Z)))
	f, err = b.roughen(f, b.MaxPieces, energy)
	if err != nil {
		return Result{}, err
	}
	f.energy, f.course = energy, snap(crack)
	pieces, area := b.bisect([]*fragment{f}, b.MaxPieces)
	return b.result(pieces, area, energy), nil
}

func sectionArea(solid *poly.Solid, plane geom.Plane) float64 {
	knife := cut.Borrow()
	defer knife.Return()
	return knife.Trace(solid, plane, nil).Area
}
