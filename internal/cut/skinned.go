package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
)

// Blade is where a cut was made.
type Blade struct {
	Plane  geom.Plane
	Slack  float64 // how far off the plane a cap's points may be
	limits []geom.Plane
}

// Reaches reports whether a point is within the blade's limits.
func (b Blade) Reaches(p geom.Vec) bool {
	return !slices.ContainsFunc(b.limits, func(limit geom.Plane) bool { return limit.Distance(p) < -b.Slack })
}

// Shell is one connected surface after a cut.
type Shell struct {
	Patches []*poly.Patch
	Capped  bool
	Side    int8 // as for a [Piece]
}

// Grouping says which shells may share a piece. Otherwise a shield that overlaps
// an arm on both sides of a cut would hold it on.
type Grouping struct {
	Group   func(blade Blade, shells []Shell) []int32 // gives each shell the index of one in its group
	Binding bool                                      // each group is one piece, whether or not its shells touch
}

func (k *Knife) group(grouping *Grouping, shells []shell) {
	shown := make([]Shell, len(shells))
	for i, s := range shells {
		shown[i] = Shell{s.patches, s.sides>>capShift != 0, side(s.sides)}
	}
	for i, group := range grouping.Group(Blade{k.plane, 2 * k.slack, k.limits}, shown) {
		if shells[i].group = group; grouping.Binding {
			k.bodies.Join(int32(i), group)
		}
	}
}

// triangulate is for skins, whose other poses would warp any larger face.
func (k *Knife) triangulate() {
	s := &k.soup
	polygons, firstCap := s.Faces, k.firstCap
	s.Faces, k.faces, k.firstCap = k.faces[:0], polygons, -1
	for i, face := range polygons {
		if i == firstCap {
			k.firstCap = len(s.Faces)
		}
		if face.End-face.Start == 3 {
			s.Faces = append(s.Faces, face)
		} else {
			s.Faces = s.AppendTriangles(s.Faces, face, k.slack)
		}
	}
	if k.firstCap < 0 {
		k.firstCap = len(s.Faces)
	}
}
