package task

import (
	"errors"
	"slices"
	"testing"
)

func TestMapKeepsTheOrder(t *testing.T) {
	if got := Map([]int{1, 2, 3, 4, 5}, func(x int) int { return x * x }); !slices.Equal(got, []int{1, 4, 9, 16, 25}) {
		t.Errorf("the squares are %v", got)
	}
}

func TestAPanicOnAnyCoreReachesWhoeverWaits(t *testing.T) {
	for faulty := range 50 {
		_, err := Start(func() bool {
			For(50, func(i int) {
				if i == faulty {
					panic(i)
				}
			})
			return true
		}).Wait()
		if caught, ok := errors.AsType[*Panic](err); !ok || caught.Value != faulty {
			t.Fatalf("a panic at %d gave %v", faulty, err)
		}
	}
}
