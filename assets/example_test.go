package assets_test

import (
	"fmt"

	"github.com/sunder/sunder/assets"
)

func Example() {
	melon := assets.Melon()
	fmt.Printf("the %s weighs %.0f kg\n", melon.Name, melon.Mesh.Mass(950).Total)
	// Output: the melon weighs 89 kg
}
