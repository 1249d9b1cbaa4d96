package record

import (
	"slices"

	"github.com/sunder/sunder/scene"
)

// What version 1 knew. Its "next" and "projectile" go round these, whatever has been added since.
var (
	firstScenes      = []string{"sandbox", "tiers", "gallery", "quarry", "cell", "dojo", "jelly"}
	firstProjectiles = []string{"ball", "brick", "cannonball", "vase"}
	laterActions     = []scene.Action{scene.Walk, scene.Move, scene.Jump, scene.LetGo}
)

// doAsVersion1 carries out a command as version 1 meant it.
func doAsVersion1(world *scene.World, c scene.Command) {
	if c.Action == scene.NextScene {
		at := slices.Index(firstScenes, world.Frame().Scene)
		c = choice(firstScenes[(at+1)%len(firstScenes)])
	}
	world.Do(c)
	for c.Action == scene.NextProjectile && !slices.Contains(firstProjectiles, world.Frame().Projectile) {
		world.Do(c)
	}
}

// choice returns the command that opens a scene.
func choice(name string) scene.Command {
	return scene.Command{Action: scene.ChooseScene, Value: float32(slices.Index(scene.Names(), name))}
}
