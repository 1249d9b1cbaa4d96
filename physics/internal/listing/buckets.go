package listing

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
)

const (
	leastBlock = 1024 // labels that are worth handing to another core
	mostBlocks = 8    // since each needs a count for every bucket
	sumGrain   = 256  // buckets
)

// Buckets lists indices by label, with a counting sort in which each worker takes a block of the labels.
type Buckets struct {
	sets.Buckets

	labels, ends, items []int32
	places              [][]int32 // per block and label: a count, and then where its next index goes
}

// Sort gives the same result as [sets.Buckets.Fill].
func (b *Buckets) Sort(workers *task.Pool, labels []int32, count int) {
	blocks := min(workers.Workers(), len(labels)/leastBlock, mostBlocks)
	if blocks < 2 {
		b.Fill(labels, count)
		return
	}
	b.labels, b.places = labels, sets.Resize(b.places, mostBlocks)[:blocks]
	b.ends, b.items = b.Room(len(labels), count)
	task.Share(workers, b, (*Buckets).countBlocks, 1, 0, blocks)
	task.Share(workers, b, (*Buckets).sumBlocks, sumGrain, 0, count)
	for label := 1; label < count; label++ {
		b.ends[label] += b.ends[label-1]
	}
	task.Share(workers, b, (*Buckets).placeBlocks, 1, 0, blocks)
}

func (b *Buckets) block(number int) (first int, labels []int32) {
	first = len(b.labels) * number / len(b.places)
	return first, b.labels[first : len(b.labels)*(number+1)/len(b.places)]
}

func (b *Buckets) countBlocks(_, from, to int) {
	for number := from; number < to; number++ {
		counts := sets.Filled(b.places[number], len(b.ends), 0)
		_, labels := b.block(number)
		for _, label := range labels {
			counts[label]++
		}
		b.places[number] = counts
	}
}

// sumBlocks finds the size of each bucket, and how far before its end each block's indices begin.
func (b *Buckets) sumBlocks(_, from, to int) {
	sizes := b.ends[from:to]
	clear(sizes)
	for number := len(b.places) - 1; number >= 0; number-- {
		places := b.places[number][from:to]
		for i, count := range places {
			sizes[i] += count
			places[i] = -sizes[i]
		}
	}
}

func (b *Buckets) placeBlocks(_, from, to int) {
	ends, items := b.ends, b.items
	for number := from; number < to; number++ {
		places := b.places[number]
		first, labels := b.block(number)
		for i, label := range labels {
			items[ends[label]+places[label]] = int32(first + i)
			places[label]++
		}
	}
}
