package destruct

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// How many hulls a mesh may have for each metre of its size.
const (
	propDetail      = 30
	remainderDetail = 18 // for what is left of a chipped body
	shardDetail     = 6  // shards are many, and nobody can see how well they fit
	rockDetail      = 3
)

// traits are what every piece of a prop inherits. They never change.
type traits struct {
	tag      uint64
	data     any
	material fracture.Material
	anchors  []geom.Box
	filter   physics.Filter

	scenery, platform, rooted, unbreakable bool

	cushion              float64
	maxHulls             int
	dustSize             float32
	damping, spinDamping float32
	locked               physics.Axes
}

// geometry is a mesh with all that a body needs of it. It never changes, and may be made on any goroutine.
type geometry struct {
	mesh     *mesh.Mesh
	shape    *physics.Shape // nil for dust
	mass     mesh.Mass
	bounds   geom.Box
	anchored bool // it reaches one of the prop's anchors
	looseFit bool // its shape will do for a few steps only

	flat   *mesh.Mesh      // the mesh with flat cracks, if it has rough ones
	lodged *statics.Mortar // if it was left in its parent's place in a structure: what joins it to the other pieces there
}

func (g *geometry) size() float32 { return float32(g.bounds.Size().Largest()) }

// measure returns a mesh's geometry, as yet with no shape.
func (t *traits) measure(m *mesh.Mesh) *geometry {
	solid := poly.SolidOf(m)
	reached := func(anchor geom.Box) bool { return reaches(solid, anchor) }
	return &geometry{mesh: m, mass: m.Mass(float32(t.material.Density)), bounds: solid.Box, anchored: slices.ContainsFunc(t.anchors, reached)}
}

// decompose returns the geometry of a piece, with hulls that follow an outline: itself, or a simpler stand-in.
func (t *traits) decompose(piece, outline *mesh.Mesh, detail float32) *geometry {
	g := t.measure(piece)
	if outline != piece {
		g.flat = outline
	}
	if g.size() < t.dustSize {
		return g
	}
	// Rough cracks can move a splinter clear of its outline, and a body whose centre is outside its hull never rests.
	if outline != piece && !nearMiddle(outline, g.mass.Centre) {
		outline = piece
	}
	g.shape, _ = physics.Decompose(outline, t.hullsFor(g.size(), detail)) // only a mesh with no extent fails, and that is dust
	return g
}

// nearMiddle reports whether a point is within one standard deviation of a solid's centre.
// That ellipsoid lies inside any convex solid (Kannan, Lovász and Simonovits, 1995).
func nearMiddle(m *mesh.Mesh, point mgl32.Vec3) bool {
	solid := poly.SolidOf(m)
	moments := poly.SolidMoments(solid.Patches, solid.Box.Centre())
	offset := geom.From(point).Sub(moments.Centre())
	return offset.Dot(moments.Spread().Solve(offset)) <= 1
}

// clip returns the geometry of a piece of a cut. Clipping the whole's hulls costs the same for any number of triangles.
func (t *traits) clip(whole *geometry, piece slicer.Piece, plane slicer.Plane) *geometry {
	g := t.measure(piece.Mesh)
	if g.size() < t.dustSize {
		return g
	}
	var planes []mgl32.Vec4
	if piece.Side != slicer.Both {
		planes = append(planes, plane.Normal.Vec4(plane.Offset).Mul(-float32(piece.Side)))
	}
	shape, good := whole.shape.Fit(piece.Mesh, t.hullsFor(g.size(), propDetail), planes...)
	g.shape, g.looseFit = shape, !good
	return g
}

// shareMass makes new pieces weigh what their whole did. Those of a solid do already, but an open mesh's mass is only an estimate.
func shareMass(whole float32, pieces []*geometry) {
	const rounding = 1e-5
	var total float64
	for _, g := range pieces {
		total += float64(g.mass.Total)
	}
	scale := float32(float64(whole) / total)
	if !(total > 0) || mgl32.Abs(scale-1) < rounding {
		return
	}
	for _, g := range pieces {
		g.mass.Total *= scale
		g.mass.Inertia = g.mass.Inertia.Mul(scale)
	}
}

func (t *traits) hullsFor(size, detail float32) int {
	return int(geom.Clamp(size*detail, 1, float32(t.maxHulls)))
}

