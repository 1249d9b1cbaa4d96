package mesh

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/solid"
)

// Partition is [Mesh.Solidify] for a mesh of several kinds of fabric, one for each of its materials. The kinds count from zero, and it
// returns a mesh for each, which is nil if none of it is left. These don't overlap: where a beam goes into a wall, the wall has a pocket,
// whose faces have the interior material. A patch of another kind on a closed shell is a lump, a pane or a shallow inlay, as its shape suggests.
//
// A fabric that has a wall is built as a house is: its sheets are that thick, and a body with room inside keeps only its walls.
// With a wall of zero it is filled. A skin is dropped, and the options may be nil. It is safe for concurrent use.
func (m *Mesh) Partition(fabrics []Fabric, options *SolidOptions) ([]*Mesh, SolidReport, error) {
	var report SolidReport
	if options == nil {
		options = new(SolidOptions)
	}
	if err := m.checkSolidOptions(options); err != nil {
		return nil, report, err
	}
	kinds, err := m.checkFabrics(fabrics)
	if err != nil {
		return nil, report, err
	}
	materials, interior, err := (*poly.Mesh[Material])(m).Including(DefaultInterior(), func(m Material) bool { return m.Interior })
	if err != nil {
		return nil, report, err
	}
	m = m.Rigid()
	from, closed := m.solid(), m.Closed()
	if from.Parted != nil {
		from, closed = from.Parted, false
	}
	mender, err := m.mendedForSolid(from, closed)
	if err != nil {
		return nil, report, err
	}
	report.Done = mender.Mended
	asked := solidRequest{options.ThickenSheets, options.Thickness, options.Hollow}.options(from.Box, options.Progress)
	asked.Note, asked.Finishes = report.note, m.finishes()
	soups := solid.Partition(mender.Soup, asked, kinds, interior)
	meshes := make([]*Mesh, len(soups))
	for kind, soup := range soups {
		if soup == nil {
			continue
		}
		made := soup.Solid(poly.Traits{Mapped: from.Mapped, Colored: from.Colored, Open: soup.OpenEdges() > 0, Clean: new(atomic.Bool)})
		made.Whole = true
		made.Clean.Store(len(report.Left) == 0)
		meshes[kind] = (*Mesh)(poly.NewPiece(made, materials, interior))
	}
	asked.Progress(1)
	return meshes, report, nil
}

func (m *Mesh) checkFabrics(fabrics []Fabric) ([]solid.Fabric, error) {
	if count := len(poly.MaterialsOf(m)); len(fabrics) != count {
		return nil, fmt.Errorf("there are %d fabrics for %d materials", len(fabrics), count)
	}
	kinds := make([]solid.Fabric, len(fabrics))
	for i, f := range fabrics {
		switch {
		case f.Kind < 0 || f.Kind >= MaxMaterials:
			return nil, fmt.Errorf("a fabric's kind is %d; it must be from 0 to %d", f.Kind, MaxMaterials-1)
		case !(f.Wall >= 0 && geom.Finite(f.Wall)):
			return nil, errors.New("a fabric's wall must be finite, and not negative")
		}
		kinds[i] = solid.Fabric{Kind: f.Kind, Wall: float64(f.Wall)}
	}
	return kinds, nil
}
