package input

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// lookRate is the radians that a walker turns as the mouse moves by the height of the view.
const lookRate = 1.8

// hand is what the controls know of the player's weapon.
type hand struct {
	weapon   scene.Weapon // as it will be once the world has the commands that were sent
	captured bool         // the mouse turns the view, and the aim is its middle
	wheel    float32      // notches towards the next change of weapon; a trackpad sends parts of one
}

// WantsMouse reports whether the window should hide the pointer and keep it, so that the mouse turns the view.
func (c *Controls) WantsMouse() bool {
	return walking(c.frame) && c.hand.weapon != scene.Blade && !c.Watching && !c.Picker.Open && !c.ShowsHelp && !c.frame.Paused
}

// Capture tells the controls that the window has taken the mouse or let it go, and where that leaves the pointer.
func (c *Controls) Capture(captured bool, pointer mgl32.Vec2) {
	c.hand.captured, c.pointer = captured, pointer
}

// Captured reports whether the window has the mouse.
func (c *Controls) Captured() bool { return c.hand.captured }

// WeaponKey returns the digit that takes a weapon up. The blade comes after the others.
func WeaponKey(w scene.Weapon) Key { return '1' + Key((w+scene.Weapons-1)%scene.Weapons) }

// sendNumber chooses a weapon where those show, and otherwise a tier.
func sendNumber(c *Controls, k Key) {
	if !c.frame.Armed && c.hand.weapon == scene.Blade {
		c.send(scene.Command{Action: scene.ChooseTier, Value: float32(k - '0')})
		return
	}
	for w := range scene.Weapons {
		if WeaponKey(w) == k {
			c.wield(w)
		}
	}
}

func sendNextWeapon(c *Controls, _ Key) { c.wield((c.hand.weapon + 1) % scene.Weapons) }

// turnWheel passes over the blade, which would let the mouse go.
func (c *Controls) turnWheel(up float32) {
	const others = scene.Weapons - 1
	c.hand.wheel += up
	switch {
	case c.hand.wheel <= -1:
		c.wield(c.hand.weapon%others + 1)
	case c.hand.wheel >= 1:
		c.wield((c.hand.weapon+others-2)%others + 1)
	}
}

func (c *Controls) wield(w scene.Weapon) {
	if c.frame.Planar || c.Watching {
		return
	}
	c.Sheathe()
	delete(c.drags, leftButton)
	c.sendTrigger()
	c.hand.weapon, c.hand.wheel = w, 0
	c.send(scene.Command{Action: scene.Wield, Value: float32(w)})
}

// sendTrigger tells the world where a held trigger aims, or that it has been let go.
func (c *Controls) sendTrigger() {
	var trigger scene.Command
	if c.drags[leftButton] == firing {
		trigger = c.stroke(scene.Fire)
		trigger.From = mgl32.Vec3{}
	}
	c.sendChange(&c.fired, trigger, scene.CeaseFire)
}
