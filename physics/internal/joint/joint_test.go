package joint_test

import (
	"testing"

	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAJointStopsItsBodyAndReportsTooMuchLoad(t *testing.T) {
	for breakForce, breaks := range map[float32]bool{1e3: true, 1e6: false} {
		w := testworld.New()
		w.Add(rigid.Dynamic, testworld.Box(0.5, 0.5, 0.5), 0, 0, 0)
		w.Joints.Add(joint.Def{BreakForce: breakForce}, [2]int32{0, pool.None}, 0)
		motions := []rigid.Motion{{}, {Velocity: simd.Vec{Y: -1}}}
		var s joint.Solver
		s.List(&w.Joints)
		s.Prepare(&w.Workers, motions, w.Bodies.Dt)
		s.Solve(false)
		s.Finish(1)
		if speed := motions[1].Velocity.Wide().Len(); speed > 1e-6 || len(s.Overloaded) > 0 != breaks {
			t.Errorf("at %g N, it leaves a speed of %g and overloads %v", breakForce, speed, s.Overloaded)
		}
	}
}
