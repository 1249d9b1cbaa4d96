package relief

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	height = 0.03
	crack  = 7 // a material
)

func cube() *poly.Solid { return poly.SolidOf(specimen.Cube(1).Mesh()) }

func specOf(style Style, density float64) Spec {
	return Spec{Style: style, Height: height, Grain: geom.V(1, 0, 0), Seed: 3, Density: density, Splits: 1e6}
}

func volumeOf(solid *poly.Solid) float64 { return poly.SolidMoments(solid.Patches, geom.Vec{}).Zeroth }

// below returns the crumpled cube's part under y = 0, and that part restored.
func below(t *testing.T, spec Spec) (crumpled, restored poly.Solid) {
	t.Helper()
	w, knife := New(cube(), spec), cut.Borrow()
	defer knife.Return()
	parts := knife.Trim(w.Crumpled(), []geom.Plane{{Normal: geom.V(0, 1, 0)}}, crack)
	if len(parts) != 1 {
		t.Fatalf("there are %d parts", len(parts))
	}
	return parts[0].Solid, w.Restore(&parts[0].Solid, crack)
}

func TestRestoringAnUncutSolidGivesItsOwnPointsBack(t *testing.T) {
	for style := range Fibrous + 1 {
		w, source := New(cube(), specOf(style, 1e4)), poly.Unpack(cube())
		restored := w.Restore(w.Crumpled(), crack)
		soup := poly.Unpack(&restored)
		if volume := volumeOf(w.Crumpled()); math.Abs(volume-8) > 1e-4 || w.Crumpled().Box == cube().Box {
			t.Errorf("style %d: crumpled, it holds %g in %v", style, volume, w.Crumpled().Box)
		}
		if len(soup.Faces) != len(source.Faces) || slices.ContainsFunc(soup.Points, func(p poly.Point) bool { return !slices.Contains(source.Points, p) }) {
			t.Errorf("style %d: it has %d faces on %v", style, len(soup.Faces), soup.Points)
		}
	}
}

func TestACrackIsAsRoughAsAskedAndTheRestIsAsItWas(t *testing.T) {
	for style := range Fibrous + 1 {
		crumpled, restored := below(t, specOf(style, 1e4))
		soup := poly.Unpack(&restored)
		if soup.OpenEdges() > 0 || math.Abs(volumeOf(&restored)-volumeOf(&crumpled)) > 1e-4 {
			t.Errorf("style %d: it has %d open edges, and holds %g of %g", style, soup.OpenEdges(), volumeOf(&restored), volumeOf(&crumpled))
		}
		strays := 0.0
		for _, face := range soup.Faces {
			for _, corner := range soup.Ring(face) {
				if p := soup.At(corner.Point); face.Material == crack {
					strays = max(strays, math.Abs(p.Y))
				} else if math.Abs(p.Abs().Largest()-1) > 1e-5 {
					t.Fatalf("style %d: the outer point %v is off the cube", style, p)
				}
			}
		}
		if strays < height/2 || strays > 8*height {
			t.Errorf("style %d: the crack strays by %g", style, strays)
		}
	}
}

func TestACracksFacesFollowTheForecast(t *testing.T) {
	const area = 4
	for _, density := range []float64{100, 500, 1e6} {
		spec := specOf(Grainy, density)
		_, restored := below(t, spec)
		faces, _ := restored.Counts()
		forecast := spec.FacesPerArea(cube().Box)
		if share := float64(faces) / (area * forecast); forecast > 1.001*density || share < 1 || share > 3 {
			t.Errorf("at a density of %g there are %d faces, for a forecast of %g", density, faces, area*forecast)
		}
	}
}
