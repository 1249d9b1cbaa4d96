package geom

import "math"

// Capped returns the vector, shortened if it is longer than a length.
func (a Vec) Capped(length float64) Vec {
	if squared := a.Len2(); squared > length*length {
		return a.Scale(length / math.Sqrt(squared))
	}
	return a
}

// Swept returns the box that this one passes through in a move.
func (b Box) Swept(by Vec) Box {
	return Box{Min: b.Min.Add(by.Min(Vec{})), Max: b.Max.Add(by.Max(Vec{}))}
}

// Turned returns the rotation after a turn, which is given as its axis times its angle.
func (q Quat) Turned(turn Vec) Quat {
	angle := turn.Len()
	if angle == 0 {
		return q
	}
	return Turn(turn.Scale(1/angle), angle).Mul(q).Unit()
}

// Moved returns the box around b once that is put in a pose.
func (b Box) Moved(pose Pose) Box {
	axes, centre := pose.Rotation.Mat(), pose.Apply(b.Centre())
	half := axes.Reach(b.Size().Scale(0.5))
	return Box{centre.Sub(half), centre.Add(half)}
}
