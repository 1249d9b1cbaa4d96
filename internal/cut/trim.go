package cut

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// freshCap marks the caps of the present trim. No mesh has this many materials.
const freshCap = math.MaxUint16

// Trim returns the connected parts of the solid that lie behind all the planes.
// It stays in one soup from plane to plane.
func (k *Knife) Trim(solid *poly.Solid, planes []geom.Plane, material uint16) []Piece {
	k.trim(solid, planes)
	k.paintCaps(material)
	return k.finish()
}

// Narrow is [Knife.Trim] for a result that will only be trimmed again: it stays
// in one piece, which still counts as connected if the solid did. It is nil if nothing is left.
func (k *Knife) Narrow(solid *poly.Solid, planes []geom.Plane, material uint16) *poly.Solid {
	if k.trim(solid, planes); len(k.soup.Faces) == 0 {
		return nil
	}
	k.paintCaps(material)
	k.packAll()
	patches := slices.Clone(k.patches)
	return &poly.Solid{Traits: solid.Traits, Patches: patches, Box: poly.Bounds(patches), SeamCount: k.packer.SeamCount, Connected: solid.Connected}
}

func (k *Knife) trim(solid *poly.Solid, planes []geom.Plane) {
	k.load(solid, planes[:min(len(planes), 1)])
	for _, plane := range planes {
		if len(k.soup.Faces) == 0 {
			break
		}
		if !k.aim(plane) {
			continue
		}
		if k.pinched {
			k.ungluePinches()
		}
		k.dropFront()
		k.capBack()
		k.dropUnusedPoints()
	}
}

// load unpacks the solid, less the patches that lie in front of a first plane.
func (k *Knife) load(solid *poly.Solid, first []geom.Plane) {
	k.solid, k.slack, k.patchSize = solid, poly.Tolerance(solid.Box), math.MaxInt32/4
	k.soup.Reset(solid)
	k.skipped = false
	for _, p := range solid.Patches {
		if len(first) > 0 {
			if k.plane = first[0]; k.sidesOf(p) == front {
				k.skipped = true
				continue
			}
		}
		k.soup.Add(p, false)
	}
}

// aim traces the soup with the next plane, and reports whether there are two sides to part.
func (k *Knife) aim(plane geom.Plane) bool {
	k.plane, k.reached = plane, 0
	if k.skipped {
		k.reached, k.skipped = front, false
	}
	severs := k.trace(nil).Severs
	if k.reached&back == 0 {
		k.soup.Faces = k.soup.Faces[:0]
	}
	return severs
}

func (k *Knife) dropFront() {
	faces, kept := k.soup.Faces, 0
	for i := range faces {
		faces[kept] = faces[i]
		kept += int(faces[kept].Side&back) / back
	}
	k.soup.Faces = faces[:kept]
}

func (k *Knife) capBack() {
	k.tile()
	k.addCaps(freshCap, back)
}

// dropUnusedPoints forgets the points in front, so that the next plane needn't measure them.
func (k *Knife) dropUnusedPoints() {
	s := &k.soup
	k.head = sets.Resize(k.head, len(s.Points))
	moved, points, kept := k.head, s.Points, int32(0)
	for i := range points {
		moved[i], points[kept] = kept, points[i]
		if i >= len(k.side) || k.side[i] != front {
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
}

func (k *Knife) paintCaps(material uint16) {
	for i := range k.soup.Faces {
		if face := &k.soup.Faces[i]; face.Material == freshCap {
			face.Material = material
		}
	}
}

// packAll packs the soup with nothing shared. Its faces are still roughly in order of place.
func (k *Knife) packAll() {
	const run = 256
	for i := range k.soup.Faces {
		k.soup.Faces[i].Side, k.soup.Faces[i].Break = back, i%run == 0
	}
	k.patches, k.sides, k.partial, k.firstCap = k.patches[:0], k.sides[:0], false, len(k.soup.Faces)
	k.pack()
}

// finish returns the soup's connected parts, or none if it is too thin to have a volume.
func (k *Knife) finish() []Piece {
	if len(k.soup.Faces) == 0 {
		return nil
	}
	k.packAll()
	shells := k.collect(k.packer.Shells(k.patches, k.packer.SeamCount))
	k.bodies.Reset(len(shells))
	if len(shells) > 1 {
		if !k.solid.Connected {
			k.joinTouching(shells)
		}
		k.joinNested(shells)
	}
	k.doubtful = false
	k.joinCrumbs(shells)
	if !slices.ContainsFunc(shells, func(s shell) bool { return !s.crumb }) {
		return nil
	}
	return k.assemble(shells, true)
}
