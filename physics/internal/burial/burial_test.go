package burial_test

import (
	"testing"

	"github.com/sunder/sunder/physics/internal/burial"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func TestACoveredBodyIsBroughtUpUnlessItHasAFloor(t *testing.T) {
	w := testworld.New()
	var s burial.System
	s.Connect(&w.Bodies, &w.Broad, &w.Contacts)
	w.Add(rigid.Dynamic, testworld.Ball(0.1), -3, -5, 0)
	w.Add(rigid.Dynamic, testworld.Ball(0.1), 3, -5, 0)
	w.Add(rigid.Static, testworld.Box(1, 1, 1), 3, -7, 0)
	s.NoteCovered(w.Add(rigid.Static, testworld.Sheet(), 0, 0, 0))
	s.Unearth(w.Broad.Place)
	if bare, floored := w.Bodies.At(0).Centre.Y, w.Bodies.At(1).Centre.Y; bare < -tuning.BurialDepth || floored != -5 {
		t.Errorf("they are at the heights %g and %g", bare, floored)
	}
}
