package record

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/scene"
)

// director writes a record as a script: each call starts where the last one ended.
type director struct {
	Record
	camera scene.Camera
}

// Tour returns a performance of slicing, shattering, digging, a character's cut, the range's weapons, and the fall of the keep.
func Tour() *Record {
	type v = mgl32.Vec3
	d := director{Record: Record{build: version.String(), Start: Start{Scene: "sandbox", Seed: 1}, version: newestVersion, ended: true}}

	d.say("Drag to slice")
	d.jumpTo(scene.Camera{Target: v{1.55, 0.5, 0.6}, Yaw: 0.1, Pitch: 0.25, Distance: 2.5})
	d.wait(12)
	d.slash(v{1.56, 0.56, 1.1}, v{1.52, -0.1, 1.1})
	d.wait(36)
	d.slash(v{2.66, 1.22, -1.1}, v{3.7, 0.82, -1.1})
	d.wait(88)

	d.say("Space throws, and brittle things shatter")
	d.do(scene.Charge, v{})
	d.glideTo(scene.Camera{Target: v{-0.2, 0.95, 0}, Yaw: 0.25, Pitch: 0.2, Distance: 3.1})
	d.wait(16)
	d.do(scene.Throw, v{0, 1.05, 0})
	d.wait(7)
	d.slowly(48)
	d.wait(68)

	d.say("E digs the ground away")
	d.glideTo(scene.Camera{Target: v{-1, 0, 1.1}, Yaw: -0.15, Pitch: 0.5, Distance: 3.9})
	d.dig(v{-0.2, 0, 1.7}, v{-1.7, 0, 1.35}, 90)
	d.wait(46)

	d.say("Characters are cut in mid-stride")
	d.send(choice("dojo"))
	d.jumpTo(scene.Camera{Target: v{0, 0.95, 0}, Pitch: 0.15, Distance: 4.1})
	d.wait(44)
	d.slash(v{-1.4, 1.3, 0}, v{1.4, 0.95, 0})
	d.wait(8)
	d.slowly(24)
	d.wait(80)

	d.raid()
	d.finale()
	return &d.Record
}

// raid shoots melons on the range, burns a hole in its plate, and blows a way into its house.
func (d *director) raid() {
	type v = mgl32.Vec3
	d.say("Bullets make real holes")
	d.send(choice("range"))
	d.standAt(v{-1.9, 1.65, 11.6}, v{-3.6, 1.1, 8.2})
	d.wait(16)
	d.fire(64, v{-2.4, 0.92, 7.7}, v{-3.4, 0.92, 8.2}, v{-4.4, 0.92, 8.7}, v{-7.5, 1.6, 5})
	d.wait(32)

	d.say("A torch cuts along your line")
	d.wield(scene.Torch)
	d.standAt(v{6, 1.65, 8.3}, v{6.6, 1.25, 5.5})
	d.wait(12)
	d.fire(84, v{6.6, 0.6, 5.5}, v{6, 1.3, 5.5}, v{6.6, 2, 5.5}, v{7.2, 1.3, 5.5}, v{6.6, 0.6, 5.5})
	d.wait(74)

	d.say("A charge makes a door anywhere")
	d.wield(scene.BreachingCharge)
	d.standAt(v{-2.2, 1.65, 6.7}, v{-1.4, 1.45, 3})
	d.fire(1, v{-1.3, 1.4, 3}, v{-1.3, 1.4, 3})
	d.wait(20)
	d.wield(scene.Shotgun)
	d.wait(20)
	d.fire(50, v{-2.7, 1.6, 3}, v{-2.1, 1.7, 3})
	d.wait(190)
}

