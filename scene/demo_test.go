package scene

import "github.com/go-gl/mathgl/mgl32"

// Cue is a command and the number of steps before it.
type Cue struct {
	Step    int
	Command Command
}

// Demo returns a short performance in the first scene.
func Demo() []Cue {
	eye := mgl32.Vec3{0, 2.2, 5.5}
	var cues []Cue
	stroke := func(step int, from, to mgl32.Vec3) {
		const aiming = 12
		for i := 1; i <= aiming; i++ {
			tip := from.Add(to.Sub(from).Mul(float32(i) / aiming))
			cues = append(cues, Cue{step - aiming + i - 1, Command{Action: Aim, Eye: eye, From: from, To: tip}})
		}
		cues = append(cues, Cue{step, Command{Action: Cut, Eye: eye, From: from, To: to}})
	}
	stroke(40, mgl32.Vec3{1.45, 0.56, 1.1}, mgl32.Vec3{1.62, -0.2, 1.1})
	stroke(60, mgl32.Vec3{-1.6, 0.75, 0.9}, mgl32.Vec3{-1.85, -0.3, 0.9})
	stroke(128, mgl32.Vec3{-2.4, 1.75, 0}, mgl32.Vec3{0.8, 0.8, 0})
	stroke(141, mgl32.Vec3{0.6, 1.95, 0}, mgl32.Vec3{2.4, 0.75, 0})
	return cues
}
