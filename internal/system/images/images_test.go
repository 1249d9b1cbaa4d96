package images

import (
	"encoding/base64"
	"image/color"
	"testing"
)

func TestLossyWebPKeepsItsColours(t *testing.T) {
	// libwebp made these from squares of 16 pixels, in the colours below.
	for alpha, file := range map[uint8]string{
		255: "UklGRlAAAABXRUJQVlA4IEQAAADwAgCdASowABAAPhkKhEGhBVUABABhLGAOwB+AAE9eEAD+/7sCP//c3nf+fBj//4s5GI7PN///HZf47L/HZf/jiAAAAA==",
		128: "UklGRnQAAABXRUJQVlA4WAoAAAAQAAAALwAADwAAQUxQSAoAAAABB1DAiAhERP8DVlA4IEQAAADwAgCdASowABAAPhkKhEGhBVUABABhLGAOwB+AAE9eEAD+/7sCP//c3nf+fBj//4s5GI7PN///HZf47L/HZf/jiAAAAA==",
	} {
		content, _ := base64.StdEncoding.DecodeString(file)
		pixels, err := Decode(content)
		if err != nil {
			t.Fatal(err)
		}
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
		for i, want := range []color.NRGBA{{0, 0, 0, alpha}, {255, 255, 255, alpha}, {200, 30, 60, alpha}} {
			got, _ := color.NRGBAModel.Convert(pixels.At(16*i+8, 8)).(color.NRGBA)
			if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
				t.Errorf("%v became %v", want, got)
			}
		}
	}
}
