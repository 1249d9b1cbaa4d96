package loop_test

import (
	"fmt"
	"log"

	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/scene"
)

func ExampleLoop() {
	world, err := scene.New(scene.Config{Scene: "cell"})
	if err != nil {
		log.Fatal(err)
	}
	game := loop.New(world)
	game.Send(scene.Command{Action: scene.Pause})
	game.Step()
	fmt.Println(game.Latest().Steps, game.Latest().Frame.Paused)
	// Output: 1 true
}
