package record

import (
	"slices"

	"github.com/sunder/sunder/scene"
)

// What the earlier versions knew. Their "next" and "projectile" go round these, whatever has been added since.
var (
	scenesOf = map[int][]string{
		1: {"sandbox", "tiers", "gallery", "quarry", "cell", "dojo", "jelly"},
		2: {"sandbox", "tiers", "gallery", "quarry", "cell", "dojo", "jelly", "keep", "rush"},
	}
	firstProjectiles = []string{"ball", "brick", "cannonball", "vase"}
)

// addedIn has the version that first knew each action, but for those of version 1.
var addedIn = map[scene.Action]int{
	scene.Walk: 2, scene.Move: 2, scene.Jump: 2,
	scene.LetGo: 3, scene.Wield: 3, scene.Fire: 3, scene.CeaseFire: 3,
}

// scenes returns those that the record's version knew.
func (r *Record) scenes() []string {
	if known, earlier := scenesOf[r.version]; earlier {
		return known
	}
	return scene.Names()
}

// meaning returns the command that does in this release what one did in the record's.
func (r *Record) meaning(c scene.Command, world *scene.World) scene.Command {
	if c.Action != scene.NextScene {
		return c
	}
	known := r.scenes()
	return choice(known[(slices.Index(known, world.Frame().Scene)+1)%len(known)])
}

// do carries out a command as the record's version meant it.
func (r *Record) do(c scene.Command, world *scene.World) {
	world.Do(r.meaning(c, world))
	for r.version == 1 && c.Action == scene.NextProjectile && !slices.Contains(firstProjectiles, world.Frame().Projectile) {
		world.Do(c)
	}
}

// choice returns the command that opens a scene.
func choice(name string) scene.Command {
	return scene.Command{Action: scene.ChooseScene, Value: float32(slices.Index(scene.Names(), name))}
}