// finale fells the keep's chimney across its bridge, and then undermines its tower.
func (d *director) finale() {
	type v = mgl32.Vec3
	d.say("Buildings stand by real statics")
	d.send(choice("keep"))
	d.jumpTo(scene.Camera{Target: v{-5, 8, 1}, Yaw: 0.66, Pitch: -0.16, Distance: 27})
	d.wait(20)
	d.slash(v{-14, 2.6, 6.6}, v{-11, 1.4, 4.4})
	d.wait(285)

	d.say("F3 shows each bond's load. Dig under the tower...")
	d.jumpTo(scene.Camera{Target: v{14, 12.3, -2}, Yaw: 0.12, Pitch: 0.07, Distance: 44})
	d.send(scene.Command{Action: scene.Debug})
	d.dig(v{8.5, 3.8, 1.2}, v{12.2, 3.8, -1}, 60)
	for range 5 { // round the other views, and back to none
		d.send(scene.Command{Action: scene.Debug})
	}
	d.dig(v{12.2, 3.6, -1}, v{12.4, 3.6, -4.5}, 70)
	d.say("...and it comes down")
	d.wait(380)
}

func (d *director) wait(steps int) { d.steps += steps }

func (d *director) say(text string) { d.captions = append(d.captions, caption{d.steps + 1, text}) }

func (d *director) send(c scene.Command) {
	d.events = append(d.events, event{step: d.steps, command: c})
}

func (d *director) eye() mgl32.Vec3 { return camera.Eye(d.camera) }

func (d *director) do(action scene.Action, towards mgl32.Vec3) {
	d.send(scene.Command{Action: action, Eye: d.eye(), From: d.camera.Target, To: towards})
}

// jumpTo moves the camera for the next frame.
func (d *director) jumpTo(to scene.Camera) {
	if len(d.cameras) > 0 {
		d.cameras = append(d.cameras, cameraKey{d.steps, d.camera})
	}
	d.camera = to
	d.cameras = append(d.cameras, cameraKey{d.steps + 1, to})
}

// glideTo is brief, because a moving camera is most of a GIF's size.
func (d *director) glideTo(to scene.Camera) {
	const steps = 36
	from := d.camera
	for i := range steps {
		t := float32(i+1) / steps
		d.wait(1)
		d.cameras = append(d.cameras, cameraKey{d.steps, camera.Between(from, to, t*t*(3-2*t))})
	}
	d.camera = to
}

func (d *director) slash(from, to mgl32.Vec3) {
	const steps = 20
	for i := range steps {
		d.send(scene.Command{Action: scene.Aim, Eye: d.eye(), From: from, To: from.Add(to.Sub(from).Mul(float32(i+1) / steps))})
		d.wait(1)
	}
	d.send(scene.Command{Action: scene.Cut, Eye: d.eye(), From: from, To: to})
}

func (d *director) slowly(steps int) {
	d.send(scene.Command{Action: scene.SlowDown, Value: 1})
	d.wait(steps)
	d.send(scene.Command{Action: scene.SlowDown})
}

func (d *director) dig(from, to mgl32.Vec3, steps int) {
	for i := range steps {
		d.do(scene.Dig, from.Add(to.Sub(from).Mul(float32(i)/float32(steps))))
		d.wait(1)
	}
	d.do(scene.LiftBrush, to)
}

// standAt puts the camera where a walker's eye would be.
func (d *director) standAt(eye, target mgl32.Vec3) {
	back := eye.Sub(target)
	yaw, pitch := math.Atan2(float64(back[0]), float64(back[2])), math.Asin(float64(back[1]/back.Len()))
	d.jumpTo(scene.Camera{Target: target, Yaw: float32(yaw), Pitch: float32(pitch), Distance: back.Len()})
}

func (d *director) wield(w scene.Weapon) {
	d.send(scene.Command{Action: scene.Wield, Value: float32(w)})
}

// fire holds the trigger for some steps, while the aim follows a path.
func (d *director) fire(steps int, path ...mgl32.Vec3) {
	for i := range steps + 1 {
		along := float32(i*(len(path)-1)) / float32(steps)
		leg := min(int(along), len(path)-2)
		d.do(scene.Fire, path[leg].Add(path[leg+1].Sub(path[leg]).Mul(along-float32(leg))))
		d.wait(1)
	}
	d.send(scene.Command{Action: scene.CeaseFire})
}
