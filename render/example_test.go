package render_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
)

func ExampleView() {
	view := render.View{Eye: mgl32.Vec3{0, 2, 5}, Width: 1280, Height: 720}
	underPointer := view.Eye.Add(view.Ray(mgl32.Vec2{900, 200}).Mul(3))
	pixel, ahead := view.Project(underPointer)
	fmt.Printf("%.0f %v\n", pixel, ahead)
	// Output: [900 200] true
}
