// Package ballistics says how far a bullet goes into a material, and the shape of what it or a hammer takes out. It knows no world.
//
// It goes by a material's properties and never by its name. Like them, its rules are fitted to what people expect, and are no engineering data.
package ballistics

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
)

// A rifle's bullet, to which all others are scaled.
const (
	rifleCalibre = 0.008 // m
	rifleMass    = 0.01  // kg
	rifleEnergy  = 3500  // J
)

// Bullet is a bullet in flight.
type Bullet struct {
	Calibre float64 // m across
	Energy  float64 // J
}

// CalibreFor returns the usual calibre of a bullet that starts with some energy. Pistols and
// pellets are as wide as a rifle's, and slower. Anything more is as fast, and larger.
func CalibreFor(energy float64) float64 { return rifleCalibre * max(fmath.Cbrt(energy/rifleEnergy), 1) }

// Mass returns its kg.
func (b Bullet) Mass() float64 {
	scale := b.Calibre / rifleCalibre
	return rifleMass * scale * scale * scale
}

// Speed returns its m/s.
func (b Bullet) Speed() float64 { return math.Sqrt(2 * b.Energy / b.Mass()) }

// Drag returns the joules that it spends on each metre of a material. A rifle's goes
// through about 75 cm of wood, 15 of brick, 8 of stone and 6 mm of steel.
func (b Bullet) Drag(m *fracture.Material) float64 {
	const (
		confinement  = 10  // how many times its strength a material bears under a bullet, where it has no room to give way
		inertia      = 130 // Pa for each (kg/m³)²: what is dense is also hard
		strengthOfGc = 2e4 // Pa for each √(J/m²): the least strength that a toughness implies
	)
	strength := max(m.Strength, strengthOfGc*math.Sqrt(m.FractureEnergy))
	pressure := float64(confinement*strength) + float64(inertia*m.Density*m.Density)
	return float64(pressure * math.Pi / 4 * b.Calibre * b.Calibre)
}

// Nature is the way in which a material gives way to a point.
type Nature uint8

// The natures.
const (
	Brittle Nature = iota // it chips, in a cone
	Glassy                // a pane of it cracks, in a star
	Fibrous               // it takes a narrow hole, which splinters where it comes out
	Ductile               // it dents, or takes a clean hole
)

// NatureOf goes by toughness, and then by the way that cracks run.
func NatureOf(m *fracture.Material) Nature {
	const tough = 1e4 // J/m²
	switch {
	case m.Pattern == fracture.Splinters && m.FractureEnergy < 100*tough:
		return Fibrous
	case m.FractureEnergy >= tough:
		return Ductile
	case m.Pattern == fracture.Radial:
		return Glassy
	}
	return Brittle
}

// CrackArea is the area of the cracks within a blow's [CrackReach], in squares of that.
const CrackArea = 16

// CrackReach returns the radius in metres within which a blow of some joules breaks a material loose.
func CrackReach(m *fracture.Material, energy float64) float64 {
	const share = 0.25 // of the energy, which the cracks within it take
	return math.Sqrt(share * energy / (CrackArea * m.FractureEnergy))
}
