package slicer

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/mesh"
)

func TestACutThatCannotFitIsRefusedButOneThatMissesIsNot(t *testing.T) {
	patch := &poly.Patch{Box: geom.BoxOf(geom.Vec{}).Padded(1), Corners: make([]poly.Corner, 1<<20)}
	vast := poly.Solid{Patches: slices.Repeat([]*poly.Patch{patch}, 1<<16), Box: patch.Box}
	if err := affordCut(&vast, geom.Plane{Normal: geom.V(0, 1, 0), Offset: 2}); err != nil {
		t.Error(err)
	}
	if memory.Available() > 1<<43 {
		t.Skip("the system does not say what is free")
	}
	m := (*mesh.Mesh)(poly.NewMesh(vast, []mesh.Material{{}}))
	if _, err := Cut(m, Plane{Normal: mgl32.Vec3{0, 1, 0}}, nil); err == nil || !strings.Contains(err.Error(), "of memory") {
		t.Errorf("the error is %v", err)
	}
}
