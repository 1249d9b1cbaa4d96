package fmath

import "math"

// A quarter turn in three parts. The first two have 33 bits, so their products with up to 2²⁰ are exact (Cody and Waite, 1980).
const (
	quarterHigh   = 0x1.921fb544p0
	quarterMiddle = 0x1.0b4611a6p-34
	quarterLow    = math.Pi/2 - quarterHigh - quarterMiddle
)

// quarters splits an angle into whole quarter turns and a rest of at most π/4 either way.
func quarters(angle float64) (turns int, rest float64) {
	switch size := math.Abs(angle); {
	case size <= math.Pi/4:
		return 0, angle
	case !(size <= math.MaxFloat64):
		return 0, math.NaN()
	case size > 1<<20:
		angle = math.Mod(angle, 2*math.Pi)
	}
	n := math.RoundToEven(angle * (2 / math.Pi))
	return int(n), angle - float64(n*quarterHigh) - float64(n*quarterMiddle) - float64(n*quarterLow)
}

func smallSin(x float64) float64 {
	if x == 0 {
		return x
	}
	return x + float64(x*series(-x*x, sineTerms))
}

func smallCos(x float64) float64 { return 1 + series(-x*x, cosineTerms) }

func sinOfQuarters(turns int, rest float64) float64 {
	switch turns & 3 {
	case 0:
		return smallSin(rest)
	case 1:
		return smallCos(rest)
	case 2:
		return -smallSin(rest)
	}
	return -smallCos(rest)
}

// Sin returns the sine of an angle in radians. Past a million radians, it is that of an angle within the given one's last place.
func Sin(angle float64) float64 { return sinOfQuarters(quarters(angle)) }

// Cos returns the cosine of an angle in radians, as precisely as [Sin].
func Cos(angle float64) float64 {
	turns, rest := quarters(angle)
	return sinOfQuarters(turns+1, rest)
}

// Sincos returns [Sin] and [Cos] of an angle.
func Sincos(angle float64) (sin, cos float64) {
	turns, rest := quarters(angle)
	sin, cos = smallSin(rest), smallCos(rest)
	if turns&1 != 0 {
		sin, cos = cos, -sin
	}
	if turns&2 != 0 {
		return -sin, -cos
	}
	return sin, cos
}

// Tan returns the tangent of an angle in radians.
func Tan(angle float64) float64 {
	sin, cos := Sincos(angle)
	return sin / cos
}

// gentleAtan returns the angle of a slope from 0 to 1. It measures from the nearest of 0, π/8 and π/4.
func gentleAtan(slope float64) float64 {
	const tanOfEighth = math.Sqrt2 - 1
	from := 0.0
	switch {
	case slope > 0.668:
		from, slope = math.Pi/4, (slope-1)/(1+slope)
	case slope > 0.199:
		from, slope = math.Pi/8, (slope-tanOfEighth)/(1+float64(slope*tanOfEighth))
	}
	return from + (slope + float64(slope*series(-slope*slope, arcTerms)))
}

// Atan2 returns the angle from the x axis to the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	var angle float64
	switch rise, run := math.Abs(y), math.Abs(x); {
	case rise < run:
		angle = gentleAtan(rise / run)
	case rise > run:
		angle = math.Pi/2 - gentleAtan(run/rise)
	case rise != run:
		return math.NaN()
	case rise > 0:
		angle = math.Pi / 4
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Atan returns the angle whose tangent is x, from −π/2 to π/2.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the angle whose sine is x, from −π/2 to π/2.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos returns the angle whose cosine is x, from 0 to π.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }
