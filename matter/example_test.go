package matter_test

import (
	"fmt"
	"log"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
)

func Example() {
	model := window() // as from meshio.LoadOptions{Several: true}.LoadFile
	world := destruct.NewWorld(destruct.Options{})
	ids, err := matter.Add(world, model, destruct.PropDef{Tag: 7}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range ids {
		piece, _ := world.Piece(id)
		fmt.Printf("%.0f kg of %s\n", piece.Mass.Total, piece.Material.Name)
	}
	// Output:
	// 25 kg of glass
	// 12 kg of wood
}

func ExampleChoose() {
	makeup, err := matter.Choose(window(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, choice := range makeup.Objects[0].Choices {
		fmt.Printf("%s is %s: %s\n", choice.Surface, choice.Material.Name, choice.Why)
	}
	// Output:
	// Material.002 is glass: its transmission is 1
	// OakWood.001 is wood: the word "wood" in its name
}