// supports returns the parts of the anchors that a piece's bounds reach.
func (t *traits) supports(bounds geom.Box) []geom.Box {
	var boxes []geom.Box
	for _, anchor := range t.anchors {
		if anchor.Overlaps(bounds) {
			boxes = append(boxes, geom.Box{Min: anchor.Min.Max(bounds.Min), Max: anchor.Max.Min(bounds.Max)})
		}
	}
	return boxes
}

// interiorFor returns the look of a mesh's cut faces, or nil if the slicer's own choice is right.
func (t *traits) interiorFor(m *mesh.Mesh) *mesh.Material {
	_, hasOwn := interior.Of(m)
	if hasOwn || t.material.Interior == (mesh.Material{}) {
		return nil
	}
	return &t.material.Interior
}

// reaches reports whether any of a solid lies in a box, which may fall between its corners or wholly inside it.
func reaches(solid *poly.Solid, box geom.Box) bool {
	if !solid.Box.Overlaps(box) {
		return false
	}
	for i, patch := range solid.Patches {
		if !patch.Box.Overlaps(box) {
			continue
		}
		touches := false
		poly.Fan(solid.Patches[i:i+1], func(t geom.Triangle) { touches = touches || meets(t, box) })
		if touches {
			return true
		}
	}
	return solid.Box.Holds(box) && distanceTo(solid, box.Centre()) == 0
}

// meets tests a triangle against a box by separating axes (Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing", 2001).
func meets(t geom.Triangle, box geom.Box) bool {
	separates := func(axis geom.Vec) bool {
		low, high := geom.Plane{Normal: axis}.Span(box)
		a, b, c := axis.Dot(t.A), axis.Dot(t.B), axis.Dot(t.C)
		return min(a, b, c) > high || max(a, b, c) < low
	}
	if !t.Box().Overlaps(box) || separates(t.AreaVector()) {
		return false
	}
	for _, edge := range [3]geom.Vec{t.B.Sub(t.A), t.C.Sub(t.B), t.A.Sub(t.C)} {
		if separates(edge.Cross(geom.Vec{X: 1})) || separates(edge.Cross(geom.Vec{Y: 1})) || separates(edge.Cross(geom.Vec{Z: 1})) {
			return false
		}
	}
	return true
}

// distanceTo returns how far a point is from a solid, which is zero inside it.
func distanceTo(solid *poly.Solid, point geom.Vec) float64 {
	distance, halfAngle := math.Inf(1), 0.0
	poly.Fan(solid.Patches, func(t geom.Triangle) {
		if gap := t.Nearest(point).Sub(point).Len(); gap < distance { // a face with no area gives NaN
			distance = gap
		}
		// The solid angle of a triangle, by Van Oosterom and Strackee.
		a, b, c := t.A.Sub(point), t.B.Sub(point), t.C.Sub(point)
		halfAngle += math.Atan2(a.Dot(b.Cross(c)), a.Len()*b.Len()*c.Len()+a.Dot(b)*c.Len()+b.Dot(c)*a.Len()+c.Dot(a)*b.Len())
	})
	if halfAngle > math.Pi {
		return 0
	}
	return distance
}

// exactShape returns a collider that has a mesh's very triangles.
func exactShape(m *mesh.Mesh) (*physics.Shape, error) {
	const mostHullPoints = 64
	// Vertices are joined by position, since the physics finds the surface's corners by shared indices.
	var points []mgl32.Vec3
	var indices []uint32
	known := map[mgl32.Vec3]uint32{}
	poly.Fan(poly.SolidOf(m).Patches, func(t geom.Triangle) {
		for _, corner := range [3]mgl32.Vec3{t.A.Vec3(), t.B.Vec3(), t.C.Vec3()} {
			index, seen := known[corner]
			if !seen {
				index = uint32(len(points))
				known[corner] = index
				points = append(points, corner)
			}
			indices = append(indices, index)
		}
	})
	// A hull is quicker than triangles, and has an inside to push things out of.
	if len(points) <= mostHullPoints && m.Closed() && isConvex(poly.SolidOf(m), points) {
		return physics.Hull(points)
	}
	return physics.Surface(points, indices)
}

func isConvex(solid *poly.Solid, points []mgl32.Vec3) bool {
	convex, tolerance := true, 4*poly.Tolerance(solid.Box)
	poly.Fan(solid.Patches, func(t geom.Triangle) {
		face := geom.PlaneThrough(t.A, t.AreaVector().Unit())
		convex = convex && !slices.ContainsFunc(points, func(p mgl32.Vec3) bool { return face.Distance(geom.From(p)) > tolerance })
	})
	return convex
}
