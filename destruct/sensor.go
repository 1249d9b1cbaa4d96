package destruct

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// SensorDef describes a region that stops nothing, and reports the pieces that enter and leave it.
type SensorDef struct {
	Shape    *physics.Shape
	Position mgl32.Vec3
	Rotation mgl32.Quat // zero means none
	Filter   physics.Filter
}

// AddSensor adds a sensor, which is no piece. [World.SetState] moves it, and [World.Remove] removes it.
func (w *World) AddSensor(def SensorDef) (ID, error) {
	w.start()
	b := &body{
		traits: &traits{filter: def.Filter, scenery: true}, geometry: &geometry{shape: def.Shape},
		role: sensor, fixed: true, state: physics.State{Position: def.Position, Rotation: def.Rotation},
	}
	err := w.insert(b, false)
	return b.id, err
}

// visit is a piece inside a sensor.
type visit struct {
	sensor, piece ID
	leaving       bool // the physics has lost it, which is no news while a job holds it still
}

type sensors struct{ visits []visit }

func (*sensors) beforeStep(*World, float32) {}

func (t *sensors) afterStep(w *World, _ float32) {
	for _, crossing := range w.bodies.physics.Crossings() {
		region, b := w.bodies.of(crossing.Sensor), w.bodies.of(crossing.Body)
		if region == nil || b == nil || !b.isPiece() {
			continue
		}
		at := slices.IndexFunc(t.visits, func(v visit) bool { return v.sensor == region.id && v.piece == b.id })
		if at >= 0 {
			t.visits[at].leaving = !crossing.Entered
		} else if crossing.Entered {
			t.visits = append(t.visits, visit{sensor: region.id, piece: b.id})
			w.reportVisit(Entered, t.visits[len(t.visits)-1])
		}
	}
	t.end(w, func(v visit) bool { return v.leaving && w.bodies.find(v.piece).phase != suspended })
}

// end reports and forgets the visits that are over.
func (t *sensors) end(w *World, over func(visit) bool) {
	for _, v := range t.visits {
		if over(v) {
			w.reportVisit(Left, v)
		}
	}
	t.visits = slices.DeleteFunc(t.visits, over)
}

func (w *World) reportVisit(kind EventKind, v visit) {
	e := w.eventOf(kind, w.bodies.find(v.piece))
	e.Other = v.sensor
	w.events.add(e)
}

func (t *sensors) hash(to *digest) {
	for _, v := range t.visits {
		to.ints(int(v.sensor.slot), int(v.piece.slot))
	}
}

func (t *sensors) unshare() { t.visits = slices.Clone(t.visits) }
