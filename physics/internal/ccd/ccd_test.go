package ccd_test

import (
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/ccd"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAMoveThroughAWallIsCutShort(t *testing.T) {
	w := testworld.New()
	w.Add(rigid.Static, testworld.Box(0.01, 1, 1), 0, 0, 0)
	b := w.Add(rigid.Dynamic, testworld.Ball(0.1), 1, 0, 0)
	guard := ccd.Guard{Bodies: &w.Bodies, Broad: &w.Broad, Contacts: &w.Contacts}
	if guard.HoldBack(b, geom.V(-1, 0, 0), b.Axes); b.Centre.X > -0.01 || b.Centre.X < -0.11 {
		t.Errorf("it ends at %v", b.Centre)
	}
}
