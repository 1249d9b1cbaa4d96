package input_test

import (
	"fmt"

	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/scene"
)

func ExampleControls() {
	controls := input.NewControls(&scene.Frame{}, func(c scene.Command) { fmt.Println(c.Action) })
	controls.PressKey(' ', 0)
	controls.ReleaseKey(' ')
	// Output:
	// charge
	// throw
}
