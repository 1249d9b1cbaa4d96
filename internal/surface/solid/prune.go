package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// A merge puts a point wherever an edge crosses a face, even if that edge is just the diagonal
// of a flat quad. Half of its points may be of that kind, and they add nothing to the shape or the look.

// How far a look may change where a point is pruned.
const (
	normalDrift = 0.01
	uvDrift     = 1e-4
	colourDrift = 1.0 / 512
	// undrawnDrift multiplies those on faces that no artist drew.
	undrawnDrift = 30
)

// pruner collapses edges (Hoppe and others, 1993), but only those whose loss can't be seen.
type pruner struct {
	*maker
	faces  []face
	around [][]int32 // per new point: its faces, some of which may have collapsed
	moved  []face    // the faces around a point, after the collapse that is being tried

	// Coarsening ignores looks, and lets the shape move.
	leeway  float64
	strayed []float64 // per face: a bound on how far it has moved
	stray   float64   // the same, for the faces being tried
}

// prune takes out each new point that a neighbour can stand for. The model's own points all stay.
func (m *maker) prune(faces []face) []face {
	if len(m.Points) == int(m.firstNew) {
		return faces
	}
	p := m.newPruner(faces)
	p.pass(0)
	p.pass(0) // one collapse may clear the way for another
	return p.left()
}

// coarsen takes out new points while no face moves by more than the leeway. The looks are left meaningless.
func (m *maker) coarsen(faces []face, leeway float64) []face {
	p := m.newPruner(faces)
	// The collapses that cost least go first.
	for _, share := range [...]float64{0.02, 0.1, 0.3, 0.6, 1} {
		p.pass(share * leeway)
	}
	return p.left()
}

func (m *maker) newPruner(faces []face) *pruner {
	p := &pruner{maker: m, faces: faces, around: make([][]int32, len(m.Points)-int(m.firstNew)), strayed: make([]float64, len(faces))}
	for i := range faces {
		for _, point := range faces[i].points {
			p.attach(point, int32(i))
		}
	}
	return p
}

func (p *pruner) pass(leeway float64) {
	p.leeway = leeway
	for i := range p.around {
		p.remove(p.firstNew + int32(i))
	}
}

func (p *pruner) left() []face {
	return slices.DeleteFunc(p.faces, func(f face) bool { return f.collapsed() })
}

func (p *pruner) attach(point, face int32) {
	if point >= p.firstNew {
		p.around[point-p.firstNew] = append(p.around[point-p.firstNew], face)
	}
}

func (p *pruner) remove(point int32) {
	const mostFaces = 32 // the work is their square
	fan := slices.DeleteFunc(p.around[point-p.firstNew], func(i int32) bool { return p.faces[i].collapsed() })
	p.around[point-p.firstNew] = fan
	if len(fan) > mostFaces {
		return
	}
	for _, i := range fan {
		f := &p.faces[i]
		target := f.points[(f.corner(point)+1)%3]
		if !p.try(fan, point, target) {
			continue
		}
		for n, j := range fan {
			p.faces[j] = p.moved[n]
			p.attach(target, j)
			p.strayed[j] = p.stray
		}
		p.around[point-p.firstNew] = nil
		return
	}
}

// try works out the fan with its point moved to the target, and reports whether that keeps its shape and look.
func (p *pruner) try(fan []int32, point, target int32) bool {
	lost := make([]*face, 0, 2)
	var before, now float64
	for _, i := range fan {
		f := &p.faces[i]
		before = max(before, p.strayed[i])
		if f.corner(target) != none {
			lost = append(lost, f)
			continue
		}
		now = max(now, p.shift(f, point, target))
		if now > max(p.slack, p.leeway-before) {
			return false
		}
	}
	p.stray = before + now
	if len(lost) != 2 || p.leeway == 0 && p.folds(fan, point, target) {
		return false
	}
	p.moved = p.moved[:0]
	for _, i := range fan {
		old := &p.faces[i]
		f, corner := *old, old.corner(point)
		f.points[corner] = target
		if !f.collapsed() && p.leeway == 0 {
			heir := slices.IndexFunc(lost, func(g *face) bool {
				f.looks[corner] = g.looks[g.corner(target)]
				return g.material == f.material && g.role == f.role && p.keepsLook(old, &f, corner)
			})
			if heir == none {
				return false
			}
		}
		p.moved = append(p.moved, f)
	}
	return true
}

