package feedback

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	billowRate   = 60 // a second at most, since each covers much of the screen
	savedBillows = 12
	cracksToDust = 3 // in a step; fewer only shed grit
)

var mortarColor = mgl32.Vec3{0.62, 0.55, 0.45}

// dust raises clouds where structures and rocks break up.
type dust struct {
	allowance float32 // billows that it may raise now
}

func (d *dust) raise(cloud *specks.Cloud, events []destruct.Event, dt float32) {
	d.allowance = min(d.allowance+float32(billowRate*dt), savedBillows)
	var cracks []*destruct.Event
	for i := range events {
		switch e := &events[i]; {
		case e.Kind != destruct.Cracked:
		case e.Mesh == nil: // the ground has given way
			size := min(e.Size/3, 2)
			cloud.Burst(8, specks.Speck{Position: e.Point, Color: dustColor, Radius: size, Life: 2 + size, Billows: true}, size, 2*size)
		default:
			cracks = append(cracks, e)
		}
	}
	const mostGrit = 6
	for i := range min(len(cracks), mostGrit) {
		e := cracks[i*len(cracks)/min(len(cracks), mostGrit)]
		chip := grit(*e, e.Velocity)
		chip.Radius, chip.Life = min(0.05*e.Size, 0.05), 1.2
		cloud.Burst(3, chip, min(e.Size, 1)/2, 2+float32(0.3*fmath.Len(e.Velocity)))
	}
	billows := min(len(cracks)/cracksToDust, int(d.allowance))
	d.allowance -= float32(billows)
	for i := range billows {
		e := cracks[i*len(cracks)/billows]
		// The harder the fall, the larger the cloud, and the air that it drives out carries that sideways.
		size := min(e.Size, 0.8) * (1 + float32(0.4*float32(math.Sqrt(float64(fmath.Len(e.Velocity))))))
		shade := 0.85 + float32(0.35*vec.Sin(float32(7*e.Point[0])+float32(3*e.Point[2])))
		color := fmath.Scale(vec.Lerp(mortarColor, inside(*e).Color.Vec3(), 0.3), shade)
		billow := specks.Speck{Position: e.Point, Velocity: fmath.Scale(vec.Level(e.Velocity), 0.4), Color: color, Radius: size, Life: 1.5 + float32(1.3*size), Billows: true}
		cloud.Burst(1, billow, size, 4*size)
	}
}
