package scene

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
)

// BenchmarkKeepSave times saving and loading the keep's world while its tower falls, beside a step of that fall and building the scene.
func BenchmarkKeepSave(b *testing.B) {
	const midCollapse = 6 * Rate
	w := open(b, Config{Scene: "keep", Seed: 1})
	for step := range midCollapse {
		sieges[1].play(w, step)
		w.Step()
	}
	world, file := w.stage.World, new(bytes.Buffer)
	b.Run("step", func(b *testing.B) {
		snapshot, steps := world.Snapshot(), 0
		for b.Loop() {
			world.Step(1.0 / Rate)
			if steps++; steps%30 == 0 {
				b.StopTimer()
				_ = world.Restore(snapshot) // it is the world's own
				b.StartTimer()
			}
		}
		_ = world.Restore(snapshot)
		b.ReportMetric(float64(world.Stats().Awake), "awake")
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			file.Reset()
			if err := world.Save(file); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(file.Len()), "bytes")
	})
	b.Run("load", func(b *testing.B) {
		// The world isn't stepped, so any stand-ins will do.
		options := &destruct.LoadOptions{Data: func(destruct.ID, uint64) any { return true }, Terrain: destruct.TerrainDef{
			Field: terrain.Land{}, Paint: func(d mesh.Data) mesh.Data { return d }, Shows: func(mgl32.Vec3) bool { return true }, Data: true,
		}}
		for b.Loop() {
			if _, err := destruct.Load(bytes.NewReader(file.Bytes()), options); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			open(b, Config{Scene: "keep", Seed: 1})
		}
	})
}
