package solve

import (
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/listing"
)

// colours is how many sets of independent manifolds there may be. The rest overflow into one more, a batch each.
const colours = 32

// colouring is how the links are dealt into batches.
type colouring struct {
	dynamic []bool   // per motion
	used    []uint32 // per motion: a bit for each colour that it has
	labels  []int32  // per link: its points less one, and then its colour times the most points too
	byLabel listing.Buckets

	order  []int32          // the links, batch after batch
	starts []int32          // per batch, and one more: where its links begin in that order
	ends   [colours + 1]int // per colour: where its batches end
}

// colourLinks gives each link a colour that its dynamic bodies don't have yet. Links to what can't
// move take the highest, and so are solved last: the ground has the final say.
func (s *Solver) colourLinks() {
	s.used = sets.Filled(s.used, len(s.Motions), 0)
	used, dynamic, labels := s.used, s.dynamic, s.labels
	for i := range labels {
		a, b := s.motionAt[2*i], s.motionAt[2*i+1]
		colour := colours
		switch free := ^(used[a] | used[b]); {
		case free == 0:
		case dynamic[a] && dynamic[b]:
			colour = bits.TrailingZeros32(free)
			used[a] |= free & -free
			used[b] |= free & -free
		default:
			colour = bits.Len32(free) - 1
			if dynamic[b] {
				used[b] |= 1 << colour
			} else if dynamic[a] {
				used[a] |= 1 << colour
			}
		}
		labels[i] += int32(colour * collide.MaxPoints)
	}
}

// fillBatches deals the links into lanes by colour, and within a colour by their number of points.
func (s *Solver) fillBatches() {
	const labels = (colours + 1) * collide.MaxPoints
	s.byLabel.Sort(s.workers, s.labels, labels)
	s.order, s.starts = s.byLabel.Span(0, labels-1), s.starts[:0]
	for colour := range s.ends {
		lanes := int32(width)
		if colour == colours {
			lanes = 1
		}
		start, end := s.byLabel.Range(colour*collide.MaxPoints, (colour+1)*collide.MaxPoints-1)
		for ; start < end; start += lanes {
			s.starts = append(s.starts, start)
		}
		s.ends[colour] = len(s.starts)
	}
	s.batches = roomy(s.batches, len(s.starts), linksPerBody*len(s.Motions)/width)
	s.starts = append(s.starts, int32(len(s.order)))

	s.struck.Reset(len(s.links))
	s.swept.Reset(len(s.links))
	s.springy.Reset(width * len(s.batches))
	task.Share(s.workers, s, (*Solver).prepareBatches, batchGrain, 0, len(s.batches))
}
