package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/physics"
)

const (
	pressForce = 150_000 // N at which the ram stalls
	pressDown  = 0.3     // m/s
	pressUp    = 0.8     // m/s
	pressGap   = 0.12    // m left at the bottom of the stroke
	pressOpen  = 0.85    // m at the top
	pressRest  = 4       // s at the top
	pressStall = 1.5     // s of stalling before it gives up
)

type pressPhase uint8

const (
	resting pressPhase = iota
	closing
	opening
)

// press drives a ram down onto an anvil, and feeds itself.
type press struct {
	ram    []*body // the plate first
	anvil  mgl32.Vec3
	raised float32 // the plate's height at the top
	phase  pressPhase
	waited float32 // s at rest or stalled
	fed    int
}

// buildPress stands a press on the ground, with something in it.
func (w *World) buildPress(at mgl32.Vec3) {
	yellow, dark, chrome := paint("enamel", 0.85, 0.5, 0.02, 0.4), paint("iron", 0.1, 0.11, 0.13, 0.5), paint("chrome", 0.8, 0.8, 0.82, 0.25)
	chrome.Metallic = 0.4
	p := &press{anvil: w.fixture("press", at, mgl32.Vec3{1.4, 0.4, 0.9}, dark)}
	for _, x := range []float32{-0.62, 0.62} {
		w.fixture("press", p.anvil.Add(mgl32.Vec3{x, 0, 0}), mgl32.Vec3{0.14, 1.2, 0.3}, yellow)
	}
	head := w.fixture("press", p.anvil.Add(mgl32.Vec3{0, 1.2, 0}), mgl32.Vec3{1.5, 0.3, 0.45}, yellow)
	w.fixture("press", head, mgl32.Vec3{0.36, 0.55, 0.36}, dark)
	part := func(prop assets.Prop, height float32) {
		k := &kind{name: prop.Name, grain: prop.Grain, material: steel, scenery: true, driven: true}
		p.ram = append(p.ram, w.add(newForm(k, prop.Mesh), physics.State{Position: p.anvil.Add(mgl32.Vec3{0, pressOpen + height, 0})}))
	}
	part(assets.Block("ram", mgl32.Vec3{0.85, 0.12, 0.7}, dark, assets.Plain), 0.06)
	part(assets.Block("ram", mgl32.Vec3{0.18, 1, 0.18}, chrome, assets.Plain), 0.62)
	p.raised, w.press = p.ram[0].state.Position.Y(), p
	w.feedPress()
}

// inPress returns the loose bodies on the anvil.
func (w *World) inPress() []*body {
	anvil := geom.From(w.press.anvil)
	bay := geom.Box{Min: anvil.Sub(geom.V(0.6, 0, 0.5)), Max: anvil.Add(geom.V(0.6, pressOpen, 0.5))}
	var inside []*body
	for _, b := range w.bodies {
		if !b.anchored && bay.Holds(geom.BoxOf(b.centre())) {
			inside = append(inside, b)
		}
	}
	return inside
}

func (w *World) feedPress() {
	at := placing{at: w.press.anvil, yaw: 0.4}
	switch w.press.fed % 3 {
	case 0:
		at.lying = true
		w.place(assets.Melon(), melon, at)
	case 1:
		w.place(scaled(assets.Vase(), 0.7), ceramic, at)
	default:
		w.place(iceBlock(0.4), ice, at)
	}
	w.press.fed++
}

func (w *World) runPress(dt float32) {
	p := w.press
	if p == nil {
		return
	}
	plate := p.ram[0]
	var speed float32
	switch depth := p.raised - plate.state.Position.Y(); p.phase {
	case resting:
		if p.waited += dt; p.waited > pressRest {
			p.phase, p.waited = closing, 0
		} else if p.waited > pressRest/2 && len(w.inPress()) == 0 {
			w.feedPress()
		}
	case closing:
		if w.forceOn(plate) < pressForce && depth < pressOpen-pressGap {
			speed = -pressDown
		} else if p.waited += dt; p.waited > pressStall {
			p.phase, p.waited = opening, 0
		}
	case opening:
		if speed = pressUp; depth > 0 {
			break
		}
		p.phase, speed = resting, 0
		for _, b := range w.inPress() {
			if b.debris {
				b.startFading()
			}
		}
	}
	for _, b := range p.ram {
		if b.state.Velocity[1] != speed {
			b.state.Velocity[1] = speed
			_ = w.physics.SetState(b.id, b.state) // scenery is never removed
		}
	}
}

func (w *World) forceOn(b *body) float32 {
	var force float32
	for contact := range w.physics.Contacts() {
		if contact.A == b.id || contact.B == b.id {
			force += contact.Force
		}
	}
	return force
}
