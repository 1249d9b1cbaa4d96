package input

import (
	"strings"
	"testing"
)

func TestAMeshThatWontFitIsRefused(t *testing.T) {
	if err := Admit(MeshSize{Triangles: 1000, Vertices: 1 << 56}); err == nil || !strings.Contains(err.Error(), "of memory") {
		t.Errorf("got %v", err)
	}
}
