package meeting

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/physics"
)

func TestAPieceThatAJobHoldsHasNotLeft(t *testing.T) {
	bodies, s := storetest.New(0), new(Sensors)
	s.Connect(bodies)
	ball, _ := physics.Sphere(3)
	if err := bodies.Insert(&store.Body{Traits: &prop.Traits{}, Geometry: &prop.Geometry{Shape: ball}, Role: store.Sensor, Fixed: true}, false); err != nil {
		t.Fatal(err)
	}
	b := storetest.Cube(t, bodies, mgl32.Vec3{}, false)
	for _, act := range []func(){func() {}, func() { bodies.Suspend(b, 1) }, func() { bodies.Release(b) }} {
		act()
		storetest.Advance(bodies)
		s.Report()
	}
	early := storetest.Count(bodies, store.Left)
	bodies.Discard(b)
	if entered, left := storetest.Count(bodies, store.Entered), storetest.Count(bodies, store.Left); entered != 1 || early != 0 || left != 1 {
		t.Errorf("it entered %d times, and left %d", entered, left)
	}
}
