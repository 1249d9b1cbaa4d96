// Package weapons is what the player may hold in place of the blade: a rifle, a shotgun, a sledgehammer, a breaching charge and a torch.
package weapons

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// pointerReach is how far, in metres, any weapon reaches from an orbiting camera.
const pointerReach = 300

// weapon is how one is used.
type weapon struct {
	rest    float32 // s between uses
	repeats bool    // it is used again while the trigger is held
	reach   float32 // m, on foot
	use     func(*arsenal)
}

func weaponOf(w play.Weapon) weapon {
	return [play.Weapons]weapon{
		play.Rifle:           {rest: 0.1, repeats: true, reach: pointerReach, use: func(a *arsenal) { a.shoot(rifle) }},
		play.Shotgun:         {rest: 0.75, repeats: true, reach: pointerReach, use: func(a *arsenal) { a.shoot(shotgun) }},
		play.Sledgehammer:    {rest: swingTime, repeats: true, reach: 2.6, use: (*arsenal).swing},
		play.BreachingCharge: {rest: 0.5, reach: 4, use: (*arsenal).plant},
		play.Torch:           {reach: 4, use: (*arsenal).light},
	}[w]
}

// New returns the weapons for a stage. They must step before the world. Walker returns nil while the camera orbits.
func New(s *stage.Stage, walker func() *play.Walker) stage.System {
	a := &arsenal{stage: s, walker: walker}
	if s.Afoot != nil {
		a.held = play.Rifle
	}
	return a
}

type arsenal struct {
	stage   *stage.Stage
	walker  func() *play.Walker
	held    play.Weapon
	charges []charge
	hand
	motion  motion
	tracers []tracer
	embers  []ember
}

// hand is what the player is in the middle of.
type hand struct {
	Aim      play.Command // the latest Fire
	Pulled   bool         // the trigger
	Owed     bool         // it was pulled before the weapon was ready
	Fresh    bool         // the pull has done nothing yet
	Rest     float32      // s until it is
	Swinging bool         // the hammer has yet to land
	Landed   *mark        // where it has, until it follows through
	Line     line         // the torch's
}

func (a *arsenal) Do(c play.Command) bool {
	switch c.Action {
	case play.Wield:
		a.wield(c.Value)
	case play.Fire:
		a.fire(c)
	case play.CeaseFire:
		a.cease()
	default:
		return false
	}
	return true
}

func (a *arsenal) wield(number float32) {
	if a.stage.Planar || number < 0 || number >= float32(play.Weapons) || play.Weapon(number) == a.held {
		return
	}
	a.cease()
	a.held, a.motion.lowered = play.Weapon(number), 1
	a.Owed, a.Rest, a.Swinging = false, 0, false
	if w := a.walker(); w != nil {
		a.stage.Play(play.Sound{Kind: play.WieldSound, Position: w.Eye})
	}
}

func (a *arsenal) fire(c play.Command) {
	if _, ok := play.Ray(c); !ok || a.held == play.Blade {
		return
	}
	before := a.Aim
	a.Aim = c
	if !a.Pulled {
		a.Pulled, a.Owed = true, true
		a.act()
	} else if a.held == play.Torch {
		a.trace(before)
	}
}

func (a *arsenal) cease() {
	if a.Pulled && a.held == play.Torch {
		a.closeLine()
	}
	a.Pulled = false
}

// act uses the weapon if it is ready, and the trigger asks for that.
func (a *arsenal) act() {
	const early = 1e-3 // s, so that rounding doesn't cost a step
	w := weaponOf(a.held)
	if asked := a.Owed || a.Pulled && w.repeats; !asked || a.Rest > early {
		return
	}
	a.Fresh = a.Fresh || a.Owed
	a.Owed, a.Rest = false, w.rest
	w.use(a)
}

// remember comes before all that changes the world. Undo takes back what one pull did, and skips one that did nothing.
func (a *arsenal) remember() {
	if a.Fresh {
		a.stage.Remember()
	}
	a.Fresh = false
}

func (a *arsenal) Step(dt float32) {
	a.Rest = max(a.Rest-dt, 0)
	a.motion.step(dt, a.walker())
	a.fade(dt)
	a.carry()
	a.act()
	a.burn(dt)
	a.countDown(dt)
}

// ahead returns the unit direction of the aim.
func (a *arsenal) ahead() mgl32.Vec3 { return vec.Unit(a.Aim.To.Sub(a.Aim.Eye)) }

func (a *arsenal) reach() float32 {
	if a.walker() == nil {
		return pointerReach
	}
	return weaponOf(a.held).reach
}

// target returns what the aim meets within reach, or tells the player that there is nothing.
func (a *arsenal) target() (destruct.Hit, bool) {
	hit, met := a.stage.World.Raycast(a.Aim.Eye, a.ahead(), a.reach(), physics.Filter{})
	if !met {
		a.stage.Tell("Nothing is within reach of the %s", a.held)
	}
	return hit, met
}

// muzzle returns where the weapon's business end seems to be, in the world.
func (a *arsenal) muzzle() mgl32.Vec3 {
	ahead, at := a.ahead(), stances[a.held].place(muzzles[a.held])
	right := vec.Unit(fmath.Cross(ahead, vec.Up(1)))
	return fmath.AddScaled(fmath.AddScaled(fmath.AddScaled(a.Aim.Eye, right, at[0]), fmath.Cross(right, ahead), at[1]), ahead, -at[2])
}

func (a *arsenal) Draw(f *play.Frame) {
	f.Weapon, f.Armed, f.Kick = a.held, a.held != play.Blade || a.stage.Afoot != nil, a.motion.kick
	a.drawTracers(f)
	a.drawLine(f)
	a.drawCharges(f)
	if a.walker() != nil && a.held != play.Blade {
		f.Held = a.inView()
	}
}

func (a *arsenal) State() stage.State {
	return stage.State{
		Name: "weapons", Scene: &a.charges, Hand: &a.hand, Kept: &a.held, Restored: a.valid,
		Undone: func() { a.tracers, a.embers = nil, nil },
	}
}

func (a *arsenal) valid() bool {
	_, aimed := play.Ray(a.Aim)
	busy := a.Pulled || a.Owed || a.Swinging
	return a.held < play.Weapons && (!busy || aimed && a.held != play.Blade) && a.Rest >= 0 && a.Rest <= weaponOf(a.held).rest &&
		len(a.charges) <= mostCharges && len(a.Line.Waiting) <= mostStretches
}
