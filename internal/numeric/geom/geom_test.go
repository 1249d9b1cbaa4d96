package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func seeded(check func(r *rand.Rand)) {
	for seed := range uint64(200) {
		check(rand.New(rand.NewPCG(seed, 1)))
	}
}

func anyVec(r *rand.Rand) Vec { return V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

func anyTurn(r *rand.Rand) Quat { return Turn(RandomDirection(r), 7*r.Float64()) }

func expectNear(t *testing.T, what string, got, want Vec) {
	t.Helper()
	if !(got.Sub(want).Len() <= 1e-8*(1+want.Len())) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestABasisIsRightHandedAndOfUnitLength(t *testing.T) {
	seeded(func(r *rand.Rand) {
		for _, normal := range []Vec{RandomDirection(r), V(0, 0, 1), V(0, 0, -1), V(0, -1, 0), V(1, 0, 0)} {
			u, v := normal.Basis()
			expectNear(t, "u × v", u.Cross(v), normal)
			expectNear(t, "the lengths and the cosine", V(u.Len(), v.Len(), u.Dot(v)), V(1, 1, 0))
		}
	})
}

func TestZeroHasNoDirectionAndOnlyNumbersAreFinite(t *testing.T) {
	if (Vec{}).Unit() != (Vec{}) || V(0, math.NaN(), 0).Finite() || Finite(1, math.Inf(-1)) || !V(math.MaxFloat64, 0, -1).Finite() {
		t.Error("a degenerate vector is misjudged")
	}
}

func TestTurnsAgreeAsQuaternionsMatricesAndPoses(t *testing.T) {
	expectNear(t, "x turned about z", Turn(V(0, 0, 1), math.Pi/2).Rotate(V(1, 0, 0)), V(0, 1, 0))
	seeded(func(r *rand.Rand) {
		a, b, p := Pose{anyVec(r), anyTurn(r)}, Pose{anyVec(r), anyTurn(r)}, anyVec(r)
		m := a.Rotation.Mat()
		expectNear(t, "the matrix's image", m.Apply(p), a.Rotation.Rotate(p))
		expectNear(t, "the transpose's image", m.ApplyTransposed(p), a.Rotation.Inverse().Rotate(p))
		expectNear(t, "the product's image", a.Mul(b).Apply(p), a.Apply(b.Apply(p)))
		expectNear(t, "there and back", a.Local(a.Apply(p)), p)
		expectNear(t, "the inverse's image", a.Inverse().Apply(p), a.Local(p))
	})
}

func TestSolvingUndoesAMatrix(t *testing.T) {
	seeded(func(r *rand.Rand) {
		m, a, p := Mat{anyVec(r), anyVec(r), anyVec(r)}, anyVec(r), anyVec(r)
		inverse, skew, outer := m.Inverse(), Skew(a), Outer(a, m.X)
		expectNear(t, "the solution", m.Solve(m.Apply(p)), p)
		expectNear(t, "the inverse's image", inverse.Apply(m.Apply(p)), p)
		expectNear(t, "the skew matrix's image", skew.Apply(p), a.Cross(p))
		expectNear(t, "the outer product's image", outer.Apply(p), a.Scale(m.X.Dot(p)))
	})
}

func TestEigenvaluesComeSmallestFirstEvenWhenSomeAreEqual(t *testing.T) {
	seeded(func(r *rand.Rand) {
		for _, want := range []Vec{V(1, 2, 5), V(0, 0, 3), V(0, 2, 2), V(4, 4, 4)} {
			turn := anyTurn(r).Mat()
			m := turn.Mul(Diagonal(want.Y, want.Z, want.X)).Mul(turn.Transposed())
			values, axes := m.Eigen()
			expectNear(t, "the values", values, want)
			for i, axis := range []Vec{axes.X, axes.Y, axes.Z} {
				expectNear(t, "an axis's image", m.Apply(axis), axis.Unit().Scale(want.Axis(i)))
			}
		}
	})
}

func TestABoxIsBoundedByItsCorners(t *testing.T) {
	seeded(func(r *rand.Rand) {
		box, plane, turn := BoxOf(anyVec(r), anyVec(r)), PlaneThrough(anyVec(r), RandomDirection(r)), anyTurn(r).Mat()
		turned, heights := EmptyBox(), []float64{}
		for _, corner := range box.Corners() {
			turned, heights = turned.With(turn.Apply(corner)), append(heights, plane.Distance(corner))
		}
		low, high := plane.Span(box)
		expectNear(t, "the span", V(low, high, 0), V(slices.Min(heights), slices.Max(heights), 0))
		expectNear(t, "the turned size", turn.Reach(box.Size()), turned.Size())
		if !box.Overlaps(BoxOf(box.Max)) || box.Overlaps(EmptyBox()) || !box.Padded(1).Holds(box) || box.Holds(box.Padded(1)) {
			t.Fatalf("%v is misjudged", box)
		}
	})
}

func TestATriangleIsHitAndApproachedAtTheRightPoint(t *testing.T) {
	seeded(func(r *rand.Rand) {
		triangle, from := Triangle{anyVec(r), anyVec(r), anyVec(r)}, anyVec(r)
		target := triangle.A.Lerp(triangle.B.Lerp(triangle.C, r.Float64()), r.Float64())
		if at, ok := triangle.Hit(from, target.Sub(from)); !ok || math.Abs(at-1) > 1e-8 {
			t.Fatalf("a ray at %v hits at %g: %v", target, at, ok)
		}
		if _, ok := triangle.Hit(from, triangle.Centre().Lerp(triangle.A, 1.1).Sub(from)); ok {
			t.Fatal("a ray past a corner hits")
		}
		nearest := triangle.Nearest(from)
		expectNear(t, "the nearest to the nearest", triangle.Nearest(nearest), nearest)
		for _, corner := range []Vec{triangle.A, triangle.B, triangle.C} {
			if corner.Sub(nearest).Dot(from.Sub(nearest)) > 1e-9 {
				t.Fatalf("there is a nearer point than %v", nearest)
			}
		}
	})
}

func TestSimplifyingKeepsOnlyTheBends(t *testing.T) {
	path := []Vec{V(0, 0, 0), V(1, 0.001, 0), V(2, 0, 0), V(2, 1, 0.001), V(2, 2, 0)}
	if got := AppendSimplified(nil, path, 0.01); !slices.Equal(got, []Vec{path[2], path[4]}) {
		t.Errorf("it keeps %v", got)
	}
}
