package castle

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
)

func TestEveryPartIsASolid(t *testing.T) {
	tower := Tower(mgl32.Vec3{})
	if len(tower) < 2000 {
		t.Errorf("the tower has %d parts", len(tower))
	}
	buildings := map[string][]destruct.PropDef{"tower": tower, "bridge": Bridge(mgl32.Vec3{}), "chimney": Chimney(mgl32.Vec3{}), "fir": {{Mesh: Fir().Mesh}}}
	for name, parts := range buildings {
		for i, part := range parts {
			if !part.Mesh.Closed() || part.Mesh.Volume() < 1e-3 {
				t.Fatalf("part %d of the %s has %d open edges and a volume of %g", i, name, part.Mesh.OpenEdges(), part.Mesh.Volume())
			}
		}
	}
}
