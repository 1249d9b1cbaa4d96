package ballistics

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	thickestPane = 0.03 // m; thicker glass chips as stone does

	// A bullet that stops plugs its own hole, and leaves only this share of its path open, unless the material is fibrous.
	openShare = 0.45

	chipShare  = 0.35 // of a bullet's crack reach: the radius of the cone that it chips out
	widestChip = 8    // calibres

	hammerShare = 2 // of a hammer's crack reach: the radius of its crater
)

// Site is where a blow meets a mesh, in that mesh's coordinates.
type Site struct {
	Material      *fracture.Material
	Point, Normal geom.Vec
	Way           geom.Vec // the unit direction of the blow
	Thickness     float64  // m of the mesh along that way
	Grain         geom.Vec
}

// Mark is what a blow takes out of a mesh.
type Mark struct {
	Tool  Lathe
	Spray Spray
}

// Spray is the chips that a blow throws.
type Spray struct {
	Point, Way geom.Vec // where they leave the mesh, and about which direction
	Long, Wide geom.Vec // half of a chip's length and width
	Count      int
}

// Hole returns the mark of a bullet that goes through, or else stops inside. It returns false for one that is too spent to leave any.
func (b Bullet) Hole(s Site, random *rand.Rand) (Mark, bool) {
	const shallowest = 1e-4 // m
	drag := b.Drag(s.Material)
	path, through := min(b.Energy/drag, s.Thickness), b.Energy > drag*s.Thickness
	switch nature := NatureOf(s.Material); {
	case !through && path < shallowest:
		return Mark{}, false
	case nature == Fibrous:
		return b.bore(s, path, through, random), true
	case nature == Ductile:
		return b.dent(s, path, through, random), true
	case nature == Glassy && through && s.Thickness <= thickestPane:
		return b.star(s, random), true
	}
	return b.chip(s, path, through, random), true
}

// bore is a hole of the bullet's own size, which tears along the grain where it comes out.
func (b Bullet) bore(s Site, path float64, through bool, random *rand.Rand) Mark {
	radius, tool := b.Calibre/2, newLathe(s, 6, 0.1, random)
	tool.ring(-2*b.Calibre, radius, radius)
	if !through {
		tool.ring(path, radius, radius)
		return Mark{Tool: tool}
	}
	long, wide := b.Calibre*float64(1.5+random.Float64()), 1.5*radius
	tool.ring(path-min(path/2, b.Calibre), radius, radius)
	tool.ring(path, long, wide)
	tool.ring(path+float64(2*b.Calibre), long, wide)
	return Mark{tool, Spray{s.Point.AddScaled(s.Way, path), s.Way, tool.u.Scale(long), tool.v.Scale(radius / 2), 2 + random.IntN(2)}}
}

// dent is a round dimple, or a clean hole.
func (b Bullet) dent(s Site, path float64, through bool, random *rand.Rand) Mark {
	radius, tool := float64(b.Calibre/2), newLathe(s, 8, 0, random)
	if through {
		tool.ring(-2*b.Calibre, radius, radius)
		tool.ring(path+float64(2*b.Calibre), radius, radius)
		return Mark{Tool: tool}
	}
	depth := float64(openShare * path)
	tool.ring(-b.Calibre, b.Calibre, b.Calibre)
	tool.ring(0, b.Calibre, b.Calibre)
	tool.ring(min(depth, radius), radius, radius)
	if depth > 2*radius {
		tool.ring(depth, radius, radius)
	}
	return Mark{Tool: tool}
}

// star is a hole with cracks that run out from it. They are slits, so glass that several of them ring falls out.
func (b Bullet) star(s Site, random *rand.Rand) Mark {
	const crackWidth, longestCrack = 0.15, 24 // calibres
	tool := newLathe(s, 0, 0, random)
	if s.Normal.Dot(s.Way) < -0.3 { // it is not the edge of an earlier hole
		tool.u, tool.v = s.Normal.Neg().Basis()
	}
	reach := min(CrackReach(s.Material, b.Drag(s.Material)*s.Thickness)/b.Calibre, longestCrack)
	cracks, start := 6+random.IntN(4), random.Float64()
	for i := range cracks {
		turn := start + (float64(i)+float64(0.6*random.Float64()))/float64(cracks)
		tool.corner(turn-crackWidth/(4*math.Pi), 1)
		tool.corner(turn, 2+float64(reach*(0.25+float64(0.75*random.Float64()))))
		tool.corner(turn+crackWidth/(4*math.Pi), 1)
	}
	tool.ring(-b.Calibre, b.Calibre, b.Calibre)
	tool.ring(s.Thickness+b.Calibre, b.Calibre, b.Calibre)
	return Mark{Tool: tool}
}

// chip is a cone where the bullet goes in, and a wider one if it comes out.
func (b Bullet) chip(s Site, path float64, through bool, random *rand.Rand) Mark {
	bore, tool := b.Calibre/2, newLathe(s, 7, 0.25, random)
	radius := geom.Clamp(chipShare*CrackReach(s.Material, b.Drag(s.Material)*path), b.Calibre, widestChip*b.Calibre)
	spray := Spray{s.Point, s.Normal.Sub(s.Way).Unit(), tool.u.Scale(radius / 2.5), tool.v.Scale(radius / 4), 1 + random.IntN(2)}
	if !through {
		depth := float64(openShare * path)
		tool.mouth(radius)
		tool.ring(min(depth, radius), bore, bore)
		if depth > radius+b.Calibre {
			tool.ring(depth, bore, bore)
		}
		return Mark{tool, spray}
	}
	tool.mouth(0.7 * radius)
	tool.ring(min(0.4*path, radius), 1.3*bore, 1.3*bore)
	if path > 3*radius {
		tool.ring(path-radius, 1.3*bore, 1.3*bore)
	}
	tool.ring(path, radius, radius)
	tool.ring(path+radius, radius, radius)
	spray.Point, spray.Way = s.Point.AddScaled(s.Way, path), s.Way
	return Mark{tool, spray}
}

// Crater returns the mark of a hammer's blow of some joules, which goes through what is thinner
// than its radius. It returns false for one that would be too small to see.
func Crater(s Site, energy float64, random *rand.Rand) (Mark, bool) {
	const smallest, largest = 0.004, 0.5 // m
	radius := min(hammerShare*CrackReach(s.Material, energy), largest)
	if radius < smallest {
		return Mark{}, false
	}
	tool := newLathe(s, 9, 0.3, random)
	spray := Spray{s.Point, s.Normal.Sub(s.Way).Unit(), tool.u.Scale(radius / 1.6), tool.v.Scale(radius / 2.5), 4 + random.IntN(3)}
	long := radius
	switch NatureOf(s.Material) {
	case Fibrous:
		long, spray.Long, spray.Wide = 1.5*radius, tool.u.Scale(radius), tool.v.Scale(radius/8)
	case Ductile:
		spray.Count = 0
	default:
	}
	tool.ring(-radius/2, long, radius)
	if s.Thickness > radius {
		tool.ring(0, long, radius)
		tool.ring(radius/2, long/2, radius/2)
		return Mark{tool, spray}, true
	}
	tool.ring(s.Thickness+float64(radius/4), 1.2*long, 1.2*radius)
	spray.Point, spray.Way = s.Point.AddScaled(s.Way, s.Thickness), s.Way
	return Mark{tool, spray}, true
}
