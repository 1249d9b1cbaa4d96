package carve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/merge"
	"github.com/sunder/sunder/internal/surface/poly"
)

// mostSlabs is how many of a tool's faces lend their directions to its bounds.
const mostSlabs = 24

// ErrEmptyTool says that a tool has no inside.
var ErrEmptyTool = errors.New("the tool is empty: it encloses no volume")

// slab is the space between two parallel planes.
type slab struct {
	normal    geom.Vec
	low, high float64
}

func emptySlab(normal geom.Vec) slab { return slab{normal, math.Inf(1), math.Inf(-1)} }

func (s *slab) include(p geom.Vec) {
	height := s.normal.Dot(p)
	if height < s.low {
		s.low = height
	}
	if height > s.high {
		s.high = height
	}
}

// Sides of a slab, as bits.
const (
	below = 1 << iota
	above
)

// side returns below or above if a point is more than margin outside the slab, and otherwise zero.
func (s *slab) side(p geom.Vec, margin float64) uint8 {
	switch height := s.normal.Dot(p); {
	case height < s.low-margin:
		return below
	case height > s.high+margin:
		return above
	}
	return 0
}

// toolShape is the surface of one part of a tool, which faces out.
type toolShape struct {
	soup   poly.Soup
	box    geom.Box
	slabs  []slab  // each holds all of it; they fit a long, slanting tool far better than its box
	convex bool    // known to be
	girth  float64 // a drill's diameter, and about the width of any other tool
}

// prepare unpacks a part of a tool, and reports whether it has a volume.
func (t *toolShape) prepare(tool *poly.Solid, part body) bool {
	s := &t.soup
	s.Reset(tool)
	for _, patch := range part.patches {
		s.Add(patch, false)
	}
	volume := poly.Volume(part.patches, part.box.Centre())
	if volume < 0 {
		for _, face := range s.Faces {
			slices.Reverse(s.Ring(face))
		}
	}
	area := 0.0
	for _, face := range s.Faces {
		area += s.AreaVector(face).Len()
	}
	t.box, t.girth = part.box, 4*math.Abs(volume)/area
	t.convex = t.bound(poly.Tolerance(part.box))
	return t.girth > 0x1p-40*part.box.Size().Largest()
}

// blocks returns the surface as separate shells if it is several solids that only share corners or edges, and otherwise nil.
func (t *toolShape) blocks() *poly.Solid {
	if t.convex {
		return nil
	}
	s := &t.soup
	var labels sets.Forest
	labels.Reset(len(s.Faces))
	s.Edges(func(halves []poly.HalfEdge) {
		if len(halves) == 2 {
			labels.Join(halves[0].Face, halves[1].Face)
		}
	})
	count := labels.Number()
	if count == 1 {
		return nil
	}
	apart, copies := poly.Soup{Vertices: make([]poly.Vertex, 1)}, map[[2]int32]int32{}
	for i, face := range s.Faces {
		start := len(apart.Corners)
		for _, c := range s.Ring(face) {
			key := [2]int32{labels[i], c.Point}
			if _, found := copies[key]; !found {
				copies[key] = apart.AddPoint(s.Points[c.Point])
			}
			apart.Corners = append(apart.Corners, poly.Corner{Point: copies[key]})
		}
		apart.Faces = append(apart.Faces, poly.Polygon{Start: int32(start), End: int32(len(apart.Corners))})
	}
	if apart.OpenEdges() > 0 {
		return nil
	}
	blocks := apart.Solid(poly.Traits{})
	shells, _ := new(shellSearch).split(blocks.Patches, blocks.SeamCount)
	if slices.ContainsFunc(shells, func(shell []*poly.Patch) bool { return poly.Volume(shell, t.box.Centre()) <= 0 }) {
		return nil // a cavity belongs with the solid around it
	}
	return &blocks
}

// bound finds the slabs, and reports whether they show the tool to be convex.
func (t *toolShape) bound(tolerance float64) (convex bool) {
	s := &t.soup
	count := min(len(s.Faces), mostSlabs)
	t.slabs, convex = t.slabs[:0], count == len(s.Faces)
	for i := range count {
		face := s.Faces[i*len(s.Faces)/count]
		bounds := emptySlab(s.AreaVector(face).Unit())
		for _, p := range s.Points {
			bounds.include(p.Vec())
		}
		convex = convex && bounds.high-bounds.normal.Dot(s.At(s.Ring(face)[0].Point)) <= tolerance
		if !slices.ContainsFunc(t.slabs, func(other slab) bool { return math.Abs(other.normal.Dot(bounds.normal)) > 0.999 }) {
			t.slabs = append(t.slabs, bounds)
		}
	}
	return convex
}

// untangle merges a surface that crosses itself, which would otherwise take out its overlaps twice.
func (t *toolShape) untangle() error {
	if t.convex {
		return nil
	}
	s := &t.soup
	var corners []int32
	var triangles []poly.Corner
	for _, face := range s.Faces {
		triangles = poly.Triangulate(triangles[:0], s.Points, s.Ring(face), poly.Tolerance(t.box))
		for _, c := range triangles {
			corners = append(corners, c.Point)
		}
	}
	merged, err := merge.Union(s.Points, corners, func(float64) {})
	switch {
	case err != nil:
		return fmt.Errorf("the tool can't be merged into one solid: %w", err)
	case len(merged.Kept) == 0:
		return ErrEmptyTool
	case !slices.ContainsFunc(merged.Lost, func(area float64) bool { return area > 0 }):
		return nil
	}
	s.Points, s.Corners, s.Faces = merged.Points, s.Corners[:0], s.Faces[:0]
	for _, facet := range merged.Kept {
		start := int32(len(s.Corners))
		for _, point := range facet.Corners {
			s.Corners = append(s.Corners, poly.Corner{Point: point})
		}
		s.Faces = append(s.Faces, poly.Polygon{Start: start, End: start + 3})
	}
	t.box = poly.BoundPoints(s.Points)
	t.bound(0)
	return nil
}

// mayMeet is false only if a box is more than margin from the tool.
func (t *toolShape) mayMeet(box *geom.Box, margin float64) bool {
	if !box.Overlaps(t.box.Padded(margin)) {
		return false
	}
	for i := range t.slabs {
		s := &t.slabs[i]
		if low, high := (geom.Plane{Normal: s.normal}).Span(*box); low > s.high+margin || high < s.low-margin {
			return false
		}
	}
	return true
}

// mayMeetFace is false only if a face is more than margin from the tool.
func (t *toolShape) mayMeetFace(points []poly.Point, ring []poly.Corner, margin float64) bool {
	reach := t.box.Padded(margin)
	outside := uint8(1<<6 - 1)
	for _, c := range ring {
		outside &= sidesOfBox(&reach, points[c.Point].Vec())
	}
	if outside != 0 {
		return false
	}
	for i := range t.slabs {
		outside = below | above
		for at := 0; at < len(ring) && outside != 0; at++ {
			outside &= t.slabs[i].side(points[ring[at].Point].Vec(), margin)
		}
		if outside != 0 {
			return false
		}
	}
	return true
}

// sidesOfBox returns a bit for each of a box's sides that a point is beyond.
func sidesOfBox(box *geom.Box, p geom.Vec) uint8 {
	bit := func(set bool) uint8 {
		if set {
			return 1
		}
		return 0
	}
	return bit(p.X < box.Min.X) | bit(p.Y < box.Min.Y)<<1 | bit(p.Z < box.Min.Z)<<2 |
		bit(p.X > box.Max.X)<<3 | bit(p.Y > box.Max.Y)<<4 | bit(p.Z > box.Max.Z)<<5
}
