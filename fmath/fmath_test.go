package fmath_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

var (
	inf  = math.Inf(1)
	ends = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, inf, -inf, math.NaN()}
)

// ulps returns how far got is from want, in units of want's last place. Zeros, infinities and NaN must match.
func ulps(got, want float64) float64 {
	switch {
	case math.Float64bits(got) == math.Float64bits(want) || math.IsNaN(got) && math.IsNaN(want):
		return 0
	case want == 0 || math.IsNaN(got*0+want*0):
		return inf
	}
	return math.Abs(got-want) / (math.Nextafter(math.Abs(want), inf) - math.Abs(want))
}

// sized draws a number of either sign, whose size is from 2^low to 2^high.
func sized(random *rand.Rand, low, high int) float64 {
	return math.Copysign(math.Ldexp(1+random.Float64(), low+random.IntN(high-low)), random.Float64()-0.5)
}

var functions = []struct {
	name      string
	ours      func(float64) float64
	theirs    func(float64) float64
	low, high int
}{
	{"Sin", fmath.Sin, math.Sin, -30, 8},
	{"Cos", fmath.Cos, math.Cos, -30, 8},
	{"Tan", fmath.Tan, func(x float64) float64 { return math.Sin(x) / math.Cos(x) }, -30, 8},
	{"Atan", fmath.Atan, math.Atan, -30, 30},
	// Near one, math.Asin and math.Acos lose digits that these keep.
	{"Asin", fmath.Asin, func(x float64) float64 { return 2 * math.Atan(x/(1+math.Sqrt(math.FMA(-x, x, 1)))) }, -10, 1},
	{"Acos", fmath.Acos, func(x float64) float64 { return 2 * math.Atan(math.Sqrt((1-x)/(1+x))) }, -10, 1},
	{"Exp", fmath.Exp, math.Exp, -30, 9},
	{"Log", fmath.Log, math.Log, -1000, 1000},
	{"Log10", fmath.Log10, func(x float64) float64 { return math.Log(x) / math.Ln10 }, -1000, 1000},
	{"Cbrt", fmath.Cbrt, math.Cbrt, -1070, 1020},
}

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, f := range functions {
		inputs, worst := append([]float64{}, ends...), 0.0
		for range 10000 {
			inputs = append(inputs, sized(random, f.low, f.high), sized(random, -3, min(f.high, 2)))
		}
		for _, x := range inputs {
			if worst = max(worst, ulps(f.ours(x), f.theirs(x))); worst > 4 {
				t.Fatalf("%s(%v) is %v, and not %v", f.name, x, f.ours(x), f.theirs(x))
			}
		}
		t.Logf("%s is within %v ulps", f.name, worst)
	}
}

func TestFunctionsOfTwoNumbersAgreeWithPackageMath(t *testing.T) {
	check := func(name string, ours, theirs func(x, y float64) float64, x, y, slack float64) {
		t.Helper()
		if ulps(ours(x, y), theirs(x, y)) > slack {
			t.Fatalf("%s(%v, %v) is %v, and not %v", name, x, y, ours(x, y), theirs(x, y))
		}
	}
	for _, x := range ends {
		for _, y := range ends {
			check("Atan2", fmath.Atan2, math.Atan2, x, y, 2)
			check("Hypot", fmath.Hypot, math.Hypot, x, y, 2)
			check("Pow", fmath.Pow, math.Pow, x, y, 2)
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 20000 {
		x, y := sized(random, -4, 4), sized(random, -4, 4)
		scale := math.Abs(sized(random, -1000, 1000))
		check("Atan2", fmath.Atan2, math.Atan2, x*scale, y*scale, 4)
		check("Hypot", fmath.Hypot, math.Hypot, x*scale, y*scale, 2)
		check("Pow", fmath.Pow, math.Pow, x, y, 6+math.Abs(y))
		check("Pow", fmath.Pow, math.Pow, scale, 0.5, 3)
	}
}

func TestExactAnswersAreExact(t *testing.T) {
	for n := -22; n <= 22; n++ {
		x, power := float64(n), math.Pow10(n)
		if fmath.Cbrt(x*x*x) != x || fmath.Log10(power) != x || fmath.Pow(10, x) != power || fmath.Hypot(3*x, 4*x) != 5*math.Abs(x) {
			t.Errorf("for %d: %v, %v, %v, %v", n, fmath.Cbrt(x*x*x), fmath.Log10(power), fmath.Pow(10, x), fmath.Hypot(3*x, 4*x))
		}
	}
	if fmath.Exp(710) != inf || fmath.Exp(-750) != 0 || fmath.Pow(2, 1e300) != inf || fmath.Pow(-0.5, 1e300) != 0 {
		t.Error("what is out of range is neither zero nor infinite")
	}
}

func TestAnyAngleHasASineAndCosine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		angle := sized(random, -2, 70)
		sin, cos := fmath.Sincos(angle)
		slack := 1e-15 + 2e-16*math.Abs(angle)
		if sin != fmath.Sin(angle) || cos != fmath.Cos(angle) || math.Abs(math.Hypot(sin, cos)-1) > 1e-15 || math.Abs(sin-math.Sin(angle)) > slack {
			t.Fatalf("Sincos(%v) is %v, %v", angle, sin, cos)
		}
	}
}

