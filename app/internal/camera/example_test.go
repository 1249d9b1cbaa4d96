package camera_test

import (
	"fmt"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/scene"
)

func ExampleCamera() {
	var c camera.Camera
	c.Enter(&scene.Frame{Home: scene.Camera{Distance: 10}})
	c.Zoom(1)
	c.Advance(1)
	fmt.Printf("%.1f\n", camera.Eye(c.Now()))
	// Output: [0.0 0.0 8.7]
}
