package fmath

import "math"

// The logarithm of 2 in two parts. The first has 32 bits, so its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns eˣ.
func Exp(x float64) float64 {
	const beyondRange = 800
	if math.IsNaN(x) {
		return math.NaN()
	}
	x = max(-beyondRange, min(beyondRange, x))
	doublings := math.RoundToEven(x * math.Log2E)
	rest := x - float64(doublings*ln2High) - float64(doublings*ln2Low)
	power := 1 + (rest + float64(rest*series(rest, expTerms)))
	if doublings == 0 {
		return power
	}
	return math.Ldexp(power, int(doublings))
}

// logParts returns ln x as doublings·ln 2 + rest, for a positive, finite x.
func logParts(x float64) (doublings, rest float64) {
	fraction, exponent := math.Frexp(x)
	if fraction < 1/math.Sqrt2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	// ln(1 + f) is 2·atanh s, and the first term of that, 2s, is f − s·f.
	f := fraction - 1
	s := f / (2 + f)
	return float64(exponent), f - float64(s*(f-2*series(s*s, arcTerms)))
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case x > math.MaxFloat64:
		return x
	}
	doublings, rest := logParts(x)
	return float64(doublings*ln2High) + (rest + float64(doublings*ln2Low))
}

// Log10 returns the decimal logarithm, which is exact for a power of ten.
func Log10(x float64) float64 {
	digits := Log(x) / math.Ln10
	if whole := math.Round(digits); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return digits
}

// Pow returns x to the power y. Each unit of y's size may add one in the last place to the error.
func Pow(x, y float64) float64 {
	whole, part := math.Modf(y)
	switch {
	case y == 0 || x == 1 || x == -1 && math.IsInf(y, 0):
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y < 0:
		return 1 / Pow(x, -y)
	case math.IsInf(y, 1):
		return wholePower(math.Abs(x), 1<<63)
	case part == 0:
		return wholePower(x, whole)
	case x == 0 || math.IsInf(x, 0):
		return math.Abs(x)
	case x < 0:
		return math.NaN()
	}
	return float64(wholePower(x, whole) * partPower(x, part))
}

// wholePower returns xⁿ by squaring. By 2⁶³, every power has settled at 0, 1 or infinity.
func wholePower(x, n float64) float64 {
	power := 1.0
	for bits := uint64(min(n, 1<<63)); bits > 0; bits >>= 1 {
		if bits&1 != 0 {
			power *= x
		}
		x *= x
	}
	return power
}

// partPower returns x to a power between 0 and 1. It keeps whole doublings out of
// the logarithm, whose rounding would otherwise grow with its size.
func partPower(x, part float64) float64 {
	doublings, rest := logParts(x)
	short := float64(float32(part)) // its product with doublings is exact
	whole, left := math.Modf(float64(short * doublings))
	left += float64((part - short) * doublings)
	return math.Ldexp(Exp(float64(left*math.Ln2)+float64(part*rest)), int(whole))
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || !(math.Abs(x) <= math.MaxFloat64) {
		return x
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	spare := (exponent%3 + 3) % 3
	cube := float64(fraction * float64(int(1)<<spare))
	// A line is within a tenth of the root. Each of Halley's steps triples the digits, and Newton's step rounds well.
	root := 0.75 + float64(0.22*cube)
	for range 2 {
		cubed := float64(root * root * root)
		root = float64(root * ((cubed + 2*cube) / (2*cubed + cube)))
	}
	root -= (root - cube/(root*root)) / 3
	return math.Copysign(math.Ldexp(root, (exponent-spare)/3), x)
}

// Hypot returns the length of the vector (x, y), even where its square is out of range.
func Hypot(x, y float64) float64 {
	square, unit := float64(x*x)+float64(y*y), 0x1p600
	switch {
	case square > 0x1p-900 && square < 0x1p900:
		return math.Sqrt(square)
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Inf(1)
	case square < 1:
		unit = 0x1p-600
	}
	x, y = x/unit, y/unit
	return float64(unit * math.Sqrt(float64(x*x)+float64(y*y)))
}