func TestDrawsHaveTheirDistributionsMoments(t *testing.T) {
	const draws = 100000
	random := rand.New(rand.NewPCG(4, 4))
	var got [5]float64
	for range draws {
		normal, exponential := fmath.NormFloat64(random), fmath.ExpFloat64(random)
		for i, x := range [5]float64{normal, normal * normal, math.Pow(normal, 4), exponential, exponential * exponential} {
			got[i] += x / draws
		}
	}
	for i, want := range [5]float64{0, 1, 3, 1, 2} {
		if math.Abs(got[i]-want) > 0.02*(1+want) {
			t.Errorf("moment %d is %v, and not %v", i, got[i], want)
		}
	}
}

func TestVectorsAndRotationsAgreeWithMgl32(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	number := func() float32 { return 2*random.Float32() - 1 }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{number(), number(), number()} }
	same := func(name string, got, want mgl32.Vec3) {
		t.Helper()
		if !(got.Sub(want).Len() < 1e-4) {
			t.Fatalf("%s gives %v, and not %v", name, got, want)
		}
	}
	for range 2000 {
		a, b, s := vector(), vector(), number()
		same("Scale", fmath.Scale(a, s), a.Mul(s))
		same("AddScaled", fmath.AddScaled(a, b, s), a.Add(b.Mul(s)))
		same("Dot and Len", mgl32.Vec3{fmath.Dot(a, b), fmath.Len(a.Vec2()), fmath.Len(a.Vec4(s))}, mgl32.Vec3{a.Dot(b), a.Vec2().Len(), a.Vec4(s).Len()})
		same("Normalize", fmath.Normalize(a), a.Normalize())
		same("Cross", fmath.Cross(a, b), a.Cross(b))

		q, r := mgl32.QuatRotate(4*s, b.Normalize()), mgl32.QuatRotate(4*number(), vector().Normalize())
		same("Rotate", fmath.Rotate(q, a), q.Rotate(a))
		same("QuatRotate", fmath.QuatRotate(4*s, b.Normalize()).Rotate(a), q.Rotate(a))
		same("QuatMul", fmath.QuatMul(q, r).Rotate(a), q.Mul(r).Rotate(a))
		same("QuatInverse", fmath.QuatInverse(q).Rotate(q.Rotate(a)), a)
		same("QuatNormalize", fmath.QuatNormalize(q.Scale(3)).Rotate(a), q.Rotate(a))
		same("Mat4ToQuat", fmath.Mat4ToQuat(q.Mat4()).Rotate(a), q.Rotate(a))
		same("QuatToMat4", mgl32.TransformCoordinate(a, fmath.QuatToMat4(q)), q.Rotate(a))
		same("QuatSlerp", fmath.QuatSlerp(q, q.Mul(mgl32.QuatRotate(2, b.Normalize())).Scale(-1), 0.25).Rotate(a), q.Mul(mgl32.QuatRotate(0.5, b.Normalize())).Rotate(a))
		for _, to := range []mgl32.Vec3{b, a, a.Mul(-1)} {
			same("QuatBetweenVectors", fmath.QuatBetweenVectors(a, to).Rotate(a.Normalize()), to.Normalize())
		}

		m, n := mgl32.Translate3D(b.Elem()).Mul4(q.Mat4()), r.Mat4().Mul4(mgl32.Scale3D(vector().Elem()))
		same("Mul3x1", fmath.Mul3x1(n.Mat3(), a), n.Mat3().Mul3x1(a))
		same("Mul4", fmath.TransformCoordinate(a, fmath.Mul4(n, m)), mgl32.TransformCoordinate(a, n.Mul4(m)))
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.ours(float64(i&1023) / 1024)
			}
		})
	}
}

// A throw that every machine works out alike.
func Example() {
	var yaw, speed, lift float32 = 0.6, 12, 0.25
	ahead := fmath.Rotate(fmath.QuatRotate(yaw, mgl32.Vec3{0, 1, 0}), mgl32.Vec3{0, 0, -1})
	upward := float32(lift*speed) + 1 // the conversion keeps the product and the sum apart
	fmt.Println(fmath.AddScaled(mgl32.Vec3{0, upward, 0}, ahead, speed))
	// Output: [-6.77571 4 -9.904028]
}
