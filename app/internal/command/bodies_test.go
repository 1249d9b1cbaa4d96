package command

import (
	"math"
	"testing"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

func TestPiecesKeepWhatStillAppliesOfTheirBody(t *testing.T) {
	inModelFolder(t)
	box := specimen.Cube(1).Mesh()
	for _, c := range []struct {
		kind, wantKind mesh.BodyKind
		flags          string
		wantMass       float64
	}{
		{mesh.Dynamic, mesh.Dynamic, "", 20},
		{mesh.Static, mesh.Static, "", 20},
		{mesh.Static, mesh.Dynamic, "--physics", 20},
		{mesh.Kinematic, mesh.Kinematic, "--density 5", 5 * box.Volume()},
	} {
		piece := meshio.Piece{Name: "crate", Mesh: box, Colliders: []mesh.Data{box.Triangles()}, Body: &mesh.Body{Kind: c.kind, Mass: 20}}
		if err := meshio.Save("crate.glb", []meshio.Piece{piece}); err != nil {
			t.Fatal(err)
		}
		for line, count := range map[string]int{"slice crate.glb --plane 0,1,0,0.1 ": 2, "shatter crate.glb --levels 2,2 ": 4} {
			written(t, line+c.flags)
			back, err := meshio.LoadFile("out.gltf")
			if err != nil {
				t.Fatal(err)
			}
			mass := 0.0
			for _, body := range back.Bodies {
				mass += body.Mass
				if body.Kind != c.wantKind || len(body.Colliders) == 0 {
					t.Errorf("%s%s: a piece is %+v", line, c.flags, body)
				}
			}
			if len(back.Bodies) != count || math.Abs(mass/c.wantMass-1) > 1e-5 {
				t.Errorf("%s%s: %d bodies weigh %g kg, want %g", line, c.flags, len(back.Bodies), mass, c.wantMass)
			}
		}
	}
}
