package prop

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// Detail is how many hulls a mesh may have for each metre of its size.
type Detail float32

// The details of each kind of piece.
const (
	WholeDetail     Detail = 30 // a prop, or a piece of a cut
	RemainderDetail Detail = 18 // what is left of a chipped body
	LimbDetail      Detail = 12 // a rigid part of a character
	ShardDetail     Detail = 6  // shards are many, and nobody can see how well they fit
	RockDetail      Detail = 3
)

// Geometry is a mesh with all that a body needs of it.
type Geometry struct {
	Mesh     *mesh.Mesh
	Shape    *physics.Shape // nil for dust
	Mass     mesh.Mass
	Bounds   geom.Box
	Anchored bool // it reaches one of the prop's anchors
	LooseFit bool // its shape will do for a few steps only

	FigureMass float32 // for a limb: the kg of its whole character

	Flat   *mesh.Mesh      // the mesh with flat cracks, if it has rough ones
	Lodged *statics.Mortar // if it was left in its parent's place in a structure: what joins it to the other pieces there

	// If it is what tools have left of a prop.
	Hole        *geom.Box        // all outside this is as it was in its parent
	Worn        float64          // m³ that small holes have taken, and that its shape still covers
	Nick, Nicks float64          // m³ that the hole took, if that is slight; and that all such have since its bonds were measured
	Openings    []*physics.Shape // the latest large holes, which new hulls must keep out of
}

// Size returns the length of the longest side.
func (g *Geometry) Size() float32 { return float32(g.Bounds.Size().Largest()) }

// Measure returns a mesh's geometry, as yet with no shape.
func (t *Traits) Measure(m *mesh.Mesh) *Geometry {
	return t.Weighing(m, m.Mass(float32(t.Material.Density)))
}

// Weighing is [Traits.Measure] for a mesh whose mass is known.
func (t *Traits) Weighing(m *mesh.Mesh, mass mesh.Mass) *Geometry {
	solid := poly.SolidOf(m)
	reached := func(anchor geom.Box) bool { return reaches(solid, anchor) }
	return &Geometry{Mesh: m, Mass: mass, Bounds: solid.Box, Anchored: slices.ContainsFunc(t.Anchors, reached)}
}

// Decompose returns the geometry of a piece, with hulls that follow an outline: itself, or a simpler stand-in.
func (t *Traits) Decompose(piece, outline *mesh.Mesh, detail Detail) *Geometry {
	return t.outlined(piece, outline, detail, decompose)
}

// Sketch is a much quicker [Traits.Decompose], for rubble. It trims the hulls of the whole, which may be nil, or makes a few afresh.
func (t *Traits) Sketch(whole *physics.Shape, piece, outline *mesh.Mesh, detail Detail) *Geometry {
	const quick = 3 // hulls, that physics.Decompose makes as quickly
	return t.outlined(piece, outline, detail, func(m *mesh.Mesh, hulls int) *physics.Shape {
		if whole != nil || hulls > quick {
			if shape, good := whole.Fit(m, hulls); good {
				return shape
			}
		}
		return decompose(m, hulls)
	})
}

func decompose(m *mesh.Mesh, hulls int) *physics.Shape {
	shape, _ := physics.Decompose(m, hulls) // only a mesh with no extent fails, and that is dust
	return shape
}

func (t *Traits) outlined(piece, outline *mesh.Mesh, detail Detail, fit func(m *mesh.Mesh, hulls int) *physics.Shape) *Geometry {
	g := t.Measure(piece)
	if outline != piece {
		g.Flat = outline
	}
	if g.Size() >= t.DustSize {
		g.Shape = fit(fracture.ForHulls(piece, outline), t.hullsFor(g.Size(), detail))
	}
	return g
}

// Clip returns the geometry of a piece of a cut. Clipping the whole's hulls costs the same for any number of triangles.
func (t *Traits) Clip(whole *Geometry, piece slicer.Piece, plane slicer.Plane) *Geometry {
	g := t.Measure(piece.Mesh)
	if g.Size() < t.DustSize {
		return g
	}
	var planes []mgl32.Vec4
	if piece.Side != slicer.Both {
		planes = append(planes, fmath.Scale(plane.Normal.Vec4(plane.Offset), -float32(piece.Side)))
	}
	shape, good := whole.Shape.Fit(piece.Mesh, t.hullsFor(g.Size(), WholeDetail), planes...)
	g.Shape, g.LooseFit = shape, !good
	return g
}

func (t *Traits) hullsFor(size float32, detail Detail) int {
	return int(geom.Clamp(size*float32(detail), 1, float32(t.MaxHulls)))
}

// ShareMass makes new pieces weigh what their whole did. Those of a solid do already, but an open mesh's mass is only an estimate.
func ShareMass(whole float32, pieces []*Geometry) {
	const rounding = 1e-5
	var total float64
	for _, g := range pieces {
		total += float64(g.Mass.Total)
	}
	scale := float32(float64(whole) / total)
	if !(total > 0) || mgl32.Abs(scale-1) < rounding {
		return
	}
	for _, g := range pieces {
		g.Mass.Total *= scale
		g.Mass.Inertia = geom.FromMat(g.Mass.Inertia).Scale(float64(scale)).Mat3()
	}
}

// Nearest returns the index of the piece that holds a point, or else is nearest it.
// The two faces of a cut are equally near, so surfaces alone can't choose.
func Nearest(pieces []*Geometry, point geom.Vec) (nearest int) {
	least := math.Inf(1)
	for i, g := range pieces {
		if point.Max(g.Bounds.Min).Min(g.Bounds.Max).Sub(point).Len() >= least {
			continue
		}
		if distance := distanceTo(poly.SolidOf(g.Mesh), point); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}
