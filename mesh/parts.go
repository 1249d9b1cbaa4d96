package mesh

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/solid"
)

// Fabric is what the faces of one material are built of.
type Fabric struct {
	Kind int     // any number; the materials that share one stay together
	Wall float32 // m that a large sheet is made thick, behind its front
}

// Part is one closed solid of those that a mesh is put together from, in that mesh's coordinates.
type Part struct {
	Mesh   *Mesh
	Fabric int // the index of the one that covers most of it
}

// Parts takes a mesh apart as its artist put it together, into a solid for each connected shell and kind of fabric.
// Holes are filled and sheets thickened as by [Mesh.Solidify], but nothing is merged, so parts overlap wherever shells do.
// A patch of another kind in a closed shell, such as a window, becomes a shallow inlay.
//
// There is a fabric for each of the mesh's materials. Thin is the thickness, in metres, of a sheet that
// is seen from both sides. A skin is dropped. It is safe for concurrent use.
func (m *Mesh) Parts(fabrics []Fabric, thin float32) ([]Part, error) {
	if err := m.checkSolidOptions(&SolidOptions{Thickness: thin}); err != nil {
		return nil, err
	}
	materials := m.Materials()
	if len(fabrics) != len(materials) {
		return nil, fmt.Errorf("there are %d fabrics for %d materials", len(fabrics), len(materials))
	}
	kinds := make([]solid.Fabric, len(fabrics))
	for i, f := range fabrics {
		if !(f.Wall > 0 && geom.Finite(f.Wall)) {
			return nil, errors.New("a fabric's wall must be finite, and above zero")
		}
		kinds[i] = solid.Fabric{Kind: f.Kind, Wall: float64(f.Wall)}
	}
	from, closed := m.solid(), m.Closed()
	if from.Parted != nil {
		from, closed = from.Parted, false
	}
	mender, err := m.mendedForSolid(from, closed)
	if err != nil {
		return nil, err
	}
	options := solidRequest{thickness: thin}.options(from.Box, nil)
	options.Note, options.Finishes = func(solid.Event, geom.Vec) {}, m.finishes()
	var parts []Part
	for _, part := range solid.Apart(mender.Soup, options, kinds) {
		made := part.Soup.Solid(poly.Traits{Mapped: from.Mapped, Colored: from.Colored, Open: part.Soup.OpenEdges() > 0, Mended: true, Clean: new(atomic.Bool)})
		made.Whole = true
		parts = append(parts, Part{(*Mesh)(poly.NewPiece(made, materials, part.Material)), int(part.Material)})
	}
	return parts, nil
}
