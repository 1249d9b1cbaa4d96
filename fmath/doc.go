// Package fmath is floating-point arithmetic that gives the same bits on every processor.
//
// Adding, subtracting, multiplying, dividing and [math.Sqrt] do so already. But where it can, Go fuses a product
// with the sum that it goes into, and rounds once in place of twice; it does so across statements and inlined calls.
// A conversion forbids that: write float32(a*b) + c. Packages math, math/rand and mgl32 have no such conversions,
// so this package stands in for those of their functions that round.
//
// The elementary functions are within a few units in the last place, and treat zeros, infinities and NaN as package
// math does. Everything here is safe for concurrent use, as far as a [rand.Rand] that it is given is.
package fmath
