package poly

import (
	"math"
	"sort"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// PatchSize returns how many faces a patch should have. Small patches make a
// cut unpack less, and large ones make it visit fewer; the best size grows with the root of the whole.
func PatchSize(faces int) int { return geom.Clamp(int(0.4*math.Sqrt(float64(faces))), 24, 256) }

// Solid groups the soup's faces by place and packs them. It reorders the faces.
func (s *Soup) Solid(traits Traits) Solid {
	s.Group(PatchSize(len(s.Faces)))
	s.FillTangents()
	traits.Layout = s.Layout

	var packer Packer
	patches := packer.Pack(nil, s, 0)
	_, shells := packer.Shells(patches, packer.SeamCount)
	return Solid{Traits: traits, Patches: patches, Box: Bounds(patches), SeamCount: packer.SeamCount, Connected: shells == 1}
}

// Group orders the soup's faces by place, in runs of at most size.
func (s *Soup) Group(size int) {
	centres := make([]Point, len(s.Faces))
	for i, face := range s.Faces {
		ring := s.Ring(face)
		centres[i] = Round(s.At(ring[0].Point).Lerp(s.At(ring[len(ring)/2].Point), 0.5))
	}
	breakUp(s.Faces, centres, size)
}

// breakUp halves the faces across their widest axis until each run has at most size of them.
func breakUp(faces []Polygon, centres []Point, size int) {
	box := BoundPoints(centres)
	axis := box.Size().LargestAxis()
	if len(faces) <= size {
		// In order along the run, a face tends to touch an earlier one, which leaves few sets to join when packing.
		sort.Sort(alongAxis{faces, centres, axis})
		for i := range faces {
			faces[i].Break = i == 0
		}
		return
	}
	middle, lower := box.Centre().Axis(axis), 0
	for i, centre := range centres {
		if centre.Vec().Axis(axis) < middle {
			faces[i], faces[lower] = faces[lower], faces[i]
			centres[i], centres[lower] = centres[lower], centres[i]
			lower++
		}
	}
	if lower == 0 || lower == len(faces) {
		lower = len(faces) / 2
	}
	breakUp(faces[:lower], centres[:lower], size)
	breakUp(faces[lower:], centres[lower:], size)
}

type alongAxis struct {
	faces   []Polygon
	centres []Point
	axis    int
}

func (a alongAxis) Len() int { return len(a.faces) }

func (a alongAxis) Less(i, j int) bool {
	return a.centres[i].Vec().Axis(a.axis) < a.centres[j].Vec().Axis(a.axis)
}

func (a alongAxis) Swap(i, j int) {
	a.faces[i], a.faces[j] = a.faces[j], a.faces[i]
	a.centres[i], a.centres[j] = a.centres[j], a.centres[i]
}
