package destruct_test

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/destruct"
)

func TestOnlyAWatchedPieceIsToldWhatItTouches(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	def := w.footing(1, 0.5, 0, point{1.4, 1, 2}) // under the first three cubes
	def.Watched = true
	plate := w.put(def)
	beam := w.beam(4)
	for i := range beam {
		beam[i].Position[1] = 1.35
	}
	ids := w.drop(beam)
	others := func(kind destruct.EventKind) (others []destruct.ID) {
		for _, e := range w.events {
			if e.Kind == kind && e.Piece != plate {
				t.Errorf("a piece that is not watched has %v", kind)
			} else if e.Kind == kind {
				others = append(others, e.Other)
			}
		}
		return others
	}
	w.run(90)
	if !w.piece(ids[0]).Asleep || len(others(destruct.Touched)) != 3 || len(others(destruct.Parted)) != 0 {
		t.Fatalf("the plate has touched %v and parted from %v", others(destruct.Touched), others(destruct.Parted))
	}
	w.Remove(ids[3]) // the rest get another compound
	w.run(30)
	w.Remove(ids[0])
	w.run(30)
	if len(others(destruct.Touched)) != 3 || !slices.Equal(others(destruct.Parted), ids[:1]) {
		t.Errorf("the plate has touched %v and parted from %v", others(destruct.Touched), others(destruct.Parted))
	}
	w.Remove(plate)
	w.run(1)
	if parted := others(destruct.Parted); len(parted) != 3 {
		t.Errorf("in the end it has parted from %v", parted)
	}
}
