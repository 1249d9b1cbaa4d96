// Window opens the example game's world in Sunder's window, with its camera, blade and keys. It needs cgo.
package main

import (
	"log"

	"github.com/sunder/sunder/app"
	"github.com/sunder/sunder/examples/game/courtyard"
	"github.com/sunder/sunder/scene"
)

func main() {
	world, err := courtyard.New()
	if err != nil {
		log.Fatal(err)
	}
	if err := app.Play(scene.Config{World: world}); err != nil {
		log.Fatal(err)
	}
}
