package feedback

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	sparkingSpeed = 8    // m/s at which metal sparks, being too tough to show a blow by breaking
	dustingEnergy = 3000 // J at which a heavy landing raises dust
)

var (
	glintColor = mgl32.Vec3{1.6, 2, 2.3}
	soilColor  = mgl32.Vec3{0.17, 0.095, 0.045}
	dustColor  = mgl32.Vec3{0.42, 0.34, 0.25}

	steel, melon = fracture.Steel().Name, fracture.Melon().Name
)

// shed throws out the specks for an event.
func shed(cloud *specks.Cloud, e destruct.Event) {
	switch e.Kind {
	case destruct.Severed:
		spray(cloud, e, 30, e.Velocity.Add(vec.Up(1)), min(e.Size/3, 0.2), 2.4)
	case destruct.Shattered:
		spray(cloud, e, min(10+2*len(e.Children), 90), fmath.Scale(e.Velocity, 0.3), min(e.Size/4, 0.2), 3.5)
	case destruct.Crumbled:
		cloud.Burst(3, grit(e, e.Velocity), 0.01, 0.5)
	case destruct.Struck:
		switch {
		case byWeapon(e):
			puff(cloud, e)
		case e.Speed >= sparkingSpeed && e.Material.Name == steel:
			cloud.Burst(24, specks.Spark(e.Point, mgl32.Vec3{}), 0.02, 4.5)
		case e.Energy >= dustingEnergy && e.Normal[1] > 0.5:
			size := min(0.02*float32(fmath.Cbrt(e.Energy)), 2)
			cloud.Burst(3, specks.Speck{Position: e.Point, Velocity: vec.Up(2 * size), Color: dustColor, Radius: size, Life: 1 + size, Floats: true}, size, 5*size)
		}
	case destruct.Pierced:
		spray(cloud, e, 8, fmath.Scale(e.Normal, 2.5), 0.03, 1.5)
	case destruct.Cratered:
		cloud.Burst(80, specks.Speck{Position: e.Point, Velocity: fmath.Scale(e.Normal, 3), Color: soilColor, Radius: 0.015, Life: 0.8}, e.Size/4, 3)
		cloud.Burst(12, specks.Speck{Position: e.Point, Velocity: fmath.Scale(e.Normal, 2), Color: dustColor, Radius: e.Size / 6, Life: 1.1, Floats: true}, e.Size/4, 2.5)
	case destruct.Exploded:
		fireball(cloud, e.Point, e.Size)
	default:
	}
}

// byWeapon reports whether a blow is a bullet's or a hammer's.
func byWeapon(e destruct.Event) bool { return e.Kind == destruct.Struck && e.Other == destruct.ID{} }

// puff throws back what a weapon knocks off a surface, with a little cloud unless that is steel or glass.
func puff(cloud *specks.Cloud, e destruct.Event) {
	if e.Mesh == nil { // a walker
		return
	}
	size := min(0.012*float32(fmath.Cbrt(e.Energy)), 0.25)
	spray(cloud, e, 4+int(60*size), fmath.Scale(e.Normal, 2), 0.03, 2)
	if e.Material.Name != steel && !seeThrough(e) {
		color := vec.Lerp(inside(e).Color.Vec3(), mortarColor, 0.5)
		cloud.Burst(4, specks.Speck{Position: fmath.AddScaled(e.Point, e.Normal, size), Velocity: fmath.Scale(e.Normal, 1.5), Color: color, Radius: size / 2, Life: 0.9, Floats: true}, size/2, 0.8)
	}
}

func seeThrough(e destruct.Event) bool {
	opacity := e.Material.Interior.Color[3]
	return opacity > 0 && opacity < 1
}

func fireball(cloud *specks.Cloud, at mgl32.Vec3, reach float32) {
	flame := specks.Speck{Position: at, Velocity: vec.Up(reach / 3), Color: mgl32.Vec3{14, 4.5, 0.7}, Radius: reach / 11, Life: 0.35, Glows: true, Floats: true}
	smoke := specks.Speck{Position: at, Velocity: vec.Up(float32(reach * 0.7)), Color: mgl32.Vec3{0.09, 0.08, 0.075}, Radius: reach / 9, Life: 1.8, Floats: true}
	ember := specks.Spark(at, vec.Up(2))
	ember.Radius, ember.Life = reach/400, 0.9
	cloud.Burst(30, smoke, reach/10, reach)
	cloud.Burst(40, flame, reach/14, 1.5*reach)
	cloud.Burst(160, ember, reach/30, 3.5*reach)
}

// inside returns the look of a piece's interior.
func inside(e destruct.Event) mesh.Material {
	if e.Mesh == nil { // the ground, or a walker
		return e.Material.Interior
	}
	if own, found := interior.Of(e.Mesh); found {
		return own
	}
	looks := e.Mesh.Materials()
	if e.Material.Interior != (mesh.Material{}) || len(looks) == 0 {
		return e.Material.Interior
	}
	return looks[0]
}

// grit returns a speck of what is inside a piece.
func grit(e destruct.Event, velocity mgl32.Vec3) specks.Speck {
	return specks.Speck{Position: e.Point, Velocity: velocity, Color: inside(e).Color.Vec3(), Radius: 0.008, Life: 0.7}
}

// spray throws out sparks, glints, juice, splinters or grit, as suits a piece's material.
func spray(cloud *specks.Cloud, e destruct.Event, count int, drift mgl32.Vec3, radius, speed float32) {
	like := grit(e, drift)
	haze := like
	haze.Floats, haze.Radius, haze.Life = true, 0.4*radius, 0.9
	switch {
	case e.Material.Name == steel || e.Mesh.Skinned() && inside(e).Metallic > 0.5: // as a robot is
		cloud.Burst(2*count, specks.Spark(e.Point, drift), radius/3, 2.5*speed)
		return
	case seeThrough(e):
		like.Color, like.Glows, like.Radius = glintColor, true, 0.006
	case e.Material.Name == melon:
		count *= 2
		like.Radius = 0.014
		cloud.Burst(count/12, haze, radius, speed/2)
	case e.Material.Finish == fracture.Fibrous:
		cloud.Burst(count/2, like, radius, speed)
		like.Length, like.Radius, like.Life = 0.06, 0.005, 0.9
	default:
		cloud.Burst(count/5, haze, radius, speed/2)
	}
	cloud.Burst(count, like, radius, speed)
}
