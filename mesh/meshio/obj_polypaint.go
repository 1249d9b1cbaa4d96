package meshio

import (
	"bytes"
	"encoding/hex"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// comment reads the two kinds that hold data: ZBrush's colours, and the credit that we write.
func (r *objReader) comment(line words) {
	if digits, found := bytes.CutPrefix(line, []byte("#MRGB ")); found {
		r.polypaint(words(digits).trimmed())
	} else {
		r.noteCredit(bytes.TrimPrefix(line, []byte("#")))
	}
}

// polypaint takes four bytes for each vertex: a mask, red, green and blue.
func (r *objReader) polypaint(digits []byte) {
	levels, err := hex.AppendDecode(nil, digits)
	if err != nil || len(levels)%4 != 0 {
		r.warnOnce("an #MRGB line is not eight hexadecimal digits to a vertex, so those colours were skipped")
		r.paint, r.badPaint = nil, true
	}
	for ; len(levels) > 0 && !r.badPaint; levels = levels[4:] {
		r.paint = append(r.paint, mgl32.Vec3{float32(levels[1]), float32(levels[2]), float32(levels[3])}.Mul(1.0/math.MaxUint8).Vec4(1))
	}
}

// applyPaint gives a block of colours to the vertices just before it, once there are enough of them.
func (r *objReader) applyPaint() {
	if len(r.paint) == 0 || len(r.paint) > len(r.positions)-r.painted {
		return
	}
	r.padColors()
	copy(r.colors[len(r.colors)-len(r.paint):], r.paint)
	r.paint, r.painted = nil, len(r.positions)
}

func (r *objReader) padColors() {
	for len(r.colors) < len(r.positions) {
		r.colors = append(r.colors, noColor)
	}
}