// folds reports whether a collapse would lay faces over each other, and so add to their area.
// A needle that rounding has turned over passes every test of its own, and may grow large.
func (p *pruner) folds(fan []int32, point, target int32) bool {
	var growth, rim float64
	for _, i := range fan {
		f := p.faces[i]
		corner := f.corner(point)
		growth -= p.shape(&f).AreaVector().Len()
		f.points[corner] = target
		growth += p.shape(&f).AreaVector().Len()
		rim += p.At(f.points[(corner+1)%3]).Sub(p.At(f.points[(corner+2)%3])).Len()
	}
	return growth > 4*p.slack*rim
}

// shift returns how far a face would leave its plane. That is infinite if it would turn over or become a needle.
func (p *pruner) shift(f *face, point, target int32) float64 {
	corner := f.corner(point)
	from, to := p.At(point), p.At(target)
	b, c := p.At(f.points[(corner+1)%3]), p.At(f.points[(corner+2)%3])
	before, after := b.Sub(from).Cross(c.Sub(from)), b.Sub(to).Cross(c.Sub(to))
	longest := max(b.Sub(to).Len2(), c.Sub(to).Len2(), b.Sub(c).Len2())
	if before.Dot(after) <= 0.7*math.Sqrt(before.Len2()*after.Len2()) || after.Len2() <= 64*p.slack*p.slack*longest {
		return math.Inf(1)
	}
	return math.Abs(before.Dot(to.Sub(from))) / math.Sqrt(max(before.Len2(), after.Len2()))
}

// keepsLook reports whether the larger of two faces, which differ in one corner, foretells the other's look there.
func (p *pruner) keepsLook(f, g *face, corner int) bool {
	if p.shape(g).AreaVector().Len2() > p.shape(f).AreaVector().Len2() {
		f, g = g, f
	}
	var normal geom.Vec
	var u, v float64
	var colour [4]float64
	shares := sharesOf(p.shape(f), p.At(g.points[corner]))
	for i, share := range shares {
		look := &p.Vertices[f.looks[i]]
		normal = normal.AddScaled(look.Normal.Vec(), share)
		u += float64(share * float64(look.U))
		v += float64(share * float64(look.V))
		for c := range colour {
			colour[c] += float64(share * float64(look.Color[c]))
		}
	}
	want := &p.Vertices[g.looks[corner]]
	drift := max(normal.Unit().Sub(want.Normal.Vec()).Len()/normalDrift, math.Abs(u-float64(want.U))/uvDrift, math.Abs(v-float64(want.V))/uvDrift)
	for c := range colour {
		drift = max(drift, math.Abs(colour[c]-float64(want.Color[c]))/poly.Full/colourDrift)
	}
	drift = max(drift, p.extraDrift(f.looks, shares, g.looks[corner]))
	return drift <= 1 || f.role >= walling && drift <= undrawnDrift
}

// extraDrift is how far a blend of tangents and further UVs is from a look's, as a share of what is allowed.
func (p *pruner) extraDrift(looks [3]int32, shares [3]float64, want int32) (drift float64) {
	for n, value := range p.Layout.Of(p.Extras, want) {
		off := float64(value)
		for i, share := range shares {
			off -= float64(share * float64(p.Layout.Of(p.Extras, looks[i])[n]))
		}
		allowed := uvDrift
		if p.Layout.Tangents && n < 4 {
			allowed = 5 * normalDrift
		}
		drift = max(drift, math.Abs(off)/allowed)
	}
	return drift
}
