package contact_test

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAContactLastsWhileItsPartsAreNear(t *testing.T) {
	w := testworld.New()
	w.Add(rigid.Static, testworld.Box(5, 1, 5), 0, -1, 0)
	b := w.Add(rigid.Dynamic, testworld.Box(0.5, 0.5, 0.5), 0, 0.5, 0)
	w.FindContacts()
	touching := slices.Collect(w.Contacts.Touching)
	if len(touching) != 1 || touching[0].Manifolds[0].Count != 4 {
		t.Fatalf("a box on the floor has the contacts %+v", touching)
	}
	b.Centre.Y = 3
	w.Broad.Place(b)
	w.Contacts.Invalidate(b)
	if w.FindContacts(); len(w.Broad.At(b.Proxies[0]).Contacts) > 0 {
		t.Error("it keeps one in the air")
	}
}
