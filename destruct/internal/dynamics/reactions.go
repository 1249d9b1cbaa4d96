package dynamics

import (
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Reactions returns the forces that balance some loads, if the corners of the supports are equal springs.
func Reactions(supports []geom.Box, loads []fracture.Load) []fracture.Load {
	var corners []geom.Vec
	var middle geom.Vec
	for _, support := range supports {
		for _, corner := range support.Corners() {
			corners = append(corners, corner)
			middle = middle.Add(corner)
		}
	}
	share := 1 / float64(len(corners))
	middle = middle.Scale(share)
	var force, torque geom.Vec
	for _, load := range loads {
		force = force.Add(geom.From(load.Force))
		torque = torque.Add(geom.From(load.Point).Sub(middle).Cross(geom.From(load.Force)))
	}
	var stiffness geom.Mat
	for _, corner := range corners {
		stiffness = stiffness.Add(pointInertia(corner.Sub(middle)))
	}
	twist := stiffness.Solve(torque)
	reactions := make([]fracture.Load, len(corners))
	for i, corner := range corners {
		borne := twist.Cross(corner.Sub(middle)).AddScaled(force, share)
		reactions[i] = fracture.Load{Point: corner.Vec3(), Force: borne.Neg().Vec3()}
	}
	return reactions
}
