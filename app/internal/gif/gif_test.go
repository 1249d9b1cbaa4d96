package gif

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
)

func TestGIFPaintsOnlyWhatMovesAndFindsNewColours(t *testing.T) {
	var file bytes.Buffer
	writer, bounds := NewWriter(&file, 15), image.Rect(0, 0, 64, 48)
	var pictures []*image.RGBA
	for i, paint := range []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {255, 255, 255, 255}} {
		picture := image.NewRGBA(bounds)
		for p := range 64 * 48 {
			picture.SetRGBA(p%64, p/64, color.RGBA{uint8(p % 64), uint8(p / 64), 120, 255})
		}
		draw.Draw(picture, image.Rect(10*i, 0, 10*i+8, 8), image.NewUniform(paint), image.Point{}, draw.Src)
		pictures = append(pictures, picture)
		if writer.Add(picture) != nil {
			t.Fatal("a frame was refused")
		}
	}
	if err := writer.Finish(); err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	shown := image.NewRGBA(bounds)
	if len(read.Image) != 3 || read.Delay[0]+read.Delay[1]+read.Delay[2] != 20 {
		t.Fatalf("the delays are %v", read.Delay)
	}
	for i, frame := range read.Image {
		draw.Draw(shown, bounds, frame, image.Point{}, draw.Over)
		for p := 0; p < len(shown.Pix); p += 4 {
			if got, want := rgb(shown.Pix[p:]), rgb(pictures[i].Pix[p:]); got.distance(want) > misfit {
				t.Fatalf("frame %d shows %v for %v", i, got, want)
			}
		}
		if painted := len(frame.Pix) - bytes.Count(frame.Pix, []byte{transparent}); i > 0 && painted > 2*8*8 {
			t.Errorf("frame %d paints %d pixels", i, painted)
		}
	}
}
