package cut

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// freshCap marks the caps of the present trim. No mesh has this many materials.
	freshCap = math.MaxUint16
	// unbroken is a patch size at which caps are never broken into runs.
	unbroken = math.MaxInt32 / 4
)

// Trim returns the connected parts of the solid that lie behind all the planes.
// It stays in one soup from plane to plane.
func (k *Knife) Trim(solid *poly.Solid, planes []geom.Plane, material uint16) []Piece {
	k.trim(solid, planes)
	paintCaps(&k.soup, material)
	return k.parts()
}

// Narrow is [Knife.Trim] for a result that will only be trimmed again: it stays
// in one piece, which still counts as connected if the solid did. It is nil if nothing is left.
func (k *Knife) Narrow(solid *poly.Solid, planes []geom.Plane, material uint16) *poly.Solid {
	k.trim(solid, planes)
	if len(k.soup.Faces) == 0 {
		return nil
	}
	paintCaps(&k.soup, material)
	k.packAll()
	patches := slices.Clone(k.patches.list)
	return &poly.Solid{
		Traits: solid.Traits, Patches: patches, Box: poly.Bounds(patches),
		SeamCount: k.separator.packer.SeamCount, Connected: solid.Connected,
	}
}

func (k *Knife) trim(solid *poly.Solid, planes []geom.Plane) {
	s := &k.soup
	k.begin(solid)
	if len(planes) > 0 {
		k.blade.Plane = planes[0]
	}
	var skipped uint8 // the side of the patches that are left out
	for _, p := range solid.Patches {
		if sideOfPatch(p, &k.blade) == front {
			skipped = front
		} else {
			s.Add(p, false)
		}
	}
	for _, plane := range planes {
		if len(s.Faces) == 0 {
			break
		}
		severs := k.traceNext(plane, skipped)
		skipped = 0
		if !severs {
			continue
		}
		if k.chainer.pinched {
			ungluePinches(s, &k.chainer, k.splitter.touching, &k.reach)
		}
		k.keepBack()
		k.renumbered = dropFrontPoints(s, k.points.side, k.renumbered)
	}
}

// begin starts a cut by several planes, with an empty soup. Until the first, the blade has the whole solid behind it.
func (k *Knife) begin(solid *poly.Solid) {
	k.solid = solid
	beyond := geom.Plane{Normal: geom.V(1, 0, 0), Offset: solid.Box.Max.X + solid.Box.Size().Len()}
	k.blade = Blade{Plane: beyond, Slack: poly.Tolerance(solid.Box)}
	k.soup.Reset(solid)
}

// traceNext traces the soup with another plane, and reports whether there are
// two sides to part. If nothing lies behind the plane, it empties the soup.
func (k *Knife) traceNext(plane geom.Plane, occupied uint8) bool {
	k.blade.Plane = plane
	severs := k.traceSoup(occupied)
	if k.points.occupied&back == 0 {
		k.soup.Faces = k.soup.Faces[:0]
	}
	return severs
}

// keepBack drops the faces in front of the traced plane, and caps the rest.
func (k *Knife) keepBack() {
	faces, kept := k.soup.Faces, 0
	for i := range faces {
		faces[kept] = faces[i]
		kept += int(faces[kept].Side&back) / back
	}
	k.soup.Faces = faces[:kept]
	k.capper.tile(&k.outline, k.blade.Slack)
	k.capper.addCaps(&k.soup, &k.outline, k.blade.Plane.Normal, back, freshCap, unbroken)
}

// dropFrontPoints forgets the points in front, so that the next plane needn't
// measure them. It returns each old point's new index, in the memory that it is given.
func dropFrontPoints(s *poly.Soup, sides []uint8, moved []int32) []int32 {
	moved = sets.Resize(moved, len(s.Points))
	points, kept := s.Points, int32(0)
	for i := range points {
		moved[i] = kept
		points[kept] = points[i]
		if i >= len(sides) || sides[i] != front {
			kept++
		}
	}
	s.Points, s.Seams = points[:kept], s.Seams[:kept]
	for _, face := range s.Faces {
		ring := s.Corners[face.Start:face.End]
		for i := range ring {
			ring[i].Point = moved[ring[i].Point]
		}
	}
	return moved
}

func paintCaps(s *poly.Soup, material uint16) {
	for i := range s.Faces {
		if s.Faces[i].Material == freshCap {
			s.Faces[i].Material = material
		}
	}
}

// packAll packs the soup with nothing shared. Its faces are still roughly in order of place.
func (k *Knife) packAll() {
	const run = 256
	faces := k.soup.Faces
	for i := range faces {
		faces[i].Side = back
		faces[i].Break = i%run == 0
	}
	k.patches.reset()
	k.separator.pack(&k.patches, &k.soup, 0, len(faces), false)
}

// parts returns the soup's connected parts.
func (k *Knife) parts() []Piece {
	if len(k.soup.Faces) == 0 {
		return nil
	}
	k.packAll()
	return k.separator.parts(&k.patches, k.solid, k.blade)
}
