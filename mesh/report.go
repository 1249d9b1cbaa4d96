package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Report says what [Mend] put right, and what is still wrong.
type Report struct {
	Mended []Flaw
	Faults []Flaw
}

// FlawKind names a way in which a mesh can be wrong.
type FlawKind string

// The kinds of flaw. Each says what it counts.
const (
	Crack          FlawKind = "crack"             // vertices a hair apart
	TJunction      FlawKind = "t-junction"        // vertices on a neighbour's edge
	FlippedFace    FlawKind = "flipped face"      // faces wound against their neighbours
	InsideOut      FlawKind = "inside-out shell"  // closed shells
	DuplicateFace  FlawKind = "duplicate face"    // faces
	DegenerateFace FlawKind = "degenerate face"   // faces with no area
	OpenEdge       FlawKind = "open edge"         // edges
	CrowdedEdge    FlawKind = "non-manifold edge" // edges with more than two faces
)

// Flaw counts the flaws of one kind, and says where some are.
type Flaw struct {
	Kind   FlawKind
	Count  int
	Places []mgl32.Vec3 // of the first few
}

// String returns a phrase such as "4 open edges".
func (f Flaw) String() string {
	if f.Count == 1 {
		return "1 " + string(f.Kind)
	}
	return fmt.Sprintf("%d %ss", f.Count, f.Kind)
}
