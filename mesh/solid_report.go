package mesh

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/solid"
)

// SolidReport says what [Mesh.Solidify] did, and what it left. Both are empty for a clean solid.
type SolidReport struct {
	Done []Flaw // what was put right, which may include what [Mend] reports, and the solids that were hollowed
	Left []Flaw // of the kinds [Sheet], [Tangle], [ThinSolid] and [Lump]
}

// The kinds of flaw that [Mesh.Solidify] adds. Each says what it counts.
const (
	Hole      FlawKind = "hole"              // fillings, each of one or more loops of open edges
	Overlap   FlawKind = "overlapping shell" // shells with buried faces
	Sheet     FlawKind = "sheet"             // surfaces that enclose nothing
	Outline   FlawKind = "outline"           // shells that face in, just over a model, to draw a line around it
	Lump      FlawKind = "solid"             // solids that were to be hollow
	Tangle    FlawKind = "tangle"            // closed shells that cross too often to be merged
	ThinSolid FlawKind = "thin solid"        // solids with no room for a hollow
)

func (r *SolidReport) note(event solid.Event, at geom.Vec) {
	kind := [...]FlawKind{
		solid.Filled: Hole, solid.Turned: InsideOut, solid.Thickened: Sheet, solid.Merged: Overlap, solid.Hollowed: Lump, solid.Dropped: Outline,
		solid.LeftSheet: Sheet, solid.LeftTangle: Tangle, solid.LeftFull: ThinSolid, solid.LeftIntricate: Lump,
	}[event]
	if event < solid.LeftSheet {
		note(&r.Done, kind, at)
	} else {
		note(&r.Left, kind, at)
	}
}

func (r SolidReport) clone() SolidReport {
	cloned := func(flaws []Flaw) []Flaw {
		flaws = slices.Clone(flaws)
		for i := range flaws {
			flaws[i].Places = slices.Clone(flaws[i].Places)
		}
		return flaws
	}
	return SolidReport{cloned(r.Done), cloned(r.Left)}
}

// String returns a line for users, such as "filled 2 holes, merged 3 overlapping shells", with the places of what was left.
func (r SolidReport) String() string {
	var done, clauses []string
	for _, flaw := range r.Done {
		verb, found := map[FlawKind]string{Hole: "filled", Overlap: "merged", Sheet: "thickened", Lump: "hollowed", InsideOut: "turned", Outline: "dropped"}[flaw.Kind]
		if !found {
			verb = "mended"
		}
		done = append(done, verb+" "+flaw.String())
	}
	if done != nil {
		clauses = append(clauses, strings.Join(done, ", "))
	}
	for _, flaw := range r.Left {
		how := map[FlawKind]string{
			Sheet:     "with no thickness",
			Tangle:    "of shells closed but not merged, as too many faces cross",
			ThinSolid: "with no room for a hollow",
			Lump:      "full, as the wall is too thin for so much detail",
		}[flaw.Kind]
		clauses = append(clauses, fmt.Sprintf("left %s %s%s", flaw, how, placesOf(flaw)))
	}
	if clauses == nil {
		return "already a clean solid"
	}
	return strings.Join(clauses, "; ")
}

func placesOf(flaw Flaw) string {
	const mostShown = 3
	var places []string
	for _, p := range flaw.Places[:min(len(flaw.Places), mostShown)] {
		places = append(places, fmt.Sprintf("(%.4g, %.4g, %.4g)", p[0], p[1], p[2]))
	}
	if places == nil {
		return ""
	}
	if flaw.Count > len(places) {
		places = append(places, "...")
	}
	return ", at " + strings.Join(places, " ")
}
