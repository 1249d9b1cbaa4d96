package mesh

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/solid"
	"github.com/sunder/sunder/internal/system/memory"
)

const (
	// defaultThickness is how thick a sheet is made, as a share of the diagonal of the mesh's bounds.
	defaultThickness = 0.003
	// maxSolidTriangles keeps the work within a few minutes.
	maxSolidTriangles = 10_000_000
	// solidBytesEach is about how much memory the work holds at once, for each triangle.
	solidBytesEach = 800
)

// SolidOptions say what [Mesh.Solidify] makes. The zero value closes and merges what is meant as a solid, and leaves free sheets alone.
type SolidOptions struct {
	// ThickenSheets makes thin solids of flags, plants and hair too. The walls of a vessel,
	// and sheets that are a lesser part of the model, such as panes and tiles, are always thickened.
	ThickenSheets bool
	// Thickness is how far a sheet is thickened behind its front, in metres. Zero means 0.3% of the diagonal of the mesh's bounds.
	Thickness float32
	// Hollow, if above zero, keeps only a wall this many metres thick under each solid's surface.
	Hollow float32
	// Progress, if not nil, is called on the caller's goroutine with the share of the work that is done. It never falls.
	Progress func(done float64) `json:"-"`
}

// solidRequest is the options that decide the result.
type solidRequest struct {
	sheets            bool
	thickness, hollow float32
}

// solidMemo is the last answer that a mesh gave.
type solidMemo struct {
	request solidRequest
	result  *Mesh // nil for the mesh itself
	report  SolidReport
}

// Solidify returns the mesh as closed solids that don't overlap. It mends the surface as [Mend] does, fills
// holes, merges shells that cross or touch, and drops the faces buried inside. What could be seen keeps its
// triangles and their looks, and cavities, windows, bores and the insides of vessels and rooms stay.
// The options may be nil.
//
// A clean solid comes back as the same pointer. A mesh remembers its last answer, and the pieces of a solid that
// is known to be clean are known to be, so asking again costs nothing. It is safe for concurrent use.
//
// In a skinned mesh, new faces get weights, and only shells that follow one and the same joint are merged or hollowed.
//
// What can't be closed or merged is no error: it is kept, and the report says what and where.
func (m *Mesh) Solidify(options *SolidOptions) (*Mesh, SolidReport, error) {
	if options == nil {
		options = new(SolidOptions)
	}
	err := m.checkSolidOptions(options)
	if err != nil {
		return nil, SolidReport{}, err
	}
	request := solidRequest{options.ThickenSheets, options.Thickness, options.Hollow}
	memo, found := m.memo().Load().(*solidMemo)
	if !found || memo.request != request {
		memo, err = m.solidify(request, options.Progress)
		if err != nil {
			return nil, SolidReport{}, err
		}
		m.memo().Store(memo)
	}
	if memo.result != nil {
		m = memo.result
	}
	return m, memo.report.clone(), nil
}

// Solidify is [Mesh.Solidify] for a character. It returns the same rig if there was nothing to do,
// and otherwise one that shares its skeleton and animations.
func (r *Rig) Solidify(options *SolidOptions) (*Rig, SolidReport, error) {
	err := r.Check()
	if err != nil {
		return nil, SolidReport{}, err
	}
	skin, report, err := r.Mesh.Solidify(options)
	if err != nil {
		return nil, SolidReport{}, err
	}
	if skin == r.Mesh {
		return r, report, nil
	}
	made := *r
	made.Mesh = skin
	return &made, report, nil
}

func (m *Mesh) memo() *atomic.Value { return (*poly.Mesh[Material])(m).Memo() }

func (m *Mesh) checkSolidOptions(o *SolidOptions) error {
	if m == nil || len(m.solid().Patches) == 0 {
		return errors.New("there is no mesh")
	}
	size := m.solid().Box.Size().Len()
	switch {
	case !(o.Thickness >= 0) || o.Thickness > maxCoordinate:
		return fmt.Errorf("the thickness of sheets is %g; it must be from 0 to %g", o.Thickness, maxCoordinate)
	case !(o.Hollow >= 0) || math.IsInf(float64(o.Hollow), 1):
		return fmt.Errorf("the hollow's wall is %g; it must be finite, and not negative", o.Hollow)
	case o.Hollow > 0 && float64(o.Hollow) < 16*poly.Tolerance(m.solid().Box):
		return fmt.Errorf("the hollow's wall is %g; in a model of size %.3g it must be at least %.3g, or rounding would lose it",
			o.Hollow, size, 17*poly.Tolerance(m.solid().Box))
	}
	return nil
}

