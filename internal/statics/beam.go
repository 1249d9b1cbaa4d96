package statics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	slenderness = 4  // times its width that a part must be long, to be a beam
	spans       = 16 // into which a beam is divided
)

// Beam is a long part, with all that acts on it gathered at stations along its axis.
type Beam struct {
	Key    uint64
	Stress float64 // Pa: the worst that bending gives, if it were a box
	Loads  []Load
}

// Beams returns the long parts of an island that stands, as its last round left them under a loading.
// The rounds take parts as rigid, and so don't see one that would snap between its bonds.
func (s *Island) Beams(loading Loading) (beams []Beam) {
	rods := map[int32]*rod{}
	for i := range s.Parts {
		if r := rodOf(&s.Parts[i]); r != nil {
			r.spread(loading.Gravity.Scale(s.Parts[i].Mass), geom.Vec{}, r.centre, -r.half.Z, r.half.Z)
			rods[int32(i)] = r
		}
	}
	if len(rods) == 0 {
		return nil
	}
	for _, l := range loading.Loads {
		if r := rods[l.Part]; r != nil {
			r.spread(l.Force, geom.Vec{}, l.Point, r.along(l.Point), r.along(l.Point))
		}
	}
	for i, reaction := range s.Reactions() {
		bond := &s.Bonds[i]
		if r := rods[bond.A]; r != nil {
			r.bear(bond.Section, reaction.Force, reaction.Moment)
		}
		if r := rods[bond.B]; r != nil {
			r.bear(bond.Section, reaction.Force.Neg(), reaction.Moment.Neg())
		}
	}
	for i := range s.Parts {
		if r := rods[int32(i)]; r != nil {
			beams = append(beams, Beam{s.Parts[i].Key, r.stress(), r.loads(int32(i))})
		}
	}
	return beams
}

// rod is the box that has a part's inertia.
type rod struct {
	centre geom.Vec
	axes   geom.Mat // z runs along it
	half   geom.Vec
	forces [spans + 1]geom.Vec
}

// rodOf returns nil for a part that is not slender.
func rodOf(p *Part) *rod {
	trace := float64(p.Inertia.Trace() / 2)
	covariance := geom.Diagonal(trace, trace, trace).Add(p.Inertia.Scale(-1)).Scale(1 / p.Mass)
	// The largest variance is at most the root of the sum of their squares, which spares most parts the eigenvalues.
	const share = slenderness * slenderness / (slenderness*slenderness + 2.0)
	if total := covariance.Trace(); covariance.Mul(covariance).Trace() < share*share*total*total {
		return nil
	}
	variances, axes := covariance.Eigen()
	half := geom.V(math.Sqrt(3*variances.X), math.Sqrt(3*variances.Y), math.Sqrt(3*variances.Z))
	if !(half.X > 0 && half.Z >= slenderness*half.Y) {
		return nil
	}
	return &rod{centre: p.Centre, axes: axes, half: half}
}

func (r *rod) along(point geom.Vec) float64 { return point.Sub(r.centre).Dot(r.axes.Z) }

func (r *rod) station(i int) float64 { return float64(r.half.Z * (float64(2*i-spans) / spans)) }

// bear spreads a bond's force and moment over the stretch of the rod that its section covers.
func (r *rod) bear(section *Section, force, moment geom.Vec) {
	from, to := math.Inf(1), math.Inf(-1)
	for _, corner := range section.Outline(nil) {
		from, to = min(from, r.along(corner)), max(to, r.along(corner))
	}
	r.spread(force, moment, section.Centre, from, to)
}

// spread shares a force at a point, and a moment, among the stations that span a stretch: evenly, and
// with a part that grows along it so that the bending moment is kept.
func (r *rod) spread(force, moment, point geom.Vec, from, to float64) {
	perMetre := spans / 2 / r.half.Z
	first := int(geom.Clamp(math.Floor((from+r.half.Z)*perMetre), 0, spans-1))
	last := int(geom.Clamp(math.Ceil((to+r.half.Z)*perMetre), float64(first+1), spans))
	middle := float64((r.station(first) + r.station(last)) / 2)
	moment = moment.Add(point.Sub(r.centre.AddScaled(r.axes.Z, middle)).Cross(force))
	var squares float64
	for i := first; i <= last; i++ {
		squares += float64((r.station(i) - middle) * (r.station(i) - middle))
	}
	even, slope := force.Scale(1/float64(last-first+1)), moment.Cross(r.axes.Z).Scale(1/squares)
	for i := first; i <= last; i++ {
		r.forces[i] = r.forces[i].Add(even).AddScaled(slope, r.station(i)-middle)
	}
}

// stress is M·c/I at the worst station.
func (r *rod) stress() (worst float64) {
	var shear, moment geom.Vec
	area, span := 4*r.half.X*r.half.Y, 2*r.half.Z/spans
	for _, force := range r.forces {
		moment = moment.AddScaled(r.axes.Z.Cross(shear), span)
		shear = shear.Add(force)
		worst = max(worst, 3*(math.Abs(moment.Dot(r.axes.Y))/r.half.X+math.Abs(moment.Dot(r.axes.X))/r.half.Y)/area)
	}
	return worst
}

func (r *rod) loads(part int32) []Load {
	loads := make([]Load, len(r.forces))
	for i, force := range r.forces {
		loads[i] = Load{part, r.centre.AddScaled(r.axes.Z, r.station(i)), force}
	}
	return loads
}
