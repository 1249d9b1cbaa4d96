package interior_test

import (
	"fmt"
	"log"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/interior"
)

func Example() {
	// Grainy stone, in the colour of the statue's own surface.
	statue := assets.Statue().Mesh
	look, err := interior.Textured(interior.FromSurface(statue), "stone")
	if err != nil {
		log.Fatal(err)
	}
	statue, err = interior.With(statue, look)
	if err != nil {
		log.Fatal(err)
	}
	inside, _ := interior.Of(statue)
	fmt.Println("cuts will show", inside.Texture.Name)
	// Output: cuts will show stone_interior.jpg
}
