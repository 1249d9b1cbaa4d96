package statics

import (
	"math"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/statics/multigrid"
)

// Load is a force on a part, in the coordinates of its structure.
type Load struct {
	Part         int32
	Point, Force geom.Vec
}

// Loading is all that acts on an island. One that isn't grounded accelerates, and its parts' inertia balances the loads.
type Loading struct {
	Gravity geom.Vec
	Spin    geom.Vec // of an island that isn't grounded, rad/s
	Loads   []Load
}

// solution is an island's elastic state, and the memory for finding it.
type solution struct {
	*Island
	origin    geom.Vec
	depth     []float64 // for each part: the least length of its side of a bond
	stiffness []float64 // for each bond: modulus over length
	links     []multigrid.Link
	load      []multigrid.Vector
	motion    []multigrid.Vector
	solver    multigrid.Solver
	progress  multigrid.Progress
	converged bool

	traffic []float64 // for each part: the largest force on it
	failing []int32
}

var solutions = sync.Pool{New: func() any { return new(solution) }}

func (s *Island) borrowSolution() *solution {
	x := solutions.Get().(*solution)
	x.Island = s
	x.origin = s.Parts[0].Centre.Lerp(s.Parts[len(s.Parts)-1].Centre, 0.5)
	x.depth = sets.Resize(x.depth, len(s.Parts))
	x.motion = sets.Resize(x.motion, len(s.Parts))
	for i := range s.Parts {
		p := &s.Parts[i]
		x.depth[i] = leastDepth * p.Radius()
		x.motion[i] = join(p.shift.Add(p.turn.Cross(x.origin.Sub(p.Centre))), p.turn)
	}
	x.stiffness = sets.Resize(x.stiffness, len(s.Bonds))
	for i := range s.Bonds {
		b := &s.Bonds[i]
		length := x.length(b.A, b.Section)
		if b.B != Ground {
			length += x.length(b.B, b.Section)
		}
		x.stiffness[i] = 1 / length
	}
	return x
}

func (x *solution) release() {
	x.Island = nil
	solutions.Put(x)
}

// length returns how much of a part lies between its centre and a section.
func (x *solution) length(part int32, s *Section) float64 {
	return max(math.Abs(s.Centre.Sub(x.Parts[part].Centre).Dot(s.Normal)), x.depth[part])
}

// gather works out each part's load.
func (x *solution) gather(loading *Loading) {
	x.load = sets.Resize(x.load, len(x.Parts))
	if x.Grounded {
		for i := range x.Parts {
			p := &x.Parts[i]
			x.load[i] = line(loading.Gravity.Scale(p.Mass), p.Centre.Sub(x.origin))
		}
	} else {
		x.gatherInertia(loading)
	}
	for _, l := range loading.Loads {
		load := line(l.Force, l.Point.Sub(x.origin))
		x.load[l.Part].AddScaled(&load, 1)
	}
}

// gatherInertia loads each part of a free island with its resistance to the island's motion. Gravity moves all alike, and cancels.
func (x *solution) gatherInertia(loading *Loading) {
	mass, centre, inertia := x.Mass()
	spin := loading.Spin
	var force, torque geom.Vec
	for _, l := range loading.Loads {
		force = force.Add(l.Force)
		torque = torque.Add(l.Point.Sub(centre).Cross(l.Force))
	}
	spinUp := inertia.Solve(torque.Sub(spin.Cross(inertia.Apply(spin))))
	for i := range x.Parts {
		p := &x.Parts[i]
		arm := p.Centre.Sub(centre)
		acceleration := force.Scale(1 / mass).Add(spinUp.Cross(arm)).Add(spin.Cross(spin.Cross(arm)))
		couple := join(geom.Vec{}, p.Inertia.Apply(spinUp).Add(spin.Cross(p.Inertia.Apply(spin))))
		x.load[i] = line(acceleration.Scale(-p.Mass), p.Centre.Sub(x.origin))
		x.load[i].AddScaled(&couple, -1)
	}
}

// solve finds the motions, with the cracked joints bearing as they did after the last round.
func (x *solution) solve(loading *Loading, done func(multigrid.Progress) bool) {
	x.gather(loading)
	x.links = sets.Resize(x.links, len(x.Bonds))
	for i := range x.Bonds {
		b := &x.Bonds[i]
		x.links[i] = multigrid.Link{A: b.A, B: b.B, Weight: b.weight(x.stiffness[i])}
	}
	x.solver.Build(len(x.Parts), x.links, func(i int, m *multigrid.Matrix) { x.Bonds[i].stiffen(m, x.origin, x.stiffness[i]) })
	x.progress = x.solver.Solve(x.load, x.motion, done)
	for i := range x.Parts {
		p := &x.Parts[i]
		shift, turn := halves(&x.motion[i])
		p.shift, p.turn = shift.Add(turn.Cross(p.Centre.Sub(x.origin))), turn
	}
}

// solveRoughly solves well enough to tell which bonds fail, or gives up for this round.
func (x *solution) solveRoughly(loading *Loading) {
	var first, whole float64
	enough := func(p multigrid.Progress) bool {
		// A mechanism does great work on its slack joints, which says nothing of the forces elsewhere.
		whole = math.Abs(p.Work)
		if x.history.energy > 0 {
			whole = min(whole, 10*x.history.energy)
		}
		return p.Error <= negligible*negligible*whole || p.Error <= min(tolerance*tolerance*whole, reduction*reduction*first)
	}
	x.solve(loading, func(p multigrid.Progress) bool {
		first = max(first, p.Error)
		return enough(p) || p.Iterations == mostIterations
	})
	x.converged = x.progress.Error <= usable*usable*whole
}

// measure sets the strain of a bond and the load that it carries.
func (x *solution) measure(bond int, strain, load *effort) {
	b := &x.Bonds[bond]
	var still multigrid.Vector
	ofB := &still
	if b.B != Ground {
		ofB = &x.motion[b.B]
	}
	b.strain(strain, &x.motion[b.A], ofB, x.origin, x.stiffness[bond])
	b.carry(load, strain)
}

// Solve finds the elastic forces to a share of their size, and fails no bond. It returns the iterations that it took.
func (s *Island) Solve(loading Loading, share float64) int {
	const hopeless = 1000
	x := s.borrowSolution()
	defer x.release()
	x.solve(&loading, func(p multigrid.Progress) bool { return p.Error <= share*share*p.Work || p.Iterations == hopeless })
	return x.progress.Iterations
}

// Reaction is what a bond does to its part A.
type Reaction struct {
	Force  geom.Vec
	Moment geom.Vec // about the section's centre
	Stress          // of an intact bond
}

// Reactions returns the state of each bond after the last solve.
func (s *Island) Reactions() []Reaction {
	x := s.borrowSolution()
	defer x.release()
	reactions := make([]Reaction, len(s.Bonds))
	for i := range s.Bonds {
		var strain, load effort
		x.measure(i, &strain, &load)
		normal, u := s.Bonds[i].Section.Normal, s.Bonds[i].Section.u
		v := normal.Cross(u)
		reactions[i] = Reaction{
			Force:  normal.Scale(load.normal).AddScaled(u, load.shearU).AddScaled(v, load.shearV),
			Moment: normal.Scale(load.twist).AddScaled(u, load.slopeV).AddScaled(v, -load.slopeU),
			Stress: s.Bonds[i].stress(&strain),
		}
	}
	return reactions
}
