package fracture

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// ForHulls returns the mesh to fit a piece's hulls to, given the piece and its entry in [Result.Flat], which may be nil.
// That is the flat one, unless rough cracks have moved a splinter clear of it: a body whose centre is outside its hulls never rests.
func ForHulls(piece, flat *mesh.Mesh) *mesh.Mesh {
	if flat == nil || flat == piece {
		return piece
	}
	// What is within one standard deviation of a convex solid's centre is inside it (Kannan, Lovász and Simonovits, 1995).
	solid := poly.SolidOf(flat)
	moments := poly.SolidMoments(solid.Patches, solid.Box.Centre())
	offset := geom.From(piece.Mass(1).Centre).Sub(moments.Centre())
	if offset.Dot(moments.Spread().Solve(offset)) <= 1 {
		return flat
	}
	return piece
}
