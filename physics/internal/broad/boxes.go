package broad

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// origin is all that a body's boxes follow from, so that a save needn't hold them.
type origin struct {
	tight, fat geom.Pose // of the centre of mass
	stride     stride    // that the fat boxes allow for
}

// stride is how far a body will move in a step.
type stride struct {
	travel, turn geom.Vec // of the centre of mass; as a rotation vector
}

func strideOf(b *rigid.Body, dt float64) stride {
	return stride{b.Velocity.Scale(dt), b.Spin.Scale(dt)}
}

// path is all that a part comes near in a stride, and how far its centre goes.
type path struct {
	geom.Box
	travel geom.Vec
}

// bound finds a body's tight boxes, and reports whether one has left its fat box.
func (h *Phase) bound(b *rigid.Body) (escaped bool) {
	h.origins[b.ID.Index].tight = geom.Pose{Position: b.Centre, Rotation: b.Rotation}
	for _, index := range b.Proxies {
		p := h.At(index)
		p.Tight = b.Bound(p.Part)
		escaped = escaped || !p.Fat.Holds(p.Tight)
	}
	return escaped
}

// Follow updates the tight boxes of a body that a step has moved and turned by an angle.
// Workers may call it for different bodies. [Phase.CatchEscaped] must come after.
func (h *Phase) Follow(b *rigid.Body, angle float64) {
	if d := &h.bodies.Odometers[b.ID.Index]; d.Moved(b, angle) {
		d.Escaped = h.bound(b)
	}
}

// CatchEscaped renews the fat boxes that bodies have left, so that queries can trust the trees.
func (h *Phase) CatchEscaped(workers *task.Pool) { h.fattenAwake(workers, (*Phase).fattenEscaped) }

// fattenAwake has a stage renew the fat boxes of some of the awake bodies, and then moves those in the tree.
func (h *Phase) fattenAwake(workers *task.Pool, stage task.Stage[Phase]) {
	h.rooms = task.PerWorker(workers, h.rooms)
	h.renewed.Reset(len(h.bodies.Awake))
	task.Share(workers, h, stage, 2*tuning.Grain, 0, len(h.bodies.Awake))
	for slot := range h.renewed.All {
		h.SearchAgain(h.bodies.At(h.bodies.Awake[slot]))
	}
}

func (h *Phase) fattenEscaped(worker, from, to int) {
	for slot := from; slot < to; slot++ {
		if d := &h.bodies.Odometers[h.bodies.Awake[slot]]; d.Escaped {
			d.Escaped = false
			h.fattenSlot(worker, slot)
		}
	}
}

func (h *Phase) fattenOutgrown(worker, from, to int) {
	for slot := from; slot < to; slot++ {
		if d := &h.bodies.Odometers[h.bodies.Awake[slot]]; d.Outgrew {
			d.Outgrew = false
			h.fattenSlot(worker, slot)
		}
	}
}

func (h *Phase) fattenSlot(worker, slot int) {
	if h.renewFat(h.bodies.At(h.bodies.Awake[slot]), &h.rooms[worker].paths) {
		h.renewed.Mark(slot)
	}
}

// Fatten makes sure that a body's fat boxes hold its path through a step, and not much more.
func (h *Phase) Fatten(b *rigid.Body) {
	if h.renewFat(b, &h.paths) {
		h.SearchAgain(b)
	}
}

// renewFat is [Phase.Fatten] but for the tree. It reports whether the boxes changed.
func (h *Phase) renewFat(b *rigid.Body, room *[]path) bool {
	if b.Sensor {
		return false
	}
	next := strideOf(b, h.bodies.Dt)
	paths := h.pathsOf(b, next, room)
	for i, index := range b.Proxies {
		if !h.At(index).suits(&paths[i]) {
			h.setFat(b, next, paths)
			return true
		}
	}
	return false
}

// pathsOf returns those of a body's parts, from its tight boxes. They are kept in room.
func (h *Phase) pathsOf(b *rigid.Body, next stride, room *[]path) []path {
	paths, angle, rotation := (*room)[:0], next.turn.Len(), h.origins[b.ID.Index].tight.Rotation
	for _, index := range b.Proxies {
		p := h.At(index)
		travel, swing := next.travel, float64(min(angle, 2)*p.Part.Swing(b.LocalCentre))
		if b.Orbits(angle) {
			arm := rotation.Rotate(p.Part.Centre.Sub(b.LocalCentre))
			travel, swing = travel.Add(next.turn.Cross(arm)), p.Part.Stray(angle, arm.Len())
		}
		paths = append(paths, path{p.Tight.Swept(travel).Padded(float64(p.Part.Margin()/2) + swing), travel})
	}
	*room = paths
	return paths
}

// setFat makes a body's fat boxes from its paths. It leaves the tree as it is.
func (h *Phase) setFat(b *rigid.Body, next stride, paths []path) {
	o := &h.origins[b.ID.Index]
	o.fat, o.stride = o.tight, next
	for i, index := range b.Proxies {
		p := h.At(index)
		p.Fat = paths[i].Swept(paths[i].travel).Padded(float64(tuning.PaddingShare * p.Part.Margin()))
	}
}

func (p *Proxy) suits(next *path) bool {
	return p.Fat.Holds(next.Box) && next.Padded(float64(4*tuning.PaddingShare*p.Part.Margin())+float64(2*next.travel.Len())).Holds(p.Fat)
}