func (m *Mesh) solidify(request solidRequest, progress func(float64)) (*solidMemo, error) {
	memo, from := &solidMemo{request: request}, m.solid()
	if request.hollow == 0 && m.knownClean() {
		return memo, nil
	}
	closed, parted := m.Closed(), from.Parted != nil
	if parted {
		from, closed = from.Parted, false
	}
	if request.hollow == 0 && closed && solid.LooksClean(from) {
		m.markClean()
		return memo, nil
	}
	mender, err := m.mendedForSolid(from, closed)
	if err != nil {
		return nil, err
	}
	memo.report.Done = mender.Mended
	options := request.options(from.Box, progress)
	options.Note, options.Finishes = memo.report.note, m.finishes()
	changed := solid.Make(mender.Soup, options) || len(mender.Mended) > 0 || parted
	options.Progress(1)
	if !changed {
		if len(memo.report.Left) == 0 {
			m.markClean()
		}
		return memo, nil
	}

	traits := from.Traits
	traits.Open, traits.Clean = mender.OpenEdges() > 0, new(atomic.Bool)
	made := mender.Solid(traits)
	made.Whole = true
	memo.result = wrap(made, m.Materials())
	if len(memo.report.Left) == 0 {
		memo.result.markClean()
	}
	// What was left would be left again.
	left := slices.DeleteFunc(slices.Clone(memo.report.Left), func(f Flaw) bool { return f.Kind == ThinSolid || f.Kind == Lump })
	memo.result.memo().Store(&solidMemo{report: SolidReport{Left: left}})
	return memo, nil
}

// mendedForSolid unpacks the mesh's geometry, and mends it as far as it can be while it may have holes.
func (m *Mesh) mendedForSolid(from *poly.Solid, closed bool) (*mender, error) {
	if count := m.TriangleCount(); count > maxSolidTriangles {
		return nil, fmt.Errorf("there are %d triangles; at most %d can be made solid", count, maxSolidTriangles)
	}

	err := memory.Check(solidBytesEach * int64(m.TriangleCount()))
	if err != nil {
		return nil, fmt.Errorf("making it solid %w", err)
	}

	mender := &mender{Soup: poly.Unpack(from), slack: poly.Tolerance(from.Box)}
	switch {
	case from.Mended:
	case closed:
		// An open shell can't be seen to hold a cavity until it is filled, so those are turned later.
		mender.orientShells()
	default:
		mender.mendSeams()
		mender.mendWinding(mender.partEdges())
	}
	if len(mender.Faces) == 0 {
		return nil, errNoFaces
	}
	return mender, nil
}

func (r solidRequest) options(box geom.Box, progress func(float64)) solid.Options {
	o := solid.Options{AllSheets: r.sheets, Thickness: float64(r.thickness), Wall: float64(r.hollow)}
	if o.Thickness == 0 {
		o.Thickness = defaultThickness * box.Size().Len()
	}
	shown := 0.0
	o.Progress = func(done float64) {
		if progress != nil && done > shown {
			shown = done
			progress(done)
		}
	}
	return o
}

func (m *Mesh) finishes() (finishes []solid.Finish) {
	for _, material := range m.Materials() {
		faint := material.AlphaCutoff == 0 && 0 < material.Color[3] && material.Color[3] < 1
		finishes = append(finishes, solid.Finish{TwoSided: material.DoubleSided, Clear: faint || material.Transmission > 0})
	}
	return finishes
}

// knownClean is never true of a skinned mesh, since a pose may push it into itself.
func (m *Mesh) knownClean() bool {
	clean := m.solid().Clean
	return clean != nil && clean.Load() && !m.Skinned()
}

// markClean passes the verdict to all pieces of the mesh. A piece can't speak for the rest of them.
func (m *Mesh) markClean() {
	if s := m.solid(); s.Whole && s.Clean != nil {
		s.Clean.Store(true)
	}
}
