package contact

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// fewFaces is how many faces are quicker to look through than to index.
const fewFaces = 32

// posedFace is a convex polygon.
type posedFace struct {
	corners []geom.Vec
	plane   geom.Plane
	box     geom.Box
}

// Posed is a posed mesh, or the part of it that matters. Any number of goroutines may read one.
type Posed struct {
	Box geom.Box // of the whole mesh

	solid *poly.Solid
	pose  geom.Pose
	faces []posedFace
	tree  *bvh.Tree // nil for few faces
}

// Pairs returns the indices of the boxes that overlap, lowest first.
func Pairs(boxes []geom.Box) (pairs [][2]int32) {
	var tree bvh.Tree
	tree.Build(boxes)
	for i, box := range boxes {
		tree.Overlapping(box, func(j int) bool {
			if j < i {
				pairs = append(pairs, [2]int32{int32(j), int32(i)})
			}
			return true
		})
	}
	return pairs
}

// Size returns the side of a cube with the diagonal of a solid's box.
func Size(s *poly.Solid) float64 { return s.Box.Size().Len() / math.Sqrt(3) }

// Size is that of the whole mesh.
func (s *Posed) Size() float64 { return Size(s.solid) }

// Bounds returns a box around a posed mesh.
func Bounds(solid *poly.Solid, pose geom.Pose) geom.Box { return solid.Box.Moved(pose) }

// NewPosed poses the faces of a mesh that reach a region.
func NewPosed(solid *poly.Solid, pose geom.Pose, region geom.Box) *Posed {
	s := &Posed{Box: Bounds(solid, pose), solid: solid, pose: pose}
	for _, patch := range solid.Patches {
		if !patch.Box.Moved(pose).Overlaps(region) {
			continue
		}
		points := make([]geom.Vec, len(patch.Corners))
		for i, corner := range patch.Corners {
			points[i] = pose.Apply(patch.Points[corner.Point].Vec())
		}
		start := int32(0)
		for _, f := range patch.Faces {
			corners := points[start:f.End]
			start = f.End
			box, facing := geom.BoxOf(corners...), geom.AreaVector(corners)
			if box.Overlaps(region) && facing.Len2() > 0 {
				s.faces = append(s.faces, posedFace{corners, geom.PlaneThrough(corners[0], facing.Unit()), box})
			}
		}
	}
	if len(s.faces) > fewFaces {
		boxes := make([]geom.Box, len(s.faces))
		for i := range s.faces {
			boxes[i] = s.faces[i].box
		}
		s.tree = new(bvh.Tree)
		s.tree.Build(boxes)
	}
	return s
}

// near visits the faces that may reach a box.
func (s *Posed) near(box geom.Box, visit func(*posedFace)) {
	if s.tree != nil {
		s.tree.Overlapping(box, func(i int) bool {
			visit(&s.faces[i])
			return true
		})
		return
	}
	for i := range s.faces {
		if s.faces[i].box.Overlaps(box) {
			visit(&s.faces[i])
		}
	}
}

// encloses reports whether a point is in the mesh.
func (s *Posed) encloses(point geom.Vec) bool {
	return poly.Encloses(s.solid.Patches, s.pose.Local(point))
}

// walls returns the planes of a box in the mesh's coordinates, posed and facing out.
func (s *Posed) walls(box geom.Box) (walls [6]geom.Plane) {
	m, low, high := s.pose.Rotation.Mat(), s.pose.Apply(box.Min), s.pose.Apply(box.Max)
	for i, axis := range [3]geom.Vec{m.X, m.Y, m.Z} {
		walls[2*i], walls[2*i+1] = geom.PlaneThrough(low, axis.Neg()), geom.PlaneThrough(high, axis)
	}
	return walls
}

// convex reports whether the mesh is small, all here, and behind each of its faces.
func (s *Posed) convex() bool {
	faces, _ := s.solid.Counts()
	if faces > fewFaces || faces != len(s.faces) || s.solid.Open {
		return false
	}
	slack := 100 * poly.Tolerance(s.solid.Box)
	for i := range s.faces {
		if s.reaches(s.faces[i].plane, slack) {
			return false
		}
	}
	return true
}

// reaches reports whether any corner is more than a distance in front of a plane.
func (s *Posed) reaches(plane geom.Plane, distance float64) bool {
	for i := range s.faces {
		for _, p := range s.faces[i].corners {
			if plane.Distance(p) > distance {
				return true
			}
		}
	}
	return false
}
