package blade

import (
	"math"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestAStrokeReachesOnlyBoxesThatCrossItWithinItsLimits(t *testing.T) {
	stroke := &Stroke{Plane: geom.Plane{Normal: geom.V(0, 1, 0)}, Limits: []geom.Plane{{Normal: geom.V(1, 0, 0), Offset: -2}, {Normal: geom.V(-1, 0, 0), Offset: -2}}}
	rod := geom.Box{Min: geom.V(-1, -0.1, -0.1), Max: geom.V(1, 0.1, 0.1)}
	upright := geom.Turn(geom.V(0, 0, 1), math.Pi/2)
	for pose, want := range map[geom.Pose]bool{
		{Rotation: geom.NoTurn()}: true, {Position: geom.V(0, 0.5, 0), Rotation: geom.NoTurn()}: false,
		{Position: geom.V(0, 0.5, 0), Rotation: upright}: true, {Position: geom.V(2.5, 0, 0), Rotation: upright}: false,
	} {
		if stroke.Reaches(pose, rod) != want || stroke.Within(pose).Reaches(geom.Pose{Rotation: geom.NoTurn()}, rod) != want {
			t.Errorf("at %v it should be reached: %v", pose, want)
		}
	}
	if along, _ := stroke.Directions(); along != geom.V(1, 0, 0) {
		t.Errorf("it sweeps along %v", along)
	}
}
