package player

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/slicer"
)

const (
	trailSteps = 16 // for which a stroke lingers in the air
	missSteps  = 5  // after which a stroke that has cut nothing is a miss
	bladeReach = 60 // m within which a miss is explained
)

// stroke is the wedge between two rays from the eye.
type stroke struct {
	eye, from, to mgl32.Vec3 // from and to are unit directions
	normal        mgl32.Vec3
}

// newStroke returns nil for a stroke that is too short to have a plane.
func newStroke(c play.Command) *stroke {
	to, ok := play.Ray(c)
	from := vec.Unit(c.From.Sub(c.Eye))
	normal := fmath.Cross(from, to)
	if !ok || fmath.Len(normal) < 1e-3 {
		return nil
	}
	return &stroke{c.Eye, from, to, vec.Unit(normal)}
}

// trail is a stroke that was just made.
type trail struct {
	*stroke
	step int
	bit  bool // something has come of it
}

// blade aims and cuts.
type blade struct {
	stage    *stage.Stage
	settings *Settings
	strokes
}

// strokes are only for show, and so are not saved.
type strokes struct {
	aim    *stroke
	trails []trail
}

func (b *blade) Do(c play.Command) bool {
	switch c.Action {
	case play.Aim:
		b.aim = newStroke(c)
	case play.Sheathe:
		b.aim = nil
	case play.Cut:
		b.aim = nil
		b.cut(newStroke(c))
	case play.ChooseTier:
		if c.Value >= float32(slicer.Auto) && c.Value <= float32(slicer.BonesFirst) {
			b.settings.Tier = slicer.Tier(c.Value)
		}
	default:
		return false
	}
	return true
}

// edges returns a stroke as the world takes it: one blade, and a longer one if the scene has layers for that.
func (b *blade) edges(s *stroke) []destruct.Blade {
	const spread = 3 // the tangent of half the angle that a long blade sweeps, which is wider than any view
	through := func(normal mgl32.Vec3) slicer.Plane {
		return slicer.Plane{Normal: normal, Offset: fmath.Dot(normal, s.eye)}
	}
	sweep := func(from, to mgl32.Vec3, ignores uint32) destruct.Blade {
		limits := []slicer.Plane{through(fmath.Cross(s.normal, from)), through(fmath.Cross(to, s.normal))}
		return destruct.Blade{Plane: through(s.normal), Limits: limits, Tier: b.settings.Tier, Ignores: ignores}
	}
	long := b.stage.LongLayers
	edges := []destruct.Blade{sweep(s.from, s.to, long)}
	if long != 0 {
		middle := vec.Unit(s.from.Add(s.to))
		aside := fmath.Scale(fmath.Cross(s.normal, middle), spread)
		edges = append(edges, sweep(middle.Sub(aside), middle.Add(aside), ^long))
	}
	return edges
}

func (b *blade) cut(s *stroke) {
	if s == nil {
		return
	}
	b.trails = append(b.trails, trail{stroke: s, step: b.stage.Steps, bit: b.stage.Planar})
	b.stage.Play(play.Sound{Kind: play.SwishSound, Position: s.eye.Add(s.from).Add(s.to), Size: 2 * fmath.Len(s.to.Sub(s.from)), Speed: 20})
	if b.stage.Planar {
		return
	}
	b.stage.RememberStroke()
	for _, edge := range b.edges(s) {
		b.stage.Check("blade", b.stage.World.CutWith(edge))
	}
}

func (b *blade) Step(float32) {
	bit := slices.ContainsFunc(b.stage.World.Events(), func(e destruct.Event) bool {
		return e.Kind == destruct.Severed || e.Kind == destruct.Slashed || e.Kind == destruct.Refused || e.Kind == destruct.Failed
	})
	for i := range b.trails {
		t := &b.trails[i]
		t.bit = t.bit || bit
		if !t.bit && b.stage.Steps-t.step == missSteps {
			b.explainMiss(t.stroke)
		}
	}
	b.trails = slices.DeleteFunc(b.trails, func(t trail) bool { return b.stage.Steps-t.step > trailSteps })
}

// explainMiss says why a stroke cut nothing, and strikes sparks from what resisted it.
func (b *blade) explainMiss(s *stroke) {
	const rays = 24
	var grazed, resisted string
	var scraped []destruct.Hit
	for i := range rays + 1 {
		hit, _ := b.stage.World.Raycast(s.eye, vec.Lerp(s.from, s.to, float32(i)/rays), bladeReach, physics.Filter{})
		piece, met := b.stage.World.Piece(hit.Piece)
		switch name := stage.LookOf(piece.Data, piece.Material).Name; {
		case !met || piece.Terrain:
		case piece.Scenery:
			resisted, scraped = name, append(scraped, hit)
		default:
			grazed = name
		}
	}
	if grazed != "" {
		b.stage.Tell("Drag all the way across the %s to cut it", grazed)
		return
	}
	if len(scraped) == 0 {
		return
	}
	b.stage.Tell("The %s resists the blade", resisted)
	b.stage.Play(play.Sound{Kind: play.SparkSound, Position: scraped[len(scraped)/2].Point, Size: 1, Energy: 50, Speed: 20})
	along := vec.Unit(s.to.Sub(s.from))
	for _, hit := range scraped {
		spark := specks.Spark(hit.Point, fmath.Scale(hit.Normal.Add(along), 1.6))
		spark.Radius *= max(hit.Distance/4, 1) // so that far ones show
		b.stage.Specks.Burst(8, spark, 0.03, 2)
	}
}

func (b *blade) Draw(f *play.Frame) {
	f.Tier = b.settings.Tier
	if b.aim != nil {
		b.drawAim(f)
	}
	for _, t := range b.trails {
		drawRibbon(f, t.stroke, fmath.Scale(bladeColor, 1.5), 1-float32(b.stage.Steps-t.step)/(trailSteps+1))
	}
}

func (b *blade) State() stage.State { return stage.State{Name: "blade", Hand: &b.strokes} }
