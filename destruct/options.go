package destruct

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/budget"
	"github.com/sunder/sunder/destruct/internal/cut"
	"github.com/sunder/sunder/destruct/internal/damage"
	"github.com/sunder/sunder/destruct/internal/grab"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// Options configure a world. The zero value works: a number that is zero, or not a number, takes
// its default. A negative one means none or zero, and a threshold of infinity is never reached.
type Options struct {
	Physics physics.WorldOptions
	Seed    uint64

	// MaxAwake is the budget for moving debris: loose pieces of cut and broken things, and props that are marked as such.
	// Near it, things break less finely. Past it, debris breaks no further, and pieces under 15 cm fade. The default is 700, which a 60 Hz frame holds on two cores.
	MaxAwake int
	// MaxBodies bounds all the debris, and so the memory that it takes. Past it, the smallest fade. The default is 50,000.
	MaxBodies int
	// DebrisLayers, if set, are the collision layers of all debris, so that a player can ignore it. See [MoverDef.Filter].
	DebrisLayers uint32

	DustSize  float32 // m; a smaller piece turns to dust. The default is 0.02.
	FadeTime  float32 // s that debris takes to fade. The default is 0.6.
	FallLimit float32 // m below the lowest prop at which what has fallen off the world is removed. The default is 500.

	Cuts    CutOptions
	Breaks  BreakOptions
	Craters CraterOptions
	Grabs   GrabOptions
}

// CutOptions say how a blade pushes the pieces that it parts.
type CutOptions struct {
	PartingSpeed float32 // m/s away from the plane. The default is 1.2.
	DragSpeed    float32 // m/s along a stroke. The default is 1.1.
}

// BreakOptions bound what impacts and loads break.
type BreakOptions struct {
	MinSpeed    float32 // m/s; a slower collision breaks nothing, however heavy the bodies. The default is 2.5.
	MaxPieces   int     // from a first break; shards break into fewer. The default is 70.
	Generations int     // breaks in the ancestry of one piece, so that chains end. The default is 3.
	PerStep     int     // collisions that start a break in one step; the hardest come first. The default is 3.
	Immunity    float32 // s in which a new shard can't break, while it gets clear. The default is 0.25.
	BurstSpeed  float32 // m/s at which shards scatter, on average, if the energy allows. The default is 3.
}

// CraterOptions say which blows mark the terrain.
type CraterOptions struct {
	MinSpeed  float32 // m/s into the ground. The default is 6.5.
	MinEnergy float32 // J, which make a crater of MinRadius. The default is 600.
	MinRadius float32 // m. The default is 0.4.
	MaxRadius float32 // m, from a collision; an explosion's may be three times this. The default is 1.5.
}

// GrabOptions limit [World.Pull].
type GrabOptions struct {
	MaxForce        float32 // N, so that heavy things feel heavy. The default is 40,000.
	MaxAcceleration float32 // m/s². The default is 120.
}

// configure hands the options, with their defaults filled in, to the systems.
func (s *systems) configure(o Options) {
	flood := min(o.MaxBodies, 2*min(o.MaxAwake, o.MaxBodies)) // the most pieces that one call makes
	config := store.Config{Gravity: geom.V(0, -9.81, 0), DebrisLayers: o.DebrisLayers, DustSize: o.DustSize, MostChildren: max(flood, 2)}
	if given := o.Physics.Gravity; given != nil && finite(*given) {
		config.Gravity = geom.From(*given)
	}
	s.bodies = store.New(config, o.Physics, o.Seed)
	s.grabs.Limits = grab.Limits(o.Grabs)
	s.cuts.Config = cut.Config{MaxBodies: flood, PartingSpeed: o.Cuts.PartingSpeed, DragSpeed: o.Cuts.DragSpeed}
	s.damage.Config = damage.Config{Breaks: damage.BreakLimits(o.Breaks), Craters: damage.CraterLimits(o.Craters), BladePush: o.Cuts.PartingSpeed + o.Cuts.DragSpeed}
	s.damage.Room = o.MaxAwake
	s.damage.Source.Seed(o.Seed, 1)
	s.budget.Limits = budget.Limits{MaxBodies: o.MaxBodies, MaxAwake: o.MaxAwake, FadeTime: o.FadeTime, FallLimit: o.FallLimit}
}

func (o Options) withDefaults() Options {
	fill(&o.MaxBodies, 50_000)
	fill(&o.MaxAwake, 700)
	fill(&o.DustSize, 0.02)
	fill(&o.FadeTime, 0.6)
	fill(&o.FallLimit, 500)
	fill(&o.Cuts.PartingSpeed, 1.2)
	fill(&o.Cuts.DragSpeed, 1.1)
	fill(&o.Breaks.MinSpeed, 2.5)
	fill(&o.Breaks.MaxPieces, 70)
	fill(&o.Breaks.Generations, 3)
	fill(&o.Breaks.PerStep, 3)
	fill(&o.Breaks.Immunity, 0.25)
	fill(&o.Breaks.BurstSpeed, 3)
	fill(&o.Craters.MinSpeed, 6.5)
	fill(&o.Craters.MinEnergy, 600)
	fill(&o.Craters.MinRadius, 0.4)
	fill(&o.Craters.MaxRadius, 1.5)
	fill(&o.Grabs.MaxForce, 40_000)
	fill(&o.Grabs.MaxAcceleration, 120)
	return o
}

func fill[T int | float32](option *T, usual T) {
	if *option == 0 || math.IsNaN(float64(*option)) {
		*option = usual
	}
	*option = max(*option, 0)
}
