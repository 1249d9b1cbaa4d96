// Package gif streams animations into GIF files.
package gif

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"errors"
	"image"
	"io"
	"slices"
)

// Squared distances between colours, as rgb.distance measures them.
const (
	stillness = 60  // a pixel that has changed less since it was painted stays as it is
	leeway    = 50  // the error that is accepted to lengthen a run
	misfit    = 900 // a colour this far from all in the palette is missing from it
)

// Writer streams a looping GIF. The standard encoder would hold every frame in memory.
//
// A frame paints only the pixels that have changed, and the palette is replaced only when it
// no longer fits, so that what stands still never flickers.
type Writer struct {
	out          *bufio.Writer
	rate, frames int

	palette        *palette
	misfits        int   // the pixels that the palette missed when it was new
	meant, painted []rgb // for each pixel: its true colour when it was last painted, and what it got
}

// NewWriter starts an animation.
func NewWriter(to io.Writer, framesPerSecond int) *Writer {
	return &Writer{out: bufio.NewWriter(to), rate: framesPerSecond}
}

func le16(n int) []byte { return []byte{byte(n), byte(n >> 8)} }

// Add appends a frame, which must be the size of the first.
func (g *Writer) Add(picture *image.RGBA) error {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	size := slices.Concat(le16(width), le16(height))
	pixels := make([]rgb, 0, width*height)
	for y := range height {
		for p := range slices.Chunk(picture.Pix[y*picture.Stride:][:4*width], 4) {
			pixels = append(pixels, rgb{p[0], p[1], p[2]})
		}
	}
	if g.frames == 0 {
		const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		g.out.WriteString("GIF89a" + string(size) + "\x70\x00\x00" + loopForever)
		g.meant, g.painted = make([]rgb, len(pixels)), make([]rgb, len(pixels))
	} else if len(pixels) != len(g.meant) {
		return errors.New("the picture changed its size")
	}
	if g.palette == nil || g.palette.misfits(pixels) > g.misfits+len(pixels)/1000 {
		g.palette = newPalette(pixels)
		g.misfits = g.palette.misfits(pixels)
	}

	const keepWithTransparency, localTableOf256, codeBits = 0x05, 0x87, 8
	centiseconds := 100*(g.frames+1)/g.rate - 100*g.frames/g.rate
	g.out.Write(slices.Concat([]byte{0x21, 0xf9, 4, keepWithTransparency}, le16(centiseconds), []byte{transparent, 0}))
	g.out.Write(slices.Concat([]byte{0x2c, 0, 0, 0, 0}, size, []byte{localTableOf256}))
	for _, c := range g.palette.colors {
		g.out.Write(c[:])
	}
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, codeBits)
	_, err := packer.Write(g.paint(pixels, width))
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	g.out.WriteByte(codeBits)
	for block := range slices.Chunk(packed.Bytes(), 255) {
		g.out.WriteByte(byte(len(block)))
		g.out.Write(block)
	}
	g.frames++
	return g.out.WriteByte(0)
}

// paint returns each pixel's place in the palette. It favours runs, which pack well.
func (g *Writer) paint(pixels []rgb, width int) []byte {
	dither := [2][2]int{{-2, 1}, {2, -1}} // fixed to the screen, so that it doesn't crawl
	indices, last := make([]byte, len(pixels)), byte(transparent)
	for i, c := range pixels {
		index := g.palette.nearest(c.lighter(dither[i/width%2][i%width%2]))
		best := c.distance(g.palette.colors[index])
		switch {
		case g.frames > 0 && c.distance(g.meant[i]) <= stillness:
			index = transparent
		case last != transparent && c.distance(g.palette.colors[last]) <= best+leeway:
			index = last
		case g.frames > 0 && c.distance(g.painted[i]) <= best+leeway:
			index = transparent
		}
		if index != transparent {
			g.meant[i], g.painted[i] = c, g.palette.colors[index]
		}
		indices[i], last = index, index
	}
	return indices
}

// Finish ends the animation.
func (g *Writer) Finish() error {
	const trailer = 0x3b
	g.out.WriteByte(trailer)
	return g.out.Flush()
}
