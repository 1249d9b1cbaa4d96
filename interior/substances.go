package interior

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// substance is a broken surface that repeats as u and v go from 0 to 1.
type substance struct {
	tile float64 // metres
	at   func(u, v float64) texel
}

type texel struct {
	shade  geom.Vec // against the others'
	height float64  // metres
}

const millimetre = 1e-3

var substances = map[string]substance{
	"stone":   {0.5, stone},
	"ceramic": {0.2, ceramic},
	"wood":    {0.4, wood},
	"glass":   {0.3, glass},
	"ice":     {0.5, ice},
	"melon":   {0.3, melon},
	"steel":   {0.1, steel},

	"brick":    {0.35, ceramic},
	"rooftile": {0.25, ceramic},
	"plaster":  {0.15, ceramic},
	"concrete": {0.5, concrete},
	"earth":    {0.8, concrete},
	"thatch":   {0.5, straw},
	"paper":    {0.06, straw},
	"plastic":  {0.06, steel},
	"rubber":   {0.15, steel},
	"cloth":    {0.12, cloth},
	"foliage":  {0.6, foliage},
}

func grey(shade float64) geom.Vec { return geom.V(shade, shade, shade) }

// stone is crystals a few millimetres wide, some dark, on a lumpy ground.
func stone(u, v float64) texel {
	crystal, lumps := nearestCell(u, v, 110, 1), clouds(u, v, 8, 8, 5, 2)
	shade := grey(0.82 + float64(0.36*crystal.luck)).Scale(1 + float64(0.22*lumps))
	switch {
	case crystal.luck < 0.07:
		shade = shade.Scale(0.5)
	case crystal.luck > 0.9:
		shade = shade.Mul(geom.V(1.12, 1.04, 0.98))
	}
	return texel{shade, (float64(5*lumps) + float64(0.7*crystal.luck)) * millimetre}
}

// ceramic is fine grit with pores.
func ceramic(u, v float64) texel {
	hole, grit := nearestCell(u, v, 56, 3), clouds(u, v, 16, 16, 5, 4)
	pore := geom.Ramp(float64(0.28*hole.luck*hole.luck)+0.01, 0, hole.distance)
	return texel{grey((1 + float64(0.14*grit) + float64(0.08*mottle(u, v, 200, 200, 5))) * (1 - float64(0.5*pore))), (float64(0.9*grit) - float64(0.4*pore)) * millimetre}
}

// wood is fibres along v, in bands of early and late growth.
func wood(u, v float64) texel {
	drift := u + float64(0.008*clouds(u, v, 4, 2, 2, 6))
	season := float64(36*drift) + float64(1.2*mottle(drift, 0, 9, 1, 7))
	season -= math.Floor(season)
	late := geom.Ramp(0.45, 0.85, season) * geom.Ramp(1, 0.85, season)
	fibres, tears := clouds(drift, v, 96, 5, 3, 8), clouds(drift, v, 20, 3, 2, 9)
	shade := grey(1).Lerp(geom.V(0.66, 0.52, 0.4), late).Scale(1 + float64(0.26*fibres) + float64(0.14*tears))
	return texel{shade, (float64(0.9*fibres) + float64(1.6*tears) + float64(0.25*late)) * millimetre}
}

// glass is shallow shells, ribbed around the points that they spread from.
func glass(u, v float64) texel {
	sway := clouds(u, v, 5, 5, 2, 10)
	shell := nearestCell(u+float64(0.02*sway), v, 3, 11)
	ribs := fmath.Sin(float64(60*shell.distance)+float64(3*sway)) * geom.Ramp(0, 0.3, shell.distance)
	return texel{grey(1 + float64(0.05*ribs) + float64(0.06*sway)), (float64(5*shell.distance*shell.distance) + float64(0.22*ribs)) * millimetre}
}

