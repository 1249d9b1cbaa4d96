package meshio_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sunder/sunder/mesh/meshio"
)

func TestLoadingShowsProgressWhileItParsesAndMends(t *testing.T) {
	text := strings.Repeat("v 0 0 0\n", 100_000) + "v 1 0 0\nv 0 1 0\nf -3 -2 -1\n"
	var shares []float64
	options := meshio.LoadOptions{Progress: func(done float64) { shares = append(shares, done) }}
	_, err := options.Load(fstest.MapFS{"a.obj": {Data: []byte(text)}}, "a.obj")
	if err != nil {
		t.Fatal(err)
	}
	last := 0.0
	for _, share := range shares {
		if share <= last || share > last+0.15 {
			t.Fatalf("progress went %.2f", shares)
		}
		last = share
	}
	if !slices.Contains(shares, 1) {
		t.Errorf("progress ended at %g", last)
	}
}
