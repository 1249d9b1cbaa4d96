package cut

import (
	"github.com/sunder/sunder/internal/sets"
)

// unglue parts the two sides, by giving the back its own copy of each point on the plane.
func (k *Knife) unglue() {
	s := &k.soup
	if k.pinched {
		k.ungluePinches()
	} else if k.reached&on == 0 && !k.partial {
		k.unglueSplits()
		return
	}
	twins, original := sets.Filled(k.head, len(k.side), none), int32(len(k.side))
	k.head, k.twins = twins, 0
	part := func(corner int32) {
		point := s.Corners[corner].Point
		if point >= original || k.side[point] != on || k.spared[point] {
			return
		}
		if twins[point] == none {
			twins[point] = s.CopyPoint(point)
			k.twins++
		}
		s.Corners[corner].Point = twins[point]
	}
	for _, f := range k.touching {
		if face := &s.Faces[f]; face.Side == back {
			for corner := face.Start; corner < face.End; corner++ {
				part(corner)
			}
		}
	}
	for _, stop := range k.stops {
		part(stop.back) // a slit's spare corners are in no face
	}
	k.dropEmptyFaces()
}

// unglueSplits is the usual case: the only points on the plane are those that splitting made, at both ends of each half.
func (k *Knife) unglueSplits() {
	s := &k.soup
	k.twins = len(s.Points) - len(k.distance)
	s.CopyPoints(len(k.distance))
	for i := range k.splits {
		half := &s.Faces[k.splits[i].half+1]
		s.Corners[half.Start].Point += int32(k.twins)
		s.Corners[half.End-1].Point += int32(k.twins)
	}
}

// fans groups the corners at points where the outline touches itself.
type fans struct {
	slot    map[int32]int32 // by corner
	corners []int32
	forest  sets.Forest
}

func (f *fans) add(corner int32) int32 {
	slot, found := f.slot[corner]
	if !found {
		slot = int32(len(f.corners))
		f.slot[corner], f.corners, f.forest = slot, append(f.corners, corner), append(f.forest, slot)
	}
	return slot
}

func (f *fans) join(a, b int32) {
	first, second := f.add(a), f.add(b)
	f.forest.Join(first, second)
}

// ungluePinches gives each fan of faces and caps around such a point its own
// copy, so that parts which would only touch there come apart.
func (k *Knife) ungluePinches() {
	s := &k.soup
	pinch := func(point int32) bool { return k.degree[point].out > 1 && !k.spared[point] }
	f := fans{slot: map[int32]int32{}}
	severed := map[int32]bool{} // corners whose outgoing edge is on the outline
	for i, at := range k.path {
		if at == none {
			continue
		}
		e := &k.edges[at]
		severed[e.start.front], severed[e.end.back] = true, true
		if !pinch(e.to) {
			continue
		}
		next := e.end
		if k.path[i+1] != none {
			next = k.edges[k.path[i+1]].start
		}
		f.join(e.end.front, next.front)
		f.join(e.end.back, next.back)
	}

	type spoke struct {
		point, other int32
		side         uint8
	}
	spokes := map[spoke]int32{}
	for _, t := range k.touching {
		face := s.Faces[t]
		from := face.End - 1
		for to := face.Start; to < face.End; from, to = to, to+1 {
			for _, ends := range [2][2]int32{{from, to}, {to, from}} {
				key := spoke{s.Corners[ends[0]].Point, s.Corners[ends[1]].Point, face.Side}
				if !pinch(key.point) {
					continue
				}
				if f.add(ends[0]); severed[from] {
					continue
				}
				if earlier, found := spokes[key]; found {
					f.join(earlier, ends[0])
				}
				spokes[key] = ends[0]
			}
		}
	}
	for slot, corner := range f.corners {
		if root := f.forest.Root(int32(slot)); int(root) == slot {
			s.Corners[corner].Point = s.CopyPoint(s.Corners[corner].Point)
		} else {
			s.Corners[corner].Point = s.Corners[f.corners[root]].Point
		}
	}
}
