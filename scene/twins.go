package scene

import (
	"github.com/sunder/sunder/scene/internal/action"
	"github.com/sunder/sunder/scene/internal/view"
)

// This file converts between the exported types and the twins that the scenes use. Package view says why there are two.

func (c Command) internal() action.Command {
	return action.Command{Action: action.Action(c.Action), Eye: c.Eye, From: c.From, To: c.To, Value: c.Value}
}

func publicFrame(f *view.Frame) *Frame {
	return &Frame{
		Scene: f.Scene, Hint: f.Hint, Home: Camera(f.Home), Visit: f.Visit,
		Pieces:    each(f.Pieces, publicPiece),
		Lines:     each(f.Lines, func(x view.Line) Line { return Line(x) }),
		Sheets:    each(f.Sheets, func(x view.Sheet) Sheet { return Sheet(x) }),
		Particles: each(f.Particles, func(x view.Particle) Particle { return Particle(x) }),
		Labels:    each(f.Labels, func(x view.Label) Label { return Label(x) }),
		Knobs:     each(f.Knobs, func(x view.KnobKeys) KnobKeys { return KnobKeys(x) }),
		Legend:    each(f.Legend, func(x view.Swatch) Swatch { return Swatch(x) }),
		Counters:  each(f.Counters, func(x view.Counter) Counter { return Counter(x) }),
		Planar:    f.Planar, Tiers: f.Tiers, Solo: f.Solo, Walker: (*Walker)(f.Walker), Jolt: f.Jolt, Terrain: f.Terrain,
		Preview: (*Preview)(f.Preview), Projectile: f.Projectile, Charge: f.Charge, Tier: f.Tier, LastCut: f.LastCut,
		Notice: f.Notice, Alarm: f.Alarm, Slow: f.Slow, Paused: f.Paused, Debug: f.Debug, Wireframe: f.Wireframe,
	}
}

func publicPiece(p view.Piece) Piece {
	return Piece{
		Name: p.Name, Mesh: p.Mesh, Pose: Pose(p.Pose), Previous: Pose(p.Previous), Skin: p.Skin,
		PreviousSkin: p.PreviousSkin, Grain: p.Grain, Ground: p.Ground, Scenery: p.Scenery, Cut: p.Cut, Heat: p.Heat,
		Fade: p.Fade, Paving: p.Paving,
	}
}

func publicSound(s view.Sound) Sound {
	return Sound{Kind: SoundKind(s.Kind), Material: s.Material, Position: s.Position, Size: s.Size, Energy: s.Energy, Speed: s.Speed}
}

func each[In, Out any](items []In, convert func(In) Out) []Out {
	if items == nil {
		return nil
	}
	converted := make([]Out, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
