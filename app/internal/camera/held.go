package camera

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// Holding returns a frame with what its walker holds put in front of a view, among the other pieces and particles.
func Holding(frame *scene.Frame, view render.View) *scene.Frame {
	if frame.Held == nil {
		return frame
	}
	turn := mgl32.Mat4ToQuat(mgl32.LookAtV(mgl32.Vec3{}, view.Target.Sub(view.Eye), mgl32.Vec3{0, 1, 0}).Transpose())
	piece := frame.Held.Piece
	piece.Pose = scene.Pose{Position: view.Eye.Add(turn.Rotate(piece.Pose.Position)), Rotation: turn.Mul(piece.Pose.Rotation)}
	piece.Previous = piece.Pose

	seen := *frame
	seen.Pieces = append(slices.Clip(frame.Pieces), piece)
	seen.Particles = slices.Clip(frame.Particles)
	for _, p := range frame.Held.Particles {
		p.Position, p.Streak = view.Eye.Add(turn.Rotate(p.Position)), turn.Rotate(p.Streak)
		seen.Particles = append(seen.Particles, p)
	}
	return &seen
}