// ice is broad scoops, with frost and bubbles.
func ice(u, v float64) texel {
	scoop, air, frost := nearestCell(u, v, 7, 12), nearestCell(u, v, 40, 13), clouds(u, v, 6, 6, 4, 14)
	bubble := geom.Ramp(float64(0.25*air.luck*air.luck)+0.01, 0, air.distance)
	shade := geom.V(0.85, 0.94, 1).Lerp(grey(1), geom.Clamp(0.5+frost+bubble, 0, 1))
	return texel{shade, (float64(8*scoop.distance*scoop.distance) + float64(0.8*frost) - float64(0.6*bubble)) * millimetre}
}

// melon is wet pulp with paler strands, and a few pips.
func melon(u, v float64) texel {
	pulp, strands, pip := nearestCell(u, v, 90, 15), clouds(u, v, 7, 7, 4, 16), nearestCell(u, v, 6, 17)
	shade := grey(1 - float64(0.2*pulp.distance)).Add(geom.V(0.05, 0.9, 0.6).Scale(geom.Ramp(0.2, 0, math.Abs(strands))))
	sin, cos := fmath.Sincos(float64(40 * pip.luck))
	long, short := float64(pip.offset[0]*cos)+float64(pip.offset[1]*sin), float64(pip.offset[1]*cos)-float64(pip.offset[0]*sin)
	seed := geom.Ramp(0.12, 0.09, fmath.Hypot(long, 1.7*short))
	return texel{shade.Lerp(geom.V(0.03, 0.15, 0.08), seed), (2*strands - float64(0.6*pulp.distance) + seed) * millimetre}
}

// steel is the dull, dimpled face of a tear.
func steel(u, v float64) texel {
	dimple, ridges := nearestCell(u, v, 120, 18), clouds(u, v, 10, 20, 4, 19)
	return texel{grey(0.9 + float64(0.2*dimple.luck) + float64(0.12*ridges)), (float64(0.08*dimple.distance) + float64(0.35*ridges)) * millimetre}
}

// concrete is pebbles of several sizes in a gritty paste.
func concrete(u, v float64) texel {
	pebble, grit := nearestCell(u+float64(0.006*clouds(u, v, 24, 24, 2, 20)), v, 26, 21), clouds(u, v, 12, 12, 5, 22)
	radius := 0.12 + float64(0.3*pebble.luck)
	stony := geom.Ramp(radius+0.05, radius, pebble.distance)
	paste := grey(1 + float64(0.12*grit) + float64(0.1*mottle(u, v, 220, 220, 23)))
	tone := 0.95 + float64(0.35*fmath.Sin(float64(90*pebble.luck)))
	return texel{paste.Lerp(geom.V(1.04, 1, 0.94).Scale(tone), stony), (float64(3*grit) + float64(1.5*stony)) * millimetre}
}

// straw is stalks along v, with shadow between them.
func straw(u, v float64) texel {
	drift := u + float64(0.01*clouds(u, v, 6, 3, 2, 24))
	stalks, bundles := mottle(drift, v, 150, 4, 25), clouds(drift, v, 12, 2, 2, 26)
	return texel{grey(1 + float64(0.4*stalks) + float64(0.2*bundles)), (float64(1.2*stalks) + float64(2*bundles)) * millimetre}
}

// cloth is wadding: wisps that cross.
func cloth(u, v float64) texel {
	wisps := clouds(u, v, 64, 6, 2, 27) + clouds(u, v, 6, 64, 2, 28)
	return texel{grey(1 + float64(0.14*wisps)), float64(0.3*wisps) * millimetre}
}

// foliage is leaves, light and dark, that overlap.
func foliage(u, v float64) texel {
	leaf := nearestCell(u, v, 18, 29)
	lit := (0.5 + leaf.luck) * (1 - float64(0.7*leaf.distance))
	return texel{geom.V(0.8+float64(0.5*leaf.luck), 1, 0.9).Scale(lit), float64(6*lit) * millimetre}
}
