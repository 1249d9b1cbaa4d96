package carve

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// shellSearch finds out which patches hang together.
type shellSearch struct {
	packer  poly.Packer
	members sets.Buckets
	forest  sets.Forest // of the patches that the search has reached
	reached []*poly.Patch
	holders []int32 // per seam: a reached patch that has it, or none; all none between searches
}

// split returns the patches of each connected surface, and which of those each patch is in.
func (w *shellSearch) split(patches []*poly.Patch, seams int) (shells [][]*poly.Patch, labels []int32) {
	labels, count := w.packer.Shells(patches, seams)
	w.members.Fill(labels, count)
	shells = make([][]*poly.Patch, count)
	for label := range shells {
		shells[label] = make([]*poly.Patch, 0, len(w.members.Of(label)))
		for _, i := range w.members.Of(label) {
			shells[label] = append(shells[label], patches[i])
		}
	}
	return shells, labels
}

// body is a shell and its cavities.
type body struct {
	patches []*poly.Patch
	box     geom.Box
	open    bool // it has no inside, so a hole in it has no walls
}

// bodies returns those of a solid. They are carved one by one, so that
// shells that overlap each get walls of their own, where one outline for both would cross itself.
func (w *shellSearch) bodies(solid *poly.Solid) []body {
	if solid.Connected {
		return []body{{solid.Patches, solid.Box, solid.Open && !poly.Watertight(solid.Patches)}}
	}
	shells, _ := w.split(solid.Patches, solid.SeamCount)
	isOuter := func(volume float64) bool { return volume >= 0 }
	bodies, boxes, volumes := make([]body, len(shells)), make([]geom.Box, len(shells)), make([]float64, len(shells))
	for i, shell := range shells {
		boxes[i] = poly.Bounds(shell)
		bodies[i] = body{shell, boxes[i], solid.Open && !poly.Watertight(shell)}
		if !bodies[i].open {
			volumes[i] = poly.Volume(shell, boxes[i].Centre())
		}
	}
	if first := slices.IndexFunc(volumes, isOuter); first >= 0 && !bodies[first].open && !slices.ContainsFunc(volumes[first+1:], isOuter) {
		return []body{{patches: solid.Patches, box: solid.Box}} // all the others can only be its cavities
	}
	var tree bvh.Tree
	tree.Build(boxes)
	for i, cavity := range shells {
		if isOuter(volumes[i]) {
			continue
		}
		host, sample := none, cavity[0].Points[0].Vec()
		tree.Overlapping(geom.BoxOf(sample), func(j int) bool {
			if volumes[j] > -volumes[i] && (host == none || volumes[j] < volumes[host]) && poly.Encloses(shells[j], sample) {
				host = j
			}
			return true
		})
		if host != none {
			bodies[host].patches = append(bodies[host].patches, cavity...)
			bodies[i].patches = nil
		}
	}
	return slices.DeleteFunc(bodies, func(b body) bool { return b.patches == nil })
}

// stillOne reports whether a body is sure to be in one piece, now that its last few patches are new. Any part that
// came away would have some of those, so it searches outwards from them, and stops as soon as they are joined.
func (w *shellSearch) stillOne(patches []*poly.Patch, made, seams int) bool {
	old, fresh := patches[:len(patches)-made], patches[len(patches)-made:]
	if len(old) == 0 || made == 0 {
		return false // little is left, and it may be a film
	}
	for len(w.holders) < seams {
		w.holders = append(w.holders, none)
	}
	defer w.forget()
	for _, patch := range fresh {
		w.reach(patch)
	}
	searched, box := geom.EmptyBox(), poly.Bounds(fresh)
	for slices.ContainsFunc(w.forest[:made], func(i int32) bool { return w.forest.Root(i) != 0 }) {
		if len(w.reached) == len(patches) {
			return false
		}
		for _, patch := range old {
			if patch.Box.Overlaps(box) && !patch.Box.Overlaps(searched) {
				w.reach(patch)
			}
		}
		searched, box = box, box.Padded(max(box.Size().Largest()/2, math.SmallestNonzeroFloat32))
	}
	return true
}

func (w *shellSearch) reach(patch *poly.Patch) {
	i := int32(len(w.reached))
	w.reached, w.forest = append(w.reached, patch), append(w.forest, i)
	for _, seam := range patch.Seams {
		if holder := w.holders[seam.ID]; holder != none {
			w.forest.Join(i, holder)
		}
		w.holders[seam.ID] = i
	}
}

func (w *shellSearch) forget() {
	for _, patch := range w.reached {
		for _, seam := range patch.Seams {
			w.holders[seam.ID] = none
		}
	}
	clear(w.reached)
	w.reached, w.forest = w.reached[:0], w.forest[:0]
}

// dropFilms returns the shells less each that has no volume and some new patches. Fresh has the shell of each of those.
func dropFilms(shells [][]*poly.Patch, fresh []int32, tolerance float64) [][]*poly.Patch {
	for _, label := range slices.Compact(slices.Sorted(slices.Values(fresh))) {
		if isFilm(shells[label], tolerance) {
			shells[label] = nil
		}
	}
	return slices.DeleteFunc(shells, func(shell []*poly.Patch) bool { return shell == nil })
}

func isCavity(shell []*poly.Patch) bool { return poly.Volume(shell, shell[0].Box.Centre()) < 0 }

// isFilm reports whether closed patches are too thin for rounding to leave them a volume. One that is inside out may be a little thicker, and is no cavity.
func isFilm(patches []*poly.Patch, tolerance float64) bool {
	thickness := poly.Volume(patches, patches[0].Box.Centre()) / (poly.Area(patches) / 2)
	return !(thickness > thinnest*tolerance || thickness < -weldReach*tolerance)
}
