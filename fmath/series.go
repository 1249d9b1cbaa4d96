package fmath

// These are Taylor series, less the first terms, which callers add last to lose the least. Each is long enough for
// the range that its callers reduce to, and has an even length.
var (
	// (x − sin x)/x³ in powers of −x²
	sineTerms = []float64{1. / 6, 1. / 120, 1. / 5040, 1. / 362880, 1. / 39916800, 1. / 6227020800, 1. / 1307674368000, 1. / 355687428096000}
	// (1 − cos x)/x² in powers of −x²
	cosineTerms = []float64{1. / 2, 1. / 24, 1. / 720, 1. / 40320, 1. / 3628800, 1. / 479001600, 1. / 87178291200, 1. / 20922789888000}
	// (eˣ − 1 − x)/x² in powers of x
	expTerms = []float64{1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800}
	// (atanh x − x)/x³ in powers of x², and (x − atan x)/x³ in powers of −x²
	arcTerms = []float64{1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21}
)

// series returns x·(terms[0] + x·terms[1] + x²·terms[2] + …). It applies Horner's rule to the
// even and the odd terms apart, so that the processor can work on both at once.
func series(x float64, terms []float64) float64 {
	last, square := len(terms)-1, x*x
	even, odd := terms[last-1], terms[last]
	for i := last - 2; i > 0; i -= 2 {
		even = float64(even*square) + terms[i-1]
		odd = float64(odd*square) + terms[i]
	}
	return float64(even*x) + float64(odd*square)
}
