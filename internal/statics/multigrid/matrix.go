package multigrid

// Vector is a motion (a shift, then a turn) or a load (a force, then a moment), taken at the origin.
type Vector [6]float64

// Dot returns v · w.
func (v *Vector) Dot(w *Vector) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2]) + float64(v[3]*w[3]) + float64(v[4]*w[4]) + float64(v[5]*w[5])
}

// AddScaled adds s·w to v.
func (v *Vector) AddScaled(w *Vector, s float64) {
	v[0] += float64(s * w[0])
	v[1] += float64(s * w[1])
	v[2] += float64(s * w[2])
	v[3] += float64(s * w[3])
	v[4] += float64(s * w[4])
	v[5] += float64(s * w[5])
}

// Matrix is a symmetric 6x6 matrix. It holds the 2x2 blocks on and above the diagonal, row by row.
// A block [a b; c d] is stored as a, d, b, c, so that two-lane arithmetic can apply it and its transpose alike.
type Matrix [24]float64

// slot gives the place of each entry in a Matrix.
var slot = [6][6]uint8{
	{0, 2, 4, 6, 8, 10},
	{3, 1, 7, 5, 11, 9},
	{4, 7, 12, 14, 16, 18},
	{6, 5, 15, 13, 19, 17},
	{8, 11, 16, 19, 20, 22},
	{10, 9, 18, 17, 23, 21},
}

// At returns an entry.
func (m *Matrix) At(row, column int) float64 { return m[slot[row][column]] }

// AddSpring adds k·w·wᵀ: a spring of stiffness k that pulls along the line w.
func (m *Matrix) AddSpring(w *Vector, k float64) { addSpring(m, w, k) }

func addSpringPortable(m *Matrix, w *Vector, k float64) {
	at := 0
	for i := 0; i < 6; i += 2 {
		for j := i; j < 6; j += 2 {
			m[at] += float64(k * w[i] * w[j])
			m[at+1] += float64(k * w[i+1] * w[j+1])
			m[at+2] += float64(k * w[i] * w[j+1])
			m[at+3] += float64(k * w[i+1] * w[j])
			at += 4
		}
	}
}

func addMatrixPortable(m, n *Matrix) {
	for i := range m {
		m[i] += n[i]
	}
}

// addProduct adds m·x to y. It sums the even and the odd columns apart, as the vector kernel does.
func (m *Matrix) addProduct(y, x *Vector) {
	a, b, c, d, e, f := x[0], x[1], x[2], x[3], x[4], x[5]
	y[0] += (float64(m[0]*a) + float64(m[4]*c) + float64(m[8]*e)) + (float64(m[2]*b) + float64(m[6]*d) + float64(m[10]*f))
	y[1] += (float64(m[3]*a) + float64(m[7]*c) + float64(m[11]*e)) + (float64(m[1]*b) + float64(m[5]*d) + float64(m[9]*f))
	y[2] += (float64(m[4]*a) + float64(m[12]*c) + float64(m[16]*e)) + (float64(m[7]*b) + float64(m[14]*d) + float64(m[18]*f))
	y[3] += (float64(m[6]*a) + float64(m[15]*c) + float64(m[19]*e)) + (float64(m[5]*b) + float64(m[13]*d) + float64(m[17]*f))
	y[4] += (float64(m[8]*a) + float64(m[16]*c) + float64(m[20]*e)) + (float64(m[11]*b) + float64(m[19]*d) + float64(m[22]*f))
	y[5] += (float64(m[10]*a) + float64(m[18]*c) + float64(m[23]*e)) + (float64(m[9]*b) + float64(m[17]*d) + float64(m[21]*f))
}

// leastPivot is the share of a diagonal entry below which a pivot is taken to be rounding error.
const leastPivot = 1e-13

// reciprocal returns one over what is left of a diagonal entry, or zero if the entry is.
func reciprocal(entry, eliminated float64) float64 {
	pivot := entry - eliminated
	if pivot < leastPivot*entry {
		pivot = leastPivot * entry
	}
	if pivot > 0 {
		return 1 / pivot
	}
	return 0
}

