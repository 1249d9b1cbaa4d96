package physics

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestSleepingHeapNeedsNoCollisionWork(t *testing.T) {
	w := NewWorld(WorldOptions{})
	add := func(kind Kind, half, position mgl32.Vec3) {
		shape, err := Box(half)
		if err == nil {
			_, err = w.Add(BodyDef{Kind: kind, Shape: shape, State: State{Position: position}})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	add(Static, mgl32.Vec3{5, 1, 5}, mgl32.Vec3{0, -1, 0})
	for i := range 27 {
		add(Dynamic, mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{float32(i % 3), float32(i/9) + 0.5, float32(i / 3 % 3)})
	}
	for range 180 {
		w.Step(1.0 / 60)
	}
	var contacts []int32
	for i := range w.broad.Proxies.Items {
		contacts = append(contacts, w.broad.Proxies.Items[i].Contacts...)
	}
	if len(contacts) == 0 || len(w.bodies.Awake) > 0 {
		t.Fatalf("%d contacts and %d bodies awake", len(contacts), len(w.bodies.Awake))
	}

	// The narrow phase would replace this slack in any contact that it looked at.
	const untouched = -1
	for _, i := range contacts {
		w.contacts.At(i).Slack = untouched
	}
	add(Dynamic, mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{20, 0, 0})
	w.Step(1.0 / 60)
	for range w.contacts.Touching {
		t.Fatal("a contact is active, with one body falling")
	}
	for _, i := range contacts {
		if w.contacts.At(i).Slack != untouched {
			t.Errorf("contact %d was updated", i)
		}
	}
}
