// Package tuning gathers the limits and tolerances of physics, each with its reason.
package tuning

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// What a definition gets when it leaves a field zero.
const (
	DefaultDensity  = 1000 // kg/m³, water
	DefaultFriction = 0.6
	DefaultHulls    = 16
	StandardGravity = 9.81
)

// Bounds that keep the solver's float32 arithmetic finite.
const (
	MaxCoordinate = 1e6  // m
	MinRadius     = 1e-6 // m
	MinMass       = 1e-15
	MaxMass       = 1e15
	MaxGyration   = 1e7  // m
	MaxSpeed      = 500  // m/s
	MaxSpin       = 100  // rad/s; contacts treat a step's rotation as small
	MinStep       = 1e-7 // s
	MaxStep       = 0.1  // s
	// A needle's inertia about its length is raised to this share of the largest, or a touch would spin it wildly.
	MinInertiaShare = 1e-3
	// A locked axis keeps this share of its mobility, so that no constraint has an infinite mass.
	LockedShare = 1e-6
)

// Collision. The margin shrinks with the smaller part, and the other tolerances are shares of it.
const (
	MaxMargin      = 0.02 // m; nearer parts get speculative points, which stop them before they overlap
	MarginOfRadius = 0.2
	ReuseShare     = 0.25   // a contact is kept until the pair has moved this far, which saves time and jitter
	AxisShare      = 0.01   // how much better an axis must be than one tried earlier, so that ties don't flicker
	ArrivalShare   = 0.1    // a sweep ends this near the surface
	PaddingShare   = 1.5    // room in a fat box, so that small moves need no search for pairs
	SeamShare      = 0.2    // parts whose tops differ by less are flush
	SeamCosine     = 0.95   // a normal that is nearer than this to a floor's can't trip a hull
	FaceCosine     = 0.9999 // a ball's normal that is nearer than this to a face's is taken for it
	MostOrbit      = 0.2    // radians in a step, past which a part's arc is too far from its tangent to be swept along that
	SweepSteps     = 8
	WarmCosine     = 0.9 // a manifold whose normal has turned more starts with no force
)

// Surfaces.
const (
	MaxManifolds  = 6     // between one part and one surface
	ClusterCosine = 0.995 // normals that are nearer than this share a manifold
	FlatSine      = 1e-3  // an edge that bends less is flat
	SeamWidth     = 1e-5  // m; rounding may part triangles that should meet by this much
	BurialDepth   = 0.3   // m behind a surface from which a part's centre is lifted by contacts
	MaxBurial     = 1000  // m from which a body that new ground has covered is moved up to there
	BuriedCosine  = 0.3   // a point that sees the nearest triangle more obliquely is beside its rim, not behind it
)

// The solver.
const (
	MinSubsteps = 4
	MaxSubstep  = 1.0 / 160 // s; a long step takes more substeps, or its contacts would have to be softer
	// Forces that are found in substeps shorter than this are mostly rounding divided by a
	// short time, and would blow up the next long step. So they count only in proportion.
	TrustedSubstep = 1.0 / 480
	ContactHertz   = 40 // stiffness of contacts; twice this against what can't move, so nothing is pressed through the ground
	ContactDamping = 10 // overdamped, so that overlap is undone without a bounce
	MaxPushOut     = 3  // m/s
	ImpactSpeed    = 1  // m/s; slower contacts neither bounce nor count as impacts
	ImpactPasses   = 5  // over the points of an impact; with one, a face that lands flat is kicked sideways
	BouncePasses   = 12 // so that a face that lands flat leaves flat
)

// Sleep.
const (
	RestDrift  = 0.01 // m that any point of a resting body may move
	RestSpeed  = 0.1  // m/s that its centre of mass may reach
	RestPeriod = 0.5  // s
)

// Unlimited is a distance that is farther than any.
const Unlimited = 1e30

// Grain is how many bodies a worker takes at a time.
const Grain = 32

// InRange reports whether v is finite and of a size that the engine handles.
func InRange(v mgl32.Vec3) bool { return geom.From(v).Abs().Largest() <= MaxCoordinate }

// Bounds on what is read from a save. They are far beyond anything that a world comes to.
const (
	Farthest  = 1e13 // m
	Strongest = 1e60 // N, N·m or N·s
)

// Within reports whether no coordinate of some vectors exceeds a limit, or is NaN.
func Within(limit float64, vectors ...geom.Vec) bool {
	for _, v := range vectors {
		if !(math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit && math.Abs(v.Z) <= limit) {
			return false
		}
	}
	return true
}

// IsUnit reports whether a squared length is 1, but for rounding.
func IsUnit(squared float64) bool { return math.Abs(squared-1) < 1e-5 }

// IsPose reports whether a position is within reach, and a rotation is of unit length.
func IsPose(p geom.Pose) bool {
	return Within(Farthest, p.Position) && IsUnit(p.Rotation.V.Len2()+float64(p.Rotation.W*p.Rotation.W))
}
