package render

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sunder/sunder/mesh"
)

func TestFreeListNeverOverlapsAndEndsEmpty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list freeList
		var held []span
		for _, count := range rapid.SliceOf(rapid.IntRange(-9, 12)).Draw(t, "requests") {
			if count > 0 {
				s := list.take(count)
				if s.count != count || slices.ContainsFunc(held, func(h span) bool { return h.start < s.end() && s.start < h.end() }) {
					t.Fatalf("asked for %d and got %v while holding %v", count, s, held)
				}
				held = append(held, s)
			} else if i := -count; i < len(held) {
				list.release(held[i])
				held = slices.Delete(held, i, i+1)
			}
		}
		for _, s := range held {
			list.release(s)
		}
		if list.top != 0 || list.used != 0 || len(list.gaps) != 0 {
			t.Fatalf("left with %+v", list)
		}
	})
}

func TestValuesMadeAheadAreUsedOnceAndNotKept(t *testing.T) {
	built := map[string]int{}
	a := ahead[string, int]{build: func(key string) int { built[key]++; return len(key) }}
	a.expect(map[string]bool{"kept": true, "gone": true})
	a.expect(map[string]bool{"kept": true})
	if a.take("kept") != 4 || a.take("unexpected") != 10 {
		t.Error("a value is wrong")
	}
	a.expect(map[string]bool{"kept": true})
	if built["kept"] != 1 || len(a.ready) != 0 {
		t.Errorf("built %v, and still holding %v", built, a.ready)
	}
}

func TestLargeTexturesAreScaledToTheLimit(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 100, 20)), nil); err != nil {
		t.Fatal(err)
	}
	picture, err := decodeTexture(&mesh.Texture{Data: file.Bytes()}, 32)
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Rect.Size(); size != image.Pt(32, 20) {
		t.Errorf("the size is %v", size)
	}
}

func TestAtlasShowsWhatItCanAndABoxForTheRest(t *testing.T) {
	a, err := newAtlas()
	if err != nil {
		t.Fatal(err)
	}
	face := faceKey{pixels: 16}
	for char, want := range map[rune]rune{'é': 'é', 'Ж': 'Ж', 'µ': 'µ', '斬': '□'} {
		if shown, width := a.advance(face, char); shown != want || width <= 0 || a.glyph(glyphKey{face, shown, 0}).box.Empty() {
			t.Errorf("%c is shown as %c, %v wide", char, shown, width)
		}
	}
}
