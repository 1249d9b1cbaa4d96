package slicer

import (
	"fmt"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/memory"
)

// The memory for a corner of a face.
const (
	bytesToCut  = 200 // in a patch that the plane crosses, which is unpacked, split, capped and packed again
	bytesToPose = 25
)

// afford refuses work that won't fit in memory. It reads one patch in many, so as to add nothing to a cut's time.
func afford(solid *poly.Solid, bytesEach int64, reaches func(geom.Box) bool) error {
	const stride = 16
	var need int64
	for i := stride - 1; i < len(solid.Patches); i += stride {
		if patch := solid.Patches[i]; reaches(patch.Box) {
			need += stride * bytesEach * int64(len(patch.Corners))
		}
	}
	if err := memory.Check(need); err != nil {
		return fmt.Errorf("the cut %w", err)
	}
	return nil
}

func affordCut(solid *poly.Solid, blade geom.Plane) error {
	return afford(solid, bytesToCut, func(box geom.Box) bool {
		low, high := blade.Span(box)
		return low <= 0 && high >= 0
	})
}

func affordPose(solid *poly.Solid) error {
	return afford(solid, bytesToPose, func(geom.Box) bool { return true })
}
