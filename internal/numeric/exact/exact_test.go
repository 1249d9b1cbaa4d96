package exact_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/exact"
	"github.com/sunder/sunder/internal/numeric/geom"
)

func ExamplePoints_Crossing() {
	// Two lines meet a plane at one point, which no float can hold.
	points, plane := exact.NewPoints(0), exact.Plane{Normal: geom.V(1, 1, 1), Through: geom.V(1, 0, 0)}
	first := points.Crossing(geom.V(0, 0, 0), geom.V(1, 1, 1), plane)
	second := points.Crossing(geom.V(1, 1, 0), geom.V(-1, -1, 1), plane)
	fmt.Printf("%v %.4f\n", first == second, points.At[first].X)
	// Output: true 0.3333
}

func gridPoint(random *rand.Rand, reach int) geom.Vec {
	whole := func() float64 { return float64(random.IntN(2*reach+1) - reach) }
	return geom.V(whole(), whole(), whole())
}

func determinant(a, b, c geom.Vec) int {
	sum := new(big.Int)
	for i := range 3 {
		for sign, columns := range map[int64][2]int{1: {i + 1, i + 2}, -1: {i + 2, i + 1}} {
			term := big.NewInt(sign * int64(a.Axis(i)) * int64(b.Axis(columns[0]%3)))
			sum.Add(sum, term.Mul(term, big.NewInt(int64(c.Axis(columns[1]%3)))))
		}
	}
	return sum.Sign()
}

func TestOrientAgreesWithBigIntegersBesideAPlane(t *testing.T) {
	random, zeros := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 20000 {
		a, b := gridPoint(random, exact.Limit/8), gridPoint(random, exact.Limit/8)
		c := gridPoint(random, exact.Limit/8)
		if i%2 == 0 {
			c = b.Add(b.Sub(a)).Add(gridPoint(random, 1)) // a needle
		}
		d := b.Add(c).Sub(a).Add(gridPoint(random, 1))
		want := determinant(b.Sub(a), c.Sub(a), d.Sub(a))
		if got := exact.Orient(a, b, c, d); got != want {
			t.Fatalf("%v, %v, %v and %v give %d, want %d", a, b, c, d, got, want)
		}
		if want == 0 {
			zeros++
		}
	}
	if zeros < 500 {
		t.Errorf("only %d points were on their planes", zeros)
	}
}

func TestPointsOnOneLineAreFoundToBeSo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	far := func() geom.Vec { return gridPoint(random, exact.Limit/2) }
	for range 500 {
		points, from, to := exact.NewPoints(0), far(), far()
		holders := [2]exact.Plane{exact.PlaneOf(from, to, far()), exact.PlaneOf(from, to, far())}
		var on [3]int32
		for i := range on {
			across := exact.Plane{Normal: to.Sub(from).Add(gridPoint(random, 1000)), Through: gridPoint(random, 1000)}
			on[i] = points.Crossing(from, to, across)
			if points.Meeting(holders[0], holders[1], across) != on[i] {
				t.Fatalf("a point between %v and %v has two numbers", from, to)
			}
		}
		centre := points.Centre(on)
		if points.Turn(on[0], on[1], on[2], random.IntN(3)) != 0 || points.Side(holders[0], &centre) != 0 {
			t.Fatalf("points between %v and %v are not in a line", from, to)
		}
	}
}

func TestFractionsThatFloatsCannotTellApart(t *testing.T) {
	const n = 1 << 52
	low, high := exact.Fraction{Part: n - 2, Over: n - 1}, exact.Fraction{Part: n - 1, Over: n}
	if !low.Less(high) || high.Less(low) || low.Less(low) {
		t.Error("they are out of order")
	}
}
