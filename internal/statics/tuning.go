package statics

// Stiffness. All parts have the same Young's modulus, which then cancels from the forces, so it is taken as one.
const (
	shearModulus = 0.4  // as Poisson's ratio of 0.25 gives
	leastDepth   = 0.1  // of a part's radius of gyration, for a joint whose plane passes through the part's centre
	slack        = 1e-4 // the stiffness left where a joint gapes or slides, which keeps a mechanism solvable
)

// Convergence, as shares of the forces.
const (
	tolerance      = 5e-3 // of the whole island's
	reduction      = 0.1  // of the first correction, so that a small change to a large island is followed too
	negligible     = 1e-5 // of the whole island's
	usable         = 0.05 // of the whole island's, for a round that ran out of iterations
	mostIterations = 14   // in a round
	mostRetries    = 2    // rounds in a row that decide nothing because they ran out of iterations
)

// Failure.
const (
	worstShare    = 0.7  // of the worst bond's stress ratio that another must reach to fail with it; this compounds with the pace
	highRatio     = 8    // a worst ratio that is higher counts as this
	leastStress   = 1    // Pa, in place of a strength of zero
	leeway        = 0.03 // of the force through its parts that a cracked joint may carry by tension or excess shear
	overshoot     = 1.5  // a joint is softened this much more than would do if its strain stayed the same
	mostSoftening = 10   // in a round; opening joints all at once would leave mechanisms that aren't there
	relief        = 0.7  // a joint whose excess falls to this share in a round is shedding its load
	fewStrikes    = 5    // rounds without relief after which a joint that can soften no further is lost; fewer as a collapse gathers pace
	mostStrikes   = 12   // after which any joint is
	runaway       = 3    // the pace from which a bond that is pulled apart is lost at once
	patience      = 7    // rounds that overloaded bonds wait for the cracked joints to find their bearing, less the pace
)

// mostFailures returns how many of an island's bonds may fail in a round. Past that, they would fail for load that the first have shed.
func mostFailures(bonds int) int { return 16 + bonds/50 }
