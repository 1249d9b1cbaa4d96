package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	// rimSamples is how many places along a sheet's rim are looked at, and heldSamples how many must touch something in a held one.
	rimSamples, heldSamples = 16, 7
	// snug is the widest gap across which another sheet holds one, as a share of its area over the length of its rim.
	snug = 0.2
	// levelShare is how much of its area faces up or down in the ground or a roof.
	levelShare = 0.5
	// A thicket has more pairs of faces whose boxes meet than a fixed number, and a number for each face.
	thicketPairs, thicketPairsEach = 100_000, 100
)

// sortSheets drops the sheets that are buried in solids, and marks those that stay sheets.
func (m *maker) sortSheets(sheets, solids []*shell) []*shell {
	if len(sheets) == 0 {
		return nil
	}
	closed := &view{maker: m, faces: facesOf(solids)}
	sheets = slices.DeleteFunc(sheets, func(s *shell) bool {
		buried := !s.wall && closed.buries(s)
		if buried {
			m.did(Merged, m.placeOf(s.faces))
		}
		return buried
	})
	if !m.AllSheets {
		m.markFree(sheets, closed)
	}
	return sheets
}

// markFree marks the sheets that nothing holds, if they are most of the model, as in a flag or a plant, or a thicket, as hair is.
// Otherwise they are its tiles, signs and trim. Left open, they would open every piece that has one, and spoil its mass.
func (m *maker) markFree(sheets []*shell, closed *view) {
	thin := &view{maker: m, faces: facesOf(sheets)}
	owners := make([]*shell, 0, len(thin.faces))
	for _, s := range sheets {
		owners = append(owners, slices.Repeat([]*shell{s}, len(s.faces))...)
	}
	thicket := thin.isThicket(owners)

	freeArea, heldArea := 0.0, closed.area()
	for _, s := range sheets {
		size, held := m.measure(s.faces), 0
		places, length := m.alongRim(s)
		// Narrow cards that lie side by side are not set in each other.
		reach := min(m.Thickness, snug*size.area/length)
		for i, at := range places {
			if closed.touching(at, m.Thickness, func(int) bool { return true }) != none || closed.winding(at, i) > 0.5 ||
				!thicket && thin.touching(at, reach, func(face int) bool { return owners[face] != s }) != none {
				held++
			}
		}
		curled := size.facing.Len() < size.area/2 && !thicket
		s.free = !s.wall && !curled && held < heldSamples
		switch {
		case !s.free:
			heldArea += size.area
		case math.Abs(size.facing.Y) < levelShare*size.area: // the ground or a roof counts for neither, however wide
			freeArea += size.area
		}
	}
	if !thicket && freeArea < heldArea {
		for _, s := range sheets {
			s.free = false
		}
	}
}

// isThicket reports whether the faces of different sheets crowd each other too much to be merged.
func (v *view) isThicket(owners []*shell) bool {
	left := thicketPairs + thicketPairsEach*len(v.faces)
	v.index().Meeting(func(i, j int) bool {
		if owners[i] != owners[j] {
			left--
		}
		return left > 0
	}, nil)
	return left <= 0
}

// touching returns a face within reach that passes the test, or none.
func (v *view) touching(at geom.Vec, reach float64, test func(face int) bool) int {
	found := none
	v.index().Overlapping(geom.BoxOf(at).Padded(reach), func(i int) bool {
		if test(i) && v.shape(&v.faces[i]).Nearest(at).Sub(at).Len() <= reach {
			found = i
		}
		return found == none
	})
	return found
}

// buries reports whether a sheet has solid on both sides, wherever it is sampled.
func (v *view) buries(s *shell) bool {
	inside := func(at geom.Vec, line int) bool { return v.winding(at, line) > 0.5 }
	stride := 1 + len(s.faces)/64
	for i := 0; i < len(s.faces); i += stride {
		normal := v.normal(&s.faces[i])
		for line, at := range probes(v.shape(&s.faces[i])) {
			if inside(at.AddScaled(normal, 16*v.slack), line) && (s.back == nil || inside(at.AddScaled(normal, -16*v.slack), line)) {
				continue
			}
			// The wall between two solids reaches their surface, which a probe beside it may pass through.
			nearest, _ := v.depth(at, 32*v.slack)
			if s.back == nil || nearest == none || math.Abs(v.normal(&v.faces[nearest]).Dot(normal)) > flatShare {
				return false
			}
		}
	}
	for i, at := range v.samples(s.faces, 16) {
		if !inside(at.at.AddScaled(at.normal, 16*v.slack), i) {
			return false
		}
	}
	return true
}

// alongRim returns points spread along a sheet's rim, in an order that soon visits all parts of it, and its length.
func (m *maker) alongRim(s *shell) (points []geom.Vec, total float64) {
	ends := make([]float64, len(s.rim))
	for i, h := range s.rim {
		from, to := s.ends(h)
		total += m.At(to).Sub(m.At(from)).Len()
		ends[i] = total
	}
	if total == 0 {
		return nil, 0
	}
	points = make([]geom.Vec, rimSamples)
	for n := range points {
		along := float64(spread(n, 0) * total)
		i, _ := slices.BinarySearch(ends, along)
		from, to := s.ends(s.rim[i])
		side := m.At(from).Sub(m.At(to))
		points[n] = m.At(to).AddScaled(side.Unit(), ends[i]-along)
	}
	return points, total
}
