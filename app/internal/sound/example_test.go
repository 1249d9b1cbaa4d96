package sound_test

import (
	"bytes"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/sound"
	"github.com/sunder/sunder/scene"
)

func Example() {
	vase := scene.Sound{Kind: scene.BreakSound, Material: "ceramic", Size: 0.4, Energy: 30}
	var track sound.Track
	track.Hear(sound.Cue{Sounds: []scene.Sound{vase}, Eye: mgl32.Vec3{0, 1, 4}})

	var file bytes.Buffer
	err := track.WriteWAV(&file)
	fmt.Println(file.Len(), "bytes", err)
	// Output: 195244 bytes <nil>
}
