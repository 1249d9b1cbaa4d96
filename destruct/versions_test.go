package destruct_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// keptFile returns a save from the test data. One that isn't there is written, for it to be committed, and fails the test this once.
func keptFile(t *testing.T, name string, write func(io.Writer) error) *bytes.Reader {
	path := filepath.Join("testdata", name)
	file, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		t.Fatalf("%s was missing, and has been written with the error %v", path, safefile.Write(path, write))
	}
	return bytes.NewReader(file)
}

// These files are users' data: they must open, whole, in every later release. Never write one again once it has been released.
func TestVersion1SavesOpenWhole(t *testing.T) {
	shipped := destruct.Assets{Props: []destruct.PropDef{cubeDef(fracture.Stone(), 0.5, physics.State{})}, Rigs: []*mesh.Rig{stickFigure(t)}}
	for name, left := range map[string]destruct.Assets{"version1.save": {}, "version1-lean.save": shipped} {
		t.Run(name, func(t *testing.T) {
			file := keptFile(t, name, func(to io.Writer) error { return smallWorld(t).SaveWithout(to, left) })
			world, err := destruct.Load(file, &destruct.LoadOptions{Shipped: left})
			if err != nil {
				t.Fatal(err)
			}
			w, fresh := &trial{TB: t, World: world}, smallWorld(t)
			mass := w.accounted()
			if !w.Busy() || w.Stats().Bodies != fresh.Stats().Bodies || math.Abs(mass/fresh.accounted()-1) > 1e-5 ||
				len(slices.Collect(w.Joints())) != 1 || len(slices.Collect(w.Bonds())) != len(slices.Collect(fresh.Bonds())) {
				t.Errorf("it has %+v and %g kg", w.Stats(), mass)
			}
			w.run(1)
			for _, kind := range []destruct.EventKind{destruct.Severed, destruct.Shattered, destruct.Dug} {
				if len(w.logged(kind)) == 0 {
					t.Errorf("the job that was under way gave no %v event", kind)
				}
			}
			if failed := w.logged(destruct.Failed); len(failed) > 0 {
				t.Error(failed[0].Err)
			}
		})
	}
	t.Run("version1.art", func(t *testing.T) {
		rig := stickFigure(t)
		art, err := destruct.LoadArt(keptFile(t, "version1.art", destruct.Art{Meshes: []*mesh.Mesh{rig.Mesh}, Rigs: []*mesh.Rig{rig}}.Save))
		if err != nil || len(art.Rigs) != 1 || art.Rigs[0].Mesh != art.Meshes[0] || math.Abs(art.Meshes[0].Volume()-0.04) > 1e-6 {
			t.Errorf("it holds %+v, with the error %v", art, err)
		}
	})
}
