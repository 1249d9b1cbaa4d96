package physics

// What a definition gets when it leaves a field zero.
const (
	defaultDensity  = 1000 // kg/m³, water
	defaultFriction = 0.6
	defaultHulls    = 16
	standardGravity = 9.81
)

// Bounds that keep the solver's float32 arithmetic finite.
const (
	maxCoordinate = 1e6  // m
	minRadius     = 1e-6 // m
	minMass       = 1e-15
	maxMass       = 1e15
	maxGyration   = 1e7  // m
	maxSpeed      = 500  // m/s
	maxSpin       = 100  // rad/s; contacts treat a step's rotation as small
	minStep       = 1e-7 // s
	maxStep       = 0.1  // s
	// A needle's inertia about its length is raised to this share of the largest, or a touch would spin it wildly.
	minInertiaShare = 1e-3
	// A locked axis keeps this share of its mobility, so that no constraint has an infinite mass.
	lockedShare = 1e-6
)

// Collision. The margin shrinks with the smaller part, and the other tolerances are shares of it.
const (
	maxMargin      = 0.02 // m; nearer parts get speculative points, which stop them before they overlap
	marginOfRadius = 0.2
	reuseShare     = 0.25   // a contact is kept until the pair has moved this far, which saves time and jitter
	axisShare      = 0.01   // how much better an axis must be than one tried earlier, so that ties don't flicker
	arrivalShare   = 0.1    // a sweep ends this near the surface
	paddingShare   = 1.5    // room in a fat box, so that small moves need no search for pairs
	seamShare      = 0.2    // parts whose tops differ by less are flush
	seamCosine     = 0.95   // a normal that is nearer than this to a floor's can't trip a hull
	faceCosine     = 0.9999 // a ball's normal that is nearer than this to a face's is taken for it
	sweepSteps     = 8
	warmCosine     = 0.9 // a manifold whose normal has turned more starts with no force
)

// Surfaces.
const (
	maxManifolds  = 6     // between one part and one surface
	clusterCosine = 0.995 // normals that are nearer than this share a manifold
	flatSine      = 1e-3  // an edge that bends less is flat
	seamWidth     = 1e-5  // m; rounding may part triangles that should meet by this much
	burialDepth   = 0.3   // m behind a surface from which a part's centre is lifted by contacts
	maxBurial     = 1000  // m from which a body that new ground has covered is moved up to there
	buriedCosine  = 0.3   // a point that sees the nearest triangle more obliquely is beside its rim, not behind it
)

// The solver.
const (
	minSubsteps = 4
	maxSubstep  = 1.0 / 160 // s; a long step takes more substeps, or its contacts would have to be softer
	// Forces that are found in substeps shorter than this are mostly rounding divided by a
	// short time, and would blow up the next long step. So they count only in proportion.
	trustedSubstep = 1.0 / 480
	contactHertz   = 40 // stiffness of contacts; twice this against what can't move, so nothing is pressed through the ground
	contactDamping = 10 // overdamped, so that overlap is undone without a bounce
	maxPushOut     = 3  // m/s
	impactSpeed    = 1  // m/s; slower contacts neither bounce nor count as impacts
	impactPasses   = 5  // over the points of an impact; with one, a face that lands flat is kicked sideways
	bouncePasses   = 12 // so that a face that lands flat leaves flat
)

// Sleep.
const (
	restDrift  = 0.01 // m that any point of a resting body may move
	restSpeed  = 0.1  // m/s that its centre of mass may reach
	restPeriod = 0.5  // s
)
