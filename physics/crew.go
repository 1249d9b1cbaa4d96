package physics

import (
	"sync"
	"sync/atomic"

	"github.com/sunder/sunder/internal/geom"
)

const (
	maxWorkers = 64
	chunk      = 32 // items that a worker takes at a time
)

// stage works on a range of items that depend on no others, so the result is the same however it is divided.
type stage func(w *World, scratch *collider, from, to int)

// crew shares stages among goroutines that live no longer than the stage.
type crew struct {
	world   *World
	scratch []collider
	helpers []func() // made once, so that starting them allocates nothing
	stage   stage
	next    atomic.Int64
	end     int
	done    sync.WaitGroup
}

func (c *crew) hire(w *World, workers int) {
	c.world, c.scratch = w, make([]collider, geom.Clamp(workers, 1, maxWorkers))
	for i := 1; i < len(c.scratch); i++ {
		c.helpers = append(c.helpers, func() {
			defer c.done.Done()
			c.work(&c.scratch[i])
		})
	}
}

func (c *crew) share(s stage, from, to int) {
	helpers := c.helpers[:min(len(c.helpers), (to-from)/(4*chunk))]
	if len(helpers) == 0 {
		s(c.world, &c.scratch[0], from, to)
		return
	}
	c.stage, c.end = s, to
	c.next.Store(int64(from))
	c.done.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	c.work(&c.scratch[0])
	c.done.Wait()
}

func (c *crew) work(scratch *collider) {
	for {
		from := int(c.next.Add(chunk)) - chunk
		if from >= c.end {
			return
		}
		c.stage(c.world, scratch, from, min(from+chunk, c.end))
	}
}
