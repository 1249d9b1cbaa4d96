package render

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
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
		if list.top != 0 || len(list.gaps) != 0 {
			t.Fatalf("left with %+v", list)
		}
	})
}

func TestStagingKeepsOnlyWhatIsNewAndStillWanted(t *testing.T) {
	material := mesh.DefaultMaterial()
	material.Texture = grayTexture(t, 8, 8)
	kept := scene.Piece{Mesh: assets.Block("kept", mgl32.Vec3{1, 1, 1}, mesh.DefaultMaterial(), assets.Plain).Mesh}
	gone := scene.Piece{Mesh: assets.Ball("gone", 1, material).Mesh}
	s := newStaging(textureBudget{1 << 20, 1 << 10})
	s.prepare([]scene.Piece{kept, gone, kept})
	if len(s.images.ready) != 1 {
		t.Errorf("%d images are ready", len(s.images.ready))
	}
	for _, patch := range poly.SolidOf(kept.Mesh).Patches {
		ready := s.geometries.ready[patch]
		if s.geometry(sourceOf(kept.Mesh, patch)) != ready {
			t.Error("a patch was packed twice")
		}
	}
	s.prepare([]scene.Piece{kept})
	if len(s.geometries.ready)+len(s.images.ready)+len(s.surfaces) != 0 {
		t.Errorf("still holding %d patches, %d images and %d surfaces", len(s.geometries.ready), len(s.images.ready), len(s.surfaces))
	}
}

func grayTexture(t *testing.T, width, height int) *mesh.Texture {
	t.Helper()
	stripes := image.NewGray(image.Rect(0, 0, width, height))
	for i := 0; i < len(stripes.Pix); i += 2 {
		stripes.Pix[i] = 200
	}
	var file bytes.Buffer
	if err := png.Encode(&file, stripes); err != nil {
		t.Fatal(err)
	}
	return &mesh.Texture{Data: file.Bytes()}
}

func TestOnlyTheLargestTexturesAreScaledToTheBudget(t *testing.T) {
	small, wide, large := grayTexture(t, 16, 16), grayTexture(t, 1024, 2), grayTexture(t, 256, 256)
	turned := *large
	turned.Transform.Rotation = 1
	all := pictures{}
	for _, texture := range []*mesh.Texture{small, wide, large, &turned} {
		all.add(&surface{maps: [mapCount]*mesh.Texture{texture}})
	}
	for budget, want := range map[textureBudget][]image.Point{
		{1 << 30, 4096}: {{16, 16}, {256, 256}, {1024, 2}},
		{1 << 30, 256}:  {{16, 16}, {256, 1}, {256, 256}},
		{30_000, 4096}:  {{16, 16}, {64, 1}, {64, 64}},
	} {
		var sizes []image.Point
		for key, texture := range budget.fit(all) {
			pixels := decode(texture, key.halvings).pixels
			sizes = append(sizes, pixels.Rect.Size())
			if got := pixels.NRGBAAt(1, 0); key.halvings > 0 && (got.R != 100 || got.A != 255) {
				t.Errorf("stripes of 0 and 200 shrink to %v", got)
			}
		}
		slices.SortFunc(sizes, func(a, b image.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
		if !slices.Equal(sizes, want) {
			t.Errorf("within %+v the sizes are %v, want %v", budget, sizes, want)
		}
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
