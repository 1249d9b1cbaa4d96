package scene

import (
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh/meshio"
)

func TestAModelSurvivesSlidingOffItsStandButNotAThrow(t *testing.T) {
	for _, prop := range []assets.Prop{assets.Statue(), assets.Vase(), assets.Gem()} {
		w := bare()
		w.config.Models = []*meshio.Model{{Name: "model", Mesh: prop.Mesh}}
		w.centrepiece(v3{})
		w.Do(stroke(v3{-2, 2.6, 0}, v3{2, -0.2, 0}))
		if run(w, 3*Rate); w.tally.Slices != 1 || w.tally.Fractures != 0 {
			t.Errorf("a cut %s gave %+v", prop.Name, w.tally)
		}
		w.Do(Command{Action: Undo})
		w.Do(Command{Action: Throw, Eye: v3{0, 2, 5}, To: v3{0, 1.1, 0}})
		if run(w, Rate/2); w.tally.Fractures == 0 {
			t.Errorf("a ball didn't break the %s", prop.Name)
		}
	}
}