// invert replaces a positive definite matrix with its inverse, by way of m = L·D·Lᵀ. It is written out so that it
// stays in registers. Each u is an entry of L·D, l of L, r of D⁻¹, and n of L⁻¹.
func (m *Matrix) invert() {
	r0 := reciprocal(m[0], 0)
	u10, u20, u30, u40, u50 := m[2], m[4], m[6], m[8], m[10]
	l10, l20, l30, l40, l50 := u10*r0, float64(u20*r0), float64(u30*r0), float64(u40*r0), float64(u50*r0)
	r1 := reciprocal(m[1], float64(l10*u10))
	u21, u31, u41, u51 := m[7]-float64(l20*u10), m[5]-float64(l30*u10), m[11]-float64(l40*u10), m[9]-float64(l50*u10)
	l21, l31, l41, l51 := u21*r1, float64(u31*r1), float64(u41*r1), float64(u51*r1)
	r2 := reciprocal(m[12], float64(l20*u20)+float64(l21*u21))
	u32, u42, u52 := m[14]-float64(l30*u20)-float64(l31*u21), m[16]-float64(l40*u20)-float64(l41*u21), m[18]-float64(l50*u20)-float64(l51*u21)
	l32, l42, l52 := u32*r2, float64(u42*r2), float64(u52*r2)
	r3 := reciprocal(m[13], float64(l30*u30)+float64(l31*u31)+float64(l32*u32))
	u43, u53 := m[19]-float64(l40*u30)-float64(l41*u31)-float64(l42*u32), m[17]-float64(l50*u30)-float64(l51*u31)-float64(l52*u32)
	l43, l53 := u43*r3, float64(u53*r3)
	r4 := reciprocal(m[20], float64(l40*u40)+float64(l41*u41)+float64(l42*u42)+float64(l43*u43))
	u54 := m[22] - float64(l50*u40) - float64(l51*u41) - float64(l52*u42) - float64(l53*u43)
	l54 := u54 * r4
	r5 := reciprocal(m[21], float64(l50*u50)+float64(l51*u51)+float64(l52*u52)+float64(l53*u53)+float64(l54*u54))

	n10, n21, n32, n43, n54 := -l10, -l21, -l32, -l43, -l54
	n20, n31, n42, n53 := -l20-float64(l21*n10), -l31-float64(l32*n21), -l42-float64(l43*n32), -l53-float64(l54*n43)
	n30, n41, n52 := -l30-float64(l31*n10)-float64(l32*n20), -l41-float64(l42*n21)-float64(l43*n31), -l52-float64(l53*n32)-float64(l54*n42)
	n40, n51 := -l40-float64(l41*n10)-float64(l42*n20)-float64(l43*n30), -l51-float64(l52*n21)-float64(l53*n31)-float64(l54*n41)
	n50 := -l50 - float64(l51*n10) - float64(l52*n20) - float64(l53*n30) - float64(l54*n40)

	// The inverse is L⁻ᵀ·D⁻¹·L⁻¹. Each s is an entry of the last two's product.
	s10, s20, s21 := float64(r1*n10), float64(r2*n20), float64(r2*n21)
	s30, s31, s32 := float64(r3*n30), float64(r3*n31), float64(r3*n32)
	s40, s41, s42, s43 := float64(r4*n40), float64(r4*n41), float64(r4*n42), float64(r4*n43)
	m[8], m[11], m[16], m[19] = s40+float64(n54*r5*n50), s41+float64(n54*r5*n51), s42+float64(n54*r5*n52), s43+float64(n54*r5*n53)
	m[10], m[9], m[18], m[17], m[22], m[21] = r5*n50, r5*n51, r5*n52, r5*n53, r5*n54, r5
	m[20] = r4 + float64(n54*m[22])
	m[6], m[5], m[14] = s30+float64(n43*s40)+float64(n53*m[10]), s31+float64(n43*s41)+float64(n53*m[9]), s32+float64(n43*s42)+float64(n53*m[18])
	m[13] = r3 + float64(n43*s43) + float64(n53*m[17])
	m[4], m[7] = s20+float64(n32*s30)+float64(n42*s40)+float64(n52*m[10]), s21+float64(n32*s31)+float64(n42*s41)+float64(n52*m[9])
	m[12] = r2 + float64(n32*s32) + float64(n42*s42) + float64(n52*m[18])
	m[2] = s10 + float64(n21*s20) + float64(n31*s30) + float64(n41*s40) + float64(n51*m[10])
	m[1] = r1 + float64(n21*s21) + float64(n31*s31) + float64(n41*s41) + float64(n51*m[9])
	m[0] = r0 + float64(n10*s10) + float64(n20*s20) + float64(n30*s30) + float64(n40*s40) + float64(n50*m[10])
	m[3], m[15], m[23] = m[2], m[14], m[22]
}

// restrictPortable adds each node's load to its cluster's, and clears it.
func restrictPortable(cluster []int32, fine, coarse []Vector) {
	for i, c := range cluster {
		coarse[c].AddScaled(&fine[i], 1)
		fine[i] = Vector{}
	}
}

// prolongPortable adds each cluster's motion to its nodes'.
func prolongPortable(cluster []int32, fine, coarse []Vector) {
	for i, c := range cluster {
		fine[i].AddScaled(&coarse[c], 1)
	}
}

func dotPortable(a, b []Vector) float64 {
	var sums Vector
	for i := range a {
		for k, value := range &b[i] {
			sums[k] += float64(a[i][k] * value)
		}
	}
	return (sums[0] + sums[2] + sums[4]) + (sums[1] + sums[3] + sums[5])
}

// combinePortable sets a to s·a + t·b.
func combinePortable(a []Vector, s float64, b []Vector, t float64) {
	for i := range a {
		for k, value := range &b[i] {
			a[i][k] = float64(s*a[i][k]) + float64(t*value)
		}
	}
}
