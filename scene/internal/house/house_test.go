package house

import (
	"testing"

	"github.com/sunder/sunder/destruct"
)

func TestEveryPartIsASolidThatIsBondedToAnother(t *testing.T) {
	for name, parts := range map[string][]destruct.PropDef{"house": House(), "glasshouse": Glasshouse(), "plate": Plate()} {
		var world destruct.World
		ids, err := world.AddStructure(parts, destruct.Mortar{Tension: 1e6, Shear: 1e6, Compression: 1e7})
		if err != nil {
			t.Fatal(err)
		}
		bonded := map[destruct.ID]bool{}
		for bond := range world.Bonds() {
			bonded[bond.A], bonded[bond.B] = true, true
		}
		for i, part := range parts {
			if !part.Mesh.Closed() || part.Mesh.Volume() <= 0 || !bonded[ids[i]] {
				t.Errorf("the %s's part at %v has %d open edges, a volume of %g, and bonds: %v", name, part.Position, part.Mesh.OpenEdges(), part.Mesh.Volume(), bonded[ids[i]])
			}
		}
	}
	for _, def := range append(Furniture(), FrontDoor().Leaf) {
		if !def.Mesh.Closed() {
			t.Errorf("the furniture at %v has %d open edges", def.Position, def.Mesh.OpenEdges())
		}
	}
}
