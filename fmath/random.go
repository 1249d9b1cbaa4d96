package fmath

import (
	"math"
	"math/rand/v2"
)

// ExpFloat64 draws from the exponential distribution whose mean is 1.
func ExpFloat64(random *rand.Rand) float64 { return math.Abs(Log(1 - random.Float64())) }

// NormFloat64 draws from the standard normal distribution (Box and Muller, 1958).
func NormFloat64(random *rand.Rand) float64 {
	radius := math.Sqrt(2 * ExpFloat64(random))
	return float64(radius * Cos(2*math.Pi*random.Float64()))
}
