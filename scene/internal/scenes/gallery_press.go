package scenes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	pressForce = 150_000 // N at which the ram stalls
	pressDown  = 0.3     // m/s
	pressUp    = 0.8     // m/s
	pressGap   = 0.12    // m left at the bottom of the stroke
	pressOpen  = 0.85    // m at the top
	pressRest  = 4       // s at the top
	pressStall = 1.5     // s of stalling before it gives up

	headLayer = 1 << 1 // which the ram ignores, since it slides through the head
	ramTag    = 1      // marks the ram, and whatever it is cut into
)

type pressPhase uint8

const (
	resting pressPhase = iota
	closing
	opening
	wrecked
)

// press drives a ram down onto an anvil, and feeds itself, until any part of it is cut.
type press struct {
	stage *stage.Stage
	pressState
}

type pressState struct {
	Plunger []destruct.ID // the plate first
	Frame   []destruct.ID
	Anvil   mgl32.Vec3 // the middle of its top
	Raised  float32    // the plate's height at the top

	Phase  pressPhase
	Waited float32 // s at rest or stalled
	Fed    uint32
}

// buildPress stands a press on the ground, with something in it.
func buildPress(s *stage.Stage, at mgl32.Vec3) {
	yellow, dark, chrome := stage.Paint("enamel", 0.85, 0.5, 0.02, 0.4), stage.Paint("iron", 0.1, 0.11, 0.13, 0.5), stage.Paint("chrome", 0.8, 0.8, 0.82, 0.25)
	chrome.Metallic = 0.4
	p := &press{stage: s}
	fix := func(at, size mgl32.Vec3, look mesh.Material, hold stage.Hold, layers uint32) mgl32.Vec3 {
		def, top := stage.Placing{At: at, Hold: hold, Set: true}.Def(assets.Block("press", size, look, assets.Plain), steel)
		def.Filter.Layers = layers
		p.Frame = append(p.Frame, s.Put(def))
		return top
	}
	p.Anvil = fix(at, mgl32.Vec3{1.4, 0.4, 0.9}, dark, stage.Foot, 0)
	for _, x := range []float32{-0.62, 0.62} {
		fix(p.Anvil.Add(mgl32.Vec3{x, 0, 0}), mgl32.Vec3{0.14, 1.2, 0.3}, yellow, stage.Foot, 0)
	}
	head := fix(p.Anvil.Add(vec.Up(1.2)), mgl32.Vec3{1.5, 0.3, 0.45}, yellow, stage.Ends, headLayer)
	fix(head, mgl32.Vec3{0.36, 0.55, 0.36}, dark, stage.Foot, headLayer)

	drive := func(at, size mgl32.Vec3, look mesh.Material) mgl32.Vec3 {
		def, top := stage.Placing{At: at, Hold: stage.Foot, Set: true}.Def(assets.Block("ram", size, look, assets.Plain), steel)
		def.Rooted, def.Platform, def.Tag, def.Filter.Ignores = false, true, ramTag, headLayer
		p.Plunger = append(p.Plunger, s.Put(def))
		return top
	}
	plateTop := drive(p.Anvil.Add(vec.Up(pressOpen)), mgl32.Vec3{0.85, 0.12, 0.7}, dark)
	drive(plateTop, mgl32.Vec3{0.18, 1, 0.18}, chrome)
	p.Raised = p.plate().Position[1]
	p.feed()
	s.Add(p)
}

func (p *press) plate() destruct.Piece {
	plate, _ := p.stage.World.Piece(p.Plunger[0])
	return plate
}

// contents returns the loose pieces on the anvil.
func (p *press) contents() (inside []destruct.Piece) {
	for piece := range p.stage.World.Pieces() {
		offset := piece.Centre().Sub(p.Anvil)
		if !piece.Fixed && mgl32.Abs(offset[0]) < 0.6 && mgl32.Abs(offset[2]) < 0.5 && offset[1] > 0 && offset[1] < pressOpen {
			inside = append(inside, piece)
		}
	}
	return inside
}

func (p *press) feed() {
	at := stage.Placing{At: p.Anvil, Yaw: 0.4}
	switch p.Fed % 3 {
	case 0:
		at.Lying = true
		p.stage.Place(assets.Melon(), melon, at)
	case 1:
		p.stage.Place(stage.Scaled(assets.Vase(), 0.7), ceramic, at)
	default:
		p.stage.Place(iceBlock(0.4), ice, at)
	}
	p.Fed++
}

func (p *press) Step(dt float32) {
	if p.Phase != wrecked && !p.intact() {
		p.Phase = wrecked
	}
	if p.Phase == wrecked {
		p.letFall()
		return
	}
	velocity := vec.Up(p.cycle(dt))
	for _, id := range p.Plunger {
		if part, _ := p.stage.World.Piece(id); part.Velocity != velocity {
			part.Velocity = velocity
			p.stage.Check("press", p.stage.World.SetState(id, part.State))
		}
	}
}

func (p *press) intact() bool {
	return !slices.ContainsFunc(slices.Concat(p.Plunger, p.Frame), func(id destruct.ID) bool {
		part, _ := p.stage.World.Piece(id)
		return !part.Fixed
	})
}

func (p *press) letFall() {
	for piece := range p.stage.World.Pieces() {
		if piece.Tag == ramTag && piece.Fixed {
			p.stage.Check("press", p.stage.World.SetKind(piece.ID, physics.Dynamic))
		}
	}
}

// cycle moves the press on through its phases, and returns the ram's upward speed.
func (p *press) cycle(dt float32) float32 {
	depth := p.Raised - p.plate().Position[1]
	switch {
	case p.Phase == closing && p.force() < pressForce && depth < pressOpen-pressGap:
		return -pressDown
	case p.Phase == opening && depth > 0:
		return pressUp
	case p.Phase == opening:
		p.Phase = resting
		return 0
	}
	p.Waited += dt
	switch {
	case p.Phase == closing && p.Waited > pressStall:
		p.Phase, p.Waited = opening, 0
	case p.Phase == resting && p.Waited > pressRest:
		p.Phase, p.Waited = closing, 0
	case p.Phase == resting && p.Waited > pressRest/2 && len(p.contents()) == 0:
		p.feed()
	case p.Phase == resting && p.Waited < pressRest/2:
		p.sweep()
	}
	return 0
}

// sweep fades what has been crushed, to make room for the next thing.
func (p *press) sweep() {
	for _, piece := range p.contents() {
		if piece.Debris {
			p.stage.World.Fade(piece.ID)
		}
	}
}

func (p *press) force() (total float32) {
	for contact := range p.stage.World.Contacts() {
		if contact.A == p.Plunger[0] || contact.B == p.Plunger[0] {
			total += contact.Force
		}
	}
	return total
}

func (*press) Do(play.Command) bool { return false }

func (*press) Draw(*play.Frame) {}

func (p *press) State() stage.State {
	const mostParts = 16
	valid := func() bool { return len(p.Plunger) > 0 && len(p.Plunger)+len(p.Frame) <= mostParts }
	return stage.State{Name: "press", Scene: &p.pressState, Restored: valid}
}
