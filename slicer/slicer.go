// Package slicer cuts meshes with a plane or a finite blade, and carves them with a tool.
//
// A closed mesh gives closed pieces with the same total volume, for any plane.
// Pieces keep their parent's coordinates. All functions are safe for concurrent use.
package slicer

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
)

// Tier says how many stages of the pipeline a cut may use.
type Tier int

// The tiers, each with the abilities of those before it.
const (
	Auto            Tier = iota // the least work that is right
	Convex                      // one convex loop, two pieces
	ConcaveMesh                 // several convex loops, two pieces
	MultipleParts               // each connected solid is its own piece
	ConcaveSections             // loops of any shape
	Holes                       // sections with holes

	// The character tiers are for [CutRig].

	SkinnedToRigid   // each connected part of the pose becomes rigid
	SkinnedToSkinned // each keeps its skin
	BonesFirst       // separate shells go with the bones that move them
)

// String returns the tier's name, such as "concave mesh".
func (t Tier) String() string {
	names := [...]string{
		"auto", "convex", "concave mesh", "multiple parts", "concave sections", "sections with holes",
		"skinned into rigid", "skinned into skinned", "bones first",
	}
	if t < 0 || int(t) >= len(names) {
		return fmt.Sprintf("Tier(%d)", int(t))
	}
	return names[t]
}

// TierError reports that the chosen tier can't cap a section.
type TierError struct {
	Chosen Tier
	Needed Tier // the lowest tier that can
}

func (e *TierError) Error() string {
	problem := map[Tier]string{ConcaveMesh: "several loops", ConcaveSections: "a concave loop", Holes: "a hole"}[e.Needed]
	return fmt.Sprintf("the section has %s, which the %s slicer can't cap: use tier %d (%s) or auto", problem, e.Chosen, e.Needed, e.Needed)
}

// Plane is the points p with Normal·p = Offset. The normal need not be unit.
type Plane struct {
	Normal mgl32.Vec3
	Offset float32
}

// Side is a side of a plane.
type Side int8

// The sides. Both describes a piece that a finite blade left joined across the plane.
const (
	Back  Side = -1
	Both  Side = 0
	Front Side = 1 // the side that the normal points to
)

// String returns "back", "both" or "front".
func (s Side) String() string {
	switch {
	case s < 0:
		return "back"
	case s > 0:
		return "front"
	}
	return "both"
}

// Options adjust a cut. Nil and the zero value cut along the whole plane with the Auto tier.
type Options struct {
	Tier Tier
	// Limits make the blade finite: it severs only the regions of the section
	// that lie wholly in front of every limit. See [Stroke].
	Limits []Plane
	// Interior is the material of the caps. If nil, it is the mesh's first
	// interior material, or else [mesh.DefaultInterior].
	Interior *mesh.Material
	// MaxPieces is the most pieces to make: two or more, or zero for no limit. Past it, small
	// islands on the same side stay together in groups of neighbours. Nothing is dropped.
	MaxPieces int
	// KeepParts, for [Subtract], makes pieces only of what the tool parts. Shells that were apart already stay with the nearest.
	KeepParts bool
}

// Piece is one part of a cut mesh.
type Piece struct {
	Mesh *mesh.Mesh
	Side Side
	Rig  *mesh.Rig // nil unless [CutRig] or [SubtractRig] kept its skin
	Root bool      // of such pieces, the one that holds the skeleton's root
}

// Result is the outcome of a cut.
type Result struct {
	// Pieces are the parts, those in front first. If nothing was severed, the only piece is the mesh itself.
	Pieces  []Piece
	Severed bool    // whether the mesh was changed
	Tier    Tier    // the lowest tier that gives these pieces
	Area    float64 // m² of section that was capped, counted once
	// Bridged and Uncapped count the section's outlines that ran into an open
	// edge: those that were closed across a small gap, and those left open.
	Bridged, Uncapped int
}

// Outline is one curve in which a plane meets a mesh's surface.
type Outline struct {
	Points  []mgl32.Vec3
	Closed  bool // the last point joins the first
	Hole    bool // the solid lies outside the curve
	Severed bool // the blade reaches across it
}

// Section is what a cut would sever.
type Section struct {
	Outlines []Outline
	Tier     Tier    // the lowest tier that can cap it
	Area     float64 // m² that would be capped
}

// Stroke returns the plane and limits of a blade that is held at eye, has no
// end, and sweeps from pointing at from to pointing at to.
func Stroke(eye, from, to mgl32.Vec3) (Plane, []Plane) {
	first, last := from.Sub(eye), to.Sub(eye)
	normal := fmath.Cross(first, last)
	through := func(n mgl32.Vec3) Plane {
		if length := fmath.Len(n); length > 0 {
			n = fmath.Scale(n, 1/length)
		}
		return Plane{n, fmath.Dot(n, eye)}
	}
	return through(normal), []Plane{through(fmath.Cross(normal, first)), through(fmath.Cross(last, normal))}
}
